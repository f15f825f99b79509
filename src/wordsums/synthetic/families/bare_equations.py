"""Equations with no story. They train the solver and are on no worksheet."""

import re
from fractions import Fraction

from wordsums.expression import evaluate, parse_expression
from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.words import items

# In a pattern, A to C stand for numbers.
_ONE_STEP = items("x + A, A + x, x - A, A - x, A * x, x * A, x / A, A / x")
_MORE_STEPS = items(
    "A * x + B, A * x - B, B + A * x, B - A * x, x / A + B, x / A - B, A * (x + B), A * (x - B), (x + A) / B, "
    "(x - A) / B, A * x + B * x, A * x + B + C, A * (x + B) - C, A * (B * x - C), A * x - x + B, (A * x + B) / C"
)


def _with_numbers(d: StoryBuilder, pattern: str, x: int) -> tuple[str, int] | None:
    """A pattern with numbers for its letters, and its value at `x` if that is whole."""
    for _ in range(20):
        numbers = map(str, d.rng.sample(range(2, d.pick([10, 13, 30])), 3))
        side = pattern.translate(str.maketrans(dict(zip("ABC", numbers, strict=True))))
        value = evaluate(parse_expression(side), Fraction(x))
        if value.denominator == 1 and (value > 0 or d.grade > 6):
            return side, int(value)
    return None


def _printed(equation: str, letter: str) -> str:
    """An equation as algebra books print it: `3n + 2(n - 1)`."""
    joined = re.sub(r"(\d) \* (?=[x(])", r"\1", equation)
    return joined.replace("x", letter).replace("*", "×")


@family(None, 6, 8, weight=4)
def solve_for_letter(d: StoryBuilder) -> None:
    """Linear equations in one letter, which in grade 8 may stand on both sides."""
    for pattern in d.some(_ONE_STEP, 2) + d.some(_MORE_STEPS, 4):
        x = d.rng.randint(2, 24) * (-1 if d.grade > 6 and d.chance(0.2) else 1)
        if not (drawn := _with_numbers(d, pattern, x)):
            continue
        left, value = drawn
        right = str(value)
        if d.grade == 8 and pattern.startswith("A * x ") and "B * x" not in pattern and "- x" not in pattern:
            times = d.rng.choice([n for n in range(2, 10) if not left.startswith(f"{n} ")])
            rest = value - times * x
            right = f"{times} * x {'-' if rest < 0 else '+'} {abs(rest)}"
        equation, n = f"{right} = {left}" if d.chance(0.12) else f"{left} = {right}", d.pick("xxxxynmpktb")
        shown = _printed(equation, n)
        d.pose(
            equation,
            f"[solve|solve:|solve for {n}:|solve the equation|find {n}:|find {n} if] {shown}",
            f"if {shown}, [what is {n}|what is the value of {n}|find {n}]",
            f"{shown}. [what is {n}|solve for {n}|find the value of {n}]",
        )


@family(None, 2, 4, weight=3)
def missing_number(d: StoryBuilder) -> None:
    """A sum with a gap in it."""
    for pattern in d.some([*_ONE_STEP, "A + B + x", "A + x + B", "A * x + B"], 6):
        x = d.rng.randint(2, 12 if set("*/") & set(pattern) and pattern != "x / A" else 90)
        if drawn := _with_numbers(d, pattern, x):
            equation = "{1} = {0}".format(*drawn) if d.chance(0.15) else "{} = {}".format(*drawn)
            shown = equation.replace("x", d.pick(["___", "___", "__", "□"])).replace("*", "×").replace("/", "÷")
            d.pose(
                equation,
                f"[find the missing number|fill in the blank|complete|write the missing number]: {shown}",
                f"what number makes this true? {shown}.",
                f"{shown}. what is the missing number",
            )


@family(None, 6, 7, weight=2)
def substitute(d: StoryBuilder) -> None:
    """An expression's value, when its letter's is given."""
    for pattern in d.some([*_ONE_STEP[:5], *_MORE_STEPS], 5):
        x, n = d.rng.randint(2, 15), d.pick("xxynmk")
        if drawn := _with_numbers(d, pattern, x):
            shown = _printed(drawn[0], n)
            d.pose(
                drawn[0].replace("x", str(x)),
                f"[evaluate|find the value of|what is] {shown} [when|if|for] {n} = {x}",
                f"if {n} = {x}, [what is|find|what is the value of] {shown}",
            )
