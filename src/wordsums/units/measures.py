"""Units in which a key may state an amount, and their exact sizes."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit. Those of one `measure` convert by their `size`."""

    name: str
    measure: str
    size: Fraction


# Each line: a unit's size, its name, and its other spellings.
_MEASURES = {
    "money": r"""
        1 dollars dollar bucks? euros? rupees? rs pesos? naira shillings? usd gbp eur inr \$ £ € ₹ ₦ ₱
        1/100 cents cent pence p c paise ¢
        1/100 pennies penny
        1/20 nickels nickel
        1/10 dimes dime""",
    "share": r"1/100 percent per\ cent %",
    "time": """
        1 seconds second secs? s
        60 minutes minute mins?
        3600 hours hour hrs? h
        86400 days day
        604800 weeks week wks?""",
    "age": """
        1 months month mos?
        12 years year yrs?""",
    "length": """
        0.001 millimetres millimet(?:er|re)s? mm
        0.01 centimetres centimet(?:er|re)s? cms?
        1 metres met(?:er|re)s? m
        1000 kilometres kilomet(?:er|re)s? kms?
        0.0254 inches inch in "
        0.3048 feet foot ft '
        0.9144 yards yard yds?
        1609.344 miles mile mi""",
    "mass": """
        0.001 milligrams milligram mg
        1 grams gram(?:me)?s? gms? g
        1000 kilograms kilo(?:gram)?s? kgs?
        1000000 tonnes tonne t
        28.349523125 ounces ounce oz
        453.59237 pounds pound lbs?
        907184.74 tons ton""",
    "volume": """
        1 millilitres millilit(?:er|re)s? ml
        10 centilitres centilit(?:er|re)s? cl
        1000 litres lit(?:er|re)s? l
        4.92892159375 teaspoons teaspoon tsp
        14.78676478125 tablespoons tablespoon tbsp
        236.5882365 cups cup
        473.176473 pints pint pts?
        946.352946 quarts quart qts?
        3785.411784 gallons gallon gal""",
}
_SPELLINGS = {
    Unit(name, measure, Fraction(size)): re.compile("|".join([name, *others]))
    for measure, lines in _MEASURES.items()
    for size, name, *others in (re.split(r"(?<!\\) ", line.strip()) for line in lines.strip().splitlines())
}
_BY_NAME = {unit.name: unit for unit in _SPELLINGS}
PERCENT, MONEY, POUNDS = _BY_NAME["percent"], _BY_NAME["dollars"], _BY_NAME["pounds"]
HOURS, MINUTES = _BY_NAME["hours"], _BY_NAME["minutes"]

_SIGN = re.compile(r"(?:[$£€₹₦₱]|\brs\.?|\busd) ?-?$")
_WORD = r"per cent|[a-z]+|[$£€₹₦₱¢%'\"]"
_PHRASE = re.compile(
    rf"[ -]?(?:(?:more|fewer|less|extra) )?(?P<power>square |sq\.? ?|cubic |cu\.? )?(?P<unit>{_WORD})"
    rf"(?P<raised>[²³]|[23]$| squared| cubed)?(?:(?: per | an? |/)(?P<per>[a-z]+))?"
)
_SPEEDS = {"mph": "miles per hour", "kph": "km per hour", "kmph": "km per hour", "kmh": "km per hour"}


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
    found = _PHRASE.match(_SPEEDS.get(words.strip(" .").partition(" ")[0].strip(".,?"), words))
    unit = _simple(found["unit"]) if found else None
    if not found or not unit or unit.measure != "length":
        return unit
    if power := found["power"] or found["raised"]:
        return _raised(unit, 3 if re.search("cu|[3³]", power) else 2)
    per = _simple(found["per"] or "")
    return _speed(unit, per) if per and per.measure == "time" else unit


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
    """The units that measure the same thing. Nobody answers in nickels or dimes unasked."""
    lengths = [other for other in _SPELLINGS if other.measure == "length"]
    derived = [_raised(length, power) for length in lengths for power in (2, 3)]
    derived += [_speed(length, time) for length in lengths for time in (HOURS, MINUTES, _BY_NAME["seconds"])]
    same = [other for other in (*_SPELLINGS, *derived) if other.measure == unit.measure]
    return [other for other in same if other == unit or other.name not in ("nickels", "dimes")]


@lru_cache(maxsize=4096)
def _simple(word: str) -> Unit | None:
    return next((unit for unit, spellings in _SPELLINGS.items() if spellings.fullmatch(word)), None)


def _raised(length: Unit, power: int) -> Unit:
    if power == 2:
        return Unit(f"square {length.name}", "area", length.size**2)
    return Unit(f"cubic {length.name}", "volume", (100 * length.size) ** 3)


def _speed(length: Unit, time: Unit) -> Unit:
    return Unit(f"{length.name} per {time.name[:-1]}", "speed", length.size / time.size)
