"""Prices, unit rates and speed."""

from wordsums.english.inflecting import plural, third_person
from wordsums.synthetic.builder import StoryBuilder, family
from wordsums.synthetic.term import floor
from wordsums.synthetic.things import SHOPS
from wordsums.synthetic.words import IN_ALL, a, items


@family("money", 2, 6, weight=4)
def shopping(d: StoryBuilder) -> None:
    """A price list, and what different purchases come to."""
    (who,) = d.people(1)
    goods, low, high = d.pick(SHOPS)
    x, y = d.some(goods, 2)
    one, two = d.price(low, high), d.price(low, high)
    m, n = d.given(d.factor(9)), d.given(d.factor(9))
    note = d.money(d.pick([note for note in (10, 20, 50, 100, 200, 500) if note > (one + two).value][:2]))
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
    d.ask(bought if bought.value.denominator == 1 else floor(bought), f"how many {plural(y)} can {who} buy with {note}")


@family("money", 2, 6, weight=4)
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


@family("rates", 4, 8, weight=2)
def unit_price(d: StoryBuilder) -> None:
    """The price of several, scaled to one or to another number."""
    (who,) = d.people(1)
    goods, low, high = d.pick(SHOPS)
    x = d.pick(goods)
    count, other, more, each = d.number(2, 12), d.number(2, 20), d.number(2, 20), d.price(low, high)
    total, budget = d.money(count * each), d.money(more * each)
    lot = f"{count} identical {plural(x)}"
    d.say(f"[{who} paid {total} for {lot}|{who} spent {total} on {lot}|a shop sells {lot} for {total}]")
    d.ask(total / count, f"what is the [price|cost] of [one|each] {x}", f"find the cost per {x}", cents=True)
    d.ask(total / count * other, f"at that [rate|price], how much would {other} {plural(x)} cost", cents=True)
    d.ask(budget / (total / count), f"at the same [rate|price], how many {plural(x)} can be bought for {budget}")


@family("rates", 4, 8, weight=3)
def steady_rate(d: StoryBuilder) -> None:
    """Speed and output: the amount, the rate or the time is unknown."""
    mover, base, things, unit, low, high = d.pick(
        [
            ("train", "travel", "km", "hour", 60, 160),
            ("bus", "cover", "miles", "hour", 25, 60),
            ("cyclist", "ride", "kilometers", "hour", 10, 28),
            ("plane", "fly", "miles", "hour", 300, 550),
            ("ship", "sail", "km", "hour", 15, 45),
            ("snail", "crawl", "cm", "minute", 2, 12),
            ("printer", "print", "pages", "minute", 8, 45),
            ("pump", "deliver", "liters", "minute", 5, 90),
            ("machine", "fill", "bottles", "minute", 12, 120),
            ("factory", "make", "bicycles", "day", 20, 300),
            ("robot", "sort", "parcels", "minute", 10, 85),
            ("wheel", "make", "turns", "second", 2, 15),
        ]
    )
    does, units = third_person(base), plural(unit)
    rate, time, other, longer = d.number(low, high), d.number(2, 9), d.number(2, 12), d.number(2, 12)
    target = d.given(rate * longer)
    if d.chance(0.5):
        d.say(f"{a(mover)} {does} {rate} {things} [per|each|every] {unit}", f"it has been going for {time} {units}")
        d.ask(rate * time, f"how many {things} did it {base} in that time")
        d.ask(rate * (time + other), f"if it goes on for {other} more {units}, how many {things} is that in all")
        d.ask(target - rate * time, f"how many more {things} must it {base} to reach {target} {things}")
    else:
        total = d.given(rate * time)
        d.say(
            f"[{a(mover)} {does} {total} {things} in {time} {units}"
            f"|it takes {a(mover)} {time} {units} to {base} {total} {things}] at a steady rate"
        )
        rate = total / time
        d.ask(
            rate, f"how many {things} does it {base} [per|each|in one] {unit}", f"find its rate in {things} per {unit}"
        )
    d.ask(rate * other, f"[at this rate,|] how many {things} does it {base} in {other} {units}")
    d.ask(target / rate, f"how [long|many {units}] does it take to {base} {target} {things}")


@family("rates", 4, 8)
def speed(d: StoryBuilder) -> None:
    """Two legs of a journey."""
    (who,) = d.people(1)
    drove, drive, low, high = d.pick([("drove", "drive", 30, 70), ("cycled", "cycle", 8, 22)])
    miles, mph = items(d.pick(["miles, miles per hour", "miles, mph", "kilometers, km/h"]))
    fast, slow, one, two = d.number(low, high), d.number(low, high), d.number(2, 6), d.number(2, 6)
    if d.chance(0.5):
        d.say(
            f"{who} {drove} for {one} hours at {fast} {mph}", f"then {who.he} {drove} at {slow} {mph} for {two} hours"
        )
        d.ask(one * fast, f"how far did {who} {drive} at the first speed")
        d.ask(slow * two, f"how many {miles} long was the last part of the trip")
        d.ask(one * fast + slow * two, f"how [far|many {miles}] did {who} {drive} {IN_ALL}")
    else:
        out, back = d.given(fast * one), d.given(slow * two)
        d.say(f"{who} {drove} {out} {miles} to a lake in {one} hours and then {back} {miles} to a town in {two} hours")
        d.ask(out / one, f"what was {who.his} average speed on the way to the lake")
        d.ask(back / two, f"what was {who.his} average speed from the lake to the town")
        d.ask(out + back, f"how far did {who} {drive} {IN_ALL}")
        d.ask((out + back) / (one + two), f"what was {who.his} average speed for the whole trip")
    d.ask(one + two, f"for how many hours did {who} {drive}")
