"""`wordsums reproduce`."""

from pathlib import Path
from typing import Annotated

import typer

from wordsums.cli import llm
from wordsums.cli.plotting import check_plot, save_plot
from wordsums.cli.tables import show_table
from wordsums.errors import UsageError

_OUTPUT = Path("runs", "reproduction")


@llm.with_options
def reproduce(
    name: Annotated[str | None, typer.Argument(metavar="[TABLE]", help="Left out: list the tables.")] = None,
    patterns: Annotated[
        list[str] | None, typer.Option("--row", metavar="NAME", help="Only this row, or those like '*-svamp'.")
    ] = None,
    minutes: Annotated[float | None, typer.Option(help="Train each network for at most this long.")] = None,
    samples: Annotated[int | None, typer.Option(min=1, help="Train each network on this many samples.")] = None,
    folds: Annotated[int, typer.Option(metavar="N", min=1, max=5, help="Only the first N folds.")] = 5,
    seeds: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="Run the seeds from 0 to N - 1.")] = 1,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Test on a sample of N rows a fold.")] = None,
    recipe: Annotated[str | None, typer.Option(help="A recipe's name or file, in place of the rows' own.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override a key of the recipes.")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Keep everything here.")] = _OUTPUT,
    show: Annotated[bool, typer.Option("--show", help="Run nothing: show the claims and all stored results.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw mmtm-sweep: PNG, SVG or PDF.")] = None,
    rephraser: llm.Rephraser | None = None,
) -> None:
    """Rerun a table of one of the two papers. Run the same command again to resume."""
    from wordsums.cli.progress import progress_bar
    from wordsums.reproduction import summary
    from wordsums.reproduction.experiments import Conditions
    from wordsums.reproduction.pairs import pairs_table
    from wordsums.reproduction.results import read_results
    from wordsums.reproduction.running import RESULTS, Runner, jobs_of
    from wordsums.reproduction.tables import SWEEP, TABLES, table_named

    if plot:
        if name != SWEEP:
            raise UsageError(f"--plot draws only the table {SWEEP}.")
        check_plot(plot)
    if name is None:
        return show_table(["Table", "Rows", "Title"], [[t.name, len(t.rows), t.title] for t in TABLES.values()])
    table = table_named(name)
    rows = table.matching(patterns or [])
    if show:
        results = read_results(output / RESULTS)
    else:
        conditions = Conditions(
            recipe=recipe,
            overrides=_overrides(settings or []),
            minutes=minutes,
            samples=samples,
            limit=limit,
            llm_model=rephraser.chat.model if rephraser else None,
        )
        if not (jobs := [(row, job) for row in rows for job in jobs_of(row, conditions, folds, seeds)]):
            raise UsageError("These rows ask a language model. Give --llm-url, and the row's model as --llm-model.")
        results = Runner(output, progress_bar, rephraser).run(jobs)

    lines = summary.lines(table, rows, results)
    typer.secho(table.title, bold=True)
    overall = summary.overall_table(lines, "Options", summary.Line.options)
    parts = summary.parts_table(lines) if table.parts else []
    for header, *cells in filter(None, [overall, parts, pairs_table(lines)]):
        typer.echo()
        show_table(header, cells)
    if plot:
        from wordsums.reproduction.sweep_plot import sweep_figure

        save_plot(sweep_figure(lines), plot)


def _overrides(settings: list[str]) -> dict[str, object]:
    if not settings:
        return {}
    from wordsums.training.recipe import parse_override

    return dict(sorted(dict(map(parse_override, settings)).items()))
