"""`wordsums mark`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordsums.cli import options
from wordsums.cli.showing import printable, show_json
from wordsums.english.inflecting import counted
from wordsums.errors import UsageError

if TYPE_CHECKING:
    from wordsums.classroom import Marked
    from wordsums.classroom.marking.results import Results

_RESPONSE = "The pupil's answer, with any working."
_EQUATION = "The problem's equation, such as '4 x 12 - 9', in place of the solver's."
_INPUT = "A class's sheet from Google Forms or Microsoft Forms, or rows with a text and a response."
_OUTPUT = "Write the responses with their marks: .csv, .tsv, .xlsx, .jsonl or .json."
_BANK = "A bank or a worksheet with the class's questions and their keys."
_COLOURS = {"right": "green", "wrong": "red", "cannot_tell": "yellow"}
_LONGEST_SHOWN = 100


def mark(
    text: Annotated[str | None, typer.Argument(help="The problem.", show_default=False)] = None,
    response: Annotated[str | None, typer.Option(metavar="TEXT", help=_RESPONSE)] = None,
    equation: Annotated[str | None, typer.Option(metavar="EQ", help=_EQUATION)] = None,
    key: Annotated[str | None, typer.Option(metavar="TEXT", help="The right answer.")] = None,
    source: Annotated[Path | None, typer.Option("--input", "-i", metavar="FILE", help=_INPUT)] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT, readable=False)] = None,
    bank: Annotated[Path | None, typer.Option(metavar="FILE", help=_BANK)] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The input's sheet, by name or number.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The input's encoding, such as cp1252.")] = None,
    as_json: options.AsJson = False,
    threshold: options.Threshold = None,
    model: options.Model = None,
) -> None:
    """Mark a pupil's answer, or a whole class's, and name the mistakes."""
    from wordsums.classroom import mark_file, mark_response, read_bank
    from wordsums.cli.progress import progress_bar
    from wordsums.files import check_output
    from wordsums.solving.solver import Solver

    solver = None if model is None and threshold is None else Solver(model, threshold=threshold)
    if source is None:
        if text is None or response is None:
            raise UsageError("Give a problem with its --response, or a file with --input.")
        if output or bank or sheet or encoding:
            raise UsageError("--output, --bank, --sheet and --encoding go with --input.")
        marked = mark_response(text, response, solver, equation=equation, key=key)
        return show_json(marked.to_json()) if as_json else _show_mark(marked)
    if any(given is not None for given in (text, response, equation, key)):
        raise UsageError("--input takes its problems and responses from the file. Give keys or equations with --bank.")
    is_printing = str(output) == "-"
    if is_printing and as_json:
        raise UsageError("--json and --output - would both print. Choose one.")
    if output and bank:
        check_output(output, [bank])
    items = read_bank(bank) if bank else []
    with progress_bar("Marking", is_shown=not is_printing) as on_progress:
        results = mark_file(source, output, solver, bank=items, sheet=sheet, encoding=encoding, on_progress=on_progress)
    return (
        show_json(results.to_json()) if as_json else typer.echo("\n".join(_summary(results, output)), err=is_printing)
    )


def _show_mark(marked: "Marked") -> None:
    mistake = f" ({marked.mistake.replace('_', ' ')})" if marked.mistake else ""
    typer.secho(f"{marked.mark}{mistake}", fg=_COLOURS[marked.mark], bold=True)
    wrong_line = marked.wrong_line and f"The first wrong line is: {marked.wrong_line}"
    for line in filter(None, (wrong_line, marked.feedback, marked.note and f"For the teacher: {marked.note}")):
        typer.echo(printable(line))


def _summary(results: "Results", output: Path | None) -> list[str]:
    lines = []
    for number, question in enumerate(results.questions, 1):
        share, mistake = question.share_right, question.commonest_mistake
        heading = (
            question.heading if len(question.heading) <= _LONGEST_SHOWN else f"{question.heading[:_LONGEST_SHOWN]}..."
        )
        outcome = "Not marked." if share is None else f"{share:.0%} right."
        outcome += f" Commonest mistake: {mistake.replace('_', ' ')}." if mistake else ""
        lines += [f"Q{number}  {heading}", f"    {outcome} {question.note or ''}".rstrip()]
    for pupil in results.pupils:
        left = f", and {pupil.count('cannot_tell')} left to you" if pupil.count("cannot_tell") else ""
        lines.append(f"{pupil.name}: {pupil.count('right')} out of {len(pupil.marks)}{left}")
    counts = results.counts
    lines += results.notes
    lines.append(
        f"Marked {counted(counts.total(), 'response')}: {counts['right']:,} right, {counts['wrong']:,} wrong, "
        f"{counts['cannot_tell']:,} cannot_tell."
    )
    if str(output) != "-":
        lines.append(f"Wrote {output}." if output else "For every mark and its feedback, add --output FILE.")
    return list(map(printable, lines))
