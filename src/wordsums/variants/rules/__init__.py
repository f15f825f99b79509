"""Variants by rule."""
