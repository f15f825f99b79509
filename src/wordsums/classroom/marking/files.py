"""Marking a file: a class's sheet, or rows that each hold a problem and a response."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordsums.classroom.marking.classes import ClassSheet, texts_of
from wordsums.classroom.marking.marked import unmarked
from wordsums.classroom.marking.results import Results
from wordsums.classroom.marking.schemes import Scheme, scheme_of
from wordsums.errors import EquationError, FileError, UnreadableError
from wordsums.files import (
    EQUATION_NAMES,
    STANDARD_STREAM,
    TEXT_NAMES,
    Row,
    atomic_output,
    check_output,
    open_table,
    output_dialect,
    plain_name,
    write_records,
    write_rows,
)
from wordsums.files.banks.cells import typed
from wordsums.files.banks.item import Item
from wordsums.files.tables.dialect import DIALECTS
from wordsums.files.tables.headings import column_names
from wordsums.progress import OnProgress, no_progress

if TYPE_CHECKING:
    from wordsums.solving.solver import Solver

_RESPONSE_NAMES = ("response", "pupil answer", "pupil's answer", "student answer", "student response")
_KEY_NAMES = ("key", "correct answer", "answer key")
_JSON = ("json", "jsonl")
_MOST_SCHEMES = 1024

Record = tuple[Mapping[str, Any], str | None]
"""A row's fields, and why it cannot be read, if so."""


def mark_file(
    path: str | Path,
    output: str | Path | None = None,
    solver: "Solver | None" = None,
    *,
    bank: Sequence[Item] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    on_progress: OnProgress = no_progress,
) -> Results:
    """Mark a file's responses, and write them with their marks to `output`, whose extension picks the format.

    `bank` holds the keys of a class's questions, and the questions themselves if the headings only number them.
    """
    dialect = None if output is None else output_dialect(output)
    if output is not None:
        check_output(output, [path])
    given = DIALECTS.get(Path(path).suffix.lower())
    is_json = str(path) == STANDARD_STREAM or bool(given and given.format in _JSON)
    with open_table(path, text_column=None if is_json else "1", sheet=sheet, encoding=encoding) as table:
        rows = list(table if is_json else table.every_row())
    records = [(row.fields, row.error) for row in rows] if is_json else _records_under_header(rows)
    scheme, cells = _schemes(solver), None
    if records is None:
        responses = ClassSheet(rows, bank)
        results = responses.mark(scheme, on_progress)
        marked: Sequence[Mapping[str, Any]] = [pupil.to_json() for pupil in results.pupils]
        cells = responses.with_marks(results)
    else:
        marked = list(_marked_records(records, scheme, on_progress))
        results = Results()
        results.counts.update(record["mark"] for record in marked)
    if output is not None and dialect is not None:
        is_as_found = dialect.format == table.dialect.format == "csv" and Path(output).suffix == Path(path).suffix
        with atomic_output(output, inputs=[path]) as file:
            if cells is None or dialect.format in _JSON:
                write_records(file, marked, table.dialect if is_as_found else dialect)
            else:
                write_rows(file, cells, table.dialect if is_as_found else dialect)
    return results


def _schemes(solver: "Solver | None") -> Callable[[Item], Scheme]:
    """Each problem is solved once, and the model is loaded only if a problem needs it."""

    @lru_cache(maxsize=_MOST_SCHEMES)
    def scheme(item: Item) -> Scheme:
        nonlocal solver
        if solver is None and not item.equation:
            from wordsums.solving.solver import Solver

            solver = Solver()
        try:
            return scheme_of(item, solver)
        except (EquationError, UnreadableError) as error:
            return Scheme(item, note=str(error))

    return scheme


def _records_under_header(rows: Sequence[Row]) -> list[Record] | None:
    """A spreadsheet's rows, if it has a column of problems and a column of responses."""
    filled = [texts for texts in map(texts_of, rows) if any(texts)]
    for place, header in enumerate(filled):
        if _field(header, _RESPONSE_NAMES) and _field(header, TEXT_NAMES):
            return [
                (dict(zip(column_names(header, len(cells)), [*cells, *[""] * len(header)], strict=False)), None)
                for cells in filled[place + 1 :]
            ]
    return None


def _marked_records(
    records: Sequence[Record], scheme: Callable[[Item], Scheme], on_progress: OnProgress
) -> Iterator[dict[str, Any]]:
    if not any(_field(fields, _RESPONSE_NAMES) for fields, _ in records):
        raise FileError("No row has a 'response'. Each row needs a 'text' and a 'response'.")
    for done, (fields, error) in enumerate(records, 1):
        text, key, equation = (_value(fields, names) for names in (TEXT_NAMES, _KEY_NAMES, EQUATION_NAMES))
        if error or not _field(fields, _RESPONSE_NAMES):
            ours = unmarked(error or "The row has no 'response'.").to_json()
        else:
            ours = scheme(Item(text, key, equation=equation or None)).mark(_value(fields, _RESPONSE_NAMES)).to_json()
        is_remarked = "mark_version" in fields
        yield {f"input_{name}" if name in ours and not is_remarked else name: fields[name] for name in fields} | {
            **ours
        }
        on_progress(done, len(records))


def _field(fields: Iterable[str], names: Iterable[str]) -> str | None:
    own = {plain_name(field): field for field in fields}
    return next((own[plain_name(name)] for name in names if plain_name(name) in own), None)


def _value(fields: Mapping[str, Any], names: Iterable[str]) -> str:
    return typed(fields.get(_field(fields, names) or ""))
