"""Copies of a bank with some columns added, which lose nothing of the original."""
