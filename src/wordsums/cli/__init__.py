"""The command line. Each command imports what it needs when it runs, so that start-up stays quick."""

import logging
import os
import sys

import typer

from wordsums.cli import augment, check, data, evaluate, explain, mark, reproduce, serve, solve, train, vary, worksheet
from wordsums.cli.process import clean_up_when_terminated, leave, print_any_character
from wordsums.errors import WordsumsError

app = typer.Typer(
    help="Solve English maths word problems offline.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(solve.solve)
app.command()(vary.vary)
app.command()(check.check)
app.command()(mark.mark)
app.command()(worksheet.worksheet)
app.command()(serve.serve)
app.command()(evaluate.evaluate)
app.command()(evaluate.compare)
app.command()(explain.explain)
data.app.command()(augment.augment)
data.app.command()(augment.audit)
app.command()(train.train)
app.command()(train.resume)
app.command()(train.export)
app.command()(train.calibrate)
app.command()(reproduce.reproduce)
app.add_typer(data.app, name="data")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"wordsums {version('wordsums')}")
        raise typer.Exit


@app.callback()
def _start(
    version: bool = typer.Option(False, "--version", help="Show the version.", callback=_show_version, is_eager=True),
) -> None:
    log = logging.getLogger("wordsums")
    log.setLevel(logging.INFO)
    log.handlers = [_StandardError()]


class _StandardError(logging.Handler):
    """Writes to whatever standard error is at the time, so that a progress bar can keep notes above itself."""

    def emit(self, record: logging.LogRecord) -> None:
        sys.stderr.write(f"{record.getMessage()}\n")


def main() -> None:
    """Run a command. Errors end in one line on standard error and exit status 2."""
    print_any_character()
    clean_up_when_terminated()
    try:
        app()
    except WordsumsError as error:
        _fail(str(error))
    except OSError as error:
        where = f"{os.fsdecode(error.filename)}: " if isinstance(error.filename, str | bytes | os.PathLike) else ""
        _fail(f"{where}{error.strerror or error}")


def _fail(message: str) -> None:
    typer.echo(f"Error: {message}", err=True)
    leave(2)
