"""`wordsums worksheet`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wordsums.cli import options
from wordsums.cli.check import Column
from wordsums.cli.progress import progress_bar
from wordsums.cli.showing import printable, show_json
from wordsums.errors import UsageError

if TYPE_CHECKING:
    from wordsums.classroom.worksheet import Original, Plan, Worksheet
    from wordsums.files.banks.reading import Item, Layout

_OUTPUT = "A file to write: .html, .docx, .csv, .xlsx, .gift, .xml or .json. Can be repeated."
_COUNT = "How many problems, up to 500. The default is 10, or all of a smaller bank."
_SWAP = "Exchange problem N for another, and keep the rest. Can be repeated."
_CONFIRM = "Ask about each untrusted equation, and save the bank with the confirmed ones as FILE."
_TEXT = "The problems' column, by name, letter or number. Repeat it to join several."
_SAVED = "Get back, exactly, a worksheet that was saved with --output NAME.json."
_LEVEL = "How hard generated problems are for their grade."
_REGION = "The money, measures and spelling of generated problems: us, uk, ireland, india or australia."
_CHOICE = "Give each problem options, with wrong ones from pupils' usual mistakes."
_SPACE = "Room for working: up to 10, 5 or 3 problems on a page."
_UNCONFIRMED = "Use the solver's unconfirmed equations too, and mark their keys."


def worksheet(
    bank: Annotated[Path | None, typer.Argument(help="A question bank to draw on.", show_default=False)] = None,
    problem: Annotated[str | None, typer.Option(metavar="TEXT", help="One problem to draw on.")] = None,
    answer: Annotated[str | None, typer.Option(metavar="KEY", help="That problem's answer.")] = None,
    equation: Annotated[str | None, typer.Option(metavar="EQ", help="That problem's equation.")] = None,
    topic: Annotated[str | None, typer.Option(metavar="NAME", help="Generate problems, such as on money.")] = None,
    grade: Annotated[int | None, typer.Option(metavar="N", help="Generate problems for a grade, 1 to 8.")] = None,
    saved: Annotated[Path | None, typer.Option("--from", metavar="FILE", help=_SAVED)] = None,
    level: Annotated[Literal["easier", "core", "harder"], typer.Option(help=_LEVEL, case_sensitive=False)] = "core",
    region: Annotated[str, typer.Option(metavar="NAME", help=_REGION)] = "us",
    multiple_choice: Annotated[bool, typer.Option("--multiple-choice", help=_CHOICE)] = False,
    working_space: Annotated[Literal["small", "medium", "large"], typer.Option(help=_SPACE)] = "medium",
    count: Annotated[int | None, typer.Option("--count", "-n", metavar="N", help=_COUNT)] = None,
    versions: Annotated[int, typer.Option(metavar="N", help="How many versions (A, B, ...), up to 26.")] = 1,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same worksheet.")] = 0,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The heading.")] = "Word problems",
    swaps: Annotated[list[int] | None, typer.Option("--swap", metavar="N", help=_SWAP)] = None,
    outputs: Annotated[list[Path] | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT)] = None,
    confirm: Annotated[Path | None, typer.Option(metavar="FILE", help=_CONFIRM)] = None,
    allow_unconfirmed: Annotated[bool, typer.Option("--allow-unconfirmed", help=_UNCONFIRMED)] = False,
    text_column: Annotated[list[str] | None, typer.Option(metavar="NAME", help=_TEXT)] = None,
    key_column: Column = None,
    equation_column: Column = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Read only this sheet of a workbook.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The bank's encoding, such as cp1252.")] = None,
    as_json: options.AsJson = False,
    model: options.Model = None,
) -> None:
    """Make a worksheet in several versions, with keys."""
    from wordsums.classroom.worksheet import Plan, from_originals, from_topic, write
    from wordsums.classroom.worksheet.writing import check_paths
    from wordsums.files.banks.reading import Item, Layout

    is_generated = topic is not None or grade is not None
    if (bank is not None and not (saved and swaps)) + (problem is not None) + (saved is not None) + is_generated != 1:
        raise UsageError(
            "Give one source of problems: a bank, --problem, --from, or --topic and --grade (either or both)."
        )
    if problem is None and (answer or equation):
        raise UsageError("--answer and --equation go with --problem.")
    if bank is None and confirm:
        raise UsageError("--confirm goes with a bank. For one problem, give --equation.")
    plan = Plan(count, versions, seed, title, swaps or (), level, region, multiple_choice, working_space)
    if saved is not None and plan != Plan(title=title, swaps=plan.swaps, working_space=working_space):
        raise UsageError("--from gives a sheet as it was saved. Only --swap, --title and --working-space change it.")
    if level != "core" and not is_generated:
        raise UsageError("--level goes with --topic or --grade.")
    inputs = [path for path in (bank, saved) if path is not None]
    for path in (path for output in outputs or () for path in check_paths(output, inputs)):
        if confirm and path.resolve() == confirm.resolve():
            raise UsageError(f"--confirm and --output both name {path}.")

    originals = []
    if bank is not None:
        originals = _from_bank(
            bank, Layout(text_column, key_column, (), equation_column, sheet, encoding), confirm, model
        )
    elif problem is not None:
        originals = _vetted([Item(problem, answer or "", equation=equation)], model)
    with progress_bar("Making problems") as on_progress:
        if saved is not None:
            made = _reopened(saved, plan, originals, model)
        elif is_generated:
            made = from_topic(plan, topic, grade, on_progress)
        else:
            made = from_originals(plan, originals, allow_unconfirmed or problem is not None, on_progress)

    _report(made, [] if saved else originals)
    for path in (path for output in outputs or () for path in write(made, output)):
        typer.echo(f"Wrote {printable(str(path))}", err=True)
    if as_json:
        show_json(made.to_json())
    elif not outputs:
        _show(made)


def _reopened(saved: Path, plan: "Plan", bank: list["Original"], model: Path | None) -> "Worksheet":
    from wordsums.classroom.worksheet import Plan, read_worksheet, swapped
    from wordsums.solving.solver import Solver

    made = read_worksheet(saved)
    for choice in ("title", "working_space"):
        if getattr(plan, choice) != getattr(Plan(), choice):
            made = replace(made, **{choice: getattr(plan, choice)})
    solver = Solver(model) if plan.swaps and not made.course else None
    for number in plan.swaps:
        made = swapped(made, number, bank, solver)
    return made


def _vetted(items: list["Item"], model: Path | None) -> list["Original"]:
    from wordsums.classroom.worksheet import vet_all
    from wordsums.solving.solver import Solver

    with progress_bar("Finding equations") as on_progress:
        return vet_all(items, Solver(model), on_progress)


def _from_bank(bank: Path, layout: "Layout", confirmed: Path | None, model: Path | None) -> list["Original"]:
    from wordsums.classroom.worksheet.confirming import check_copy, save_equations
    from wordsums.cli.confirming import ask_teacher
    from wordsums.files.banks.reading import read_bank

    if str(bank).endswith("?"):
        raise UsageError("That looks like a problem, not a bank's file name. Put --problem before it.")
    if confirmed:
        check_copy(bank, confirmed)
    items = read_bank(bank, layout)
    if not items:
        raise UsageError(f"{bank} holds no problems.")
    originals = _vetted(items, model)
    if confirmed:
        equations, keys = ask_teacher(items, originals)
        save_equations(bank, confirmed, equations, layout, keys)
        count = sum(map(bool, equations))
        typer.echo(
            f"Wrote {printable(str(confirmed))}, with {count} confirmed. Use it as the bank from now on.", err=True
        )
    return originals


def _report(made: "Worksheet", originals: list["Original"]) -> None:
    """Say what was left out, what fell short and what is unconfirmed. Refuse a worksheet of no problems."""
    for original in made.left_out:
        typer.echo(printable(f"Left out {original.place or 'the problem'}: {original.reason}"), err=True)
    if any(original.basis == "unconfirmed" for original in made.left_out):
        typer.echo("To use the solver's unconfirmed equations, add --confirm FILE or --allow-unconfirmed.", err=True)
    if not made.versions[0].exercises:
        raise UsageError("No problem can be used: each needs a known equation.")
    for note in made.notes:
        typer.echo(printable(note), err=True)
    excluded = {original.text for original in made.left_out}
    for original in originals:
        if original.basis == "unconfirmed" and original.text not in excluded:
            where = f" in {original.place}" if original.place else " by giving it as --equation"
            typer.echo(printable(f"Confirm {original.equation}{where}. {original.reason}"), err=True)


def _show(made: "Worksheet") -> None:
    for version in made.versions:
        typer.secho(printable(f"{made.title}, version {version.label}"), bold=True)
        for number, exercise in enumerate(version.exercises, 1):
            typer.echo(f"{number:3}. {printable(exercise.text)}")
            if exercise.options:
                typer.echo(f"     {printable('   '.join(exercise.lettered_options))}")
        typer.echo()
    for version in made.versions:
        typer.secho(printable(f"Key, version {version.label}"), bold=True)
        for number, exercise in enumerate(version.exercises, 1):
            mark = "  TO CONFIRM" if exercise.warning else ""
            typer.echo(f"{number:3}. {printable(exercise.lettered_key)}{mark}")
            for line in exercise.working:
                typer.echo(f"     {printable(line)}")
        typer.echo()
