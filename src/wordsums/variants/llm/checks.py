"""Whether a language model's rewording is still the same problem, as far as its numbers and its question show."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from wordsums.errors import UnreadableError
from wordsums.expression import Equation, Name, answer_of, answers, replace_numbers
from wordsums.text import Quantity, Reading, read
from wordsums.text.alignment import span_of
from wordsums.text.parts import split_parts
from wordsums.text.sentences import question_of
from wordsums.variants.ending import ending_of
from wordsums.variants.variant import Variant

CUT_SHORT = "cut short"
_LOST = "lost or changed a quantity"
_GAVE_ANSWER = "gave away the answer"

_ENDING = re.compile(r"[.?!_][\"')]*$")
_SOLVING = re.compile(r"=|\b(?:answer|solution|therefore)\b", re.IGNORECASE)


class Checker:
    """Checks the rewordings of one problem. `equation` is aligned to the original, if it is known."""

    def __init__(self, original: Reading, equation: Equation | None) -> None:
        self._original = original
        self._equation = equation
        self._answers = (
            [n for answer in answers(equation) for n in answer.numbers] if equation else _likely_answers(original)
        )
        self._numbers = [*original.operands, *(equation.numbers if equation else ())]
        self._seen = {_words(original)}

    def check(self, text: str, kind: str) -> Variant | str:
        """The variant, or why it is dropped."""
        try:
            reading = read(text := text if ending_of(read(text)) else text + ending_of(self._original))
        except UnreadableError:
            return "unreadable"
        origins = _origins(reading, self._original)
        added = [quantity for quantity, origin in zip(reading.quantities, origins, strict=True) if origin is None]
        reason = (
            self._fault_of_form(reading)
            or self._fault_of_kept(reading, origins)
            or self._fault_of_added(reading, [quantity for quantity in added if quantity.text.lower() != "one"], kind)
        )
        if reason:
            return reason
        self._seen.add(_words(reading))
        if self._equation is None:
            return Variant(text, kind, True, None, None, origins)
        places = {origin: place for place, origin in enumerate(origins) if origin is not None}
        equation = replace_numbers(
            self._equation, lambda n: n if n.index is None else replace(n, index=places[n.index])
        )
        return Variant(text, kind, True, equation, answer_of(equation).number, origins)

    def _fault_of_form(self, reading: Reading) -> str | None:
        original = self._original
        if reading.fault:
            return "unreadable"
        if _words(reading) in self._seen:
            return "repeated the original" if _words(reading) == _words(original) else "repeated another"
        if len(_SOLVING.findall(reading.body)) > len(_SOLVING.findall(original.body)):
            return _GAVE_ANSWER
        if not _ENDING.search(reading.body) and (_ENDING.search(original.body) or not question_of(reading.body)):
            return _GAVE_ANSWER if "?" in reading.body else CUT_SHORT
        if question_of(original.body) and not question_of(reading.body):
            return "asked no question"
        if ending_of(reading) != ending_of(original):
            return "changed the options"
        nodes = self._equation.nodes() if self._equation else ()
        if not all(span_of(node, reading) for node in nodes if isinstance(node, Name)):
            return "lost a name that the equation needs"
        if len(split_parts(reading)) != len(split_parts(original)):
            return "asked another number of questions"
        return None

    def _fault_of_kept(self, reading: Reading, origins: tuple[int | None, ...]) -> str | None:
        old = self._original.quantities
        needed = {index for index, quantity in enumerate(old) if quantity.kind != "label"}
        if self._equation:
            needed |= {number.index for number in self._equation.numbers if number.index is not None}
        if not needed <= set(origins):
            return _LOST
        for quantity, origin in zip(reading.quantities, origins, strict=True):
            if origin is not None:
                before, after = old[origin].measure.unit, quantity.measure.unit
                if before and after and before != after:
                    return _LOST
        return None

    def _fault_of_added(self, reading: Reading, added: list[Quantity], kind: str) -> str | None:
        question = question_of(reading.body) or ""
        question_end = reading.plain.rfind(question) + len(question)
        if any(quantity.value in self._answers or quantity.plain_span[0] >= question_end for quantity in added):
            return _GAVE_ANSWER
        if kind != "distractor":
            return "added a quantity" if added else None
        if any(quantity.value == number.value for quantity in added for number in self._numbers):
            return "added a number that the problem already uses"
        return None if added else "added no irrelevant number"


def _origins(reading: Reading, original: Reading) -> tuple[int | None, ...]:
    """Pair quantities of the same value in order, each of the original's at most once."""
    unpaired = {i: _key(q) for i, q in enumerate(original.quantities) if q.plain_span[0] >= original.body_start}
    origins = []
    for quantity in reading.quantities:
        origins.append(next((index for index, key in unpaired.items() if key == _key(quantity)), None))
        if origins[-1] is not None:
            del unpaired[origins[-1]]
    return tuple(origins)


def _key(quantity: Quantity) -> tuple[object, ...]:
    return quantity.value, quantity.is_percent, quantity.kind in ("time", "date"), quantity.kind == "ordinal"


def _words(reading: Reading) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", reading.body.lower()))


def _likely_answers(original: Reading) -> list[Fraction]:
    """Without an equation: the total, and whatever one step gives."""
    values = [operand.value for operand in original.operands]
    steps = [result for a, b in permutations(values, 2) for result in (a + b, a - b, a * b, a / (b or 1))]
    return [sum(values, Fraction()), *steps]
