"""Percents and ratios."""

import math

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import HUNDRED, Term, call
from wordsums.synthetic.things import CATEGORIES, SHOPS
from wordsums.synthetic.words import IN_ALL, a, items


def _percent(d: StoryBuilder, most: int) -> Term:
    """A multiple of 5. Pupils are past halves, and in grade 7 past tenths."""
    value = d.rng.randrange(5, most + 1, 5)
    d.need(not d.is_for_pupils or (value != 50 and (d.grade < 7 or value != 10)))
    return d.percent(value)


@family("percents", 6, 6)
def one_percent(d: StoryBuilder) -> None:
    """A known whole; each question gives a percent of it or a part of it."""
    (who,) = d.people(1)
    holder, things, did, do, most = items(
        d.pick(
            [
                "book, pages, has read, read, 400",
                "puzzle, pieces, has placed, placed, 1000",
                "quiz, questions, has answered, answered, 80",
                "game, levels, has finished, finished, 120",
                "raffle book, tickets, has sold, sold, 500",
            ]
        )
    )
    total, rate = d.number(20, int(most), 20), _percent(d, 95)
    d.need(not d.is_for_pupils or int(total) != 100)
    part = d.given(int(total) * d.rng.randrange(5, 100, 5) // 100)
    d.say(f"{who}'s {holder} has {total} {things}")
    done = f"{who.he} {did} {rate} of them"
    d.ask(total * rate / HUNDRED, f"{done}. how many {things} has {who.he} {do}")
    d.ask(total - total * rate / HUNDRED, f"{done}. how many {things} are left")
    d.ask(part / total * HUNDRED, f"{who.he} {did} {part} of them. what [percent|percentage] of the {things} is that")


@family("percents", 7, 7)
def simple_interest(d: StoryBuilder) -> None:
    """Savings that earn simple interest."""
    (who,) = d.people(1)
    saved = d.money(d.rng.randrange(200, 3000, 100) * d.region.price_scale)
    rate, years = d.percent(d.rng.randint(2, 8)), d.number(2, 9)
    yearly = saved * rate / HUNDRED
    d.say(f"{who} [puts|deposits] {saved} in an account that pays {rate} simple interest [a|per|each] year")
    d.ask(yearly, f"how much interest does {who.he} earn each year")
    d.ask(yearly * years, f"how much interest does {who.he} earn in {years} years")
    d.ask(saved + yearly * years, f"how much is in the account after {years} years")


@family("percents", 6, 7, weight=2)
def percent_of_amount(d: StoryBuilder) -> None:
    """Parts of a whole as percents, or counts to be turned into percents."""
    whole, where, kinds, most = d.pick(CATEGORIES)
    x, y = d.some(kinds, 2)
    total, one, two = d.given(20 * d.rng.randint(1, max(2, most // 20))), _percent(d, 70), _percent(d, 45)
    d.need((one + two).value < 100, not d.is_for_pupils or int(total) != 100)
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
        d.need(not d.is_for_pupils or first.value > 5)
        d.say(f"the {first} {x} {where} make up {one} of all the {whole} there", f"another {two} are {y}")
        d.ask(first / (one / HUNDRED), f"how many {whole} are there {IN_ALL}")
        d.ask(first / one * two, f"how many {y} are there")
        d.ask(HUNDRED - one, f"what [percent|percentage] of the {whole} are not {x}")


@family("percents", 7, 7, weight=2)
def price_change(d: StoryBuilder) -> None:
    """Discounts, rises and tax."""
    goods, low, high = d.pick(SHOPS)
    x = d.pick(goods)
    price, rate, tax = d.price(low, high, is_whole=True), _percent(d, 60), d.percent(d.pick(d.region.tax_rates))
    part = price * rate / HUNDRED
    d.say(f"[{a(x)} [usually|normally] costs {price}|the [regular|usual] price of {a(x)} is {price}]")
    sale = f"[it is on sale at {rate} off|the price is [cut|reduced] by {rate}|the shop gives a discount of {rate}]"
    d.ask(part, f"{sale}. [how much money is saved|how much is taken off the price]", cents=True)
    d.ask(price - part, f"{sale}. [what is the sale price|how much does it cost now|find the new price]", cents=True)
    d.ask(price + part, f"if the price [rises|goes up|is increased] by {rate}, what is the new price", cents=True)
    d.ask(price * tax / HUNDRED, f"if sales tax is {tax}, how much tax is added", cents=True)
    d.ask(price + price * tax / HUNDRED, f"what is the total cost after {tax} sales tax is added", cents=True)
    lower = d.money(price - part)
    d.ask((price - lower) / price * HUNDRED, f"it is on sale for {lower}. what is the percent discount")


@family("ratio", 6, 7, weight=3)
def ratio(d: StoryBuilder) -> None:
    """A ratio with the total, one part or the difference known."""
    _, where, kinds, most = d.pick(CATEGORIES)
    x, y = d.some(kinds, 2)
    m, n = (d.quantity(value, str(value)) for value in d.rng.sample(range(2, 10), 2))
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
            d.ask(
                known / shares[told] * share,
                f"how many {asked.removesuffix(IN_ALL)} are there {IN_ALL if IN_ALL in asked else ''}",
            )


@family("ratio", 6, 6)
def simplest_ratio(d: StoryBuilder) -> None:
    """Two counts, to be written as a ratio."""
    _, where, kinds, most = d.pick(CATEGORIES)
    x, y = d.some(kinds, 2)
    common = d.factor(max(2, min(12, most // 9)))
    one, two = (d.given(common * d.factor(9)) for _ in range(2))
    d.say(f"there are {one} {x} and {two} {y} {where}")
    simply = "in [its simplest form|lowest terms]"
    for (first, m), (second, n) in (((x, one), (y, two)), ((y, two), (x, one))):
        d.pose(call("ratio", m, n), f"[write|what is|find] the ratio of {first} to {second} {simply}")
    d.pose(call("ratio", one, one + two), f"[write|find] the ratio of {x} to the total number of {x} and {y} {simply}")


@family("ratio", 6, 7)
def direct_proportion(d: StoryBuilder) -> None:
    """Two amounts that grow together, as in a recipe or on a map."""
    told, first, second, ask_second, ask_first, most = d.pick(
        [
            ("a recipe uses {} to make {}", "eggs", "pancakes", "can be made with {}", "are needed for {}", 6),
            ("a baker uses {} for every {}", "lemons", "tarts", "can be made with {}", "are needed for {}", 8),
            ("on a map, {} stand for {}", "centimeters", "kilometers", "do {} stand for", "stand for {}", 25),
            ("a car uses {} to travel {}", "liters of fuel", "kilometers", "can it go on {}", "does it use for {}", 16),
            ("a camp has {} for every {}", "leaders", "children", "can come with {}", "are needed for {}", 12),
        ]
    )
    one, other, rate = d.number(d.grade - 4, 7), d.number(3, 18), d.rng.randint(most // 2, most)
    two, target = d.given(int(one) * rate), d.given(d.rng.randint(3, 18) * rate)
    d.need(not d.is_for_pupils or d.grade < 7 or (int(other) % int(one) > 0 and int(target) % int(two) > 0))
    d.say(told.format(f"{one} {first}", f"{two} {second}"))
    d.ask(two / one * other, f"how many {second} {ask_second.format(f'{other} {first}')}")
    d.ask(target / (two / one), f"how many {first} {ask_first.format(f'{target} {second}')}")
    more = d.number(2, 9)
    d.aside(two / one * more, f"how many {second} {ask_second.format(f'{more} {first}')}")
