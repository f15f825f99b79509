"""Amounts that are said around their unit, such as "an hour and a half", put in the usual order."""

import re

from wordsums.english.number_words import SCALES, spelled_value
from wordsums.text.tracked import Pieces, PlainText
from wordsums.units.table import SPELLINGS

MEASURE = f"(?:{'|'.join(word for word in SPELLINGS if word.isalpha() and word not in ('in', 'c', 'p', 's', 't'))})"
"""A pattern for a unit's name, without the spellings that are more often a word or a letter."""
_AND_A_PART = re.compile(
    r"\b(?P<count>[a-z]+|(?<![.,/])\d+) (?P<unit>[a-z]+) and (?P<part>(?:a|one)[ -](?:half|quarter|third)"
    r"|three[ -]quarters)\b"
    rf"(?![ -](?:of )?(?:an? |{MEASURE}\b(?<!dollars)(?<!pounds)))",
    re.IGNORECASE,
)
_OF_A_SCALE = re.compile(
    rf"\b(?P<count>[a-z]+|\d+) (?P<unit>{'|'.join(SCALES)}) and (?P<part>a (?:half|quarter))\b", re.IGNORECASE
)
_ENDS_AMOUNT = re.compile(r"$|[.,?!;]| (?:of(?! the)|in|on|at|to|for|each|every|per|and|but|left)\b", re.IGNORECASE)


def in_usual_order(plain: PlainText) -> PlainText:
    """Make "two hours and a half" "two and a half hours", so that the number is in one piece and its unit follows."""
    return plain.replace(_OF_A_SCALE, _reordered).replace(_AND_A_PART, _reordered)


def _reordered(match: re.Match[str]) -> Pieces:
    count, unit, part = match["count"], match["unit"], match["part"]
    is_article = count.lower() in ("a", "an")
    is_measure = unit.lower() in SCALES or re.fullmatch(MEASURE, unit, re.IGNORECASE)
    is_thing = part.lower() == "a half" and _ENDS_AMOUNT.match(match.string, match.end()) and not spelled_value(unit)
    is_coin = "quarter" in part.lower() and unit.lower() in SPELLINGS and SPELLINGS[unit.lower()].measure == "money"
    if is_coin or not (is_measure or is_thing) or not (is_article or spelled_value(count)):
        return [match.span()]
    if (is_article or count.lower() in ("one", "1")) and unit.lower() not in SCALES and len(unit) > 2:
        known = SPELLINGS.get(unit.lower())
        unit = known.name if known and known.singular == unit.lower() else f"{unit}s"
    return f"{'one' if is_article else count} and {part} {unit}"
