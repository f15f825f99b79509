"""Solutions for a stream of texts, in order and in bounded memory."""

from collections.abc import Generator, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from wordsums.batch.parcel import Parcel
from wordsums.batch.pools import check_workers, open_pool
from wordsums.errors import UsageError, WordsumsError
from wordsums.solving.solution import Solution
from wordsums.solving.solver import Solver, check_variants

_WORTH_WORKERS = 200
"""Fewer solves than this are over before workers have loaded the model."""
_SOLVES_PER_TASK = 16


def solve_stream(
    solver: Solver,
    texts: Iterable[str],
    *,
    variants: int | None = None,
    workers: int = 1,
    scheduler: str | None = None,
) -> Generator[Solution, None, None]:
    """Each text's solution, in order, and the same as it would get alone.

    `workers` processes share the work, unless there is little. A script that uses several must start under
    `if __name__ == "__main__":`. With a Dask `scheduler`'s address, that cluster does the work.
    """
    if isinstance(texts, str):
        raise UsageError("solve_stream takes a list of problems. For one problem, call Solver.solve.")
    check_variants(variants)
    check_workers(workers)
    return _solutions(solver, iter(texts), variants, workers, scheduler)


def _solutions(
    solver: Solver, texts: Iterator[str], variants: int | None, workers: int, scheduler: str | None
) -> Generator[Solution, None, None]:
    solves_per_text = 1 + (variants or 0)
    if workers > 1:
        head = list(islice(texts, _WORTH_WORKERS))
        texts = chain(head, texts)
        workers = workers if len(head) * solves_per_text >= _WORTH_WORKERS else 1
    if workers == 1 and scheduler is None:
        yield from (solve_row(solver, text, variants) for text in texts)
        return
    chunks = iter(lambda: list(islice(texts, max(_SOLVES_PER_TASK // solves_per_text, 1))), [])
    with open_pool(workers, scheduler) as pool:
        for solutions in pool.in_order(partial(solve_chunk, Parcel.of(solver), variants), chunks):
            yield from solutions


def solve_chunk(parcel: Parcel, variants: int | None, texts: Iterable[str]) -> list[Solution]:
    """A worker's task."""
    solver = parcel.open()
    return [solve_row(solver, text, variants) for text in texts]


def solve_row(solver: Solver, text: str, variants: int | None) -> Solution:
    """A solution, or an `error` if this text trips the solver up: one row must not stop a batch."""
    try:
        return solver.solve(text, variants)
    except WordsumsError:  # about the model or a server, so every row would meet it
        raise
    except Exception as error:
        return Solution("error", f"The solver failed on this problem ({type(error).__name__}: {error}).", "failed")
