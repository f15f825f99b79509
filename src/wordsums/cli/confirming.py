"""The questions that `wordsums worksheet --confirm` puts to a teacher."""

from dataclasses import replace

import typer

from wordsums.classroom.checking.equations import bank_solution
from wordsums.classroom.worksheet import Original
from wordsums.classroom.worksheet.rekeying import corrected_key
from wordsums.classroom.worksheet.vetting import vet_equation
from wordsums.cli.showing import printable
from wordsums.errors import UsageError
from wordsums.files.banks.reading import Item


def ask_teacher(items: list[Item], originals: list[Original]) -> tuple[list[str | None], list[str | None]]:
    """Each item's confirmed equation and corrected key, if any. `originals` is updated, and stopping loses nothing."""
    equations: list[str | None] = [None] * len(items)
    keys: list[str | None] = [None] * len(items)
    for place, (item, original) in enumerate(zip(items, originals, strict=True)):
        if original.is_trusted:
            continue
        _say(f"{original.place}: {original.text}")
        _say(f"  {original.reason}")
        try:
            given, keys[place] = _confirmed(item, original)
        except typer.Abort:
            break
        if given:
            originals[place] = replace(given, constants=original.constants, solver=original.solver)
            equations[place] = given.equation
    return equations, keys


def _confirmed(item: Item, original: Original) -> tuple[Original | None, str | None]:
    question = f"  Is {original.equation} right? y, n, or type another" if original.equation else "  Its equation"
    while True:
        reply = _reply(f"{question} (Enter skips, q stops)")
        if reply.lower() in ("n", "no", ""):
            return None, None
        typed = replace(item, equation=original.equation if _is_yes(reply) else reply)
        given, own = vet_equation(typed), bank_solution(typed)
        if given.is_trusted:
            _say(f"  Confirmed. It gives {own and own.written}.")
            return given, None
        _say(f"  {given.reason}")
        if own and own.status == "solved" and own.written and (rekeyed := _rekeyed(typed, own.written)):
            return rekeyed, own.written


def _rekeyed(item: Item, answer: str) -> Original | None:
    try:
        given = vet_equation(replace(item, key=corrected_key(item, answer)))
    except UsageError as error:
        _say(f"  {error}")
        return None
    return given if given.is_trusted and _is_yes(_reply(f"  Change the key to {printable(answer)}? y or n")) else None


def _reply(question: str) -> str:
    reply: str = typer.prompt(question, "n", show_default=False, err=True).strip()
    if reply.lower() == "q":
        raise typer.Abort
    return reply


def _is_yes(reply: str) -> bool:
    return reply.lower() in ("y", "yes")


def _say(line: str) -> None:
    typer.echo(printable(line), err=True)
