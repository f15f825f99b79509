"""`wordsums vary`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordsums.cli import llm, options
from wordsums.cli.showing import printable, show_json

if TYPE_CHECKING:
    from wordsums.expression import Equation

_KINDS = "Make only this kind: order, names, distractor, inverted, numbers or grammar (not a default). Can be repeated."


@llm.with_options
def vary(
    text: Annotated[str, typer.Argument(help="The problem, in quotes.", show_default=False)],
    equation: Annotated[
        str | None, typer.Option(metavar="EQ", help="Its equation. Without one, the solver's is used if it is sure.")
    ] = None,
    k: Annotated[int, typer.Option("-k", metavar="N", help="The most variants to make, up to 100.")] = 5,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same variants.")] = 0,
    kinds: Annotated[list[str] | None, typer.Option("--kind", metavar="KIND", help=_KINDS)] = None,
    as_json: options.AsJson = False,
    model: options.Model = None,
    rephraser: llm.Rephraser | None = None,
) -> None:
    """Put a problem in other ways, by rule or by language model."""
    from wordsums import variants as rules
    from wordsums.errors import EquationError
    from wordsums.expression import format_equation

    make = rephraser.vary if rephraser else rules.vary
    if equation is not None:
        variants = make(text, k, seed=seed, equation=equation, kinds=kinds)
    else:
        solved = _solved_equation(text, model)
        try:
            variants = make(text, k, seed=seed, equation=solved, kinds=kinds)
        except EquationError:
            solved, variants = None, make(text, k, seed=seed, kinds=kinds)
        if variants and solved is None:
            typer.echo("The solver is not sure of this problem, so there are no answers: give --equation.", err=True)

    if not variants:
        typer.echo(f"No variants. {printable(variants.reason or '')}", err=True)
    if as_json:
        show_json([variant.to_json() for variant in variants])
        return
    for number, variant in enumerate(variants, 1):
        typer.echo(f"{number}. {printable(variant.text)}")
        notes = [variant.kind]
        if variant.equation is not None and (result := variant.result):
            notes += [format_equation(variant.equation), f"answer {result.shown}"]
        typer.echo(f"   {printable('; '.join(notes))}")


def _solved_equation(text: str, model: Path | None) -> "Equation | None":
    """The solver's equation, if it can be trusted."""
    from wordsums.solving.solver import Solver

    solution = Solver(model).solve(text)
    return solution.tree if solution.status == "solved" else None
