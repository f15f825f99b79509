"""A typed answer's plain text as a time, a yes or no, a ratio or a list."""

import re
from fractions import Fraction
from itertools import pairwise

from wordsums.expression import Answer
from wordsums.text.numerals import find_numerals
from wordsums.text.stated.amounts import StatedAmount
from wordsums.text.stated.statement import read_statement

_LEAD_IN = re.compile(r"^(?:(?:the )?ans(?:wer)?(?: is)?\W+|I think\W+|so\W+)", re.IGNORECASE)
_YES, _NO = r"yes|yeah|yep|true|correct", r"no|nope|false|incorrect|not true|not correct"
_VERDICT = re.compile(
    rf"^\W*(?:(?P<yes>{_YES}|[yt]\W*$)|{_NO}|[nf]\W*$)(?![a-z/])|(?:[,.;:]|\bso|\bis) (?:(?P<so>{_YES})|{_NO})\W*$",
    re.IGNORECASE,
)
_BOTH = re.compile(rf"\b(?:{_YES}|{_NO}) ?(?:/|or|and) ?(?:{_YES}|{_NO})\b|\bno (?:idea|clue|answer)", re.IGNORECASE)
_TERM = r"\d{1,30}(?:\.\d{1,30})?"
_RATIO = re.compile(rf"[^\d$£€-]*({_TERM}(?: ?(?:[a-z]+ )?(?::|to|/) ?{_TERM})+)[ a-z.]*", re.IGNORECASE)
_GAPS = (r" ?[;|<>×*→] ?|,? (?:and|then|x|&) |, |(?<=\d)x(?=\d)", r" ?[,;] ?|,? and ", r",? ")
_AROUND_A_LIST = re.compile(r"^(?:[ ,…{\[(]|\.{2,})+|[ .…}\])]+$")
_DENIED = r"(?:\bnot|n't|\b(?:does|do|has|have|is|wo|ca)nt|\bcannot|\bnever|\balmost|\bnearly)"
_TOO_LITTLE = re.compile(
    rf"{_DENIED} (?:\w+ ){{0,2}}(?:enough|afford)|\bcan(?:'?t|not)\W*$|\bshort\b|\bneeds? (?:\S+ ){{0,3}}more\b",
    re.IGNORECASE,
)
_ENOUGH = re.compile(r"\benough\b|\bcan(?: afford\b(?! \d)|\W*$)|\b(?:left|spare|change)\b", re.IGNORECASE)
_HEDGED = re.compile(rf"{_DENIED}\b|\b(?:only|if|but|maybe|might|for)\b|\?", re.IGNORECASE)
_POWER = re.compile(r"(\d{1,6})\^(\d)(?!\d)")


def without_lead_in(text: str) -> str:
    """An answer without the "Answer:" or "I think" before it."""
    return _LEAD_IN.sub("", text)


def time_in(text: str) -> Answer | None:
    """The one time of day that an answer gives, as in `7.20 pm`, `1920` or `quarter past three`."""
    text = re.sub(r"(?<![\d:.])([012]?\d)[. h]?([0-5]\d)(?![\d:]|\.\d)", r"\1:\2", text.rpartition("=")[2].strip())
    numerals, _ = find_numerals(f"What time? At {text}")
    if len(numerals) != 1 or numerals[0].style != "time" or re.search(r"\b(?:not|before|than)\b", text):
        return None
    return Answer("time", (numerals[0].value,), is_24_hour=numerals[0].is_24_hour)


def yes_or_no_in(text: str) -> Answer | None:
    """The yes or no, or true or false, with which an answer begins or ends."""
    found = _VERDICT.search(without_lead_in(text))
    if not found or _BOTH.search(text):
        return None
    return Answer("yes_no", words="yes" if found["yes"] or found["so"] else "no")


def enough_in(text: str) -> Answer | None:
    """The yes or no that words such as "not enough", "25p short" or "$1 left" give to "Is there enough?"."""
    if found := _TOO_LITTLE.search(text):
        return None if _HEDGED.search(text[: found.start()]) else Answer("yes_no", words="no")
    return Answer("yes_no", words="yes") if _ENOUGH.search(text) and not _HEDGED.search(text) else None


def has_false_signs(text: str) -> bool:
    """Whether a chain such as `3 < 7 < 5` is false."""
    pieces = re.split("([<>])", text)
    amounts = [next(iter(read_statement(piece).amounts), None) for piece in pieces[::2]]
    return any(
        a and b and a.unit == b.unit and (a.value < b.value) != (sign == "<")
        for (a, b), sign in zip(pairwise(amounts), pieces[1::2], strict=True)
    )


def ratio_in(text: str) -> Answer | None:
    """The terms of `4:3`, `4 to 3` or `4/3`, as they are written. A spreadsheet makes `04:03:00` of the first."""
    found = _RATIO.fullmatch(re.sub(r"(?<=:\d\d):00$", "", re.split("=| or ", text)[-1].strip()))
    return Answer("ratio", tuple(map(Fraction, re.findall(_TERM, found[1])))) if found else None


def lists_in(text: str) -> list[list[StatedAmount]]:
    """The ways to read an answer as a list of amounts. A product of powers lists its factors."""
    text = _POWER.sub(lambda power: " × ".join([power[1]] * int(power[2])), re.split("[=:]| are ", text)[-1])
    lists = []
    for gap in _GAPS:
        pieces = [read_statement(piece) for piece in re.split(gap, _AROUND_A_LIST.sub("", text))]
        if all(piece.amounts for piece in pieces):
            lists.append([piece.amounts[0] for piece in pieces])
    return lists
