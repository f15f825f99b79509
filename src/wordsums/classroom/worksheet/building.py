"""Originals or a topic to a worksheet: choose the problems, then give each version its own numbers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from random import Random
from string import ascii_uppercase

from wordsums.classroom.worksheet.model import Exercise, Original, Version, Worksheet
from wordsums.classroom.worksheet.plan import Plan
from wordsums.errors import UsageError
from wordsums.expression import parse_equation, root_of
from wordsums.progress import OnProgress, no_progress
from wordsums.synthetic import Story, stories
from wordsums.text import read
from wordsums.units.currencies import DOLLARS, currencies_in
from wordsums.variants import fresh_version

_USUAL_COUNT = 10
_PATIENCE = 12
"""How many tries in a row may bring no new numbers before a problem counts as used up."""
_STORIES_PER_PROBLEM = 20
_FIRST_GRADE_LIMIT = 20

Counterparts = tuple[Exercise, ...]
"""One problem, as each version has it."""


def from_topic(
    plan: Plan, topic: str | None = None, grade: int | None = None, on_progress: OnProgress = no_progress
) -> Worksheet:
    """A worksheet of generated problems."""
    count = plan.count or _USUAL_COUNT
    random = Random(plan.seed)
    versioner = _Versioner(plan, largest=_FIRST_GRADE_LIMIT if grade == 1 else None)
    supply = islice(stories(plan.seed, topic=topic, grade=grade), _STORIES_PER_PROBLEM * (count + len(plan.swaps)))
    originals = (_ask(story, random) for story in supply)
    # One sheet keeps to one currency.
    rows = (versioner.row(original) for original in originals if set(currencies_in(original.text)) <= {DOLLARS})
    return _assemble(plan, count, filter(None, rows), [], on_progress)


def from_originals(
    plan: Plan,
    originals: Sequence[Original],
    allow_unconfirmed: bool = False,
    on_progress: OnProgress = no_progress,
) -> Worksheet:
    """A worksheet of problems like these. One without a trusted equation is left out, or else marked in the key."""
    usable: list[Original] = []
    left_out: list[Original] = []
    for original in originals:
        is_usable = original.is_trusted or (allow_unconfirmed and original.equation is not None)
        (usable if is_usable else left_out).append(original)
    count = plan.count or (_USUAL_COUNT if len(originals) == 1 else min(len(usable), _USUAL_COUNT))
    return _assemble(plan, count, _rounds(plan, count, usable, left_out), left_out, on_progress)


def _ask(story: Story, random: Random) -> Original:
    """One of a story's questions, more often one that needs all of its numbers."""
    originals = [Original(f"{story.text} {q.text}", q.equation, "family") for q in story.questions]
    weights = [4.0 ** -max(0, _spare_numbers(original)) for original in originals]
    return random.choices(originals, weights)[0]


def _spare_numbers(original: Original) -> int:
    return len(read(original.text).operands) - len(parse_equation(original.equation or "").numbers)


def _rounds(plan: Plan, count: int, usable: list[Original], left_out: list[Original]) -> Iterator[Counterparts]:
    """Rows from a sample in the bank's order, then from the rest, then from all again while new numbers last."""
    versioner = _Versioner(plan)
    places = Random(plan.seed).sample(range(len(usable)), len(usable))
    waiting = [usable[place] for place in sorted(places[:count]) + places[count:]]
    ways = f" in {plan.versions} ways" if plan.versions > 1 else ""
    reason = f"Its numbers cannot safely be changed{ways}."
    used: set[str] = set()
    for original in waiting:
        if row := versioner.row(original):
            used.add(original.text)
            waiting.append(original)
            yield row
        elif original.text not in used:
            left_out.append(replace(original, reason=reason))


def _assemble(
    plan: Plan, count: int, supply: Iterable[Counterparts], left_out: list[Original], on_progress: OnProgress
) -> Worksheet:
    wanted = count + len(plan.swaps)
    rows: list[Counterparts] = []
    for row in islice(supply, wanted):
        rows.append(row)
        on_progress(len(rows), wanted)
    rows, spares = rows[:count], rows[count:]
    if len(spares) < len(plan.swaps):
        raise UsageError("There is no other problem to swap in.")
    for number, spare in zip(plan.swaps, spares, strict=True):
        if not 1 <= number <= len(rows):
            raise UsageError(f"There is no problem {number} to swap: the worksheet has {len(rows)}.")
        rows[number - 1] = spare
    labels = ascii_uppercase[: plan.versions]
    versions = tuple(Version(label, tuple(row[place] for row in rows)) for place, label in enumerate(labels))
    return Worksheet(" ".join(plan.title.split()), plan.seed, versions, tuple(left_out))


class _Versioner:
    """Gives an original other numbers for each version, and never the same numbers twice."""

    def __init__(self, plan: Plan, largest: int | None = None) -> None:
        self._versions = plan.versions
        self._random = Random(f"versions {plan.seed}")
        self._largest = largest
        self._taken: dict[str, set[tuple[Fraction, ...]]] = {}

    def row(self, original: Original) -> Counterparts | None:
        """The problem for every version, or None if its numbers cannot change in so many ways."""
        row: list[Exercise] = []
        while len(row) < self._versions:
            if (exercise := self._next(original, {other.answer for other in row})) is None:
                return None
            row.append(exercise)
        return tuple(row)

    def _next(self, original: Original, neighbours: set[Fraction]) -> Exercise | None:
        """A new answer is preferred, so that a pupil gains nothing by copying from the next desk."""
        taken = self._taken.setdefault(original.text, set())
        chosen = None
        for exercise in self._candidates(original):
            numbers = _numbers(exercise)
            if numbers in taken or (self._largest and max(*numbers, exercise.answer) > self._largest):
                continue
            if exercise.answer not in neighbours:
                chosen = exercise
                break
            chosen = chosen or exercise
        if chosen:
            taken.add(_numbers(chosen))
        return chosen

    def _candidates(self, original: Original) -> Iterator[Exercise]:
        """Fresh versions, and as a last resort the problem as it stands."""
        equation, basis = original.equation or "", original.basis or "unconfirmed"
        for _ in range(_PATIENCE):
            variant = fresh_version(original.text, equation, seed=self._random.getrandbits(32))
            if variant is None or variant.equation is None or variant.answer is None:
                break
            yield Exercise(variant.text, variant.equation, variant.answer, basis)
        tree = parse_equation(equation)
        yield Exercise(read(original.text).body, tree, root_of(tree), basis)


def _numbers(exercise: Exercise) -> tuple[Fraction, ...]:
    return tuple(quantity.value for quantity in read(exercise.text).quantities)
