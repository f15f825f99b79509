"""Originals or a topic to a worksheet: choose the problems, give each version its numbers, and say what fell short."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from string import ascii_uppercase

from wordsums.classroom.worksheet.json_forms import CourseJson
from wordsums.classroom.worksheet.model import Original, Version, Worksheet
from wordsums.classroom.worksheet.options import with_options
from wordsums.classroom.worksheet.plan import Plan
from wordsums.classroom.worksheet.versions import Counterparts, Versioner, generated, renumbered
from wordsums.errors import UsageError
from wordsums.progress import OnProgress, no_progress
from wordsums.synthetic.drawing import course_for, problems
from wordsums.synthetic.regions import region_named
from wordsums.synthetic.words import listed

_USUAL_COUNT = 10
_DRAWS_PER_PROBLEM = 5


def from_topic(
    plan: Plan, topic: str | None = None, grade: int | None = None, on_progress: OnProgress = no_progress
) -> Worksheet:
    """A worksheet of generated problems, held to the skills and numbers of a grade."""
    count = plan.count or _USUAL_COUNT
    course = course_for(topic, grade, plan.level, region_named(plan.region))
    versioner = Versioner(plan.versions)
    supply = islice(problems(course, topic, plan.seed), _DRAWS_PER_PROBLEM * (count + len(plan.swaps)))
    rows = _chosen(plan, count, filter(None, (versioner.row(generated(drawn)) for drawn in supply)), on_progress)
    notes = []
    if grade is None:
        notes.append(f"No grade was chosen, so these problems are for grade {course.grade}.")
    elif grade != course.grade:
        notes.append(
            f"This topic is not in grade {grade}, so these are {course.level} problems of grade {course.grade}."
        )
    drawn_from = CourseJson(topic=topic, grade=course.grade, level=course.level)
    return replace(_assemble(plan, count, rows, [], notes), course=drawn_from)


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
    rows = _chosen(plan, count, _rounds(plan, count, usable, left_out), on_progress)
    different = len({original.text for original in usable})
    notes = []
    if len(originals) > 1 and len(rows) > different:
        notes.append(f"The {len(rows)} problems are made from only {different}, which come again with other numbers.")
    return _assemble(plan, count, rows, left_out, notes)


def _rounds(plan: Plan, count: int, usable: list[Original], left_out: list[Original]) -> Iterator[Counterparts]:
    """Rows from a sample in the bank's order, then from the rest, then from all again while new numbers last."""
    versioner = Versioner(plan.versions)
    places = Random(plan.seed).sample(range(len(usable)), len(usable))
    waiting = [usable[place] for place in sorted(places[:count]) + places[count:]]
    used: set[str] = set()
    for turn, original in enumerate(waiting):
        if row := versioner.row(renumbered(original, Random(f"{plan.seed}/{turn}"))):
            used.add(original.text)
            waiting.append(original)
            yield row
        elif original.text not in used:
            left_out.append(replace(original, reason="Its equation does not fit its text."))


def _chosen(plan: Plan, count: int, supply: Iterable[Counterparts], on_progress: OnProgress) -> list[Counterparts]:
    """The first rows, with the next ones swapped in."""
    wanted = count + len(plan.swaps)
    rows: list[Counterparts] = []
    for row in islice(supply, wanted):
        rows.append(row)
        on_progress(len(rows), wanted)
    rows, spares = rows[:count], rows[count:]
    if len(spares) < len(plan.swaps):
        raise UsageError("There is no other problem to swap in.")
    for number, spare in zip(plan.swaps, spares, strict=True):
        check_swap(number, rows)
        rows[number - 1] = spare
    return rows


def check_swap(number: int, rows: Sequence[Counterparts]) -> None:
    """Refuse to swap a problem that the worksheet does not have."""
    if not 1 <= number <= len(rows):
        raise UsageError(f"There is no problem {number} to swap: the worksheet has {len(rows)}.")


def _assemble(
    plan: Plan, count: int, rows: list[Counterparts], left_out: list[Original], notes: list[str]
) -> Worksheet:
    if plan.multiple_choice:
        rows = [tuple(with_options(exercise, plan.seed) for exercise in row) for row in rows]
    labels = ascii_uppercase[: plan.versions]
    versions = tuple(Version(label, tuple(row[place] for row in rows)) for place, label in enumerate(labels))
    title, region = " ".join(plan.title.split()), region_named(plan.region).name
    if 0 < len(rows) < count:
        notes = [*notes, f"The sheet is short: there were new numbers for only {len(rows)} of {count} problems."]
    notes = [*notes, *shortfalls(rows, plan.multiple_choice)]
    return Worksheet(title, plan.seed, versions, tuple(left_out), tuple(notes), region, plan.working_space)


def shortfalls(rows: Sequence[Counterparts], is_multiple_choice: bool) -> Iterator[str]:
    """Notes on the problems whose versions share numbers, or that have no options."""
    if repeated := [number for number, row in enumerate(rows, 1) if len(set(row)) < len(row)]:
        yield f"Some versions share the same numbers in {_problems(repeated)}, as no others could safely be used."
    if is_multiple_choice and (open_ones := [number for number, row in enumerate(rows, 1) if not row[0].options]):
        yield f"No wrong options could be made for {_problems(open_ones)}, so pupils write the answer there."


def _problems(numbers: list[int]) -> str:
    return f"{'problem' if len(numbers) == 1 else 'problems'} {listed(numbers)}"
