"""Patterns for the words of units, for rules that rewrite a text and so must know them by sight.

Variants are repeatable by their seed, so a word that joins one of these patterns changes users' worksheets.
"""

from collections.abc import Iterable

from wordsums.units.currencies import DOLLARS, EUROS, RUPEES, STERLING
from wordsums.units.table import UNITS as ALL_UNITS
from wordsums.units.table import american

_EVERYDAY = [unit for unit in ALL_UNITS if not unit.is_rare and unit.system != "coins" and "spoon" not in unit.name]


def _either(words: Iterable[str]) -> str:
    return "|".join(dict.fromkeys(spelling for word in words for spelling in (word, american(word))))


def _plurals(*measures: str, but: str = "") -> str:
    return _either(unit.name for unit in _EVERYDAY if unit.measure in measures and unit.name != but)


def _singulars(*measures: str, but: tuple[str, ...] = ()) -> str:
    return _either(u.singular for u in _EVERYDAY if u.measure in measures and not u.name.startswith(but))


CURRENCY = f"[{DOLLARS.sign}{STERLING.sign}{EUROS.sign}{RUPEES.sign}]"
CURRENCY_NAMES = f"{DOLLARS.name}|{EUROS.name}|{RUPEES.name}"
SMALL_CHANGE = "cents?|pence|p|c|dimes?|nickels?|quarters?|pennies"
COINS_AND_NOTES = r"[ -]?(?:p|c|cents?|dollar|pound|euro|rupee)?[ -](?:coins?|notes?|bills?)\b"

TIME_UNITS = f"{_singulars('time', 'age')}|night"
"""In the singular."""
LENGTHS = f"{_plurals('length')}|km|cm|mm|m"
WEIGHTS = f"{_plurals('mass', but='milligrams')}|kg|g"
AMOUNTS = f"{WEIGHTS}|{LENGTHS}|{_either(['millilitres', 'litres'])}|ml|cups|gallons"
UNITS = (
    f"{_plurals('time', 'age', 'mass', 'volume', 'degrees')}|{_either(['kilolitres'])}|nights|acres|kilos"
    f"|{CURRENCY_NAMES}|cents|pence|{LENGTHS}|kg|g|ml|l|lbs?|oz|ft"
)
"""In the plural, or as symbols."""
LARGE_UNIT = (
    f"{TIME_UNITS}|{_singulars('length', 'mass', 'volume', but=('milli', 'centil', 'ounce'))}"
    "|kg|km|dollar|euro|dime|nickel|quarter|dozen|deck"
)
"""What a text may define in smaller units, as in "There are 12 inches in a foot"."""
SMALL_UNITS = rf"(?:{LARGE_UNIT}|cent|ounce|milli\w+|card)s|feet|inches|pence|cm|mm|m|g|ml"
