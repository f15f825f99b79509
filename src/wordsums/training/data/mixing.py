"""A recipe's data: loaded, filtered, and drawn in an order that the seed alone decides."""

import logging
import math
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from random import Random

from wordsums.datasets import CATALOGUE, align_all, load
from wordsums.datasets.incomplete import incomplete
from wordsums.datasets.labels import has_explained_constants
from wordsums.datasets.splits import away_from, thin
from wordsums.errors import EquationError, RecipeError
from wordsums.hashing import fingerprint, stable_hash
from wordsums.inference.folder import InputSettings
from wordsums.inference.inputs import reader
from wordsums.problem import Problem
from wordsums.text import Reading
from wordsums.training.data.normalising import normalise_labels
from wordsums.training.networks.kinds import imported
from wordsums.training.recipe import IMPORT, Recipe, Source, Stage
from wordsums.variants import vary

_BATCHES_SORTED_TOGETHER = 16

log = logging.getLogger(__name__)


class Mixer:
    """Holds the usable rows of every source that a recipe names, aligned for its input or a trained model's."""

    def __init__(self, recipe: Recipe, settings: InputSettings | None = None) -> None:
        if unknown := set(recipe.keep_away_from) - CATALOGUE.keys():
            raise RecipeError(f"keep_away_from names {', '.join(sorted(unknown))}, which is not a public data set.")
        self._recipe, self._read = recipe, reader(settings or recipe.input)
        self._rows: dict[Source, list[Problem]] = {}
        for source in [source for stage in recipe.stages for source in stage.data] + recipe.validation:
            if _selection(source) not in self._rows:
                self._rows[_selection(source)] = self._usable_rows(source)

    def in_samples(self) -> Recipe:
        """The recipe with its epochs turned into samples. An epoch has as many as its stage's sources have rows."""

        def counted(stage: Stage) -> Stage:
            rows = sum(len(self._rows[source]) for source in set(map(_selection, stage.data)))
            sizes = {"samples": math.ceil(stage.epochs * rows), "epochs": 0, "halve_every": stage.halve_every * rows}
            return stage.model_copy(update=sizes) if stage.epochs else stage

        return self._recipe.model_copy(update={"stages": list(map(counted, self._recipe.stages))})

    def training_rows(self) -> list[Problem]:
        """Every row that a stage can draw."""
        sources = dict.fromkeys(_selection(source) for stage in self._recipe.stages for source in stage.data)
        return [problem for source in sources for problem in self._rows[source]]

    def validation_rows(self) -> list[Problem]:
        """A fixed sample of the validation sources, in proportion to their weights."""
        sources = self._recipe.validation
        per_weight = self._recipe.validation_rows / (sum(source.weight for source in sources) or 1)
        return [
            problem
            for source in sources
            for problem in sorted(self._rows[_selection(source)], key=lambda p: stable_hash(p.text))[
                : round(source.weight * per_weight)
            ]
        ]

    def batches(
        self,
        stages: Sequence[Stage],
        done: int = 0,
        known_before: Callable[[int], Container[int]] = lambda _: (),
        length: Callable[[str], int] = len,
    ) -> Iterator[tuple[int, list[Problem]]]:
        """The batches of stages in samples, after the first `done`, each with its stage's place.

        A source goes on where it was left. `known_before(stage)` gives the fingerprints of the rows that the network
        had mastered when a stage began. Texts of like `length` share a batch, so that little of it is padding.
        """
        size = self._recipe.batch_size
        streams = {source: self._epochs(rows) for source, rows in self._rows.items()}
        for number, stage in enumerate(stages):
            rng, known = Random(stable_hash(self._recipe.seed, number)), known_before(number)
            sources = iter(rng.choices(stage.data, [source.weight for source in stage.data], k=stage.samples))
            while drawn := [
                (_unmastered(streams[_selection(source)], known, stage.skip_known, rng), source.variants)
                for source in islice(sources, size * _BATCHES_SORTED_TOGETHER)
            ]:
                starts, own = list(range(0, len(drawn), size)), Random(rng.getrandbits(64))
                if done < len(starts):
                    pool = sorted((_varied(*row, own, self._read) for row in drawn), key=lambda p: length(p.text))
                    own.shuffle(starts)
                    yield from ((number, pool[start : start + size]) for start in starts[done:])
                done = max(done - len(starts), 0)

    def _epochs(self, rows: Sequence[Problem]) -> Iterator[Problem]:
        """Each row once before any row twice. A story's questions come together, so that they are contrasted."""
        for epoch in count():
            yield from sorted(rows, key=lambda p: stable_hash(self._recipe.seed, epoch, p.story or p.text))

    def _usable_rows(self, source: Source) -> list[Problem]:
        problems = _load(source.name)
        total = len(problems)
        problems = [
            p for p in problems if p.kind in (source.kinds or [p.kind]) and p.kind not in source.other_kinds_than
        ]
        if source.most_words:
            problems = [problem for problem in problems if len(problem.text.split()) <= source.most_words]
        if source.most_per_story:
            problems = thin(problems, source.most_per_story)
        apart = away_from(problems, self._recipe.keep_away_from)
        rows, dropped = align_all(apart, reader=self._read)
        dropped[f"it is near a row of {' or '.join(self._recipe.keep_away_from)}"] = len(problems) - len(apart)
        if source.most_operations is not None:
            rows = [row for row in rows if not row.equation or len(row.equation.operators) <= source.most_operations]
        if source.explained_constants:
            rows = [row for row in rows if has_explained_constants(row)]
        if source.incomplete:
            rows = away_from(incomplete(rows), self._recipe.keep_away_from)
        dropped["the recipe's filters leave it out"] = total - len(rows) - dropped.total()
        reasons = "".join(f"; {number:,} dropped: {reason}" for reason, number in dropped.items() if number)
        if not rows:
            raise RecipeError(f"{source.name} has no row to learn from{reasons}.")
        log.info("%s: %s of %s rows%s", source.name, f"{len(rows):,}", f"{total:,}", reasons)
        return normalise_labels(rows) if self._recipe.normalise_labels else rows


def _load(name: str) -> list[Problem]:
    if not name.startswith(IMPORT):
        return load(name)
    function = imported(name.removeprefix(IMPORT))
    rows = function() if callable(function) else None
    rows = list(rows) if isinstance(rows, Iterable) else [rows]
    if not all(isinstance(row, Problem) for row in rows):
        raise RecipeError(f"{name} must name a function that returns wordsums.Problem rows.")
    return rows


def _selection(source: Source) -> Source:
    """A source with only the settings that decide its rows."""
    return source.model_copy(update={"weight": 1, "variants": 0})


def _unmastered(stream: Iterator[Problem], known: Container[int], skip: float, rng: Random) -> Problem:
    """The next row, passing over each that is already known with the chance `skip`."""
    return next(p for p in stream if not (skip and fingerprint(p.text) in known and rng.random() < skip))


def _varied(problem: Problem, chance: float, rng: Random, read: Callable[[str], Reading]) -> Problem:
    """With this chance, a variant of the problem by any rule that applies; otherwise the problem."""
    if not chance or problem.equation is None or not problem.equation.is_arithmetic or rng.random() >= chance:
        return problem
    try:
        variants = vary(problem.text, 5, seed=rng.getrandbits(32), equation=problem.equation)
    except EquationError:
        return problem
    chosen = rng.sample(variants, min(len(variants), 1))
    reworded = [replace(problem, text=v.text, equation=v.equation, answer=v.answer) for v in chosen]
    rows, _ = align_all(reworded, reader=read)
    return rows[0] if rows else problem
