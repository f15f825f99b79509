"""`wordsums solve`."""

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wordsums.cli import llm, options
from wordsums.cli.showing import show_json, show_solution
from wordsums.english.inflecting import counted
from wordsums.errors import UsageError, WordsumsError

if TYPE_CHECKING:
    from wordsums.batch.job import Job
    from wordsums.solving.solution import Solution

_INPUT = "A file of problems: text, JSON Lines, JSON, CSV, TSV, XLSX, Parquet, a folder of partitions, or - for stdin."
_OUTPUT = "Where results go: .jsonl, .json, .csv, .tsv, .xlsx or .parquet. Default: JSON Lines on standard output."
_COLUMN = "The problems' column, by name, letter or number. Repeat it to join several."
_WORKERS = "How many processes solve. Default: the cores that may be used."
_PICTURE = "Write a bar model or a number line to this .svg file, if one fits."
_INTERRUPTED = 130


@llm.with_options
def solve(
    text: Annotated[str | None, typer.Argument(help="The problem, in quotes.", show_default=False)] = None,
    as_json: options.AsJson = False,
    equation: Annotated[str | None, typer.Option(metavar="EQ", help="Work from this equation, with no model.")] = None,
    hints: Annotated[bool, typer.Option("--hints", help="Print hints in place of the answer.")] = False,
    picture: Annotated[Path | None, typer.Option(metavar="FILE", help=_PICTURE, readable=False)] = None,
    variants: options.Variants = None,
    rule: options.VotingRule = None,
    threshold: options.Threshold = None,
    model: options.Model = None,
    checks: options.Checks = False,
    source: Annotated[Path | None, typer.Option("--input", "-i", metavar="FILE", help=_INPUT)] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT, readable=False)] = None,
    text_column: Annotated[list[str] | None, typer.Option(metavar="NAME", help=_COLUMN)] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="A workbook's sheet, by name or number.")] = None,
    format: Annotated[
        Literal["text", "jsonl", "json", "csv", "xlsx"] | None, typer.Option(help="The input's format.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The input's encoding, such as cp1252.")] = None,
    workers: Annotated[int | None, typer.Option(metavar="N", min=1, help=_WORKERS)] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Solve on this Dask cluster.")] = None,
    restart: Annotated[bool, typer.Option("--restart", help="Discard a stopped batch's work; do not resume.")] = False,
    rephraser: llm.Rephraser | None = None,
) -> None:
    """Solve a problem, or a file of them."""
    if (text is None) == (source is None):
        raise UsageError("Give either a problem in quotes, or a file of them with --input.")
    if source is None and any((output, text_column, sheet, format, encoding, workers, scheduler, restart)):
        raise UsageError("--output and the other options for files need --input. For one problem as JSON, use --json.")
    if source is not None and (equation is not None or hints or picture):
        raise UsageError("--equation, --hints and --picture are for one problem. A batch's JSON has each row's hints.")
    if picture and picture.suffix.lower() != ".svg":
        raise UsageError(f"A picture is written as SVG, so its name must end in .svg, unlike {picture.name}.")
    if equation is not None:
        raise _report(_by_equation(text or "", equation), picture, as_json=as_json, as_hints=hints)
    if rephraser and (scheduler or (workers or 1) > 1):
        raise UsageError("A language model is asked from one process: leave out --workers and --scheduler.")

    from wordsums.solving.solver import Solver, check_variants

    check_variants(variants)
    solver = Solver(model, threshold=threshold, rule=rule, rephraser=rephraser, checks=checks)
    if source is not None:
        from wordsums.batch import usable_cores
        from wordsums.batch.job import InputOptions, Job

        reading = InputOptions(tuple(text_column or ()), sheet, format, encoding)
        workers = workers or (1 if rephraser else usable_cores())
        _run_batch(Job(solver, source, output or Path("-"), reading, variants, workers, scheduler, restart))
        return
    raise _report(solver.solve(text or "", variants), picture, as_json=as_json, as_hints=hints)


def _by_equation(text: str, equation: str) -> "Solution":
    from wordsums.classroom.checking.equations import typed_equation
    from wordsums.files.banks.item import Item
    from wordsums.solving.presenting import solution_from

    return solution_from(text, typed_equation(Item(text, equation=equation)))


def _report(solution: "Solution", picture: Path | None, *, as_json: bool, as_hints: bool) -> typer.Exit:
    """Print one solution and write its pictures. Gives the way to exit."""
    solution = solution.illustrated() if picture else solution
    if as_json:
        show_json(solution.to_json())
    else:
        show_solution(solution, as_hints=as_hints)
    if picture:
        _write_pictures(solution, picture)
    return typer.Exit(1 if solution.status == "declined" else 0)


def _write_pictures(solution: "Solution", path: Path) -> None:
    """Each part's picture has the part's number in its name."""
    from wordsums.files.output import atomic_output

    pictures = {path.with_stem(f"{path.stem}-{place}"): part.picture for place, part in enumerate(solution.parts, 1)}
    drawn = {own: picture for own, picture in (pictures or {path: solution.picture}).items() if picture}
    for own, picture in drawn.items():
        with atomic_output(own) as file:
            file.write(picture.encode())
    typer.echo(f"Wrote {', '.join(map(str, drawn))}." if drawn else "No picture fits this problem.", err=True)


def _run_batch(job: "Job") -> None:
    from wordsums.batch.folders import is_partitioned, solve_folder
    from wordsums.batch.pools import WorkerError
    from wordsums.batch.tables import solve_table
    from wordsums.cli.progress import progress_bar
    from wordsums.files.output import WriteError

    run, label = (solve_folder, "Solving partitions") if is_partitioned(job) else (solve_table, "Solving")
    # Dask logs a traceback when it loses its scheduler, which is reported below in one line.
    logging.getLogger("distributed.client").addFilter(lambda record: not record.exc_info)
    is_printing = str(job.target) == "-"
    try:
        with progress_bar(label, is_shown=not (is_printing and sys.stdout.isatty())) as on_progress:
            tally = run(job, on_progress)
    except KeyboardInterrupt:
        typer.echo(_with_advice("Stopped before the end.", job), err=True)
        raise typer.Exit(_INTERRUPTED) from None
    except (WorkerError, WriteError) as error:
        raise WordsumsError(_with_advice(str(error), job)) from None
    counts = [f"{tally[status]:,} {status}" for status in ("solved", "unsure", "declined", "error") if tally[status]]
    rows = counted(tally.total(), "row")
    typer.echo(
        f"Wrote {rows}{'' if is_printing else f' to {job.target}'}: {', '.join(counts) or 'no problems'}.", err=True
    )


def _with_advice(message: str, job: "Job") -> str:
    if not job.unfinished.exists():
        return message
    return f"{message} The work so far is in {job.unfinished}: run the same command again to resume."
