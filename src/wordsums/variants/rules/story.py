"""What a story rests on and its equation does not say. New numbers must keep whichever of these the old ones kept."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from wordsums.expression import Node, Number, Operation, walk
from wordsums.text import Quantity
from wordsums.variants.rules.draft import Draft, has, mark

Values = dict[Fraction, Fraction]
"""Each value that changes, and what it becomes. Equal givens change together, so no alignment can be wrong."""

SEQUENCE_OPERATORS = frozenset({"next", "term", "next_terms"})
TRIANGLES = r"triang\w+|hypotenuse|ladder|diagonal|right[ -]angled?|trapez\w+|slant\w*|cone"
_PATTERNS = r"patterns?|sequences?|series|comes? next|next (?:\w+ )?(?:numbers?|terms?)|missing numbers?"
_BETWEEN_TERMS = re.compile(r"[,;]? (?:and )?(?:[_?□.…]+,? )*")
_EQUAL_GROUPS = r"equal|equally|evenly|same number|same size|(?:groups|teams|rows) of"
_PARENTS = r"mother|father|mum|mom|dad|parents?|son|daughter|grand\w+"
_GENERATION = (18, 50)
_TWO_GENERATIONS = (40, 80)
LIFETIME = 100


class Trial(NamedTuple):
    """Some new numbers, and what the equation makes of them."""

    new: Values
    results: Sequence[Fraction]
    """The answer, and each value on the way to it."""
    answers: Sequence[Fraction]

    def of(self, *values: Fraction) -> list[Fraction]:
        """What some of the old numbers have become."""
        return [self.new.get(value, value) for value in values]


Condition = Callable[[Trial], bool]


def conditions(draft: Draft, original: Trial) -> list[Condition]:
    """The conditions that bear on a story, and that its own numbers meet."""
    amounts = [quantity for quantity in draft.original.quantities if quantity.kind == "amount"]
    found = (
        *_shares(draft, amounts),
        *_parts(draft, amounts),
        *_equal_groups(draft, len(original.results)),
        *_triangles(draft, amounts),
        *_ages(draft, amounts, len(original.results)),
        *_limits(draft, amounts),
        *_future(draft, original),
        *_sequence(draft, amounts, original),
    )
    return [condition for condition in found if condition(original)]


def terms_of(draft: Draft) -> list[Fraction]:
    """The terms of the story's sequence, if it has one."""
    for node in draft.equation.nodes() if draft.equation else ():
        if isinstance(node, Operation) and node.operator in SEQUENCE_OPERATORS:
            return [term.value for term in node.arguments[node.operator != "next" :] if isinstance(term, Number)]
    if not draft.has(_PATTERNS) or draft.has("mean|average"):
        return []
    runs = [list(draft.original.quantities[:1])]
    for last, quantity in pairwise(draft.original.quantities):
        if not _BETWEEN_TERMS.fullmatch(draft.original.plain, last.plain_span[1], quantity.plain_span[0]):
            runs.append([])
        runs[-1].append(quantity)
    longest = max(runs, key=len)
    return [quantity.value for quantity in longest] if len(longest) > 2 else []


def is_right_triangle(a: Fraction, b: Fraction, c: Fraction) -> bool:
    """Whether the last is the hypotenuse of the other two."""
    return a * a + b * b == c * c


def holding(values: Sequence[Fraction], test: Callable[..., bool]) -> Condition:
    """The condition that what some values become passes a test."""
    return lambda trial: test(*trial.of(*values))


def _counts(amounts: list[Quantity]) -> list[Fraction]:
    return [q.value for q in amounts if not (q.measure.unit or q.is_percent) and q.value.denominator == 1]


def _shares(draft: Draft, amounts: list[Quantity]) -> Iterator[Condition]:
    """Percents or fractions make no more than the whole, and each is a whole number of the things counted."""
    percents = [quantity.value for quantity in amounts if quantity.is_percent]
    fractions = [q.value for q in amounts if q.style.startswith("fraction") and q.value < 1 and not q.measure.unit]
    of_one_whole = 1 if draft.has(r"of (?:the (?:remainder|remaining|rest)|those|what (?:is|was) left)") else None
    for shares, whole in ((percents[:of_one_whole], 100), (fractions[:of_one_whole], 1)):
        if len(shares) > 1:
            yield holding(shares, partial(lambda whole, *new: sum(new) < whole, whole))
            yield holding(shares, partial(lambda whole, *new: sum(new) == whole, whole))
        if total := max(_counts(amounts), default=None):
            for share in shares:
                yield holding((total, share), partial(lambda whole, count, new: count * new % whole == 0, whole))


def _parts(draft: Draft, amounts: list[Quantity]) -> Iterator[Condition]:
    """The parts of a whole, which the equation divides by, come to no more than it."""
    counts = sorted(_counts(amounts))
    if len(counts) > 2 and any(divisor == counts[-1] for _, divisor in _divisions(draft)):
        yield holding(counts, lambda *new: sum(new[:-1]) < new[-1])
        yield holding(counts, lambda *new: sum(new[:-1]) == new[-1])


def _divisions(draft: Draft) -> Iterator[tuple[Operation, Fraction]]:
    for node in draft.equation.nodes() if draft.equation else ():
        match node:
            case Operation("/" | "%" | "divmod", (_, Number(divisor, int()))):
                yield node, divisor


def _equal_groups(draft: Draft, result_count: int) -> Iterator[Condition]:
    """What is put into equal groups divides, whether or not the equation divides it."""
    quantities = draft.original.quantities
    used = {number.value for number in draft.equation.numbers if number.index is not None} if draft.equation else set()
    for sentence in draft.sentences:
        places = [place for place in range(len(quantities)) if mark(place) in sentence]
        for place in places if has(_EQUAL_GROUPS, sentence) else ():
            size = quantities[place].value
            steps = {n.operator for node, by in _divisions(draft) if by == size for n in _operations(node.arguments[0])}
            if size not in _counts([quantities[place]]) or size < 2 or not steps.isdisjoint("+-"):
                continue
            for count in _counts([q for q in quantities[: max(places) + 1] if q.kind == "amount" and q.value > size]):
                if size not in used or count in _counts(list(quantities[:place])):
                    yield holding((count, size), lambda count, size: count % size == 0)
            for step in range(result_count) if size not in used else ():
                yield partial(lambda size, step, trial: trial.results[step] % trial.of(size)[0] == 0, size, step)


def _operations(node: Node) -> list[Operation]:
    return [inner for inner in walk(node) if isinstance(inner, Operation)]


def _triangles(draft: Draft, amounts: list[Quantity]) -> Iterator[Condition]:
    """Three sides still meet, and a right angle stays one, also where it halves a base."""
    lengths = [q.value for q in amounts if not q.measure.unit or q.measure.unit.measure == "length"][:6]
    if not draft.has(TRIANGLES):
        return
    for sides in combinations(lengths, 3):
        yield holding(sides, lambda *new: 2 * max(new) < sum(new))
    for sides in permutations(lengths, 3):
        yield holding(sides, is_right_triangle)
        yield holding(sides, lambda base, height, side: is_right_triangle(base / 2, height, side))
    if len(lengths) == 2 and draft.has("isosceles"):
        yield holding(sorted(lengths), lambda short, long: long < 2 * short)


def _ages(draft: Draft, amounts: list[Quantity], result_count: int) -> Iterator[Condition]:
    """Nobody outlives a lifetime, and generations stay a generation apart."""
    if not draft.has("old|older|younger|ages?|aged"):
        return
    text = draft.original.plain
    given = [q.value for q in amounts if not q.measure.noun and not text.startswith(" times", q.plain_span[1])]

    def ages(trial: Trial) -> list[Fraction]:
        return [*trial.of(*given), *trial.results]

    def are_apart(first: int, second: int, least: int, most: int, trial: Trial) -> bool:
        return least <= abs(ages(trial)[first] - ages(trial)[second]) <= most

    yield lambda trial: trial.results[0] <= LIFETIME
    if draft.has(_PARENTS):
        gap = _TWO_GENERATIONS if draft.has(r"grand\w+") else _GENERATION
        for pair in combinations(range(len(given) + result_count), 2):
            yield partial(are_apart, *pair, *gap)
        for value in given if draft.has("older|younger|was born") else ():
            yield holding([value], lambda new: gap[0] <= new <= gap[1])


def _limits(draft: Draft, amounts: list[Quantity]) -> Iterator[Condition]:
    """The inches of "5 feet 9 inches" stay below a foot, and a die has six faces."""
    for large, small in pairwise(amounts):
        if small.measure.continues and large.measure.unit and small.measure.unit:
            limit = large.measure.unit.size / small.measure.unit.size
            yield holding([small.value], partial(lambda limit, new: new < limit, limit))
    for quantity in amounts if draft.has("die|dice") else ():
        yield holding([quantity.value], lambda new: new <= 6)


def _future(draft: Draft, original: Trial) -> Iterator[Condition]:
    """A year that is still to come gets no earlier."""
    if draft.has("will") and any(quantity.kind == "year" for quantity in draft.original.quantities):
        yield lambda trial: trial.results[0] >= original.results[0]


def _sequence(draft: Draft, amounts: list[Quantity], original: Trial) -> Iterator[Condition]:
    """The terms are stretched and shifted together, and the answer and any stated step go with them."""
    terms = terms_of(draft)
    if len(set(terms)) < 2:
        return
    first, second = sorted(set(terms))[:2]
    others = {quantity.value for quantity in amounts} - set(terms)
    steps = sorted(others & {abs(b - a) for a, b in pairwise(terms)})
    ratios = sorted(others & {max(a / b, b / a) for a, b in pairwise(terms) if a and b})

    def keeps_rule(trial: Trial) -> bool:
        start, following = trial.of(first, second)
        stretch = (following - start) / (second - first)
        pairs = zip((*terms, *original.answers), (*trial.of(*terms), *trial.answers), strict=False)
        return (
            all(new == start + (old - first) * stretch for old, new in pairs)
            and trial.of(*steps) == [step * stretch for step in steps]
            and (not ratios or (trial.of(*ratios) == ratios and start == first * stretch))
        )

    yield keeps_rule
    if draft.has(r"squares?|cubes?|primes?|odd|even|triangular|multiples|doubl\w+|halv\w+|times table"):
        yield (
            lambda trial: (
                trial.of(*terms) == terms or (draft.has(r"doubl\w+|halv\w+") and _is_geometric(trial.of(*terms)))
            )
        )


def _is_geometric(terms: Sequence[Fraction]) -> bool:
    return all(terms) and len({b / a for a, b in pairwise(terms)}) == 1
