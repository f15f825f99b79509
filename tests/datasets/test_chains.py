"""Worked solutions with steps that are unmarked or unwritten, on model-written problems."""

from fractions import Fraction

import pytest

from wordsums.datasets.chains import worked_equation
from wordsums.expression import format_equation

TRAYS = "Ann bakes 13 trays of 17 buns and 22 more. She sells 19. How many are left?"


@pytest.mark.parametrize(
    ("text", "working", "answer", "label"),
    [
        (TRAYS, "13 trays x 17 buns = 221 buns\n221 + 22 = 243\n<<243-19=224>>", 224, "x = 13 * 17 + 22 - 19"),
        (TRAYS, "<<13*17=221>>\n<<221+22=243>>\nThat leaves 224.", 224, "x = 13 * 17 + 22 - 19"),
        (TRAYS, "<<13*17=221>>\nThat makes 243.\n<<243-19=224>>", 224, "x = 13 * 17 + 22 - 19"),
        ("What is 35% of $240, plus $11?", "35% of $240 = $84\n<<84+11=95>>", 95, "x = 35 / 100 * 240 + 11"),
        ("A van takes 13 people. How many vans do 41 need?", "<<41/13=3.15>>, so 4", 4, "x = ceil(41 / 13)"),
    ],
)
def test_a_step_that_is_not_marked_is_found(text, working, answer, label):
    assert format_equation(worked_equation(text, working, Fraction(answer))) == label


def test_a_number_that_two_operations_explain_is_left_as_written():
    text = "Ann has 13 red, 21 blue, 15 green and 19 pink beads. Bo has 3 times her red and blue. How many has he?"
    assert format_equation(worked_equation(text, "<<34*3=102>>", Fraction(102))) == "x = 34 * 3"
