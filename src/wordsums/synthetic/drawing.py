"""Problems for pupils: drawn from the families, held to a course, and told again with other numbers."""

import re
from collections.abc import Iterator
from itertools import chain, count, islice
from random import Random
from typing import NamedTuple

from wordsums.errors import UsageError
from wordsums.expression import Equation, parse_equation
from wordsums.synthetic.builder import StoryBuilder, UnsuitableError
from wordsums.synthetic.catalogue import families_of, grades_of
from wordsums.synthetic.curriculum import STANDARDS, Course, Level, steps_of, values_of
from wordsums.synthetic.family import Family
from wordsums.synthetic.regions import REGIONS, Region
from wordsums.synthetic.wording import with_even_prices

_ATTEMPTS = 250
_RIVALS = 3
"""An easier problem is the easiest of so many, and a harder one the hardest."""
_OPERAND = re.compile(r'"[^"]*"|\[[^]]*\]|[@\d][\d.:]*')


class Drawn(NamedTuple):
    """A problem, with the seed of its wording and the `shape` of its equation, which its other versions share."""

    text: str
    equation: Equation
    wording: int
    shape: str

    @property
    def difficulty(self) -> tuple[int, int]:
        """Its steps, and then its largest number."""
        return len(steps_of(self.text, self.equation)), int(max(map(abs, values_of(self.equation)), default=0))


def course_for(topic: str | None, grade: int | None, level: Level = "core", region: Region = REGIONS["us"]) -> Course:
    """The course of a grade, or of a grade beside it if only that has the topic. No grade means the middle one."""
    grades = grades_of(topic)
    if grade is None:
        return Course(grades[(len(grades) - 1) // 2], level, region)
    if grade in grades:
        return Course(grade, level, region)
    if grade in STANDARDS and grade - 1 in grades:
        return Course(grade - 1, "harder", region)
    if grade in STANDARDS and grade + 1 in grades:
        return Course(grade + 1, "easier", region)
    subject = "There are no problems" if topic is None else f"The topic {topic!r} has no problems"
    raise UsageError(f"{subject} for grade {grade}. Choose from grades: {', '.join(map(str, grades))}.")


def problems(course: Course, topic: str | None, seed: int) -> Iterator[Iterator[Drawn]]:
    """For each problem in turn, its versions. Topics take turns, and so do the families within each."""
    rng = Random(seed)
    suitable = [family for family in families_of(topic) if course.grade in family.grades]
    queues: dict[str | None, list[Family]] = {}
    for family in rng.sample(suitable, len(suitable)):
        queues.setdefault(family.topic, []).append(family)
    for turn in count():
        if not any(queues.values()):
            return
        for queue in queues.values():
            while queue:  # a family that has nothing at this level is dropped
                family = queue.pop(0)
                versions = versions_from(family, course, Random(f"{seed}/{turn}/{family.name}"))
                if first := next(versions, None):
                    queue.append(family)
                    yield chain([first], versions)
                    break


def versions_from(family: Family, course: Course, rng: Random) -> Iterator[Drawn]:
    """One problem of a family; then the same with other numbers; then others that are solved in the same way."""
    rivals = list(islice(_suitable(family, course, rng), 1 if course.level == "core" else _RIVALS))
    if not rivals:
        return
    first = (min if course.level == "easier" else max)(rivals, key=lambda drawn: drawn.difficulty)
    yield first
    yield from _suitable(family, course, rng, first.shape, first.wording)
    yield from _suitable(family, course, rng, first.shape)


def _suitable(
    family: Family, course: Course, rng: Random, shape: str | None = None, wording: int | None = None
) -> Iterator[Drawn]:
    for _ in range(_ATTEMPTS):
        seed = rng.getrandbits(32) if wording is None else wording
        builder = StoryBuilder(course, rng, Random(seed))
        try:
            family.fill(builder)
            story = builder.finish(family.name)
        except UnsuitableError:
            continue
        for question in Random(seed).sample(story.questions, len(story.questions)):
            own_shape = _OPERAND.sub("#", question.equation)
            if shape not in (None, own_shape):
                continue
            text, equation = with_even_prices(story.problem(question)), parse_equation(question.equation)
            if course.suits(family.topic or "", text, equation):
                yield Drawn(text, equation, seed, own_shape)
                break
