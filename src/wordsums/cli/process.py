"""How the command's process prints, and how it stops."""

import io
import signal
import sys
from typing import NoReturn

_KILLED_BY = 128
"""A shell reports a process that a signal ended as this plus the signal's number."""


def print_any_character() -> None:
    """Make redirected output UTF-8, which on Windows it is not, and let a terminal escape what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def clean_up_when_terminated() -> None:
    """Leave by an exception on SIGTERM and when the terminal closes, so that temporary files are removed."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: leave(_KILLED_BY + received))


def leave(status: int) -> NoReturn:
    """Exit from the middle of the work. A half-written workbook fails again as it is freed, which is not shown."""
    sys.unraisablehook = lambda _: None
    sys.exit(status)
