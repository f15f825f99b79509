"""The sheets of a workbook, whatever its format."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from wordsums.files.tables.rows import Row

UNSAVED_FORMULA = "formula"
"""What stands for the number format of a formula that has no saved value."""


@dataclass(frozen=True, slots=True)
class Page:
    """One sheet."""

    name: str
    is_visible: bool
    rows: Callable[[], Iterator[Row]]
    """Reads the rows that hold something, each up to its last such cell."""


def from_serial(number: float, number_format: str, *, is_1904: bool) -> Any:
    """A stored number, as a date, a time or a duration if its format shows one."""
    from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900, from_excel

    is_date, is_duration = _shows_time(number_format)
    if not is_date:
        return number
    try:
        return from_excel(number, CALENDAR_MAC_1904 if is_1904 else CALENDAR_WINDOWS_1900, is_duration)
    except (OverflowError, ValueError):
        return number


@lru_cache(maxsize=256)
def _shows_time(number_format: str) -> tuple[bool, bool]:
    from openpyxl.styles.numbers import is_date_format, is_timedelta_format

    return is_date_format(number_format), is_timedelta_format(number_format)
