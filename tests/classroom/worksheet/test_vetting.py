"""More problems like a teacher's own. Every problem here is model-written."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from wordsums.classroom.checking.equations import bank_solution
from wordsums.classroom.worksheet import Original, Plan, from_originals, vet_all
from wordsums.expression import parse_equation, replace_numbers
from wordsums.files.banks.item import Item

PLUMS = "Al has 14 plums, eats 6 and buys 23. How many plums has he?"


def exercises(originals, count=8):
    return from_originals(Plan(count), originals).versions[0].exercises


class Reader:
    """Is sure of whatever equation a function makes of a text's numbers."""

    def __init__(self, equation):
        self.equation = equation

    def solve(self, text, variants=None):
        return bank_solution(Item(text, equation=self.equation(*map(int, re.findall(r"\d+", text)))))


@pytest.mark.parametrize(
    ("text", "equation", "kind"),
    [
        ("A bus leaves at 9:20 am and takes 45 minutes. When does it arrive?", "clock(@9:20 + 45)", "time"),
        ("Mia has $20. Books cost $6 each. Can she buy 3 books?", "20 >= 3 * 6", "yes_no"),
        ("Al ran 23 km and Bo ran 17 km. Who ran further?", 'greatest("Al": 23, "Bo": 17)', "choice"),
        ("List the factors of 24.", "factors(24)", "list"),
        ("Five dogs weigh 14, 22, 18, 25 and 16 kg. Find the range.", "range(14, 22, 18, 25, 16)", "number"),
        ("A fair is on 24 May. Sales start on 3 May. How many days earlier?", 'days("3 May", "24 May")', "number"),
        ("How many minutes are there in 3 hours?", "3 * 60", "number"),
        ("What is the value of the digit 7 in 4,736?", "place_value(4736, 7)", "number"),
    ],
)
def test_any_kind_of_answer_gets_eight_more(solver, text, equation, kind):
    made = exercises(vet_all([Item(text, equation=equation)], solver))
    assert len({tuple(re.findall(r"\d+", exercise.text)) for exercise in made}) == 8
    assert {exercise.result.kind for exercise in made} == {kind}


def test_a_version_that_the_solver_contradicts_is_not_used():
    reader = Reader(lambda had, ate, bought: f"{had} {'+' if had % 2 else '-'} {ate} + {bought}")
    made = exercises(vet_all([Item(PLUMS, equation="14 - 6 + 23")], reader))
    assert [int(re.search(r"\d+", exercise.text)[0]) % 2 for exercise in made] == [0] * 8


def test_an_equation_that_the_teacher_insists_on_overrules_the_solver():
    reader = Reader(lambda had, ate, bought: f"{had} + {ate} + {bought}")
    assert len(exercises([Original(PLUMS, "14 - 6 + 23", "given", solver=reader)])) == 8


def test_an_equation_that_fits_the_key_by_chance_needs_confirming():
    reader = Reader(lambda had, ate, bought: f"{had} {'-' if had == 14 else '+'} {ate} + {bought}")
    (original,) = vet_all([Item(PLUMS, "31")], reader)
    assert original.basis == "unconfirmed"
    assert "with new numbers we would work it out differently" in original.reason


def test_a_number_stays_if_the_solver_took_its_equal_for_a_constant(solver):
    text = solver.teach("Shelf 5 has 5 books on it and 3 starfish. How many arms have the starfish?", "3 * 5")
    tree = solver.solutions[text].tree
    tree = replace_numbers(tree, lambda number: replace(number, index=None) if number.value == 5 else number)
    solver.solutions[text] = replace(solver.solutions[text], tree=tree)
    made = exercises(vet_all([Item(text, "15")], solver), 2)
    assert len(made) == 2
    assert all(exercise.answer == 5 * int(re.search(r"(\d+) starfish", exercise.text)[1]) for exercise in made)


def test_a_rival_that_no_teacher_would_write_is_not_shown(solver):
    text = solver.teach("Al has 6 bags of 24 plums and eats 85. How many are left?", "6 * 24 - 85")
    solver.solutions[text] = replace(solver.solutions[text], rivals=(parse_equation("6 * 24 % 85"),))
    (original,) = vet_all([Item(text, "59")], solver)
    assert original.reason.startswith("More than one calculation gives 59")


def test_the_same_calculation_with_other_pointers_is_no_rival(solver):
    text = solver.teach("Ben is 7. He reads 5 pages a day. How many pages does he read in 3 weeks?", "3 * 5 * 7")
    tree = solver.solutions[text].tree
    rival = replace_numbers(tree, lambda number: replace(number, index=None) if number.value == 7 else number)
    solver.solutions[text] = replace(solver.solutions[text], rivals=(rival,))
    assert vet_all([Item(text, "105")], solver)[0].basis == "solved"


@pytest.mark.parametrize(
    ("text", "equation", "key", "written"),
    [
        ("Al has 5 quarters and 7 dimes. How much money has he?", "5 * 25 + 7 * 10", "$1.95", r"\$\d+(\.\d\d)?"),
        ("On a map, 1 cm is 5 km. A road on it is 7.5 cm. What is the real distance?", "7.5 * 5", "37.5 km", r"\S+ km"),
    ],
)
def test_new_keys_and_options_have_the_unit_of_the_teachers_key(text, equation, key, written):
    sheet = from_originals(Plan(3, multiple_choice=True), [Original(text, equation, "given", key=key)])
    for exercise in sheet.versions[0].exercises:
        assert all(re.fullmatch(written, option) for option in (exercise.key, *exercise.options))
        assert Fraction(exercise.key.strip("$ km")) == exercise.answer / (100 if "$" in key else 1)
