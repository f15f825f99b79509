"""Files of predictions: our own, which carry their labels, and other systems'."""

import logging
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordsums.datasets.own import naming_row, plain_table
from wordsums.datasets.records import columns_by_name, from_record, named
from wordsums.errors import FileError, UsageError
from wordsums.evaluation.predictions import Prediction
from wordsums.files import Row
from wordsums.files.tables.json_rows import read_json, read_json_lines
from wordsums.problem import Problem

_TABLES = (".csv", ".tsv", ".xlsx")
_MISSING = {"status": "error", "reason": "The file has no prediction for this problem."}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Entry:
    path: Path
    row: Row
    where: str
    fields: dict[str, Any]

    def beside(self, problem: Problem | None) -> Prediction:
        with naming_row(self.path, self.row, self.where):
            if problem is None:
                if not isinstance(label := self.fields.get("label"), dict):
                    raise UsageError("The row carries no label, so the data set must be named.")
                problem = from_record(str(self.fields.get("text", "")), named(label | {"id": self.fields.get("id")}))
            return Prediction.of(problem, self.row.fields)


def read_predictions(path: str | Path, problems: Sequence[Problem] | None = None) -> list[Prediction]:
    """A file's predictions, beside their own labels or beside these problems, one for each.

    Rows are found by `text` or `id`, whichever finds more, or by place if they have neither. A problem with no row
    counts as wrong.
    """
    entries = _entries(Path(path))
    if problems is None:
        return [entry.beside(None) for entry in entries]
    found = _match(entries, problems, path)
    if missing := found.count(None):
        log.warning("Warning: %s has no prediction for %s of the %s problems.", path, missing, len(problems))
    return [e.beside(p) if e else Prediction.of(p, _MISSING) for e, p in zip(found, problems, strict=True)]


def _match(entries: Sequence[_Entry], problems: Sequence[Problem], path: str | Path) -> Sequence[_Entry | None]:
    if not any("text" in entry.fields or "id" in entry.fields for entry in entries):
        if len(entries) != len(problems):
            raise FileError(f"{path} has {len(entries):,} rows for {len(problems):,} problems, and no id or text.")
        return entries
    # Our own files hold each text as it was, so a shared id alone would be a coincidence.
    keys = ["text"] if isinstance(entries[0].fields.get("label"), dict) else ["text", "id"]
    found = min((_match_by(key, entries, problems) for key in keys), key=lambda found: found.count(None))
    if not any(found):
        raise FileError(f"No row of {path} has the {' or '.join(keys)} of a problem in the data set.")
    return found


def _match_by(key: str, entries: Sequence[_Entry], problems: Sequence[Problem]) -> list[_Entry | None]:
    waiting: defaultdict[str, deque[_Entry]] = defaultdict(deque)
    for entry in entries:
        if key in entry.fields:
            waiting[str(entry.fields[key])].append(entry)
    return [queue.popleft() if (queue := waiting[getattr(problem, key).strip()]) else None for problem in problems]


def _entries(path: Path) -> list[_Entry]:
    entries = []
    for row, where in _rows(path):
        with naming_row(path, row, where):
            entries.append(_Entry(path, row, where, named(row.fields)))
    if not any(
        {"answer", "equation", "status", "value", "option", "parts"} & columns_by_name(tuple(e.row.fields)).keys()
        for e in entries
    ):
        raise FileError(f"{path} holds no predictions: no row has an answer or an equation.")
    return entries


def _rows(path: Path) -> list[tuple[Row, str]]:
    if path.suffix.lower() in _TABLES:
        with plain_table(path, text_column="answer") as table:
            return [(row, table.where(row)) for row in table]
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise FileError(f"Cannot read {path}: {getattr(error, 'strerror', 'it is not UTF-8 text')}.") from None
    if text.lstrip().startswith("["):
        return [(row, f"Item {row.line}") for row in read_json(text)]
    return [(row, f"Line {row.line}") for row in read_json_lines(text.split("\n")) if row.is_item]
