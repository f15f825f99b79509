"""Marking a class's sheet, which has a row for each pupil and a column for each question."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Any

from wordsums.classroom.marking import forms
from wordsums.classroom.marking.marked import Marked, unmarked
from wordsums.classroom.marking.results import Pupil, QuestionResult, Results
from wordsums.classroom.marking.schemes import Scheme
from wordsums.errors import FileError
from wordsums.files import Row
from wordsums.files.banks.cells import typed
from wordsums.files.banks.item import Item
from wordsums.files.tables.headings import HEAD_ROWS, listed
from wordsums.progress import OnProgress

_TOTALS = ("Marks", "Out of", "Left to the teacher")
_SUMMARIES = ("Share right", "Commonest mistake")


def texts_of(row: Row) -> list[str]:
    """A row's cells as their author sees them."""
    return [_as_typed(cell, row.formats[place] if row.formats else "") for place, cell in enumerate(row.cells)]


def _as_typed(cell: Any, number_format: str) -> str:
    """Google Sheets stores a typed 3/4 as a date, in a format that still shows it as it was typed."""
    order = re.fullmatch(r'([dm])+["\\]?/"?[dm]+', number_format.lower())
    if order and isinstance(cell, date):
        return f"{cell.month}/{cell.day}" if order[1] == "m" else f"{cell.day}/{cell.month}"
    return typed(cell, number_format)


class ClassSheet:
    """The rows of a sheet. The marks of an earlier run are left out, so that new ones replace them."""

    def __init__(self, rows: Sequence[Row], bank: Sequence[Item]) -> None:
        filled = [row for row in rows if any(texts_of(row))]
        header, self._questions = _find_header(filled, bank)
        self._headings, self._width = _own_headings(header), len(header.cells)
        self._above = [row for row in filled if row.line < header.line]
        self._rows = [row for row in filled if row.line > header.line and texts_of(row)[0] not in _SUMMARIES]
        self._version = forms.version_column(self._headings, self._questions)
        if unread := [row.error for row in rows if row.error and not row.cells]:
            raise FileError(unread[0])
        if not self._rows:
            raise FileError("The sheet has its questions, but no pupil's responses.")

    def mark(self, scheme: Callable[[Item], Scheme], on_progress: OnProgress) -> Results:
        """Mark every pupil."""
        names, results = forms.name_columns(self._headings, self._questions), Results()
        for row in self._rows:
            cells = self._padded(texts_of(row), "")
            responses = [cells[question.place] for question in self._questions]
            marks = [self._marked(question, cells, row, scheme) for question in self._questions]
            name = " ".join(dict.fromkeys(cells[place] for place in names if cells[place])) or f"Row {row.line}"
            results.pupils.append(Pupil(name, responses, marks))
            results.counts.update(marked.mark for marked in marks)
            on_progress(len(results.pupils), len(self._rows))
        for place, question in enumerate(self._questions):
            note = next(filter(None, (scheme(item).note for item in question.items.values())), None)
            results.questions.append(QuestionResult(question.heading, [p.marks[place] for p in results.pupils], note))
        if others := forms.unmarked_headings(self._headings, self._questions):
            results.notes.append(f"These columns were not taken for questions: {listed(others)}.")
        return results

    def with_marks(self, results: Results) -> Iterator[list[Any]]:
        """The sheet's rows with totals and marks beside them, and each question's summary below its marks."""
        width, numbers = len(self._headings), range(1, len(self._questions) + 1)
        yield from (list(row.cells) for row in self._above)
        yield [
            *self._headings,
            *_TOTALS,
            *(f"Q{n} {what}" for n in numbers for what in ("mark", "mistake", "feedback")),
        ]
        for row, pupil in zip(self._rows, results.pupils, strict=True):
            cells = self._padded(list(row.cells), None)
            for question, response in zip(self._questions, pupil.responses, strict=True):
                cells[question.place] = response
            totals = [pupil.count("right"), len(pupil.marks), pupil.count("cannot_tell")]
            yield [*cells, *totals, *(cell for marked in pupil.marks for cell in _cells(marked))]
        shares, mistakes = ([label, *[None] * (width + len(_TOTALS) - 1)] for label in _SUMMARIES)
        for result in results.questions:
            shares += [None if result.share_right is None else f"{result.share_right:.0%}", None, result.note]
            mistakes += [None, result.commonest_mistake, None]
        yield from ([], shares, mistakes)

    def _padded(self, cells: list[Any], blank: Any) -> list[Any]:
        return [*cells, *[blank] * len(self._headings)][: len(self._headings)]

    def _marked(self, question: forms.Question, cells: list[str], row: Row, scheme: Callable[[Item], Scheme]) -> Marked:
        if any(texts_of(row)[self._width :]):
            return unmarked(f"Row {row.line} has more cells than there are headings, so its answers may have moved.")
        version = "" if self._version is None else re.sub(r"(?i)version|\W", "", cells[self._version]).upper()
        item = question.items.get("") or question.items.get(version)
        if item is None:
            return unmarked(f"The worksheet has no version {version!r}.")
        return scheme(item).mark(cells[question.place])


def _find_header(rows: Sequence[Row], bank: Sequence[Item]) -> tuple[Row, list[forms.Question]]:
    """The first row that has questions. One filled cell above wider rows is a title."""
    counts = [sum(map(bool, texts_of(row))) for row in rows[:HEAD_ROWS]]
    for row, count in zip(rows, counts, strict=False):
        if count >= min(2, max(counts)):
            if questions := forms.questions_in(_own_headings(row), bank):
                return row, questions
            if count == max(counts):
                break
    raise FileError(
        "No heading is a maths question or a question's number, and no column is called 'response'. "
        "Export the responses with a pupil in each row and a question in each column."
    )


def _own_headings(header: Row) -> list[str]:
    headings = texts_of(header)
    ends = (at for at in range(len(headings)) if tuple(headings[at : at + len(_TOTALS)]) == _TOTALS)
    return headings[: next(ends, None)]


def _cells(marked: Marked) -> list[str | None]:
    return [marked.mark, marked.mistake, marked.note if marked.mark == "cannot_tell" else marked.feedback]
