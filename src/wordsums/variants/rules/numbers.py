"""New numbers that keep a problem sensible, and as hard as it was."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise, starmap
from operator import eq
from random import Random

from wordsums.english.grammar import article
from wordsums.english.number_words import UP_TO_TWENTY
from wordsums.errors import EquationError
from wordsums.expression import Answer, Equation, Operation, answers, format_number, replace_numbers
from wordsums.expression.evaluation import value_of
from wordsums.expression.numerals import decimal_places
from wordsums.expression.operators import NUMBER
from wordsums.expression.systems import is_system, solve_system
from wordsums.expression.tree import sort_of
from wordsums.units.patterns import CURRENCY
from wordsums.variants.rules.draft import MARK, Amount, Draft, index_of
from wordsums.variants.rules.givens import free_amounts, surroundings

_ONE = Fraction(1)
_TRIES = 240
_MAX_CHOICES = 40
_MAX_STEPS = 10**9
_SPELT = dict(enumerate(UP_TO_TWENTY)) | {30: "thirty", 40: "forty", 50: "fifty", 60: "sixty"}
_CEILINGS = (
    (r" ?(?:%|per ?cent)", 100),
    (r" hours? (?:a|each|every|per) (?:day|night)", 12),
    (r" (?:days?|nights?|times) (?:a|each|every|per) week", 7),
    (r" months", 12),
    (r" (?:minutes|seconds)", 60),
    (r" (?:cents|p|pence)\b", 100),
    (r" ?(?:°|degrees)", 90),
    (r" ?(?:°|degrees)", 180),
)
"""Words after a number, and a limit that it stays within if it began within it."""

Values = dict[Fraction, Fraction]
"""Each value that changes, and what it becomes. Equal numbers change together, so no alignment can be wrong."""


def renumber(draft: Draft, random: Random) -> Draft | None:
    """Change the numbers that the equation uses. Facts, fractions and unused numbers stay."""
    free = free_amounts(draft)
    choices = {value: options for value, places in free.items() if (options := _choices(draft, places, random))}
    if draft.equation is None or not choices:
        return None
    working = _Working(draft, draft.equation)
    found: dict[tuple[tuple[Fraction, Fraction], ...], Answer | None] = {}
    for attempt in range(_TRIES):
        # Late on, let some numbers stay, and let the answer gain or lose a digit.
        is_strict = attempt < _TRIES * 2 // 3
        new = {old: random.choice(options) for old, options in choices.items() if is_strict or random.random() < 0.6}
        if (tried := tuple(new.items())) not in found:
            found[tried] = working.answer_with(new)
        answer = found[tried]
        if answer and new and (not is_strict or _digits(answer.number or _ONE) == _digits(draft.answer or _ONE)):
            return replace(_rewritten(draft, free, new), equation=working.equation_with(new), answer=answer.number)
    return None


class _Working:
    """The values on the way to a problem's answer, which new numbers must resemble."""

    def __init__(self, draft: Draft, equation: Equation) -> None:
        self._equation = equation
        self._roots = answers(equation)
        self._results = _results(equation, self._roots[-1])
        self._before_rounding = {
            place + 2 for place, node in enumerate(_operations(equation)) if node.operator in ("floor", "ceil")
        }
        self._least_places = 2 if re.search(CURRENCY, draft.masked) else 0
        self._given = sorted({quantity.value for quantity in draft.original.quantities if quantity.kind == "amount"})
        self._unused = sorted(set(self._given) - {n.value for n in equation.numbers if n.index is not None})
        self._is_ranked = draft.has(r"winn\w+|los(?:er|ing)|won by|majority|most|least|\w{3,}(?<!inter)est")
        self._relations = list(self._relations_of(self._given, self._results))

    def equation_with(self, new: Values) -> Equation:
        """The equation over new numbers."""
        return replace_numbers(
            self._equation,
            lambda n: n if n.index is None or n.is_time else replace(n, value=new.get(n.value, n.value)),
        )

    def answer_with(self, new: Values) -> Answer | None:
        """The answer over new numbers, if it is a new one and is reached by working of the same sort."""
        given = [new.get(value, value) for value in self._given]
        if any(a >= b for a, b in pairwise(given)):
            return None
        equation = self.equation_with(new)
        try:
            roots = answers(equation)
            results = _results(equation, roots[-1])
        except EquationError:
            return None
        answer = roots[-1]
        if (answer.numbers and answer == self._roots[-1]) or _signs(roots) != _signs(self._roots):
            return None
        is_alike = all(starmap(self._is_like, enumerate(results)))
        return answer if is_alike and all(map(eq, self._relations_of(given, results), self._relations)) else None

    def _is_like(self, place: int, new: Fraction) -> bool:
        old = self._results[place]
        if _sort(new) != _sort(old):
            return False
        if new.denominator == 1 or place in self._before_rounding:
            return True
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


def _operations(equation: Equation) -> list[Operation]:
    return [node for node in equation.nodes() if isinstance(node, Operation) and sort_of(node) == NUMBER]


def _results(equation: Equation, answer: Answer) -> list[Fraction]:
    """The answer (1 if it is not one number), each operation's value, and then each unknown's."""
    first = _ONE if answer.number is None else answer.number
    unknowns = solve_system(equation.right) if is_system(equation.right) else {"x": first}
    steps = [value_of(node, unknowns) for node in _operations(equation)]
    return [first, *steps, *(unknowns.values() if is_system(equation.right) else ())]


def _signs(roots: list[Answer]) -> list[bool]:
    return [number > 0 for root in roots for number in root.numbers]


def _compare(a: Fraction | int, b: Fraction | int) -> int:
    return (a > b) - (a < b)


def _sort(value: Fraction) -> tuple[int, int, bool]:
    """What must not change about a result: its sign, its side of 1, and whether it is whole."""
    top, bottom = value.as_integer_ratio()
    return _compare(top, 0), _compare(abs(top), bottom), bottom == 1


def _digits(value: Fraction) -> int:
    return len(str(int(abs(value))))


def _choices(draft: Draft, places: list[int], random: Random) -> list[Fraction]:
    """The values near a number that look like it: as many digits, as round, and within the same limits."""
    value = draft.amounts[places[0]].value
    afters = [surroundings(draft, place)[1] for place in places]
    step = _step(value)
    spread = max(value * Fraction(2, 5), 3 * step if value < 10 or step > 1 else step)
    if any(re.match(r"[ -]years?[ -]old", after) for after in afters):
        spread = max(value / 6, Fraction(2))
    reach = min(int(spread / step), _MAX_STEPS)
    offsets = random.sample(range(-reach, reach + 1), min(2 * reach + 1, _MAX_CHOICES))
    options = [value + step * offset for offset in offsets if offset]
    options = [new for new in options if new > 0 and _digits(new) == _digits(value) and _sort(new) == _sort(value)]
    options = [new for new in options if decimal_places(new) == decimal_places(value)]
    for pattern, ceiling in _CEILINGS:
        if value <= ceiling and any(re.match(pattern, after) for after in afters):
            options = [new for new in options if new < ceiling]
    if any(draft.amounts[place].written[0].isalpha() for place in places):
        options = [new for new in options if new in _SPELT and new > 2]
    if any(after.startswith(" times") for after in afters):
        options = [new for new in options if new != 2]
    return options


def _step(value: Fraction) -> Fraction:
    """The roundest unit that the value is a multiple of."""
    if value.denominator > 1:
        unit = Fraction(1, 10 ** (decimal_places(value) or 0))
        return 5 * unit if value % (5 * unit) == 0 and unit < Fraction(1, 10) else unit
    steps = [Fraction(size * 10**power) for power in range(_digits(value)) for size in (1, 5)]
    return max((step for step in steps if value % step == 0 and 4 * step <= value), default=Fraction(1))


def _rewritten(draft: Draft, free: dict[Fraction, list[int]], new: Values) -> Draft:
    amounts = list(draft.amounts)
    for old, places in free.items():
        for place in places if old in new else ():
            amounts[place] = Amount(new[old], _written_like(new[old], amounts[place].written))

    def agree(match: re.Match[str]) -> str:
        return match[1] + article(amounts[index_of(match[3])].written)[1:] + match[2] + match[3]

    sentences = tuple(re.sub(rf"\b([Aa])n?( {CURRENCY}?)({MARK})", agree, sentence) for sentence in draft.sentences)
    return replace(draft, sentences=sentences, amounts=tuple(amounts))


def _written_like(value: Fraction, model: str) -> str:
    if model[0].isalpha():
        return _SPELT[int(value)]
    whole, point, part = format_number(value, least_places=len(model.partition(".")[2])).partition(".")
    separator = next((mark for mark in ", " if mark in model), "")
    return f"{int(whole):,}".replace(",", separator) + point + part
