"""A row's multiple-choice options, and the keys that quiz apps keep among them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from wordsums.errors import FileError
from wordsums.files.banks.cells import typed
from wordsums.files.banks.item import LETTERS, Item
from wordsums.files.tables.headings import OPTION_LISTS, plain_name
from wordsums.files.tables.rows import Section

_FLAG = "--option-column"
_OPTION = re.compile(r"(?:option|opt|choice|answer|answeroption|answerchoice|alternative|)([a-h1-8])")
_DISTRACTOR = re.compile(r"(?:(?:incorrect|wrong)(?:answer|option)|distractor)(?:s|\d)?")
_WORDINGS = ("text", "answertext", "optiontext", "answer", "option", "choice", "content", "value", "label")
_FLAGS = ("correct", "iscorrect", "right", "isright", "isanswer", "weight", "answerweight", "fraction")
_LABELS = ("id", "key", "letter", "label")


def option_columns(section: Section, chosen: Sequence[str], key: str | None) -> list[str | None]:
    """The columns of options, in order, with None for a letter that has no column."""
    taken = (key, *section.text_columns)
    if chosen:
        return _chosen(section, chosen, taken)
    free = {plain_name(column): column for column in reversed(section.columns) if column not in taken}
    marks = {found[1]: column for name, column in free.items() if (found := _OPTION.fullmatch(name))}
    for series in ("abcdefgh", "12345678"):
        # Two columns called just a and b are more likely a problem's numbers.
        if {*series[: 2 + (plain_name(marks.get(series[0])) == series[0])]} <= marks.keys():
            return [marks.get(mark) for mark in series]
    return [next((free[name] for name in OPTION_LISTS if name in free), None)]


def is_distractor(column: str) -> bool:
    """Whether a column holds answers that are wrong on purpose."""
    return bool(_DISTRACTOR.fullmatch(plain_name(column)))


def _chosen(section: Section, chosen: Sequence[str], taken: Sequence[str | None]) -> list[str | None]:
    """Letters are the spreadsheet's, unless they then take in the problem or the key and are headings too."""
    if all(choice in section.columns for choice in chosen):
        try:
            plain = replace(section, text_columns=())
            if any(plain.find((), choice, flag=_FLAG) in taken for choice in chosen):
                return list(chosen)
        except FileError:
            return list(chosen)
    return [section.find((), choice, flag=_FLAG) for choice in chosen]


def with_listed_options(item: Item, cell: Any) -> Item:
    """The item with the options that one cell or field holds. Those that are flagged as right become its key."""
    if not isinstance(cell, list | dict):
        return with_options(item, _listed(typed(cell)))
    entries = list(cell.values()) if isinstance(cell, dict) else cell
    labels = list(cell) if isinstance(cell, dict) else [_field(entry, _LABELS) for entry in entries]
    item = with_options(item, [typed(_field(e, _WORDINGS) if isinstance(e, dict) else e) for e in entries])
    flagged = [letter for letter, entry in zip(LETTERS, entries, strict=False) if _is_flagged(entry)]
    named = [letter for letter, label in zip(LETTERS, labels, strict=False) if item.key and typed(label) == item.key]
    if named and item.key not in item.options:
        return replace(item, key=named[0])
    return replace(item, key=item.key or ", ".join(flagged))


def with_options(item: Item, options: Sequence[str]) -> Item:
    """The item with these options. A blank between two of them keeps its letter."""
    kept = list(options[: len(LETTERS)])
    while kept and not kept[-1]:
        kept.pop()
    return replace(item, options=tuple(kept))


def as_in_quiz_app(item: Item, *, is_typed: bool) -> Item:
    """A row of Kahoot's, Blooket's or Quizizz's sheet. Its key counts options from 1; a typed answer has no options."""
    if is_typed and (accepted := [option for option in item.options if option]):
        return replace(item, key=accepted[0], other_keys=tuple(accepted[1:]), options=())
    # A spreadsheet that writes decimals with a comma stores the key "1,2" as a number.
    positions = re.split(r" ?[,;.] ?| ", item.key)
    if all(re.fullmatch("[1-8]", position) and int(position) <= len(item.options) for position in positions):
        return replace(item, key=", ".join(LETTERS[int(position) - 1] for position in positions))
    return item


def _field(entry: Any, names: Sequence[str]) -> Any:
    fields = {plain_name(name): value for name, value in entry.items()} if isinstance(entry, Mapping) else {}
    return next((fields[name] for name in names if name in fields), None)


def _is_flagged(entry: Any) -> bool:
    return typed(_field(entry, _FLAGS)).lower() in ("true", "yes", "1", "100")


def _listed(cell: str) -> list[str]:
    """Options in one cell: `12 | 14`, `12; 14`, `A) 12 B) 14`, a line each, or `["12", "14"]`."""
    cell = cell.strip("[]")
    labelled = re.split(r"(?:^|(?<=[\s,;|]))\(?[A-Ha-h] ?[).:] ?", cell)
    if len(labelled) > 2 and not labelled[0]:
        pieces = labelled[1:]
    else:
        pieces = next((cell.split(mark) for mark in ("\n", "|", ";", ", ") if mark in cell), cell.split(","))
    return [piece.strip(" \r\n\t,;|\"'") for piece in pieces]
