"""Claims beside results, as tables of text."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev

from wordsums.datasets.protocols import PROTOCOLS
from wordsums.reproduction.experiments import Conditions, PaperRow, PaperTable
from wordsums.reproduction.results import FORMAT_VERSION, OVERALL, Result

NOT_RUN = "not run"
EARLIER = "settings of 0.1.0"

_NO_CLAIM = "-"
_MARGIN = 4
"""A score may fall this many points short of a claim and still reproduce it."""


@dataclass(frozen=True)
class Line:
    """A row, with its results under one set of conditions."""

    table: PaperTable
    row: PaperRow
    results: Sequence[Result]

    @property
    def is_earlier(self) -> bool:
        """Whether its results are from before the input and settings that its row has now."""
        return any(result.format_version < FORMAT_VERSION for result in self.results)

    @property
    def label(self) -> str:
        """The row's label, with any recipe, language model or earlier settings that took the place of its own."""
        conditions = self.results[0].job.conditions if self.results else Conditions()
        stand_in = Path(conditions.recipe).stem if conditions.recipe else conditions.llm_model
        notes = [f"run with {stand_in}"] if stand_in else []
        if self.is_earlier:
            notes.append(EARLIER)
        return self.row.label + (f" ({'; '.join(notes)})" if notes else "")

    def claim(self, part: str = OVERALL) -> str:
        """The paper's figure, as it prints it."""
        return str(self.row.claims[(OVERALL, *self.table.parts).index(part)]) if self.row.claims else _NO_CLAIM

    def scores(self, part: str = OVERALL) -> list[float]:
        """Each seed's value accuracy, over the folds' rows together."""
        by_seed = defaultdict(list)
        for result in self.results:
            if counts := result.right.get(OVERALL if part == f"Fold {result.job.fold}" else part):
                by_seed[result.job.seed].append(counts)
        return [100 * sum(right for right, _ in each) / sum(rows for _, rows in each) for each in by_seed.values()]

    def ours(self, part: str = OVERALL) -> str:
        """Value accuracy; with several seeds, their mean and standard deviation."""
        scores = self.scores(part)
        if not scores:
            return NOT_RUN
        return f"{fmean(scores):.1f}" + (f" ± {stdev(scores):.1f}" if len(scores) > 1 else "")

    def share(self) -> float:
        """The percentage of its recipe's samples that it trained on. A system that is not trained lacks none."""
        trained = [result.training for result in self.results if result.training]
        return 100 * sum(t.samples for t in trained) / sum(t.planned_samples for t in trained) if trained else 100

    def written_share(self) -> str:
        """That share, as the tables print it."""
        share = self.share()
        written = f"{share:.{2 if share < 10 else 3}g}%"
        return f"{written}, levelled off" if share < 100 and self.is_finished() else written

    def is_finished(self) -> bool:
        """Whether every network had its whole schedule, or trained until validation stopped rising."""
        trained = [result.training for result in self.results if result.training]
        return all(t.has_levelled or t.samples >= t.planned_samples for t in trained)

    def verdict(self) -> str:
        """What the run says of its row's claim. Only a finished run of the row's own recipe can count against it."""
        is_reached = fmean(self.scores()) >= self.row.claims[0] - _MARGIN
        if not self.is_finished() and (self.is_earlier or not is_reached):
            return "Too short to tell"
        if self.results[0].job.conditions.recipe:
            return "Reached by a stand-in" if is_reached else "Not reached by a stand-in"
        return "Reproduced" if is_reached else "Not reproduced"

    def budget(self) -> str:
        """The mean training of a fold, and how much was tested."""
        if not self.results:
            return ""
        folds, seeds = self._reach()
        all_folds = len(PROTOCOLS[self.row.experiment.protocol].folds)
        parts = []
        if trained := [result.training for result in self.results if result.training]:
            minutes, samples = fmean(t.seconds for t in trained) / 60, fmean(t.samples for t in trained)
            parts.append(f"{minutes:.1f} min, {samples:,.0f} samples ({self.written_share()})")
        if all_folds > 1:
            parts.append(f"{folds} of {all_folds} folds")
        if seeds > 1:
            parts.append(f"{seeds} seeds")
        rows = sum(result.right[OVERALL][1] for result in self.results) // seeds
        return "; ".join([*parts, f"{rows:,} rows"])

    def options(self) -> str:
        """The options that run the row as it was run, or else in full."""
        words = [f"--row {self.row.name}"]
        if not self.results:
            return words[0]
        folds, seeds = self._reach()
        words += self.results[0].job.conditions.flags()
        if folds < len(PROTOCOLS[self.row.experiment.protocol].folds):
            words.append(f"--folds {folds}")
        if seeds > 1:
            words.append(f"--seeds {seeds}")
        return " ".join(words)

    def _reach(self) -> tuple[int, int]:
        return len({r.job.fold for r in self.results}), len({r.job.seed for r in self.results})


def lines(table: PaperTable, rows: Sequence[PaperRow], results: Sequence[Result]) -> list[Line]:
    """A line for each set of conditions that a row was run under, or an empty one."""
    found = []
    for row in rows:
        groups = defaultdict(list)
        for result in results:
            if result.job.experiment == row.experiment:
                groups[result.format_version, *result.job.conditions.flags()].append(result)
        found += [Line(table, row, _complete(group)) for group in groups.values()] or [Line(table, row, [])]
    return found


def overall_table(found: Sequence[Line], last: str, cell: Callable[[Line], str]) -> list[list[str]]:
    """A header, then each line's claim, result and budget, and one more column."""
    rows = [[line.label, line.claim(), line.ours(), line.budget(), cell(line)] for line in found]
    return [["Row", "Claim", "Ours", "Budget", last], *rows]


def parts_table(found: Sequence[Line]) -> list[list[str]]:
    """A header, then each line's claims and results by cohort or fold."""
    parts = found[0].table.parts
    rows = [[line.label, *(f"{line.claim(part)} / {line.ours(part)}" for part in parts)] for line in found]
    return [["Claim / ours", *parts], *rows]


def _complete(results: Sequence[Result]) -> list[Result]:
    """Without the seeds that lack a fold, so that the spread is over like and like."""
    seeds = [result.job.seed for result in results]
    most = max(map(seeds.count, seeds))
    return [result for result in results if seeds.count(result.job.seed) == most]
