"""How long a request may wait on a server that answers one at a time, as Ollama does."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class RequestQueue:
    """Our requests that are under way: at most `size` of them, each of which the server has `timeout` seconds for."""

    def __init__(self, size: int, timeout: float) -> None:
        self._timeout = timeout
        self._slots = threading.Semaphore(size)
        self._counting = threading.Lock()
        self._length = 0
        self._moved_at = time.monotonic()

    @contextmanager
    def place(self) -> Iterator[None]:
        """Wait for a free place, and hold it while the block sends a request."""
        with self._slots:
            with self._counting:
                if not self._length:
                    self._moved_at = time.monotonic()
                self._length += 1
            try:
                yield
                self._moved_at = time.monotonic()
            finally:
                with self._counting:
                    self._length -= 1

    def seconds_to_wait(self) -> float:
        """The time-out of a request sent now. It allows for those ahead of it, unless the server has fallen silent."""
        is_moving = time.monotonic() - self._moved_at < self._timeout
        return self._timeout * self._length if is_moving else self._timeout
