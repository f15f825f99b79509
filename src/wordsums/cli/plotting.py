"""A command's `--plot FILE`."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from wordsums.cli.showing import printable
from wordsums.errors import UsageError, require_extra

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PICTURES = (".png", ".svg", ".pdf")


def check_plot(plot: Path) -> None:
    """Refuse, before any work is done, a plot that could not be written."""
    from wordsums.files import check_output

    if plot.suffix.lower() not in _PICTURES:
        raise UsageError(f"Cannot write {plot}: its name must end in {' or '.join(_PICTURES)}.")
    require_extra("plots", "matplotlib")
    check_output(plot)


def save_plot(figure: "Figure", plot: Path) -> None:
    """Write a figure in the format that the file's name gives."""
    from wordsums.files import atomic_output

    with atomic_output(plot) as file:
        figure.savefig(file, format=plot.suffix[1:].lower(), dpi=120)
    typer.echo(f"Plot: {printable(str(plot))}", err=True)
