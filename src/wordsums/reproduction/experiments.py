"""What a row of a table asks for, and what a user may change about it."""

import json
import re
import shlex
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from wordsums.datasets.protocols import PROTOCOLS
from wordsums.errors import UsageError
from wordsums.hashing import stable_hash
from wordsums.inference.folder import Settings

CONSTANT, ZERO_SHOT = "constant", "zero-shot"
"""The systems that are not recipes."""


class Experiment(Settings):
    """A system under a protocol. It trains on `variants` rewordings of each row, and `voters` vote on each test row."""

    system: str
    protocol: str
    overrides: dict[str, Any] = Field(default_factory=dict)
    variants: int = 0
    voters: int | Literal["stored"] = 0
    hides_question: bool = False
    language_model: str | None = None

    @property
    def is_trained(self) -> bool:
        """Whether its system is a recipe."""
        return self.system not in (CONSTANT, ZERO_SHOT)


class Conditions(Settings):
    """How a run departs from its row."""

    recipe: str | None = None
    overrides: dict[str, Any] = Field(default_factory=dict)
    minutes: float | None = None
    samples: int | None = None
    limit: int | None = None
    llm_model: str | None = None

    def bearing_on(self, experiment: Experiment) -> "Conditions":
        """Only those that make a difference to an experiment."""
        asks_model = experiment.system == ZERO_SHOT or experiment.variants or experiment.voters not in (0, "stored")
        kept = self if experiment.is_trained else Conditions(limit=self.limit)
        return kept.model_copy(update={"llm_model": self.llm_model if asks_model else None})

    def flags(self) -> list[str]:
        """The options of `wordsums reproduce` that give them."""
        given = self.model_dump(exclude={"overrides"}, exclude_none=True)
        flags = [f"--{name.replace('_', '-')} {_written(value)}" for name, value in given.items()]
        flags += [f"--set {key}={_written(value)}" for key, value in self.overrides.items()]
        return [*flags, "--llm-url URL"] if self.llm_model else flags


class FoldJob(Settings):
    """One fold and one seed of an experiment."""

    experiment: Experiment
    conditions: Conditions
    fold: int
    seed: int

    def data(self, side: str) -> str:
        """The data-set name of one side of its fold."""
        return f"{self._fold_name}:{side}"

    def file_name(self, *deciding: object) -> str:
        """A name for something that it makes, which differs whenever what decides that thing does."""
        system = slug(Path(self.conditions.recipe or self.experiment.system).stem)
        return f"{system}_{self._fold_name}_seed{self.seed}_{stable_hash(*deciding) % 16**8:08x}"

    @property
    def _fold_name(self) -> str:
        return PROTOCOLS[self.experiment.protocol].folds[self.fold - 1]


@dataclass(frozen=True)
class PaperRow:
    """A line of a table. `claims` are the paper's value accuracy overall, and then for each of the table's parts."""

    label: str
    experiment: Experiment
    claims: tuple[float, ...] = ()

    @property
    def name(self) -> str:
        """What `--row` calls it."""
        return slug(self.label)


@dataclass(frozen=True)
class PaperTable:
    """Rows that one command runs. `parts` are the cohorts or folds that it also reports."""

    name: str
    title: str
    rows: list[PaperRow]
    parts: tuple[str, ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()
    """The labels of rows that get a paired test."""

    def matching(self, patterns: list[str]) -> list[PaperRow]:
        """The rows whose names match any of some shell patterns; with none, all."""
        names = [row.name for row in self.rows]
        for pattern in patterns:
            if not any(fnmatchcase(name, pattern) for name in names):
                raise UsageError(f"{self.name} has no row {pattern!r}. Its rows are: {', '.join(names)}.")
        return [row for row in self.rows if any(fnmatchcase(row.name, pattern) for pattern in patterns or ["*"])]


def slug(label: str) -> str:
    """A label's letters and digits, in lower case and joined by hyphens."""
    return "-".join(re.findall(r"[a-z0-9]+", label.lower()))


def _written(value: object) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    return shlex.quote(value if isinstance(value, str) else json.dumps(value, separators=(",", ":")))
