from fractions import Fraction

import pytest

from wordsums.datasets import align_all
from wordsums.errors import EquationError
from wordsums.expression import format_equation, parse_equation, solve
from wordsums.problem import Problem
from wordsums.text import read
from wordsums.text.alignment import align, unexplained_constants


def aligned(text, equation):
    return align(parse_equation(equation), read(text))


@pytest.mark.parametrize(
    ("text", "equation", "places"),
    [
        ("Ann has 31 pens and gives 14 away. How many are left?", "31 - 14", [0, 1]),
        ("Ann gives 14 of her 31 pens away. How many are left?", "31 - 14", [1, 0]),
        ("There are 11 rows of 11 chairs, and 11 break. How many are whole?", "11 * 11 - 11", [0, 1, 2]),
        ("Ann has 13 pens, 17 pads and 13 clips. How many pens and clips?", "13 + 13", [0, 2]),
        ("A square has sides of 13 m. What is its area?", "13 * 13", [0, 0]),
        ("A trip takes 3 weeks. How many days is that?", "3 * 7", [0, None]),
        ("Room 14 has 14 desks and 19 chairs. How many in all?", "14 + 19", [1, 2]),
        ("Ann has three bags of 14 figs. How many figs?", "3 * 14", [0, 1]),
    ],
)
def test_numbers_point_at_their_quantities(text, equation, places):
    assert [number.index for number in aligned(text, equation).numbers] == places


@pytest.mark.parametrize(
    ("text", "equation", "respelt"),
    [
        ("What is 35% of 80?", "0.35 * 80", "x = 35 / 100 * 80"),
        ("What is 35% of 80?", "35 * 0.01 * 80", "x = 35 / 100 * 80"),
        ("A $80 coat is 35% off. What does it cost?", "80 * 0.65", "x = 80 * (1 - 35 / 100)"),
        ("Ann eats half of 18 figs. How many?", "18 / 2", "x = 18 * (1/2)"),
        ("Ann eats 2/3 of 18 figs. How many?", "18 * 2 / 3", "x = 18 * (2/3)"),
    ],
)
def test_numbers_are_respelt_as_the_text_has_them(text, equation, respelt):
    result = aligned(text, equation)
    assert format_equation(result) == respelt
    assert solve(result) == solve(parse_equation(equation))


def test_a_number_from_nowhere_is_named():
    with pytest.raises(EquationError, match="47 is neither in the text nor a constant"):
        aligned("Ann has 31 pens and gives some away. How many are left?", "31 - 47")


def test_every_dropped_row_is_counted_under_its_reason():
    text, equation = "Ann has 31 pens and gives 14 away. How many are left?", parse_equation("31 - 14")
    kept, dropped = align_all(
        [
            Problem(text, equation, Fraction(17), "good"),
            Problem("Ann has 31 pens. How many has Bo?", id="refusal", refusal="missing"),
            Problem(text, equation, Fraction(45)),
            Problem(text, None, Fraction(17)),
            Problem(text, None, Fraction(18)),
            Problem(text, parse_equation("47 - 14"), Fraction(33)),
            Problem(text * 100, equation),
        ]
    )
    assert [problem.id for problem in kept] == ["good", "refusal"]
    assert dropped == {
        "the equation does not give the answer": 1,
        "there is no single readable equation": 2,
        "the equation needs a number that is neither in the text nor a constant": 1,
        "the text is unreadable or past a limit": 1,
    }


@pytest.mark.parametrize(
    ("text", "equation", "unexplained"),
    [
        ("A jug holds 1500 ml. How many litres is that?", "1500 / 1000", set()),
        ("A jug holds 1500 ml. How many litres is that?", "1500 / 100", {100}),
        ("A film lasts 2 hours and 12 minutes. How many minutes is that?", "2 * 60 + 12", set()),
        ("A film lasts 2 hours. How many minutes is that?", "2 * 12", {12}),
    ],
)
def test_a_constant_needs_a_reason_in_the_text(text, equation, unexplained):
    assert unexplained_constants(align(parse_equation(equation), read(text)), text) == unexplained
