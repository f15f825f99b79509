"""The problems of any file that a bank can be, as a table to solve."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from wordsums.files.banks.documents.reading import document_items, item_rows
from wordsums.files.banks.item import LETTERS, Item
from wordsums.files.banks.layout import Layout, Remarks
from wordsums.files.sources import open_source
from wordsums.files.tables.dialect import Dialect, Format
from wordsums.files.tables.opening import column_list, table_in
from wordsums.files.tables.table import Table


@contextmanager
def open_problems(
    source: str | Path | IO[bytes],
    *,
    text_column: str | Sequence[str] | None = None,
    sheet: str | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    name: str | None = None,
    remarks: Remarks | None = None,
) -> Iterator[Table]:
    """`open_table`, and for a document or an export a table with a row for each question.

    Text that has a problem on each line streams. What a document's reader leaves out is added to `remarks`.
    """
    with open_source(source, name) as opened:
        layout = Layout(text_column, sheet=sheet, encoding=encoding)
        items = None if format else document_items(opened, layout, remarks or Remarks(), streams_lines=True)
        if items is None:
            with table_in(opened, column_list(text_column), sheet, format, encoding) as table:
                yield table
        else:
            yield Table(item_rows(list(map(_with_options_in_text, items))), Dialect("json"))


def _with_options_in_text(item: Item) -> Item:
    options = (f"{letter}) {option}" for letter, option in zip(LETTERS, item.options, strict=False))
    return replace(item, text="\n".join([item.text, *options]), options=())
