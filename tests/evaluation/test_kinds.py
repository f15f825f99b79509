"""Scoring answers that are not one number, on made-up predictions."""

import json

import pytest

from wordsums.datasets.records import from_record, named
from wordsums.evaluation import Prediction, compare, read_predictions, score
from wordsums.expression import Answer
from wordsums.solving.solution import Solution


def keyed(kind, *key):
    return from_record(f"A problem whose key is {key}.", named({"answer_kind": kind, "key": list(key)}))


def said(kind, value, status="solved", **fields):
    return Solution(status, result=Answer.from_value(kind, value), confidence=0.9, **fields)


def in_parts(*parts):
    return Solution("solved" if all(part.status == "solved" for part in parts) else "unsure", parts=parts)


SEVEN, YES = said("number", "7"), said("yes_no", "yes")
PARTS = keyed("parts", {"key": ["7"]}, {"answer_kind": "yes_no", "key": ["yes"]})


@pytest.mark.parametrize(
    ("problem", "solution", "is_right", "is_solved"),
    [
        (keyed("number", "700", "7"), SEVEN, True, True),
        (keyed("time", "19:20"), said("time", "7:20"), True, True),
        (keyed("choice", "Mia"), said("choice", "Leo"), False, True),
        (keyed("ratio", "4:3"), said("list", "4, 3"), False, True),
        (keyed("option", "b"), said("number", "7", option="B"), True, True),
        (keyed("option", "B"), SEVEN, False, True),
        (keyed("number"), SEVEN, False, True),
        (keyed("number"), said("number", "7", "unsure"), True, False),
        (PARTS, in_parts(SEVEN, YES), True, True),
        (PARTS, in_parts(SEVEN, said("yes_no", "yes", "unsure")), True, False),
        (PARTS, in_parts(SEVEN, said("yes_no", "no")), False, True),
        (PARTS, in_parts(SEVEN, YES, YES), False, True),
        (PARTS, SEVEN, False, True),
        (keyed("yes_no", "yes"), in_parts(Solution("declined"), YES), True, True),
        (keyed("list", "7, 9"), in_parts(SEVEN, said("number", "9")), True, True),
    ],
)
def test_every_kind_is_scored_and_scores_the_same_when_saved(tmp_path, problem, solution, is_right, is_solved):
    prediction = Prediction.of(problem, solution.to_json())
    (tmp_path / "saved.jsonl").write_text(json.dumps(prediction.to_json()))
    for one in (prediction, *read_predictions(tmp_path / "saved.jsonl")):
        assert (one.is_right, one.is_solved) == (is_right, is_solved)


@pytest.mark.parametrize(("kind", "key", "answer"), [("time", "19:20", "7:20 pm"), ("option", "B", "(b)")])
def test_another_systems_answer_is_read_as_the_labels_kind(kind, key, answer):
    assert Prediction.of(keyed(kind, key), {"answer": answer}).is_right


def test_solved_rows_are_counted_as_right_or_wrong():
    problems = [keyed("number", "7"), keyed("yes_no", "yes"), keyed("number")]
    sevens, yeses = ([Prediction.of(problem, one.to_json()) for problem in problems] for one in (SEVEN, YES))
    scores = score(sevens)
    assert (scores["solved_and_right"]["count"], scores["solved_and_wrong"]["count"]) == (1, 2)
    assert {kind: rate["count"] for kind, rate in scores["by_answer_kind"].items()} == {"number": 1, "yes_no": 0}
    compared = compare(sevens, yeses)
    assert (compared["only_a"], compared["only_b"], compared["b_solved"]["solved_and_wrong"]["count"]) == (1, 1, 2)
