"""Readings that are the likeliest there is, and yet need the user's word."""
