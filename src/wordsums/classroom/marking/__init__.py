"""Marking pupils' responses."""
