"""What Moodle's two formats, GIFT and XML, share: a question as Moodle holds it, to and from an `Item`."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from wordsums.errors import FileError, UnreadableError
from wordsums.expression import format_number
from wordsums.expression.numerals import decimal_places
from wordsums.files.banks.item import LETTERS, Item
from wordsums.text.decimal_commas import from_european
from wordsums.text.markup import to_plain
from wordsums.text.numerals import find_numerals
from wordsums.text.quantities import MAX_CHARACTERS

STAMP = "wordsums bank, format 1"
GAP = "_____"
NUMERICAL, SHORT, CHOICE = "numerical", "shortanswer", "multichoice"

_PLAIN_NUMBER = re.compile(r"[-+]?(?:\d{1,60}(?:\.\d{0,60})?|\.\d{1,60})(?:[eE][-+]?\d{1,2})?")
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_NOTE = re.compile(r"^(Answer|Equation|Step \d+): (.*)$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class MoodleAnswer:
    """An answer or a choice. `credit` is in percent."""

    text: str
    credit: Fraction = Fraction(100)
    tolerance: Fraction = Fraction(0)


@dataclass(frozen=True, slots=True)
class MoodleQuestion:
    """A question in plain text. `kind` is Moodle's name for its type."""

    kind: str
    text: str
    answers: tuple[MoodleAnswer, ...] = ()
    feedback: str = ""
    name: str = ""
    category: str = ""


def plain_number(text: str) -> Fraction | None:
    """The value of a number in the only form that Moodle imports safely."""
    return Fraction(Decimal(text)) if _PLAIN_NUMBER.fullmatch(text := text.strip()) else None


def storable(text: str) -> str:
    """A text without the characters that neither format can hold."""
    return _UNSTORABLE.sub(" ", re.sub(r"\r\n?", "\n", text)).strip()


def to_question(item: Item) -> MoodleQuestion:
    """An item as Moodle can mark it. The key as typed, the equation and the steps go into the general feedback."""
    kind, answers = _answers(item)
    notes = [f"Answer: {item.key}", *([f"Equation: {item.equation}"] if item.equation else [])]
    notes += [f"Step {number}: {step}" for number, step in enumerate(item.steps, 1)]
    feedback = "\n".join(storable(note).replace("\n", " ") for note in notes)
    return MoodleQuestion(kind, storable(item.text), answers, feedback, storable(item.name), _one_line(item.category))


def to_item(question: MoodleQuestion, place: str, unit: str = "") -> Item:
    """The item that a question holds. `unit` is what its numerical keys are in."""
    notes = _NOTE.findall(question.feedback)
    item = Item(
        question.text,
        options=tuple(answer.text for answer in question.answers) if question.kind == CHOICE else (),
        equation=dict(notes).get("Equation"),
        steps=tuple(text for label, text in notes if label.startswith("Step")),
        name=question.name,
        category=question.category,
        place=place,
    )
    if question.kind not in (NUMERICAL, SHORT, CHOICE):
        return replace(item, fault=f"A question of the type {question.kind!r} has no number as its key.")
    item = _with_keys(item, question, unit)
    # The feedback's wording of the key counts only while it still says what Moodle marks.
    if typed := dict(notes).get("Answer"):
        for tolerance in (None, item.tolerance):
            if _is_marked_as(reworded := replace(item, key=typed, tolerance=tolerance), question):
                return reworded
    return item


def refused(item: Item, cause: str) -> Item:
    """An item that Moodle would not import as it was meant. Its key is not judged, and it is always pointed out."""
    return replace(item, fault="Moodle will not import this question as it stands.", warning=cause)


def _one_line(text: str) -> str:
    return " ".join(storable(text).split())


def _with_keys(item: Item, question: MoodleQuestion, unit: str) -> Item:
    if question.kind == CHOICE:
        best = max((answer.credit for answer in question.answers), default=0)
        right = [n for n, answer in enumerate(question.answers) if answer.credit >= min(best, 100) > 0]
        if len(question.answers) > len(LETTERS):
            return replace(item, options=(), fault=f"It has more than {len(LETTERS)} options.")
        return replace(item, key=", ".join(LETTERS[n] for n in right))
    full = [answer for answer in question.answers if answer.credit >= 100]
    if not full:
        return replace(item, fault="No answer earns full credit.")
    if any(answer.text == "*" for answer in full):
        return replace(item, key="*", fault="The key is *, so Moodle marks every response right.")
    if question.kind == SHORT:
        keys = [re.sub(r"\\(\*)|\*", r"\1", answer.text).strip() for answer in full]
    else:
        keys = [f"{answer.text} {unit}".strip() for answer in full]
    return replace(item, key=keys[0], other_keys=tuple(keys[1:]), tolerance=full[0].tolerance or None)


def _is_marked_as(item: Item, question: MoodleQuestion) -> bool:
    try:
        return _answers(item) == (question.kind, question.answers)
    except FileError:
        return False


def _answers(item: Item) -> tuple[str, tuple[MoodleAnswer, ...]]:
    keys = [storable(key) for key in (item.key, *item.other_keys)]
    if not all(keys):
        raise FileError(f"The question {item.text[:40]!r} has no key, and Moodle needs one.")
    if item.options:
        return CHOICE, _choices(item, keys[0])
    numbers = [number for key in keys if (number := _numerical(key, item))]
    if len(numbers) == len(keys):
        tolerance = max(number.tolerance for number in numbers)  # an item has only one to read back into
        return NUMERICAL, tuple(replace(number, tolerance=tolerance) for number in numbers)
    return SHORT, tuple(MoodleAnswer(key.replace("*", r"\*")) for key in keys)


def _choices(item: Item, key: str) -> tuple[MoodleAnswer, ...]:
    options = [storable(option) for option in item.options]
    letters = set(key.upper().split(", "))
    if letters <= set(LETTERS[: len(options)]):
        right = {LETTERS.index(letter) for letter in letters}
    else:
        right = {place for place, option in enumerate(options) if option == key}
    if not right or len(options) < 2:
        raise FileError(f"The question {item.text[:40]!r} needs two options or more, and a key that names one.")
    return tuple(MoodleAnswer(option, Fraction(100 if place in right else 0)) for place, option in enumerate(options))


def _numerical(key: str, item: Item) -> MoodleAnswer | None:
    """A key of one number, as a decimal. One that never ends, or is "about" so much, gets a tolerance."""
    if len(key) > MAX_CHARACTERS:
        return None
    plain = to_plain(key).text
    if item.decimal_comma and "," in plain:
        plain = from_european(plain)
    try:
        numerals, fault = find_numerals(plain)
    except UnreadableError:
        return None
    if fault or len(numerals) != 1 or numerals[0].style in ("time", "date") or re.search(r"[\^√π<>]", plain):
        return None
    value, tolerance = numerals[0].value, Fraction(0)
    if decimal_places(value) is None:
        places = 2
        while abs(value) * 10**places < 10:
            places += 1
        value, tolerance = round(value, places + 4), Fraction(5, 10 ** (places + 1))
    elif about := re.match(r"(?:about|≈)\D*[\d,]+(?:\.(\d+))?", plain, re.IGNORECASE):
        tolerance = Fraction(5, 10 ** (len(about[1] or "") + 1))
    if item.tolerance is not None:
        tolerance = abs(item.tolerance) if decimal_places(item.tolerance) is not None else round(item.tolerance, 10)
    return MoodleAnswer(format_number(value), tolerance=tolerance)
