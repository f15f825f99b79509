"""What a batch is asked to do, and how to tell that a stopped one was asked the same."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wordsums.batch.parcel import model_fingerprint
from wordsums.errors import FileError
from wordsums.files import Format
from wordsums.files.journal import partial_path
from wordsums.solving.solver import Solver

FORMAT_VERSION = 1
Tally = Counter[str]
"""How many rows got each status."""

_CHANGES = {
    "input": "the input has",
    "model": "the model has",
    "options": "the options have",
    "wordsums": "wordsums has",
}


@dataclass(frozen=True)
class InputOptions:
    """How to read the input: the arguments of `open_problems`."""

    text_column: tuple[str, ...] = ()
    sheet: str | None = None
    format: Format | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Job:
    """A batch. Where it runs changes no result, so `workers` and `scheduler` may differ when it resumes."""

    solver: Solver
    source: Path
    target: Path
    reading: InputOptions = InputOptions()
    variants: int | None = None
    workers: int = 1
    scheduler: str | None = None
    restart: bool = False

    @property
    def unfinished(self) -> Path:
        """Where work is kept until the output is whole."""
        return partial_path(self.target)

    def fingerprint(self, of_input: str) -> dict[str, Any]:
        """All that the results depend on, as JSON."""
        solver, reading = self.solver, self.reading
        solving = [self.variants, solver.threshold, solver.rule, _rephraser_settings(solver.rephraser)]
        return {
            "wordsums_partial": FORMAT_VERSION,
            "wordsums": version("wordsums"),
            "input": of_input,
            "model": model_fingerprint(solver),
            "options": [*solving, list(reading.text_column), reading.sheet, reading.format, reading.encoding],
        }

    def check_same(self, earlier: Mapping[str, Any], now: Mapping[str, Any]) -> None:
        """Refuse to add to work that was begun on something else."""
        if earlier != now:
            changes = " and ".join(change for key, change in _CHANGES.items() if earlier.get(key) != now[key])
            raise FileError(
                f"Cannot resume from {self.unfinished}: {changes or _CHANGES['wordsums']} changed since it was begun. "
                "Add --restart to start again."
            )


def _rephraser_settings(rephraser: Any) -> str | None:
    if rephraser is None:
        return None
    return f"{rephraser.chat.url} {rephraser.chat.model} {rephraser.chat.max_tokens} {list(rephraser.shares)}"
