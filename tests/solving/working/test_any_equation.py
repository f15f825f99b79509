"""Random equations, most of them senseless, over texts with units, fractions, percentages, ratios and times."""

import re
from fractions import Fraction
from random import Random
from xml.etree.ElementTree import fromstring

import pytest

from wordsums.errors import EquationError
from wordsums.expression import Equation, Name, Number, Operation, Unknown, X, evaluate, parse_expression
from wordsums.expression.operators import ENTRY, LIST, NAME, NUMBER, OPERATORS, RELATION, RESULT, THROUGH
from wordsums.expression.tree import binary
from wordsums.solving.candidates import candidates_of
from wordsums.solving.presenting import present
from wordsums.solving.solution import Solution
from wordsums.solving.working.tags import TOPICS
from wordsums.text import read
from wordsums.text.asked import asked_for

TEXTS = [
    "Ann sells 4 boxes of 12 pens at $2.50 each on Monday, 3 March. She had 0 pens and 1 cup. How many pens are left?",
    "Bob has 6 more cars than Ann, and twice as many as Cy. He sells 3/4 and 1 1/2 pies. What fraction is left?",
    "A bus leaves at 7:45 am, takes 1 hour 20 minutes at 60 km/h for 1.2 km, and is back at 11:05 pm. When is it in?",
    "Share £60 and 48p in the ratio 2 : 3, with 25% off and 5% interest a year at -4 degrees. What percent is it?",
    "In 1998 a pool was 9 m long, 250 cm wide and 2 m deep. It opens at 9:30 and shuts at 4:15. Find its area in cm².",
    "sorry stuck on this one, its a rectangle 13cm long and 7cm wide with 2 holes",
]
NAMES = ["Ann", "Bob", "Monday", "3 March", "XIV", "March"]
CONSTANTS = [0, 1, 2, 10, 60, 100, 100, 180, 1000]
SUM = re.compile(r"[\d ,./()×÷+−]+")


def tree(rng, sort, depth, leaves):
    if sort == NAME:
        return Name(rng.choice(NAMES))
    if NUMBER in sort and (depth <= 0 or rng.random() < 0.25):
        return rng.choice(leaves)
    names = [name for name, own in OPERATORS.items() if own.gives in sort and own.gives != RELATION and name != THROUGH]
    name = rng.choice("+-*/") if NUMBER in sort and rng.random() < 0.7 else rng.choice(names)
    operator = OPERATORS[name]
    slots = operator.takes + ((operator.rest,) * rng.randint(1 + (operator.rest == ENTRY), 3) if operator.rest else ())
    return Operation(name, tuple(tree(rng, slot, depth - 1, leaves) for slot in slots))


def equation(rng, reading):
    leaves = [*reading.all_operands, *(Number(Fraction(value)) for value in rng.sample(CONSTANTS, 3))]
    kind = rng.random()
    if kind < 0.6:
        return Equation(X, tree(rng, rng.choice([NUMBER, NUMBER, NUMBER | LIST, RESULT]), rng.randint(1, 3), leaves))
    unknowns = [Unknown(letter) for letter in "xyz"[: rng.choice([1, 1, 2, 2, 3])]]
    sides = [[tree(rng, NUMBER, rng.randint(0, 2), leaves + unknowns * 4) for _ in "lr"] for _ in unknowns]
    if len(unknowns) == 1:
        return Equation(*sides[0])
    *told, system = [binary("=", *pair) for pair in sides] + [Operation("both", tuple(unknowns))] * rng.randint(0, 1)
    for statement in reversed(told):
        system = binary(";", statement, system)
    return Equation(X, system)


def value(side):
    side = re.sub(r"(\d+) (\d+/\d+)", r"(\1 + \2)", side.replace(",", ""))
    side = re.sub(r"\d+/\d+", r"(\g<0>)", side).translate(str.maketrans("×÷−", "*/-"))
    return evaluate(parse_expression(side))


def is_true(line):
    """Whether the sides of a line that are bare arithmetic are equal."""
    sides = line.text.removeprefix(f"{line.label}: ").replace("$", "").replace("£", "").split(" = ")
    if line.kind != "step" or not SUM.fullmatch(sides[0]) or ", so" in line.text or len(line.text) > 80:
        return True
    sides[-1] = re.sub(r" (?:pens|cars|km|m|cm²|minutes)$", "", sides[-1])
    return len({value(side) for side in sides if SUM.fullmatch(side)}) == 1


@pytest.mark.parametrize("text", TEXTS)
def test_every_equation_with_an_answer_is_explained_truly(text):
    rng, reading, explained = Random(text), read(text), 0
    asked = asked_for(reading)
    for _ in range(400):
        try:
            candidate = candidates_of(equation(rng, reading), reading, asked)[0]
        except EquationError:
            continue
        solution = present(candidate, reading, asked).illustrated()
        explained += 1
        assert [line.kind for line in solution.working].index("answer") == len(solution.working) - 1
        assert all(map(is_true, solution.working)), (solution.equation, solution.working)
        assert not re.search(r"floor|ceil|\bmod\b|[*^]|None", " ".join(line.text for line in solution.working))
        assert solution.hints
        assert solution.tags.topic in TOPICS
        assert 1 <= solution.tags.grade <= 8
        assert solution.picture is None or fromstring(solution.picture).tag.endswith("svg")
        assert Solution.from_json(solution.to_json()).working == solution.working
    assert explained > 100
