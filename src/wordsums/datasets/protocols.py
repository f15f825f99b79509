"""The papers' ways to divide a data set into training and test rows. See docs/reproduction.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from wordsums.datasets.catalogue import read_public
from wordsums.datasets.splits import with_stories
from wordsums.errors import UsageError
from wordsums.hashing import stable_hash
from wordsums.problem import Problem

FOLDS = 5
SIDES = ("train", "validation", "test")

_VALIDATION_PERCENT = 10


def _dealt(groups: Sequence[str]) -> list[int]:
    """Each row's fold, with the groups dealt out in the order of their hashes."""
    folds = {group: place % FOLDS + 1 for place, group in enumerate(sorted(set(groups), key=stable_hash))}
    return [folds[group] for group in groups]


def _by_row(problems: Sequence[Problem]) -> list[int]:
    return _dealt([str(place) for place in range(len(problems))])


def _by_seed(problems: Sequence[Problem]) -> list[int]:
    return _dealt([problem.story for problem in problems])


def _as_published(problems: Sequence[Problem]) -> list[int]:
    return [int(problem.id.removeprefix("fold").partition("-")[0]) + 1 for problem in problems]


@dataclass(frozen=True)
class Protocol:
    """A public set, tested on another set or else on each of its own folds."""

    name: str
    source: str
    test: str | Callable[[Sequence[Problem]], list[int]]
    """A test set's name, or what gives each row's fold."""

    @property
    def folds(self) -> list[str]:
        """The names under which its folds load, each with `:train`, `:validation` and `:test`."""
        return [self.name] if isinstance(self.test, str) else [f"{self.name}-fold{n + 1}" for n in range(FOLDS)]

    def side(self, fold: int, side: str) -> list[Problem]:
        """One side of a fold, counted from 1. Validation is a tenth of the stories that are not tested."""
        if side == "test" and isinstance(self.test, str):
            return list(read_public(self.test))
        problems = read_public(self.source) if side == "test" else with_stories(self.source)
        folds = [0] * len(problems) if isinstance(self.test, str) else self.test(problems)
        if side == "test":
            return [problem for problem, its_fold in zip(problems, folds, strict=True) if its_fold == fold]
        return [
            replace(problem, story="")  # the papers shuffle rows, not stories
            for problem, its_fold in zip(problems, folds, strict=True)
            if its_fold != fold and (stable_hash(problem.story) % 100 < _VALIDATION_PERCENT) == (side == "validation")
        ]


PROTOCOLS = {
    protocol.name: protocol
    for protocol in [
        Protocol("svamp-standard", "svamp-split-train", "svamp-split-dev"),
        Protocol("mawps", "mawps", _by_row),
        Protocol("mawps-cv", "mawps-cv", _as_published),
        Protocol("asdiv-a-cv", "asdiv-a-cv", _as_published),
        Protocol("paramawps-by-seed", "paramawps", _by_seed),
        Protocol("paramawps-by-row", "paramawps", _by_row),
    ]
}
FOLD_NAMES = {name: (p, fold) for p in PROTOCOLS.values() for fold, name in enumerate(p.folds, 1)}


def read_fold(name: str, side: str) -> list[Problem]:
    """The rows of a name such as `mawps-fold1` on one of its sides."""
    if side not in SIDES:
        raise UsageError(f"Name one side of {name}: {', '.join(f'{name}:{side}' for side in SIDES)}.")
    protocol, fold = FOLD_NAMES[name]
    return protocol.side(fold, side)
