"""From a file or a stream to a `Table`."""

import codecs
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from wordsums.errors import FileError, UsageError
from wordsums.files.decoding import encoding_of
from wordsums.files.tables import delimited
from wordsums.files.tables.dialect import DIALECTS, STANDARD_STREAM, Dialect, Format
from wordsums.files.tables.headings import HEAD_ROWS
from wordsums.files.tables.json_rows import is_json, read_json, read_json_lines
from wordsums.files.tables.table import Row, Table
from wordsums.files.tables.workbook import open_workbook, sheet_table

_SAMPLE = 2**20
_UNDECODED = re.compile("[\udc80-\udcff]")
_FENCE = re.compile(r"```\w*")  # around a table copied from a chat
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"PAR1": "Parquet",
    b"\x1f\x8b": "compressed with gzip",
}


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
    chosen = [text_column] if isinstance(text_column, str) else list(text_column or ())
    if isinstance(source, str | Path):
        name = name or ("standard input" if str(source) == STANDARD_STREAM else str(source))
    if format is None and (known := DIALECTS.get(Path(name or "").suffix.lower())):
        format = known.format
    with ExitStack() as stack:
        try:
            table = _table(_buffered(source, stack), stack, format, encoding, sheet, chosen)
        except OSError as error:
            raise FileError(f"Cannot read {name or 'the file'}: {error.strerror or error}.") from None
        except FileError as error:
            raise FileError(f"{name}: {error}" if name else str(error)) from None
        yield table


def _buffered(source: Any, stack: ExitStack) -> io.BufferedReader:
    if isinstance(source, str | Path):
        source = sys.stdin.buffer if str(source) == STANDARD_STREAM else stack.enter_context(Path(source).open("rb"))  # noqa: SIM115
    file = io.BufferedReader(source if source.seekable() else getattr(source, "raw", source), _SAMPLE)
    stack.callback(file.detach)  # the caller's stream stays open
    return file


def _table(
    file: io.BufferedReader,
    stack: ExitStack,
    format: Format | None,
    encoding: str | None,
    sheet: str | None,
    chosen: list[str],
) -> Table:
    sample = file.peek(_SAMPLE)
    for signature, kind in _OTHER_KINDS.items():
        if sample.startswith(signature):
            raise FileError(f"This is {kind}. Save it as XLSX, CSV, JSON Lines or plain text.")
    if format == "xlsx" or sample.startswith(b"PK\x03\x04"):
        workbook = open_workbook(file if file.seekable() else io.BytesIO(file.read()), values_only=True)
        return sheet_table(stack.enter_context(closing(workbook)), sheet, chosen)
    if sheet is not None:
        raise UsageError("--sheet is only for XLSX workbooks.")
    encoding = encoding or encoding_of(sample, is_unicode=format in ("json", "jsonl"))
    try:
        text = io.TextIOWrapper(file, encoding, errors="surrogateescape", newline="")
    except LookupError:
        raise UsageError(f"There is no encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    stack.callback(text.detach)
    rows, dialect = _text_rows(_lines(text), format, codecs.lookup(encoding).name, chosen)
    return Table((_checked(row, dialect.encoding) for row in rows), dialect, chosen)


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
    format = _format_of([line for line in map(str.strip, head) if line and not _FENCE.fullmatch(line)], format, chosen)
    dialect = Dialect(format, encoding=encoding, newline="\r\n" if head and head[0].endswith("\r\n") else "\n")
    if format == "json":
        return read_json("".join(lines)), dialect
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


def _format_of(head: list[str], format: Format | None, chosen: list[str]) -> Format:
    """Tell JSON from JSON Lines, which are often misnamed, and find the format of a file whose name says nothing."""
    if format in ("text", "csv") or not head:
        return format or "text"
    if format is None and not re.match(r'\{\s*("|$)|\[\s*([{"\]]|$)', head[0]):
        is_table = chosen or delimited.header_delimiter(head, chosen) not in (None, delimited.NO_DELIMITER)
        return "csv" if is_table else "text"
    if len(head) > 1 and (is_json(head[0]) or 2 * sum(map(is_json, head)) >= len(head)):
        return "jsonl"
    if head[0] in ("[", "{") or head[0].startswith("[{"):
        return "json"
    return format or ("json" if head[0].startswith("[") else "jsonl")


def _checked(row: Row, encoding: str) -> Row:
    if len(row.cells) == 1 and _FENCE.fullmatch(str(row.cells[0])):
        return Row(row.line)
    if any(isinstance(cell, str) and _UNDECODED.search(cell) for cell in chain(row.cells, row.fields.values())):
        advice = "Give the file's --encoding, such as cp1252."
        return replace(row, error=f"Line {row.line} has bytes that are not {encoding.upper()}. {advice}")
    return row
