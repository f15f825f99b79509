"""The places where a plain text names a unit."""

import re
from functools import lru_cache
from typing import NamedTuple

from wordsums.units.currencies import CENT_SIGN, STERLING, currencies_in
from wordsums.units.table import CENTS, MONEY, PERIODS, POUNDS, SPEEDS, SPELLINGS, Unit, american, raised

_WORD = re.compile(
    r"(?:\b(?P<power>square|sq|cubic|cu)\.?[ -])?(?<![^\W\d_])"
    r"(?P<word>per cent|fluid ounces?|fl\.? ?oz|p\.a|[^\W\d_²³]+)"
    r"(?P<raised>[²³]|\^?[23](?![\d/]|\.\d)| squared| cubed)?"
    rf"|(?P<sign>[%{CENT_SIGN}]|°(?: ?[CF]\b)?)",
    re.IGNORECASE,
)
_AFTER_NUMBER = re.compile(r"[\d_?□][ -]?$")
_BEFORE_CAPITALS = re.compile(r"(?:[\d_?□][ -]?|/|\b(?:many|in|into|per) )$")
_BEFORE_SYMBOL = re.compile(r"(?:[\d_?□][ -]?|/|\b(?:per|in|into|to|many|of|and|nearest|square|one|half an?) )$", re.I)
_BEFORE_SEVERAL = re.compile(r"(?:(?:[02-9_?]|[\d.]1)[ -]?|\b(?:many|nearest|half an?) )$", re.IGNORECASE)
_INCHES = re.compile(r"\.? ?(?:$|[,;?=×x+)-]|(?:long|wide|tall|high|deep|thick|by|and|or|to|of|in|is)\b)|\.")
_ABOUT_LENGTH = re.compile(
    r"\b(?:long|short|wid|tall|high|height|length|deep|thick|inch|f[eo]{2}t|ft|yd|yard|side|area|perimeter|radius|cut)",
    re.IGNORECASE,
)
_TEMPERATURE_SCALE = re.compile(r" (?:([CF])\b|(celsius|centigrade|fahrenheit))", re.IGNORECASE)
_RANK = re.compile(r"(?<!\d[ -])(?<!\bper )(?<!\beach )(?<!\bevery )(?<!\bone )(?<!/)second(?![.,?]|$)", re.IGNORECASE)
_WEIGHING = re.compile(r"\b(?:weigh\w*|heav\w+|light\w+|mass|ounces?|oz|lbs?|stones?|pounds? of)\b", re.IGNORECASE)
_PAYING = re.compile(r"\b(?:costs?|spen[dt]s?|pa(?:ys?|id)|money|price|earn\w*|sav(?:es?|ed)|change)\b", re.IGNORECASE)
_VARIABLE = re.compile(
    r"(?:^|(?<=[a-z,;:.+×(-] ))([a-z]) ?=|(?:[+×=]|\bsolve for|\bvalue of) ([a-z])(?![\w.'²³^/])", re.I
)
_LIQUID = re.compile(r"\b(?:cup|pint|quart|gallon)s?\b", re.IGNORECASE)


class Mention(NamedTuple):
    """A unit at a span of plain text."""

    unit: Unit
    name: str
    """What to call it in an answer: a plural or a symbol, spelt as the text has it."""
    start: int
    end: int
    is_plural: bool = False
    is_single: bool = False
    """Whether the text means just one of it, as in "a day", "per kg" and "1 hour"."""
    is_period: bool = False
    """Whether it is a word such as "daily", or the hour of "mph"."""


@lru_cache(maxsize=64)
def mentions(plain: str) -> tuple[Mention, ...]:
    """Every unit that a text names in words or after a number, in order."""
    found: list[Mention] = []
    for match in _WORD.finditer(plain):
        word = (match["word"] or match["sign"][0]).lower().replace("per cent", "percent")
        word = "fl oz" if word.startswith("fl") and word.endswith("oz") else word
        if word in SPEEDS:
            length, time = SPEEDS[word]
            found.append(Mention(SPELLINGS[length], length, *match.span(), is_plural=True))
            found.append(
                Mention(SPELLINGS[time], SPELLINGS[time].name, match.end(), match.end(), is_single=True, is_period=True)
            )
        elif word in PERIODS:
            period = SPELLINGS[PERIODS[word]]
            found.append(Mention(period, period.name, *match.span(), is_single=True, is_period=True))
        elif word in SPELLINGS and _is_unit(word, match):
            found.append(_mention(word, match))
    return tuple(found)


def _is_unit(word: str, match: re.Match[str]) -> bool:
    """Tell a unit from a word or a letter with the same spelling."""
    text, (start, end) = match.string, match.span()
    before = text[max(0, start - 10) : start]
    if match["sign"] or match["power"]:
        return True
    if word == "in":
        is_inches = match["raised"] or (_INCHES.match(text, end) and _ABOUT_LENGTH.search(text))
        return bool(_AFTER_NUMBER.search(before) and is_inches)
    if len(word) == 1:
        is_joined = text[end : end + 2].lower() in (".m", "-s") or not {"'", "&"}.isdisjoint(
            before[-1:] + text[end : end + 1]
        )
        is_symbol = match["word"] in (word, "L") and not is_joined and bool(_BEFORE_SYMBOL.search(before))
        return is_symbol and word not in _variables(text)
    if word == "second":
        return not _RANK.match(text, start) and not before.lower().endswith(("the ", "for a "))
    if word in ("yard", "foot", "century") and re.search(r"\b(?:the|his|her|their|back|front|on) $", before):
        return False
    return word != "rs" and (match["word"].islower() or len(word) > 3 or bool(_BEFORE_CAPITALS.search(before)))


@lru_cache(maxsize=4)
def _variables(text: str) -> set[str]:
    """The letters that stand for numbers, as m does in "4m + 8 when m = 9"."""
    return {(match[1] or match[2]).lower() for match in _VARIABLE.finditer(text)}


def _mention(word: str, match: re.Match[str]) -> Mention:
    text, unit, (start, end) = match.string, SPELLINGS[word], match.span()
    is_plural = len(word) > 2 and (word.endswith("s") or word == "feet")
    is_short = len(word) <= 3 and word != unit.singular and unit.measure not in ("time", "age")
    name = (unit.symbol or unit.name) if is_short else american(unit.name) if "ter" in word else unit.name
    if name == "l" and match["word"] == "L":
        name = "L"
    if unit.measure == "length" and (power := match["power"] or match["raised"]):
        unit = raised(unit, 3 if re.search("cu|[3³]", power.lower()) else 2)
        name = unit.symbol if is_short else f"{unit.name.split()[0]} {name}"
    elif unit.measure == "degrees":
        scale = _TEMPERATURE_SCALE.match(text, end)
        letter = (scale[0][1] if scale else match[0][-1]).upper()
        name = f"°{letter}" if letter in "CF" else unit.name
    elif unit.measure == "share":
        name = unit.name
    elif unit in (MONEY, CENTS) or (unit == POUNDS and word.startswith("p") and _are_pounds_money(text)):
        unit = MONEY if unit == POUNDS else unit
        name = money_name(unit, text, word)
    elif unit.name == "ounces" and _LIQUID.search(text) and not re.search(r"\b(?:pounds?|lbs?)\b", text):
        unit = SPELLINGS["fluid ounces"]
    before = text[max(0, start - 12) : start]
    is_wanted = (len(word) <= 3 and word != "day") and before.lower().endswith((" in ", " into ", " to "))
    is_single = not (is_plural or is_wanted or _BEFORE_SEVERAL.search(before))
    return Mention(unit, name, start, end, is_plural, is_single and unit.measure != "share")


def _are_pounds_money(text: str) -> bool:
    currencies = currencies_in(text)
    return not _WEIGHING.search(text) and (STERLING in currencies or (not currencies and bool(_PAYING.search(text))))


def money_name(unit: Unit, text: str, word: str = "") -> str:
    """What a text's currency, or its small change, is called. `word` is the text's own word for it, if any."""
    named = currencies_in(word) or ({STERLING: ""} if word.startswith(("pound", "pence")) else currencies_in(text))
    currency = next(iter(named), None)
    if currency is None:
        return STERLING.small if word == STERLING.small_sign else unit.name
    return currency.name if unit == MONEY else currency.small
