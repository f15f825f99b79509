"""Number patterns."""

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import TWO, Term, call, constant
from wordsums.synthetic.words import listed

_STEPS = {1: (1, 2, 5, 10), 2: (2, 5, 10, 100), 3: (3, 4, 6, 7, 8, 9, 25, 50), 4: (6, 7, 8, 9, 11, 12, 15, 25)}


def _terms(d: StoryBuilder) -> list[Term]:
    """The start of a pattern. From grade 4 it may multiply, and in grade 5 its steps are larger."""
    count = d.pick([4, 4, 5])
    if d.grade >= 4 and d.chance(0.25):
        first, ratio = d.rng.randint(2, 7), d.pick([2, 2, 3])
        return [d.given(first * ratio**place) for place in range(count)]
    step = d.rng.choice(_STEPS.get(d.grade, range(12, 40)))
    first = d.rng.randint(2, max(2, min(d.course.largest_read - step * (count + 2), 12 * step + 40)))
    if d.grade <= 2 and step < 10:
        first -= first % step
    return [d.given(first + step * place) for place in range(count)][:: -1 if d.chance(0.3) else 1]


@family("sequences", 1, 5, weight=3)
def number_pattern(d: StoryBuilder) -> None:
    """The start of a pattern; the next terms or a later one are asked."""
    (who,) = d.people(1)
    terms = _terms(d)
    row, pattern = listed(terms, ", "), d.pick(["pattern", "sequence"] if d.grade > 2 else ["pattern"])
    following = call("next", *terms)
    d.need(following.sensible, following.value.denominator == 1)
    d.say(f"[here is a number {pattern}|look at this {pattern}|{who} writes this {pattern}|a {pattern} begins]: {row}")
    d.pose(following, "what number comes next", f"[what is|write|find] the next number [in the {pattern}|]")
    after = call("next", *terms, constant(following.value))
    if after.sensible and after.value.denominator == 1:
        d.pose(call("next_terms", TWO, *terms), "[what are|write|find] the next two numbers")
    place = d.rng.randint(7, 12)
    later = call("term", d.quantity(place, str(place)), *terms)
    if (d.grade >= 4 or not d.is_for_pupils) and later.value.denominator == 1 and later.value < 2000:
        d.pose(later, f"[what is|find] the {place}th [number|term] [in the {pattern}|]")
    d.aside(call("sum", *terms), "what is the sum of the numbers shown")


@family("sequences", 3, 4)
def growing_pattern(d: StoryBuilder) -> None:
    """Rows or weeks whose amounts grow by the same step."""
    (who,) = d.people(1)
    first, step = d.rng.randint(4, 20), d.rng.randint(2, 9)
    terms = one, two, three = [d.given(first + step * place) for place in range(3)]
    told, asked, turn = d.pick(
        [
            ("a hall has # seats", "seats are in", "row"),
            (f"{who} uses # tiles", f"tiles will {who.he} use in", "design"),
            (f"{who} swims # laps", f"laps will {who.he} swim in", "week"),
            (f"{who} plants # bulbs", f"bulbs will {who.he} plant in", "row"),
        ]
    )
    d.say(f"{told.replace('#', one.text)} in the first {turn}, {two} in the second and {three} in the third")
    d.say("the pattern [continues|goes on in the same way]")
    d.pose(call("next", *terms), f"how many {asked} the next {turn}")
    for place in d.rng.sample(range(6, 13), 2):
        d.pose(call("term", d.quantity(place, str(place)), *terms), f"how many {asked} the {place}th {turn}")
