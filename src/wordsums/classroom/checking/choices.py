"""Multiple choice: options inside a text, and the option that a key names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from wordsums.classroom.checking.keys import read_key, split_key
from wordsums.files.banks.item import LETTERS, Item
from wordsums.text.markup import to_plain
from wordsums.text.quantities import MAX_CHARACTERS
from wordsums.text.sentences import is_question

Numbering = Literal["value", "from_one", "from_zero"]
"""What a bank's keys mean when they are small whole numbers."""

_MOST_OPTION_WORDS = 7
_LETTERED = re.compile(r"(?<![^\s?:;,.|])(?:[(\[]([a-h])[)\]]|([a-h])(?: ?\)|[.:](?!m\b)| [-=] )) ?", re.IGNORECASE)
_NUMBERED = re.compile(r"(?<![^\s?:;])(?:\(([1-8])\)|([1-8])(?:\)|\.(?= ))) ?")
_HEADING = re.compile(r"(?:options|(?:answer )?choices|(?:choose|select|circle|pick)(?: [a-z]+){0,3}) ?[:.]\s*$", re.I)
_LIST = re.compile(r"\b(?:options|choices|choose(?: from| one)?) ?: ?(.+)$", re.IGNORECASE)
_NONE_OF_THESE = re.compile(r"\W*(?:none|neither)(?: of (?:the |these|them).*)?\W*|\W*not (?:here|given)\W*", re.I)
_LETTER_KEY = re.compile(r"(?:(?:option|choice|answer)[ :_]*)?[(\[]?([a-z])(?:[)\].]*|(?:[)\].:]| [-=(]) ?(.+))", re.I)


@dataclass(frozen=True, slots=True)
class Choice:
    """The options that a key names, by their places from 0. With `is_ambiguous`, it names only one of them."""

    places: tuple[int, ...] = ()
    is_ambiguous: bool = False


def separate_options(item: Item) -> Item:
    """The item with any options taken out of its text, and without their labels."""
    if len(item.text) > 2 * MAX_CHARACTERS:
        return item
    plain = to_plain(item.text).text
    for marks, labels in ((_LETTERED, "abcdefgh"), (_NUMBERED, "12345678")):
        stem, options = _labelled(plain, marks, labels)
        # "Find 10% of (a) 50 (b) 80" has parts, and so its key has several amounts.
        has_parts = split_key(item.key, len(options)) and read_key(item.key).fault and not _letters(item.key)
        if options and not has_parts:
            return replace(item, text=stem, options=_without_labels(item.options) or options)
    if (listed := _LIST.search(plain)) and _are_options(options := _split_list(listed[1])):
        return replace(item, text=plain[: listed.start()].strip(" ("), options=item.options or options)
    return replace(item, options=_without_labels(item.options))


def is_none_of_these(option: str) -> bool:
    """Whether an option says that the others are wrong."""
    return bool(_NONE_OF_THESE.fullmatch(option))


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
    wanted = {amount.value for amount in read_key(key, decimal_comma=item.decimal_comma).amounts[:1]}
    options = (read_key(option, decimal_comma=item.decimal_comma).amounts[:1] for option in item.options)
    return same or [place for place, amounts in enumerate(options) if wanted & {amount.value for amount in amounts}]


def _either(by_label: list[int], by_value: list[int], item: Item) -> Choice:
    by_label = [place for place in by_label if 0 <= place < len(item.options)]
    places = by_label if set(by_label) & set(by_value) else [*by_label, *by_value[:1]]
    return Choice(tuple(places), len(places) > 1)


def _labelled(plain: str, pattern: re.Pattern[str], labels: str) -> tuple[str, tuple[str, ...]]:
    """A text's stem, and the options that end it."""
    marks: list[re.Match[str]] = []
    for mark in pattern.finditer(plain):
        label = (mark[1] or mark[2]).lower()
        if label == labels[0]:
            marks = [mark]
        elif marks and label == labels[len(marks) : len(marks) + 1]:
            marks.append(mark)
    if len(marks) < 2:
        return plain, ()
    first, second = (plain[: mark.start()].lower().split()[-1:] for mark in marks[:2])
    if first == second and re.fullmatch("[a-z]+", "".join(first)):
        return plain, ()  # names, as in "Bus A: 30 seats, Bus B: 40 seats"
    ends = [*(mark.start() for mark in marks[1:]), len(plain)]
    options = tuple(
        plain[mark.end() : end].strip(" ,;|").removesuffix(" or").rstrip(".,")
        for mark, end in zip(marks, ends, strict=True)
    )
    stem = _HEADING.sub("", plain[: marks[0].start()]).strip()
    return (stem, options) if stem and _are_options(options) else (plain, ())


def _split_list(text: str) -> tuple[str, ...]:
    return tuple(option.strip(" .)") for option in re.split(r" ?[;|] ?|, (?:or )?| or | / ", text))


def _are_options(options: tuple[str, ...]) -> bool:
    """Options are short and ask nothing, unlike a problem's parts."""
    return len(options) > 1 and all(
        option
        and len(option.split()) <= _MOST_OPTION_WORDS
        and not re.match(r"(?:in|on|at|if|for|after) ", option)
        and not (is_question(option) and re.search(r"[?_]|[a-z]{3}", option))
        for option in options
    )


def _without_labels(options: tuple[str, ...]) -> tuple[str, ...]:
    marks = [_LETTERED.match(option) for option in options]
    if all(mark and (mark[1] or mark[2]).upper() == letter for mark, letter in zip(marks, LETTERS, strict=False)):
        return tuple(option[mark.end() :] for option, mark in zip(options, marks, strict=True) if mark)
    return options
