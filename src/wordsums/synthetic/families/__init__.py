"""The families of problems, by subject."""
