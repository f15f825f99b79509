"""A workbook's separate sheet of answers, which belong to another sheet's questions by number."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from wordsums.errors import FileError
from wordsums.files.banks.cells import typed
from wordsums.files.banks.columns import Columns
from wordsums.files.banks.documents.lines import label_of
from wordsums.files.banks.item import Item
from wordsums.files.banks.layout import Layout, Remarks, Skipped
from wordsums.files.tables.headings import column_names, is_blank, names_keys, plain_name
from wordsums.files.tables.pages import Page
from wordsums.files.tables.rows import Row, Section
from wordsums.files.wording import is_problem

_NUMBER = re.compile(r"(?:q|qn|question|no)?\.? ?#?\(?(\d{1,4}) ?\(?([a-h]?)[.):]?", re.IGNORECASE)
_NUMBER_HEADING = re.compile(r"(?:question|q|qn|problem|item|serial|s)?(?:id|no|number)?|column[a-z]")
_ABOUT_KEYS = re.compile(r"\b(?:answers?|key|solutions?|mark(?:ing)? scheme|memo)\b", re.IGNORECASE)

Rows = Iterator[tuple[Row, Item | None]]


class AnswerSheet:
    """The keys of a sheet that has a number and an answer in each row."""

    def __init__(self, name: str, keys: dict[str, Item]) -> None:
        self.name, self._keys = name, keys

    def given_to(self, tables: Iterable[Rows], remarks: Remarks) -> list[Rows]:
        """The rows of a sheet's tables, in which each item that has no key takes the one with its number."""
        numbered = [
            [(row, item, _question_number(row, item) if item else None) for row, item in rows] for rows in tables
        ]
        counts = Counter(number for rows in numbered for _, _, number in rows)
        left = dict(self._keys)

        def keyed(item: Item | None, number: str | None) -> Item | None:
            if item and not item.key and number in left and counts[number] == 1:
                return _with_key(item, left.pop(number))
            return item

        given: list[Rows] = [iter([(row, keyed(item, number)) for row, item, number in rows]) for rows in numbered]
        if len(left) < len(self._keys):
            remarks.notes.append(f"The keys on sheet {self.name} were matched to the questions by number.")
        if left:
            reason = "Each needs just one question that has its number and no key of its own."
            remarks.skipped.append(Skipped(f"{len(left)} of the answers on sheet {self.name}", reason))
        return given


def answer_sheets(pages: Sequence[Page]) -> dict[str, AnswerSheet]:
    """The sheets of answers, by the name of the sheet of questions that each plainly belongs to."""
    if len(pages) < 2 or not any(_ABOUT_KEYS.search(page.name) for page in pages):
        return {}
    asking = [page.name for page in pages if any(is_problem(cell) for row in page.rows() for cell in row.cells)]
    found: dict[str, list[AnswerSheet]] = {}
    for page in pages:
        if page.name not in asking and (keys := _keys_on(page)):
            namesakes = [name for name in asking if plain_name(name) == plain_name(_ABOUT_KEYS.sub("", page.name))]
            if len(owners := namesakes or asking) == 1:
                found.setdefault(owners[0], []).append(AnswerSheet(page.name, keys))
    return {name: sheets[0] for name, sheets in found.items() if len(sheets) == 1}


def _keys_on(page: Page) -> dict[str, Item] | None:
    """None unless the sheet is named as a key, and each of its rows has a number of its own."""
    if not _ABOUT_KEYS.search(page.name):
        return None
    rows = list(dropwhile(lambda row: sum(not is_blank(cell) for cell in row.cells) < 2, page.rows()))
    if not rows:
        return None
    start = next(place for place, cell in enumerate(rows[0].cells) if not is_blank(cell))
    header = rows.pop(0).cells if any(map(names_keys, rows[0].cells)) else None
    if header is None and any(len(row.cells) > start + 2 for row in rows):
        return None
    names = column_names(header or [*[None] * (start + 1), "answer"])
    section = Section(names, [names[start]], header, [row.cells for row in rows])
    try:
        columns = Columns(section, Layout(), needs_keys=False)
    except FileError:
        return None
    rows = [replace(row, fields=dict(zip(names, row.cells, strict=False))) for row in rows]
    keys = {_number(row.fields.get(names[start])): columns.item(row, "") for row in rows}
    return keys if columns.key and "" not in keys and len(keys) == len(rows) else None


def _question_number(row: Row, item: Item) -> str:
    """The number that starts its text, or else the one in a column such as `No.`."""
    if label := label_of(item.text):
        return label.number
    numbers = (_number(cell) for name, cell in row.fields.items() if _NUMBER_HEADING.fullmatch(plain_name(name)))
    return next(filter(None, numbers), "")


def _number(cell: object) -> str:
    found = _NUMBER.fullmatch(typed(cell))
    return f"{int(found[1])}{found[2].lower()}" if found else ""


def _with_key(item: Item, key: Item) -> Item:
    return replace(
        item,
        key=key.key,
        other_keys=key.other_keys,
        tolerance=item.tolerance or key.tolerance,
        equation=item.equation or key.equation,
        fault=item.fault or key.fault,
    )
