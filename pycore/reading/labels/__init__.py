"""Spellings into categories, and one variable's entries into its ratings."""
