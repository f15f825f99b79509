"""The countries that problems are written for: their money, measures and words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from wordsums.errors import UsageError
from wordsums.units.currencies import DOLLARS, EUROS, RUPEES, STERLING, Currency

_CUSTOMARY = re.compile(
    r"\b(?:inch(?:es)?|f(?:oo|ee)t|ft|yards|yd|miles?|mph|pounds?|ounces?|gallons?|quarts?|pints?|cups of|°F)\b"
)
_WORD = re.compile(r"parking lot|yard sale|sales tax|percent discount|[A-Za-z]+")
_ENDS_IN_RE = re.compile(r"\b((?:kilo|centi|milli)?(?:met|lit)|theat|cent)er(?=s?\b)")
_ENDS_IN_OUR = re.compile(r"\b(neighb|harb|col|fav|flav)or")


@dataclass(frozen=True)
class Region:
    """Families write American English. A region has its own `words` for some of that."""

    name: str
    currency: Currency
    notes: tuple[int, ...]
    tax_rates: tuple[int, ...]
    words: Mapping[str, str] = field(default_factory=dict, hash=False)
    is_american: bool = False
    """Whether it has American spelling, and feet and pounds beside metres and kilograms."""
    price_scale: int = 1
    """About how many of its currency buy what a dollar does. Where that is more than one, prices are whole."""
    largest: int = 1_000_000
    """India groups the digits of larger numbers in its own way, so its problems stay below a lakh."""

    def has_measures_of(self, text: str) -> bool:
        """Whether its schools use the measures that a text names."""
        return self.is_american or not _CUSTOMARY.search(text)

    def localise(self, text: str) -> str:
        """A text in its words and spelling."""
        if self.is_american:
            return text
        text = _WORD.sub(lambda match: self.words.get(match[0], match[0]), text)
        return _ENDS_IN_OUR.sub(r"\1our", _ENDS_IN_RE.sub(r"\1re", text))


_COMMONWEALTH = {
    "parking lot": "car park",
    "yard sale": "market",
    "percent discount": "percentage discount",
    "store": "shop",
    "cookies": "biscuits",
    "cooler": "fridge",
    "apartment": "flat",
    "apartments": "flats",
    "movie": "film",
    "math": "maths",
    "bill": "note",
    "traveled": "travelled",
    "trapezoid": "trapezium",
}
_BRITISH = _COMMONWEALTH | {"sales tax": "VAT", "truck": "lorry", "trucks": "lorries", "erasers": "rubbers"}
_INDIAN = _COMMONWEALTH | {"sales tax": "GST", "taco": "dosa", "tacos": "dosas", "bagels": "buns"}
_AUSTRALIAN = _COMMONWEALTH | {"sales tax": "GST", "sweets": "lollies", "peppers": "capsicums"}

REGIONS = {
    region.name: region
    for region in (
        Region("us", DOLLARS, (5, 10, 20, 50, 100), (4, 5, 6, 7, 8), is_american=True),
        Region("uk", STERLING, (5, 10, 20, 50), (20,), _BRITISH),
        Region("ireland", EUROS, (5, 10, 20, 50, 100), (23,), _BRITISH),
        Region("india", RUPEES, (10, 20, 50, 100, 200, 500), (5, 18), _INDIAN, price_scale=10, largest=99_999),
        Region("australia", DOLLARS, (5, 10, 20, 50, 100), (10,), _AUSTRALIAN),
    )
}


def region_named(name: str) -> Region:
    """The region with this name, in any letter case."""
    if name.lower() not in REGIONS:
        raise UsageError(f"Unknown region {name!r}. Choose from: {', '.join(REGIONS)}.")
    return REGIONS[name.lower()]
