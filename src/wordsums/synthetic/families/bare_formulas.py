"""Conversions and formulas with no story. They train the solver and are on no worksheet."""

from fractions import Fraction

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import TWO, Term, call, constant
from wordsums.synthetic.words import items
from wordsums.units.table import SPELLINGS, american

_PAIRS = [
    pair.split("/")
    for pair in items(
        "km/m, m/cm, cm/mm, m/mm, kg/g, g/mg, tonnes/kg, l/ml, ft/in, yd/ft, yd/in, miles/ft, lb/oz, tons/lb, gal/qt, "
        "qt/pt, pints/cups, gal/pt, hours/min, min/seconds, hours/seconds, days/hours, weeks/days, years/months"
    )
]
_FIND = "[find|what is|work out|calculate]"


@family(None, 4, 6, weight=4)
def convert_units(d: StoryBuilder) -> None:
    """To a smaller unit, to a larger one, and from two units to one."""
    for pair in d.some(_PAIRS, 2):
        units = [SPELLINGS[spelling] for spelling in pair]
        size = constant(units[0].size / units[1].size)
        is_short = all(unit.symbol not in ("", "in", "s", "h", "t") for unit in units) and d.chance(0.5)
        large, small = (unit.symbol if is_short else american(unit.name) for unit in units)
        has_decimals = units[0].system == "metric" and d.chance(0.4)
        few, hidden = (d.decimal(0, 12, d.pick([1, 2])) if has_decimals else d.number(2, 25) for _ in range(2))
        many = d.exactly((hidden * size).value)
        _ask_conversion(d, few * size, f"{few} {large}", small)
        _ask_conversion(d, many / size, f"{many} {small}", large)
        if size.value > 3 and not has_decimals:
            rest = d.number(2, int(size) - 1)
            _ask_conversion(d, few * size + rest, f"{few} {large} [and|] {rest} {small}", small)


def _ask_conversion(d: StoryBuilder, answer: Term, amount: str, unit: str) -> None:
    d.pose(
        answer,
        f"[convert|change] {amount} [to|into] {unit}",
        f"how many {unit} [are in|are there in|is|make|are equal to] {amount}",
        f"[write|express|what is] {amount} in {unit}",
        f"{amount} = ___ {unit}",
    )


@family(None, 4, 7, weight=3)
def flat_shapes(d: StoryBuilder) -> None:
    """The area and perimeter of each flat shape, forwards and backwards."""
    u = d.pick(["cm", "cm", "m", "mm", "inches", "feet", "meters"])
    (short, long), height = sorted(d.numbers(2, 30), key=int), d.number(2, 20)
    area, pi = d.given(long * height), d.exactly(Fraction("3.14"))
    sides, polygon = d.pick([(3, "an equilateral triangle"), (5, "a regular pentagon"), (6, "a regular hexagon")])
    upright = f"[base {long} {u} and height {height} {u}|a height of {height} {u} and a base of {long} {u}]"
    rectangle = f"a rectangle [{long} {u} by {short} {u}|with width {short} {u} and length {long} {u}]"
    square, use = f"a square [with side|with sides of|of side] {short} {u}", f"[use|take] π [=|as] {pi}."
    trapezoid = f"a trapezoid with parallel sides {short} {u} and {long} {u} and height {height} {u}"
    for answer, measure, shape in [
        (long * short, "area", rectangle),
        (TWO * (long + short), "perimeter", rectangle),
        (short * short, "area", square),
        (constant(4) * short, "perimeter", square),
        (long * height / TWO, "area", f"a triangle with {upright}"),
        (long * height, "area", f"a parallelogram with {upright}"),
        ((short + long) * height / TWO, "area", trapezoid),
        (short * long / TWO, "area", f"a [rhombus|kite] with diagonals {short} {u} and {long} {u}"),
        (constant(sides) * long, "perimeter", f"{polygon} with sides of {long} {u}"),
        (area / long, "width", f"a rectangle with area {area} square {u} and length {long} {u}"),
        (area * TWO / long, "height", f"a triangle with area {area} square {u} and base {long} {u}"),
    ]:
        d.pose(answer, f"{_FIND} the {measure} of {shape}")
    for answer, measure, told in [
        (pi * call("^", short, TWO), "area", f"radius {short}"),
        (pi * call("^", long / TWO, TWO), "area", f"diameter {long}"),
        (TWO * pi * short, "circumference", f"radius {short}"),
        (pi * long, "circumference", f"diameter {long}"),
    ]:
        d.pose(answer, f"[find|calculate] the {measure} of a circle [with|of] {told} {u}. {use}")


@family(None, 5, 8, weight=2)
def solids(d: StoryBuilder) -> None:
    """The volume and surface of each solid."""
    u = d.pick(["cm", "cm", "m", "inches", "feet"])
    length, width, height = d.numbers(3, 15)
    base, volume, three = d.number(16, 90), d.given(length * width * height), constant(3)
    cuboid = (
        f"a [cuboid|rectangular prism|box] [measuring {length} {u} by {width} {u} by {height} {u}"
        f"|with length {length} {u}, width {width} {u} and height {height} {u}]"
    )
    cube, pi = f"a cube with [edges|sides] of {length} {u}", d.exactly(Fraction("3.14"))
    for answer, measure, solid in [
        (length * width * height, "volume", cuboid),
        (TWO * (length * width + length * height + width * height), "surface area", cuboid),
        (call("^", length, three), "volume", cube),
        (constant(6) * call("^", length, TWO), "surface area", cube),
        (base * height, "volume", f"a prism with base area {base} square {u} and height {height} {u}"),
        (base * height / three, "volume", f"a pyramid with base area {base} square {u} and height {height} {u}"),
        (
            volume / (length * width),
            "height",
            f"a cuboid with volume {volume} cubic {u}, length {length} {u} and width {width} {u}",
        ),
    ]:
        d.pose(answer, f"{_FIND} the {measure} of {solid}")
    round_solid = f"with radius {width} {u} and height {height} {u}. use {pi} for π."
    d.pose(pi * call("^", width, TWO) * height, f"find the volume of a cylinder {round_solid}")


@family(None, 4, 8, weight=2)
def angle_facts(d: StoryBuilder) -> None:
    """Angles that add up to 90, 180 or 360 degrees, and the angles of polygons."""
    mark = d.pick(["°", "°", " degrees"])
    one, two, three = (d.quantity(n, f"{n}{mark}") for n in (d.rng.randint(15, high) for high in (85, 90, 140)))
    right, straight, turn = map(constant, (90, 180, 360))
    sides = d.given(d.rng.choice([5, 6, 8, 9, 10, 12, 15, 18]))
    other, polygon = f"{_FIND} the [other|missing|remaining] angle", f"polygon with {sides} sides"
    d.ask(
        right - one,
        f"{_FIND} the complement of [an angle of|] {one}",
        f"a right angle is split in two. one part is {one}. {other}",
    )
    d.ask(
        straight - three,
        f"{_FIND} the supplement of [an angle of|] {three}",
        f"two angles lie on a straight line. one is {three}. {other}",
    )
    d.ask(straight - one - two, f"[a triangle has angles of|two angles in a triangle are] {one} and {two}. {other}")
    d.ask(right - two, f"one acute angle of a right[-angled|] triangle is {two}. {_FIND} the other acute angle")
    d.ask(turn - one - two - three, f"three angles of a quadrilateral are {one}, {two} and {three}. {other}")
    d.ask(turn - three - one, f"three angles meet at a point. two of them are {three} and {one}. {other}")
    d.ask((sides - TWO) * straight, f"{_FIND} the sum of the interior angles of a {polygon}")
    d.ask(turn / sides, f"{_FIND} each exterior angle of a regular {polygon}")
    d.ask((sides - TWO) * straight / sides, f"{_FIND} each interior angle of a regular {polygon}")
