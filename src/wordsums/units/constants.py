"""The words that give an equation a reason to use a constant, as "week" does for 7."""

import re
from fractions import Fraction

_AVERAGE = "average|mean"
_ROUNDING = r"\bround(?:s|ed|ing)?\b|nearest|estimat"
_PLACES = r"decimal places?|\bd\.?p\b|significant"
_DIGITS = r"\bdigits?\b|place value"
_ANGLES = r"angle|degree|°|∠|\bturns?\b|pie chart|bearing"
_DIE = r"\bdi(?:c)?e\b"
_SOLIDS = "cube|cuboid|prism|pyramid"
_CARDS = r"\b(?:deck|pack of|playing) .*cards?|\bdeck\b"
_LONG_MONTHS = "january|march|may|july|august|october|december"
_METRIC_THOUSANDS = r"kilo|gram|lit(?:er|re)|milli|tonne|\b(?:k[gml]|m[lmg])\b|\d(?:k[gml]|m[lmg])\b"

_CUES = {
    0: r"zero|freez|sea level|divisib|multiple|factor|exactly|evenly|equally|left over|remainder|ground|digit|\bnone\b",
    3: rf"{_AVERAGE}|yard|\byds?\b|³|third|consecutive|triang|tricycle|pyramid|cone"
    f"|cub(?:e|ic)|tripod|trio|triplet|teaspoon|quarterly|{_PLACES}",
    4: rf"{_AVERAGE}|week|quart|\bqts?\b|consecutive|legs|square|wheel|tires|tyres"
    f"|rhombus|quadr|paws|{_SOLIDS}|{_CARDS}",
    5: f"{_AVERAGE}|nickel|weekday|friday|pentagon|fingers|toes|school week|pyramid|minute hand|{_DIE}",
    6: f"half|legs|saturday|average|hexagon|{_SOLIDS}|{_DIE}",
    7: "week|sunday|heptagon",
    8: f"legs|pint|cup|eighths|fluid ounce|fl\\.? ?oz|octagon|octopus|spider|{_SOLIDS}",
    9: "nonagon|prism|square (?:yard|f[eo]{2}t)|fahrenheit",
    10: rf"dime|decade|millimet|mm\b|\bcl\b|deci|decagon|fingers|toes|\btens\b|tenth|{_ROUNDING}|{_DIGITS}",
    11: "november|(?:football|soccer|cricket|hockey) (?:team|side)",
    12: f"month|dozen|inch|\\bft\\b|year|clock|hour hand|noon|midnight|{_SOLIDS}",
    14: "fortnight|stone",
    15: "quarter (?:of an hour|hour|past|to)|quarter-hour",
    16: r"ounce|\boz\b|cup",
    20: r"\bscore (?:of|years)\b",
    24: "hour|midnight|minute.*\\bdays?\\b",
    25: "quarter",
    28: "february",
    29: "february|leap",
    30: "month|half an hour|half[ -](?:past|hour)|april|june|september|november|clock|hour hand",
    31: rf"\b(?:{_LONG_MONTHS})\b",
    36: rf"yard|{_DIE}",
    45: "quarter to|three[ -]quarters of an hour|isosceles|diagonal|bisect",
    50: "half[ -](?:dollar|century)",
    52: f"week|fortnight|{_CARDS}",
    60: r"minute|hour|second|\bmins?\b|\bhrs?\b|\d ?h\b|/h\b|\b[mk]ph\b|\d:\d\d|equilateral",
    90: f"{_ANGLES}|complement|perpendicular",
    100: rf"%|cent|\bcm\b|\dcm\b|pence|penn[iy]|paise|[\d_] ?[pc]\b|¢|interest rate|dime"
    f"|nickel|hundred(?:s|th)|{_ROUNDING}|{_DIGITS}",
    144: r"\bgross\b|square inch",
    180: f"{_ANGLES}|supplement|straight line",
    270: _ANGLES,
    360: f"{_ANGLES}|revolution",
    365: "year|annum",
    366: "leap",
    540: "pentagon",
    720: "hexagon",
    1000: f"{_METRIC_THOUSANDS}|millenni|thousand(?:s|th)|{_ROUNDING}|{_DIGITS}",
    1760: "yard.*mile|mile.*yard",
    2000: r"\btons?\b",
    3600: r"second|\bsecs?\b|m/s\b",
    5280: "mile",
    10_000: rf"hectare|\bha\b|square centimet|m²|m2|square met|\bsq\b|ten[ -]thousand|{_ROUNDING}|{_DIGITS}",
    100_000: rf"lakh|hundred[ -]thousand|\bscale\b|(?:km|kilomet).*(?:cm|centimet)|(?:cm|centimet).*(?:km|kilomet)"
    rf"|{_ROUNDING}|{_DIGITS}",
    1_000_000: rf"million|cubic|m³|hectare|tonne|\bmg\b|milligram|{_ROUNDING}|{_DIGITS}",
}
UNWRITTEN = {
    2: "pairs?|both|half|twins?|couples?|perimeter|round trip|back|legs|wheels|pints?|average|triangle",
    3: "yards?|triangle|tricycles?|triplets",
    4: "square|legs|wheels|quarts?|quarters?|gallons?",
    5: "nickels?|weekdays?|school week|pentagon",
    6: "hexagon|cube|legs",
    7: "weeks?|weekly",
    8: "octagon|legs|pints?|cups?",
    10: "dimes?|decades?|mm|millimet(?:er|re)s?",
    12: "dozen|inches|year|yearly",
    14: "fortnight",
    16: "ounces?|oz",
    24: "hours",
    25: "quarters",
    30: "month|half an hour",
    52: "year",
    60: "hours?|seconds",
    100: r"cents?|pence|cm|centimet(?:er|re)s?|per ?cent\w*|century",
    1000: r"k[mg]|ml|kilo\w+|milli\w+",
}
"""Whole words that bring a value into an equation for certain, where `_CUES` only make it plausible."""
_TENS = (20, 30, 40, 50, 60, 70, 80, 90)
_TENS_CUE = r"nearest (?:ten|10)\b|(?:next|previous) (?:ten|multiple of)"
_ALWAYS_PLAUSIBLE = (1, 2, Fraction("3.14"))


def is_implied(constant: Fraction, text: str) -> bool:
    """Whether a text gives a reason to use a number that it does not state."""
    if constant in _ALWAYS_PLAUSIBLE:
        return True
    if constant in _TENS and re.search(_TENS_CUE, text, re.IGNORECASE):
        return True
    return constant in _CUES and bool(re.search(_CUES[int(constant)], text, re.IGNORECASE))
