"""Solutions as the typed columns of a data frame or a Parquet file."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any

from wordsums.batch.parcel import Parcel
from wordsums.batch.records import ANSWER_COLUMNS, Record, by_part, kept_names
from wordsums.batch.stream import solve_chunk
from wordsums.errors import UsageError, require_extra
from wordsums.files.tables.headings import listed
from wordsums.solving.solver import Solver, check_variants

COLUMN_TYPES = {
    "status": "string",
    "answer": "float64",
    "exact": "string",
    "unit": "string",
    "equation": "string",
    "confidence": "float64",
    "reason": "string",
    "solution": "string",
    **dict.fromkeys((*ANSWER_COLUMNS, "code"), "string"),
}


def solution_columns(solutions: Sequence[Record]) -> dict[str, list[Any]]:
    """The values under `COLUMN_TYPES`, from solutions' JSON forms. `solution` holds each one whole."""
    columns = {name: [solution.get(name) for solution in solutions] for name in COLUMN_TYPES}
    columns["answer"] = [None if answer is None else float(str(answer)) for answer in columns["answer"]]
    for name in ANSWER_COLUMNS:
        columns[name] = [by_part(s["parts"], name) if s.get("parts") else s.get(name) for s in solutions]
    return columns | {"solution": [json.dumps(solution) for solution in solutions]}


def solve_dataframe(solver: Solver, frame: Any, *, column: str = "text", variants: int | None = None) -> Any:
    """A Dask or pandas DataFrame with solutions' columns added. A Dask one stays lazy, and keeps its partitions."""
    require_extra("cluster", "pandas")
    check_variants(variants)
    if column not in frame.columns:
        raise UsageError(f"There is no column {column!r}. The columns are: {listed(list(frame.columns))}.")
    solve = partial(_solve_partition, Parcel.of(solver), column, variants)
    if hasattr(frame, "map_partitions"):
        return frame.map_partitions(solve, meta=_with_solutions(frame._meta, []))
    return solve(frame)


def _solve_partition(parcel: Parcel, column: str, variants: int | None, frame: Any) -> Any:
    texts = frame[column].astype(object).where(frame[column].notna(), None)
    return _with_solutions(frame, [solution.to_json() for solution in solve_chunk(parcel, variants, texts)])


def _with_solutions(frame: Any, solutions: Sequence[Record]) -> Any:
    import pandas

    ours = {name: pandas.array(cells, dtype=COLUMN_TYPES[name]) for name, cells in solution_columns(solutions).items()}
    return frame.rename(columns=kept_names(frame.columns, COLUMN_TYPES)).assign(**ours)
