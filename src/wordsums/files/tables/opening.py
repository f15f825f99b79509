"""From a file or a stream to a `Table`."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO

from wordsums.errors import FileError, UsageError
from wordsums.files.decoding import encoding_of
from wordsums.files.sources import KIND_NAMES, Source, naming, open_source
from wordsums.files.tables import delimited
from wordsums.files.tables.books import WORKBOOKS, sheet_table
from wordsums.files.tables.dialect import DIALECTS, Dialect, Format
from wordsums.files.tables.headings import HEAD_ROWS
from wordsums.files.tables.json_rows import is_json, read_json, read_json_lines
from wordsums.files.tables.rows import Row
from wordsums.files.tables.table import Table

NO_SHEETS = "--sheet is only for workbooks."

_UNDECODED = re.compile("[\udc80-\udcff]")
_FENCE = re.compile(r"```\w*")  # around a table copied from a chat


@contextmanager
def open_table(
    source: str | Path | IO[bytes],
    *,
    text_column: str | Sequence[str] | None = None,
    sheet: str | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    name: str | None = None,
) -> Iterator[Table]:
    """Open a path, `-` for standard input, or a binary stream, whose file `name` may be given.

    `text_column` is the problems' column, by name, letter or number; several are joined. Without a `format`, the
    extension decides, and then the content. What spoils the whole file raises `FileError`; a bad row has an `error`.
    """
    with (
        open_source(source, name) as opened,
        table_in(opened, column_list(text_column), sheet, format, encoding) as table,
    ):
        yield table


def column_list(choice: str | Sequence[str] | None) -> list[str]:
    """The columns that a user chose, who may give none, one or several."""
    return [choice] if isinstance(choice, str) else list(choice or ())


@contextmanager
def table_in(
    source: Source, chosen: list[str], sheet: str | None, format: Format | None, encoding: str | None
) -> Iterator[Table]:
    """The table that an open file holds. See `open_table`."""
    with ExitStack() as stack:
        with naming(source.name):
            if source.kind in WORKBOOKS:
                table = sheet_table(source, sheet, chosen)
            else:
                table = Table(*rows_of_text(source, stack, chosen, sheet, format, encoding), chosen)
        yield table


def rows_of_text(
    source: Source, stack: ExitStack, chosen: list[str], sheet: str | None, format: Format | None, encoding: str | None
) -> tuple[Iterator[Row], Dialect]:
    """The rows of a file that is no workbook. They can be read until `stack` is closed."""
    if format is None and (known := DIALECTS.get(source.extension)):
        format = known.format
    if source.kind != "text":
        raise FileError(f"This is a {KIND_NAMES[source.kind]}, and a table is needed. Save it as XLSX or CSV.")
    if format == "xlsx":
        raise FileError("This is not a readable XLSX workbook. If it is text, give it the extension .csv or .txt.")
    if sheet is not None:
        raise UsageError(NO_SHEETS)
    encoding = encoding or encoding_of(source.sample, is_unicode=format in ("json", "jsonl"))
    try:
        text = io.TextIOWrapper(source.file, encoding, errors="surrogateescape", newline="")
    except LookupError:
        raise UsageError(f"There is no encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    stack.callback(text.detach)
    rows, dialect = _text_rows(_lines(text), format, codecs.lookup(encoding).name, chosen)
    return (_checked(row, dialect.encoding) for row in rows), dialect


def _lines(text: IO[str]) -> Iterator[str]:
    try:
        for number, line in enumerate(iter(text.readline, "")):
            yield line if number else line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise FileError(f"The text cannot be decoded ({error}). Give its --encoding.") from None


def _text_rows(
    lines: Iterator[str], format: Format | None, encoding: str, chosen: list[str]
) -> tuple[Iterable[Row], Dialect]:
    head = list(islice(lines, 2 * HEAD_ROWS))
    if 4 * sum(line.count("\0") for line in head) > sum(map(len, head)):
        raise FileError("This does not look like text. If it is text, give its --encoding, such as utf-16-le.")
    lines = chain(head, lines)
    format = format_of(head, format, chosen)
    dialect = Dialect(format, encoding=encoding, newline="\r\n" if head and head[0].endswith("\r\n") else "\n")
    if format == "json":
        return read_json("".join(lines), chosen), dialect
    if format == "jsonl":
        return read_json_lines(lines), dialect
    if format == "text":
        stripped = enumerate(map(str.strip, lines), 1)
        return (Row(number, [line], {"text": line} if line else {}) for number, line in stripped), dialect
    if head and (delimiter := delimited.declared_delimiter(head[0])):
        dialect = replace(dialect, delimiter=delimiter, declares_delimiter=True)
        return delimited.read_delimited(islice(lines, 1, None), delimiter, 2), dialect
    delimiter = delimited.header_delimiter(head, chosen) or delimited.steadiest_delimiter(head)
    if delimiter != delimited.NO_DELIMITER:
        dialect = replace(dialect, delimiter=delimiter)
    return delimited.read_delimited(lines, delimiter), dialect


def format_of(lines: list[str], format: Format | None, chosen: list[str]) -> Format:
    """Tell JSON from JSON Lines, which are often misnamed, and find the format of a file whose name says nothing."""
    head = [line for line in map(str.strip, lines) if line and not _FENCE.fullmatch(line)]
    if format in ("text", "csv") or not head:
        return format or "text"
    if format is None and not re.match(r'\{\s*("|$)|\[\s*([{"\]]|$)', head[0]):
        is_table = chosen or delimited.header_delimiter(head, chosen) not in (None, delimited.NO_DELIMITER)
        return "csv" if is_table else "text"
    if len(head) > 1 and (is_json(head[0]) or 2 * sum(map(is_json, head)) >= len(head)):
        return "jsonl"
    if head[0] in ("[", "{") or head[0].startswith("[{"):
        return "json"
    return format or ("json" if head[0].startswith("[") or is_json(head[0]) else "jsonl")


def _checked(row: Row, encoding: str) -> Row:
    if len(row.cells) == 1 and _FENCE.fullmatch(str(row.cells[0])):
        return Row(row.line)
    if any(isinstance(cell, str) and _UNDECODED.search(cell) for cell in chain(row.cells, row.fields.values())):
        advice = "Give the file's --encoding, such as cp1252."
        return replace(row, error=f"Line {row.line} has bytes that are not {encoding.upper()}. {advice}")
    return row
