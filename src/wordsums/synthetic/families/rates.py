"""Unit prices, steady rates and speed."""

from wordsums.english.inflecting import plural, third_person
from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.things import SHOPS
from wordsums.synthetic.words import IN_ALL, a, items


@family("rates", 5, 6, weight=2)
def unit_price(d: StoryBuilder) -> None:
    """The price of several, scaled to one or to another number."""
    (who,) = d.people(1)
    goods, low, high = d.pick(SHOPS)
    x = d.pick(goods)
    count, other, more, each = d.number(d.grade - 2, 12), d.number(2, 20), d.number(2, 20), d.price(low, high)
    total, budget = d.money(count * each), d.money(more * each)
    lot = f"{count} identical {plural(x)}"
    d.say(f"[{who} paid {total} for {lot}|{who} spent {total} on {lot}|a shop sells {lot} for {total}]")
    d.ask(total / count, f"what is the [price|cost] of [one|each] {x}", f"find the cost per {x}", cents=True)
    d.ask(total / count * other, f"at that [rate|price], how much would {other} {plural(x)} cost", cents=True)
    d.ask(budget / (total / count), f"at the same [rate|price], how many {plural(x)} can be bought for {budget}")


@family("rates", 5, 7, weight=3)
def steady_rate(d: StoryBuilder) -> None:
    """Speed and output: the amount, the rate or the time is unknown."""
    mover, base, things, unit, low, high = d.pick(
        [
            ("train", "travel", "km", "hour", 60, 160),
            ("bus", "cover", "miles", "hour", 25, 60),
            ("tractor", "travel", "kilometers", "hour", 10, 28),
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
    d.need(not d.is_for_pupils or rate.value > 10)
    if d.sometimes(0.5):
        d.say(
            f"{a(mover)} {does} {rate} {things} [per|each|every] {unit}",
            f"it [has been going|keeps this up] for {time} {units}",
        )
        d.ask(rate * time, f"how many {things} does it {base} in that time")
        d.aside(rate * (time + other), f"if it goes on for {other} more {units}, how many {things} is that in all")
        d.ask(target - rate * time, f"how many more {things} must it {base} to reach {target} {things}")
    else:
        total = d.given(rate * time)
        d.say(
            f"[{a(mover)} {does} {total} {things} in {time} {units}"
            f"|it takes {a(mover)} {time} {units} to {base} {total} {things}] at a steady rate"
        )
        rate = total / time
        ask = d.ask if d.grade < 7 else d.aside
        each = f"how many {things} does it {base} [per|each|in one] {unit}"
        ask(rate, f"[{each}|!find its rate in {things} per {unit}]")
    d.ask(rate * other, f"[at this rate,|] how many {things} does it {base} in {other} {units}")
    d.ask(target / rate, f"how [long|many {units}] does it take to {base} {target} {things}")


@family("rates", 6, 7)
def speed(d: StoryBuilder) -> None:
    """Two legs of a journey."""
    (who,) = d.people(1)
    drove, drive, low, high = d.pick([("drove", "drive", 30, 70), ("cycled", "cycle", 8, 22)])
    miles, mph = items(d.pick(["miles, miles per hour", "miles, mph", "kilometers, km/h"]))
    fast, slow, one, two = d.number(low, high), d.number(low, high), d.number(2, 5), d.number(2, 5)
    if d.chance(0.5) and not (d.is_for_pupils and d.grade > 6):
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
        d.aside(out + back, f"how far did {who} {drive} {IN_ALL}")
        d.ask((out + back) / (one + two), f"what was {who.his} average speed for the whole trip")
    d.aside(one + two, f"for how many hours did {who} {drive}")


@family("rates", 8, 8)
def rate_of_change(d: StoryBuilder) -> None:
    """An amount that changes at a constant rate, known at two times."""
    subject, state, unit, period, verb, rates, starts = d.pick(
        [
            ("a candle burns at a constant rate", "it is # tall", "cm", "hour", "shrink", (-3, -2), (28, 40)),
            ("a tank drains at a constant rate", "it holds #", "liters", "minute", "lose", (-25, -6), (300, 600)),
            ("a plant grows at a constant rate", "it is # tall", "cm", "week", "grow", (2, 7), (4, 20)),
            ("a balloon rises at a constant rate", "it is # high", "meters", "minute", "rise", (15, 60), (30, 200)),
        ]
    )
    rate, start = d.rng.randint(*rates), d.rng.randint(*starts)
    early, late = d.number(2, 4), d.number(6, 9)
    first, second = (d.given(start + rate * int(time)) for time in (early, late))
    told = [
        f"after {time} {period}s {state.replace('#', f'{n} {unit}')}" for time, n in ((early, first), (late, second))
    ]
    d.say(subject, ", and ".join(told))
    change = second - first if rate > 0 else first - second
    slope = change / (late - early)
    d.ask(slope, f"how many {unit} does it {verb} [each|per] {period}")
    asked = "how many liters did it hold" if unit == "liters" else f"how {state.split()[-1]} was it"
    d.ask(first - slope * early if rate > 0 else first + slope * early, f"{asked} at the start")
    d.aside(change, f"how many {unit} did it {verb} between those times")


@family("rates", 8, 8)
def catching_up(d: StoryBuilder) -> None:
    """One starts ahead, and the other goes at a faster rate."""
    ahead, behind = d.people(2)
    has, does, things, period, most = d.pick(
        [
            ("has read", "reads", "pages", "day", 30),
            ("has collected", "collects", "stamps", "week", 15),
            ("has knitted", "knits", "rows", "day", 20),
            ("has scored", "scores", "points", "round", 40),
        ]
    )
    slow, fast = sorted((d.number(most // 4, most) for _ in range(2)), key=int)
    low, time = d.number(10, 60), d.rng.randint(4, 12)
    high = d.given(int(low) + int(fast - slow) * time)
    d.say(f"{ahead} {has} {high} {things} and {does} {slow} more each {period}")
    d.say(f"{behind} {has} {low} {things} and {does} {fast} more each {period}")
    label = f"{int(high)} + {int(slow)} * x = {int(low)} + {int(fast)} * x"
    d.pose(label, f"after how many {period}s will {behind} catch up with {ahead}")
    d.aside(high - low, f"how many {things} ahead of {behind} is {ahead} now")
    d.aside(fast - slow, f"by how many {things} does the gap close each {period}")
