"""The fixed splits. A story's hash decides its side, so adding problems never moves one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from wordsums.datasets.catalogue import read_public
from wordsums.datasets.similarity import NearIndex, closest, group_near
from wordsums.hashing import stable_hash
from wordsums.problem import Problem

SPLITS = ("train", "validation", "calibration", "test")
TEST_SETS = ("svamp", "asdiv")

# Percent of stories. Small sets that people wrote give a larger share to the choices made on them.
_GSM8K = {"test": 10, "validation": 3, "calibration": 4}
_CORPUS = {"validation": 2, "calibration": 3}
_FROM_GSM8K = ("gsm8k-aug", "tinygsm")
_SHARES = dict.fromkeys(("gsm8k", *_FROM_GSM8K), _GSM8K)
_SHARES |= dict.fromkeys(("corpus", "school-papers", "revision"), _CORPUS)
_DEFAULT_SHARES = {"validation": 10, "calibration": 15}
_MAWPS_FAMILY = ("mawps", "cogcomp")
_ALREADY_SPLIT = ("alg514", "draw")


def split_of(problem: Problem, name: str) -> str:
    """The split of the data set `name` that a problem belongs to."""
    point = stable_hash(problem.story or problem.text) % 100
    for split, share in _SHARES.get(name, _DEFAULT_SHARES).items():
        if point < share:
            return split
        point -= share
    return "train"


def public_split(name: str, split: str) -> list[Problem]:
    """One split of a data set in the catalogue."""
    if name == "gsm8k":
        return [problem for problem in _gsm8k(split) if split_of(problem, name) == split]
    if name not in _ALREADY_SPLIT:
        return [problem for problem in with_stories(name) if split_of(problem, name) == split]
    apart = [p for other in _MAWPS_FAMILY for p in with_stories(other) if split_of(p, other) != split]
    if split in ("validation", "calibration"):
        apart += [p for other in _ALREADY_SPLIT for p in read_public(other) if p.kind == "train"]
    index = NearIndex(problem.text for problem in apart)
    return [p for p in read_public(name) if _published_split(p) == split and not index.has_near(p.text)]


@cache
def _gsm8k(split: str | None) -> list[Problem]:
    """Every row, with labels on those of one split."""
    problems = read_public("gsm8k", is_wanted=lambda text: split_of(Problem(text), "gsm8k") == split)
    return [replace(problem, story=problem.text) for problem in problems]


def _published_split(problem: Problem) -> str:
    """The published validation file is halved."""
    return ("validation", "calibration")[stable_hash(problem.text) % 2] if problem.kind == "valid" else problem.kind


@cache
def with_stories(name: str) -> tuple[Problem, ...]:
    """A public set's rows, where relatives share a story: near-duplicates, or a GSM8K row and its rewrites."""
    problems = read_public(name)
    if name in _FROM_GSM8K:
        sources = _gsm8k(None)
        places = closest((p.text for p in problems), [source.text for source in sources])
        return tuple(replace(p, story=sources[place].story) for p, place in zip(problems, places, strict=True))
    if name == "gsm8k":
        return tuple(replace(problem, story=problem.text) for problem in problems)
    if any(problem.story for problem in problems):
        return problems
    stories = _near_stories(_MAWPS_FAMILY if name in _MAWPS_FAMILY else (name,))
    return tuple(replace(problem, story=stories.get(problem.text, problem.text)) for problem in problems)


@cache
def _near_stories(names: tuple[str, ...]) -> dict[str, str]:
    """Only rows whose answer is a plain number are grouped: the splits were fixed on those."""
    texts = [problem.text for name in names for problem in read_public(name) if not problem.keys]
    return {text: texts[first] for text, first in zip(texts, group_near(texts), strict=True)}


@cache
def _index(names: tuple[str, ...]) -> NearIndex:
    return NearIndex(problem.text for name in names for problem in read_public(name))


def away_from(problems: Iterable[Problem], names: Iterable[str] = TEST_SETS) -> list[Problem]:
    """The problems that are not near any row of the named public sets."""
    index = _index(tuple(names))
    return [problem for problem in problems if not index.has_near(problem.text)]


def thin(problems: Iterable[Problem], most: int) -> list[Problem]:
    """At most so many problems of each story, chosen by hash."""
    seen: Counter[str] = Counter()
    kept = []
    for problem in sorted(problems, key=lambda p: stable_hash(p.text)):
        seen[problem.story or problem.text] += 1
        if seen[problem.story or problem.text] <= most:
            kept.append(problem)
    return kept
