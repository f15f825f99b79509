"""`wordsums check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordsums.cli import options
from wordsums.cli.showing import printable, show_json
from wordsums.english.inflecting import counted
from wordsums.errors import UsageError

if TYPE_CHECKING:
    from wordsums.classroom import Item, Summary, Verdict

_BANK = "The questions and their keys: a workbook, CSV, a Word document, text, JSON, or an export such as QTI."
_OUTPUT = "Write the bank with its verdicts: .csv, .tsv, .xlsx, .jsonl or .json."
_TEXT = "The problems' column, by name, letter or number. Repeat it to join several."
_OPTION = "A column of multiple-choice options. Repeat it for each, in order."
_SHEET = "A workbook's sheet, by name or number. Default: every sheet of questions."
_WORKERS = "How many processes solve. Default: the cores that may be used."
_MAX_SHOWN = 10
_INCOMPLETE = 3
_LONGEST_SHOWN = 300

Column = Annotated[str | None, typer.Option(metavar="NAME", help="That column, by name, letter or number.")]


def check(
    bank: Annotated[Path, typer.Argument(help=_BANK, show_default=False)],
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT, readable=False)] = None,
    text_column: Annotated[list[str] | None, typer.Option(metavar="NAME", help=_TEXT)] = None,
    key_column: Column = None,
    option_column: Annotated[list[str] | None, typer.Option(metavar="NAME", help=_OPTION)] = None,
    equation_column: Column = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help=_SHEET)] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The bank's encoding, such as cp1252.")] = None,
    as_json: options.AsJson = False,
    variants: options.Variants = None,
    threshold: options.Threshold = None,
    model: options.Model = None,
    workers: Annotated[int | None, typer.Option(metavar="N", min=1, help=_WORKERS)] = None,
) -> None:
    """Find the wrong keys in a question bank, or write a key for one that has none."""
    from wordsums.batch import usable_cores
    from wordsums.classroom import Layout, check_bank
    from wordsums.cli.progress import progress_bar
    from wordsums.solving.solver import Solver

    is_printing = str(output) == "-"
    if is_printing and as_json:
        raise UsageError("--json and --output - would both print. Choose one.")
    layout = Layout(text_column, key_column, option_column or (), equation_column, sheet, encoding)
    solver = Solver(model, threshold=threshold)
    with progress_bar("Checking", is_shown=not is_printing) as on_progress:
        summary = check_bank(
            bank, output, solver, layout, variants=variants, workers=workers or usable_cores(), on_progress=on_progress
        )
    if as_json:
        show_json(summary.to_json())
    else:
        typer.echo("\n".join(_summary_lines(summary, output)), err=is_printing)
    raise typer.Exit(1 if summary.counts["disagrees"] else 0 if summary.is_complete else _INCOMPLETE)


def _summary_lines(summary: "Summary", output: Path | None) -> list[str]:
    counts, total = summary.counts, summary.counts.total()
    shown = summary.findings[:_MAX_SHOWN] if output else summary.findings
    lines = [line for item, verdict in shown for line in _finding_lines(item, verdict)]
    if more := len(summary.findings) - len(shown):
        lines += [f"And {more:,} more to look at.", ""]
    lines += _key_lines(summary.written_key, _MAX_SHOWN if output else total)
    lines += map(printable, summary.notes)
    for skipped in summary.not_checked:
        lines.append(
            typer.style(printable(f"Not checked: {skipped}"), fg="yellow" if skipped.may_hold_questions else None)
        )
    if len(summary.written_key) == total:
        answered = sum(verdict.answer is not None for _, verdict in summary.written_key)
        lines.append(f"The bank has no keys to check. Answered {answered:,} of {counted(total, 'question')}.")
    else:
        lines.append(
            f"Checked {counted(total, 'question')}: {counts['agrees']:,} agrees, "
            f"{counts['disagrees']:,} disagrees, {counts['cannot_tell']:,} cannot_tell."
        )
    if output is None:
        return [*lines, "For every verdict and its reason, add --output FILE."]
    return lines if str(output) == "-" else [*lines, printable(f"Wrote {output}.")]


def _key_lines(key: list[tuple["Item", "Verdict"]], limit: int) -> list[str]:
    from wordsums.classroom.checking.report import shown_answer

    lines = [
        f"  {item.place}: {shown_answer(verdict) or f'no answer. {verdict.reason}'}" for item, verdict in key[:limit]
    ]
    if len(key) > limit:
        lines.append(f"  And {len(key) - limit:,} more, in the column our_answer.")
    return ["Our key for the questions that have none:", *map(printable, lines), ""] if key else []


def _finding_lines(item: "Item", verdict: "Verdict") -> list[str]:
    is_sure = verdict.verdict == "disagrees"
    label = "disagrees" if is_sure else f"{verdict.verdict}, but worth a look"
    heading = typer.style(f"{printable(item.label)}: {label}", fg="red" if is_sure else "yellow", bold=True)
    text = item.text if len(item.text) <= _LONGEST_SHOWN else f"{item.text[:_LONGEST_SHOWN]}..."
    working = [*(f"  {line}" for line in verdict.working), f"Equation: {verdict.equation}"] if verdict.equation else []
    return [heading, *(f"  {printable(line)}" for line in (text, verdict.reason, *working)), ""]
