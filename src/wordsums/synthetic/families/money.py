"""Prices, totals and change."""

from wordsums.english.inflecting import plural
from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import call
from wordsums.synthetic.things import SHOPS
from wordsums.synthetic.words import IN_ALL, a


@family("money", 2, 4, weight=2)
def one_price(d: StoryBuilder) -> None:
    """One price: the change from a note, the cost of several, and what is still to save."""
    (who,) = d.people(1)
    goods, low, high = d.pick(SHOPS)
    x = d.pick(goods)
    price, saved, count = d.price(low, high), d.price(low, high), d.given(d.factor(9))
    note = d.note(price)
    d.say(f"[{a(x)} costs {price}|the price of {a(x)} is {price}]")
    change = f"how much change [does|should] {who.he} get"
    d.ask(note - price, f"{who} pays for it with {note}. {change}", cents=True)
    d.ask(price - saved, f"{who} has {saved}. how much more money does {who.he} need to buy it", cents=True)
    d.ask(saved - price, f"{who} has {saved} and buys the {x}. how much money does {who.he} have left", cents=True)
    several = f"{count} {plural(x)}"
    d.ask(count * price, f"[how much do {several} cost|what is the cost of {several}]", cents=True)
    d.ask(note - count * price, f"{who} buys {several} and pays with {note}. {change}", cents=True)
    if d.grade > 2 and 1 / 2 < (count * price / note).value < 2:
        d.pose(call(">=", note, count * price), f"{who} has {note}. is that enough to buy {several}?")


@family("money", 3, 5, weight=4)
def shopping(d: StoryBuilder) -> None:
    """A price list, and what different purchases come to."""
    (who,) = d.people(1)
    goods, low, high = d.pick(SHOPS)
    x, y = d.some(goods, 2)
    one, two = d.price(low, high), d.price(low, high)
    m, n = d.given(d.factor(9)), d.given(d.factor(9))
    note = d.note(one + two)
    d.say(
        f"[{a(x)} costs {one} and {a(y)} costs {two}"
        f"|a shop sells {plural(x)} for {one} each and {plural(y)} for {two} each"
        f"|{plural(x)} are {one} each. {plural(y)} are {two} each]"
    )
    d.ask(one + two, f"how much do {a(x)} and {a(y)} cost [together|{IN_ALL}]", cents=True)
    d.ask(
        one - two, f"how much more does {a(x)} cost than {a(y)}", f"how much cheaper is {a(y)} than {a(x)}", cents=True
    )
    d.ask(two - one, f"how much less does {a(x)} cost than {a(y)}", cents=True)
    d.ask(n * two, f"[what is the cost of|how much will {who} pay for] {n} {plural(y)}", cents=True)
    d.ask(m * one + two, f"{who} buys {m} {plural(x)} and {a(y)}. how much does {who.he} [spend|pay]", cents=True)
    d.ask(m * one + n * two, f"[find|what is] the total cost of {m} {plural(x)} and {n} {plural(y)}", cents=True)
    change = f"how much change does {who.he} [get|receive]"
    d.ask(note - m * one, f"{who} buys {m} {plural(x)} and pays with {note}. {change}", cents=True)
    d.ask(note - (one + two), f"{who} pays for {a(x)} and {a(y)} with {note}. {change}", cents=True)
    bought = note / two
    d.ask(
        bought if bought.value.denominator == 1 else call("floor", bought),
        f"how many {plural(y)} can {who} buy with {note}",
    )


@family("money", 2, 5, weight=4)
def spending(d: StoryBuilder) -> None:
    """Two purchases, and the money before or after them."""
    (who,) = d.people(1)
    goods, low, high = d.pick(SHOPS)
    x, y = d.some(goods, 2)
    one, two, left = d.price(low, high), d.price(low, high), d.price(low, 2 * high)
    bought = (
        f"[spent {one} on {a(x)} and {two} on {a(y)}|bought {a(x)} for {one} and {a(y)} for {two}"
        f"|paid {one} for {a(x)} and {two} for {a(y)}]"
    )
    if d.chance(0.5):
        start = d.money(left + one + two)
        d.say(f"{who} [had|went shopping with|saved up] {start}", f"{who.he} {bought}")
        d.ask(start - one - two, f"how much money does {who} [have left|still have|have now]", cents=True)
        d.ask(start - one, f"how much would {who} have left if {who.he} had bought only the {x}", cents=True)
    else:
        d.say(f"{who} {bought}", f"{who.he} [has {left} left|still has {left}|came home with {left}]")
        d.ask(one + two + left, f"how much money did {who} [have at first|start with|take to the shop]", cents=True)
        d.ask(two + left, f"how much would {who} have now if {who.he} had not bought the {y}", cents=True)
    d.ask(one + two, f"how much [money|] did {who} spend [{IN_ALL}|]", cents=True)
    d.ask(one - two, f"how much more did the {x} cost than the {y}", cents=True)
    d.ask(two - one, f"how much more did {who} spend on the {y} than on the {x}", cents=True)
