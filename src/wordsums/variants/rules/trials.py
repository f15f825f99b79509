"""Trying new numbers in a problem's equation."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise, starmap
from operator import eq

from wordsums.errors import EquationError
from wordsums.expression import Answer, Equation, Number, Operation, answers, replace_numbers, walk
from wordsums.expression.evaluation import value_of
from wordsums.expression.numerals import decimal_places
from wordsums.expression.operators import NUMBER
from wordsums.expression.systems import is_system, solve_system
from wordsums.expression.tree import sort_of
from wordsums.units.patterns import CURRENCY
from wordsums.variants.rules.difficulty import skill_conditions
from wordsums.variants.rules.draft import MARK, Draft, has
from wordsums.variants.rules.givens import Places, surroundings
from wordsums.variants.rules.story import Trial, Values, conditions, terms_of

_ONE = Fraction(1)
_CHOOSING = ("greatest", "least", "compare")
_OF_ANY_ORDER = ("min", "max", "range", "mean", "median", "mode", "ascending", "descending", "those")
_OF_ANY_LENGTH = ("factors", "primes", "between", "from_to", "multiples", "next_terms")
_ROUNDING = ("round", "places", "significant")
_SCHOOL_DENOMINATOR = 24
_RANKING = r"winn\w+|los(?:er|ing)|won by|majority|most|least|\w{3,}(?<!inter)est"
_NOT_RANKING = re.compile("nearest|simplest|lowest terms")


class Working:
    """The values on the way to a problem's answer, which new numbers must resemble.

    With `is_wide`, a list or a choice may come in another order. With `is_far`, so may amounts in different units.
    """

    def __init__(self, draft: Draft, free: Places, is_wide: bool = False, is_far: bool = False) -> None:
        assert draft.equation
        self._equation = equation = draft.equation
        self._free, self._is_wide, self.is_far = free, is_wide, is_far
        self._roots = answers(equation)
        self._results = results_of(equation, self._roots[-1])
        self._before_rounding = {
            place + 2
            for place, node in enumerate(_operations(equation))
            if node.operator in ("floor", "ceil") or (is_wide and node.operator in _ROUNDING)
        }
        self._least_places = 2 if re.search(CURRENCY, draft.masked) else 0
        amounts = [quantity for quantity in draft.original.quantities if quantity.kind == "amount"]
        has_fractions = any("fraction" in q.style for q in amounts) or draft.has("fraction|probability")
        self._is_in_fractions = is_wide and has_fractions and not self._least_places
        is_of_list = not draft.operators.isdisjoint(_OF_ANY_ORDER)
        self._given = sorted({quantity.value for quantity in amounts})
        self._unused = sorted(set(self._given) - {n.value for n in equation.numbers if n.index is not None})
        list_length = sum(n.index is not None for n in equation.numbers) if is_wide and is_of_list else None
        self._unused = [value for value in self._unused if value not in free and value != list_length]
        self._constants = {n.value for n in equation.numbers if n.index is None} if is_wide else set()
        if is_wide:
            self._unused = [value for value in self._unused if value not in set(_no_totals(draft))]
        self._is_ranked = has(_RANKING, _NOT_RANKING.sub("", draft.masked) if is_wide else draft.masked)
        if is_wide and terms_of(draft):
            self._unused, self._is_ranked = [], False
        self._relations = list(self._relations_of(self._given, self._results))
        self._ordered = list(self._ordered_pairs(draft))
        self._is_of_any_length = not draft.operators.isdisjoint(_OF_ANY_LENGTH)
        original = Trial({}, self._results, self._roots[-1].numbers)
        self._conditions = conditions(draft, original) + (skill_conditions(draft, original) if is_wide else [])

    def equation_with(self, new: Values) -> Equation:
        """The equation over new numbers."""
        return replace_numbers(
            self._equation,
            lambda n: replace(n, value=new.get(n.value, n.value)) if n.index in self._free.get(n.value, ()) else n,
        )

    def answer_with(self, new: Values) -> Answer | None:
        """The answer over new numbers, if it is a new one, has working of the same sort, and fits the story."""
        given = [new.get(value, value) for value in self._given]
        if len(set(given)) < len(given) or any(new.get(a, a) >= new.get(b, b) for a, b in self._ordered):
            return None
        if not self._constants.isdisjoint(new.values()):
            return None
        equation = self.equation_with(new)
        try:
            roots = answers(equation)
            results = results_of(equation, roots[-1])
        except EquationError:
            return None
        answer = roots[-1]
        if (answer.numbers and answer == self._roots[-1]) or not self._has_same_shape(roots):
            return None
        if not all(starmap(self._is_like, enumerate(results))):
            return None
        trial = Trial(new, results, answer.numbers)
        is_possible = all(condition(trial) for condition in self._conditions)
        return answer if is_possible and all(map(eq, self._relations_of(given, results), self._relations)) else None

    def _ordered_pairs(self, draft: Draft) -> Iterator[tuple[Fraction, Fraction]]:
        """The numbers that must keep their order of size."""
        if not self._is_wide:
            yield from pairwise(self._given)
            return
        shuffled: set[Fraction] = set()
        for node in self._equation.nodes():
            if isinstance(node, Operation) and node.operator in (*_CHOOSING, *_OF_ANY_ORDER):
                items = [number.value for number in walk(node) if isinstance(number, Number)]
                is_unsorted = len(items) > 2 and items not in (sorted(items), sorted(items, reverse=True))
                shuffled.update(items if is_unsorted or node.operator in _CHOOSING else ())
        quantities = draft.original.quantities
        units = {value: {q.measure.unit for q in quantities if q.value == value} for value in self._given}
        for a, b in combinations(self._given, 2):
            is_unrelated = self.is_far and units[a].isdisjoint(units[b]) and any(units[a] | units[b])
            if not (is_unrelated or {a, b} <= shuffled):
                yield a, b
        times = sorted({quantity.value for quantity in quantities if quantity.kind == "time"})
        yield from pairwise(times)

    def _has_same_shape(self, roots: list[Answer]) -> bool:
        old, new = _signs(self._roots), _signs(roots)
        if self._is_wide and self._is_of_any_length:
            is_as_long = min(len(old), 3) <= len(new) <= 2 * len(old)
            return is_as_long and set(old) == set(new) and roots[-1].kind == self._roots[-1].kind
        return old == new

    def _is_like(self, place: int, new: Fraction) -> bool:
        old = self._results[place]
        if sort_of_value(new) != sort_of_value(old):
            return False
        if new.denominator == 1 or place in self._before_rounding:
            return True
        if self._is_in_fractions:
            return new.denominator <= max(2 * old.denominator, _SCHOOL_DENOMINATOR)
        most = decimal_places(old)
        if most is None:
            return new.denominator <= 2 * old.denominator
        return pow(10, max(most, self._least_places), new.denominator) == 0

    def _relations_of(self, given: list[Fraction], results: list[Fraction]) -> Iterator[int]:
        """Comparisons that the story may rest on: a winner has most, and an unused number may be a total."""
        if self._is_ranked:
            yield from (_compare(results[0], value) for value in given)
        for unused in self._unused:
            yield from (_compare(unused, result) for result in results)
            for a, b in combinations(given, 2):
                yield from (_compare(unused, a + b), _compare(unused, b - a), unused == a * b)


def _no_totals(draft: Draft) -> Iterator[Fraction]:
    """Numbers that no others add up to, as in "One is picked" and "Three of them are 4, 9 and 12"."""
    for place, quantity in enumerate(draft.original.quantities):
        listed_after = len(re.findall(MARK, surroundings(draft, place)[1]))
        if quantity.text.lower() == "one" or 2 < listed_after == quantity.value:
            yield quantity.value


def _operations(equation: Equation) -> list[Operation]:
    return [node for node in equation.nodes() if isinstance(node, Operation) and sort_of(node) == NUMBER]


def results_of(equation: Equation, answer: Answer) -> list[Fraction]:
    """The answer (1 if it is not one number), each operation's value, and then each unknown's."""
    first = _ONE if answer.number is None else answer.number
    unknowns = solve_system(equation.right) if is_system(equation.right) else {"x": first}
    steps = [value_of(node, unknowns) for node in _operations(equation)]
    return [first, *steps, *(unknowns.values() if is_system(equation.right) else ())]


def _signs(roots: list[Answer]) -> list[bool]:
    return [number > 0 for root in roots for number in root.numbers]


def _compare(a: Fraction | int, b: Fraction | int) -> int:
    return (a > b) - (a < b)


def sort_of_value(value: Fraction) -> tuple[int, int, bool]:
    """What must not change about a result: its sign, its side of 1, and whether it is whole."""
    top, bottom = value.as_integer_ratio()
    return _compare(top, 0), _compare(abs(top), bottom), bottom == 1


def digit_count(value: Fraction) -> int:
    """How many digits its whole part has."""
    return len(str(int(abs(value))))
