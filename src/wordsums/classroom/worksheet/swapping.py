"""Swapping a problem of a worksheet that was saved, and whose plan and bank may be gone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from wordsums.classroom.worksheet.building import check_swap, shortfalls
from wordsums.classroom.worksheet.model import Exercise, Original, Worksheet
from wordsums.classroom.worksheet.options import with_options
from wordsums.classroom.worksheet.versions import Source, Versioner, generated, numbers_of, renumbered
from wordsums.errors import UsageError
from wordsums.synthetic.drawing import course_for, problems
from wordsums.synthetic.regions import region_named

if TYPE_CHECKING:
    from wordsums.solving.solver import Solver

_DRAWS = 20


def swapped(
    worksheet: Worksheet, number: int, bank: Sequence[Original] = (), solver: "Solver | None" = None
) -> Worksheet:
    """The worksheet with one problem exchanged in every version, and the others as they were.

    A generated problem gives way to another of its topic and grade. A teacher's own gives way to an unused one of
    `bank`, if the sheet was made from that, and otherwise gets new numbers, which `solver` reads afresh.
    """
    rows = list(zip(*(version.exercises for version in worksheet.versions), strict=False))
    check_swap(number, rows)
    old, versioner = rows[number - 1][0], Versioner(len(worksheet.versions))
    random = Random(f"{worksheet.seed} {old.text}")
    sources = _drawn(worksheet, random) if worksheet.course else _own(worksheet, old, bank, solver, random)
    on_sheet = {(one.source, numbers_of(one.text)) for row in rows for one in row}
    row = next(filter(None, (versioner.row(_without(on_sheet, source)) for source in sources)), None)
    if row is None:
        raise UsageError(f"There is no other problem to swap in, and problem {number} can have no other numbers.")
    has_options = any(first.options for first, *_ in rows)
    outdated = set(shortfalls(rows, has_options))
    rows[number - 1] = tuple(with_options(one, worksheet.seed) for one in row) if has_options else row
    notes = (*(note for note in worksheet.notes if note not in outdated), *shortfalls(rows, has_options))
    columns = zip(worksheet.versions, zip(*rows, strict=True), strict=True)
    return replace(worksheet, versions=tuple(replace(one, exercises=column) for one, column in columns), notes=notes)


def _drawn(worksheet: Worksheet, random: Random) -> Iterator[Source]:
    assert worksheet.course
    topic, grade, level = worksheet.course["topic"], worksheet.course["grade"], worksheet.course["level"]
    course = course_for(topic, grade, level, region_named(worksheet.region))
    return map(generated, islice(problems(course, topic, random.getrandbits(32)), _DRAWS))


def _own(
    worksheet: Worksheet, old: Exercise, bank: Sequence[Original], solver: "Solver | None", random: Random
) -> Iterator[Source]:
    used = {exercise.source for exercise in worksheet.versions[0].exercises}
    trusted = [original for original in bank if original.is_trusted]
    spares = [original for original in trusted if original.source not in used]
    if len(spares) < len(trusted):
        yield from (renumbered(spare, random) for spare in random.sample(spares, len(spares)))
    again = renumbered(Original(old.text, old.equation, old.basis, key=old.key, solver=solver), random)
    yield lambda: ((mark, replace(exercise, source=old.source)) for mark, exercise in again())


def _without(on_sheet: set[tuple[str, object]], source: Source) -> Source:
    return lambda: ((mark, one) for mark, one in source() if (one.source, numbers_of(one.text)) not in on_sheet)
