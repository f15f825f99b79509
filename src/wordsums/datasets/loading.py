"""Problems by name or path."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from wordsums.datasets.catalogue import CATALOGUE, read_public
from wordsums.datasets.corpus import labelled
from wordsums.datasets.labels import has_sound_label
from wordsums.datasets.own import read_own
from wordsums.datasets.protocols import FOLD_NAMES, read_fold
from wordsums.datasets.splits import SPLITS, away_from, public_split, split_of, thin
from wordsums.errors import FileError, UsageError
from wordsums.problem import Problem

HELD_OUT = ("validation", "calibration")
_CORPORA = ("corpus", "corpus/school-papers", "corpus/revision", "corpus/declining")
HELD_OUT_SOURCES = ("mawps", "cogcomp", "gsm8k", "alg514", "draw", *_CORPORA)
SYNTHETIC_STORIES = 5000
_MOST_PER_STORY = 4


def load(source: str | Path) -> list[Problem]:
    """The problems of a data set's name or a file's path, or of one of its splits, as in `gsm8k:test`.

    `validation` and `calibration` pool that split of `HELD_OUT_SOURCES`, with the source as each row's kind.
    """
    source = str(source)
    if source in HELD_OUT:
        return [problem for name in HELD_OUT_SOURCES for problem in _held_out(name, source)]
    fold, _, side = source.partition(":")
    if fold in FOLD_NAMES:
        return read_fold(fold, side)
    name, _, split = source.rpartition(":")
    if split not in SPLITS:
        return list(read_public(source)) if source in CATALOGUE else _read_own(source)
    if name in CATALOGUE:
        chosen = public_split(name, split)
    else:
        chosen = [problem for problem in _read_own(name) if split_of(problem, Path(name).name) == split]
    if not chosen:
        raise UsageError(f"{name} has no {split} rows.")
    return chosen


def _held_out(name: str, split: str) -> list[Problem]:
    problems = thin(away_from(load(f"{name}:{split}")), _MOST_PER_STORY)
    kind = Path(name).name
    return [replace(p, id=f"{kind}-{p.id}", kind=kind) for p in problems if name == "gsm8k" or has_sound_label(p)]


def _read_own(source: str) -> list[Problem]:
    if source == "synthetic":
        return _synthetic()
    path = Path(source)
    if not path.exists():
        advice = " The corpus is in the wordsums repository: run this from there." if "corpus" in path.parts[:1] else ""
        names = ", ".join([*CATALOGUE, "synthetic", *HELD_OUT])
        raise FileError(f"{source} is neither a file nor a data set.{advice or f' The data sets are: {names}.'}")
    return read_own(path)


def _synthetic() -> list[Problem]:
    from wordsums.synthetic import stories

    return [
        labelled(story.problem(q), q.equation, f"{number}-{place}", story.text, story.family)
        for number, story in enumerate(islice(stories(seed=0), SYNTHETIC_STORIES))
        for place, q in enumerate(story.questions)
    ]
