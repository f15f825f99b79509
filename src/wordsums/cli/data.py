"""`wordsums data`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from wordsums.cli import options
from wordsums.cli.showing import printable, show_json
from wordsums.cli.tables import show_table
from wordsums.errors import UsageError

app = typer.Typer(help="List, download, show, convert and describe data sets.", no_args_is_help=True)

Source = Annotated[str, typer.Argument(metavar="DATASET", help="A name, NAME:SPLIT, or a file.", show_default=False)]


@app.command("list")
def list_sets(as_json: options.AsJson = False) -> None:
    """List the public data sets."""
    from wordsums.datasets import CATALOGUE
    from wordsums.datasets.download import data_folder

    folder = data_folder()
    rows = [
        {
            "name": dataset.name,
            "rows": dataset.rows,
            "present": dataset.is_present,
            "licence": dataset.licence,
            "description": dataset.description,
        }
        for dataset in CATALOGUE.values()
    ]
    if as_json:
        return show_json(rows)
    show_table(["Name", "Rows", "Present", "Licence", "Description"], [list(row.values()) for row in rows])
    typer.echo(f"\nTheir files are kept in {folder}", err=True)


@app.command()
def download(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="Left out: all of them.")] = None,
) -> None:
    """Download data sets now, for use offline. Each is checked against its checksum."""
    from wordsums.datasets import CATALOGUE

    if unknown := [name for name in names or () if name not in CATALOGUE]:
        raise UsageError(f"{printable(unknown[0])} is not a public data set. They are: {', '.join(CATALOGUE)}.")
    for name in names or CATALOGUE:
        for path in CATALOGUE[name].paths():
            typer.echo(f"{name}: {path}")


@app.command()
def show(
    source: Source,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="How many rows.")] = 5,
    row: Annotated[str | None, typer.Option("--id", metavar="ID", help="Only the row with this id.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show a data set's first rows."""
    from wordsums.datasets import load
    from wordsums.datasets.keys import key_text
    from wordsums.datasets.records import to_record
    from wordsums.expression import format_equation

    problems = [problem for problem in load(source) if row in (None, problem.id)]
    if not problems:
        raise UsageError(f"{source} has no row with the id {row!r}.")
    if as_json:
        return show_json([to_record(problem) for problem in problems[:limit]])
    for problem in problems[:limit]:
        equation = format_equation(problem.equation) if problem.equation else "no equation"
        answer = f"answer {key_text(problem)}" if problem.has_key else "no answer"
        typer.secho(printable(f"{problem.id}  {problem.kind}".strip()), bold=True)
        typer.echo(f"  {printable(problem.text)}\n  {printable(equation)}; {printable(answer)}\n")
    typer.echo(f"{min(limit, len(problems)):,} of {len(problems):,} rows", err=True)


@app.command()
def convert(
    source: Source,
    output: Annotated[Path, typer.Option(metavar="FILE", help="JSON Lines, JSON, CSV, TSV or XLSX, by extension.")],
    traversal: Annotated[Literal["pre", "in", "post"], typer.Option(help="The order of an equation's symbols.")] = "in",
    keep_all: Annotated[bool, typer.Option("--keep-all", help="Write every row as labelled, unaligned.")] = False,
) -> None:
    """Write a data set as a table, with each equation's numbers spelt as its text has them."""
    from wordsums.datasets import align_all, load
    from wordsums.datasets.records import to_record
    from wordsums.files import atomic_output, output_dialect, write_records

    dialect = output_dialect(output)
    with atomic_output(output, inputs=[source, source.rpartition(":")[0]]) as file:
        problems = load(source)
        kept, dropped = (problems, {}) if keep_all else align_all(problems)
        reasons = "".join(f"\n  {count:,} dropped: {reason}" for reason, count in dropped.items())
        if not kept:
            raise UsageError(f"No row of {source} can be aligned. To write them as they are, add --keep-all.{reasons}")
        write_records(file, (to_record(problem, traversal) for problem in kept), dialect)
    typer.echo(f"Wrote {len(kept):,} of {len(problems):,} rows to {output}{reasons}", err=True)


@app.command()
def stats(
    sources: Annotated[list[str], typer.Argument(metavar="DATASET...", help="One or more, side by side.")],
    by_kind: Annotated[bool, typer.Option("--by-kind", help="Add a column for each kind of row.")] = False,
    against: Annotated[str | None, typer.Option(metavar="DATASET", help="Count the rows that it has too.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Describe data sets: templates, operators, quantities, constants, words and overlaps."""
    from wordsums.datasets import load
    from wordsums.datasets.statistics import describe, overlap, subsets

    others = load(against) if against else None
    columns = {
        name: describe(problems) | ({"also_in_other": overlap(problems, others)} if others else {})
        for source in sources
        for name, problems in subsets(source, load(source), by_kind).items()
    }
    if as_json:
        return show_json(columns)
    show_table(["", *columns], _side_by_side(list(columns.values())))


def _side_by_side(columns: list[dict[str, Any]]) -> list[list[object]]:
    rows: list[list[object]] = []
    for key, first in columns[0].items():
        title = key.replace("_", " ")
        if isinstance(first, dict):
            for part in sorted({part for column in columns for part in column[key]}, key=lambda p: (len(p), p)):
                rows.append([f"{title}: {part.replace('_', ' ')}", *(column[key].get(part, 0) for column in columns)])
        else:
            rows.append([title, *(column[key] for column in columns)])
    return rows
