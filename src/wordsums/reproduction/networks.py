"""Training a job's recipe on its fold, and solving with what it kept. Needs the `train` extra."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from wordsums.datasets import load
from wordsums.datasets.augment.augmenting import augment
from wordsums.datasets.records import to_record
from wordsums.evaluation import Prediction
from wordsums.evaluation.stored_variants import stored_variants
from wordsums.files import atomic_output, json_line
from wordsums.hashing import stable_hash
from wordsums.problem import Problem
from wordsums.progress import OpenProgress
from wordsums.reproduction.experiments import FoldJob
from wordsums.reproduction.floors import without_question
from wordsums.reproduction.results import Training
from wordsums.solving.candidates import Proposal
from wordsums.solving.solver import Solver
from wordsums.text import Reading
from wordsums.training import loop
from wordsums.training.recipe import Recipe, adapt, load_recipe
from wordsums.training.validation import VALUE_ACCURACY
from wordsums.variants import VOTING_KINDS
from wordsums.variants.llm.rephraser import Rephraser


def recipe_of(job: FoldJob) -> Recipe:
    """The job's recipe, on its fold and within its budget. If it trains on variants, they vote in validation."""
    experiment, conditions = job.experiment, job.conditions
    voting = {"validation_voters": experiment.variants} if experiment.variants else {}
    return adapt(
        load_recipe(conditions.recipe or experiment.system, voting | experiment.overrides | conditions.overrides),
        training=job.data("train"),
        validation=job.data("validation"),
        samples=conditions.samples,
        minutes=conditions.minutes,
        seed=job.seed,
    )


def checksum_of(job: FoldJob) -> str:
    """Changes when the job's recipe does."""
    return f"{stable_hash(recipe_of(job).model_dump_json(exclude_unset=True)):016x}"


def train(
    job: FoldJob, output: Path, rephraser: Rephraser | None, open_progress: OpenProgress
) -> tuple[Path, Training]:
    """Train, resume, or find the job's model. Jobs that differ only in how they are tested share one."""
    recipe, k = recipe_of(job), job.experiment.variants
    varying = (k, job.conditions.llm_model) if k else ()
    if k:
        path = output / "data" / f"{job.file_name(*varying)}.jsonl"
        recipe = adapt(recipe, training=str(_with_variants(job, path, rephraser)))
    folder = output / "models" / job.file_name(checksum_of(job), *varying)
    with open_progress("Training") as on_progress:
        loop.train(recipe, folder, lambda progress: on_progress(progress.samples, progress.total))
    history = json.loads((folder / "history.json").read_bytes())
    return folder, Training(
        samples=history["samples"],
        planned_samples=history["planned_samples"],
        seconds=round(history["seconds"], 1),
        validation_accuracy=history["kept"].get(VALUE_ACCURACY),
        has_levelled=history["has_levelled"],
    )


def predict(
    job: FoldJob, folder: Path, problems: Sequence[Problem], rephraser: Rephraser | None
) -> Iterator[Prediction]:
    """Solve some of the job's test rows. Stored variants vote only if they are test rows too."""
    experiment, solver = job.experiment, _solver(folder.resolve(), rephraser)
    if experiment.voters == "stored":
        tested = load(job.data("test"))
        stored = dict(zip(tested, stored_variants(tested), strict=True))
    for problem in problems:
        text = without_question(problem.text) if experiment.hides_question else problem.text
        voters = stored[problem] if experiment.voters == "stored" else experiment.voters
        yield Prediction.of(problem, solver.solve(text, voters).to_json())


def _with_variants(job: FoldJob, path: Path, rephraser: Rephraser | None) -> Path:
    """A file of the training rows and their rewordings, each a sample of its own as in the thesis."""
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        draft = path.with_suffix(".draft.jsonl")
        k = job.experiment.variants
        augment(job.data("train"), draft, k, seed=job.seed, kinds=VOTING_KINDS, rephraser=rephraser)
        with atomic_output(path) as file:
            file.writelines(json_line(to_record(replace(problem, story=""))) for problem in load(draft))
        draft.unlink()
    return path


class _RememberingSolver(Solver):
    """Runs its network once for a wording, however many rows and jobs that takes part in."""

    @cached_property
    def _proposals(self) -> dict[str, Proposal]:
        return {}

    def propose(self, reading: Reading) -> Proposal:
        if reading.text not in self._proposals:
            self._proposals[reading.text] = super().propose(reading)
        return self._proposals[reading.text]


@lru_cache(maxsize=1)
def _solver(folder: Path, rephraser: Rephraser | None) -> Solver:
    return _RememberingSolver(folder, rule="majority", rephraser=rephraser)
