"""The file of results: a line of JSON for each finished job."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from wordsums.errors import FileError
from wordsums.evaluation import Prediction, score
from wordsums.files import atomic_output
from wordsums.inference.folder import Settings, describe
from wordsums.reproduction.experiments import FoldJob

FORMAT_VERSION = 2
"""Format 1 is from wordsums 0.1.0, whose input, settings and choice of weights were further from the papers'."""
OVERALL = "All"

# Patel et al.'s cohorts of SVAMP. Those named after operators are its own `Type` labels.
COHORTS = {
    "One-Op": ("by_operations", "1"),
    "Two-Op": ("by_operations", "2"),
    "ADD": ("by_kind", "Addition"),
    "SUB": ("by_kind", "Subtraction"),
    "MUL": ("by_kind", "Multiplication"),
    "DIV": ("by_kind", "Common-Division"),
}


class Training(Settings):
    """What a network was given. `planned_samples` is what its recipe asks for in full."""

    samples: int
    planned_samples: int
    seconds: float
    validation_accuracy: float | None
    has_levelled: bool = False
    """Whether it ended because validation had stopped rising."""


class Result(Settings):
    """A job's outcome. `right` has the rows with the right value, and all rows, overall and by cohort."""

    format_version: int
    job: FoldJob
    recipe_checksum: str | None
    training: Training | None
    right: dict[str, tuple[int, int]]
    equation_accuracy: float | None
    predictions: str
    marks: str = ""
    """A 1 for each test row that is right and a 0 for each other, in order, for paired tests."""

    @classmethod
    def of(
        cls, job: FoldJob, checksum: str | None, training: Training | None, made: Sequence[Prediction], saved_as: str
    ) -> "Result":
        """Score a job's predictions."""
        scores = score(made)
        rates = {OVERALL: scores["value"]} | {name: scores[by].get(key) for name, (by, key) in COHORTS.items()}
        return cls(
            format_version=FORMAT_VERSION,
            job=job,
            recipe_checksum=checksum,
            training=training,
            right={name: (rate["count"], rate["rows"]) for name, rate in rates.items() if rate},
            equation_accuracy=scores["equation_accuracy"],
            predictions=saved_as,
            marks="".join(str(int(prediction.is_right)) for prediction in made if prediction.is_answerable),
        )


def read_results(path: Path) -> list[Result]:
    """The results in a file, or none if there is no such file."""
    results = []
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else [], 1):
        try:
            fields = json.loads(line)
            if fields["format_version"] not in range(1, FORMAT_VERSION + 1):
                raise FileError(f"{path}, line {number}, has another format: upgrade wordsums.")
            results.append(Result.model_validate(fields))
        except (ValueError, KeyError, TypeError) as error:
            cause = f" {describe(error)}" if isinstance(error, ValidationError) else ""
            raise FileError(f"{path}, line {number}, is not a result.{cause}") from None
    return results


def store_result(path: Path, result: Result) -> None:
    """Add a result to a file, in place of any of the same job."""
    results = [*(other for other in read_results(path) if other.job != result.job), result]
    with atomic_output(path) as file:
        file.writelines(f"{stored.model_dump_json(exclude_defaults=True)}\n".encode() for stored in results)
