"""The progress bar that commands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from wordsums.progress import OnProgress, no_progress


@contextmanager
def progress_bar(label: str, *, is_shown: bool = True) -> Iterator[OnProgress]:
    """A bar on standard error while the block runs. It shows nothing unless standard error is a terminal."""
    if not (is_shown and sys.stderr.isatty()):
        yield no_progress
        return

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
