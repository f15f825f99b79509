"""Every family, and the endless stream of their stories."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from wordsums.errors import UsageError
from wordsums.synthetic import change, comparison, groups, measurement, part_whole, proportion, puzzles, rates
from wordsums.synthetic.story import Family, Story

FAMILIES: tuple[Family, ...] = tuple(
    member
    for module in (change, comparison, part_whole, groups, rates, proportion, measurement, puzzles)
    for member in vars(module).values()
    if isinstance(member, Family)
)
TOPICS: tuple[str, ...] = tuple(dict.fromkeys(family.topic for family in FAMILIES))


def stories(seed: int, *, topic: str | None = None, grade: int | None = None) -> Iterator[Story]:
    """Yield stories without end. The same arguments give the same stories.

    Raises:
        UsageError: at once, if the topic is unknown or no family suits the grade.
    """
    if topic is not None and topic not in TOPICS:
        raise UsageError(f"Unknown topic {topic!r}. Choose from: {', '.join(TOPICS)}.")
    on_topic = [family for family in FAMILIES if topic in (None, family.topic)]
    suitable = [family for family in on_topic if grade is None or grade in family.grades]
    if not suitable:
        grades = sorted({each for family in on_topic for each in family.grades})
        subject = "There are no problems" if topic is None else f"The topic {topic!r} has no problems"
        raise UsageError(f"{subject} for grade {grade}. Choose from grades: {', '.join(map(str, grades))}.")
    return (_story(Random(f"{seed}/{index}"), suitable, grade) for index in count())


def _story(rng: Random, families: Sequence[Family], grade: int | None) -> Story:
    (family,) = rng.choices(families, [family.weight for family in families])
    return family.write(rng, rng.choice(family.grades) if grade is None else grade)
