"""A problem while rules work on it.

Each amount is hidden behind a one-character mark, so a rule can move words about and never lose track of a number.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Answer, Equation, Name, answer_of, replace_numbers
from wordsums.expression.tree import replace_names
from wordsums.text import Quantity, Reading, read
from wordsums.text.alignment import span_of
from wordsums.text.parts import split_parts
from wordsums.text.sentences import is_question, sentences
from wordsums.variants.ending import ending_of
from wordsums.variants.variant import Variant

_FIRST_MARK = 0xE100
MARK = "[\ue100-\ue1ff]"
"""The pattern of a hidden amount."""


@dataclass(frozen=True, slots=True)
class Amount:
    """A number, and how it is written in the middle of a sentence."""

    value: Fraction
    written: str


@dataclass(frozen=True, slots=True)
class Draft:
    """Sentences with marks. `amounts` holds the original's quantities, then any that were added."""

    original: Reading
    sentences: tuple[str, ...]
    amounts: tuple[Amount, ...]
    equation: Equation | None
    """Each `Number.index` is a place in `amounts`."""
    answer: Fraction | None
    """The answer, if it is one number."""
    first_answer: Answer | None
    """The original's answer, of whatever kind."""
    part_labels: tuple[str | None, ...]
    """One for each question, if the original asks several."""
    hidden: frozenset[int]
    """The places of the original's quantities that have marks."""

    @property
    def operators(self) -> set[str]:
        """The operators and functions of its equation, if it has one."""
        return set(self.equation.operators if self.equation else ())

    @property
    def masked(self) -> str:
        """The whole text, with marks for amounts."""
        return " ".join(self.sentences)

    @property
    def text(self) -> str:
        """The whole text, as a reader sees it."""
        return self._layout()[0]

    @property
    def questions(self) -> list[int]:
        """The places of the sentences that ask something."""
        return [place for place, sentence in enumerate(self.sentences) if is_question(sentence)]

    def has(self, words: str) -> bool:
        """Whether any of some words, written as `a|b`, is in the text."""
        return has(words, self.masked)

    def with_sentences(self, new: Iterable[str]) -> "Draft":
        """The draft with other sentences."""
        return replace(self, sentences=tuple(new))

    def reworded(self, change: Callable[[str], str]) -> "Draft":
        """The draft with the same change to each sentence, and to each name in its equation."""
        equation = self.equation and replace_names(self.equation, lambda name: Name(change(name.text)))
        return replace(self, sentences=tuple(map(change, self.sentences)), equation=equation)

    def spliced(self, start: int, end: int, *new: str) -> "Draft":
        """The draft with `new` in place of a run of its sentences."""
        return self.with_sentences((*self.sentences[:start], *new, *self.sentences[end:]))

    def with_amount(self, amount: Amount) -> tuple["Draft", str]:
        """The draft with one more amount, and the mark that stands for it."""
        return replace(self, amounts=(*self.amounts, amount)), mark(len(self.amounts))

    def finish(self, kind: str, keeps_answer: bool) -> Variant | None:
        """The variant, or None unless its text reads back with just the numbers that it should have."""
        text, marked = self._layout()
        try:
            reading = read(text)
        except UnreadableError:
            return None
        places = self._places(reading, marked)
        if places is None or reading.fault or not self._has_same_layout(reading):
            return None
        equation, answer = self.equation, self.answer
        if equation is not None:
            if any(number.index not in (None, *places) for number in equation.numbers):
                return None
            moved: dict[int | None, int] = {place: index for index, place in enumerate(places)}
            equation = replace_numbers(equation, lambda number: replace(number, index=moved.get(number.index)))
            if names := [node for node in equation.nodes() if isinstance(node, Name)]:
                if not all(span_of(name, reading) for name in names) or not (result := _answer(equation)):
                    return None
                answer, keeps_answer = result.number, keeps_answer and result == self.first_answer
        origins = tuple(place if place < len(self.original.quantities) else None for place in places)
        return Variant(text, kind, keeps_answer, equation, answer, origins)

    def _has_same_layout(self, reading: Reading) -> bool:
        has_same_parts = not self.part_labels or _part_labels(reading) == self.part_labels
        return has_same_parts and ending_of(reading) == ending_of(self.original)

    def _layout(self) -> tuple[str, dict[int, int]]:
        """The text, and the amount that starts at each offset in it."""
        text = ""
        marked: dict[int, int] = {}
        has_capitals = not self.original.body.islower()
        for sentence in self.sentences:
            if text:
                text += " "
            start = len(text)
            for place, piece in enumerate(re.split(f"({MARK})", sentence)):
                if place % 2:
                    marked[len(text)] = index_of(piece)
                    piece = self.amounts[index_of(piece)].written
                text += capital(piece) if has_capitals and len(text) == start else piece
        return text + ending_of(self.original), marked

    def _kind(self, place: int) -> str:
        return self.original.quantities[place].kind if place in self.hidden else "amount"

    def _places(self, reading: Reading, marked: dict[int, int]) -> list[int] | None:
        old = self.original.quantities
        unmarked = [
            i for i, q in enumerate(old) if i not in self.hidden and q.plain_span[0] >= self.original.body_start
        ]
        places = []
        for quantity in reading.quantities:
            place = marked.pop(quantity.start, None)
            if place is None:
                place = next(
                    (i for i in unmarked if (old[i].value, old[i].kind) == (quantity.value, quantity.kind)), None
                )
                if place is None:
                    return None
                unmarked.remove(place)
            elif (quantity.value, quantity.kind) != (self.amounts[place].value, self._kind(place)):
                return None
            places.append(place)
        return None if marked or any(old[i].kind != "ordinal" for i in unmarked) else places


def draft_of(reading: Reading, equation: Equation | None, also_hidden: Collection[int] = ()) -> Draft:
    """The first draft: the problem's plain text, without its item number."""
    hidden = frozenset(i for i, quantity in enumerate(reading.quantities) if _is_hidden(quantity) or i in also_hidden)
    characters = list(reading.plain)
    amounts = []
    for index, quantity in enumerate(reading.quantities):
        start, end = quantity.plain_span
        amounts.append(Amount(quantity.value, reading.plain[start:end].lower()))
        if index in hidden:
            characters[start:end] = [mark(index), *[""] * (end - start - 1)]
    body = characters[reading.body_start :]
    parts = tuple("".join(body[start:end]).strip() for start, end in sentences(reading.body))
    answer = answer_of(equation) if equation else None
    number = answer.number if answer else None
    return Draft(reading, parts, tuple(amounts), equation, number, answer, _part_labels(reading), hidden)


def _part_labels(reading: Reading) -> tuple[str | None, ...]:
    return tuple(part.label for part in split_parts(reading))


def _answer(equation: Equation) -> Answer | None:
    try:
        return answer_of(equation)
    except EquationError:
        return None


def mark(index: int) -> str:
    """The character that stands for an amount."""
    return chr(_FIRST_MARK + index)


def index_of(character: str) -> int:
    """The amount that a mark stands for."""
    return ord(character) - _FIRST_MARK


def has(words: str, text: str) -> bool:
    """Whether any of some words, written as `a|b`, is in a text."""
    plain, pattern = _matcher(words)
    return not plain.isdisjoint(_words_in(text)) or bool(pattern and pattern.search(text))


@lru_cache(maxsize=2048)
def _matcher(words: str) -> tuple[frozenset[str], re.Pattern[str] | None]:
    """The plain words as a set, and a pattern for the rest: compiling is the slowest part of making a variant."""
    entries = re.findall(r"(?:\\.|\([^()]*\)|[^|])+", words)
    if re.search(r"\([^)]*\(", words):
        entries = [words]
    plain = [entry.lower() for entry in entries if re.fullmatch(r"\w+(?:s\?)?", entry)]
    rest = "|".join(entry for entry in entries if entry.lower() not in plain)
    forms = frozenset(form for entry in plain for form in (entry.removesuffix("?"), entry.removesuffix("s?")))
    return forms, re.compile(rf"\b(?:{rest})\b", re.IGNORECASE) if rest else None


@lru_cache(maxsize=256)
def _words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.lower()))


def capital(text: str) -> str:
    """The text with a capital first letter."""
    return text[:1].upper() + text[1:]


def _is_hidden(quantity: Quantity) -> bool:
    """Words such as "twice", "half" and "one" stay in view, since they shape the grammar around them."""
    is_numeral = quantity.style in ("digits", "words", "fraction")
    return quantity.kind == "amount" and is_numeral and quantity.text.lower() != "one"
