"""Output rows: a user's fields beside a solution's."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from wordsums.files import Row

Record = Mapping[str, Any]

KEPT_PREFIX = "input_"
ANSWER_COLUMNS = ("answer_kind", "value", "written", "option")
SHEET_COLUMNS = (
    "status",
    "answer",
    "exact",
    "unit",
    "equation",
    "steps",
    "confidence",
    "reason",
    *ANSWER_COLUMNS,
    "code",
)

_OF_THE_WHOLE = ("status", "reason", "code")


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
    cells = {**solution, "steps": _steps(solution)}
    if solution["parts"]:
        parts = [{**part, "steps": _steps(part)} for part in solution["parts"]]
        cells |= {name: by_part(parts, name) for name in SHEET_COLUMNS if name not in _OF_THE_WHOLE}
    return [cells.get(name) for name in SHEET_COLUMNS]


def by_part(parts: Sequence[Mapping[str, Any]], name: str) -> str | None:
    """A line for each part's field, after the part's own label or else its number. None if no part has the field."""
    if all(part.get(name) is None for part in parts):
        return None
    return "\n".join(
        f"({part.get('part_label') or place}) {'' if part.get(name) is None else part[name]}".strip()
        for place, part in enumerate(parts, 1)
    )


def _steps(solution: Mapping[str, Any]) -> str:
    return "; ".join(solution["steps"])
