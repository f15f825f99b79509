"""Where a model looked, and the problems on which two models part ways."""

from wordsums.evaluation.explaining.explanations import explain

__all__ = ["explain"]
