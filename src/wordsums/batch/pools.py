"""Workers, on this machine or on a Dask cluster, behind one interface."""

import logging
import math
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from wordsums.errors import UsageError, WordsumsError, require_extra

log = logging.getLogger(__name__)
Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 4
_MIN_CLUSTER_TASKS = 64
_CONNECTING_SECONDS = 10
_MAX_WINDOWS_WORKERS = 61


class WorkerError(WordsumsError):
    """A worker died, or a cluster cannot be reached."""


@dataclass(frozen=True)
class Pool:
    """`submit` starts a call and returns its future. At most `window` calls are under way at a time."""

    submit: Callable[..., Any]
    window: int

    def in_order(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Like `map`, taking tasks only as fast as results are used."""
        pending: deque[Any] = deque()
        for task in tasks:
            pending.append(self.submit(function, task))
            if len(pending) >= self.window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def usable_cores() -> int:
    """The cores that this process may use, by its affinity and its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # no cgroup, or a quota of "max"
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, math.ceil(quota / period))
    return min(cores, _MAX_WINDOWS_WORKERS) if sys.platform == "win32" else cores


def check_workers(workers: int) -> None:
    """Refuse a number of workers that makes no sense."""
    if workers < 1:
        raise UsageError(f"The number of workers must be at least 1, not {workers}.")


def open_pool(workers: int, scheduler: str | None) -> AbstractContextManager[Pool]:
    """The cluster at a scheduler's address if there is one; else so many processes here."""
    return _processes(workers) if scheduler is None else _cluster(scheduler)


@contextmanager
def _processes(workers: int) -> Iterator[Pool]:
    context = multiprocessing.get_context("spawn")  # ONNX Runtime and the tokenizer have threads, so no fork
    watched, lifeline = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(workers, context, initializer=_start_worker, initargs=(watched,))
    try:
        yield Pool(partial(_submit, executor), _TASKS_PER_WORKER * workers)
    except BaseException as error:
        lifeline.close()
        if isinstance(error, BrokenExecutor):
            raise WorkerError("A worker process died, perhaps for lack of memory. Try fewer workers.") from None
        raise
    finally:
        executor.shutdown(cancel_futures=True)
        lifeline.close()
        watched.close()


def _submit(executor: ProcessPoolExecutor, function: Callable[[Task], Result], task: Task) -> Any:
    """Submitting may start a worker. It inherits a block on Ctrl-C, which is the main process's to handle."""
    if sys.platform == "win32":
        return executor.submit(function, task)
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return executor.submit(function, task)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(watched: Connection) -> None:
    """Make a worker leave as soon as the main process gives up or is killed."""

    def watch() -> None:
        with suppress(OSError):
            watched.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(scheduler: str) -> Iterator[Pool]:
    require_extra("cluster", "distributed")
    from distributed import Client, KilledWorker

    try:
        client = Client(scheduler, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(f"Cannot reach a Dask scheduler at {scheduler}: {error}.") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            log.info("The cluster has no workers yet. Waiting for one.")
        try:
            yield Pool(partial(client.submit, pure=False), max(_TASKS_PER_WORKER * threads, _MIN_CLUSTER_TASKS))
        except KilledWorker:
            raise WorkerError("Several of the cluster's workers died on the same rows. See their logs.") from None
        except Exception as error:
            if isinstance(error, CancelledError) or client.status != "running":
                raise WorkerError(f"The Dask scheduler at {scheduler} was lost, or cancelled the work.") from None
            raise
