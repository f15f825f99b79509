"""Softmax regression over named features, pulled towards earlier weights."""

from collections.abc import Mapping, Sequence

import numpy as np

from wordsums.solving.sense import Evidence

Choice = tuple[Sequence[Evidence], int]
"""The options' features, and which option was right."""

_PULL = 2.0
_ROUNDS = 50


def fit_choices(choices: Sequence[Choice], prior: Mapping[str, float]) -> dict[str, float]:
    """The weights under which the right options are likeliest. With few choices they stay near the prior."""
    names = list(dict.fromkeys([*prior, *(name for options, _ in choices for option in options for name in option)]))
    tables = [np.array([[float(o.get(name, 0)) for name in names] for o in options]) for options, _ in choices]
    tables = [table - table[right] for table, (_, right) in zip(tables, choices, strict=True)]
    start = np.array([prior.get(name, 0.0) for name in names])

    def cost(weights: np.ndarray) -> float:
        misfit = sum(np.logaddexp.reduce(table @ weights) for table in tables)
        return float(misfit + _PULL / 2 * ((weights - start) ** 2).sum())

    weights = start
    for _ in range(_ROUNDS):  # Newton's method, halving any step that overshoots
        slope, curvature = _PULL * (weights - start), _PULL * np.eye(len(names))
        for table in tables:
            scores = table @ weights
            shares = np.exp(scores - np.logaddexp.reduce(scores))
            mean = shares @ table
            slope += mean
            curvature += (table.T * shares) @ table - np.outer(mean, mean)
        step, before = np.linalg.solve(curvature, slope), cost(weights)
        while np.abs(step).max() > 1e-6 and cost(weights - step) > before:
            step /= 2
        weights = weights - step
        if np.abs(step).max() < 1e-4:
            break
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}


def fit_outcomes(outcomes: Sequence[tuple[Evidence, bool]], prior: Mapping[str, float]) -> dict[str, float]:
    """Logistic regression: each outcome is a choice between its features and none."""
    return fit_choices([([{}, features], int(is_right)) for features, is_right in outcomes], prior)
