"""A data set with variants of each of its rows."""

from wordsums.datasets.augment.augmenting import augment

__all__ = ["augment"]
