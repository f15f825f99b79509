"""Fractions of amounts, and sums with fractions."""

import math
from fractions import Fraction

from wordsums.english.inflecting import plural
from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import ONE, Term
from wordsums.synthetic.things import CATEGORIES
from wordsums.synthetic.words import IN_ALL, a, items

_FRACTIONS = {
    "1/2": "half",
    "1/3": "one third",
    "2/3": "two thirds",
    "1/4": "a quarter",
    "3/4": "three quarters",
    "1/5": "one fifth",
    "2/5": "two fifths",
    "3/5": "three fifths",
    "1/6": "one sixth",
    "5/6": "five sixths",
    "3/8": "three eighths",
    "5/8": "five eighths",
    "3/10": "three tenths",
    "2/7": "two sevenths",
    "4/9": "four ninths",
}


def _fraction(d: StoryBuilder) -> Term:
    digits = d.rng.choice(list(_FRACTIONS))
    return d.quantity(Fraction(digits), _FRACTIONS[digits] if d.sometimes(0.33) else digits, as_fraction=True)


@family("fractions", 5, 6, weight=4)
def fraction_of_amount(d: StoryBuilder) -> None:
    """Two fractions of a known whole, or one fraction with its part known."""
    whole, where, kinds, most = d.pick(CATEGORIES)
    x, y = d.some(kinds, 2)
    one, two = _fraction(d), _fraction(d)
    total = d.given(math.lcm(one.value.denominator, two.value.denominator) * d.factor(20))
    d.need(total.value <= most)
    if d.chance(0.3):
        part = d.given(total * one)
        d.say(f"{one} of the {whole} {where} are {x}", f"there are {part} {x}")
        d.ask(part / one, f"how many {whole} are {where} [{IN_ALL}|]", f"find the total number of {whole}")
        d.ask(part / one - part, f"how many of the {whole} are not {x}")
        d.need((one + two).value < 1)
        d.ask(part / one * two, f"if {two} of the {whole} are {y}, how many {y} are there")
        return
    d.say(f"there are {total} {whole} {where}")
    d.ask(total * one, f"how many {x} are there", f"how many of the {whole} are {x}")
    d.ask(total * (ONE - one), f"how many of the {whole} are not {x}")
    if d.chance(0.3):
        d.say(f"{one} of them are {x}, and {two} of the rest are {y}")
        d.need((total * (ONE - one) * two).value.denominator == 1)
        d.ask((total - total * one) * two, f"how many {y} are there")
        return
    d.need((one + two).value < 1)
    d.say(f"{one} of them are {x} and {two} [of them|] are {y}")
    d.ask(total * two, f"how many {y} are there", f"find the number of {y}")
    d.ask(total * (one + two), f"how many {x} and {y} are there {IN_ALL}")
    d.ask(total - total * one - total * two, f"how many are neither {x} nor {y}")
    d.ask(total * one - total * two, f"how many more {x} than {y} are there")


@family("fractions", 4, 5, weight=2)
def fraction_sums(d: StoryBuilder) -> None:
    """Two parts of one whole. Grade 4 has like denominators."""
    who, other = d.people(2)
    past, base, done, whole = items(
        d.pick(
            [
                "ate, eat, eaten, pizza",
                "ate, eat, eaten, pie",
                "painted, paint, painted, fence",
                "weeded, weed, weeded, garden",
                "used, use, used, ribbon",
                "drank, drink, drunk, jug of juice",
            ]
        )
    )
    bottoms = [d.rng.choice([5, 8, 10, 12])] * 2 if d.grade == 4 else d.rng.sample([2, 3, 4, 5, 6, 8, 10, 12], 2)
    one, two = (d.fraction(bottom) for bottom in bottoms)
    d.need((one + two).value < 1, math.lcm(*bottoms) <= 24)
    d.say(f"{who} {past} {one} of {a(whole)}[ and|.] {other} {past} {two} of it")
    d.pose(one + two, f"what fraction of the {whole} did they {base} [{IN_ALL}|together]")
    d.pose(ONE - (one + two), f"what fraction of the {whole} has not been {done}")
    d.pose(one - two, f"how much more of the {whole} did {who} {base} than {other}")
    d.pose(two - one, f"how much more of the {whole} did {other} {base} than {who}")


@family("fractions", 4, 6, weight=2)
def fraction_each(d: StoryBuilder) -> None:
    """A fraction of a unit for each thing: multiplying by it from grade 4, and dividing by it from grade 5."""
    (who,) = d.people(1)
    thing, unit, stuff = items(
        d.pick(
            [
                "bow, meter, ribbon",
                "bow, yard, ribbon",
                "loaf, kilogram, flour",
                "smoothie, liter, milk",
                "cake, pound, butter",
                "flag, meter, cloth",
                "vase, kilogram, clay",
            ]
        )
    )
    each, count = d.fraction(d.rng.choice([2, 3, 4, 5, 8, 10])), d.number(3, 12)
    stock = d.given(each.value.numerator * d.rng.randint(2, 6))
    d.need(not d.is_for_pupils or d.grade < 6 or each.value.numerator > 1)
    several, has = f"{count} {plural(thing)}", f"{who.he} has {stock} {unit}s of {stuff}"
    d.say(f"{who} [needs|uses] {each} of a {unit} of {stuff} to make {a(thing)}")
    divides = d.grade > 5 or (d.grade == 5 and each.value.numerator == 1)
    if d.grade <= 5 or not d.is_for_pupils:
        d.pose(count * each, f"how many {unit}s of {stuff} does {who.he} need for {several}")
    if d.grade != 4 or not d.is_for_pupils:
        d.pose(stock - count * each, f"{has} and makes {several}. how many {unit}s are left")
    if divides or not d.is_for_pupils:
        d.ask(stock / each, f"{has}. how many {plural(thing)} can {who.he} make")
