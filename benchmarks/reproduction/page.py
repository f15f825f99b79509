"""Write docs/reproduction.md from the results and the template in this folder."""

from functools import partial
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from wordsums.reproduction import summary
from wordsums.reproduction.pairs import pairs_table
from wordsums.reproduction.results import Result, read_results
from wordsums.reproduction.running import RESULTS
from wordsums.reproduction.tables import SWEEP, TABLES

HERE = Path(__file__).parent
PAGE = HERE.parent.parent / "docs" / "reproduction.md"
FIGURE = PAGE.parent / "images" / "mmtm-figure-3.png"
MAIN_TABLES = {"mmtm-1": ", SVAMP", "thesis-5.1": ""}
"""The tables of the overview, each with what its rows' labels leave out."""


def markdown(cells: list[list[str]]) -> str:
    """A header and rows as a Markdown table."""
    header, *rows = (f"| {' | '.join(row)} |" for row in cells)
    return "\n".join([header, "|" + "---|" * len(cells[0]), *rows])


def lines_run(results: list[Result], name: str) -> list[summary.Line]:
    """The lines of a table that have results. Those from earlier settings give way to any from the present ones."""
    lines = [line for line in summary.lines(TABLES[name], TABLES[name].rows, results) if line.results]
    renewed = {line.row.name for line in lines if not line.is_earlier}
    return [line for line in lines if not (line.is_earlier and line.row.name in renewed)]


def overview(results: list[Result]) -> str:
    """The runs of each paper's main table, with a verdict on each."""
    rows = [
        [
            line.row.label + data_set + line.label.removeprefix(line.row.label),
            line.claim(),
            line.ours(),
            line.written_share(),
            line.verdict(),
        ]
        for name, data_set in MAIN_TABLES.items()
        for line in lines_run(results, name)
    ]
    return markdown([["System", "Claim", "Ours", "Share of the schedule", "Verdict"], *rows])


def section(results: list[Result], name: str) -> str:
    """A table's title, and the rows of it that were run."""
    table, lines = TABLES[name], lines_run(results, name)
    blocks = [f"## {table.title}"]
    if lines:
        overall = summary.overall_table(lines, "Command", lambda line: f"`wordsums reproduce {name} {line.options()}`")
        blocks.append(markdown(overall))
    if lines and table.parts:
        blocks.append(markdown(summary.parts_table(lines)))
    if pairs := pairs_table(lines):
        blocks.append(markdown(pairs))
    return "\n\n".join(blocks)


def not_run(results: list[Result]) -> str:
    """Each table's command, with the names and claims of its rows that have no result."""
    items = []
    for name, table in TABLES.items():
        rows = [line.row for line in summary.lines(table, table.rows, results) if not line.results]
        names = [f"`{row.name}` ({row.claims[0]})" if row.claims else f"`{row.name}`" for row in rows]
        if names:
            items.append(f"- **`wordsums reproduce {name} --row NAME`**: {', '.join(names)}")
    return "\n".join(items)


def render() -> str:
    """The page."""
    results = read_results(HERE / RESULTS)
    environment = Environment(undefined=StrictUndefined, keep_trailing_newline=True)
    template = environment.from_string((HERE / "page.md.jinja").read_text(encoding="utf-8"))
    return template.render(overview=overview(results), table=partial(section, results), not_run=not_run(results))


if __name__ == "__main__":
    from wordsums.reproduction.sweep_plot import sweep_figure

    PAGE.write_text(render(), encoding="utf-8")
    sweep_figure(lines_run(read_results(HERE / RESULTS), SWEEP)).savefig(FIGURE, dpi=100)
