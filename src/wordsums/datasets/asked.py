"""Which unknown a question asks for, in sets that state the values of all of them."""

import re
from collections.abc import Mapping
from fractions import Fraction

from wordsums.errors import UnreadableError
from wordsums.text import read

_QUESTION = re.compile(r"\b(?:how|what|find|determine|calculate)\b(?:[^.?]|\.\d)*")
_SEVERAL = re.compile(
    r"\b(?:of|is|was|in|at|for|did|does|will|should|can|are|to|from|find|which) each\b"
    r"|\beach (?:kind|type|rate)|\bdimensions\b|\blength and (?:the )?width"
    r"|^(?:what are|find) (?:the|these|those|both|their) (?:\w+ ){0,3}?(?:numbers|integers|ages|speeds|rates|angles)\b"
    r"|^find (?:two|2|three|3|four|4|them|both)\b|^how old are\b"
)
_LARGER = re.compile(r"\b(?:larger|largest|greater|greatest|bigger|faster|older|longer)\b")
_SMALLER = re.compile(r"\b(?:smaller|smallest|lesser|slower|younger|shorter)\b")
_LESS = re.compile(r"\b(?:less|fewer|slower|younger|shorter|smaller)\b")
_CLAUSE_END = re.compile(r" [,.;?](?: |$)|\b(?:and|while|but|with)\b")
_COINS = {"quarter": Fraction(1, 4), "dime": Fraction(1, 10), "nickel": Fraction(1, 20)}
_SUBJECT = re.compile(
    r"^(?:how (?:many|much)|.* (?:cost|price)) (?:\w+ of |of |is )?(?:(?:the|an?|one|each) )?(?:\$ )?(?P<word>[\w.]+)"
)


def asked_unknowns(text: str, values: Mapping[str, Fraction], coefficients: Mapping[str, set[Fraction]]) -> str:
    """The letters that the last question asks for, in its order. Empty where the text does not settle them."""
    text = text.lower()
    questions = list(_QUESTION.finditer(text))
    if not questions or "digit" in text:
        return ""
    question = questions[-1][0]
    if len(values) == 1:
        return "" if _SEVERAL.search(question) or len(questions) > 1 else "x"
    own = {"x": coefficients["x"] - coefficients["y"], "y": coefficients["y"] - coefficients["x"]}
    rising = "".join(sorted(values, key=values.__getitem__))
    larger, smaller = _LARGER.search(question), _SMALLER.search(question)
    if larger and smaller:
        return rising if smaller.start() < larger.start() else rising[::-1]
    if _SEVERAL.search(question) or re.search(r"\band how (?:many|much)\b|^how many \w+ and \w+", question):
        return _in_order_of_mention(text, question, own, rising)
    if re.search(r"\b(?:and|than|more|total|altogether|will|ago)\b", question):
        return ""
    if larger or smaller:
        is_by_value = re.search(r"\b(?:number|integer|angle|piece|speed|rate|old|age)\b", question)
        return rising[bool(larger)] if is_by_value else ""
    subject = _SUBJECT.match(question)
    return _named(subject["word"], text[: questions[0].start()] or text, own) if subject else ""


def _numbers(text: str) -> list[Fraction]:
    """The values that a text gives, in order, with those of its coins."""
    try:
        found = [(quantity.plain_span[0], quantity.value) for quantity in read(text).quantities]
    except UnreadableError:
        return []
    found += [(text.index(coin), value) for coin, value in _COINS.items() if coin in text]
    return [value for _, value in sorted(found)]


def _in_order_of_mention(text: str, question: str, own: Mapping[str, set[Fraction]], rising: str) -> str:
    if "dimensions" in question or "length and" in question:
        return rising[::-1]
    if all(own.values()):
        firsts = [letter for number in _numbers(text) for letter in own if number in own[letter]]
        return firsts[0] + rising.replace(firsts[0], "") if firsts else ""
    if " and " in question and " each " not in question:
        return ""
    if bare := "".join(letter for letter in own if not own[letter] and any(own.values())):
        return bare + rising.replace(bare, "")
    return rising if re.search(rf"{_LESS.pattern} (?:\w+ )?than", text) else rising[::-1]


def _named(word: str, story: str, own: Mapping[str, set[Fraction]]) -> str:
    """The unknown whose coefficient is the word, or is the one number of every numbered clause that has the word."""
    if not all(own.values()):
        return ""
    numbers = set(_numbers(word))
    if not numbers and len(word) > 3:
        stem = re.compile(rf"\b{re.escape(re.sub(r'(?:ren|s)$', '', word))}")
        numbers = {n for clause in _CLAUSE_END.split(story) if stem.search(clause) for n in _numbers(clause)}
    return "".join(letter for letter in own if numbers and numbers <= own[letter])
