"""What each unknown stands for, as far as the text shows."""

import re

from wordsums.english.first_names import GENDERS
from wordsums.english.grammar import DAYS, MONTHS, is_plural
from wordsums.english.inflecting import singular
from wordsums.expression import Node, Number, Operation, Unknown, X, walk
from wordsums.expression.tree import binary
from wordsums.solving.working.board import Board, in_prose
from wordsums.solving.working.story import Story
from wordsums.solving.working.wording import labels
from wordsums.solving.working.wording.frames import frame
from wordsums.solving.working.wording.questions import NAMED, asking
from wordsums.units.table import MONEY

_SIZES = {"how old": "age", "how tall": "height", "how high": "height", "how long": "length", "how wide": "width"}
_SIZES |= {"how deep": "depth", "how heavy": "weight", "how big": "size", "how large": "size"}
_OPPOSITES = [("width", "length"), ("breadth", "length"), ("smaller", "larger"), ("smaller", "bigger")]
_OPPOSITES += [("smaller", "greater"), ("shorter", "longer"), ("younger", "older")]
_PREPOSITION = re.compile(r" (?:for|in|by|after|on|at) $")
_PRICED = re.compile(r"(?:what|how much) (?:does|did) ((?:the|an?|one|each) [a-z ]+) (cost|weigh)")
_KINDS = re.compile(r"\b(?:age|mass|weight|cost|price|length|height|angle)\b")
_TWO_KINDS = re.compile(r"\b([a-z]+) and ([a-z]+)\b")
_PERSON = re.compile(r"(?<=[a-z,] )[A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+)?")
_TWO_THINGS = re.compile(
    r" (?:(?P<way>more|fewer|less)|(?:times )?as many) (?P<first>(?:[a-z]+ )?(?:[a-z]+s|\w*men|children)) "
    r"(?:than|as) (?P<second>(?:[a-z]+ )??(?:[a-z]{3,}s|\w*men|children))\b"
)


def introduction(board: Board, equations: list[Operation], letters: list[str], *, asks_all: bool) -> str:
    """The sentence that names the unknowns. With `asks_all`, the question does not single out `x`."""
    meanings = {letter: meaning for equation in equations[::-1] for letter, meaning in _told(board, equation).items()}
    if not asks_all:
        meanings["x"] = _asked(board.story) or meanings.get("x") or _vaguely(board.story)
        is_pair = letters == ["x", "y"] and "y" not in meanings
        if is_pair and (other := _opposite(meanings["x"], board.story) or _counterpart(board, equations)):
            meanings["y"] = other
    if len(set(meanings.values())) < len(meanings):
        meanings = {"x": meanings["x"]} if "x" in meanings and not asks_all else {}
    if not meanings:
        return f"Let {in_prose(letters)} be the unknown amounts, in the order of the problem."
    named = [(letter, meanings[letter]) for letter in letters if letter in meanings]
    if others := [letter for letter in letters if letter not in meanings]:
        kind = _KINDS.search(meanings.get("x", "")) if len(letters) == 2 else None
        plural = "s" if len(others) > 1 else ""
        named.append((in_prose(others), f"the other {kind[0] if kind else 'unknown amount'}{plural}"))
    (first, meaning), *rest = named
    return f"Let {first} be {meaning}{_listed(list(map(' '.join, rest)))}."


def _listed(others: list[str]) -> str:
    return "".join(f", {other}" for other in others[:-1]) + "".join(f", and {last}" for last in others[-1:])


def _asked(story: Story) -> str | None:
    """What the question asks for, as a noun phrase."""
    question = asking(story.asked.question)
    phrase = _phrase(question.clause, story) if question.is_plain else None
    return phrase and phrase + question.ending


def _phrase(clause: str, story: Story) -> str | None:
    if named := NAMED.fullmatch(clause):
        return named["name"]
    if priced := _PRICED.fullmatch(clause):
        return f"the {priced[2].replace('weigh', 'weight')} of {priced[1]}"
    if clause == f"how many {story.asked.unit}":
        return f"the number of {story.asked.unit}"
    own = frame(clause)
    if own is None or _PREPOSITION.search(own.before):
        return None
    if own.subject:
        size = _SIZES.get(f"{own.opening}{own.things}") or (
            clause.startswith("how much is") and story.says("costs?") and "cost"
        )
        owner = {"he": "his", "she": "her", "it": "its"}.get(own.subject)
        return (f"{owner} {size}" if owner else f"the {size} of {own.subject}") + own.after if size else None
    if own.opening in ("how much", "what", "how long") and own.things in ("", " money") and own.before:
        return f"the {'time' if own.opening == 'how long' else 'amount'} that {own.before.strip()}{own.after}"
    if own.opening != "how many" or re.search(r"\b(?:more|fewer|less)\b", own.things):
        return None
    rest = own.after if own.before.startswith("there") else f" that {own.before.strip()}{own.after}"
    things = f" of{own.things.removeprefix(' of')}" if own.things else ""
    return f"the number{things}{rest}".replace("  ", " ")


def _opposite(meaning: str, story: Story) -> str | None:
    """The length, if `meaning` is the width and the text speaks of both, and so on."""
    for one, other in [*_OPPOSITES, *(pair[::-1] for pair in _OPPOSITES)]:
        if (
            re.search(rf"\bthe {one}\b", meaning)
            and story.says(other.replace("width", "width|wide"))
            and not story.says("three|third")
        ):
            return meaning.replace(f"the {one}", f"the {other}", 1)
    return None


def _counterpart(board: Board, equations: list[Operation]) -> str | None:
    """The second of two unknowns that stand side by side: the other of two kinds of thing, or of two people."""
    story = board.story
    question = story.asked.question or ""
    if any(one.arguments[0] == X and Unknown("y") in walk(one) and not story.compares for one in equations):
        return None
    sums = (binary("+", X, Unknown("y")), binary("+", Unknown("y"), X))
    total = next((one.arguments[1] for one in equations if one.arguments[0] in sums), None)
    pairs = [pair for pair in _TWO_KINDS.findall(story.text) if story.asked.unit in pair]
    if total and len(pairs) == 1 and all(map(is_plural, pairs[0])) and not story.asks("more|fewer"):
        return f"the number of {pairs[0][pairs[0][0] == story.asked.unit]}"
    people = set(_PERSON.findall(story.text)) | {
        name for name in re.findall(r"[A-Z]\w+", story.text) if name in GENDERS
    }
    others = [name for name in people if name not in question]
    if len(people) != 2 or len(others) != 1 or story.says(f"{DAYS}|{MONTHS}|will|ago|years?".lower()):
        return f"the rest of the {board.measured(story.amount(total))}" if isinstance(total, Number) else None
    return f"{others[0]}'s {'age' if story.says('ages?|old') else 'amount'}"


def _vaguely(story: Story) -> str:
    things = f" of {story.asked.unit}" if story.asked.unit and story.asks("how many") else ""
    return f"the number{things} that we want to find"


def _told(board: Board, equation: Operation) -> dict[str, str]:
    """The meanings that one equation gives: by a comparison such as `y = x + 6`, or by prices as in `9x + 5y`."""
    story = board.story
    match equation.arguments:
        case (Unknown(subject), Operation("+" | "-" | "*" as operator, (Unknown(other), Number() as change))) | (
            Unknown(subject),
            Operation("+" | "*" as operator, (Number() as change, Unknown(other))),
        ):
            return dict(zip((subject, other), _compared(operator, change, story), strict=False))
        case (Operation("+", terms), Number() as total):
            return dict(filter(None, (_priced(board, term, total) for term in terms)))
    return {}


def _compared(operator: str, change: Number, story: Story) -> tuple[str, ...]:
    """What the two sides of "6 more cats than dogs" or of "Ann has twice as many as Bob" stand for."""
    quantity = story.quantity(change)
    if quantity is None:
        return ()
    if things := _TWO_THINGS.match(story.around(quantity)[1]):
        pair = f"the number of {things['first']}", f"the number of {things['second']}"
        told = "*" if things["way"] is None else "+" if things["way"] == "more" else "-"
        return pair if operator == told else pair[::-1] if "*" not in (operator, told) else ()
    names = labels.compared(operator, quantity, story)
    what = "age" if story.says("ages?|old|older|younger") else "amount"
    is_at_one_time = not story.says("will|ago|then|after|now")
    return tuple(f"{name}'s {what}" for name in names) if all(names) and (is_at_one_time or what == "amount") else ()


def _priced(board: Board, term: Node, total: Number) -> tuple[str, str] | None:
    """An unknown that counts things with a price, or that is the price of things that are counted."""
    leaves = list(walk(term))[1:] if isinstance(term, Operation) and term.operator == "*" else []
    match leaves:
        case [Number() as price, Unknown(letter)] | [Unknown(letter), Number() as price]:
            amount = board.story.amount(price)
            if amount.measure.unit and amount.measure.unit.measure == "money" and not amount.measure.per:
                return letter, f"the number at {board.full(amount)} each"
            if (
                amount.measure.noun
                and board.story.amount(total).measure.unit == MONEY
                and not board.story.asks("how many")
            ):
                what = "the cost of" if board.story.says("costs?") else "the amount for"
                return letter, f"{what} one {singular(amount.measure.noun)}"
    return None
