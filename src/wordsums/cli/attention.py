"""The work of `wordsums explain`, and its heat maps in the terminal."""

import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from wordsums.cli.plotting import save_plot
from wordsums.cli.progress import progress_bar
from wordsums.cli.showing import printable, show_json
from wordsums.cli.tables import show_table
from wordsums.datasets import load
from wordsums.evaluation import compare
from wordsums.evaluation.explaining.attention import HeatMap
from wordsums.evaluation.explaining.explanations import CLASSES, FORMAT_VERSION, Explanation, examples, explain
from wordsums.evaluation.running import predict
from wordsums.solving.solver import Solver

_MAX_WORDS = 4
_MIN_WEIGHT = 0.005
_BACKGROUNDS = (231, 195, 153, 117, 75, 33)
"""From white to blue, in a terminal's 256 colours."""


def explain_problem(text: str, names: Sequence[str], plot: Path | None, top_heads: int | None, as_json: bool) -> None:
    """Show each model's attention for one problem. The exit status is 1 if none of them answers."""
    explanations = [explain(solver, text, name, top_heads=top_heads) for name, solver in _open(names)]
    if plot:
        from wordsums.evaluation.explaining.heat_maps import attention_figure

        save_plot(attention_figure(explanations), plot)
    if as_json:
        show_json({"format_version": FORMAT_VERSION, "models": [one.to_json() for one in explanations]})
    else:
        _show(explanations)
    raise typer.Exit(0 if any(one.solution.tree for one in explanations) else 1)


def explain_dataset(
    dataset: str, names: Sequence[str], limit: int | None, most: int, top_heads: int | None, as_json: bool
) -> None:
    """Count the rows that both, one or neither of two models gets right, and explain a few of each."""
    problems, models = load(dataset), _open(names)
    with progress_bar("Solving") as on_progress:
        a, b = (predict(solver, problems[:limit], variants=0, on_progress=on_progress) for _, solver in models)
    counts = compare(a, b)
    chosen = [
        (key, problem, [explain(solver, problem.text, name, top_heads=top_heads) for name, solver in models])
        for key, found in examples(a, b, most).items()
        for problem in found
    ]
    if as_json:
        rows = [{"class": key, "text": p.text, "models": [one.to_json() for one in both]} for key, p, both in chosen]
        return show_json(counts | {"format_version": FORMAT_VERSION, "examples": rows})
    typer.echo(f"A: {printable(names[0])}\nB: {printable(names[1])}\n")
    shares = [(title, counts[key], f"{counts[key] / counts['rows']:.1%}") for key, title in CLASSES.items()]
    show_table(["Class", "Rows", "Share"], shares)
    for key, problem, both in chosen:
        typer.secho(f"\n{CLASSES[key]}. The answer is {problem.answer}.", bold=True, underline=True)
        typer.echo(printable(problem.text) + "\n")
        _show(both)


def _open(names: Sequence[str]) -> list[tuple[str, Solver]]:
    return [(name, Solver(None if name == "shipped" else name)) for name in names]


def _show(explanations: Sequence[Explanation]) -> None:
    for place, explanation in enumerate(explanations):
        name = typer.style(printable(explanation.model), bold=True)
        if place:
            typer.echo()
        typer.echo(f"{name}: {printable(explanation.outcome)}")
        if attention := explanation.attention:
            rows = [(symbol, _most_attended(attention, row)) for row, symbol in enumerate(attention.symbols)]
            show_table(["Writing", "Attends most to"], rows)
            if sys.stdout.isatty():
                _show_shaded(attention)


def _most_attended(attention: HeatMap, row: int) -> str:
    ranked = sorted(zip(attention.weights[row], attention.words, strict=True), reverse=True)[:_MAX_WORDS]
    return "   ".join(f"{word} {weight:.0%}" for weight, word in ranked if weight >= _MIN_WEIGHT)


def _show_shaded(attention: HeatMap) -> None:
    width = max(map(len, attention.symbols))
    for symbol, shades in zip(attention.symbols, attention.shades, strict=True):
        words = [
            typer.style(f"{printable(word)} ", fg=16, bg=_BACKGROUNDS[round(shade * (len(_BACKGROUNDS) - 1))])
            for word, shade in zip(attention.words, shades.tolist(), strict=True)
        ]
        typer.echo(f"{symbol:{width}}  {''.join(words)}")
