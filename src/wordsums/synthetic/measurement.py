"""Units, rectangles and averages."""

from wordsums.synthetic.builder import StoryBuilder, family
from wordsums.synthetic.settings import occasions
from wordsums.synthetic.term import TWO, constant
from wordsums.synthetic.things import ACTIVITIES
from wordsums.synthetic.words import IN_ALL, items
from wordsums.units.table import SPELLINGS

# How a measure is stated, said to be greater, said to be less, and named.
_LENGTH = "is # long, is # longer, is # shorter, length"
_WEIGHT = "weighs #, weighs # more, is # lighter, weight"
_CAPACITY = "holds #, holds # more, holds # less, capacity"
_DURATION = "lasts #, lasts # longer, is # shorter, length"

# The thing, its measure, the large and the small unit, and the most large units.
_CONVERSIONS = [
    ("rope", _LENGTH, "meters", "centimeters", 15),
    ("trail", _LENGTH, "kilometers", "meters", 12),
    ("plank", _LENGTH, "feet", "inches", 16),
    ("path", _LENGTH, "yards", "feet", 60),
    ("nail", _LENGTH, "centimeters", "millimeters", 15),
    ("sack of rice", _WEIGHT, "kg", "grams", 20),
    ("parcel", _WEIGHT, "pounds", "ounces", 15),
    ("pot", _CAPACITY, "liters", "milliliters", 9),
    ("tank", _CAPACITY, "gallons", "quarts", 40),
    ("flight", _DURATION, "hours", "minutes", 12),
    ("song", _DURATION, "minutes", "seconds", 8),
    ("voyage", _DURATION, "weeks", "days", 12),
    ("festival", _DURATION, "days", "hours", 9),
    ("project", _DURATION, "years", "months", 8),
]


@family("units", 3, 7, weight=3)
def unit_conversion(d: StoryBuilder) -> None:
    """A measurement to be given in a larger or a smaller unit."""
    thing, measure, large, small, most = d.pick(_CONVERSIONS)
    size = int(SPELLINGS[large].size / SPELLINGS[small].size)
    told, greater, less, name = items(measure)
    factor, amount, extra, other = constant(size), d.number(2, most), d.number(2, max(size - 1, 2)), d.number(2, most)

    def another(relation: str, gap: str, unit: str) -> str:
        return f"another {thing} {relation.replace('#', gap)}. [what is|find] the second {thing}'s {name} in {unit}"

    if d.chance(0.55):
        d.say(f"a {thing} " + told.replace("#", f"{amount} {large}"))
        d.ask(amount * factor, f"how many {small} is that", f"[what is|find] its {name} in {small}")
        d.ask(amount * factor + extra, another(greater, f"{extra} {small}", small))
        d.ask(amount * factor - extra, another(less, f"{extra} {small}", small))
        d.ask((amount + other) * factor, another(greater, f"{other} {large}", small))
    else:
        amount = d.given(amount * factor)
        d.say(f"a {thing} " + told.replace("#", f"{amount} {small}"))
        d.ask(amount / factor, f"how many {large} is that", f"[what is|find] its {name} in {large}")
        d.ask(amount / factor + other, another(greater, f"{other} {large}", large))
        d.ask(amount - other * factor, another(less, f"{other} {large}", small))
        d.ask(amount + extra, another(greater, f"{extra} {small}", small))


@family("geometry", 3, 7, weight=3)
def rectangle(d: StoryBuilder) -> None:
    """Perimeter and area, forwards and backwards."""
    thing, unit, most = d.pick(
        [
            ("garden", "meters", 30),
            ("field", "yards", 120),
            ("rug", "feet", 14),
            ("poster", "inches", 40),
            ("photo", "centimeters", 30),
            ("room", "feet", 25),
            ("pool", "meters", 25),
            ("playground", "meters", 60),
        ]
    )
    width = d.given(d.factor(most - 1, most // 5))
    length = d.number(int(width.value) + 1, min(most, 4 * int(width.value)))
    perimeter, area = TWO * (length + width), length * width
    told = d.pick(["sides", "sides", "area", "perimeter"])
    if told == "sides":
        d.say(
            f"a rectangular {thing} [is {length} {unit} long and {width} {unit} wide"
            f"|measures {length} {unit} by {width} {unit}"
            f"|has a length of {length} {unit} and a width of {width} {unit}]"
        )
        extra = d.given(d.factor(9))
        d.ask((length + extra) * width, f"what would its area be if it were {extra} {unit} longer")
    elif told == "area":
        area = d.given(area)
        d.say(f"a rectangular {thing} [has an area of|covers] {area} square {unit}", f"it is {width} {unit} wide")
        length = area / width
        perimeter = TWO * (length + width)
    else:
        perimeter = d.given(perimeter)
        d.say(f"the perimeter of a rectangular {thing} is {perimeter} {unit}", f"its width is {width} {unit}")
        length = perimeter / TWO - width
        area = length * width
    if told != "sides":
        d.ask(length, f"how long is the {thing}", "[what is|find] its length")
    if told != "area":
        d.ask(
            area, f"[what is|find|work out] [its area|the area of the {thing}]", f"how many square {unit} does it cover"
        )
    if told != "perimeter":
        d.ask(perimeter, "[what is|find|work out] its perimeter", f"what is the distance around the {thing}")
    d.ask(length - width, f"how many {unit} greater is its length than its width")


@family("averages", 5, 8, weight=2)
def average(d: StoryBuilder) -> None:
    """The mean of three amounts, and the amount that would bring it to a target."""
    (who,) = d.people(1)
    (base, past, tail), kinds, most = d.pick(ACTIVITIES)
    things, when, size = d.pick(kinds), occasions(d), d.size(most)
    one, two, three, mean = (d.number(size // 3, size) for _ in range(4))
    total = one + two + three
    d.need(total.value % 3 == 0)
    d.say(f"{who} {past} {one} {things} {tail} {when[0]}, {two} {when[1]} and {three} {when[2]}")
    d.ask(total / constant(3), f"[what is|find] the [average|mean] number of {things} that {who.he} {past}")
    d.ask(total, f"how many {things} did {who} {base} {IN_ALL}")
    d.ask((one + two) / TWO, f"what is the [average|mean] of the amounts {when[0]} and {when[1]}")
    needed = f"how many {things} must {who.he} {base} next time to make the [average|mean] {mean}"
    d.ask(mean * constant(4) - total, needed)
    d.ask((total + mean) / constant(4), f"if {who.he} {past} {mean} the next time, what is the overall average")


@family("geometry", 3, 7)
def square(d: StoryBuilder) -> None:
    """A square, from its side or its perimeter."""
    thing, unit = items(d.pick(["tile, inches", "lawn, meters", "patio, feet", "napkin, cm", "courtyard, yards"]))
    side, four, extra = d.given(d.factor(30)), constant(4), d.given(d.factor(9))
    if d.chance(0.5):
        d.say(f"[each side of a square {thing} is {side} {unit} long|a square {thing} has sides of {side} {unit}]")
        d.ask(four * side, "[what is|find] its perimeter", f"how far is it around the edge of the {thing}")
        d.ask(four * (side + extra), f"what would its perimeter be if each side were {extra} {unit} longer")
    else:
        perimeter = d.given(four * side)
        d.say(f"[a square {thing} has a perimeter of|the distance around a square {thing} is] {perimeter} {unit}")
        side = perimeter / four
        d.ask(side, "how long is each side", "find the length of a side")
        d.ask(side + extra, f"how long would a side be if it were {extra} {unit} longer")
    d.ask(side * side, f"[what is|find] the area of the {thing}")
