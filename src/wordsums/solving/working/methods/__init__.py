"""The lines that each kind of calculation writes on the board."""
