"""Which mistake lies behind a wrong response, and on which line."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, combinations
from math import prod
from typing import NamedTuple

from wordsums.classroom.marking.mistakes import Mistake, unneeded_numbers, wrong_answers
from wordsums.errors import EquationError
from wordsums.expression import Answer, Node, Number, Operation, evaluate, walk
from wordsums.solving.comparing import Target, compare
from wordsums.text.stated.amounts import StatedAmount
from wordsums.text.stated.lines import Line
from wordsums.text.stated.statement import Statement

_MOST_TERMS = 6
_PLAIN_STEPS = frozenset(("+", "-", "*", "/", "%", "floor", "ceil", "mean", ">=", "<=", ">", "<"))
_AT_THE_END = ("remainder", "rounding", "wrong_unit", "wrong_form", "step_left_out", "unit_not_converted")
"""Mistakes that leave each line of working true as far as it goes."""


class Diagnosis(NamedTuple):
    """A mistake, if it can be named, and the place of the first line that is wrong, if there is one."""

    mistake: Mistake | None
    place: int | None


class Diagnoser:
    """Names the mistakes that are made on one problem."""

    def __init__(self, target: Target) -> None:
        self._target = target

    def diagnose(self, answer: Statement, lines: list[Line], plain_fault: Mistake | None) -> Diagnosis:
        """`plain_fault` is what the answer shows by itself, such as a wrong unit."""
        named = self._mistake_behind(answer)
        named = plain_fault if plain_fault and named in (None, "arithmetic_slip", "wrong_operation") else named
        worked = [(place, line) for place, line in enumerate(lines) if line.calculation and not line.is_aside]
        stray = self._first_stray(worked)
        false = next((place for place, line in enumerate(lines) if not line.is_true and not line.is_aside), None)
        if false is not None and (stray is None or false < stray or not self._shows(lines[stray])):
            return Diagnosis("arithmetic_slip" if lines[false].calculation else "unit_not_converted", false)
        if stray is not None and (named not in _AT_THE_END or (false is not None and not plain_fault)):
            is_named = false is None and named != "arithmetic_slip"
            return Diagnosis((is_named and named) or self._shows(lines[stray]) or "wrong_operation", stray)
        values = [amount.value for amount in answer.amounts]
        if unbalanced := [place for place, line in enumerate(lines) if line.root in values]:
            return Diagnosis(named or ("arithmetic_slip" if unbalanced[0] else None), unbalanced[0])
        roots = [line.root for line in lines if line.root is not None]
        if roots[-1:] == [self._target.answer.number] and lines[-1].root is None and named not in _AT_THE_END:
            return Diagnosis(named if len(roots) == 1 and named else "arithmetic_slip", len(lines) - 1)
        is_on_the_way = named in (None, "arithmetic_slip", "wrong_operation") and not self._on_the_way.isdisjoint(
            values
        )
        last = worked[-1][1].value if worked and self._on_the_way else None
        is_from_sound_line = last is not None and any(abs(value - last) < 1 for value in values)
        stops_short = is_on_the_way or (is_from_sound_line and named not in _AT_THE_END)
        return Diagnosis("step_left_out" if stops_short else named, None)

    @cached_property
    def _catalogue(self) -> list[tuple[Mistake, Answer]]:
        equation = self._target.equation
        return wrong_answers(equation, self._target.wording.reading) if equation else []

    def _mistake_behind(self, answer: Statement) -> Mistake | None:
        values = {amount.value for amount in answer.amounts if amount.is_likely and not amount.is_compound}
        if self._target.answer.number is not None and self._target.answer.number >= 0:
            values = set(map(abs, values))
        for mistake, wrong in self._catalogue:
            match = compare(answer, replace(self._target, answer=wrong))
            is_cut_short = mistake == "remainder" and any(_is_cut_from(own, wrong) for own in answer.amounts)
            if (
                wrong.number in values
                or is_cut_short
                or (match.fits and match.gap is None and not _is_bare(answer, wrong))
            ):
                return mistake
        return None

    def _first_stray(self, worked: list[tuple[int, Line]]) -> int | None:
        """The first line that leaves the way. One that shows no mistake may be a method of the pupil's own."""
        last_sound = max((place for place, line in worked if line.value in self._on_the_way), default=-1)
        strays = ((place, line) for place, line in worked if self._on_the_way and line.value not in self._on_the_way)
        return next((place for place, line in strays if place > last_sound or self._shows(line)), None)

    def _shows(self, line: Line) -> Mistake | None:
        """The mistake that a line shows by its numbers or by what it truly comes to."""
        equation, reading = self._target.equation, self._target.wording.reading
        used = {node.value for node in walk(line.calculation) if isinstance(node, Number)} if line.calculation else ()
        if equation and any(
            n.value in used and n.value not in self._on_the_way for n in unneeded_numbers(equation, reading)
        ):
            return "unneeded_number"
        mistakes = (mistake for mistake, wrong in self._catalogue if wrong.number == line.value)
        return next((mistake for mistake in mistakes if mistake != "arithmetic_slip"), None)

    @cached_property
    def _on_the_way(self) -> set[Fraction]:
        """The values that right working may pass through, in any order of its steps. Empty if we cannot say."""
        equation, values = self._target.equation, set()
        is_plain = equation and equation.is_isolated and _PLAIN_STEPS.issuperset(equation.operators)
        for node in equation.nodes() if equation and is_plain else ():
            with suppress(EquationError):
                values |= {evaluate(node), *_partial_results(node)}
        return values


def _is_cut_from(amount: StatedAmount, wrong: Answer) -> bool:
    """Whether a decimal is the first digits of an answer, as 16.6 is of 16.666."""
    return bool(amount.places and wrong.number and 0 <= wrong.number - amount.value < Fraction(1, 10**amount.places))


def _is_bare(answer: Statement, wrong: Answer) -> bool:
    """Whether a whole number fits a wrong answer only if it is taken to be rounded, or in another unit."""
    return wrong.number is not None and all(not amount.unit and not amount.places for amount in answer.amounts)


def _partial_results(node: Node) -> set[Fraction]:
    """What any two or more of a sum's terms, or of a product's factors, come to."""
    if isinstance(node, Operation) and node.operator == "mean":
        return set(accumulate(map(evaluate, node.arguments)))
    if not isinstance(node, Operation) or node.operator not in ("+", "-", "*", "/"):
        return set()
    is_sum = node.operator in ("+", "-")
    parts = _terms(node) if is_sum else _factors(node)
    if len(parts) > _MOST_TERMS:
        return set()
    groups = [group for count in range(2, len(parts) + 1) for group in combinations(parts, count)]
    if is_sum:  # what is taken away may be added up first
        return {total if max(group) > 0 else -total for group in groups if (total := Fraction(sum(group)))}
    products = {Fraction(prod(group)) for group in groups}
    return products | {1 / product for product in products if product and product.numerator == 1}


def _terms(node: Node) -> list[Fraction]:
    match node:
        case Operation("+" | "-" as sign, (left, right)):
            return [*_terms(left), *(term if sign == "+" else -term for term in _terms(right))]
    return [evaluate(node)]


def _factors(node: Node) -> list[Fraction]:
    match node:
        case Operation("*" | "/" as sign, (left, right)) if evaluate(right):
            return [*_factors(left), *(factor if sign == "*" else 1 / factor for factor in _factors(right))]
        case Number(value, as_fraction=True):
            return [Fraction(value.numerator), Fraction(1, value.denominator)]
    return [evaluate(node)]
