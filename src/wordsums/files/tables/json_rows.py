"""Rows from JSON Lines and JSON."""

import json
import math
from collections.abc import Iterable, Iterator
from typing import Any

from wordsums.errors import FileError
from wordsums.files.tables.headings import header_score, listed
from wordsums.files.tables.table import Row


def _finite(number: str) -> float | str:
    return value if math.isfinite(value := float(number)) else number


# NaN and Infinity are not JSON, so they must not reach an output file as numbers.
_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=lambda _: None, strict=False)


def is_json(text: str) -> bool:
    """Whether the text is one whole JSON value."""
    try:
        _DECODER.decode(text)
    except (ValueError, RecursionError):
        return False
    return True


def read_json_lines(lines: Iterable[str]) -> Iterator[Row]:
    """A row for each line."""
    return (json_row(number, line) for number, line in enumerate(lines, 1))


def json_row(number: int, line: str) -> Row:
    """One line of JSON Lines."""
    line = line.lstrip("\ufeff").strip()  # files joined end to end keep their byte-order marks
    try:
        return _row(number, _DECODER.decode(line), "Line") if line else Row(number)
    except (ValueError, RecursionError) as error:
        return Row(number, [line], error=f"Line {number} is not valid JSON: {_cause(error)}.")


def read_json(text: str) -> list[Row]:
    """A row for each item of a list, which may lie inside an object."""
    try:
        value = _DECODER.decode(text) if text.strip() else []
    except (ValueError, RecursionError) as error:
        where = f"Line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "This"
        raise FileError(f"{where} is not valid JSON: {_cause(error)}.") from None
    return [_row(number, item, "Item") for number, item in enumerate(_items(value), 1)]


def _items(value: Any) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    lists = [name for name, inner in value.items() if isinstance(inner, list)]
    if header_score([name for name in value if name not in lists], ()) or not lists:
        return [value]
    named = [name for name in lists if header_score([name], ())] or lists
    if len(named) > 1:
        raise FileError(f"The JSON holds several lists ({listed(named)}). Save the problems' list by itself.")
    return list(value[named[0]])


def _row(number: int, value: Any, noun: str) -> Row:
    if isinstance(value, str):
        return Row(number, fields={"text": value})
    if isinstance(value, dict) and value:
        return Row(number, fields=value)
    return Row(number, [value], error=f'{noun} {number} is not an object such as {{"text": "..."}}.')


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
    return "it is nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
