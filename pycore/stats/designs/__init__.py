"""References, occasions, groups and comparisons: the same analysis on parts of the ratings."""
