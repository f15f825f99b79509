"""What each number is for: an amount, or only a year, time, date, ordinal or label."""

import re
from typing import Literal

from wordsums.text.marks import part_marks
from wordsums.text.numeral import Numeral

Kind = Literal["amount", "year", "time", "date", "ordinal", "label"]

_ITEM_NUMBER = re.compile(
    r"(?:(?:q|qn|question|problem|exercise|ex|no|item|task|sum)\.? ?#?|#)\d{1,3}[a-z]?"
    r"(?:[.):]+(?!\d) ?| (?:- )?(?=[a-z]))"
    r"|\(?\d{1,3}[a-z]?(?:\) ?|\.\)? |\.(?=[a-z])|: (?=[a-z]))(?![-+*/×÷=]|x \d)",
    re.IGNORECASE,
)
_NAMES = "room|grade|class|year|form|std|standard|primary|platform|route|gate|level|chapter|lesson|unit|page|table"
_NAMES += "|floor|stage|round|week|day|bus|flight|channel|section|worksheet|question|figure|size|team|group|apartment"
_NAMES += "|flat|highway|aisle|block|locker|track|lane|number|shelf|box|tank|store|shop|row"
_LABEL_BEFORE = re.compile(rf"(?:\b(?P<name>{_NAMES}) |\bno\. ?|#)$", re.IGNORECASE)
_COUNTED_NOUN = re.compile(
    r"\b(?:a|an|each|every|per|the|this|that|last|next|one|first|second|third|other|another|same|his|her|their|my|our"
    r"|your|\w+'s|of the)(?: \w+)? $",
    re.IGNORECASE,
)
_AFTER_NAME = re.compile(
    r"$|[.,?!:;)']| (?:has|have|had|is|are|was|were|and|or|to|in|on|at|of|with|than|there|he|she|they|it|we|the|for"
    r"|when|but|by|from|\w+ed|sold|made|read|won|went|bought|took|got|holds|leaves|carries)\b",
    re.IGNORECASE,
)
_YEAR_BEFORE = re.compile(
    r"\b(?:in|since|during|year|until|born|(?P<weak>by|from|to|of|and|between|than|before|after|is|was)"
    r"|january|february|march|april|may|june|july|august|september|october|november|december),? $",
    re.IGNORECASE,
)
_DATED_BEFORE = re.compile(r"\b(?:born|year|founded|built|opened)\b|(?:^|[.?!] )(?:by|before|after) $", re.IGNORECASE)
_SPAN_OF_YEARS = re.compile(r" (?:to|and) (?:19|20)\d\d(?:,| (?:the|it|he|she|they|a)\b)", re.IGNORECASE)
_ADJECTIVE_BEFORE = re.compile(
    r"\b(?:\w+est|(?:bigg|small|larg|long|short|tall|old|young|cheap|heavi|light|new)er|red|blue|green|yellow|black"
    r"|white|pink|brown|purple|big|small|large|little|long|short|tall|old|new|no|each|every|any|which|this|another"
    r"|other|last|next|first|second|third|fourth|fifth|sixth|the|\d+(?:st|nd|rd|th)) $",
    re.IGNORECASE,
)
_NOT_A_COUNT_AFTER = re.compile(r" (?:another|by one)\b", re.IGNORECASE)
_SPOKEN_YEAR = re.compile(r"(?:[a-z]+teen|twenty)[ -](?:[a-z]+ty|[a-z]+teen|ten|eleven|twelve|oh)\b", re.IGNORECASE)
_SOME_DAY = re.compile(r"(?:^|[.?!] )one (?:day|morning|afternoon|evening|night)(?:,| (?:he|she|they|a|the)\b)", re.I)


def tag(text: str, numerals: list[Numeral]) -> tuple[list[tuple[Numeral, Kind]], int]:
    """Give each numeral its kind, leaving out the pronoun "one". Also says where a leading item number ends."""
    item = _ITEM_NUMBER.match(text)
    body_start = item.end() if item else 0
    some_days = {match.start() + match[0].lower().index("one") for match in _SOME_DAY.finditer(text)}
    tagged: list[tuple[Numeral, Kind]] = []
    marked = {place for mark in part_marks(text, body_start) for place in range(mark.start, mark.end)}
    has_year = False
    for numeral in numerals:
        before = text[max(0, numeral.start - 40) : numeral.start]
        if numeral.start < body_start or numeral.start in marked:
            tagged.append((numeral, "label"))
        elif numeral.start not in some_days and not _is_pronoun(text, numeral, before):
            kind = _kind(text, numeral, before, has_year)
            has_year = has_year or kind == "year"
            tagged.append((numeral, kind))
    return tagged, body_start


def _is_pronoun(text: str, numeral: Numeral, before: str) -> bool:
    if text[numeral.start : numeral.end].lower() != "one":
        return False
    follows_one = before.lower().endswith("one by ")
    return follows_one or bool(_ADJECTIVE_BEFORE.search(before) or _NOT_A_COUNT_AFTER.match(text, numeral.end))


def _kind(text: str, numeral: Numeral, before: str, has_year: bool) -> Kind:
    if numeral.style in ("ordinal", "time", "date"):
        return numeral.style
    written = text[numeral.start : numeral.end]
    if numeral.style == "words" and _SPOKEN_YEAR.match(written):
        return "year"
    if not written.isdigit():
        return "amount"
    stands_alone = bool(_AFTER_NAME.match(text, numeral.end))
    if len(written) == 4 and 1500 <= numeral.value <= 2100 and (cue := _YEAR_BEFORE.search(before)):
        is_plural_next = re.match(r" ?(?:%|[a-z]+s\b|people|children|k?[mg]\b|m?l\b)", text[numeral.end :], re.I)
        is_dated = has_year or _DATED_BEFORE.search(before) or _SPAN_OF_YEARS.match(text, numeral.end)
        if (stands_alone and is_dated) if cue["weak"] else (stands_alone or not is_plural_next):
            return "year"
    if re.search(r"(?<![a-z])[a-z]$", before, re.IGNORECASE) and before[-1] not in "xXRrKkNnPp":
        return "label"  # A4, B12; but x3 multiplies, and R20, K50, N500 and P100 are money
    if (label := _LABEL_BEFORE.search(before)) and _names_something(before, label, stands_alone):
        return "label"
    return "amount"


def _names_something(before: str, label: re.Match[str], stands_alone: bool) -> bool:
    """Tell "Room 12 has" and "a Year 5 class" from "each day 12 birds" and "the number 12"."""
    name = (label["name"] or "").lower()
    if not name:
        return True
    if name == "number":
        return bool(re.search(rf"\b(?:{_NAMES}|house|train|seat) number $", before, re.IGNORECASE))
    lead = before[: label.start()]
    if name in ("grade", "class", "year", "form", "std", "primary") and re.search(r"\b(?:a|the) $", lead, re.I):
        return True
    return not _COUNTED_NOUN.search(lead) and (stands_alone or name not in ("day", "week", "box", "store", "shop"))
