"""A table of problems in, a table of solutions out."""

import hashlib
import logging
import shutil
import sys
import tempfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from io import BufferedIOBase
from itertools import chain, islice, tee
from pathlib import Path
from typing import IO, cast

from wordsums.batch.job import Job, Tally
from wordsums.batch.records import SHEET_COLUMNS, Record, beside, fields_of, kept_names, sheet_cells
from wordsums.batch.stream import solve_stream
from wordsums.errors import FileError
from wordsums.files import (
    STANDARD_STREAM,
    Dialect,
    Row,
    Table,
    atomic_output,
    check_output,
    json_line,
    open_problems,
    output_dialect,
    write_records,
    write_rows,
)
from wordsums.files.banks.layout import Remarks
from wordsums.files.banks.reading import log_skipped
from wordsums.files.journal import Journal, open_journal
from wordsums.files.output import is_stream, writing_to
from wordsums.files.tables.delimited import no_date
from wordsums.files.tables.headings import listed
from wordsums.progress import OnProgress, with_progress
from wordsums.solving.solution import Solution

log = logging.getLogger(__name__)

_MAX_ERRORS_SHOWN = 5


@dataclass
class _Survey:
    """What a first pass over the input finds."""

    count: int = 0
    columns: dict[str, None] = field(default_factory=dict)
    is_ascii: bool = True


def solve_table(job: Job, on_progress: OnProgress) -> Tally:
    """Run a batch. An output file appears only when it is whole, and until then the batch can resume."""
    dialect = output_dialect(job.target)
    check_output(job.target, [job.source])
    if is_stream(job.target):
        return _solve_to_stream(job, on_progress)
    with _rereadable(job.source) as source:
        digest = _digest(source)
        survey = _survey(job, source)
        settings = job.fingerprint(digest)
        with open_journal(job.target, settings, partial(job.check_same, now=settings), restart=job.restart) as journal:
            _solve_rest(job, source, journal, survey.count, on_progress)
            if _digest(source) != digest:
                raise FileError(f"{job.source} changed while it was being solved.")
            tally = Tally()
            with _open(job, source) as table, atomic_output(job.target) as file:
                pairs = _counted(zip(table, journal.results(), strict=True), tally)
                _write(file, pairs, dialect, survey)
    return tally


def solve_rows(job: Job, table: Table, skipped: int = 0) -> Generator[tuple[Row, Record], None, None]:
    """Each row with its solution's JSON form."""
    rows, ahead = tee(islice(table, skipped, None))
    texts = map(table.text, ahead)
    stream = solve_stream(job.solver, texts, variants=job.variants, workers=job.workers, scheduler=job.scheduler)
    with closing(stream):
        for solution, row in zip(stream, rows, strict=True):
            yield row, (Solution("error", row.error, "bad_input") if row.error else solution).to_json()


def _solve_to_stream(job: Job, on_progress: OnProgress) -> Tally:
    tally = Tally()
    with (
        _open(job, job.source, remarks := Remarks()) as table,
        closing(solve_rows(job, table)) as pairs,
        atomic_output(job.target) as file,
    ):
        _note_what_is_left_out(table, remarks)
        for row, solution in with_progress(_counted(pairs, tally), on_progress, None):
            file.write(json_line(beside(fields_of(row), solution)))
            file.flush()
    return tally


def _solve_rest(job: Job, source: IO[bytes], journal: Journal, total: int, on_progress: OnProgress) -> None:
    if journal.count:
        log.info(f"Resuming after {journal.count:,} of {total:,} rows.")
    with _open(job, source) as table, closing(solve_rows(job, table, journal.count)) as pairs:
        for _, solution in with_progress(pairs, on_progress, total, journal.count):
            journal.add(solution)


@contextmanager
def _rereadable(path: Path) -> Iterator[IO[bytes]]:
    """The input as a file that can be read several times: a pipe is first copied to a temporary one."""
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if str(path) == STANDARD_STREAM else stack.enter_context(path.open("rb"))
        except OSError as error:
            raise FileError(f"Cannot read {path}: {error.strerror}.") from None
        if is_stream(path):
            with writing_to(f"a copy of the input in {tempfile.gettempdir()}"):
                pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(pipe, file)
                file.flush()
        yield file


def _digest(source: IO[bytes]) -> str:
    source.seek(0)
    return hashlib.file_digest(cast(BufferedIOBase, source), "sha256").hexdigest()


def _open(job: Job, source: Path | IO[bytes], remarks: Remarks | None = None) -> AbstractContextManager[Table]:
    if not isinstance(source, Path):
        source.seek(0)
    name = "standard input" if str(job.source) == STANDARD_STREAM else str(job.source)
    return open_problems(source, name=name, remarks=remarks, **asdict(job.reading))


def _survey(job: Job, source: IO[bytes]) -> _Survey:
    survey = _Survey()
    with _open(job, source, remarks := Remarks()) as table:
        _note_what_is_left_out(table, remarks)
        used: dict[str, None] = {}
        for row in table:
            survey.count += 1
            used |= dict.fromkeys(fields_of(row))
            survey.is_ascii = survey.is_ascii and str(fields_of(row)).isascii()
        survey.columns = dict.fromkeys(name for name in table.columns if name in used or not used) | used
    return survey


def _note_what_is_left_out(table: Table, remarks: Remarks) -> None:
    log_skipped(remarks)
    if others := [name for name in table.sheets if name != table.dialect.sheet]:
        log.warning(f"Reading only the sheet {table.dialect.sheet!r}. For {listed(others)}, use --sheet.")


def _counted(pairs: Iterable[tuple[Row, Record]], tally: Tally) -> Iterator[tuple[Row, Record]]:
    for row, solution in pairs:
        tally[solution["status"]] += 1
        if solution["status"] == "error" and tally["error"] <= _MAX_ERRORS_SHOWN:
            log.warning(solution["reason"])
        yield row, solution


def _write(file: IO[bytes], pairs: Iterable[tuple[Row, Record]], dialect: Dialect, survey: _Survey) -> None:
    if dialect.format in ("jsonl", "json"):
        write_records(file, (beside(fields_of(row), solution) for row, solution in pairs), dialect)
        return
    header = [*kept_names(survey.columns, SHEET_COLUMNS).values(), *SHEET_COLUMNS]
    rows = ([*map(fields_of(row).get, survey.columns), *map(no_date, sheet_cells(solution))] for row, solution in pairs)
    # A byte-order mark helps Excel but trips many scripts, so it is written only where Excel needs it.
    write_rows(file, chain([header], rows), replace(dialect, encoding="utf-8") if survey.is_ascii else dialect)
