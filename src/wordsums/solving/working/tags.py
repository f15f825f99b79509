"""A problem's topic, and the earliest grade that it suits by the Common Core State Standards."""

from fractions import Fraction

from wordsums.solving.working.board import Board, Calculation
from wordsums.solving.working.results import Tags
from wordsums.units.table import DEGREES, MONEY

_SKILLS = {
    "puzzles": {1: "blank", 4: "backwards", 6: "undo", 7: "equation", 8: "both_sides system quadratic"},
    "percents": {6: "percent"},
    "ratio": {6: "ratio"},
    "averages": {6: "mean median mode range"},
    "sequences": {4: "next term next_terms"},
    "factors": {
        2: "parity even odd",
        4: "factors multiples prime composite primality multiple_of factor_of",
        6: "gcd lcm primes",
    },
    "powers": {6: "^ square cube", 8: "sqrt cbrt"},
    "rounding": {3: "round", 5: "places", 8: "significant"},
    "place-value": {2: "digit place_value digits largest_number smallest_number", 3: "roman to_roman nearest"},
    "time": {2: "weekday month days_in", 3: "time days date"},
    "remainders": {4: "remainder floor ceil"},
    "fractions": {3: "fraction", 4: "fraction_of compare_fractions", 5: "whole_of"},
    "rates": {4: "rate"},
    "units": {4: "to_smaller", 5: "to_larger"},
    "money": {2: "coins"},
    "negative-numbers": {6: "negative abs"},
}
"""The skills of each topic by grade. A problem has the first topic for which it calls."""
_TOPIC_AND_GRADE = {
    skill: (topic, grade) for topic, own in _SKILLS.items() for grade, skills in own.items() for skill in skills.split()
}
TOPICS = (*_SKILLS, "probability", "geometry", "equal-groups", "comparison", "change", "part-whole", "arithmetic")

_GEOMETRY = {
    7: "pi|π|circumference|radius|diameter|supplement(?:ary)?|complement(?:ary)?",
    6: r"surface area|area of (?:the|a|this) (?:triangle|parallelogram|trapez\w+)"
    r"|(?:triangle|parallelogram|trapez\w+)\b.*\barea",
    5: r"volume of (?:the|a|this) (?:cub|box|prism|tank)\w*|cuboid|prism|cubic",
    4: "angles?",
    3: "area|perimeter|(?:square|rectangle|triangle)\\b.*\\b(?:sides?|width|wide)",
}
_CHANGING = (
    r"left|now|remain\w*|still|gave|gives?|lost|loses?|ate|eats?|sold|sells?|g[eo]ts? (?:on|off)|then|at first|start\w*"
    r"|beg[ia]n\w*|away|more (?:came|come|join\w*|arrive\w*)|another|before|after"
)


def tags(board: Board) -> Tags:
    """The tags of a finished board."""
    story, calculations = board.story, board.calculations
    steps = max(1, sum(step.line.kind == "step" for step in board.steps))
    skills = [calculation.skill for calculation in calculations]
    grades = [1, *map(_grade, calculations)]
    shape = next((grade for grade, words in _GEOMETRY.items() if story.says(words)), None)
    topic = _topic(board, skills, is_geometry=shape is not None)
    has_products = "*" in skills or "/" in skills
    grades.append(1 if steps == 1 else 2 if steps == 2 else 4 if has_products else 3)
    if topic in ("averages", "percents", "ratio"):
        grades.append(6)
    if topic == "geometry" and shape:
        grades.append(shape)
    if topic == "probability" or (
        topic == "percents" and story.says("interest|(?:in|de)crease|tax|mark-?up|profit|error")
    ):
        grades.append(7)
    if has_products and story.says("times as|twice as"):
        grades.append(4)
    if skills.count("undo") > 1:
        grades.append(7)
    if topic == "rates" and story.says("speed|unit price|unit rate"):
        grades.append(6)
    return Tags(topic, steps, max(grades))


def _topic(board: Board, skills: list[str], *, is_geometry: bool) -> str:
    story = board.story
    operands = [operand for calculation in board.calculations for operand in calculation.operands]
    if story.asks("probability|chance"):
        return "probability"
    if is_geometry and not {"percent", "ratio"} & set(skills):
        return "geometry"
    topics = {_TOPIC_AND_GRADE[skill][0] for skill in skills if skill in _TOPIC_AND_GRADE}
    cues = {
        "percents": story.asked.form == "percent" or any(story.is_percent(operand.source) for operand in operands),
        "ratio": story.says("ratio"),
        "averages": story.says("mean|average(?! speed)"),
        "fractions": board.uses_fractions or any(operand.source and operand.source.as_fraction for operand in operands),
        "rates": any(operand.measure.per for operand in operands) or story.asks("speed"),
        "money": any(operand.measure.unit and operand.measure.unit.measure == "money" for operand in operands),
        "negative-numbers": any(operand.value < 0 for operand in operands),
    }
    if topic := next((topic for topic in _SKILLS if topic in topics or cues.get(topic)), None):
        return topic
    if not (
        story.asked.named
        or any(measure.unit or measure.noun for measure in story.asked.given)
        or story.asks("who|which")
    ):
        return "arithmetic"
    if story.says(r"than|times as|twice as|as many|difference|fewer|by how (?:many|much)") or {
        "greatest",
        "least",
        "compare",
    } & set(skills):
        return "comparison"
    if "*" in skills or "/" in skills:
        return "equal-groups"
    return "change" if story.says(_CHANGING) else "part-whole"


def _grade(calculation: Calculation) -> int:
    skill, operands, result = calculation
    values = [operand.value for operand in operands] + ([] if result is None else [result])
    least = _TOPIC_AND_GRADE.get(skill, ("", 1))[1]
    is_arithmetic = skill in ("+", "-", "*", "/")
    if skill in ("weekday", "month", "date"):
        return least
    if any(value < 0 for value in values):
        return max(least, 7 if is_arithmetic else 6)
    if any(value.denominator > 1 for value in values):
        return max(
            least,
            _of_parts(calculation) if is_arithmetic else 5 if skill == "round" else 3 if skill == "fraction" else 4,
        )
    largest = max(values, default=0)
    if skill == "*":
        small, large = sorted(values[:2])
        is_table = (small <= 10 and largest <= 100) or (small < 10 and large < 100 and large % 10 == 0)
        return 3 if is_table else 4 if (small <= 10 and large < 10_000) or large < 100 else 5
    if skill in ("/", "remainder"):
        is_table = largest <= 100 and min(values[1:]) <= 10
        return max(least, 3 if is_table else 4 if values[1] <= 10 else 5 if values[1] <= 100 else 6)
    if any(operand.measure.unit in (MONEY, DEGREES) for operand in operands):
        least = max(least, 2)
    return max(least, 1 if largest <= 20 else 2 if largest <= 100 else 3 if largest <= 1000 else 4)


def _of_parts(calculation: Calculation) -> int:
    """The grade of arithmetic with fractions or decimals."""
    skill, operands, _ = calculation
    parts: list[Fraction] = [operand.value for operand in operands if operand.value.denominator > 1]
    has_fractions = any(operand.source and operand.source.as_fraction for operand in operands)
    if not has_fractions:
        is_money = any(operand.measure.unit == MONEY for operand in operands)
        is_fine = any(100 % part.denominator for part in parts)
        return (
            6
            if is_fine and skill in "*/"
            else 4
            if is_money and skill != "/" and len(parts) < 2 + (skill != "*")
            else 5
        )
    if skill in "+-":
        return 4 if len({part.denominator for part in parts}) == 1 else 5
    if skill == "*":
        return 4 if len(parts) == 1 else 5
    return 5 if len(parts) == 1 and parts[0].numerator == 1 else 6
