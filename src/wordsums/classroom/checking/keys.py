"""An answer key as typed, to the amounts that it can mean."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from wordsums.english.number_words import DENOMINATORS, SCALES
from wordsums.errors import UnreadableError
from wordsums.files.banks.columns import DATE_FAULT
from wordsums.text.decimal_commas import from_european
from wordsums.text.markup import to_plain, unreadable_notation
from wordsums.text.numeral import Numeral
from wordsums.text.numerals import find_numerals
from wordsums.units.measures import unit_at
from wordsums.units.table import HOURS, MINUTES, MONEY, POUNDS, Unit

_LONGEST = 400
_NOT_A_NUMBER = "The key is not a number."
_AMBIGUOUS = "The key is ambiguous: it holds more than one amount."
_MONTH = (
    r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])(?:uary|ruary|ch|il|e|y|ust|t|[a-z]*ber)?\.?"
)
_DATE = re.compile(
    rf"\d\d?\.?[-/ ]?{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d\d?(?:,? \d+)?|\d{{4}}[-/]\d\d?[-/]\d\d?(?:[ t][\d:]+)?"
    r"|\d\d?([-/.])\d\d?\1(?:\d\d){1,2}(?: [\d:]+(?: [ap]m)?)?"
)
_NO_AMOUNT = re.compile(
    r"^#|[<>≤≥π]|\b(?:see|page|vary|varies|not|at (?:least|most)|(?:more|less|fewer) than \W?\d|pi)\b"
)
_REMAINDER = re.compile(
    r"\D*?(\d[\d,]*)[a-z, ]*?(?:(?<![a-z])(?:r|rem|remainder)\b\.?(?: of)? ?(\d+)|(?<![a-z])r(\d+)"
    r"|[ ,](\d+) [a-z ]*?(?:left|remain|over\b|spare))[a-z ]*\.?"
)
_CLOCK = re.compile(r"(\d+) ?: ?(\d+)(?::([0-5]\d))?(?: ?(?:h|hrs?|hours?|mins?|minutes?))?")
_TOLERANCE = re.compile(r" ?(?:±|\+/?-) ?(\d{1,20}(?:\.\d{1,20})?)")
_PART_MARK = re.compile(r"(?:^|(?<=[\s,;]))\(?(?:[a-h]|i{1,3}|iv|vi?)(?:\)|[.:](?=\s)| ?=)\s*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class KeyAmount:
    """One thing that a key can mean."""

    value: Fraction
    unit: Unit | None = None
    places: int | None = None
    """Its decimal places as written; None for a fraction, which is never a rounded figure."""
    remainder: int | None = None
    tolerance: Fraction = Fraction(0)
    is_likely: bool = True
    """False for a reading that is possible but not the usual one, such as 1200 for `1.200`."""


@dataclass(frozen=True, slots=True)
class Key:
    """A key's readings, the usual one first; or the reason why it has none."""

    amounts: tuple[KeyAmount, ...] = ()
    fault: str | None = None
    is_open: bool = False
    """Whether it may also mean something that is not among its readings, as `1:30` may."""


def read_key(typed: str, *, decimal_comma: bool = False) -> Key:
    """Read a key such as `$4.50`, `3 1/2`, `12 apples`, `7 r 2` or `1 h 30 min`."""
    typed = typed.rpartition("####")[2]  # a worked solution ends so in some data sets
    if len(typed) > _LONGEST:
        return Key(fault=_NOT_A_NUMBER)
    text = to_plain(typed).text.replace("İ", "I").lower().lstrip("'").strip()
    if not text:
        return Key(fault="The key is blank.")
    if _DATE.fullmatch(text):
        return Key(fault=DATE_FAULT)
    if re.match(r"=.*(?:[a-z]\$?\d|[a-z]\(|\d ?[-+*/])", text):
        return Key(fault="The key is a formula with no saved value.")
    try:
        return _read(text, decimal_comma)
    except UnreadableError:
        return Key(fault="The key has too many digits.")


def split_key(typed: str, count: int) -> tuple[list[str], bool] | None:
    """The keys of `count` parts, and whether letters say which is which. None if there are not that many."""
    marked = _PART_MARK.split(typed.strip())
    if len(marked) == count + 1 and not marked[0]:
        return [piece.strip(" ,;\r\n") for piece in marked[1:]], True
    for separator in (r"[;|\n]", r",\s+(?:and )?| and | & ", r" / ", r",", r" ?r(?:em(?:ainder)?)?\.? ?(?=\d)"):
        pieces = [piece.strip() for piece in re.split(separator, typed, flags=re.IGNORECASE) if piece.strip()]
        if len(pieces) == count:
            return pieces, False
    return None


def _read(text: str, decimal_comma: bool) -> Key:
    """A key may say its amount twice, as in `3/4 or 0.75`, or show its working, as in `39 (48 - 9)`."""
    if worked := re.fullmatch(r"([^()]*\d[^()]*) \((.*)\)\.?", text):
        first, aside = _read(worked[1], decimal_comma), worked[2]
        return _read(f"{worked[1]} {aside}", decimal_comma) if re.match(r"or |r\b|rem", aside) else first
    keys = [_one_amount(re.split("[=≈]", piece)[-1].strip(), decimal_comma) for piece in text.split(" or ")]
    if faulty := [key for key in keys if key.fault]:
        return faulty[0]
    if not all(_are_same(a.amounts[0], b.amounts[0]) for a, b in pairwise(keys)):
        return Key(fault=_AMBIGUOUS)
    return Key(tuple(amount for key in keys for amount in key.amounts), is_open=any(key.is_open for key in keys))


def _are_same(a: KeyAmount, b: KeyAmount) -> bool:
    sizes = [amount.value * (amount.unit.size if amount.unit else 1) for amount in (a, b)]
    places = max(a.places or 0, b.places or 0)
    return sizes[0] == sizes[1] or round(a.value, places or 30) == round(b.value, places or 30)


def _one_amount(text: str, decimal_comma: bool) -> Key:
    tolerance = _TOLERANCE.search(text)
    text = _respelt(_TOLERANCE.sub("", text))
    if _NO_AMOUNT.search(text) or unreadable_notation(text) or set(text) & set("^√∛"):
        return Key(fault=_NOT_A_NUMBER)
    if found := _REMAINDER.fullmatch(text):
        quotient, remainder = (int(digits.replace(",", "")) for digits in found.groups() if digits)
        return Key((KeyAmount(Fraction(quotient), remainder=remainder),))
    if clock := _CLOCK.fullmatch(text):
        return _clock(*(int(digits or 0) for digits in clock.groups()))
    european = from_european(text)
    usual, other = _amounts(text), _amounts(european) if european != text else Key()
    if usual.fault and other.amounts:
        usual, other = other, Key()
    others = [replace(amount, is_likely=decimal_comma) for amount in other.amounts]
    margin = Fraction(tolerance[1] if tolerance else 0)
    return replace(usual, amounts=tuple(replace(amount, tolerance=margin) for amount in (*usual.amounts, *others)))


def _respelt(text: str) -> str:
    """Forms that keys have and problems do not."""
    if re.fullmatch(r"-?\d+(?:\.\d+)?e[-+]?\d\d?", text):
        return f"{Decimal(text):f}"
    text = re.sub(r"(?<=\d)'(?=\d{3}\b)", ",", text)
    text = re.sub(r"(?<=\d)(?: ?/ ?| out of )(?=\d)", "/", text)
    text = re.sub(r"^(\d+) ?h ?(\d\d)$", r"\1 h \2 min", text)
    text = re.sub(r"(?<=\d)(cm|m|ft|in|km|mm)([23])$", r" \1\2", text).replace("/-", "")
    return re.sub(r"\b(cm|m|ft|in|km|mm)([23])$", lambda found: found[1] + "²³"[found[2] == "3"], text)


def _clock(first: int, second: int, third: int) -> Key:
    """`3:45` is a ratio, a time of day, hours and minutes, or minutes and seconds."""
    time = first + Fraction(second, 60) + Fraction(third, 3600)
    amounts = [KeyAmount(time, HOURS), KeyAmount(time, MINUTES)] if second < 60 else []
    amounts += [KeyAmount(Fraction(first, second))] if second and not third else []
    return Key(tuple(amounts), is_open=True) if amounts else Key(fault=_NOT_A_NUMBER)


def _amounts(text: str) -> Key:
    numerals, fault = find_numerals(text)
    if any(numeral.style in ("time", "date") for numeral in numerals) or not numerals:
        return Key(fault=_NOT_A_NUMBER)
    if len(numerals) > 1:  # "each one gets 5", "5 on the 2nd day"
        numerals = [n for n in numerals if n.style != "ordinal" and not re.match(r"one\b(?! h)", text[n.start :])]
    if fault or not numerals:
        return Key(fault=_AMBIGUOUS)
    amounts = [_amount(text, numeral) for numeral in numerals]
    if len(amounts) > 1:
        return _compound(amounts)
    return Key((amounts[0], *_other_readings(text, numerals[0], amounts[0])))


def _amount(text: str, numeral: Numeral) -> KeyAmount:
    written = text[numeral.start : numeral.end]
    digits = re.fullmatch(r"\W*[\d, ]*(?:\.(\d+))?", written)
    places = len(written.partition(".")[2]) if digits else 0 if numeral.style == "words" else None
    unit = unit_at(text[: numeral.start] + re.sub(r"[\d.,/ ]", "", written), text[numeral.end :])
    return KeyAmount(numeral.value, unit, places)


def _other_readings(text: str, numeral: Numeral, amount: KeyAmount) -> list[KeyAmount]:
    """`2 dozen` can answer "How many dozen?", `3 quarters` can be a fraction, and `4 pounds` money."""
    last_word = text[numeral.start : numeral.end].rpartition(" ")[2].removesuffix("s")
    next_word = text[numeral.end :].strip(" -.").partition(" ")[0].removesuffix("s")
    if last_word in SCALES:
        return [replace(amount, value=amount.value / SCALES[last_word])]
    if next_word in DENOMINATORS:
        return [KeyAmount(amount.value / DENOMINATORS[next_word])]
    return [replace(amount, unit=MONEY)] if amount.unit == POUNDS else []


def _compound(amounts: list[KeyAmount]) -> Key:
    """`1 h 30 min`: ever smaller units of one measure."""
    units = [amount.unit for amount in amounts if amount.unit]
    if units[:1] == [POUNDS] and units[-1].measure == MONEY.measure:
        units[0] = MONEY
    if len(units) < len(amounts) or any(a.measure != b.measure or a.size <= b.size for a, b in pairwise(units)):
        return Key(fault=_AMBIGUOUS)
    total = sum(amount.value * unit.size for amount, unit in zip(amounts, units, strict=True)) / units[-1].size
    return Key((KeyAmount(total, units[-1], amounts[-1].places),))
