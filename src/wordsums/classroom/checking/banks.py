"""Checking a whole bank."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordsums.classroom.checking.choices import Numbering, numbering_of, separate_options
from wordsums.classroom.checking.equations import problem_text
from wordsums.classroom.checking.report import CheckedRow, CheckedSheet, write_report
from wordsums.classroom.checking.verdicts import FORMAT_VERSION, OUTCOMES, Outcome, Verdict, check_item
from wordsums.errors import FileError
from wordsums.files import atomic_output, check_output, output_dialect
from wordsums.files.banks.reading import Item, Layout, Sheet, read_sheets
from wordsums.files.output import is_stream
from wordsums.progress import OnProgress, no_progress

if TYPE_CHECKING:
    from wordsums.solving.solver import Solver


@dataclass
class Summary:
    """What a check found."""

    counts: Counter[Outcome] = field(default_factory=Counter)
    findings: list[tuple[Item, Verdict]] = field(default_factory=list)
    """Items to look at, the likeliest errors first: disagreements, keys unlike an unsure answer, then warnings."""
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """Its JSON form."""
        findings = [
            {"place": item.place, "text": item.text, "key": item.key, **verdict.to_json()}
            for item, verdict in self.findings
        ]
        counts: dict[str, int] = {outcome: self.counts[outcome] for outcome in OUTCOMES}
        rest = {"findings": findings, "notes": self.notes, "format_version": FORMAT_VERSION}
        return {"total": self.counts.total(), **counts, **rest}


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
    total, numberings, notes = _survey(path, layout)
    summary = Summary(notes=notes)

    def recorded(rows: Iterator[CheckedRow]) -> Iterator[CheckedRow]:
        for row, item, verdict in rows:
            if item and verdict:
                summary.counts[verdict.verdict] += 1
                if verdict.verdict == "disagrees" or verdict.is_suspect or item.warning:
                    summary.findings.append((item, verdict))
                if on_verdict:
                    on_verdict(item, verdict)
                on_progress(summary.counts.total(), total)
            yield row, item, verdict

    sheets = (
        CheckedSheet(sheet.table, recorded(_checked(sheet, numbering, solver, variants, workers)))
        for sheet, numbering in zip(read_sheets(path, layout, needs_keys=True), numberings, strict=True)
    )
    if output is None:
        deque((row for sheet in sheets for row in sheet.rows), maxlen=0)
    else:
        with atomic_output(output, inputs=[path]) as file:
            write_report(file, output_dialect(output), path, sheets, is_one_table=len(numberings) == 1)
    summary.findings.sort(key=lambda found: _urgency(found[1]), reverse=True)
    return summary


def _survey(path: str | Path, layout: Layout | None) -> tuple[int, list[Numbering | None], list[str]]:
    """Read the bank once without solving: its size, how each sheet's keys name options, and what is passed over."""
    if is_stream(path):
        raise FileError("A bank is read twice, so it must be a file, not a pipe.")
    total, numberings, notes = 0, [], []

    def counted(sheet: Sheet) -> Iterator[Item]:
        nonlocal total
        for _, item in sheet.rows:
            if item:
                total += 1
                yield separate_options(item)

    for sheet in read_sheets(path, layout, needs_keys=True):
        numberings.append(numbering_of(counted(sheet)))
        notes = list(sheet.passed_over)
    if not total:
        raise FileError(f"{path} holds no questions.")
    return total, numberings, notes


def _checked(
    sheet: Sheet, numbering: Numbering | None, solver: "Solver", variants: int | None, workers: int
) -> Iterator[CheckedRow]:
    from wordsums.batch import solve_stream

    rows, ahead = tee(sheet.rows)
    texts = (problem_text(item) for _, item in ahead if item)
    with closing(solve_stream(solver, texts, variants=variants, workers=workers)) as solutions:
        for row, item in rows:
            yield row, item, check_item(item, next(solutions), numbering=numbering) if item else None


def _urgency(verdict: Verdict) -> tuple[bool, bool, float]:
    """A key that misses the bank's own equation, which has no confidence, comes first."""
    return verdict.verdict == "disagrees", verdict.is_suspect, verdict.confidence or 1
