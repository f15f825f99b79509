"""The questions of a document, with their keys, from its lines and tables."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from wordsums.errors import FileError
from wordsums.files.banks.documents.answer_key import AnswerKey, key_table_lines
from wordsums.files.banks.documents.entries import items_of
from wordsums.files.banks.documents.lines import Block, Grid, key_heading, label_of, split_off_answer
from wordsums.files.banks.documents.outline import Entry, Outline
from wordsums.files.banks.item import Item
from wordsums.files.banks.layout import Layout, Remarks, Skipped
from wordsums.files.banks.table_items import TableItems
from wordsums.files.tables.blocks import tables_of
from wordsums.files.tables.dialect import Dialect
from wordsums.files.tables.headings import names_keys
from wordsums.files.tables.opening import column_list
from wordsums.files.tables.rows import Row
from wordsums.files.tables.table import Table
from wordsums.files.wording import is_problem, looks_like_problem


def items_in(blocks: Iterable[Block], layout: Layout, remarks: Remarks, noun: str) -> list[Item]:
    """A document's questions. `noun` is what a place is counted in where there are no numbers, such as `line`."""
    reader = _Reader(layout, remarks)
    blocks = list(blocks)
    bare_key = _start_of_bare_key(blocks)
    for number, block in enumerate(blocks):
        if number == bare_key:
            reader.start_key()
        if isinstance(block, str):
            following = next((line for line in blocks[number + 1 : number + 3] if line), "")
            reader.add_line(block, f"{noun} {number + 1}", following if isinstance(following, str) else "")
        else:
            reader.add_table(block)
    reader.end_key()
    return items_of(reader.outline.entries, remarks)


class _Reader:
    """Sends each line and table to the questions, or to the key that follows them."""

    def __init__(self, layout: Layout, remarks: Remarks) -> None:
        self.outline = Outline()
        self._layout, self._remarks = layout, remarks
        self._key: AnswerKey | None = None
        self._answered = 0
        self._tables = 0

    def start_key(self) -> None:
        questions = self.outline.entries[self._answered :]
        if self._key is None and any(is_problem(entry.text) for entry in questions):
            self._key = AnswerKey(questions, self.outline.heading if len(questions) < 2 else "")
            self._answered = len(self.outline.entries)
            self.outline.close()

    def end_key(self) -> None:
        if self._key:
            self._key.give_out(self._remarks)
            self.outline.heading, self._key = self._key.heading, None

    def add_line(self, line: str, place: str, following: str = "") -> None:
        is_styled = line.startswith("# ")
        line = re.sub(r"\s{3,}", "\t", line.removeprefix("# ").strip())
        if self._key is None and self._takes_list_of_answers(line):
            return
        if (rest := key_heading(line)) is not None and _opens_key(line, rest or following):
            self.start_key()
            line = rest if self._key else line
        if self._key and self._key.is_ended_by(line):
            self.end_key()
        for piece in split_off_answer(line):
            if self._key:
                self._key.add(piece, place, is_styled=is_styled and label_of(piece) is None, following=following)
            else:
                self.outline.add(piece, place, is_styled=is_styled, following=following)

    def _takes_list_of_answers(self, line: str) -> bool:
        """Read `Answers: 11, 12, 9`, if that is one for each question so far."""
        if not (found := re.fullmatch(r"answers ?: ?(?!\(?1[.)-])(.+)", line, re.IGNORECASE)):
            return False
        answers = re.split(r"; ?|, ", found[1].rstrip("."))
        questions = [entry for entry in self.outline.entries[self._answered :] if is_problem(entry.text)]
        if len(answers) != len(questions) or any(entry.keys for entry in questions):
            return False
        for entry, answer in zip(questions, answers, strict=True):
            entry.listed_key = answer
        self._answered = len(self.outline.entries)
        self.outline.close()
        return True

    def add_table(self, grid: Grid) -> None:
        self._tables += 1
        place = f"table {self._tables}"
        cells = [cell for row in grid for cell in row if cell]
        has_problems = any(map(is_problem, cells))
        if not has_problems and any(map(names_keys, cells)) and key_table_lines(grid):
            self.start_key()
        if self._key and not any(map(self._key.is_ended_by, cells)):
            lines = key_table_lines(grid) or _lines_of(cells)
        elif has_problems and self._adds_questions(grid, place):
            return
        elif has_problems or any(map(looks_like_problem, cells)):  # a table that only lays the page out
            lines = [line for row in grid for line in _laid_out(row)]
        else:
            if re.search(r"\d", "".join(cells)) and not re.match(r"(?i)name|date|class", cells[0]):
                self.outline.add_data([" | ".join(row) for row in grid], place)
            return
        for line, following in zip(lines, [*lines[1:], ""], strict=False):
            self.add_line(line, place, following)

    def _adds_questions(self, grid: Grid, place: str) -> bool:
        """Read a table that has a question in each row."""
        self.end_key()
        if any(sum(bool(label_of(cell) and is_problem(cell) and "?" in cell) for cell in row) > 1 for row in grid):
            return False
        rows = (Row(number, cells) for number, cells in enumerate(grid, 1))
        try:
            tables = tables_of(rows, Dialect("docx"), column_list(self._layout.text_column))
        except FileError as error:
            if any(map(names_keys, grid[0])):
                self._remarks.skipped.append(Skipped(place, str(error)))
                return True
            return False
        unheaded = [table for table in tables if table.section.header is None]
        if any(len(table.columns) == 1 or not _has_plain_rows(table) for table in unheaded):
            return False
        self.outline.close()
        each = (TableItems(table, self._layout, self._remarks, f"{place}, ", needs_keys=True) for table in tables)
        for row, item in chain.from_iterable(each):
            if item:
                first = next(cell for cell in row.cells if cell is not None)
                label = label_of(item.text) or label_of(f"{first.rstrip('.)')}.")
                number = label.number if label else None
                self.outline.entries.append(Entry(item.place, self.outline.heading, number, item=item))
        return True


def _opens_key(heading: str, following: str) -> bool:
    """`Answers` above `a) 12` belongs to one question, and `Key` above a sentence to a pictogram."""
    is_legend = heading.lower().partition(":")[0] == "key" and re.search(r"=|[a-z]{3} .*\d", following[:100])
    is_own = re.match(r"\(?a[.)]", following)
    return label_of(heading) is None and not is_own and not (is_legend and label_of(following) is None)


def _has_plain_rows(table: Table) -> bool:
    """Whether the cells beside the questions hold bare keys, and not lines such as `Answer: ____`."""
    cells = (cell for row in table.section.sample for cell in row)
    return not any(re.search(r"(?im)^answer\b|^\W*__+\W*\w*$", cell) for cell in cells)


def _lines_of(cells: Iterable[str]) -> list[str]:
    return [line for cell in cells for line in cell.split("\n")]


def _laid_out(row: list[str]) -> Iterator[str]:
    """A row's cells as lines, where a cell that has only a number labels the next."""
    cells = list(filter(None, row))
    if len(cells) > 1 and cells[0].rstrip(".)").isdecimal():
        cells[:2] = [f"{cells[0].rstrip('.)')}. {cells[1]}"]
    for cell in cells:
        yield from [*cell.split("\n"), ""]


def _start_of_bare_key(blocks: list[Block]) -> int | None:
    """Where a key without a heading starts: a second and last list, as long as the first, that asks nothing."""
    labels = [
        (place, label) for place, line in enumerate(blocks) if isinstance(line, str) and (label := label_of(line))
    ]
    half = len(labels) // 2
    questions, answers = labels[:half], labels[half:]
    if half < 2 or [label.number for _, label in questions] != [label.number for _, label in answers]:
        return None
    if any("?" in line or "__" in line for line in blocks[answers[0][0] :]):
        return None
    return None if any(is_problem(label.rest) and "=" not in label.rest[:-1] for _, label in answers) else answers[0][0]
