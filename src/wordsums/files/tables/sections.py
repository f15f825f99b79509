"""Finding where a table's sections start, and which column holds their problems if no heading says so."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from wordsums.errors import FileError
from wordsums.files.tables import headings
from wordsums.files.tables.headings import TEXT_FLAG, is_blank
from wordsums.files.tables.rows import Row, Section
from wordsums.files.wording import is_problem, looks_like_problem

_Cells = Sequence[Any]
_MOST_WORDS_OF_A_LABEL = 2


def first_section(rows: Sequence[Row], chosen: Sequence[str]) -> tuple[Section, int]:
    """The section that these filled rows open with, and the line on which it starts: its header's, if it has one."""
    cells = [row.cells for row in rows]
    place = headings.find_header(cells, chosen)
    if place is None:
        place = next((place for place, row in enumerate(cells) if _is_keyed_header(row)), None)
    if place is None or _starts_unheaded(cells[:place]):
        place = _first_full_row(cells)
        if any(map(_is_wording, cells[place])):
            return _unheaded(cells[place:], chosen), rows[place].line
    return headed_section(cells[place], cells[place + 1 :], chosen), rows[place].line


def headed_section(header: _Cells, below: Sequence[_Cells], chosen: Sequence[str]) -> Section:
    """The section under a header."""
    sample = _sample(below, chosen)
    columns = headings.column_names(header)
    if not chosen and not headings.header_score(header, ()) and _is_keyed_header(header):
        place = _problems_place(sample)
        if place is not None and place < len(columns):
            return Section(columns, [columns[place]], header, sample)
    return Section(columns, headings.text_columns(columns, chosen, has_cells=True), header, sample)


def is_header(cells: _Cells, chosen: Sequence[str]) -> bool:
    """Whether a row in the middle of a table is a new header."""
    if any(map(looks_like_problem, cells)):
        return False
    score = headings.header_score(cells, chosen)
    return bool(score and score[0] > 1 and not any(map(is_problem, cells))) or _is_keyed_header(cells)


def _is_keyed_header(cells: _Cells) -> bool:
    """Whether a row of headings names a column of keys, whatever it calls the problems."""
    names = [cell for cell in cells if not is_blank(cell)]
    if [headings.plain_name(name) for name in names[:2]] == ["q", "a"]:
        return True
    return len(names) > 1 and any(map(headings.names_keys, names)) and all(map(headings.looks_like_heading, names))


def _is_wording(cell: Any) -> bool:
    return looks_like_problem(cell) or is_problem(cell)


def _starts_unheaded(above: Sequence[_Cells]) -> bool:
    """Whether there are problems with keys above the first header."""
    return any(_filled(cells) > 1 and any(is_problem(cell) and "?" in cell for cell in cells) for cells in above)


def _sample(rows: Sequence[_Cells], chosen: Sequence[str]) -> list[_Cells]:
    own = list(takewhile(lambda cells: not is_header(cells, chosen), rows))
    return [cells for cells in own if any(map(_is_wording, cells))] or own


def _unheaded(rows: Sequence[_Cells], chosen: Sequence[str]) -> Section:
    sample = _sample(rows, chosen)
    width = len(rows[0]) if _filled(rows[0]) == 1 else max(map(len, sample))
    if chosen:
        columns = headings.column_names([], width)
        return Section(columns, headings.text_columns(columns, chosen, has_cells=True), sample=sample)
    place = _problems_place(sample if _filled(rows[0]) > 1 else rows[:1])
    if place is None:
        raise FileError(f"The table seems to have no header. Give the problems' column by its letter with {TEXT_FLAG}.")
    return Section(headings.column_names([*[None] * place, "text"], width), ["text"], sample=sample)


def _problems_place(sample: Sequence[_Cells]) -> int | None:
    """The column of problems, if it is plain: no other has as many, and none before it holds the start of one."""
    counts = Counter(place for cells in sample for place, cell in enumerate(cells) if _is_wording(cell))
    asking = Counter(place for cells in sample for place, cell in enumerate(cells) if "?" in str(cell))
    likely = [place for place, count in (asking or counts).items() if 2 * count > max((asking or counts).values())]
    if not likely or (asking and len(likely) > 1):
        return None
    place = min(likely)
    before = (str(cell) for cells in sample for cell in cells[:place])
    is_cut = any(len(text.split()) > _MOST_WORDS_OF_A_LABEL and re.search(r"\d", text) for text in before)
    return None if is_cut else place


def _first_full_row(rows: Sequence[_Cells]) -> int:
    """Skip titles: rows of one cell above rows of more."""
    for place, cells in enumerate(rows):
        if _filled(cells) > 1:
            return place
        if any(map(looks_like_problem, cells)) and not any(_filled(below) > 1 for below in rows[place:]):
            return max(place - 1, 0)
        if any(map(is_problem, cells)):
            return place
    return 0


def _filled(cells: _Cells) -> int:
    return sum(not is_blank(cell) for cell in cells)
