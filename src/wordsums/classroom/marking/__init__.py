"""Marking pupils' responses, one at a time or a class at once."""
