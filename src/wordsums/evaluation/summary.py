"""An evaluation's figures as tables of text, for the terminal and the report alike."""

from collections.abc import Mapping
from typing import Any

from wordsums.evaluation.metrics import Rate

Table = list[list[str]]
"""A header, then rows."""

COHORTS = {"by_kind": "Kind", "by_answer_kind": "Answer", "by_operations": "Operations", "by_operator": "Operator"}

_HEADLINES = {
    "value": "Value accuracy",
    "equation": "Equation accuracy",
    "solved_and_right": "Solved and right",
    "solved_and_wrong": "Solved and wrong",
    "precision": "Precision of solved",
    "coverage": "Coverage of solved",
    "unanswerable": "Unanswerable, not solved",
}


def rates_table(title: str, rates: Mapping[str, Rate]) -> Table:
    """A row for each rate that has rows."""
    rows = [
        [name, f"{rate['percent']:.1f}", "{:.1f} to {:.1f}".format(*rate["interval"]), _count(rate)]
        for name, rate in rates.items()
        if rate["interval"]
    ]
    return [[title, "%", "95% interval", "Rows"], *rows]


def headline_table(scores: Mapping[str, Any]) -> Table:
    """Accuracy, and how far `solved` can be trusted."""
    table = rates_table("Measure", {name: scores[key] for key, name in _HEADLINES.items()})
    if scores["calibration_error"] is not None:
        rows = sum(part["rows"] for part in scores["reliability"])
        table.append(["Calibration error", f"{scores['calibration_error']:.1f}", "", f"{rows:,}"])
    return table


def probes_table(probes: Mapping[str, Mapping[str, Any]]) -> Table:
    """For each probe, how many problems are right before and after its change."""
    rows = [
        [name, *(_count(probe[key]) for key in ("before", "after", "kept")), probe["change"]]
        for name, probe in probes.items()
    ]
    return [["Probe", "Right before", "Right after", "Stay right", "Change"], *rows]


def notes(scores: Mapping[str, Any]) -> list[str]:
    """What was counted as wrong without being a wrong answer."""
    lines = [] if scores["value"]["rows"] else ["No row has an answer or an equation, so accuracy is not measured."]
    if scores["declined"]:
        lines.append(f"Rows given no answer, which count as wrong: {scores['declined']:,}.")
    if scores["equation"]["rows"] and (count := scores["rows_without_equation"]):
        lines.append(f"Rows whose label has no equation, which count as wrong in equation accuracy: {count:,}.")
    return lines


def overlap_warning(scores: Mapping[str, Any]) -> str | None:
    """Says so if the model has seen some of the problems."""
    if not scores.get("seen_in_training"):
        return None
    return (
        f"Warning: the model was trained on {scores['seen_in_training']:,} of these {scores['rows']:,} problems "
        "(numbers aside), so the figures flatter it."
    )


def _count(rate: Rate) -> str:
    return f"{rate['count']:,} of {rate['rows']:,}"
