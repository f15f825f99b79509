from fractions import Fraction

import pytest

from wordsums.classroom.worksheet import Plan, from_topic, write
from wordsums.classroom.worksheet.model import Exercise, solution_of
from wordsums.classroom.worksheet.options import with_options
from wordsums.classroom.worksheet.writing import as_items
from wordsums.files.banks.reading import read_bank


def choice(text, equation):
    return with_options(Exercise.of(text, solution_of(text, equation), "given"), 0)


@pytest.mark.parametrize(
    ("text", "equation", "right", "wrong"),
    [
        ("Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?", "4 * 12 - 9", "39 buns", {"48 buns"}),
        ("A van takes 6 people. How many vans do 40 people need?", "ceil(40 / 6)", "7 vans", {"6 vans"}),
        ("A rope is 3 m long. How many cm is that?", "3 * 100", "300 cm", {"3 cm"}),
        ("A pen costs $4.10. Al pays with a $5 bill. What is his change?", "5 - 4.1", "$0.90", {"$9.10"}),
        ("Is 7 more than 9?", "7 > 9", "No", {"Yes"}),
        ("Al has 7 figs and Bo has 9. Who has more?", 'greatest("Al": 7, "Bo": 9)', "Bo", {"Al"}),
        ("Order 5, 2, 9 from least to greatest.", "ascending(5, 2, 9)", "2, 5, 9", {"9, 5, 2"}),
        (
            "It is 9:40 am. What time is it 35 minutes later?",
            "clock(@9:40 + 35)",
            "10:15 am",
            {"9:05 am"},
        ),
        ("What is the value of the 7 in 4,736?", "place_value(4736, 7)", "700", {"7", "70"}),
    ],
)
def test_wrong_options_come_from_mistakes(text, equation, right, wrong):
    exercise = choice(text, equation)
    assert exercise.options["ABCD".index(exercise.option)] == right
    assert wrong <= set(exercise.options)


@pytest.mark.parametrize("grade", [1, 4, 7])
def test_every_generated_problem_has_one_right_option_among_different_ones(grade):
    worksheet = from_topic(Plan(15, multiple_choice=True), grade=grade)
    exercises = worksheet.versions[0].exercises
    assert not worksheet.notes
    assert len({exercise.option for exercise in exercises}) > 2
    for exercise in exercises:
        assert 2 <= len(set(exercise.options)) == len(exercise.options) <= 4
        assert exercise.options["ABCD".index(exercise.option)].removesuffix(".00") == exercise.key


def test_whole_numbers_get_whole_options():
    options = choice("Ana shares 56 figs among 8 friends. How many figs does each get?", "56 / 8").options
    assert [Fraction(option.split()[0]).denominator for option in options] == [1] * 4


@pytest.mark.parametrize("format", ["csv", "xlsx", "gift", "xml"])
def test_banks_hold_the_options(tmp_path, format):
    worksheet = from_topic(Plan(6, multiple_choice=True), "comparing", 2)
    (path,) = write(worksheet, tmp_path / f"bank.{format}")
    assert [(i.options, i.key) for i in read_bank(path)] == [(i.options, i.key) for i in as_items(worksheet)] != []
