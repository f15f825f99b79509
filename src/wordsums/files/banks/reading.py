"""Question banks: workbooks, tables, documents and exports in, and GIFT or Moodle XML out."""

import io
import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from wordsums.errors import FileError, UsageError
from wordsums.files.banks.answer_sheets import answer_sheets
from wordsums.files.banks.documents.reading import document_items, item_rows
from wordsums.files.banks.gift import format_gift
from wordsums.files.banks.item import Item
from wordsums.files.banks.layout import Layout, Remarks, Skipped
from wordsums.files.banks.moodle_xml import format_moodle_xml
from wordsums.files.banks.table_items import TableItems
from wordsums.files.output import atomic_output
from wordsums.files.sources import Source, naming, open_source
from wordsums.files.tables.blocks import tables_of
from wordsums.files.tables.books import WORKBOOKS, chosen_page, page_dialect, pages_of
from wordsums.files.tables.headings import names_keys
from wordsums.files.tables.opening import column_list, rows_of_text
from wordsums.files.tables.pages import Page
from wordsums.files.tables.rows import Row
from wordsums.files.tables.table import Table
from wordsums.files.wording import is_problem
from wordsums.progress import OnProgress, no_progress

__all__ = [
    "Item",
    "Layout",
    "Sheet",
    "format_gift",
    "format_moodle_xml",
    "read_bank",
    "read_pasted",
    "read_sheets",
    "write_bank",
]

log = logging.getLogger(__name__)

_ROWS_PER_REPORT = 500
_WRITERS = {".gift": format_gift, ".txt": format_gift, ".xml": format_moodle_xml}


@dataclass(frozen=True, slots=True)
class Sheet:
    """Every row of one table, with its item if it has one. A document has no `table`, and a row for each item."""

    table: Table | None
    rows: Iterator[tuple[Row, Item | None]]


def read_bank(
    path: str | Path | IO[bytes],
    layout: Layout | None = None,
    *,
    needs_keys: bool = False,
    remarks: Remarks | None = None,
    on_progress: OnProgress = no_progress,
) -> list[Item]:
    """The items of a bank, in order. A bad item has a `fault`; only what spoils the whole file raises `FileError`.

    What is left out is added to `remarks`, or else logged.
    """
    found = remarks or Remarks()
    sheets = read_sheets(path, layout, needs_keys=needs_keys, remarks=found, on_progress=on_progress)
    items = [item for sheet in sheets for _, item in sheet.rows if item]
    if remarks is None:
        log_skipped(found)
    return items


def read_pasted(text: str, layout: Layout | None = None, *, remarks: Remarks | None = None) -> list[Item]:
    """The items of a bank that was pasted as text: questions with their answers, a table, Aiken, GIFT or JSON."""
    file = io.BytesIO(text.encode(errors="replace"))
    return read_bank(file, replace(layout or Layout(), encoding="utf-8"), remarks=remarks)


def log_skipped(remarks: Remarks) -> None:
    """Warn of each part of a bank that may hold questions and was left out."""
    for skipped in remarks.skipped:
        if skipped.may_hold_questions:
            log.warning(f"Not read: {skipped}")


def write_bank(items: Iterable[Item], path: str | Path) -> None:
    """Write items as GIFT (`.gift`, `.txt`) or Moodle XML (`.xml`). `read_bank` reads them back unchanged."""
    if (writer := _WRITERS.get(Path(path).suffix.lower())) is None:
        raise UsageError(f"Cannot write {path}: its name must end in one of {', '.join(_WRITERS)}.")
    with atomic_output(path) as file:
        file.write(writer(items).encode())


def read_sheets(
    path: str | Path | IO[bytes],
    layout: Layout | None = None,
    *,
    needs_keys: bool = False,
    remarks: Remarks | None = None,
    on_progress: OnProgress = no_progress,
) -> Iterator[Sheet]:
    """A bank's tables, each of which must be read before the next is asked for.

    With `needs_keys`, a section whose keys may be in a column that has no telling name is left out.
    A long reading calls `on_progress(0, None)` now and then, so that it can be stopped.
    """
    remarks = remarks or Remarks()
    has_items = False

    def watched(sheet: Sheet, name: str) -> Iterator[tuple[Row, Item | None]]:
        nonlocal has_items
        with naming(name):
            for number, (row, item) in enumerate(sheet.rows, 1):
                if number % _ROWS_PER_REPORT == 0:
                    on_progress(0, None)
                has_items = has_items or item is not None
                yield row, item

    with open_source(path) as source:
        for sheet in _sheets(source, layout or Layout(), remarks, needs_keys):
            yield Sheet(sheet.table, watched(sheet, source.name))
        if not has_items and (causes := [skipped for skipped in remarks.skipped if skipped.may_hold_questions]):
            raise FileError(", ".join(filter(None, [source.name, f"{causes[0].place}: {causes[0].reason}"])))


def _sheets(source: Source, layout: Layout, remarks: Remarks, needs_keys: bool) -> Iterator[Sheet]:
    if source.kind in WORKBOOKS:
        with naming(source.name):
            yield from _workbook_sheets(source, layout, remarks, needs_keys)
    elif (items := document_items(source, layout, remarks)) is not None:
        yield Sheet(None, zip(item_rows(items), items, strict=True))
    else:
        chosen = column_list(layout.text_column)
        with ExitStack() as stack:
            with naming(source.name):
                tables = tables_of(*rows_of_text(source, stack, chosen, layout.sheet, None, layout.encoding), chosen)
            for table in tables:
                yield Sheet(table, iter(TableItems(table, layout, remarks, "", needs_keys=needs_keys)))


def _workbook_sheets(source: Source, layout: Layout, remarks: Remarks, needs_keys: bool) -> Iterator[Sheet]:
    pages = pages_of(source)
    filled = [page for page in pages if next(page.rows(), None)]
    answers = answer_sheets([page for page in filled if page.is_visible])
    asking = [page for page in filled if all(page.name != sheet.name for sheet in answers.values())]
    for page in asking if layout.sheet is None else [chosen_page(pages, layout.sheet)]:
        place = f"sheet {page.name}"
        if not page.is_visible and layout.sheet is None:
            remarks.skipped.append(Skipped(place, "It is hidden. To check it, give --sheet.", may_hold_questions=False))
            continue
        try:
            tables = tables_of(page.rows(), page_dialect(source, page), column_list(layout.text_column))
        except FileError as error:
            if len(filled) == 1 or layout.sheet is not None or _may_hold_questions(page):
                remarks.skipped.append(Skipped(place, str(error)))
            else:
                remarks.skipped.append(Skipped(place, "It holds no questions.", may_hold_questions=False))
            continue
        prefix = f"{page.name}, " if len(filled) > 1 else ""
        each = [iter(TableItems(table, layout, remarks, prefix, needs_keys=needs_keys)) for table in tables]
        yield from map(Sheet, tables, answers[page.name].given_to(each, remarks) if page.name in answers else each)


def _may_hold_questions(page: Page) -> bool:
    """Or their keys."""
    cells = (cell for row in page.rows() for cell in row.cells if isinstance(cell, str))
    return names_keys(page.name) or any(is_problem(cell) or names_keys(cell) for cell in cells)
