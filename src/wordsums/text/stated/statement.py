"""An answer as typed, to the amounts that it can mean."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from wordsums.errors import UnreadableError
from wordsums.text.decimal_commas import from_european
from wordsums.text.markup import to_plain, unreadable_notation
from wordsums.text.numerals import find_numerals
from wordsums.text.stated.amounts import WORD, StatedAmount, amounts_at, compound, other_readings
from wordsums.units.table import HOURS, MINUTES

BLANK = "is blank."
DATE = "is a date."
NOT_A_NUMBER = "is not a number."
BOUND = "is a bound or a denial, and not one value."
SEVERAL = "is ambiguous: it holds more than one amount."

_LONGEST = 400
_MONTH = (
    r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])(?:uary|ruary|ch|il|e|y|ust|t|[a-z]*ber)?\.?"
)
_DATE = re.compile(
    rf"\d\d?\.?[-/ ]?{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d\d?(?:,? \d+)?|\d{{4}}[-/]\d\d?[-/]\d\d?(?:[ t][\d:]+)?"
    r"|\d\d?([-/.])\d\d?\1(?:\d\d){1,2}(?: [\d:]+(?: [ap]m)?)?",
    re.IGNORECASE,
)
_FORMULA = re.compile(r"=.*(?:[a-z]\$?\d|[a-z]\(|\d ?[-+*/])", re.IGNORECASE)
_NO_AMOUNT = re.compile(r"^#|[π^√∛]|\b(?:see|page \d|vary|varies|pi|root)\b", re.IGNORECASE)
_BOUND = re.compile(
    r"[≤≥≠]|(?<![-=])[<>]|!=|\d ?\+$|\b(?:at (?:least|most)|or (?:more|less|fewer|so)"
    r"|(?:or|and) (?:over|under|above|below))\b"
    r"|(?:\b(?:than|(?<!left )over|under|above|below|up to|nearly|almost|not|except|within)|n't(?: be)?)"
    r" \W?(?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|a hundred)\b)",
    re.IGNORECASE,
)
_REMAINDER = re.compile(
    r"\D*?(\d[\d,]*)([a-z, ]*?)(?:(?<![a-z])(?:r|rem|remainder)\b\.?(?: of| is)? ?(\d+)|(?<![a-z])r(\d+)"
    r"|[ ,](\d+) [a-z ]*?(?:left|remain|over\b|spare))[a-z ]*\.?",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"(\d+) ?: ?(\d+)(?::([0-5]\d))?(?: ?(?:(h|hrs?|hours?)|(mins?|minutes?)))?", re.IGNORECASE)
_MARKS = re.compile(r" ?(?:[(\[]\d\d? (?:marks?|pts?)[)\]]| \[\d\])\.?$", re.IGNORECASE)
_TOLERANCE = re.compile(r" ?(?:±|\+/?-) ?(\d{1,20}(?:\.\d{1,20})?)")
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"(?<=\d)'(?=\d{3}\b)", ","),
        (r"(?<=\d)(?: ?/ ?| out of )(?=\d)", "/"),
        (r"^(\d+) ?(?:h|hrs?|hours?) ?(\d\d?) ?m?$", r"\1 h \2 min"),
        (r"(?<![a-z])(cm|m|ft|in|km|mm)2\b", r"\1²"),
        (r"(?<![a-z])(cm|m|ft|in|km|mm)3\b", r"\1³"),
        (r"(£\d+\.\d\d)p\b", r"\1"),
        (r"\bquid\b", "pounds"),
        (r"^(\d+) pounds (\d\d)$", r"£\1.\2"),
        (r"\b(an? hour) and a half\b", "1.5 hours"),
        (r"^an hour\b", "1 hour"),
        (r"^(?:none|nothing|nil|nought)\.?$", "0"),
        (r"/-", ""),
        (r"(?<![-\d.])(\d+(?:\.\d+)? ?(?:degrees?|°) ?[cf]?) below zero", r"-\1"),
        (r" above zero", ""),
    )
]


@dataclass(frozen=True, slots=True)
class Statement:
    """A typed answer's readings as an amount, the usual one first; or the reason why it has none."""

    amounts: tuple[StatedAmount, ...] = ()
    fault: str | None = None
    """The rest of a sentence that begins "The key" or "The response"."""
    is_open: bool = False
    """Whether it may also mean something that is not among its readings, as `1:30` may."""
    listed: tuple[StatedAmount, ...] = ()
    """Each of its amounts, if it holds several."""
    text: str = ""
    """Its plain text, from which answers of other kinds are read."""


def read_statement(typed: str, *, decimal_comma: bool = False) -> Statement:
    """Read an answer such as `$4.50`, `3 1/2`, `12 apples`, `7 r 2` or `1 h 30 min`."""
    typed = typed.rpartition("####")[2]  # a worked solution ends so in some data sets
    typed = boxed[1] if (boxed := re.search(r"\\boxed\{(.{0,200})\}", typed)) else typed
    if len(typed) > _LONGEST:
        return Statement(fault=NOT_A_NUMBER)
    text = to_plain(typed).text.replace("İ", "I").lstrip("'").strip()
    text = _MARKS.sub("", text) or text
    try:
        return replace(_read(text, decimal_comma), text=text)
    except UnreadableError:
        return Statement(fault="has too many digits.")


def _read(text: str, decimal_comma: bool) -> Statement:
    """An answer may say its amount twice, as in `3/4 or 0.75`, or show its working, as in `39 (48 - 9)`."""
    if not text:
        return Statement(fault=BLANK)
    if _DATE.fullmatch(text):
        return Statement(fault=DATE)
    if _FORMULA.match(text):
        return Statement(fault="is a formula with no saved value.")
    concluded = re.fullmatch(r"(.*\d),? so (\D*\d+\D*)", text)
    if concluded and _REMAINDER.fullmatch(concluded[1].rpartition("=")[2]):
        text = concluded[2]  # "14 r 2, so 15 vans"
    if bracketed := re.fullmatch(r"([^()]*\d[^()]*?) ?\(([^()]*)\)\.?", text):
        text = _with_aside(*bracketed.groups())
    if _BOUND.search(text):
        return Statement(fault=BOUND)
    pieces = [_result(piece, decimal_comma) for piece in text.split(" or ")]
    if len(pieces) == 1:
        return pieces[0]
    if faults := [piece.fault for piece in pieces if piece.fault]:
        return Statement(fault=faults[0])
    if not all(_are_same(a.amounts[0], b.amounts[0]) for a, b in pairwise(pieces)):
        return Statement(fault=SEVERAL)
    has_unit = any(piece.amounts[0].unit for piece in pieces)
    amounts = tuple(a for piece in pieces for a in piece.amounts if a.unit or not has_unit)
    return Statement(amounts, is_open=any(piece.is_open for piece in pieces))


def _result(text: str, decimal_comma: bool) -> Statement:
    """What follows the last equals sign, unless the result comes first, as in `39 = 48 - 9`."""
    first, *others = (side.strip() for side in re.split("[=≈]", text))
    last = _one_amount(others[-1] if others else first, decimal_comma)
    is_turned = len(others) == 1 and last.fault == SEVERAL and re.search(r"\d ?[-+×x*÷]|\d / ", others[0])
    return _one_amount(first, decimal_comma) if is_turned and re.search(r"\d", first) else last


def _with_aside(first: str, aside: str) -> str:
    """What is in brackets is working, the same amount again, or the rest of the answer."""
    if re.search(r"[\d)] ?[-+×x*÷=] ?\W?\d|\d / \d", aside) and not re.search(r"[-+×x*÷=] ?$", first):
        return first
    is_amount = re.match(r"\W?\d", aside) and not _REMAINDER.fullmatch(f"{first} {aside}")
    return f"{first} or {aside}" if is_amount else f"{first} {aside}"


def _are_same(a: StatedAmount, b: StatedAmount) -> bool:
    sizes = [amount.value * (amount.unit.size if amount.unit else 1) for amount in (a, b)]
    if a.unit and b.unit and a.unit != b.unit:
        return a.unit.measure == b.unit.measure and sizes[0] == sizes[1]
    places = max(a.places or 0, b.places or 0) or 30
    return sizes[0] == sizes[1] or round(a.value, places) == round(b.value, places)


def _one_amount(text: str, decimal_comma: bool) -> Statement:
    tolerance = _TOLERANCE.search(text)
    text = respelt(_TOLERANCE.sub("", text))
    if _NO_AMOUNT.search(text) or unreadable_notation(text):
        return Statement(fault=NOT_A_NUMBER)
    found = _REMAINDER.fullmatch(text)
    if found and not (found[5] and _amounts(text).amounts):  # "2 m 15 cm left" is one amount
        quotient, remainder = int(found[1].replace(",", "")), int(found[3] or found[4] or found[5])
        words = tuple(WORD.findall(text[found.end(1) :].lower()))
        listed = _amounts(text).listed if found[5] else ()
        return Statement((StatedAmount(Fraction(quotient), words=words, remainder=remainder),), listed=listed)
    if clock := _CLOCK.fullmatch(text):
        return _clock(clock)
    european = from_european(text)
    usual, other = _amounts(text), _amounts(european) if european != text else Statement()
    if usual.fault and other.amounts:
        usual, other = other, Statement()
    others = [replace(amount, is_likely=decimal_comma) for amount in other.amounts]
    margin = Fraction(tolerance[1] if tolerance else 0)
    return replace(usual, amounts=tuple(replace(amount, tolerance=margin) for amount in (*usual.amounts, *others)))


def respelt(text: str) -> str:
    """Forms that answers have and problems do not."""
    if re.fullmatch(r"-?\d+(?:\.\d+)?[eE][-+]?\d\d?", text):
        return f"{Decimal(text):f}"
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    return text


def _clock(clock: re.Match[str]) -> Statement:
    """`3:45` is a ratio, a time of day, hours and minutes, or minutes and seconds."""
    first, second, third = (int(digits or 0) for digits in clock.groups()[:3])
    units = [HOURS] if clock[4] else [MINUTES] if clock[5] else [HOURS, MINUTES]
    time = first + Fraction(second, 60) + Fraction(third, 3600)
    amounts = [StatedAmount(time, unit) for unit in units if second < 60]
    if second and not third and len(units) > 1:
        amounts.append(StatedAmount(Fraction(first, second)))
    return Statement(tuple(amounts), is_open=len(units) > 1) if amounts else Statement(fault=NOT_A_NUMBER)


def _amounts(text: str) -> Statement:
    numerals, fault = find_numerals(text)
    if any(numeral.style in ("time", "date") for numeral in numerals) or not numerals:
        return Statement(fault=NOT_A_NUMBER)
    if len(numerals) > 1:  # "each one gets 5", "5 on the 2nd day"
        numerals = [n for n in numerals if n.style != "ordinal" and not _is_pronoun(text, n.start)]
    if fault or not numerals:
        return Statement(fault=SEVERAL)
    first, *others = amounts = amounts_at(text, numerals)
    if not others:
        return Statement((first, *other_readings(text[numerals[0].start : numerals[0].end], first)))
    whole = compound(amounts)
    return Statement((whole,)) if whole else Statement(fault=SEVERAL, listed=tuple(amounts))


def _is_pronoun(text: str, start: int) -> bool:
    return bool(re.search(r"\b(?:each|every|the|that|this) one$", text[: start + len("one")], re.IGNORECASE))
