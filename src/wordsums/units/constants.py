"""The words that give an equation a reason to use a constant, as "week" does for 7."""

import re
from fractions import Fraction

from wordsums.expression import Equation

_CUES = {
    3: "average|mean|yard|triang|tricycle",
    4: "week|quart|legs|square|wheel|tires|average|mean",
    5: "nickel|weekday|friday|average|mean",
    6: "half|legs|saturday|average",
    7: "week|sunday",
    8: "legs|pint|cup",
    10: "dime|decade|millimet",
    12: "month|dozen|inch|year",
    16: "ounce|cup",
    24: "hour",
    25: "quarter",
    30: "month|half an hour|april|june|september|november",
    52: "week",
    60: "minute|hour|second",
    100: r"%|cent|\bcm\b|pence|\dp\b|¢",
    180: "angle",
    360: "degree",
    365: "year",
    1000: r"kilo|gram|lit(?:er|re)|milli|tonne|\b(?:k[gm]|m[lm])\b",
    2000: r"\btons?\b",
    3600: "second",
    5280: "mile",
}
_ALWAYS_PLAUSIBLE = (1, 2, Fraction("3.14"))


def unexplained_constants(equation: Equation, text: str) -> set[Fraction]:
    """The constants of an aligned equation for which the text gives no reason."""
    return {
        value
        for value in {number.value for number in equation.numbers if number.index is None}
        if value not in _ALWAYS_PLAUSIBLE and not (value in _CUES and re.search(_CUES[int(value)], text, re.IGNORECASE))
    }
