"""Checking a whole bank."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count, tee
from pathlib import Path
from typing import TYPE_CHECKING

from wordsums.classroom.checking.equations import problem_text
from wordsums.classroom.checking.report import CheckedRow, CheckedSheet, write_report
from wordsums.classroom.checking.summary import Summary
from wordsums.classroom.checking.survey import SheetSurvey, survey_bank
from wordsums.classroom.checking.verdicts import Verdict, check_item
from wordsums.files import Row, atomic_output, check_output, output_dialect
from wordsums.files.banks.layout import Remarks
from wordsums.files.banks.reading import Item, Layout, Sheet, read_sheets
from wordsums.progress import OnProgress, no_progress
from wordsums.solving.solution import Solution

if TYPE_CHECKING:
    from wordsums.solving.solver import Solver

_SolvedRow = tuple[Row, Item | None, Solution | None]
_CLEAR_LEAD, _CLEAR_RATIO = 2, 3
"""By how many keys, and by what factor, one way of counting options must fit better than the other."""


def check_bank(
    path: str | Path,
    output: str | Path | None,
    solver: "Solver",
    layout: Layout | None = None,
    *,
    variants: int | None = None,
    workers: int = 1,
    on_progress: OnProgress = no_progress,
    on_verdict: Callable[[Item, Verdict], None] | None = None,
) -> Summary:
    """Check every key of a bank, and write the bank with its verdicts to `output`, whose extension picks the format.

    `on_progress(done, total)` and `on_verdict(item, verdict)` are called for each question, in order.
    """
    if output is not None:
        output_dialect(output)
        check_output(output, [path])
    surveys = survey_bank(path, layout, remarks := Remarks(), on_progress)
    total = sum(survey.count for survey in surveys)
    summary = Summary(not_checked=remarks.skipped, notes=remarks.notes)

    def recorded(sheet: Sheet, survey: SheetSurvey) -> Iterator[CheckedRow]:
        positions = count()
        with closing(_solved(sheet, solver, variants, workers)) as solved:
            for row, item, verdict in _judged(solved, survey):
                if item and verdict:
                    if survey.is_keyless(next(positions)):
                        summary.written_key.append((item, verdict := _as_key(verdict)))
                    summary.counts[verdict.verdict] += 1
                    if verdict.verdict == "disagrees" or verdict.is_suspect or item.warning:
                        summary.findings.append((item, verdict))
                    if on_verdict:
                        on_verdict(item, verdict)
                    on_progress(summary.counts.total(), total)
                yield row, item, verdict

    sheets = (
        CheckedSheet(sheet.table, recorded(sheet, survey), survey.width)
        for sheet, survey in zip(read_sheets(path, layout, needs_keys=True), surveys, strict=True)
        if survey.count
    )
    if output is None:
        deque((row for sheet in sheets for row in sheet.rows), maxlen=0)
    else:
        is_one_table = len({survey.name for survey in surveys if survey.count}) == 1
        with atomic_output(output, inputs=[path]) as file:
            write_report(file, output_dialect(output), path, sheets, is_one_table=is_one_table)
    summary.findings.sort(key=lambda found: _urgency(found[1]), reverse=True)
    return summary


def _solved(sheet: Sheet, solver: "Solver", variants: int | None, workers: int) -> Generator[_SolvedRow, None, None]:
    from wordsums.batch import solve_stream

    rows, ahead = tee(sheet.rows)
    texts = (problem_text(item) for _, item in ahead if item)
    with closing(solve_stream(solver, texts, variants=variants, workers=workers)) as solutions:
        for row, item in rows:
            yield row, item, next(solutions) if item else None


def _judged(rows: Iterator[_SolvedRow], survey: SheetSurvey) -> Iterator[CheckedRow]:
    if survey.may_count_from_zero:
        yield from _judged_both_ways(list(rows), survey)
        return
    for row, item, solution in rows:
        yield row, item, check_item(item, solution, numbering=survey.numbering) if item and solution else None


def _judged_both_ways(rows: list[_SolvedRow], survey: SheetSurvey) -> Iterator[CheckedRow]:
    """Count options in the way that clearly more keys fit. If neither does, a verdict stands only if both give it."""
    ways = [
        [check_item(item, solution, numbering=numbering) for _, item, solution in rows if item and solution]
        for numbering in (survey.numbering, "from_zero")
    ]
    differing = [pair for pair in zip(*ways, strict=True) if pair[0].verdict != pair[1].verdict]
    fits = [sum(pair[way].verdict == "agrees" for pair in differing) for way in (0, 1)]
    if max(fits) >= max(min(fits) + _CLEAR_LEAD, min(fits) * _CLEAR_RATIO):
        verdicts = iter(ways[fits.index(max(fits))])
    else:
        reason = "The key is ambiguous: the file does not show whether it counts the options from 0 or from 1."
        verdicts = (
            one if one.verdict == other.verdict else Verdict("cannot_tell", reason, one.solution)
            for one, other in zip(*ways, strict=True)
        )
    return ((row, item, next(verdicts) if item else None) for row, item, _ in rows)


def _as_key(verdict: Verdict) -> Verdict:
    if verdict.answer is None or verdict.solution is None:
        return verdict
    claim = "Our answer is" if verdict.solution.status == "solved" else "We are not sure, but our best guess is"
    return replace(verdict, reason=f"There is no key to check. {claim} {verdict.answer}.")


def _urgency(verdict: Verdict) -> tuple[bool, bool, float]:
    """A key that misses the bank's own equation, which has no confidence, comes first."""
    return verdict.verdict == "disagrees", verdict.is_suspect, verdict.confidence or 1
