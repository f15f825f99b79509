"""The people, actions and phrases that the families share."""

from collections.abc import Iterable
from typing import NamedTuple

from wordsums.english.first_names import STORY_NAMES
from wordsums.english.grammar import article
from wordsums.english.inflecting import past_tense


class Person(NamedTuple):
    """A name and its pronouns."""

    name: str
    he: str
    him: str
    his: str

    def __str__(self) -> str:
        return self.name

    @property
    def is_child(self) -> bool:
        """Whether it is a first name, and not such as Mr. Chen."""
        return "." not in self.name


class Action(NamedTuple):
    """A verb's plain and past forms, and the words that follow its object."""

    base: str
    past: str
    tail: str


def items(text: str) -> list[str]:
    """Split a list written with commas."""
    return [item.strip() for item in text.split(",")]


def listed(things: Iterable[object], last: str = " and ") -> str:
    """Write a list with commas, and `last` before its final item."""
    *others, final = map(str, things)
    return ", ".join(others) + last + final if others else final


def actions(text: str) -> list[Action]:
    """Read actions written as `give/to a friend, sell`."""
    entries = (item.partition("/") for item in items(text))
    return [Action(verb, past_tense(verb), tail) for verb, _, tail in entries]


def a(noun: str) -> str:
    """A singular noun with its indefinite article."""
    return f"{article(noun)} {noun}"


GIRLS = [Person(name, "she", "her", "her") for name in STORY_NAMES["she"]]
BOYS = [Person(name, "he", "him", "his") for name in STORY_NAMES["he"]]
IN_ALL = "[in all|altogether|in total]"
