"""Which is more: comparing and ordering whole numbers, fractions and decimals."""

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.settings import activity
from wordsums.synthetic.term import Term, call, entry
from wordsums.synthetic.words import listed

_SIGN = "[write|put] <, > or = [in the gap|to make this true|to compare the numbers]"


def _close_numbers(d: StoryBuilder, count: int, most: int) -> list[Term]:
    """Numbers near enough to each other that the first digit does not always decide."""
    middle = d.rng.randint(most // 3, most)
    return [d.number(max(2, middle - max(8, most // 6)), max(middle, 10)) for _ in range(count)]


def _ask_order(d: StoryBuilder, numbers: list[Term], kind: str) -> None:
    row, (one, two) = listed(numbers, ", "), numbers[:2]
    d.need(numbers not in (sorted(numbers, key=lambda n: n.value), sorted(numbers, key=lambda n: -n.value)))
    small, large = d.pick([("least", "greatest"), ("smallest", "largest")])
    order = f"[put|write|arrange] these {kind}s in order"
    d.pose(call("ascending", *numbers), f"{order} from {small} to {large}: {row}", f"{order}, {small} first: {row}")
    d.pose(call("descending", *numbers), f"{order} from {large} to {small}: {row}", f"{order}, {large} first: {row}")
    d.pose(call("max", *numbers), f"which {kind} is the {large}: {listed(numbers, ' or ')}?")
    d.pose(call("min", *numbers), f"which {kind} is the {small}: {listed(numbers, ' or ')}?")
    d.pose(call("compare", one, two), f"{_SIGN}: {one} ___ {two}")
    d.pose(call(">", one, two), f"is {one} [greater|more|larger] than {two}?")
    d.pose(call("<", one, two), f"is {one} [less|smaller] than {two}?")


@family("comparing", 1, 4, weight=3)
def order_whole_numbers(d: StoryBuilder) -> None:
    """Bare whole numbers."""
    most = min(d.course.largest_read - 1, d.pick([9999, 99_999, 999_999]))
    _ask_order(d, _close_numbers(d, 3 if d.grade == 1 else 4, most), "number")


@family("comparing", 1, 4, weight=3)
def who_has_most(d: StoryBuilder) -> None:
    """Two or three people's counts."""
    (base, past, tail), kinds, most = activity(d)
    people, things = d.people(d.pick([2, 3, 3])), d.pick(kinds)
    d.need(most >= min(d.course.largest_read // 2, 2000))
    counts = _close_numbers(d, len(people), min(most, d.course.largest_read))
    d.say(listed(f"{who} {past} {count} {things} {tail}" for who, count in zip(people, counts, strict=True)))
    entries = [entry(who, count) for who, count in zip(people, counts, strict=True)]
    more, fewer = ("more", "fewer") if len(people) == 2 else ("the most", "the fewest")
    d.pose(call("greatest", *entries), f"who {past} {more} [{things}|]?")
    d.pose(call("least", *entries), f"who {past} {fewer} {things}?")
    d.pose(call(">", *counts[:2]), f"did {people[0]} {base} more {things} than {people[1]}?")
    d.pose(call("<", *counts[:2]), f"did {people[0]} {base} fewer {things} than {people[1]}?")


@family("comparing", 3, 4, weight=2)
def order_fractions(d: StoryBuilder) -> None:
    """Fractions, which in grade 3 share a numerator or a denominator."""
    who, other = d.people(2)
    if d.grade == 4:
        fractions = [d.fraction(bottom) for bottom in d.rng.sample([2, 3, 4, 5, 6, 8, 10, 12], 3)]
    elif d.chance(0.5):
        fractions = [d.fraction(bottom, 1) for bottom in d.rng.sample([2, 3, 4, 6, 8], 3)]
    else:
        fractions = [d.fraction(8, top) for top in d.rng.sample([1, 3, 5, 7], 3)]
    one, two, _ = fractions
    _ask_order(d, fractions, "fraction")
    whole, past = d.pick([("pizza", "ate"), ("book", "read"), ("wall", "painted"), ("trail", "walked")])
    told = f"{who} {past} {one} of a {whole}. {other} {past} {two} of a {whole} of the same size"
    d.pose(call("greatest", entry(who, one), entry(other, two)), f"{told}. who {past} more?")
    d.pose(call("least", entry(who, one), entry(other, two)), f"{told}. who {past} less?")


@family("comparing", 4, 5, weight=2)
def order_decimals(d: StoryBuilder) -> None:
    """Decimals with the same whole part and different numbers of places."""
    people, whole = d.people(3), d.rng.randint(2, 3)
    decimals = [d.decimal(whole, whole + 1, places) for places in d.some([1, 2, d.grade - 2], 3)]
    _ask_order(d, decimals, "number")
    verb, unit = d.pick([("cycled", "kilometers"), ("walked", "kilometers"), ("ran", "miles")])
    told = listed(f"{who} {verb} {far} {unit}" for who, far in zip(people, decimals, strict=True))
    entries = [entry(who, far) for who, far in zip(people, decimals, strict=True)]
    d.pose(call("greatest", *entries), f"{told}. who {verb} the [farthest|longest distance]?")
    d.pose(call("least", *entries), f"{told}. who {verb} the shortest distance?")
