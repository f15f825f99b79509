"""ALG514's and DRAW's format, on model-written problems."""

import json
from fractions import Fraction

import pytest

from wordsums.datasets import load, readers
from wordsums.datasets.algebra import algebra_problem
from wordsums.datasets.similarity import NearIndex
from wordsums.expression import answer_of, format_equation

SEATS = "A bench seats 3 people and a table seats 8 people . There are 10 in all , seating 50 people . "
SEATING = "3.0*m+8.0*n=50.0 ; m+n=10.0"
PAIR = "One number is 3 times another , and they add up to 48 . "


@pytest.mark.parametrize(
    ("text", "equations", "stated", "label"),
    [
        (SEATS + "How many tables are there ?", SEATING, [6, 4], "8 * x + 3 * y = 50; x + y = 10"),
        (SEATS + "How many benches ? How many tables ?", SEATING, [6, 4], "8 * x + 3 * y = 50; x + y = 10"),
        (SEATS + "How many of each are there ?", SEATING, [4, 6], "3 * x + 8 * y = 50; x + y = 10; both(x, y)"),
        (PAIR + "Find the larger number .", "m-3.0*n=0 ; m+n=48.0", [12, 36], "x = 3 * y; x + y = 48"),
        (PAIR + "Find the smaller number .", "m-3.0*n=0 ; m+n=48.0", [12, 36], "y = 3 * x; x + y = 48"),
        ("5 % of a sum is 12 . What is the sum ?", "0.01*5.0*m=12.0", [240], "x = 12 / (5 / 100)"),
        ("4 times a number is 9 more than it . Find it .", "m-4.0*m=-1*9.0", [3], "x + 9 = 4 * x"),
        (PAIR + "What is the number ?", "m-3.0*n=0 ; m+n=48.0", [12, 36], None),
        (SEATS + "How many people sit at tables ?", SEATING, [6, 4], None),
        (SEATS + "How many tables are there ?", SEATING, [7, 3], None),
    ],
)
def test_x_is_what_is_asked_or_there_is_no_label(text, equations, stated, label):
    problem = algebra_problem(text, equations, list(map(Fraction, stated)))
    assert (problem.equation and format_equation(problem.equation)) == label
    assert problem.accepts(answer_of(problem.equation)) if label else not problem.has_key


def test_a_row_carries_its_published_split(tmp_path):
    row = {"original_text": "Twice a number -LRB- n -RRB- is 8 . Find it .", "equation": "2*m=8.0", "ans": [4.0]}
    (tmp_path / "validset.json").write_text(json.dumps([row]))
    (problem,) = readers.algebra(tmp_path / "validset.json")
    assert (problem.kind, problem.answer, "( n )" in problem.text) == ("valid", 4, True)


def test_only_published_training_rows_are_trained_on_and_none_is_near_held_out_mawps(public_data):
    rows = load("alg514:train")
    held_out = NearIndex(problem.text for problem in load("mawps:validation") + load("mawps:calibration"))
    assert {problem.kind for problem in rows} == {"train"}
    assert not any(held_out.has_near(problem.text) for problem in rows)
