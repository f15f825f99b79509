"""The inverted question: the answer becomes a given, and a given becomes the unknown."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from wordsums.errors import EquationError
from wordsums.expression import Equation, Number, X, replace_numbers, solve
from wordsums.expression.steps import isolate
from wordsums.variants.rules.answering import answer_stated
from wordsums.variants.rules.asking import asked_for, named_as_unknown
from wordsums.variants.rules.draft import Draft
from wordsums.variants.rules.givens import free_amounts
from wordsums.variants.rules.order import stated_condition


def invert(draft: Draft, random: Random) -> Draft | None:
    """State the answer, and ask for one of the givens instead."""
    if draft.original.options or draft.original.answer_line or draft.part_labels:
        return None
    draft = stated_condition(draft) or draft
    options = list(_inversions(draft, asked_for)) or list(_inversions(draft, named_as_unknown))
    return random.choice(options) if options else None


def _inversions(draft: Draft, ask: Callable[[Draft, int], Draft | None]) -> Iterator[Draft]:
    equation, answer = draft.equation, draft.answer
    if equation is None or answer is None or not equation.is_isolated or not equation.is_arithmetic:
        return
    if not draft.operators <= set("+-*/"):
        return
    if draft.questions != [len(draft.sentences) - 1] or not (stated := answer_stated(draft, answer)):
        return
    known = Number(answer, len(draft.amounts))
    for value, places in free_amounts(draft).items():
        if len(places) == 1 == sum(number.value == value for number in equation.numbers):
            inverse = _rearranged(equation, known, value)
            if inverse and (asked := ask(stated, places[0])):
                yield replace(asked, equation=inverse, answer=value)


def _rearranged(equation: Equation, known: Number, wanted: Fraction) -> Equation | None:
    """The equation solved for one of its numbers, if that number can be recovered."""
    hidden = replace_numbers(equation, lambda number: X if number.value == wanted else number)
    inverse = isolate(Equation(hidden.right, known))
    try:
        return inverse if solve(inverse) == [wanted] else None
    except EquationError:
        return None
