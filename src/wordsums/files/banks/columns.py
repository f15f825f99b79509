"""A section's rows as items: which columns hold what."""

import datetime
import re
from dataclasses import replace

from wordsums.files.banks import options
from wordsums.files.banks.cells import is_unit, read_tolerance, typed, with_unit
from wordsums.files.banks.item import Item
from wordsums.files.banks.key_column import named_key_column, unnamed_key_column
from wordsums.files.banks.layout import Layout
from wordsums.files.tables.headings import EQUATION_NAMES, plain_name
from wordsums.files.tables.pages import UNSAVED_FORMULA
from wordsums.files.tables.rows import Row, Section
from wordsums.text.marks import part_marks
from wordsums.units.currencies import SIGN
from wordsums.units.measures import unit_named

DATE_FAULT = "The key is a date. A spreadsheet turns a fraction such as 3/4 into one, unless the cell is set to text."

_TYPED_KINDS = ("typing", "fillintheblank", "fillintheblanks")
_UNMARKED_KINDS = ("poll", "openended", "draw")


class Columns:
    """Where a section keeps each part of an item."""

    def __init__(self, section: Section, layout: Layout, *, needs_keys: bool) -> None:
        self.section = section
        self.key = named_key_column(section, layout.key_column)
        self._equation = section.find(EQUATION_NAMES, layout.equation_column, flag="--equation-column")
        self._options = options.option_columns(section, layout.option_columns, self.key)
        self._tolerance = self._first("tolerance", "error margin", "margin of error")
        self._steps = self._first("steps")
        self._name = self._first("id", "name", "title", "question id", "question name")
        self._category = self._first("category", "topic")
        self._other_keys = self._first("also accepted", "also accept")
        self._unit = self._first("unit", "units", "answer unit", "answer units")
        if self._unit and section.sample and not any(is_unit(typed(cell)) for cell in section.values(self._unit)):
            self._unit = None
        self._kind = self._first("question type")
        is_timed = self._first("time limit", "time in seconds") is not None
        self._is_quiz_app = len(self._options) > 1 and (is_timed or "(s)" in (self.key or ""))
        if self.key is None:
            taken = [self._equation, self._tolerance, self._steps, *self._options]
            taken += [column for column in section.columns if options.is_distractor(column)]
            self.key = unnamed_key_column(section, taken, needs_keys=needs_keys)

    def item(self, row: Row, text: str) -> Item:
        """The item of a row without an error, whose problem is `text`."""
        item = Item(
            text,
            self._typed(row, self.key),
            tolerance=read_tolerance(self._typed(row, self._tolerance)) or None,
            equation=self._typed(row, self._equation) or None,
            steps=tuple(filter(None, re.split(r"\s*[;\n]\s*", self._typed(row, self._steps)))),
            name=self._typed(row, self._name),
            category=self._typed(row, self._category),
            other_keys=tuple(filter(None, self._typed(row, self._other_keys).split(" | "))),
            fault=self._fault(row),
        )
        return self._with_unit(self._with_answers(item, row), row)

    def _first(self, *names: str) -> str | None:
        wanted = set(map(plain_name, names))
        return next((column for column in self.section.columns if plain_name(column) in wanted), None)

    def _with_answers(self, item: Item, row: Row) -> Item:
        key = row.fields.get(self.key or "")
        if isinstance(key, list) and key and all(isinstance(entry, dict) for entry in key):
            return options.with_listed_options(replace(item, key=""), key)
        if len(self._options) == 1:
            item = options.with_listed_options(item, row.fields.get(self._options[0] or ""))
        else:
            item = options.with_options(item, [self._typed(row, column) for column in self._options])
        if self._is_quiz_app:
            kinds = {plain_name(cell) for name, cell in row.fields.items() if name not in self._options}
            if (kind := plain_name(self._typed(row, self._kind))) in _UNMARKED_KINDS:
                return replace(item, fault=f"A question of the type {kind!r} has no key.")
            return options.as_in_quiz_app(item, is_typed=not kinds.isdisjoint(_TYPED_KINDS))
        is_plural = plain_name(self.key).endswith("answers")
        if isinstance(key, list) and key and is_plural and not item.options and not _has_parts(item.text):
            return replace(item, key=typed(key[0]), other_keys=tuple(map(typed, key[1:])))
        return item

    def _with_unit(self, item: Item, row: Row) -> Item:
        """A unit from a column of its own, or from a heading such as `Answer (cm)`, joins a key that has none."""
        remark = re.search(r"\((?:in )?(\S+)\)$", self.key or "")
        in_heading = remark[1] if remark and remark[1] != "s" and unit_named(remark[1]) else ""
        unit = self._typed(row, self._unit) or in_heading
        is_plain_unit = self.section.sample or is_unit(unit)
        if not is_plain_unit or item.options or not re.search(r"\w|%|" + SIGN, unit):
            return item
        if not re.search(r"[\d½¼¾]$", item.key) or re.search(SIGN, item.key):
            return item
        return replace(item, key=with_unit(item.key, unit))

    def _format(self, row: Row, column: str | None) -> str:
        return dict(zip(self.section.columns, row.formats, strict=False)).get(column or "", "")

    def _typed(self, row: Row, column: str | None) -> str:
        return typed(row.fields.get(column), self._format(row, column)) if column else ""

    def _fault(self, row: Row) -> str | None:
        if isinstance(row.fields.get(self.key or ""), datetime.date):
            return DATE_FAULT
        if self._format(row, self.key) == UNSAVED_FORMULA:
            return "The key is a formula with no saved value. Open the workbook and save it again."
        if re.search(r"[1-9]", margin := self._typed(row, self._tolerance)) and read_tolerance(margin) is None:
            return f"The tolerance {margin[:40]!r} is not a plain number."
        return None


def _has_parts(text: str) -> bool:
    return text.count("?") > 1 or bool(part_marks(" ".join(text.split())))
