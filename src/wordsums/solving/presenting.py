"""From a candidate answer to a `Solution`, whether the network proposed its equation or a user gave it."""

from contextlib import suppress

from wordsums.errors import EquationError
from wordsums.expression import Equation, Number, Operation, steps
from wordsums.solving import screening
from wordsums.solving.candidates import Candidate, candidates_of
from wordsums.solving.reasons import Reason
from wordsums.solving.solution import Solution
from wordsums.solving.working.explaining import explain
from wordsums.solving.writing import display, in_words, with_places, written
from wordsums.text import Reading, read
from wordsums.text.alignment import align
from wordsums.text.asked import Asked, asked_for


def declined(reason: Reason, reading: Reading | None = None, question: str | None = None) -> Solution:
    """The solution of a text that gets no answer."""
    return Solution(
        "declined", reason.text, reason.code, question=question, quantities=reading.quantities if reading else ()
    )


def present(candidate: Candidate, reading: Reading, asked: Asked, doubt: Reason | None = None) -> Solution:
    """A candidate as a solution. It is unsure if it fails a check, if the text is unclear, or for the `doubt` given."""
    doubt = candidate.fault or screening.reason_to_doubt(reading) or doubt
    answer, number = candidate.answer, candidate.answer.number
    as_written = in_words(answer, reading, asked) if number is None else written(number, candidate.unit, asked)
    match candidate.equation.right:
        case Operation("places", (_, Number(places))) if number is not None:
            as_written = with_places(as_written, number, int(places))
    option = candidate.options[0] if len(candidate.options) == 1 else None
    explanation = explain(candidate, reading, asked, as_written, option)
    return Solution(
        "unsure" if doubt else "solved",
        doubt.text if doubt else None,
        doubt.code if doubt else None,
        result=answer,
        display=as_written if number is None else display(number, asked),
        written=as_written,
        unit=candidate.unit,
        option=option,
        question=asked.question,
        tree=candidate.equation,
        steps=tuple(steps(candidate.equation, number)),
        working=explanation.working,
        hints=explanation.hints,
        tags=explanation.tags,
        quantities=reading.quantities,
        rivals=candidate.rivals,
        reading=reading,
    )


def solution_by(equation: Equation, reading: Reading) -> Solution:
    """The solution that an aligned equation gives, with no network and no confidence. It is checked like any other.

    Raises `EquationError` if the equation has no answer.
    """
    asked = asked_for(reading)
    return present(candidates_of(equation, reading, asked)[0], reading, asked)


def solution_from(text: str, equation: Equation) -> Solution:
    """The solution by a user's own equation, whose numbers need not all be the text's.

    Raises `UnreadableError` for a text that cannot be read, and `EquationError` if the equation has no answer.
    """
    reading = read(text)
    with suppress(EquationError):  # a teacher may have done a step already
        equation = align(equation, reading)
    return solution_by(equation, reading)
