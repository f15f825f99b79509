"""Results in the terminal."""

import json
import re
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from wordsums.solving.solution import Solution

_COLOURS = {"solved": "green", "unsure": "yellow", "declined": "red", "error": "red"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """A user's text on one line, with nothing in it that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def show_json(value: object) -> None:
    """Print JSON on standard output."""
    typer.echo(json.dumps(value, indent=2))


def show_solution(solution: "Solution") -> None:
    """Print the answer, the equation and the steps at a glance."""
    for place, part in enumerate(solution.parts):
        label = f"({part.part_label}) " if part.part_label else ""
        typer.secho(("\n" if place else "") + printable(f"{label}{part.question or ''}"), bold=True)
        show_solution(part)
    if solution.parts:
        return
    colour = _COLOURS[solution.status]
    if solution.confidence is None:
        _row("No answer", typer.style(printable(solution.reason or ""), fg=colour))
        return
    option = f" (option {solution.option})" if solution.option else ""
    answer = typer.style(printable(f"{solution.written}{option}"), fg=colour, bold=True)
    _row("Answer" if solution.status == "solved" else "Best guess", answer)
    _row("Equation", printable(solution.equation or ""))
    _row("Steps", *map(printable, solution.steps))
    status = typer.style(solution.status, fg=colour)
    _row("Confidence", f"{min(solution.confidence, 0.99):.0%}, {status}. {solution.reason or ''}".rstrip(". ") + ".")
    if solution.status != "solved":
        _row("Or else", *(printable(f"{other.equation}  gives {other.value}") for other in solution.alternatives))
    width = max((len(vote.equation or "abstains") for vote in solution.votes), default=0)
    votes = [
        f"{'*' if vote.is_for_winner else ' '} {vote.equation or 'abstains':{width}}  {vote.weight:.2f}  "
        f"{vote.kind}: {printable(vote.text)}"
        for vote in solution.votes
    ]
    _row("Ballot", *votes)


def _row(label: str, *lines: str) -> None:
    for place, line in enumerate(lines):
        typer.echo(typer.style(f"{'' if place else label:12}", dim=True) + line)
