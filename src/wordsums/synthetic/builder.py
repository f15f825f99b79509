"""The workbench on which a family writes one story.

Facts and questions are written in lower case without end marks, and `[this|that]` picks one wording at random.
"""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar

from wordsums.english.number_words import UP_TO_TWENTY
from wordsums.expression import Equation, Number, X, parse_equation, to_symbols
from wordsums.expression.printing import format_symbols
from wordsums.synthetic.story import Family, Question, Story
from wordsums.synthetic.term import Term
from wordsums.synthetic.words import BOYS, GIRLS, Person
from wordsums.units.currencies import DOLLARS, EUROS, STERLING

T = TypeVar("T")

_LARGEST_GIVEN = {1: 15, 2: 70, 3: 400, 4: 900}
_LARGEST_ANSWER = {1: 20, 2: 150, 3: 1000}
_LARGEST_FACTOR = {2: 6, 3: 10, 4: 25}
_MAX_WORDS = 45
_ATTEMPTS = 1000
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SENTENCE_START = re.compile(r"(?:^|(?<=\. ))[a-z]")
_ASKS = re.compile(r"\b(how|what)\b", re.IGNORECASE)
_CANNOT_FOLLOW_IF = re.compile(r"(then|later|that|now|after|next|if|suppose|meanwhile|of|in|by|so)\b|.*[,.:]\s")


class UnsuitableError(Exception):
    """The numbers drawn make no sensible story, so the family draws again."""


class StoryBuilder:
    """A story in the making: its numbers, facts and questions."""

    def __init__(self, rng: Random, grade: int) -> None:
        self.rng = rng
        self.grade = grade
        self.currency = rng.choice([DOLLARS] * 5 + [STERLING, EUROS]).sign
        self._in_words = rng.random() < 0.1
        self._values: set[Fraction] = set()
        self._facts: list[str] = []
        self._questions: dict[Equation, tuple[str, ...]] = {}

    def chance(self, probability: float) -> bool:
        """True with the given probability."""
        return self.rng.random() < probability

    def pick(self, options: Sequence[T]) -> T:
        """One of the options."""
        return self.rng.choice(options)

    def some(self, options: Sequence[T], count: int) -> list[T]:
        """Different options in random order."""
        return self.rng.sample(options, count)

    def people(self, count: int) -> list[Person]:
        """Up to four people. The first two take different pronouns, so that "he" and "she" are clear."""
        first, second = self.some([self.some(GIRLS, 2), self.some(BOYS, 2)], 2)
        return [first[0], second[0], *self.some([first[1], second[1]], 2)][:count]

    def need(self, *conditions: bool) -> None:
        """Abandon the story unless every condition holds."""
        if not all(conditions):
            raise UnsuitableError

    def size(self, plausible: int) -> int:
        """An upper limit for a story's counts that suits both the grade and the thing counted."""
        return min(plausible, _LARGEST_GIVEN.get(self.grade, 5000), self.pick([20, 50, 99, 99, 500, 999, 5000]))

    def quantity(self, value: Fraction | int, text: str, *, as_fraction: bool = False) -> Term:
        """A quantity of the story, whose value no other has."""
        self.need(value > 0, value not in self._values)
        self._values.add(Fraction(value))
        return Term(Fraction(value), Number(Fraction(value), as_fraction=as_fraction), text)

    def given(self, amount: Term | int) -> Term:
        """State a whole number. It is at least two, so plurals always agree."""
        value = amount if isinstance(amount, int) else amount.value
        self.need(isinstance(amount, int) or amount.sensible, value >= 2, value.denominator == 1)
        whole = int(value)
        spelled = self._in_words and whole < len(UP_TO_TWENTY)
        return self.quantity(whole, UP_TO_TWENTY[whole] if spelled else f"{whole:,}")

    def number(self, low: int, high: int) -> Term:
        """A whole number not yet in the story."""
        self.need(low <= high)
        value = self.rng.randint(low, high)
        return self.given(self.rng.randint(low, high) if value in self._values else value)

    def numbers(self, count: int, high: int) -> list[Term]:
        """Several numbers from one range, so that size says nothing of their roles."""
        return [self.number(2, high) for _ in range(count)]

    def factor(self, high: int, low: int = 2) -> int:
        """A number to multiply or divide by, not yet stated. The grade's limit overrides the range."""
        high = min(high, _LARGEST_FACTOR.get(self.grade, 60))
        return self.rng.randint(max(2, min(low, high // 2)), high)

    def money(self, amount: Term | Fraction | int) -> Term:
        """State a sum of money."""
        value = amount.value if isinstance(amount, Term) else amount
        self.need((value * 100).denominator == 1)
        digits = str(value) if value.denominator == 1 else f"{float(value):.2f}"
        in_dollars = self._in_words and self.currency == "$" and value.denominator == 1 and value > 1
        return self.quantity(value, f"{digits} dollars" if in_dollars else self.currency + digits)

    def price(self, low: int, high: int) -> Term:
        """A price; from grade 4 it may have cents."""
        cents = self.rng.randrange(5, 100, 5) if self.grade >= 4 and high < 100 and self.chance(0.3) else 0
        return self.money(self.rng.randint(low, high) + Fraction(cents, 100))

    def say(self, *facts: str) -> None:
        """Add facts in the order given; empty ones are skipped."""
        self._facts += filter(None, facts)

    def mix(self, *facts: str) -> None:
        """Add facts whose order carries no meaning."""
        self.say(*self.some(facts, len(facts)))

    def ask(self, answer: Term, *wordings: str, cents: bool = False) -> None:
        """Add a question, unless its answer is not positive, not whole (or whole cents) or too large for the grade."""
        exact = (answer.value * (100 if cents else 1)).denominator == 1
        if answer.sensible and exact and answer.value <= _LARGEST_ANSWER.get(self.grade, 100_000):
            self._questions.setdefault(Equation(X, answer.tree), wordings)

    def pose(self, equation: str, *wordings: str) -> None:
        """Add a question whose equation the family has written out and knows to be sensible."""
        self._questions.setdefault(parse_equation(equation), wordings)

    def finish(self, family: str) -> Story:
        """Choose the wordings and the questions."""
        self.need(len(self._questions) >= 3)
        facts = [self._choose(fact) for fact in self._facts]
        self.need(sum(len(fact.split()) for fact in facts) <= _MAX_WORDS)
        movable = len(facts) > 1 and not _CANNOT_FOLLOW_IF.match(facts[-1])
        moved = facts.pop() if movable and self.chance(0.2) else ""
        equations = self.some(list(self._questions), min(len(self._questions), self.rng.randint(4, 7)))
        questions = tuple(Question(self._question(e, moved), format_symbols(to_symbols(e, "in"))) for e in equations)
        return Story(" ".join(map(_sentence, facts)), questions, family)

    def _question(self, equation: Equation, moved: str) -> str:
        text = self._choose(self.pick(self._questions[equation]))
        if not moved:
            return _sentence(text)
        if re.match(r"(how|what|find|work out)\b", text) and " if " not in text:
            return _sentence(f"if {moved}, {text}")
        return f"{_sentence(moved)} {_sentence(text)}"

    def _choose(self, text: str) -> str:
        while "[" in text:
            text = _CHOICE.sub(lambda match: self.pick(match[1].split("|")), text)
        text = " ".join(text.split()).replace(" ,", ",")
        return re.sub(r"\bin in (all|total)\b", "in altogether", text)


def _sentence(text: str) -> str:
    """Add capitals and the end mark to one or more sentences."""
    text = _SENTENCE_START.sub(lambda match: match[0].upper(), text.replace(" .", "."))
    return text + ("?" if _ASKS.search(text) else ".")


def family(topic: str, first: int, last: int, weight: int = 1) -> Callable[[Callable[[StoryBuilder], None]], Family]:
    """Make a function that fills a story into a family, named after it, for grades `first` to `last`."""

    def wrap(fill: Callable[[StoryBuilder], None]) -> Family:
        def write(rng: Random, grade: int) -> Story:
            for _ in range(_ATTEMPTS):
                builder = StoryBuilder(rng, grade)
                try:
                    fill(builder)
                    return builder.finish(fill.__name__)
                except UnsuitableError:
                    continue
            raise RuntimeError(f"{fill.__name__} found no sensible story for grade {grade}")

        return Family(fill.__name__, topic, range(first, last + 1), write, weight)

    return wrap
