"""Fractions of amounts, percents and ratios."""

import math
from fractions import Fraction

from wordsums.synthetic.builder import StoryBuilder, family
from wordsums.synthetic.term import HUNDRED, ONE, Term
from wordsums.synthetic.things import CATEGORIES, SHOPS
from wordsums.synthetic.words import IN_ALL, a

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
    digits = d.pick(list(_FRACTIONS))
    return d.quantity(Fraction(digits), d.pick([digits, digits, _FRACTIONS[digits]]), as_fraction=True)


def _percent(d: StoryBuilder, most: int) -> Term:
    value = d.rng.randrange(5, most + 1, 5)
    return d.quantity(value, f"{value}[%|%|%| percent]")


@family("fractions", 4, 7, weight=4)
def fraction_of_amount(d: StoryBuilder) -> None:
    """Two fractions of a known whole, or one fraction with its part known."""
    whole, where, kinds, most = d.pick(CATEGORIES)
    x, y = d.some(kinds, 2)
    one, two = _fraction(d), _fraction(d)
    total = d.given(math.lcm(one.value.denominator, two.value.denominator) * d.factor(20))
    d.need(total.value <= 2 * most)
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


@family("percents", 5, 8, weight=2)
def percent_of_amount(d: StoryBuilder) -> None:
    """Parts of a whole as percents, or counts to be turned into percents."""
    whole, where, kinds, most = d.pick(CATEGORIES)
    x, y = d.some(kinds, 2)
    total, one, two = d.given(20 * d.rng.randint(1, max(2, most // 20))), _percent(d, 70), _percent(d, 45)
    d.need((one + two).value < 100)
    first, second = total * one / HUNDRED, total * two / HUNDRED
    if d.chance(0.5):
        d.say(f"of the {total} {whole} {where}, {one} are {x} and {two} are {y}")
        d.ask(first, f"how many {x} are there")
        d.ask(second, f"how many of the {whole} are {y}")
        d.ask(total - first, f"how many of the {whole} are not {x}")
        d.ask(HUNDRED - one - two, f"what [percent|percentage] of the {whole} are neither {x} nor {y}")
    elif d.chance(0.5):
        first, second = d.given(first), d.given(second)
        d.say(f"there are {total} {whole} {where}", f"{first} are {x} and {second} are {y}")
        d.ask(first / total * HUNDRED, f"what [percent|percentage] of the {whole} are {x}")
        d.ask(second / total * HUNDRED, f"what [percent|percentage] are {y}")
        d.ask((total - first) / total * HUNDRED, f"what [percent|percentage] are not {x}")
    else:
        first = d.given(first)
        d.say(f"the {first} {x} {where} make up {one} of all the {whole} there", f"another {two} are {y}")
        d.ask(first / (one / HUNDRED), f"how many {whole} are there {IN_ALL}")
        d.ask(first / one * two, f"how many {y} are there")
        d.ask(HUNDRED - one, f"what [percent|percentage] of the {whole} are not {x}")


@family("percents", 5, 8, weight=2)
def price_change(d: StoryBuilder) -> None:
    """Discounts, rises and tax."""
    goods, low, high = d.pick(SHOPS)
    x = d.pick(goods)
    price, rate, tax = d.money(d.rng.randint(low, high)), _percent(d, 60), _percent(d, 20)
    part = price * rate / HUNDRED
    d.say(f"[{a(x)} [usually|normally] costs {price}|the [regular|usual] price of {a(x)} is {price}]")
    sale = f"[it is on sale at {rate} off|the price is [cut|reduced] by {rate}|the shop gives a discount of {rate}]"
    d.ask(part, f"{sale}. [how much money is saved|how much is taken off the price]", cents=True)
    d.ask(price - part, f"{sale}. [what is the sale price|how much does it cost now|find the new price]", cents=True)
    d.ask(price + part, f"if the price [rises|goes up|is increased] by {rate}, what is the new price", cents=True)
    d.ask(price * tax / HUNDRED, f"if sales tax is {tax}, how much tax is added", cents=True)
    d.ask(price + price * tax / HUNDRED, f"what is the total cost after {tax} tax is added", cents=True)
    lower = d.money(price - part)
    d.ask((price - lower) / price * HUNDRED, f"it is on sale for {lower}. what is the percent discount")


@family("ratio", 5, 8, weight=3)
def ratio(d: StoryBuilder) -> None:
    """A ratio with the total, one part or the difference known."""
    _, where, kinds, most = d.pick(CATEGORIES)
    x, y = d.some(kinds, 2)
    m, n = (d.quantity(value, str(value)) for value in d.some(range(2, 10), 2))
    unit = d.number(2, max(3, min(40, most // 8)))
    d.need(math.gcd(int(m.value), int(n.value)) == 1)
    d.say(f"[the ratio of {x} to {y} {where} is {m}[:| : | to ]{n}|{where} there are {m} {x} for every {n} {y}]")
    (many, high), (few, low) = sorted([(x, m), (y, n)], key=lambda pair: -pair[1].value)
    shares = {
        f"{x}": m,
        f"{y}": n,
        f"{x} and {y} {IN_ALL}": m + n,
        f"more {many} than {few}": high - low,
    }
    told = d.pick(list(shares))
    known = d.given(unit * shares[told])
    d.say(f"there are {known} {told}")
    for asked, share in shares.items():
        if asked != told:
            d.ask(known / shares[told] * share, f"how many {asked.removesuffix(IN_ALL)} are there")
