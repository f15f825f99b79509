"""Running the jobs of a table that have no result yet."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordsums.datasets import load
from wordsums.datasets.protocols import PROTOCOLS
from wordsums.evaluation import Prediction
from wordsums.files import atomic_output, json_line
from wordsums.hashing import stable_hash
from wordsums.problem import Problem
from wordsums.progress import OpenProgress, with_progress
from wordsums.reproduction.experiments import CONSTANT, ZERO_SHOT, Conditions, FoldJob, PaperRow
from wordsums.reproduction.floors import constant_guess
from wordsums.reproduction.results import FORMAT_VERSION, OVERALL, Result, Training, read_results, store_result
from wordsums.reproduction.zero_shot import zero_shot
from wordsums.variants.llm.rephraser import Rephraser

RESULTS = "results.jsonl"

log = logging.getLogger(__name__)


def jobs_of(row: PaperRow, conditions: Conditions, folds: int, seeds: int) -> list[FoldJob]:
    """A row's first folds for each seed. A language model's row has none unless that model is the one named."""
    experiment = row.experiment
    is_served = conditions.llm_model and experiment.language_model in (None, conditions.llm_model)
    if experiment.system == ZERO_SHOT and not is_served:
        return []
    return [
        FoldJob(experiment=experiment, conditions=conditions.bearing_on(experiment), fold=fold + 1, seed=seed)
        for seed in range(seeds)
        for fold in range(min(folds, len(PROTOCOLS[experiment.protocol].folds)))
    ]


def result_of(job: FoldJob, results: Iterable[Result]) -> Result | None:
    """The job's result, unless its recipe or the way that jobs are run has changed since."""
    current = (job, _checksum(job), FORMAT_VERSION)
    return next((r for r in results if (r.job, r.recipe_checksum, r.format_version) == current), None)


@dataclass(frozen=True)
class Runner:
    """Keeps results, predictions and models in the folder `output`."""

    output: Path
    open_progress: OpenProgress
    rephraser: Rephraser | None = None

    def run(self, jobs: Sequence[tuple[PaperRow, FoldJob]]) -> list[Result]:
        """The jobs' results, stored as each ends. Every recipe and test set is read before any training starts."""
        checksums = [_checksum(job) for _, job in jobs]
        tests = [_tested(job) for _, job in jobs]
        results = []
        for (row, job), checksum, problems in zip(jobs, checksums, tests, strict=True):
            if not (result := result_of(job, read_results(self.output / RESULTS))):
                log.info("%s: fold %s, seed %s", row.label, job.fold, job.seed)
                result = self._run(job, checksum, problems)
                log.info("Right: %s of %s. Predictions: %s", *result.right[OVERALL], self.output / result.predictions)
            results.append(result)
        return results

    def _run(self, job: FoldJob, checksum: str | None, problems: Sequence[Problem]) -> Result:
        saved_as = f"predictions/{job.file_name(job.model_dump_json(exclude_defaults=True))}.jsonl"
        (self.output / saved_as).parent.mkdir(parents=True, exist_ok=True)
        predictions, training = self._predict(job, problems)
        with self.open_progress("Solving") as on_progress:
            made = list(with_progress(predictions, on_progress, len(problems)))
        with atomic_output(self.output / saved_as) as file:
            file.writelines(json_line(prediction.to_json()) for prediction in made)
        result = Result.of(job, checksum, training, made, saved_as)
        store_result(self.output / RESULTS, result)
        return result

    def _predict(self, job: FoldJob, problems: Sequence[Problem]) -> tuple[Iterable[Prediction], Training | None]:
        if job.experiment.system == CONSTANT:
            return constant_guess(load(job.data("train")), problems), None
        if job.experiment.system == ZERO_SHOT and self.rephraser:
            return zero_shot(self.rephraser.chat, problems, job.seed), None
        from wordsums.reproduction import networks

        folder, training = networks.train(job, self.output, self.rephraser, self.open_progress)
        return networks.predict(job, folder, problems, self.rephraser), training


def _checksum(job: FoldJob) -> str | None:
    if not job.experiment.is_trained:
        return None
    from wordsums.reproduction import networks

    return networks.checksum_of(job)


def _tested(job: FoldJob) -> list[Problem]:
    """The fold's test rows, or a fixed sample of them."""
    problems, limit = load(job.data("test")), job.conditions.limit
    return sorted(problems, key=lambda problem: stable_hash(problem.id, problem.text))[:limit] if limit else problems
