"""Multiple choice: the right answer among those that pupils' mistakes lead to."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain, islice
from random import Random
from string import ascii_uppercase

from wordsums.classroom.marking.mistakes import Mistake, wrong_answers
from wordsums.classroom.worksheet.key_units import writer_like
from wordsums.classroom.worksheet.model import Exercise, solution_of
from wordsums.english.calendar import MONTHS, WEEKDAYS
from wordsums.expression import Answer, Equation, Name, Number, Operation
from wordsums.expression.functions.times import DAY, HALF_DAY, HOUR
from wordsums.expression.numerals import decimal_places
from wordsums.solving.writing import in_words, written
from wordsums.synthetic.wording import with_even_prices
from wordsums.text import Reading, read
from wordsums.text.asked import asked_for

_WRONG_OPTIONS = 3
_FIXED_OPTIONS = (("Yes", "No"), ("<", ">", "="), ("odd", "even"), ("prime", "composite"))
_ONLY_MISTAKE = {"round": "rounding", "places": "rounding", "next": "arithmetic_slip", "term": "arithmetic_slip"}
_FURTHEST = 5
"""No pupil would pick a wrong operation's result that is so many times every number in sight."""


def with_options(exercise: Exercise, seed: int) -> Exercise:
    """The exercise as multiple choice, or as it is if no wrong options can be made."""
    for fixed in _FIXED_OPTIONS:
        if exercise.key in fixed:
            return _among(exercise, list(fixed))
    solution = solution_of(exercise.text, exercise.equation)
    if solution is None or solution.tree is None:
        return exercise
    reading, random = read(exercise.text), Random(f"{seed} {exercise.text}")
    asked = asked_for(reading)
    write = writer_like(exercise.key, solution) or partial(written, unit=solution.unit, asked=asked)
    texts = (
        in_words(answer, reading, asked) if answer.number is None else write(answer.number)
        for answer in _wrong(exercise.result, solution.tree, reading, random)
    )
    wrong = dict.fromkeys(text for text in texts if text != exercise.key)
    options = [exercise.key, *islice(wrong, _WRONG_OPTIONS)]
    random.shuffle(options)
    return _among(exercise, options) if wrong else exercise


def _among(exercise: Exercise, options: list[str]) -> Exercise:
    letter = ascii_uppercase[options.index(exercise.key)]
    return replace(exercise, options=tuple(with_even_prices("\n".join(options)).split("\n")), option=letter)


def _wrong(right: Answer, equation: Equation, reading: Reading, random: Random) -> list[Answer]:
    """Wrong answers that look like the right one, the likeliest first."""
    root = equation.root
    if right.kind == "choice":
        names = [node.text for node in equation.nodes() if isinstance(node, Name)]
        names = next((list(calendar) for calendar in (WEEKDAYS, MONTHS) if right.words in calendar), names)
        is_named = right.words in names
        return [Answer("choice", words=name) for name in names] if is_named else []
    if isinstance(root, Operation) and root.operator in ("min", "max", "those") and right.kind == "number":
        return [Answer.of(argument.value) for argument in root.arguments if isinstance(argument, Number)]
    mistaken = [one for one in wrong_answers(equation, reading) if _is_tempting(*one, right, equation)]
    answers = chain(_misread(right, equation), _ranked(mistaken, equation, random), _near(right, equation))
    return [_on_the_dial(answer, right) if right.kind == "time" else answer for answer in answers]


def _ranked(mistaken: list[tuple[Mistake, Answer]], equation: Equation, random: Random) -> list[Answer]:
    """One answer for each kind of mistake comes first, and a number that is only copied from the text comes last.

    Slips are shuffled, or the right option would always be the one that is ten less than another.
    """
    slips = [one for one in mistaken if one[0] == "arithmetic_slip"]
    mistaken = [one for one in mistaken if one not in slips] + random.sample(slips, len(slips))
    given = {number.value for number in equation.numbers}
    copied = [answer for mistake, answer in mistaken if answer.number in given and mistake == "step_left_out"]
    worked = [(mistake, answer) for mistake, answer in mistaken if answer not in copied]
    first_of_kind = dict(reversed(worked))
    varied = [answer for mistake, answer in worked if first_of_kind[mistake] is answer]
    return [*varied, *(answer for _, answer in worked), *copied]


def _is_tempting(mistake: Mistake, answer: Answer, right: Answer, equation: Equation) -> bool:
    """Whether a wrong answer has the right one's form and about its size."""
    if right.kind == "time":
        return abs(answer.numbers[0] - right.numbers[0]) <= 5 * HOUR
    if answer.number is None or right.number is None:
        return True
    if isinstance(equation.root, Operation) and equation.root.operator in _ONLY_MISTAKE:
        return mistake == _ONLY_MISTAKE[equation.root.operator]
    given = [number.value for number in equation.numbers if not (number.is_time or number.as_fraction)]
    if mistake != "unit_not_converted" and abs(answer.number) > _FURTHEST * max(map(abs, [*given, right.number])):
        return False
    if right.number > 0 >= answer.number:
        return False
    if any(number.as_fraction for number in equation.numbers) and right.number.denominator > 1:
        return True
    places = decimal_places(answer.number)
    return places is not None and places <= max(decimal_places(value) or 0 for value in [*given, right.number])


def _misread(right: Answer, equation: Equation) -> Iterator[Answer]:
    """A digit taken from the wrong place, or given the wrong place's value."""
    match equation.root:
        case Operation("digit", (Number(number), _)):
            digits = str(int(number * 10 ** (decimal_places(number) or 0)))
            yield from (Answer.of(Fraction(digit)) for digit in digits)
        case Operation("place_value", (_, Number(digit))):
            value = right.numbers[0]
            yield from map(Answer.of, (digit, value * 10, value / 10, value * 100))


def _near(right: Answer, equation: Equation) -> Iterator[Answer]:
    """Answers a little way off, for when the known mistakes give too few."""
    numbers, operators = right.numbers, set(equation.operators)
    if operators & {"ascending", "descending"}:
        swapped = ((*numbers[:n], numbers[n + 1], numbers[n], *numbers[n + 2 :]) for n in range(len(numbers) - 1))
        yield from (replace(right, numbers=order) for order in swapped)
    elif right.kind == "list" and operators & {"factors", "those"} and len(numbers) > 1:
        yield from (replace(right, numbers=numbers[:n] + numbers[n + 1 :]) for n in reversed(range(len(numbers))))
    else:
        *first, last = numbers
        step = _step(last, equation)
        for gap in (HOUR, -HOUR, 5) if right.kind == "time" else (1, -1, 2, -2, 3):
            if last + gap * step > 0 or last <= 0:
                yield replace(right, numbers=(*first, last + gap * step))


def _step(number: Fraction, equation: Equation) -> Fraction:
    """The gap between an answer and the next that has its form."""
    match equation.root:
        case Operation("round", (_, Number(nearest))):
            return nearest
        case Operation("places", (_, Number(places))):
            return Fraction(1, 10 ** int(places))
    return Fraction(1, number.denominator)


def _on_the_dial(answer: Answer, right: Answer) -> Answer:
    minutes = answer.numbers[0]
    return replace(right, numbers=(minutes % DAY if right.is_24_hour else (minutes - HOUR) % HALF_DAY + HOUR,))
