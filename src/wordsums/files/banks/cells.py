"""A cell or a field as its author sees it."""

import datetime
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from wordsums.files.banks.moodle import plain_number
from wordsums.files.tables.headings import is_blank
from wordsums.text.markup import to_plain
from wordsums.units.currencies import SIGNS
from wordsums.units.measures import unit_named

_FORMAT_PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<digits>(?i:general)|@|[#0?][#0?.,/ ]*(?:[eE][+-]0+|(?<=/)\d+)?)|(?P<plain>.)"
)


def typed(cell: Any, number_format: str = "") -> str:
    """A cell as text, with the percent sign, currency or unit that its format shows."""
    match cell:
        case _ if is_blank(cell):
            return ""
        case bool():
            return str(cell)
        case int() | float():
            return _number(Decimal(cell if isinstance(cell, int) else f"{cell:.15g}"), number_format)
        case datetime.timedelta():
            minutes, seconds = divmod(round(cell.total_seconds()), 60)
            return _clock(minutes // 60, minutes % 60, seconds)
        case datetime.time() if "AM/PM" in number_format.upper():
            return f"{_clock(cell.hour % 12 or 12, cell.minute, cell.second)} {'am' if cell.hour < 12 else 'pm'}"
        case datetime.time():
            return _clock(cell.hour, cell.minute, cell.second)
        case datetime.date():
            return f"{cell:%Y-%m-%d}"
        case list():
            return "; ".join(str(part) if isinstance(part, list) else typed(part) for part in cell)
    return str(cell).strip()


def with_unit(number: str, unit: str) -> str:
    """A number with a unit that was kept apart from it."""
    if len(unit) == 1 and unit in SIGNS:
        return f"-{unit}{number[1:]}" if number.startswith("-") else unit + number
    return number + unit if unit == "%" else f"{number} {unit}".strip()


def is_unit(text: str) -> bool:
    """Whether a text is a unit such as `cm` or `pens`, and not a unit of teaching such as `Fractions` or `Week 3`."""
    return not re.search(r"(?<![a-z^])\d", text) and (text[:1].islower() or unit_named(text) is not None)


def read_tolerance(text: str) -> Fraction | None:
    """`0.5`, `± 0,5` or `0.5 cm`."""
    number = re.fullmatch(rf"[±+/\- {SIGNS}]*([\d.e-]+?) ?[a-z]*", to_plain(text[:100]).text.replace(",", "."), re.I)
    return plain_number(number[1]) if number else None


def _number(value: Decimal, number_format: str) -> str:
    """The whole stored number, however few places are shown, between the format's own words."""
    before, after, is_past_digits = "", "", False
    for piece in _FORMAT_PIECE.finditer(number_format):
        if piece["plain"] == ";":
            break
        if digits := piece["digits"]:
            is_past_digits = True
            if thousands := len(digits.strip()) - len(digits.strip().rstrip(",")):
                value = value.scaleb(-3 * thousands).normalize()
        elif piece["plain"] == "%":
            value = value.scaleb(2)
        shown = piece["quoted"] or piece["escaped"] or piece["currency"] or piece["plain"] or ""
        before, after = (before, after + shown) if is_past_digits else (before + shown, after)
    before, after = before.strip(" .()"), after.strip(" ()")
    number = with_unit(f"{value:f}", before) if len(before) < 2 and before in SIGNS else f"{before} {value:f}"
    return with_unit(number, after)


def _clock(hours: int, minutes: int, seconds: int) -> str:
    return f"{hours}:{minutes:02}:{seconds:02}" if seconds else f"{hours}:{minutes:02}"
