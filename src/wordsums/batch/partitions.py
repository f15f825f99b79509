"""One partition of a data set: finding it, and a worker's task of reading, solving and writing it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any

from wordsums.batch.frames import COLUMN_TYPES, solution_columns
from wordsums.batch.job import InputOptions, Tally
from wordsums.batch.parcel import Parcel
from wordsums.batch.records import Record, beside, fields_of, kept_names
from wordsums.batch.stream import solve_chunk, solve_row
from wordsums.errors import FileError
from wordsums.files import atomic_output, json_line, open_problems
from wordsums.files.tables.headings import text_columns
from wordsums.solving.solution import Solution

PARQUET = ".parquet"
JSON_LINES = ".jsonl"
_MAX_ROWS = 10_000
"""Of a Parquet row group, in one partition."""


@dataclass(frozen=True)
class Partition:
    """A whole table, or one slice of one of a Parquet file's row groups."""

    path: Path
    group: int = 0
    slice: int = 0


def partitions_of(path: Path, reading: InputOptions) -> list[Partition]:
    """A file's partitions, in order. A file whose problems cannot be found is refused now, not hours later."""
    if path.suffix.lower() != PARQUET:
        with open_problems(path, **asdict(reading)):
            return [Partition(path)]
    with _parquet(path) as file:
        text_columns(file.schema_arrow.names, reading.text_column)
        sizes = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
    return [Partition(path, group, at // _MAX_ROWS) for group, n in enumerate(sizes) for at in range(0, n, _MAX_ROWS)]


def solve_partition(parcel: Parcel, reading: InputOptions, variants: int | None, task: tuple[Partition, Path]) -> None:
    """Write one partition's output, whole or not at all."""
    partition, target = task
    solve = _solve_parquet if partition.path.suffix.lower() == PARQUET else _solve_table
    with atomic_output(target) as file:
        solve(parcel, reading, variants, partition, file, target.suffix == PARQUET)


def tally_of(part: Path) -> Tally:
    """The statuses in a finished partition."""
    if part.suffix == PARQUET:
        with _parquet(part) as file:
            return Tally(file.read(["status"])["status"].to_pylist())
    with part.open("rb") as lines:
        return Tally(json.loads(line)["status"] for line in lines)


def _solve_parquet(
    parcel: Parcel, reading: InputOptions, variants: int | None, partition: Partition, out: IO[bytes], as_parquet: bool
) -> None:
    import pyarrow

    with _parquet(partition.path) as file:
        batches = file.iter_batches(_MAX_ROWS, row_groups=[partition.group])
        table = pyarrow.Table.from_batches(list(islice(batches, partition.slice, partition.slice + 1)))
    pieces = zip(*(table[n].to_pylist() for n in text_columns(table.column_names, reading.text_column)), strict=True)
    texts = [cells[0] if len(cells) == 1 else " ".join(map(str, filter(None, cells))) for cells in pieces]
    solutions = [solution.to_json() for solution in solve_chunk(parcel, variants, texts)]
    if as_parquet:
        _write_parquet(out, table, solutions)
    else:
        rows = json.loads(json.dumps(table.to_pylist(), default=str), parse_constant=lambda _: None)  # JSON has no NaN
        out.writelines(json_line(beside(*pair)) for pair in zip(rows, solutions, strict=True))


def _solve_table(
    parcel: Parcel, reading: InputOptions, variants: int | None, partition: Partition, out: IO[bytes], as_parquet: bool
) -> None:
    import pyarrow

    solver = parcel.open()
    texts, inputs, solutions = [], [], []
    with open_problems(partition.path, **asdict(reading)) as table:
        for row in table:
            text = table.text(row)
            solution = (
                Solution("error", row.error, "bad_input") if row.error else solve_row(solver, text, variants)
            ).to_json()
            if as_parquet:
                texts.append(text)
                inputs.append(json.dumps(fields_of(row), default=str))
                solutions.append(solution)
            else:
                out.write(json_line(beside(fields_of(row), solution)))
    if as_parquet:
        # Rows may differ in their fields, and all partitions must share one schema.
        _write_parquet(out, pyarrow.table({"text": _array(texts), "input": _array(inputs)}), solutions)


def _write_parquet(out: IO[bytes], table: Any, solutions: Sequence[Record]) -> None:
    import pyarrow.parquet

    table = table.rename_columns(list(kept_names(table.column_names, COLUMN_TYPES).values()))
    for name, cells in solution_columns(solutions).items():
        table = table.append_column(name, _array(cells, COLUMN_TYPES[name]))
    pyarrow.parquet.write_table(table.replace_schema_metadata(), out)


def _array(cells: list[Any], kind: str = "string") -> Any:
    import pyarrow

    if kind == "string":  # JSON can hold half of a surrogate pair, and Parquet cannot
        cells = [cell and cell.encode(errors="backslashreplace") for cell in cells]
    return pyarrow.array(cells, pyarrow.type_for_alias(kind))


@contextmanager
def _parquet(path: Path) -> Iterator[Any]:
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            yield file
    except (OSError, pyarrow.ArrowException, FileError) as error:
        raise FileError(f"Cannot read {path}: {error}") from None
