"""Work off the event loop, in queues of bounded length."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from dataclasses import dataclass
from threading import BoundedSemaphore
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from wordsums.progress import OnProgress

T = TypeVar("T")

_POLL_SECONDS = 0.25
_CLIENT_GONE = 499


@dataclass(frozen=True, slots=True)
class ProgressEvent:
    """How far a piece of work has come."""

    done: int
    total: int | None


class Lane:
    """Threads of its own, so that slow work in one lane never stands before quick work in another."""

    def __init__(self, threads: int, places: int, retry_seconds: int) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._places = BoundedSemaphore(places)
        self._retry = {"Retry-After": str(retry_seconds)}
        self._is_closed = False

    def close(self) -> None:
        """Give up the work that is running or waiting, as the server is about to stop."""
        self._is_closed = True

    async def run(self, request: Request, work: Callable[[OnProgress], T]) -> T:
        """The work's result. Its `OnProgress` raises, to stop it, if the client has gone."""
        async with aclosing(self.follow(request, work)) as events:
            while isinstance(event := await anext(events), ProgressEvent):
                pass
            return event

    async def follow(self, request: Request, work: Callable[[OnProgress], T]) -> AsyncGenerator[ProgressEvent | T]:
        """The work's progress a few times a second, once it reports any, and then its result."""
        if not self._places.acquire(blocking=False):
            raise HTTPException(503, "The server is busy. Try again in a moment.", self._retry)
        latest: ProgressEvent | None = None
        is_wanted = True

        def report(done: int, total: int | None) -> None:
            nonlocal latest
            if not is_wanted:
                raise HTTPException(_CLIENT_GONE, "The client has gone.")
            latest = ProgressEvent(done, total)

        job = self._pool.submit(work, report)
        job.add_done_callback(lambda _: self._places.release())
        result = asyncio.wrap_future(job)
        try:
            while not (await asyncio.wait([result], timeout=_POLL_SECONDS))[0]:
                if await request.is_disconnected():
                    raise HTTPException(_CLIENT_GONE, "The client has gone.")
                if self._is_closed:
                    raise HTTPException(503, "The server was stopped before it had finished.", self._retry)
                if latest:
                    yield latest
            yield result.result()
        finally:
            is_wanted = False
            result.cancel()
