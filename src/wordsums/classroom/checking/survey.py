"""A first reading of a bank, without solving: what must be known before any of its keys is judged."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from wordsums.classroom.checking.choices import Numbering, numbering_of, separate_options
from wordsums.errors import FileError
from wordsums.files.banks.layout import Remarks, Skipped
from wordsums.files.banks.reading import Item, Layout, Sheet, read_sheets
from wordsums.files.copies.rewriting import table_width
from wordsums.files.output import is_stream
from wordsums.progress import OnProgress, no_progress


@dataclass(slots=True)
class _Part:
    """A table's section, or what a document has under one heading."""

    place: str
    positions: range
    has_keys: bool = False


@dataclass(slots=True)
class SheetSurvey:
    """What is known of one sheet, or of one of the tables that stand side by side on it."""

    name: str | None = None
    count: int = 0
    width: int = 0
    numbering: Numbering | None = None
    may_count_from_zero: bool = False
    """Whether it is JSON whose keys do not show if a quiz app counts the options from 0 or from 1."""
    parts: list[_Part] = field(default_factory=list)

    def is_keyless(self, position: int) -> bool:
        """Whether an item, counted from 0, lies in a part that has no keys at all."""
        return any(position in part.positions for part in self.parts if not part.has_keys)


def survey_bank(
    path: str | Path, layout: Layout | None, remarks: Remarks, on_progress: OnProgress = no_progress
) -> list[SheetSurvey]:
    """A survey of each sheet that `read_sheets` gives. What will not be checked is added to `remarks`."""
    if is_stream(path):
        raise FileError("A bank is read twice, so it must be a file, not a pipe.")
    surveys = [
        _survey(sheet) for sheet in read_sheets(path, layout, needs_keys=True, remarks=remarks, on_progress=on_progress)
    ]
    parts = [part for survey in surveys for part in survey.parts]
    if not parts:
        raise FileError(f"{path} holds no questions.")
    if any(part.has_keys for part in parts):
        reason = "No keys were found there, so our answers are given as a key."
        remarks.skipped += [Skipped(f"{part.place} and on", reason) for part in parts if not part.has_keys]
    return surveys


def _survey(sheet: Sheet) -> SheetSurvey:
    survey = SheetSurvey(sheet.table.dialect.sheet if sheet.table else None)
    fits: list[bool] = []

    def items() -> Iterator[Item]:
        for item in _counted(sheet, survey):
            if is_json and item.options and item.key.isdecimal() and len(item.key) == 1:
                fits.append(int(item.key) < len(item.options))
            yield separate_options(item)

    is_json = bool(sheet.table and not sheet.table.dialect.has_cells)
    survey.numbering = numbering_of(items())
    survey.may_count_from_zero = bool(fits) and all(fits) and survey.numbering in ("from_one", None)
    return survey


def _counted(sheet: Sheet, survey: SheetSurvey) -> Iterator[Item]:
    last: object = object()
    for row, item in sheet.rows:
        survey.width = max(survey.width, table_width(row))
        if item is None:
            continue
        if (owner := row.section if sheet.table else item.category) != last:
            survey.parts.append(_Part(item.label, range(survey.count, survey.count)))
        last, part = owner, survey.parts[-1]
        survey.count += 1
        part.positions = range(part.positions.start, survey.count)
        part.has_keys = part.has_keys or bool(item.key) or bool(item.fault and item.text)
        yield item
