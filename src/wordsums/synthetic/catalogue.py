"""Every family, and the endless stream of their stories."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from wordsums.errors import UsageError
from wordsums.synthetic.families import (
    algebra,
    averages,
    bare_equations,
    bare_formulas,
    bare_sums,
    change,
    comparing,
    comparison,
    data,
    factors,
    fractions,
    geometry,
    groups,
    measurement,
    money,
    part_whole,
    place_value,
    proportion,
    puzzles,
    rates,
    sequences,
    time,
)
from wordsums.synthetic.family import Family
from wordsums.synthetic.story import Story

_MODULES = (
    *(change, comparison, part_whole, groups, money, rates, fractions, proportion, measurement, geometry, averages),
    *(factors, puzzles, algebra, time, place_value, sequences, data, comparing),
    *(bare_sums, bare_equations, bare_formulas),
)
FAMILIES: tuple[Family, ...] = tuple(
    member for module in _MODULES for member in vars(module).values() if isinstance(member, Family)
)
TOPICS: tuple[str, ...] = tuple(dict.fromkeys(family.topic for family in FAMILIES if family.topic))


def grades_of(topic: str | None) -> list[int]:
    """The grades that are taught a topic, or any topic."""
    return sorted({grade for family in families_of(topic) for grade in family.grades})


def families_of(topic: str | None) -> list[Family]:
    """The families for worksheets on a topic, or on any topic."""
    if topic is not None and topic not in TOPICS:
        raise UsageError(f"Unknown topic {topic!r}. Choose from: {', '.join(TOPICS)}.")
    return [family for family in FAMILIES if family.topic and topic in (None, family.topic)]


def stories(seed: int) -> Iterator[Story]:
    """Yield stories to train on, without end. The same seed gives the same stories."""
    return (_story(Random(f"{seed}/{index}"), FAMILIES) for index in count())


def _story(rng: Random, families: Sequence[Family]) -> Story:
    (family,) = rng.choices(families, [family.weight for family in families])
    return family.write(rng, rng.choice(family.grades))
