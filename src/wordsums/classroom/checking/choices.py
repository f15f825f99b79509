"""Multiple choice: options inside a text, and the option that a key names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from wordsums.classroom.checking.parts import split_key
from wordsums.files.banks.item import LETTERS, Item
from wordsums.text.layout import lay_out
from wordsums.text.options import needs_options, without_labels
from wordsums.text.quantities import MAX_CHARACTERS
from wordsums.text.stated.statement import read_statement

Numbering = Literal["value", "from_one", "from_zero"]
"""What a bank's keys mean when they are small whole numbers."""

_MOST_SHOWN = 8
_LETTER_KEY = re.compile(r"(?:(?:option|choice|answer)[ :_]*)?[(\[]?([a-z])(?:[)\].]*|(?:[)\].:]| [-=(]) ?(.+))", re.I)


@dataclass(frozen=True, slots=True)
class Choice:
    """The options that a key names, by their places from 0. With `is_ambiguous`, it names only one of them."""

    places: tuple[int, ...] = ()
    is_ambiguous: bool = False


def separate_options(item: Item) -> Item:
    """The item with its options apart and unlabelled. They stay in its text too if the question needs them."""
    if len(item.text) > 2 * MAX_CHARACTERS:
        return item
    layout = lay_out(item.text)
    stored, options = without_labels(item.options), tuple(option.text for option in layout.options)
    if not options and 1 < len(stored) <= _MOST_SHOWN and needs_options(layout.plain.text):
        lines = (f"{letter}. {' '.join(option.split())}" for letter, option in zip(LETTERS, stored, strict=False))
        return replace(item, text="\n".join([item.text, *lines]), options=stored)
    if not options or _answers_each(item.key, options):
        return replace(item, options=stored)
    text = item.text if layout.shows_options else item.text[: layout.options_start]
    return replace(item, text=text, options=stored or options)


def _answers_each(key: str, options: tuple[str, ...]) -> bool:
    """Whether a key has an amount for each "option", which shows that they are the parts of a question."""
    is_one_answer = not read_statement(key).fault or _letters(key) or key.strip() in options
    return not is_one_answer and bool(split_key(key, len(options)))


def named_by_key(item: Item, numbering: Numbering | None = None) -> Choice:
    """Which options the key names, by letter, position or value."""
    if letters := _letters(item.key):
        places = tuple(LETTERS.index(letter) for letter in letters)
        return Choice(places) if max(places) < len(item.options) else Choice()
    if (lettered := _LETTER_KEY.fullmatch(item.key.strip())) and lettered[2]:
        return _either([LETTERS.index(lettered[1].upper())], _by_value(lettered[2].rstrip(")"), item), item)
    if position := re.fullmatch(r"(?:option|choice) ?(\d\d?)", item.key.strip(), re.IGNORECASE):
        return _either([int(position[1]) - 1], [], item)
    values, number = _by_value(item.key, item), _small_number(item)
    if number is None or numbering == "value":
        return Choice(tuple(values[:1]))
    return _either([number - (numbering != "from_zero")], [] if numbering else values, item)


def numbering_of(items: Iterable[Item]) -> Numbering | None:
    """How a bank's keys name options, if all the keys that show it say the same."""
    signs: set[Numbering] = set()
    for item in items:
        if item.options and not _LETTER_KEY.fullmatch(item.key.strip()):
            number, is_value = _small_number(item), bool(_by_value(item.key, item))
            if is_value != (number is not None):
                signs.add("value" if is_value else "from_one" if number else "from_zero")
    if signs == {"from_one", "from_zero"}:
        return "from_zero"
    return signs.pop() if len(signs) == 1 else None


def _letters(key: str) -> list[str]:
    found = [_LETTER_KEY.fullmatch(piece) for piece in re.split(r" ?[,;&] ?| and ", key.strip())]
    letters = [letter[1].upper() for letter in found if letter and not letter[2]]
    return letters if len(letters) == len(found) and set(letters) <= set(LETTERS) else []


def _small_number(item: Item) -> int | None:
    number = re.fullmatch(r"\(?([0-9]{1,2})(?:\.0|\))?", item.key.strip())
    return int(number[1]) if number and int(number[1]) <= len(item.options) else None


def _by_value(key: str, item: Item) -> list[int]:
    same = [place for place, option in enumerate(item.options) if option.casefold() == key.strip().casefold()]
    return same or [place for place, option in enumerate(item.options) if _is_amount_of(key, option, item)]


def _is_amount_of(key: str, option: str, item: Item) -> bool:
    """Whether a key gives an option's number, and no other unit than the option's."""
    readings = (read_statement(text, decimal_comma=item.decimal_comma).amounts[:1] for text in (key, option))
    return any(
        (said.value, said.remainder) == (offered.value, offered.remainder) and said.unit in (None, offered.unit)
        for said, offered in zip(*readings, strict=False)
    )


def _either(by_label: list[int], by_value: list[int], item: Item) -> Choice:
    by_label = [place for place in by_label if 0 <= place < len(item.options)]
    places = by_label if set(by_label) & set(by_value) else [*by_label, *by_value[:1]]
    return Choice(tuple(places), len(places) > 1)
