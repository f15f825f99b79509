"""A family: a function that fills in a story, with the topic and the grades that it suits."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from wordsums.synthetic.builder import StoryBuilder, UnsuitableError
from wordsums.synthetic.curriculum import Course
from wordsums.synthetic.regions import REGIONS
from wordsums.synthetic.story import Story

Fill = Callable[[StoryBuilder], None]

_ATTEMPTS = 1000
_TRAINING_REGIONS = [*REGIONS.values(), *[REGIONS["us"]] * 5]


@dataclass(frozen=True)
class Family:
    """Stories that share a mathematical structure. One without a `topic` trains the solver and is on no worksheet.

    `weight` is how often training draws it, relative to the others.
    """

    fill: Fill
    topic: str | None
    grades: range
    weight: int = 1

    @property
    def name(self) -> str:
        """The name of its function."""
        return self.fill.__name__

    def write(self, rng: Random, grade: int) -> Story:
        """A story to train on, with three to seven questions."""
        for _ in range(_ATTEMPTS):
            builder = StoryBuilder(Course(grade, "harder", rng.choice(_TRAINING_REGIONS)), rng)
            try:
                self.fill(builder)
                return builder.finish(self.name)
            except UnsuitableError:
                continue
        raise RuntimeError(f"{self.name} found no sensible story for grade {grade}")


def family(topic: str | None, first: int, last: int, weight: int = 1) -> Callable[[Fill], Family]:
    """Make a function that fills a story into a family for grades `first` to `last`."""
    return lambda fill: Family(fill, topic, range(first, last + 1), weight)
