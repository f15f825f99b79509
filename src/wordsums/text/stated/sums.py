"""Calculations as people write them: `4 x 12 - 9 = 39`, `□ + 5 = 12`, `£6 × 9 weeks`, `20% of 45`."""

import re

from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Node, parse_expression
from wordsums.text.markup import to_plain
from wordsums.text.numerals import find_numerals
from wordsums.units.currencies import SIGNS

_LONGEST = 200
_SPOKEN = {"plus": "+", "add": "+", "minus": "-", "take away": "-", "subtract": "-", "times": "×"}
_SPOKEN |= {"multiplied by": "×", "lots of": "×", "divided by": "÷", "shared by": "÷", "equals": "="}
_SPOKEN_SIGN = re.compile(rf"(?<=\w) ({'|'.join(_SPOKEN)}) (?=[\d({SIGNS}])", re.IGNORECASE)
_TIMES = re.compile(rf"(?:(?<=[\d)%]) ?[xX] ?|(?<=[a-z_]) [xX] )(?=\.?[\d({SIGNS}_?]|[a-z]\b)|(?<=[\d%]) of (?=\W?\d)")
_UNKNOWN = re.compile(r"_+|\?|[■△▲○●★]|\[ ?\]|(?<![A-Za-z'])[A-Za-z](?![A-Za-z'])")


def with_signs(plain: str) -> str:
    """Plain text with a sign for each "x", "times" and "take away" between numbers, and spaces around each minus."""
    signed = _TIMES.sub(" × ", _SPOKEN_SIGN.sub(lambda word: f" {_SPOKEN[word[1].lower()]} ", plain))
    return re.sub(r"(?<=[\d)_])\s?-\s?(?=[\w(.$£€₹])(?![a-z]{2})", " - ", signed)


def expression_in(side: str, *, has_unknown: bool = False) -> Node | None:
    """One side of a calculation that has been through `with_signs`. Units and other words are passed over.

    With `has_unknown`, a box or a lone letter is the unknown.
    """
    try:
        numerals, fault = find_numerals(side)
        if fault or any(numeral.style in ("time", "date") for numeral in numerals):
            return None
        pieces, start = [], 0
        for numeral in numerals:
            is_percent = side[numeral.end :].lstrip().startswith("%")
            number = f"[{numeral.value.numerator}/{numeral.value.denominator}]"
            pieces += [_signs(side[start : numeral.start], has_unknown), f"({number}/100)" if is_percent else number]
            start = numeral.end
        written = "".join([*pieces, _signs(side[start:], has_unknown)])
        return parse_expression(re.sub(r"(?<=[\])x])(?=[(x])", "*", written))
    except (EquationError, UnreadableError):
        return None


def sides_of(typed: str) -> tuple[Node, ...]:
    """The sides of a number sentence, or the one side of an expression. Empty if the text is neither."""
    if len(typed) > _LONGEST or not re.search(r"[-+×÷*=^x√]|\S / ", typed := to_plain(typed).text):
        return ()
    if re.search(r"[a-z]{2}|[<>]", signed := with_signs(typed)) or re.fullmatch(r"\d+-\d+/\d+", typed):
        return ()
    sides = [expression_in(side, has_unknown=True) for side in signed.split("=")]
    return () if None in sides else tuple(side for side in sides if side)


def _signs(gap: str, has_unknown: bool) -> str:
    if has_unknown:
        return re.sub(rf"[{SIGNS}%°\s]", "", _UNKNOWN.sub("x", gap))
    gap = re.sub(r"[^\W\d]+(?:[-/'][^\W\d]+)*[²³]?", "", gap)
    return re.sub(rf"[{SIGNS}¢%°\s.,:!?]", "", gap)
