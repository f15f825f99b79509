"""Each version's counterpart of a problem. No version depends on those after it, nor a problem on those below it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from wordsums.classroom.worksheet.key_units import writer_like
from wordsums.classroom.worksheet.model import Exercise, Original, solution_of
from wordsums.classroom.worksheet.vetting import consulted, disputed
from wordsums.expression import answer_of
from wordsums.solving.solution import Solution
from wordsums.synthetic.drawing import Drawn
from wordsums.text import read
from wordsums.variants import fresh_version

_PATIENCE = 12
"""How many tries in a row may bring no new numbers before a problem counts as used up."""

Counterparts = tuple[Exercise, ...]
"""One problem, as each version has it."""
Source = Callable[[], Iterable[tuple[Hashable, Exercise]]]
"""Gives a few more ways to put one problem, each with a mark that is the same only for the same numbers."""


def generated(versions: Iterator[Drawn]) -> Source:
    """A family's problem. A version is dropped unless the solver's own checks bear out the family's answer."""

    def source() -> Iterator[tuple[Hashable, Exercise]]:
        for drawn in islice(versions, _PATIENCE):
            solution = solution_of(drawn.text, drawn.equation)
            if solution and solution.status == "solved" and solution.result == answer_of(drawn.equation):
                yield drawn.text, Exercise.of(drawn.text, solution, "family")

    return source


def renumbered(original: Original, random: Random) -> Source:
    """A teacher's problem with new numbers, and as a last resort as it stands.

    A version is dropped if the solver that vetted the problem is sure of another answer to it.
    """
    original = consulted(original)
    equation, basis = original.equation or "", original.basis or "unconfirmed"
    own = solution_of(read(original.text).body, equation)
    write = own and writer_like(original.key, own)

    def marked(text: str, solution: Solution) -> tuple[Hashable, Exercise]:
        exercise = Exercise.of(text, solution, basis, original.source)
        if write and solution.unit is None and solution.answer is not None:
            exercise = replace(exercise, key=write(solution.answer))
        return (original.text, numbers_of(text)), exercise

    def versions() -> Iterator[tuple[Hashable, Exercise]]:
        for far in (False, True, True):
            for _ in range(_PATIENCE):
                seed = random.getrandbits(32)
                variant = fresh_version(original.text, equation, seed=seed, keep=original.constants, far=far)
                if variant is None or variant.equation is None:
                    break
                solution = solution_of(variant.text, variant.equation)
                if solution and solution.status == "solved" and not disputed(variant, original):
                    yield marked(variant.text, solution)
        if own:
            yield marked(read(original.text).body, own)

    return versions


def numbers_of(text: str) -> Hashable:
    """What tells one version of a problem from another, whatever their names."""
    return tuple(quantity.value for quantity in read(text).quantities)


class Versioner:
    """Gives each version its own numbers while they last, and never the same numbers twice on version A."""

    def __init__(self, versions: int) -> None:
        self._taken: list[set[Hashable]] = [set() for _ in range(versions)]

    def row(self, source: Source) -> Counterparts | None:
        """The problem for every version, or None if it is used up. A later version may repeat an earlier one."""
        row: list[Exercise] = []
        for place in range(len(self._taken)):
            if exercise := self._next(source, row):
                row.append(exercise)
            elif row:
                row.append(row[place - len(set(row))])
            else:
                return None
        return tuple(row)

    def _next(self, source: Source, row: list[Exercise]) -> Exercise | None:
        """A new number as the answer is preferred, so that a pupil gains nothing by copying from the next desk."""
        neighbours = {exercise.answer for exercise in row} - {None}
        chosen = None
        for mark, exercise in source():
            if any(mark in taken for taken in self._taken[: len(row) + 1]):
                continue
            if exercise.answer not in neighbours:
                chosen = mark, exercise
                break
            chosen = chosen or (mark, exercise)
        if chosen is None:
            return None
        self._taken[len(row)].add(chosen[0])
        return chosen[1]
