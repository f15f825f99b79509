"""Numbers in digits: whole, decimal, fractions, ordinals and dates."""

import re
from fractions import Fraction

from wordsums.english.calendar import MONTHS
from wordsums.errors import UnreadableError
from wordsums.expression.tree import MAX_DIGITS
from wordsums.text.numeral import Numeral, mentions
from wordsums.text.phrases import MEASURE

_MONTH = rf"(?:{'|'.join(f'{month}|{month[:3]}' for month in MONTHS)}|sept)\b"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
# "3 250-page books" and "3 250 ml cans" are three things, not 3,250.
_SIZES_THINGS = r"-[a-z]|\ ?(?:m?l|k?g|[ck]?m|dollar|rupee|pound|gram|page)\ (?!less|plus|across|this)[a-z]{3,}s\b"
COUNTED_THINGS = (
    rf"[ ](?!(?:{MEASURE}|points|volts|amps|units|is|was|has|as|does|plus|minus|times|less|equals|gives|makes"
    rf"|rounds|lies|becomes)\b)"
    r"(?:[a-z]+s|people|children|men|women)\b"
)
"""What follows a number that can only be whole, so that "1.200 seats" are 1,200."""
_DIGITS = re.compile(
    rf"""
    (?P<date>\d{{1,2}}(?P<mark>[/.-])\d{{1,2}}(?P=mark)\d{{4}}\b | \d{{1,2}}/\d{{1,2}}/\d\d\b | \d{{4}}-\d\d-\d\d\b
      | {_DAY}(?:st|nd|rd|th)\ (?:of\ )?{_MONTH}(?:,?\ \d{{4}}\b)?
      | (?:(?<=\bon\ )|(?<=\bby\ )|(?<=\bfrom\ )|(?<=\bto\ )){_DAY}\ {_MONTH}(?:,?\ \d{{4}}\b)?
      | {_DAY}\ {_MONTH},?\ \d{{4}}\b
      | (?:(?<=\bon\ )|(?<=\bby\ )|(?<=\bfrom\ )|(?<=\buntil\ )|(?<=\bto\ ))
        {_MONTH}\.?\ {_DAY}(?:st|nd|rd|th)?\b(?![.,]\d)(?:,?\ \d{{4}}\b)?
      | \b{_MONTH}\.?\ {_DAY}(?:(?:st|nd|rd|th)\b(?:,?\ \d{{4}}\b)?|,\ \d{{4}}\b))
    | (?P<exponent>(?<=\^)\d+(?:\.\d+)?)
    | (?P<dotted>(?<![\d.,])[1-9]\d{{0,2}}
        (?:(?:\.\d{{3}}){{2,}}(?![.,]?\d)|\.\d\d0(?={COUNTED_THINGS})))
    | (?:(?P<whole>\d+)(?:\ and\ (?=\d/\d\b)|[ -]))?(?P<top>\d+)/(?P<bottom>\d+)
        (?!\.?\d|,\d{{3}}\b|\^)(?:(?:th|rd)s?\b)?
    | (?P<ordinal>\d+)(?:st|nd|rd|th)\b
    | (?P<decimal>
        (?:(?<!\d,)(?:[1-9]\d{{0,2}}(?:,\d{{3}})+ | [1-9]\d?(?:,\d\d)+,\d{{3}})(?!,?\d)
          | [1-9]\d{{0,2}}(?:\ \d{{3}})+(?![\d/]|,\d|{_SIZES_THINGS}) | \d+)(?:\.\d+)?
        | (?<![\w.?!)])\.\d+)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ABOUT_DATA = re.compile(r"\b(?:mean|median|mode|range|average|order|sequence|pattern|next)\b", re.IGNORECASE)
_NEAR_HUNDREDS = re.compile(r"[5-9]\d\b|\d{3}")


def in_digits(text: str, faults: list[str]) -> list[Numeral]:
    """The numbers that are written in digits. What cannot be read is added to `faults`."""
    return [numeral for match in _DIGITS.finditer(text) for numeral in _from_digits(match, faults)]


def _exact(digits: str) -> Fraction:
    digits = digits.replace(",", "").replace(" ", "")
    if len(digits.replace(".", "")) > MAX_DIGITS:
        raise UnreadableError(f"The text has a number of more than {MAX_DIGITS} digits.")
    return Fraction(digits)


def _from_digits(match: re.Match[str], faults: list[str]) -> list[Numeral]:
    start, end = match.span()

    def separately() -> list[Numeral]:
        pieces = re.finditer(r"\d+", match[0])
        return [Numeral(start + m.start(), start + m.end(), _exact(m[0]), "digits") for m in pieces]

    if match["date"]:
        return [Numeral(start, end, separately()[0].value, "date")]
    if match["dotted"]:
        return [Numeral(start, end, _exact(match[0].replace(".", "")), "digits")]
    if match["ordinal"]:
        return [Numeral(start, end, _exact(match["ordinal"]), "ordinal")]
    if match["decimal"] and _is_spaced_list(match):
        return separately()
    if match["decimal"] or match["exponent"]:
        return [Numeral(start, end, _exact(match[0]), "digits")]
    if not _exact(match["bottom"]):
        faults.append(f"{match[0]!r} divides by zero.")
        return separately()
    part = _exact(match["top"]) / _exact(match["bottom"])
    if match["whole"] and part >= 1:
        return [separately()[0], Numeral(match.start("top"), end, part, "fraction")]
    return [Numeral(start, end, _exact(match["whole"] or "0") + part, "fraction")]


def _is_spaced_list(match: re.Match[str]) -> bool:
    """Tell the lists "95 102 98" and "the mean of 120 135 150" from the number "95 102"."""
    text, groups = match.string, match[0].split(" ")
    if len(groups) < 2 or "." in match[0] or any(group.startswith("0") for group in groups):
        return False
    around = f"{text[max(0, match.start() - 2) : match.start()]}|{text[match.end() : match.end() + 2]}"
    is_in_row = bool(re.search(r"\d \||\| \d", around))
    is_whole_row = len(groups) > 2 and mentions(text, _ABOUT_DATA) and not re.search(r"[,;] \||\|[,;]", around)
    return bool(_NEAR_HUNDREDS.match(match[0])) and (is_in_row or is_whole_row)
