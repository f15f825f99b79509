"""A labelled problem's key as a teacher would type it, and the wrong keys that slips make of it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random

from wordsums import Problem, WordsumsError
from wordsums.classroom.marking.mistakes import wrong_answers
from wordsums.expression import Answer, format_number
from wordsums.expression.numerals import decimal_places
from wordsums.solving.writing import display, written
from wordsums.text import read
from wordsums.text.alignment import align
from wordsums.text.asked import asked_for
from wordsums.units.measures import akin, unit_named
from wordsums.units.table import UNITS

_ASKS_FOR_AN_ORDER = re.compile(r"(?<!any )\b(?:order|ascending|descending|arrange|next)\b", re.IGNORECASE)
_WORKED = {"wrong_operation": "a wrong operation", "step_left_out": "a step left out"}


def right_key(problem: Problem) -> str:
    """The label's key. A number has its unit where the text leaves only one possible."""
    if problem.parts:
        return _lettered([right_key(replace(part, text="")) for part in problem.parts])
    return problem.option or _typed(problem.right_answers[0], problem)


def wrong_key(problem: Problem, others: Sequence[Problem], random: Random) -> tuple[str, str]:
    """A kind of slip, drawn evenly from those that can happen here, and its key."""
    if problem.parts:
        parts = [replace(part, text="") for part in problem.parts]
        keys, place = list(map(right_key, parts)), random.randrange(len(parts))
        keys[place] = wrong_key(parts[place], others, random)[1]
        return "one part", _lettered(keys)
    if problem.option:
        labels = [option.label for option in read(problem.text).options] or ["A", "B"]
        return "another option", random.choice([label for label in labels if label != problem.option])
    keys = {
        kind: [_typed(answer, problem) for answer in answers if not problem.accepts(_as_typed(answer))]
        for kind, answers in _slips(problem, others, random).items()
    }
    keys["a wrong unit"] = _in_wrong_units(problem, random)
    kind = random.choice(sorted(kind for kind in keys if keys[kind]))
    return kind, random.choice(keys[kind])


def _lettered(keys: list[str]) -> str:
    return " ".join(f"{letter}) {key}" for letter, key in zip("abcdefgh", keys, strict=False))


def _as_typed(answer: Answer) -> Answer:
    """A number exactly if it is a short decimal or a simple fraction, or else to two places."""
    value = answer.number
    if value is None or value.denominator <= 100 or 0 < (decimal_places(value) or 0) <= 4:
        return answer
    return Answer.of(round(value, 2 if abs(value) >= 1 else 4))


def _unit(problem: Problem) -> str | None:
    is_plain = problem.text and len(problem.right_answers) == 1 and problem.right_answers[0].kind == "number"
    return asked_for(read(problem.text)).unit if is_plain else None


def _typed(answer: Answer, problem: Problem) -> str:
    value = _as_typed(answer).number
    if value is None:
        return answer.value
    asked = asked_for(read(problem.text))
    unit = _unit(problem)
    if unit is None and asked.form == "mixed_number":
        return display(value, asked)
    if unit is None or (decimal_places(value) is None and value.denominator > 12):
        return format_number(value, as_fraction=asked.wants_fraction)
    return written(value, unit, asked)


def _in_wrong_units(problem: Problem, random: Random) -> list[str]:
    """The right number in another unit of its measure, or in a unit of another measure."""
    name = _unit(problem)
    if name is None or not (value := _as_typed(problem.right_answers[0]).number):
        return []
    own = unit_named(name)
    near = [unit for unit in akin(own) if unit.size != own.size and unit.system == own.system] if own else []
    far = [unit for unit in UNITS if unit.symbol and not unit.is_rare and (not own or unit.measure != own.measure)]
    units = [random.choice(group) for group in (near, far) if group]
    return [f"{format_number(value)} {unit.symbol or unit.name}" for unit in units]


def _slips(problem: Problem, others: Sequence[Problem], random: Random) -> dict[str, list[Answer]]:
    answer = _as_typed(problem.right_answers[0])
    alike = [key for other in others for key in other.right_answers[:1] if key.kind == answer.kind]
    if answer.kind == "yes_no":
        return {"another word": [replace(answer, words=word) for word in ("yes", "no")]}
    if answer.kind == "choice":
        names = re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", problem.text) or [key.words for key in alike]
        names = [name for name in (*names, "neither") if name.lower() not in answer.words.lower()]
        return {"another word": [replace(answer, words=name) for name in names]}
    if answer.number is None:
        *first, last = answer.numbers
        changes = [(*first, last + step) for step in (1, 10)]
        if answer.kind != "list" or _ASKS_FOR_AN_ORDER.search(problem.text):  # factors are right in any order
            changes.append(answer.numbers[::-1])
        return {"one number or the order": [replace(answer, numbers=numbers) for numbers in changes]}
    value, digits = answer.number, format_number(answer.number)
    last_place = Fraction(1, 10 ** (decimal_places(value) or 0))
    swaps = [at for at in range(len(digits) - 1) if digits[at : at + 2].isdigit()]
    values = {
        "one out in a digit": [value + sign * size * last_place for sign in (1, -1) for size in (1, 10)],
        "two digits swapped": [
            Fraction(f"{digits[:at]}{digits[at + 1]}{digits[at]}{digits[at + 2 :]}") for at in swaps
        ],
        "the point misplaced": [value * 10, value / 10],
        "another row's key": [random.choice(alike or [answer]).numbers[0]],
    }
    with suppress(WordsumsError):
        reading = read(problem.text)
        for mistake, wrong in wrong_answers(align(problem.equation, reading), reading) if problem.equation else ():
            if mistake in _WORKED:
                values.setdefault(_WORKED[mistake], []).extend(wrong.numbers)
    return {kind: [Answer.of(v) for v in found if v > 0 or value <= 0] for kind, found in values.items()}
