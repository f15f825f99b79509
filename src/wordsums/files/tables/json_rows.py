"""Rows from JSON Lines and JSON."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wordsums.errors import FileError
from wordsums.files.tables.headings import OPTION_LISTS, STORIES, header_score, listed, plain_name
from wordsums.files.tables.rows import Row
from wordsums.files.wording import looks_like_problem

_MOST_NESTED = 6
_TITLES = ("title", "name", "topic", "category")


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


def read_json(text: str, chosen: Sequence[str] = ()) -> list[Row]:
    """A row for each item of a list. Lists may lie inside objects, whose names or titles become a `category`."""
    try:
        value = _DECODER.decode(text) if text.strip() else []
    except (ValueError, RecursionError) as error:
        where = f"Line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "This"
        raise FileError(f"{where} is not valid JSON: {_cause(error)}.") from None
    return [_row(number, item, "Item") for number, item in enumerate(_items(value, chosen), 1)]


def _items(value: Any, chosen: Sequence[str]) -> list[Any]:
    groups = list(_groups(value, "", {}, chosen, _MOST_NESTED))
    if len({title for title, _ in groups}) > 1:
        return [_filed(item, title) for title, items in groups for item in items]
    if groups:
        return [item for _, items in groups for item in items]
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    lists = [name for name, inner in value.items() if isinstance(inner, list)]
    if len(lists) > 1:
        raise FileError(f"The JSON holds several lists ({listed(lists)}). Save the problems' list by itself.")
    return list(value[lists[0]]) if lists else [value]


def _groups(
    value: Any, title: str, story: dict[str, str], chosen: Sequence[str], depth: int
) -> Iterator[tuple[str, list[Any]]]:
    """Each run of questions with its title. A story that some questions share is given to each."""
    if not depth:
        return
    if isinstance(value, list):
        inner = [list(_groups(entry, title, story, chosen, depth - 1)) for entry in value]
        if any(inner) or any(looks_like_problem(entry) and "?" in entry for entry in value):
            for entry, groups in zip(value, inner, strict=True):
                yield from groups or [(title, [entry])]
    elif isinstance(value, dict):
        texts = {name: text for name, text in value.items() if isinstance(text, str)}
        is_question = header_score(list(texts), chosen) is not None
        own_title = next((texts[name] for name in texts if plain_name(name) in _TITLES), None)
        shared = story | {name: text for name, text in texts.items() if plain_name(name) in STORIES}
        groups = []
        for name, held in value.items():
            if _lists_questions(name, held, is_in_question=is_question):
                groups += list(_groups(held, own_title or title, shared, chosen, depth - 1)) or [(title, held)]
            elif not is_question and plain_name(name) not in OPTION_LISTS:
                groups += _groups(held, own_title or name, shared, chosen, depth - 1)
        yield from groups or ([(title, [story | value])] if is_question else [])


def _lists_questions(name: str, value: Any, *, is_in_question: bool) -> bool:
    """Whether a field's name says that it does. An object with a text of its own may be a story for several."""
    if not isinstance(value, list) or not value:
        return False
    if is_in_question:
        return plain_name(name) in ("questions", "problems") and isinstance(value[0], dict)
    return header_score([name], ()) is not None


def _filed(item: Any, title: str) -> Any:
    return {"category": title} | item if isinstance(item, dict) and item else item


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
