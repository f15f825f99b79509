"""The workbench on which a family writes one story. `wording` says how its patterns are written."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd
from random import Random
from typing import TypeVar

from wordsums.english.number_words import UP_TO_TWENTY
from wordsums.expression import Equation, Number, X, format_number, parse_equation, to_symbols
from wordsums.expression.printing import format_symbols
from wordsums.synthetic.curriculum import FIRST_DECIMALS, Course
from wordsums.synthetic.story import Question, Story
from wordsums.synthetic.term import Term
from wordsums.synthetic.wording import can_follow_if, choose, sentence, with_fact
from wordsums.synthetic.words import BOYS, GIRLS, Person, a

T = TypeVar("T")

_LARGEST_FACTOR = {3: 10, 4: 25}
_MAX_WORDS = 48


class UnsuitableError(Exception):
    """The numbers drawn make no sensible story, so the family draws again."""


class StoryBuilder:
    """A story in the making: its numbers, facts and questions.

    `rng` draws the numbers and the names. A story for a worksheet has a second source, `wording`, for all else, so that
    it can be told again with other numbers. It is also plainer than one to train on, with nothing to mislead.
    """

    def __init__(self, course: Course, rng: Random, wording: Random | None = None) -> None:
        self.course, self.grade, self.region = course, course.grade, course.region
        self.rng = rng
        self.is_for_pupils = wording is not None
        self._wording = wording or rng
        self._in_words = self.sometimes(0.1)
        self._values: set[Fraction] = set()
        self._facts: list[str] = []
        self._questions: dict[Equation, tuple[str, ...]] = {}

    def chance(self, probability: float) -> bool:
        """True with the given probability."""
        return self._wording.random() < probability

    def sometimes(self, probability: float) -> bool:
        """The same in training, and never for pupils: for a spare number or an odd turn of phrase."""
        return not self.is_for_pupils and self.chance(probability)

    def pick(self, options: Sequence[T]) -> T:
        """One of the options."""
        return self._wording.choice(options)

    def some(self, options: Sequence[T], count: int) -> list[T]:
        """Different options in random order."""
        return self._wording.sample(options, count)

    def people(self, count: int) -> list[Person]:
        """Up to four people. The first two take different pronouns, so that "he" and "she" are clear."""
        girls, boys = ([p for p in people if not self.is_for_pupils or p.is_child] for people in (GIRLS, BOYS))
        first, second = self.rng.sample([self.rng.sample(girls, 2), self.rng.sample(boys, 2)], 2)
        return [first[0], second[0], *self.rng.sample([first[1], second[1]], 2)][:count]

    def need(self, *conditions: bool) -> None:
        """Abandon the story unless every condition holds."""
        if not all(conditions):
            raise UnsuitableError

    def size(self, plausible: int) -> int:
        """An upper limit for a story's counts that suits both the grade and the thing counted."""
        size = min(plausible, self.course.largest * 9 // 10)
        if self.is_for_pupils:
            self.need(plausible <= 10 * self.course.largest)  # no stadium holds 6 fans
            return size
        return min(size, self.pick([20, 50, 99, 99, 500, 999, 5000]))

    def quantity(self, value: Fraction | int, text: str, *, as_fraction: bool = False) -> Term:
        """A quantity of the story, whose value no other has."""
        self.need(value > 0, value not in self._values)
        self._values.add(Fraction(value))
        return Term(Fraction(value), Number(Fraction(value), as_fraction=as_fraction), self._choose(text))

    def given(self, amount: Term | int) -> Term:
        """State a whole number. It is at least two, so plurals always agree."""
        value = amount if isinstance(amount, int) else amount.value
        self.need(isinstance(amount, int) or amount.sensible, value >= 2, value.denominator == 1)
        whole = int(value)
        spelled = self._in_words and whole < len(UP_TO_TWENTY)
        return self.quantity(whole, UP_TO_TWENTY[whole] if spelled else f"{whole:,}")

    def number(self, low: int, high: int, step: int = 1) -> Term:
        """A whole number not yet in the story."""
        self.need(low <= high)
        value, spare = (self.rng.randrange(low, high + 1, step) for _ in range(2))
        return self.given(spare if value in self._values else value)

    def numbers(self, count: int, high: int) -> list[Term]:
        """Several numbers from one range, so that size says nothing of their roles."""
        return [self.number(self.least(high), high) for _ in range(count)]

    def least(self, high: int) -> int:
        """Where a range up to `high` starts. Pupils are not asked to add 2 to 4,817."""
        return max(2, high // 10) if self.is_for_pupils else 2

    def factor(self, high: int, low: int = 2) -> int:
        """A number to multiply or divide by, not yet stated. The grade's limit overrides the range."""
        high = min(high, _LARGEST_FACTOR.get(self.grade, 60))
        return self.rng.randint(max(2, min(low, high // 2)), high)

    def decimal(self, low: int, high: int, places: int) -> Term:
        """A decimal between two whole numbers, whose last place is not zero."""
        scaled = self.rng.randint(low * 10**places, high * 10**places)
        self.need(scaled % 10 > 0)
        return self.exactly(Fraction(scaled, 10**places))

    def exactly(self, value: Fraction) -> Term:
        """State a number that may have decimal places."""
        return self.quantity(value, format_number(value))

    def fraction(self, bottom: int, top: int | None = None) -> Term:
        """State a proper fraction in its lowest terms, as a key would write it."""
        top = top or self.rng.choice([top for top in range(1, bottom) if gcd(top, bottom) == 1])
        return self.quantity(Fraction(top, bottom), f"{top}/{bottom}", as_fraction=True)

    def percent(self, value: int) -> Term:
        """State a percent."""
        return self.quantity(value, f"{value}[%|%|%|! percent]")

    def money(self, amount: Term | Fraction | int) -> Term:
        """State a sum of money."""
        value = amount.value if isinstance(amount, Term) else amount
        self.need((value * (100 if self.region.price_scale == 1 else 1)).denominator == 1)
        if self._in_words and self.region.currency.name != "pounds":
            self.need(value.denominator == 1, value > 1)
            return self.quantity(value, f"{value} {self.region.currency.name}")
        digits = f"{int(value):,}" if value.denominator == 1 else f"{float(value):,.2f}"
        return self.quantity(value, self.region.currency.sign + digits)

    def price(self, low: int, high: int, *, is_whole: bool = False) -> Term:
        """A price within a range of dollars, in the region's money. Once decimals are known it may have cents."""
        if (scale := self.region.price_scale) > 1:
            return self.money(self.rng.randrange(low * scale, high * scale + 1, 5))
        may_have_cents = self.grade >= FIRST_DECIMALS and high < 100 and not is_whole and not self._in_words
        whole = self.rng.randint(low, high)
        if not (may_have_cents and self.chance(0.9 if self.is_for_pupils else 0.3)):
            return self.money(whole)
        return self.money(whole + Fraction(self.rng.choice(range(5, 100, 5) if whole < 10 else (25, 50, 75, 95)), 100))

    def note(self, cost: Term) -> Term:
        """A banknote that pays for something. Its text is such as "a $20 bill"."""
        notes = [note for note in self.region.notes if note > cost.value][:2]
        self.need(bool(notes))
        note = self.money(self.rng.choice(notes))
        return note if self._in_words or self.sometimes(0.4) else Term(note.value, note.tree, f"{a(note.text)} bill")

    def say(self, *facts: str) -> None:
        """Add facts in the order given; empty ones are skipped."""
        self._facts += filter(None, facts)

    def mix(self, *facts: str) -> None:
        """Add facts whose order carries no meaning. Pupils get them as they are given."""
        self.say(*(facts if self.is_for_pupils else self.some(facts, len(facts))))

    def ask(self, answer: Term, *wordings: str, cents: bool = False) -> None:
        """Add a question, unless its answer is not positive, not whole (or whole cents) or too large for the grade."""
        exact = (answer.value * (100 if cents and self.region.price_scale == 1 else 1)).denominator == 1
        if exact and answer.value <= self.course.largest:
            self.pose(answer, *wordings)

    def aside(self, answer: Term, *wordings: str) -> None:
        """Add a question off the family's topic. It teaches the solver to read, and pupils never see it."""
        if not self.is_for_pupils:
            self.ask(answer, *wordings)

    def pose(self, answer: Term | str, *wordings: str) -> None:
        """Add a question with an answer of any kind, or with a label that the family has written out."""
        if isinstance(answer, str):
            self._questions.setdefault(parse_equation(answer), wordings)
        elif answer.sensible:
            self._questions.setdefault(Equation(X, answer.tree), wordings)

    def finish(self, family: str) -> Story:
        """Choose the wordings. A story for pupils keeps all of its questions, and one to train on has a few."""
        self.need(len(self._questions) >= (1 if self.is_for_pupils else 3))
        facts = [self._choose(fact) for fact in self._facts]
        self.need(sum(len(fact.split()) for fact in facts) <= _MAX_WORDS)
        moved = facts.pop() if len(facts) > 1 and can_follow_if(facts[-1]) and self.sometimes(0.2) else ""
        equations = list(self._questions)
        if not self.is_for_pupils:
            equations = self.some(equations, min(len(equations), self.rng.randint(4, 7)))
        questions = tuple(self._question(equation, moved) for equation in equations)
        text = " ".join(map(sentence, facts))
        self.need(self.region.has_measures_of(" ".join([text, *(question.text for question in questions)])))
        return Story(self.region.localise(text), questions, family)

    def _choose(self, pattern: str) -> str:
        return choose(pattern, self._wording, is_for_pupils=self.is_for_pupils)

    def _question(self, equation: Equation, moved: str) -> Question:
        text = self._choose(self.pick(self._questions[equation]))
        text = with_fact(text, moved) if moved else sentence(text)
        label = format_symbols(to_symbols(equation, "in"))
        return Question(self.region.localise(text), self.region.localise(label))
