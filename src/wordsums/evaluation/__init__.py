"""Scoring predictions against labels. Only `running` and `explaining` run a network."""

from wordsums.evaluation.matching import same_equation
from wordsums.evaluation.predictions import Prediction
from wordsums.evaluation.saved import read_predictions
from wordsums.evaluation.scoring import compare, score
from wordsums.expression.matching import same_value

__all__ = ["Prediction", "compare", "read_predictions", "same_equation", "same_value", "score"]
