"""Output rows: a user's fields beside a solution's."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from wordsums.files import Row

Record = Mapping[str, Any]

KEPT_PREFIX = "input_"
SHEET_COLUMNS = ("status", "answer", "exact", "unit", "equation", "steps", "confidence", "reason")


def kept_names(names: Iterable[Any], ours: Collection[str]) -> dict[Any, Any]:
    """What each of a user's columns is called beside ours: `answer` becomes `input_answer`."""
    kept = {name: name for name in names}
    for name in [name for name in kept if name in ours]:
        while kept[name] in kept:
            kept[name] = KEPT_PREFIX + kept[name]
    return kept


def beside(fields: Mapping[str, Any], ours: Mapping[str, Any]) -> Record:
    """A user's fields, then ours."""
    return {kept: fields[name] for name, kept in kept_names(fields, ours).items()} | dict(ours)


def fields_of(row: Row) -> Record:
    """A row's fields. A line too broken to have any is kept as it stands."""
    return row.fields or {"input_line": next(iter(row.cells), None)}


def sheet_cells(solution: Mapping[str, Any]) -> list[Any]:
    """A solution's JSON form under `SHEET_COLUMNS`. Where a text asks several questions, a cell has a line for each."""
    cells = {**solution, "steps": "; ".join(solution["steps"])}
    if solution["parts"]:
        parts = [dict(zip(SHEET_COLUMNS, sheet_cells(part), strict=True)) for part in solution["parts"]]
        for name in set(SHEET_COLUMNS) - {"status", "reason"}:
            lines = ["" if part[name] is None else part[name] for part in parts]
            cells[name] = "\n".join(f"({place}) {line}".strip() for place, line in enumerate(lines, 1))
    return [cells[name] for name in SHEET_COLUMNS]
