"""Every figure of an evaluation, as JSON values. See docs/evaluation.md."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from wordsums.datasets.keys import key_kind, key_text
from wordsums.errors import UsageError
from wordsums.evaluation.metrics import Rate, calibration_error, mcnemar, paired_interval, percent, rate, reliability
from wordsums.evaluation.predictions import Prediction
from wordsums.problem import Problem

FORMAT_VERSION = 1

_THRESHOLDS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.925, 0.95, 0.975, 0.99)
_MOST_OPERATIONS = 5
_NO_EQUATION = "no equation"


def score(predictions: Sequence[Prediction]) -> dict[str, Any]:
    """Accuracy over the rows that have an answer, how far confidence can be trusted, and accuracy by cohort."""
    answerable = [p for p in predictions if p.is_answerable]
    has_equations = any(p.problem.equation for p in answerable)
    value = rate(p.is_right for p in answerable)
    equation = rate(p.has_right_equation for p in answerable if has_equations)
    bins = reliability((p.confidence, p.has_right_value) for p in predictions if p.confidence is not None)
    by_answer_kind = _cohorts(answerable, lambda problem: [str(key_kind(problem))])
    return {
        "format_version": FORMAT_VERSION,
        "rows": len(predictions),
        "value_accuracy": value["percent"],
        "equation_accuracy": equation["percent"],
        "value": value,
        "equation": equation,
        "rows_without_equation": sum(p.problem.equation is None for p in answerable),
        "declined": sum(not p.is_answered for p in answerable),
        "unanswerable": rate(p.is_right for p in predictions if not p.is_answerable),
        **_solved(predictions),
        **_trust(predictions, lambda p: p.is_solved),
        "calibration_error": calibration_error(bins),
        "reliability": bins,
        "by_threshold": [_at_threshold(predictions, threshold) for threshold in _THRESHOLDS if bins],
        "by_kind": _cohorts(answerable, lambda problem: [problem.kind] if problem.kind else []),
        "by_answer_kind": by_answer_kind if by_answer_kind.keys() - {"number"} else {},
        "by_operations": _cohorts(answerable, _operations) if has_equations else {},
        "by_operator": _cohorts(answerable, lambda problem: problem.equation.operators if problem.equation else []),
    }


def compare(a: Sequence[Prediction], b: Sequence[Prediction]) -> dict[str, Any]:
    """A paired test of two systems' value accuracy on the same problems, in any order."""
    solved = {"a_solved": _solved(a), "b_solved": _solved(b)}
    a, b = (sorted((p for p in run if p.is_answerable), key=_identity) for run in (a, b))
    if list(map(_identity, a)) != list(map(_identity, b)):
        shared = len(set(map(_identity, a)) & set(map(_identity, b)))
        raise UsageError(
            f"A paired test needs the same problems and labels, but A has {len(a):,} rows with an answer, "
            f"B has {len(b):,}, and they share {shared:,}."
        )
    if not a:
        raise UsageError("No row has an answer, so there is nothing to compare.")
    outcomes = [(first.is_right, second.is_right) for first, second in zip(a, b, strict=True)]
    only_a, only_b = outcomes.count((True, False)), outcomes.count((False, True))
    return {
        "format_version": FORMAT_VERSION,
        "rows": len(a),
        "a": rate(p.is_right for p in a),
        "b": rate(p.is_right for p in b),
        "both_right": outcomes.count((True, True)),
        "only_a": only_a,
        "only_b": only_b,
        "both_wrong": outcomes.count((False, False)),
        "difference": percent((only_b - only_a) / len(a)),
        "interval": paired_interval(only_a, only_b, len(a)),
        "p_value": mcnemar(only_a, only_b),
        **solved,
    }


def _identity(prediction: Prediction) -> tuple[str, str]:
    return prediction.problem.text, key_text(prediction.problem)


def _solved(predictions: Sequence[Prediction]) -> dict[str, Rate]:
    return {
        "solved_and_right": rate(p.is_solved and p.has_right_value for p in predictions),
        "solved_and_wrong": rate(p.is_solved and not p.has_right_value for p in predictions),
    }


def _trust(predictions: Sequence[Prediction], is_trusted: Callable[[Prediction], bool]) -> dict[str, Rate]:
    """Trusting an answer to a row that has none costs precision, and earns no coverage."""
    return {
        "precision": rate(p.has_right_value for p in predictions if is_trusted(p)),
        "coverage": rate(is_trusted(p) for p in predictions if p.is_answerable),
    }


def _at_threshold(predictions: Sequence[Prediction], threshold: float) -> dict[str, Any]:
    return {
        "threshold": threshold,
        **_trust(predictions, lambda p: p.confidence is not None and p.confidence >= threshold),
    }


def _cohorts(predictions: Iterable[Prediction], names: Callable[[Problem], Iterable[str]]) -> dict[str, Rate]:
    outcomes: defaultdict[str, list[bool]] = defaultdict(list)
    for prediction in predictions:
        for name in set(names(prediction.problem)):
            outcomes[name].append(prediction.is_right)
    return {name: rate(outcomes[name]) for name in sorted(outcomes)}


def _operations(problem: Problem) -> list[str]:
    if problem.equation is None:
        return [_NO_EQUATION]
    count = len(problem.equation.operators)
    return [f"{_MOST_OPERATIONS}+" if count >= _MOST_OPERATIONS else str(count)]
