"""The unit in which a key or an answer states an amount."""

import re
from functools import cache

from wordsums.units.currencies import CENT_SIGN, SIGN, SIGNS
from wordsums.units.table import HOURS, MINUTES, MONEY, SECONDS, SPEEDS, SPELLINGS, UNITS, Unit, raised, speed

_SIGN = re.compile(rf"(?:{SIGN}|\brs\.?|\busd) ?-?$")
_WORD = rf"per cent|fluid ounces?|fl oz|[a-z]+|[{SIGNS}{CENT_SIGN}%'\"]"
_PHRASE = re.compile(
    rf"[ -]?(?:(?:more|fewer|less|extra) )?(?P<power>square |sq\.? ?|cubic |cu\.? )?(?P<unit>{_WORD})"
    rf"(?P<raised>[²³]|[23]$| squared| cubed)?(?:(?: per | an? |/)(?P<per>[a-z]+))?"
)


def unit_at(before: str, after: str) -> Unit | None:
    """The unit of a number that stands between two texts."""
    if _SIGN.search(before[-6:].lower()):
        return MONEY
    if re.match(r" in (?!\d)\w", after):  # the word, not inches
        return None
    return unit_named(after)


def unit_named(words: str) -> Unit | None:
    """The unit that some words begin with, such as `cm`, `square feet` or `km/h`."""
    words = words.lower()
    if spelt_out := SPEEDS.get(words.strip(" .").partition(" ")[0].strip(".,?")):
        words = " per ".join(spelt_out)
    found = _PHRASE.match(words)
    unit = SPELLINGS.get(found["unit"].replace("per cent", "percent")) if found else None
    if not found or not unit or unit.measure != "length":
        return unit
    if power := found["power"] or found["raised"]:
        return raised(unit, 3 if re.search("cu|[3³]", power) else 2)
    per = SPELLINGS.get(found["per"] or "")
    return speed(unit, per) if per and per.measure == "time" else unit


def units_in(text: str) -> set[Unit]:
    """The units of the amounts in a plain text, and those that it names in full."""
    text = text.lower()
    found = {
        unit_at(text[: number.start()], text[number.end() :]) for number in re.finditer(r"\d[\d.,/]*(?<=\d)", text)
    }
    found |= {unit_named(text[word.start() :]) for word in re.finditer(r"\b[a-z]{4,}", text)}
    return {unit for unit in found if unit}


@cache
def akin(unit: Unit) -> list[Unit]:
    """The unit, and those of the same measure in which somebody might answer unasked."""
    lengths = [other for other in UNITS if other.measure == "length"]
    derived = [raised(length, power) for length in lengths for power in (2, 3)]
    derived += [speed(length, time) for length in lengths for time in (HOURS, MINUTES, SECONDS)]
    same = [other for other in (*UNITS, *derived) if other.measure == unit.measure]
    return [other for other in same if other == unit or not other.is_rare]
