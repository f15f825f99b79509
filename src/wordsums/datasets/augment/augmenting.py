"""A labelled set with variants of every row, as ParaMAWPS is to MAWPS."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from wordsums.datasets.catalogue import CATALOGUE
from wordsums.datasets.labels import has_sound_label
from wordsums.datasets.loading import load
from wordsums.datasets.records import to_record
from wordsums.datasets.splits import split_of, with_stories
from wordsums.errors import EquationError, FileError, UnreadableError, UsageError
from wordsums.files import atomic_output, check_output, output_dialect, write_records
from wordsums.files.journal import Record, open_journal, partial_path
from wordsums.hashing import stable_hash
from wordsums.problem import Problem
from wordsums.progress import OnProgress, no_progress, with_progress
from wordsums.variants import MAX_VARIANTS, Variant, vary
from wordsums.variants.llm.rephraser import Rephraser

log = logging.getLogger("wordsums")

_JOURNAL_VERSION = 1
_COLUMNS = ("id", "source_id", "kind", "split", "text", "equation", "traversal", "answer", "exact", "story")


@dataclass
class AugmentSummary:
    """What was written: rows by kind, and the seeds without variants by reason."""

    rows: Counter[str] = field(default_factory=Counter)
    unvaried: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class _Maker:
    k: int
    seed: int
    kinds: Sequence[str] | None
    rephraser: Rephraser | None

    def settings(self, seeds: Sequence[Problem]) -> dict[str, object]:
        """All that decides the rows, so that one run never resumes another."""
        model = self.rephraser and [self.rephraser.chat.model, *self.rephraser.shares]
        data = stable_hash(*map(to_record, seeds))
        return {
            "format version": _JOURNAL_VERSION,
            "data set": data,
            "k": self.k,
            "seed": self.seed,
            "kinds": sorted(self.kinds or ()),
            "model": model,
        }

    def family(self, problem: Problem) -> dict[str, Any]:
        """A seed's record and its variants' records, or why it has none."""
        variants, reason = self._variants(problem)
        rows = [replace(problem, kind="seed")]
        for number, variant in enumerate(variants, 1):
            name = f"{problem.id}~{number}"
            row = replace(problem, text=variant.text, equation=variant.equation, id=name, kind=variant.kind)
            if not variant.keeps_answer and (result := variant.result):
                row = replace(row, option=None, parts=()).answered(result)
            rows.append(row)
        return {"rows": [to_record(row) for row in rows], "reason": reason}

    def _variants(self, problem: Problem) -> tuple[list[Variant], str | None]:
        if problem.equation is None and problem.answer is None:
            return [], "its answer is not a number, and has no equation" if problem.has_key else "it has no answer"
        if problem.equation is not None and not has_sound_label(problem):
            return [], "its equation does not give its answer"
        make = self.rephraser.vary if self.rephraser else vary
        try:
            variants = make(problem.text, self.k, seed=self.seed, equation=problem.equation, kinds=self.kinds)
        except EquationError:
            return [], "its equation does not fit its text"
        except UnreadableError:
            return [], "its text cannot be read"
        return variants, None if variants else "no sound variant was made"


def augment(
    source: str | Path,
    output: str | Path,
    k: int = 5,
    *,
    seed: int = 0,
    kinds: Sequence[str] | None = None,
    rephraser: Rephraser | None = None,
    on_progress: OnProgress = no_progress,
) -> AugmentSummary:
    """Write each row of a data set, followed by up to `k` variants, made by rule or else by `rephraser`.

    The output appears only when it is whole. Until then the work is kept beside it, and the same call goes on from it.
    """
    if not 1 <= k <= MAX_VARIANTS:
        raise UsageError(f"The number of variants must be from 1 to {MAX_VARIANTS}, not {k}.")
    dialect = output_dialect(output)
    check_output(output, [source, str(source).rpartition(":")[0] or source])
    seeds = _seeds(str(source))
    maker = _Maker(k, seed, kinds, rephraser)
    settings = maker.settings(seeds)
    with open_journal(output, settings, partial(_check_same, output, settings)) as journal:
        if journal.count:
            log.info("Going on from %s: %s seeds are done.", journal.path, f"{journal.count:,}")
        pool = ThreadPoolExecutor(rephraser.chat.concurrency if rephraser else 1)
        try:
            made = pool.map(maker.family, seeds[journal.count :])
            for family in with_progress(made, on_progress, len(seeds), journal.count):
                journal.add(family)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        families = list(journal.results())
        with atomic_output(output) as file:
            write_records(file, _records(seeds, families, Path(output).name), dialect)
    return AugmentSummary(
        Counter(row["kind"] for family in families for row in family["rows"]),
        Counter(family["reason"] for family in families if family["reason"]),
    )


def _check_same(output: str | Path, settings: Record, earlier: Record) -> None:
    if changed := [name for name, value in settings.items() if earlier.get(name) != value]:
        raise FileError(
            f"{partial_path(output)} holds an unfinished run that differs in: {', '.join(changed)}. "
            "Repeat that run's options to go on, or delete the file to start afresh."
        )


def _seeds(source: str) -> list[Problem]:
    """The rows, each with the story that decides its split in the source, so that its variants follow it."""
    problems = with_stories(source) if source in CATALOGUE else load(source)
    return [replace(problem, story=problem.story or problem.text) for problem in problems]


def _records(seeds: Sequence[Problem], families: Sequence[Record], name: str) -> Iterator[dict[str, Any]]:
    for problem, family in zip(seeds, families, strict=True):
        for row in family["rows"]:
            yield dict.fromkeys(_COLUMNS) | row | {"source_id": problem.id, "split": split_of(problem, name)}
