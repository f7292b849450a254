"""A table with its settings and analyses, and the files that it is saved as."""
