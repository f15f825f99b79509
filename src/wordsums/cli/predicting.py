"""Running a model over labelled problems, for `wordsums evaluate`."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from wordsums.batch import solve_stream
from wordsums.batch.parcel import Parcel
from wordsums.batch.pools import open_pool
from wordsums.cli.progress import progress_bar
from wordsums.evaluation import Prediction
from wordsums.evaluation.probes import probe_problems, score_probes
from wordsums.evaluation.stored_variants import stored_variants
from wordsums.hashing import fingerprint
from wordsums.inference.folder import SHIPPED, read_trained_on
from wordsums.problem import Problem
from wordsums.solving.solution import Solution
from wordsums.solving.solver import Solver, check_variants


@dataclass(frozen=True)
class Run:
    """A solver, and how it is to be used."""

    solver: Solver
    variants: int | None
    uses_stored_variants: bool
    workers: int

    def evaluate(
        self, problems: Sequence[Problem] | None, limit: int | None, probes: bool
    ) -> tuple[list[Prediction], dict[str, Any]]:
        """The predictions for the first problems, or else for the probes, and what is known of the run."""
        check_variants(self.variants)
        started = time.perf_counter()
        voters = stored_variants(problems or [])[:limit] if self.uses_stored_variants else None
        made = self._predict(problems[:limit] if problems else probe_problems(), voters)
        seen = read_trained_on(self.solver.folder)
        about: dict[str, Any] = {
            "settings": self._settings(),
            "seconds": round(time.perf_counter() - started, 1),
            "seen_in_training": sum(fingerprint(prediction.problem.text) in seen for prediction in made),
        }
        if probes:
            about["probes"] = score_probes(self._predict(probe_problems()) if problems else made)
        return made, about

    def _predict(self, problems: Sequence[Problem], voters: Sequence[list[str]] | None = None) -> list[Prediction]:
        texts = [problem.text for problem in problems]
        solutions: Iterable[Solution]
        if voters is None:
            solutions = solve_stream(self.solver, texts, variants=self.variants, workers=self.workers)
        else:
            solutions = self._voted(texts, [wordings[: self.variants] for wordings in voters])
        made = []
        with progress_bar("Solving", len(texts)) as advance_to:
            for problem, solution in zip(problems, solutions, strict=True):
                made.append(Prediction.of(problem, solution.to_json()))
                advance_to(len(made))
        return made

    def _voted(self, texts: Sequence[str], voters: Sequence[list[str]]) -> Iterator[Solution]:
        if self.workers == 1:
            yield from map(self.solver.solve, texts, voters)
            return
        with open_pool(self.workers, None) as pool:
            yield from pool.in_order(partial(_vote, Parcel.of(self.solver)), zip(texts, voters, strict=True))

    def _settings(self) -> dict[str, Any]:
        return {
            "model": "shipped" if self.solver.folder == SHIPPED else str(self.solver.folder),
            "checksum": self.solver.proposer.manifest.checksum[:12],
            "variants": self.variants,
            "stored_variants": self.uses_stored_variants,
            "checks": self.solver.proposer.decoding.checks,
            "rule": self.solver.rule,
            "threshold": self.solver.threshold,
        }


def _vote(parcel: Parcel, task: tuple[str, list[str]]) -> Solution:
    return parcel.open().solve(*task)
