"""Perimeter, area, volume and angles."""

from fractions import Fraction

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import TWO, call, constant
from wordsums.synthetic.words import items


@family("geometry", 3, 5, weight=3)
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
    told = d.pick(["sides", "sides", "area", "perimeter"] if d.grade < 5 else ["sides", "area", "perimeter"])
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
    d.aside(length - width, f"how many {unit} greater is its length than its width")


@family("geometry", 3, 4)
def square(d: StoryBuilder) -> None:
    """A square, from its side or its perimeter."""
    thing, unit = items(d.pick(["tile, inches", "lawn, meters", "patio, feet", "tile, cm", "courtyard, yards"]))
    side, four, extra = d.given(d.factor(30, 12)), constant(4), d.given(d.factor(9))
    if d.chance(0.5):
        d.say(f"[each side of a square {thing} is {side} {unit} long|a square {thing} has sides of {side} {unit}]")
        d.ask(four * side, "[what is|find] its perimeter", f"how far is it around the edge of the {thing}")
        d.ask(four * (side + extra), f"what would its perimeter be if each side were {extra} {unit} longer")
    else:
        perimeter = d.given(four * side)
        d.say(f"[a square {thing} has a perimeter of|the distance around a square {thing} is] {perimeter} {unit}")
        side = perimeter / four
        d.ask(side, "how long is each side", "find the length of a side")
        d.aside(side + extra, f"how long would a side be if it were {extra} {unit} longer")
    d.ask(side * side, f"[what is|find] the area of the {thing}")


@family("geometry", 5, 7)
def box(d: StoryBuilder) -> None:
    """The volume of a box, forwards and backwards, and from grade 6 its surface."""
    thing, unit, least, most = d.pick(
        [("box", "inches", 3, 15), ("box", "cm", 5, 25), ("crate", "feet", 2, 6), ("glass case", "cm", 20, 50)]
    )
    width, length = sorted((d.number(least, most) for _ in range(2)), key=int)
    height = d.number(least, most)
    volume = d.given(int(length * width) * d.rng.randint(least, most))
    d.say(f"a rectangular {thing} is {length} {unit} long and {width} {unit} wide")
    high, cubic = f"it is {height} {unit} [high|tall]", "cubic centimeters" if unit == "cm" else f"cubic {unit}"
    if d.grade == 5 or not d.is_for_pupils:
        d.ask(length * width * height, f"{high}. [what is|find|work out] its volume")
    if d.grade < 7 or not d.is_for_pupils:
        d.ask(volume / (length * width), f"its volume is {volume} {cubic}. [how high is it|what is its height]")
    if d.grade > 5 or not d.is_for_pupils:
        surface = TWO * (length * width + length * height + width * height)
        d.ask(surface, f"{high}. [what is|find] its total surface area")


@family("geometry", 6, 6)
def triangle(d: StoryBuilder) -> None:
    """The area of a triangle, forwards and backwards."""
    thing, unit, most = d.pick(
        [("sail", "feet", 24), ("flag", "cm", 40), ("lawn", "meters", 18), ("sign", "inches", 30)]
    )
    base, height = d.number(most // 3, most), d.number(most // 3, most)
    area = d.given(int(base) * d.rng.randint(most // 6, most // 2))
    d.say(f"a triangular {thing} has a base of {base} {unit}")
    d.pose(base * height / TWO, f"its height is {height} {unit}. [what is|find|work out] its area")
    d.ask(area * TWO / base, f"its area is {area} square {unit}. [what is|find] its height")
    d.aside(base * constant(3), "if all its sides are equal, what is its perimeter")


@family("geometry", 7, 8)
def circle(d: StoryBuilder) -> None:
    """A circle's circumference and area in grade 7, and a cylinder's volume in grade 8."""
    thing, solid, unit, least, most = d.pick(
        [("pond", "water tank", "meters", 2, 6), ("plate", "tin", "cm", 6, 14), ("pizza", "bucket", "inches", 4, 9)]
    )
    pi, radius, height = d.exactly(Fraction("3.14")), d.number(least, most), d.number(least + 1, 2 * most)
    told = f"a radius of {radius} {unit}"
    if d.chance(0.4):
        diameter = d.given(2 * int(radius))
        told, radius, around = f"a diameter of {diameter} {unit}", diameter / TWO, pi * diameter
    else:
        around = TWO * pi * radius
    use, area = f"use {pi} for [π|pi].", pi * call("^", radius, TWO)
    if d.grade == 7 or not d.is_for_pupils:
        d.pose(around, f"a circular {thing} has {told}. what is its circumference? {use}")
        d.pose(area, f"a circular {thing} has {told}. what is its area? {use}")
    if d.grade == 8 or not d.is_for_pupils:
        d.pose(area * height, f"a cylindrical {solid} has {told} and is {height} {unit} high. find its volume. {use}")


@family("geometry", 7, 8)
def angles(d: StoryBuilder) -> None:
    """Angles that make a right angle or a straight line, and in grade 8 a triangle."""
    one, two = (d.quantity(degrees, f"{degrees}°") for degrees in d.rng.sample(range(21, 86), 2))
    right, straight = constant(90), constant(180)
    if d.grade == 7:
        d.ask(right - one, f"two angles are complementary. one of them is {one}. [what is|find] the other angle")
        d.ask(straight - one, f"two angles are supplementary. one of them is {one}. [what is|find] the other angle")
        d.ask(straight - one - two, f"three angles make a straight line. two are {one} and {two}. find the third angle")
    else:
        d.ask(straight - one - two, f"two angles of a triangle are {one} and {two}. [what is|find] the third angle")
        d.ask(straight - TWO * one, f"each base angle of an isosceles triangle is {one}. find the third angle")
        d.ask((straight - one) / TWO, f"the top angle of an isosceles triangle is {one}. find each base angle")


@family("geometry", 8, 8)
def right_triangle(d: StoryBuilder) -> None:
    """Pythagoras' theorem, on sides that come out whole."""
    sides = d.rng.choice([(3, 4, 5), (5, 12, 13), (8, 15, 17), (7, 24, 25), (20, 21, 29)])
    scale = d.rng.randint(1, 60 // sides[-1])
    short, long, slope = (d.given(side * scale) for side in sides)
    low, middle, high = (call("^", side, TWO) for side in (short, long, slope))
    unit = d.pick(["meters", "yards"])
    d.ask(
        call("sqrt", low + middle),
        f"a rectangular field is {long} {unit} long and {short} {unit} wide. how long is its diagonal",
        f"a boat sails {short} km north and then {long} km east. how far is it from where it started",
    )
    string = f"a kite is on a straight string {slope} {unit} long, tied to a peg in the ground"
    d.ask(call("sqrt", high - low), f"{string}. it is above a spot {short} {unit} from the peg. how high is the kite")
    d.ask(
        call("sqrt", high - middle),
        f"a rectangular lawn is {long} {unit} long, and its diagonal is {slope} {unit}. how wide is the lawn",
    )
