"""Changes of unit, and measures with decimals."""

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import constant
from wordsums.synthetic.words import items
from wordsums.units.table import SPELLINGS

# How a measure is stated, said to be greater, said to be less, and named.
_LENGTH = "is # long, is # longer, is # shorter, length"
_WEIGHT = "weighs #, weighs # more, is # lighter, weight"
_CAPACITY = "holds #, holds # more, holds # less, capacity"
_DURATION = "lasts #, lasts # longer, is # shorter, duration"

# The thing, its measure, the large and the small unit, and the most large units.
_CONVERSIONS = [
    ("rope", _LENGTH, "meters", "centimeters", 15),
    ("trail", _LENGTH, "kilometers", "meters", 12),
    ("plank", _LENGTH, "feet", "inches", 16),
    ("path", _LENGTH, "yards", "feet", 60),
    ("nail", _LENGTH, "centimeters", "millimeters", 7),
    ("sack of rice", _WEIGHT, "kg", "grams", 20),
    ("parcel", _WEIGHT, "pounds", "ounces", 15),
    ("pot", _CAPACITY, "liters", "milliliters", 6),
    ("tank", _CAPACITY, "gallons", "quarts", 40),
    ("flight", _DURATION, "hours", "minutes", 8),
    ("song", _DURATION, "minutes", "seconds", 5),
    ("voyage", _DURATION, "weeks", "days", 12),
    ("festival", _DURATION, "days", "hours", 9),
    ("college course", _DURATION, "years", "months", 4),
]


@family("units", 4, 6, weight=3)
def unit_conversion(d: StoryBuilder) -> None:
    """A measurement to be given in a larger or a smaller unit."""
    thing, measure, large, small, most = d.pick(_CONVERSIONS)
    size = int(SPELLINGS[large].size / SPELLINGS[small].size)
    told, greater, less, name = items(measure)
    d.need(d.grade < 6 or size >= 60)
    factor, amount = constant(size), d.number(2, most)
    extra = d.number(50, 950, 25) if size == 1000 else d.number(2, max(size - 1, 2))
    other = d.number(2, max(3, int(amount)))
    d.need(not d.is_for_pupils or int(amount + other) <= most + 1)

    def another(relation: str, gap: str, unit: str) -> str:
        asked = f"[what is|find] [!its {name}|the {name} of the second {thing}] in {unit}"
        return f"[!another|a second] {thing} {relation.replace('#', gap)}. {asked}"

    # Only grade 5 converts to a larger unit, and for grade 6 a conversion is only part of a problem.
    if d.chance(0.55) or (d.grade != 5 and d.is_for_pupils):
        d.say(f"a {thing} " + told.replace("#", f"{amount} {large}"))
        ask = d.ask if d.grade == 4 else d.aside
        ask(amount * factor, f"how many {small} is that", f"[what is|find] its {name} in {small}")
        d.ask(amount * factor + extra, another(greater, f"{extra} {small}", small))
        d.ask(amount * factor - extra, another(less, f"{extra} {small}", small))
        ask = d.ask if d.grade < 6 else d.aside
        ask((amount + other) * factor, another(greater, f"{other} {large}", small))
    else:
        amount = d.given(amount * factor)
        d.say(f"a {thing} " + told.replace("#", f"{amount} {small}"))
        ask = d.ask if d.grade == 5 else d.aside
        ask(amount / factor, f"how many {large} is that", f"[what is|find] its {name} in {large}")
        d.ask(amount / factor + other, another(greater, f"{other} {large}", large))
        d.ask(amount - other * factor, another(less, f"{other} {large}", small))
        d.aside(amount + extra, another(greater, f"{extra} {small}", small))


@family("decimals", 5, 6, weight=2)
def decimal_measures(d: StoryBuilder) -> None:
    """One measurement with decimal places; each question brings a second, or a number to multiply or divide by."""
    thing, measure, unit, most = d.pick(
        [
            ("rope", _LENGTH, "meters", 15),
            ("ribbon", _LENGTH, "meters", 5),
            ("plank", _LENGTH, "meters", 4),
            ("pumpkin", _WEIGHT, "kilograms", 9),
            ("parcel", _WEIGHT, "pounds", 12),
            ("bucket", _CAPACITY, "liters", 12),
        ]
    )
    told, _, _, name = items(measure)
    counts = (3, 9) if d.grade == 5 else (12, 28)
    one, two, count = d.decimal(1, most, d.pick([1, 2, 2])), d.decimal(1, most, d.pick([1, 2])), d.number(*counts)
    second = f"another {thing} {told.replace('#', f'{two} {unit}')}"
    d.say(f"a {thing} " + told.replace("#", f"{one} {unit}"))
    if d.grade == 5 or not d.is_for_pupils:
        d.pose(one + two, f"{second}. [what is|find] their [total|combined] {name}")
        d.pose(one - two if one.value > two.value else two - one, f"{second}. [what is|find] the difference in {name}")
    d.pose(count * one, f"[what is|find] the total {name} of {count} of these {thing}s")
    if measure == _LENGTH and ((one / count).value * 100).denominator == 1:
        d.pose(one / count, f"it is cut into {count} equal pieces. how long is each piece")
