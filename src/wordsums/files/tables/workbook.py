"""Writing XLSX: setting cells so that text stays text."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    from openpyxl import Workbook

_LONGEST_CELL = 32_767
_LARGEST_EXACT = 10**15
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@contextmanager
def writing_sheets() -> Iterator[None]:
    """openpyxl writes each sheet to a temporary file through lxml, whose error for a full disk is no `OSError`."""
    from lxml.etree import SerialisationError

    try:
        yield
    except SerialisationError as error:
        raise OSError(f"there is no room for a temporary file in {tempfile.gettempdir()} ({error})") from None


def save_workbook(workbook: "Workbook", file: IO[bytes]) -> None:
    """Write a workbook to an open file. Any failure to write is an `OSError`."""
    with writing_sheets():
        workbook.save(file)


def storable_text(text: str) -> str:
    """A text as a cell stores it: with the characters that XML lacks escaped, and cut if it is too long."""
    stored = _UNSTORABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(stored) <= _LONGEST_CELL:
        return stored
    note = f" [cut from {len(text):,} characters to fit a cell]"
    return stored[: _LONGEST_CELL - len(note)] + note


def set_cell(cell: Any, value: Any) -> None:
    """Set an openpyxl cell. Text never becomes a formula, and a long number keeps all its digits."""
    if isinstance(value, int) and abs(value) >= _LARGEST_EXACT:
        value = str(value)
    if not isinstance(value, str):
        cell.value = value
        return
    cell.value = text = storable_text(value)
    cell.data_type = "s"
    if text.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True  # so that it stays text after an edit too
