"""Running a solver over labelled problems, and scoring what it makes of them."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from wordsums.batch import solve_stream
from wordsums.batch.parcel import Parcel
from wordsums.batch.pools import open_pool
from wordsums.evaluation.predictions import Prediction
from wordsums.evaluation.probes import probe_problems, score_probes
from wordsums.evaluation.scoring import score
from wordsums.evaluation.stored_variants import stored_variants
from wordsums.hashing import fingerprint
from wordsums.inference.folder import SHIPPED, read_trained_on
from wordsums.problem import Problem
from wordsums.progress import OnProgress, no_progress, with_progress
from wordsums.solving.solution import Solution
from wordsums.solving.solver import Solver, check_variants


@dataclass(frozen=True)
class Evaluation:
    """A prediction for each problem, and the scores as `wordsums evaluate --json` prints them."""

    predictions: list[Prediction]
    scores: dict[str, Any]


def evaluate(
    solver: Solver,
    problems: Sequence[Problem] | None,
    *,
    limit: int | None = None,
    variants: int | None = None,
    use_stored_variants: bool = False,
    probes: bool = False,
    workers: int = 1,
    on_progress: OnProgress = no_progress,
) -> Evaluation:
    """Solve and score the first `limit` problems, or the robustness probes if `problems` is None.

    With `use_stored_variants`, the set's own variants vote, at most `variants` of them. With `probes`, the scores
    include those of the probes.
    """
    run = partial(predict, solver, variants=variants, workers=workers, on_progress=on_progress)
    started = time.perf_counter()
    if problems is None:
        predictions = run(probe_problems())
    else:
        voters = stored_variants(problems)[:limit] if use_stored_variants else None
        predictions = run(problems[:limit], voters=voters)
    seconds = round(time.perf_counter() - started, 1)
    trained_on = read_trained_on(solver.folder)
    scores = score(predictions) | {
        "settings": _settings(solver, variants, use_stored_variants),
        "seconds": seconds,
        "seen_in_training": sum(fingerprint(prediction.problem.text) in trained_on for prediction in predictions),
    }
    if probes:
        scores["probes"] = score_probes(predictions if problems is None else run(probe_problems()))
    return Evaluation(predictions, scores)


def predict(
    solver: Solver,
    problems: Sequence[Problem],
    *,
    variants: int | None = None,
    voters: Sequence[list[str]] | None = None,
    workers: int = 1,
    on_progress: OnProgress = no_progress,
) -> list[Prediction]:
    """Each problem's prediction. `voters` holds, for each problem, the wordings that vote beside it."""
    check_variants(variants)
    texts = [problem.text for problem in problems]
    solutions: Iterator[Solution]
    if voters is None:
        solutions = solve_stream(solver, texts, variants=variants, workers=workers)
    else:
        solutions = _voted(solver, texts, [wordings[:variants] for wordings in voters], workers)
    pairs = with_progress(zip(problems, solutions, strict=True), on_progress, len(problems))
    return [Prediction.of(problem, solution.to_json()) for problem, solution in pairs]


def _voted(solver: Solver, texts: Sequence[str], voters: Sequence[list[str]], workers: int) -> Iterator[Solution]:
    if workers == 1:
        yield from map(solver.solve, texts, voters)
        return
    with open_pool(workers, None) as pool:
        yield from pool.in_order(partial(_vote, Parcel.of(solver)), zip(texts, voters, strict=True))


def _vote(parcel: Parcel, task: tuple[str, list[str]]) -> Solution:
    return parcel.open().solve(*task)


def _settings(solver: Solver, variants: int | None, use_stored_variants: bool) -> dict[str, Any]:
    return {
        "model": "shipped" if solver.folder == SHIPPED else str(solver.folder),
        "checksum": solver.proposer.manifest.checksum[:12],
        "variants": variants,
        "stored_variants": use_stored_variants,
        "checks": solver.proposer.decoding.checks,
        "rule": solver.rule,
        "threshold": solver.threshold,
    }
