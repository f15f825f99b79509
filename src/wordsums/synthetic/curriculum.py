"""What each grade is taught, after the Common Core State Standards, and whether a problem keeps to it."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

from wordsums.expression import Equation, Node, Number, Operation, answer_of, evaluate
from wordsums.expression.operators import ARITHMETIC
from wordsums.expression.tree import is_known_number
from wordsums.synthetic.regions import REGIONS, Region

Level = Literal["easier", "core", "harder"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Standard(NamedTuple):
    """One grade. A triple has a limit for each of `LEVELS`."""

    england: str
    new_skills: str
    """The operators and functions of the label language that this grade adds to those before it."""
    largest: tuple[int, int, int]
    """The largest number that pupils calculate with."""
    largest_read: tuple[int, int, int]
    """The largest number that they read, compare or round."""
    most_steps: tuple[int, int, int]
    least_sum: int
    """A problem of adding and subtracting whole numbers is too easy unless it reaches this."""
    least_product: int = 0
    largest_factor: int = 1_000_000
    largest_divisor: int = 1_000_000


_ORDERING = "greatest least compare ascending descending min max > < >= <= =="
_MILLION = (10_000, 1_000_000, 1_000_000)
STANDARDS = {
    1: Standard("Year 2", f"+ - next next_terms digit {_ORDERING}", (10, 20, 20), (50, 99, 120), (1, 1, 2), 6),
    2: Standard("Year 3", "place_value largest_number smallest_number", (50, 100, 100), (300, 999, 999), (1, 2, 2), 21),
    3: Standard("Year 4", "* / round clock until", (200, 1000, 1000), (500, 1000, 1000), (1, 2, 2), 100, 18, 10, 10),
    4: Standard(
        "Year 5",
        "% floor ceil divmod term factors multiples primality is those prime multiple_of factor_of",
        (1000, 10_000, 100_000),
        _MILLION,
        (2, 2, 3),
        600,
        100,
        largest_divisor=10,
    ),
    5: Standard("Year 6", "places", (5000, 100_000, 1_000_000), _MILLION, (2, 3, 4), 1000, 300, largest_divisor=99),
    6: Standard("Year 7", "gcd lcm mean median mode range ratio = ^", _MILLION, _MILLION, (2, 3, 4), 1000, 300),
    7: Standard("Year 8", "abs", _MILLION, _MILLION, (3, 4, 5), 1000, 300),
    8: Standard("Year 9", "sqrt ;", _MILLION, _MILLION, (4, 5, 6), 1000, 300),
}
FIRST_FRACTIONS, FIRST_DECIMALS, FIRST_NEGATIVES = 3, 4, 6

_FOUR_OPERATIONS = ("change", "comparison", "part-whole", "equal-groups", "remainders", "money")
_READING_NUMBERS = ("place-value", "rounding", "comparing", "sequences")
_CHOOSING_NUMBERS = ("data", "time", "place-value", "sequences")
"""Topics whose problems rightly show numbers that the answer does not need."""
_NO_STEP = (":", ";", "=", "floor", "ceil", "clock", "round")
_NUMERAL = re.compile(r"(?:\d+ (?=\d+/))?\d+/\d+|\d+(?:,\d{3})*(?:\.\d+)?")


@dataclass(frozen=True)
class Course:
    """The pupils whom a problem is for."""

    grade: int
    level: Level = "core"
    region: Region = REGIONS["us"]

    @property
    def standard(self) -> Standard:
        """What its grade is taught."""
        return STANDARDS[self.grade]

    @property
    def skills(self) -> set[str]:
        """The operators and functions that its pupils know."""
        return {skill for grade in range(1, self.grade + 1) for skill in STANDARDS[grade].new_skills.split()}

    @property
    def largest(self) -> int:
        """The largest number to calculate with."""
        return min(self.standard.largest[LEVELS.index(self.level)], self.region.largest)

    @property
    def largest_read(self) -> int:
        """The largest number to read, compare or round."""
        return min(self.standard.largest_read[LEVELS.index(self.level)], self.region.largest)

    @property
    def most_steps(self) -> int:
        """The most steps that a problem may take."""
        return self.standard.most_steps[LEVELS.index(self.level)]

    def suits(self, topic: str, text: str, equation: Equation) -> bool:
        """Whether a problem is neither beyond these pupils nor far below them, and has no number to spare."""
        stated = _stated(text)
        if topic not in _CHOOSING_NUMBERS and stated - {abs(number.value) for number in equation.numbers}:
            return False
        steps = steps_of(text, equation)
        operators = {step.operator for step in steps}
        if len(steps) > self.most_steps or not operators | set(equation.operators) - {*ARITHMETIC, ":"} <= self.skills:
            return False
        if self.grade == 1 and len(steps) > 1 and operators != {"+"}:
            return False
        if topic == "time":
            return True
        values = values_of(equation)
        largest = self.largest_read if topic in _READING_NUMBERS else self.largest
        if max(map(abs, [*stated, *values])) > largest or not all(map(self._can_work, steps)):
            return False
        if self.grade < FIRST_NEGATIVES and min(values) < 0:
            return False
        if any(value.denominator > 1 for value in stated):
            return self.grade >= (FIRST_FRACTIONS if any(n.as_fraction for n in equation.numbers) else FIRST_DECIMALS)
        least = self.standard.least_sum if operators <= {"+", "-"} else self.standard.least_product
        return topic not in _FOUR_OPERATIONS or max(values) >= (least * 2 // 3 if self.level == "easier" else least)

    def _can_work(self, step: Operation) -> bool:
        if step.operator not in ("*", "/", "%") or not is_known_number(step):
            return True
        left, right = map(evaluate, step.arguments)
        if step.operator == "*":
            return max(left, right) <= self.standard.largest_factor
        return right <= self.standard.largest_divisor and left / right <= self.standard.largest_factor


def steps_of(text: str, equation: Equation) -> list[Operation]:
    """The operations that a pupil must choose. One by a constant, as in `/ 100` or `2 *`, is part of another."""
    stated = _stated(text)

    def is_constant(node: Node) -> bool:
        return isinstance(node, Number) and not node.is_time and abs(node.value) not in stated

    return [
        node
        for node in equation.nodes()
        if isinstance(node, Operation)
        and node.operator not in _NO_STEP
        and not (node.operator in ARITHMETIC and any(map(is_constant, node.arguments)))
    ]


def values_of(equation: Equation) -> list[Fraction]:
    """Every number that is met on the way to the answer, and the answer's own."""
    return [*(evaluate(node) for node in equation.nodes() if is_known_number(node)), *answer_of(equation).numbers]


def _stated(text: str) -> set[Fraction]:
    numerals = (numeral.replace(",", "").split() for numeral in _NUMERAL.findall(text))
    return {sum(map(Fraction, parts), Fraction(0)) for parts in numerals}
