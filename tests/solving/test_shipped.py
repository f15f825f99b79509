"""The shipped weights: their recorded outputs, and a floor under their accuracy."""

import json
from pathlib import Path

import pytest

from wordsums import Solver
from wordsums.datasets import load
from wordsums.evaluation.running import evaluate

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text(encoding="utf-8"))
CASES = Path(__file__).parents[2] / "benchmarks" / "cases"


@pytest.fixture(scope="module")
def solver():
    return Solver()


def test_problems_with_a_clear_margin_get_their_recorded_answers(solver):
    assert REFERENCE["checksum"] == solver.proposer.manifest.checksum, "run benchmarks/reference.py for new weights"
    assert len(REFERENCE["values"]) >= 100
    assert {text: solver.solve(text, variants=0).value for text in REFERENCE["values"]} == REFERENCE["values"]


@pytest.mark.parametrize(("name", "least_right", "most_solved_and_wrong"), [("curriculum", 358, 3), ("misread", 49, 1)])
def test_accuracy_keeps_above_its_floor(solver, name, least_right, most_solved_and_wrong):
    """The floors leave room for the few answers in a thousand that differ between processors."""
    predictions = evaluate(solver, load(CASES / f"{name}.jsonl"), variants=0).predictions
    assert sum(prediction.is_right for prediction in predictions) >= least_right
    assert (
        sum(prediction.is_solved and not prediction.has_right_value for prediction in predictions)
        <= most_solved_and_wrong
    )
