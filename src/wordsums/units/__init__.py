"""Measures and currencies with their sizes, rates, and the constants that a text implies."""
