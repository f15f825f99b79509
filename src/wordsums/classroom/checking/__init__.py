"""Checking a bank's answer keys."""
