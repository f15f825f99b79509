"""Users' own files: tables, files in the corpus format, and files in a published set's format."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

from wordsums.datasets import readers
from wordsums.datasets.corpus import read_corpus
from wordsums.datasets.records import answer_kind, columns_by_name, from_record, named
from wordsums.errors import FileError, UsageError, WordsumsError
from wordsums.files import Row, Table, open_table
from wordsums.problem import Problem
from wordsums.text.decimal_commas import could_be_thousands, with_decimal_points

Reader = Callable[[Path], Iterable[Problem]]

_PUBLISHED: list[tuple[str, set[str], Reader]] = [
    ("json", {"ID", "Body", "Question", "Equation", "Answer", "Type"}, readers.svamp),
    ("json", {"id", "original_text", "segmented_text", "equation", "ans"}, readers.mwptoolkit),
    ("json", {"iIndex", "sQuestion", "lEquations", "lSolutions"}, readers.mawps_single),
    ("csv", {"Question", "Numbers", "Equation", "Answer"}, readers.placeholder_csv),
]
_ADVICE_WITH_A_FLAG = re.compile(r"(?<=\. )[^.]* --[a-z].*$")


def read_own(path: Path) -> list[Problem]:
    """The problems of a file, or of a folder in the corpus format. A bad row stops the reading, and is named."""
    problems = _published(path, read_corpus) if path.is_dir() else _read_file(path)
    if not problems:
        raise FileError(f"{path} holds no problems.")
    return problems


@contextmanager
def plain_table(path: Path, text_column: str | None = None) -> Iterator[Table]:
    """Open a table for a command that has no options to choose its columns or encoding."""
    try:
        with open_table(path, text_column=text_column) as table:
            yield table
    except FileError as error:
        advice = "Save it in UTF-8, with headings such as text, equation and answer."
        raise FileError(_ADVICE_WITH_A_FLAG.sub(advice, str(error))) from None


@contextmanager
def naming_row(path: Path, row: Row, where: str) -> Iterator[None]:
    """Turn any fault of a row into a `FileError` that says where it is."""
    if row.error:
        raise FileError(f"{path}: {row.error}")
    try:
        yield
    except WordsumsError as error:
        raise FileError(f"{path}, {where.lower()}: {error}") from None


def _read_file(path: Path) -> list[Problem]:
    if reader := _reader_by_start(path):
        return _published(path, reader)
    with plain_table(path) as table:
        for form, columns, reader in _PUBLISHED:
            if table.dialect.format == form and columns <= set(table.columns):
                return _published(path, reader)
        return [_problem(path, table, row) for row in table]


def _reader_by_start(path: Path) -> Reader | None:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        first = file.read(2**16).lstrip().partition("\n")[0]
    if first.startswith("S:") or (first.startswith("Q:") and "||" in first):
        return read_corpus
    if "#### " in first and not first.startswith("["):
        return readers.gsm8k if first.startswith("{") else readers.gsm8k_aug
    return readers.asdiv if path.suffix.lower() == ".xml" else None


def _published(path: Path, reader: Reader) -> list[Problem]:
    try:
        return list(reader(path))
    except readers.FAULTS as error:
        cause = f"the field {error} is missing" if isinstance(error, KeyError) else error
        raise FileError(f"{path} does not keep to the format that it starts in: {cause}.") from None


def _problem(path: Path, table: Table, row: Row) -> Problem:
    with naming_row(path, row, table.where(row)):
        if not (text := table.text(row).strip()):
            raise UsageError("The problem's text is empty.")
        fields = {"id": row.line} | named(row.fields)
        if "answer" in fields and answer_kind(fields) == "number":
            fields["answer"] = _as_shown(fields["answer"], table, row)
        return from_record(text, fields)


def _as_shown(answer: Any, table: Table, row: Row) -> Any:
    """An answer as its spreadsheet shows it: 25 for a cell of 25%, and 4.5 for 4,5 between semicolons."""
    if row.formats and isinstance(answer, int | float) and not isinstance(answer, bool):
        place = table.columns.index(columns_by_name(tuple(row.fields))["answer"])
        return Fraction(str(answer)) * 100 if "%" in row.formats[place] else answer
    if table.dialect.delimiter == ";" and isinstance(answer, str):
        if could_be_thousands(answer):
            raise UsageError(f"The comma in {answer} could mark decimals or thousands. Write it without one.")
        return with_decimal_points(answer)
    return answer
