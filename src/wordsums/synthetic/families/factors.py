"""Factors, multiples and primes."""

from wordsums.english.inflecting import plural
from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import call
from wordsums.synthetic.things import SMALL_THINGS
from wordsums.synthetic.words import IN_ALL, items, listed


@family("factors", 6, 6)
def greatest_common_factor(d: StoryBuilder) -> None:
    """Two kinds of thing go into identical groups with none left over."""
    (who,) = d.people(1)
    x, y = d.some(d.pick(SMALL_THINGS).kinds, 2)
    common, group = d.factor(12), d.pick(items("bag, box, basket"))
    one, two = d.given(common * d.factor(9)), d.given(common * d.factor(9))
    d.need(not d.is_for_pupils or common > 3)
    groups = plural(group)
    d.say(f"{who} has {one} {x} and {two} {y}")
    d.say(f"{who.he} wants to make identical {groups} [with nothing left over|that use all of them]")
    d.ask(call("gcd", one, two), f"what is the [greatest|largest] number of {groups} {who.he} can make")
    for kind, count in ((x, one), (y, two)):
        d.ask(
            count / call("gcd", one, two),
            f"if {who.he} makes as many {groups} as possible, how many {kind} are in each",
        )
    d.aside(one + two, f"how many {x} and {y} does {who.he} have {IN_ALL}")


@family("factors", 6, 6)
def least_common_multiple(d: StoryBuilder) -> None:
    """Two things repeat at different intervals."""
    x, y, does, do, done, unit = items(
        d.pick(
            [
                "the red light, the green light, flashes, flash, flashed, seconds",
                "the bus, the tram, leaves, leave, left, minutes",
                "the big bell, the small bell, rings, ring, rung, minutes",
                "the ferry, the mail boat, sails, sail, sailed, days",
                "the north fountain, the south fountain, sprays, spray, sprayed, minutes",
            ]
        )
    )
    one, two = d.number(2, 12), d.number(4, 20)
    d.need(two.value % one.value > 0)
    d.mix(f"{x} {does} every {one} {unit}", f"{y} {does} every {two} {unit}")
    together = f"they have just {done} at the same time"
    d.ask(call("lcm", one, two), f"{together}. [after|in] how many {unit} will they next {do} together")
    for name, interval in ((x, one), (y, two)):
        often = f"how many more times will {name} {do}, up to and including the next time they coincide"
        d.aside(call("lcm", one, two) / interval, f"{together}. {often}")
    span = d.given(int(one.value) * d.factor(12))
    d.aside(span / one, f"how many times does {x} {do} in {span} {unit}")


@family("factors", 4, 4, weight=2)
def factors_and_multiples(d: StoryBuilder) -> None:
    """The factors of a number, its multiples, and whether it is prime."""
    number, small, count = d.given(d.factor(9) * d.factor(9)), d.number(3, 9), d.number(4, 6)
    odd, big = d.number(11, 99, 2), d.given(int(small) * d.rng.randint(5, 11) + d.rng.choice([0, 0, 1, 2]))
    d.pose(call("factors", number), f"[list|write down|find|what are] all the factors of {number}")
    d.pose(call("multiples", small, count), f"[list|write down|what are] the first {count} multiples of {small}")
    d.pose(call("primality", odd), f"is {odd} [prime or composite|a prime number or a composite number]?")
    is_multiple = call("is", call("multiple_of", small), big)
    d.pose(is_multiple, f"is {big} [a multiple of|divisible by] {small}?")
    d.pose(call("is", call("factor_of", big), small), f"is {small} a factor of {big}?")
    row = [d.number(9, 59, 2) for _ in range(3)]
    if sum(all(int(each) % divisor for divisor in (3, 5, 7)) for each in row) == 1:
        d.pose(call("those", call("prime"), *row), f"which of these numbers is prime: {listed(row, ' or ')}?")
