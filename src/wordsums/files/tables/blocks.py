"""Tables that stand side by side on one sheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any

from wordsums.files.tables.dialect import Dialect
from wordsums.files.tables.headings import STORIES, TEXT_NAMES, find_header, is_blank, names_keys, plain_name
from wordsums.files.tables.rows import Row
from wordsums.files.tables.table import Table, read_head
from wordsums.files.wording import is_problem

_Cells = Sequence[Any]
_QUESTION_NAMES = {plain_name(name) for name in TEXT_NAMES} - STORIES


def tables_of(rows: Iterable[Row], dialect: Dialect, chosen: Sequence[str]) -> list[Table]:
    """The table that some rows make, or each of those that stand side by side in them, unless a column is `chosen`."""
    rest = iter(rows)
    head = read_head(rest)
    starts = _starts([row.cells for row in head if row.is_filled]) if dialect.has_cells and not chosen else []
    if not starts:
        return [Table(chain(head, rest), dialect, chosen)]
    every = [*head, *rest]
    blocks = [range(*ends) for ends in pairwise([0, *starts, max(len(row.cells) for row in every)])]
    return [Table(_within(block, every), dialect, block=block) for block in blocks]


def _within(block: range, rows: Iterable[Row]) -> Iterator[Row]:
    """The rows with their cells in place, and those outside a block of columns blank."""
    for row in rows:
        cells = [cell if place in block else None for place, cell in enumerate(row.cells)]
        yield replace(row, cells=cells, whole_cells=row.cells)


def _starts(rows: Sequence[_Cells]) -> list[int]:
    """The first column of each table after the first."""
    header = find_header(rows, ())
    questions = [] if header is None else _headed_questions(rows[header])
    if len(questions) < 2:
        questions = _questions_by_content(rows, () if header is None else rows[header])
    if len(questions) < 2:
        return []
    body = [cells for cells in rows[header or 0 :] if sum(not is_blank(cell) for cell in cells) > 1]
    filled = {place for cells in body for place, cell in enumerate(cells) if not is_blank(cell)}
    lead = questions[0] - min(filled)  # columns such as a number stand before each question
    starts = []
    for left, right in pairwise(questions):
        gaps = [place for place in range(left + 1, right) if place not in filled]
        starts.append(gaps[-1] + 1 if gaps else max(right - lead, left + 1))
    return starts


def _headed_questions(header: _Cells) -> list[int]:
    """The columns of questions, if their headings are the same, and each or none has a column of keys beside it."""
    places = [place for place, cell in enumerate(header) if plain_name(cell) in _QUESTION_NAMES]
    if len({plain_name(header[place]) for place in places}) > 1:
        places = []
    for ends in ([*places, len(header)], [0, *places]):
        if len({any(map(names_keys, header[start:end])) for start, end in pairwise(ends)}) == 1:
            return places
    return []


def _questions_by_content(rows: Sequence[_Cells], header: _Cells) -> list[int]:
    """The columns of questions, if each has a column of something else straight after it."""
    body = [cells for cells in rows if any(map(_is_question, cells))]

    def column(place: int) -> list[Any]:
        return [cells[place] for cells in body if place < len(cells) and not is_blank(cells[place])]

    width = max(map(len, body), default=0)
    places = [place for place in range(width) if 2 * sum(map(_is_question, column(place))) >= len(column(place)) > 0]
    headed = [place for place in places if place < len(header) and not is_blank(header[place])]
    if len(headed) > 1 and not all(place + 1 < len(header) and names_keys(header[place + 1]) for place in headed):
        return []  # a column of hints, say
    return places if all(column(place + 1) and place + 1 not in places for place in places) else []


def _is_question(cell: Any) -> bool:
    return is_problem(cell) and "?" in cell
