"""The one way in which long work reports how far it has come."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TypeVar

T = TypeVar("T")

OnProgress = Callable[[int, int | None], None]
"""Is told how much is done, and out of how much if that is known. It may raise, to stop the work."""
OpenProgress = Callable[[str], AbstractContextManager[OnProgress]]
"""For work in several stages: opens the progress of the stage with this label."""


def no_progress(done: int, total: int | None) -> None:
    """The default `OnProgress`, which shows nothing."""


def with_progress(items: Iterable[T], on_progress: OnProgress, total: int | None, done: int = 0) -> Iterator[T]:
    """The items, each of which is reported once it has been dealt with. `done` counts those of an earlier run."""
    on_progress(done, total)
    for count, item in enumerate(items, done + 1):
        yield item
        on_progress(count, total)
