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


def show_solution(solution: "Solution", *, as_hints: bool = False) -> None:
    """Print the answer, the working and the equation at a glance, or else the hints without the answer."""
    for place, part in enumerate(solution.parts):
        label = f"({part.part_label}) " if part.part_label else ""
        typer.secho(("\n" if place else "") + printable(f"{label}{part.question or ''}"), bold=True)
        show_solution(part, as_hints=as_hints)
    if solution.parts:
        return
    colour = _COLOURS[solution.status]
    if solution.result is None:
        _row("No answer", typer.style(printable(solution.reason or ""), fg=colour))
        return
    if as_hints:
        _row("Hints", *(printable(f"{number}. {hint}") for number, hint in enumerate(solution.hints, 1)))
        if solution.status != "solved":
            _row("Unsure", typer.style("The solver is not sure of this problem, so the hints may mislead.", fg=colour))
        return
    option = f" (option {solution.option})" if solution.option else ""
    answer = typer.style(printable(f"{solution.written}{option}"), fg=colour, bold=True)
    _row("Answer" if solution.status == "solved" else "Best guess", answer)
    _row("Working", *(printable(line.text) for line in solution.working))
    _row("Equation", printable(solution.equation or ""))
    if tags := solution.tags:
        _row("Topic", f"{tags.topic}, {tags.steps} step{'' if tags.steps == 1 else 's'}, grade {tags.grade} and up")
    status = typer.style(solution.status, fg=colour)
    basis = "Your equation" if solution.confidence is None else f"{min(solution.confidence, 0.99):.0%}"
    _row("Confidence", f"{basis}, {status}. {solution.reason or ''}".rstrip(". ") + ".")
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
