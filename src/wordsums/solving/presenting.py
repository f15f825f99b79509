"""From a candidate answer to a `Solution`, whether the network proposed its equation or a user gave it."""

import re

from wordsums.expression import Answer, Equation, steps
from wordsums.expression.functions.times import HALF_DAY, HOUR
from wordsums.expression.numerals import clock_text
from wordsums.solving import screening
from wordsums.solving.candidates import Candidate, candidates_of
from wordsums.solving.reasons import Reason
from wordsums.solving.solution import Solution
from wordsums.solving.writing import display, written
from wordsums.text import Reading
from wordsums.text.asked import Asked, asked_for

_MERIDIEM = re.compile(r"\d ?[ap]\.?m\b|\b12[- ]hour|\b(?:noon|midday|midnight|morning|afternoon|evening)\b", re.I)
_24_HOUR = re.compile(r"\b24[- ]?h", re.IGNORECASE)


def declined(reason: Reason, reading: Reading | None = None, question: str | None = None) -> Solution:
    """The solution of a text that gets no answer."""
    return Solution(
        "declined", reason.text, reason.code, question=question, quantities=reading.quantities if reading else ()
    )


def present(candidate: Candidate, reading: Reading, asked: Asked, doubt: Reason | None = None) -> Solution:
    """A candidate as a solution. It is unsure if it fails a check, if the text is unclear, or for the `doubt` given."""
    doubt = candidate.fault or screening.reason_to_doubt(reading) or doubt
    answer, number = candidate.answer, candidate.answer.number
    return Solution(
        "unsure" if doubt else "solved",
        doubt.text if doubt else None,
        doubt.code if doubt else None,
        result=answer,
        display=_in_words(answer, reading, asked) if number is None else display(number, asked),
        written=_in_words(answer, reading, asked) if number is None else written(number, candidate.unit, asked),
        unit=candidate.unit,
        option=candidate.options[0] if len(candidate.options) == 1 else None,
        question=asked.question,
        tree=candidate.equation,
        steps=tuple(steps(candidate.equation, number)),
        quantities=reading.quantities,
        rivals=candidate.rivals,
    )


def solution_by(equation: Equation, reading: Reading) -> Solution:
    """The solution that an aligned equation gives, with no network and no confidence. It is checked like any other.

    Raises `EquationError` if the equation has no answer.
    """
    asked = asked_for(reading)
    return present(candidates_of(equation, reading, asked)[0], reading, asked)


def _in_words(answer: Answer, reading: Reading, asked: Asked) -> str:
    """An answer that is not one number, as a teacher would write it."""
    if answer.kind == "time" and answer.is_24_hour:
        minutes = answer.numbers[0]
        if _24_HOUR.search(asked.question or "") or not _MERIDIEM.search(reading.body):
            return answer.value.zfill(len("00:00"))
        return f"{clock_text((minutes - HOUR) % HALF_DAY + HOUR)} {'am' if minutes < HALF_DAY else 'pm'}"
    if answer.kind == "quotient_remainder":
        return answer.value.replace(" r ", " remainder ")
    return answer.value.capitalize() if answer.kind == "yes_no" else answer.value
