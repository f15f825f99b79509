"""The one table of units: their exact sizes, their names and their other spellings."""

from dataclasses import dataclass, field
from fractions import Fraction

from wordsums.units.currencies import CENT_SIGN, CURRENCIES, SIGNS, STERLING


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit. Those of one `measure` convert by their `size`."""

    name: str
    measure: str
    size: Fraction = field(hash=False)
    singular: str = ""
    symbol: str = ""
    system: str = ""
    """Pupils are expected to convert between the units of one system, and not from miles to kilometres."""
    is_rare: bool = False
    """Whether nobody would answer in it unasked."""


_CURRENCY_WORDS = " ".join(f"{c.name} {c.singular}" for c in CURRENCIES if c != STERLING)
_SMALL_CHANGE = " ".join(f"{c.small} {c.small_singular}" for c in CURRENCIES if c != STERLING)

# Under each measure and system, a line holds a unit's size, plural, singular, symbol (or "-") and other spellings.
# A star marks a rare unit. "Meter" and "liter" need no entry.
_TABLE = {
    ("money", "money"): f"""
        1 dollars dollar - bucks buck rs usd gbp eur inr {_CURRENCY_WORDS} {" ".join(SIGNS)}
        1/100 cents cent - pence p c {CENT_SIGN} {_SMALL_CHANGE}""",
    ("money", "coins"): """
        1/100 pennies penny -
        *1/20 nickels nickel -
        *1/10 dimes dime -""",
    ("share", "share"): "1/100 percent percent % percentage",
    ("degrees", "degrees"): "1 degrees degree °",
    ("time", "clock"): """
        1 seconds second s sec secs
        60 minutes minute min mins
        3600 hours hour h hr hrs
        86400 days day -
        604800 weeks week - wk wks
        *1209600 fortnights fortnight -""",
    ("age", "calendar"): """
        1 months month - mo mos
        12 years year - yr yrs annum
        *120 decades decade -
        *1200 centuries century -""",
    ("length", "metric"): """
        0.001 millimetres millimetre mm
        0.01 centimetres centimetre cm cms
        *0.1 decimetres decimetre dm
        1 metres metre m
        1000 kilometres kilometre km kms""",
    ("length", "customary"): """
        0.0254 inches inch in "
        0.3048 feet foot ft '
        0.9144 yards yard yd yds
        1609.344 miles mile mi""",
    ("area", "metric"): "*10000 hectares hectare ha",
    ("area", "land"): "*4046.8564224 acres acre -",
    ("mass", "metric"): """
        0.001 milligrams milligram mg
        1 grams gram g gm gms gramme grammes
        1000 kilograms kilogram kg kgs kilo kilos kilogramme kilogrammes
        *100000 quintals quintal -
        1000000 tonnes tonne t""",
    ("mass", "customary"): """
        28.349523125 ounces ounce oz
        453.59237 pounds pound lb lbs
        907184.74 tons ton -""",
    ("volume", "metric"): """
        1 millilitres millilitre ml
        10 centilitres centilitre cl
        1000 litres litre l
        *1000000 kilolitres kilolitre kl""",
    ("volume", "customary"): """
        4.92892159375 teaspoons teaspoon tsp
        14.78676478125 tablespoons tablespoon tbsp
        *29.5735295625 fluid_ounces fluid_ounce fl_oz
        236.5882365 cups cup -
        473.176473 pints pint pt pts
        946.352946 quarts quart qt qts
        3785.411784 gallons gallon gal""",
}


def american(spelling: str) -> str:
    """A unit's name with "meter" for "metre" and "liter" for "litre"."""
    return spelling.replace("metre", "meter").replace("litre", "liter")


def _spellings() -> dict[str, Unit]:
    spellings: dict[str, Unit] = {}
    for (measure, system), lines in _TABLE.items():
        for line in lines.strip().splitlines():
            size, name, singular, symbol, *others = (word.replace("_", " ") for word in line.split())
            is_rare, symbol = size.startswith("*"), symbol.strip("-")
            unit = Unit(name, measure, Fraction(size.lstrip("*")), singular, symbol, system, is_rare)
            words = (name, singular, american(name), american(singular), symbol, *others)
            spellings |= {word: unit for word in words if word}
    return spellings


SPELLINGS = _spellings()
"""Every unit, by each of its spellings in lower case."""
UNITS = tuple(dict.fromkeys(SPELLINGS.values()))
SPEEDS = {"mph": ("miles", "hour"), "kph": ("km", "hour"), "kmph": ("km", "hour"), "kmh": ("km", "hour")}
SPEEDS["mpg"] = ("miles", "gallon")
PERIODS = {"hourly": "hour", "daily": "day", "weekly": "week", "fortnightly": "fortnight", "monthly": "month"}
PERIODS |= dict.fromkeys(("yearly", "annual", "annually", "p.a"), "year")

PERCENT, DEGREES, MONEY, CENTS = (SPELLINGS[name] for name in ("percent", "degrees", "dollars", "cents"))
SECONDS, MINUTES, HOURS, DAYS, WEEKS = (SPELLINGS[name] for name in ("seconds", "minutes", "hours", "days", "weeks"))
MONTHS, YEARS, POUNDS = (SPELLINGS[name] for name in ("months", "years", "pounds"))


def raised(length: Unit, power: int) -> Unit:
    """The square or the cube of a unit of length. Areas are sized in square metres, and volumes in millilitres."""
    word, measure, mark = ("square", "area", "²") if power == 2 else ("cubic", "volume", "³")
    size = length.size**2 if power == 2 else (100 * length.size) ** 3
    system = length.system if power == 2 or length.system == "metric" else "cubic"
    names = (f"{word} {length.name}", measure, size, f"{word} {length.singular}", length.symbol + mark)
    return Unit(*names, system, length.is_rare)


def speed(length: Unit, time: Unit) -> Unit:
    """A unit of length per unit of time."""
    name, singular = (f"{word} per {time.singular}" for word in (length.name, length.singular))
    return Unit(name, "speed", length.size / time.size, singular, is_rare=length.is_rare)
