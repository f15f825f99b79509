"""Mean, median, mode and range."""

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.settings import activity, occasions
from wordsums.synthetic.term import call, constant
from wordsums.synthetic.words import IN_ALL, listed


@family("averages", 6, 7, weight=2)
def average(d: StoryBuilder) -> None:
    """The mean of three amounts, and the amount that would bring it to a target."""
    (who,) = d.people(1)
    (base, past, tail), kinds, most = activity(d)
    things, when, size = d.pick(kinds), occasions(d), d.size(most)
    one, two, three, mean = (d.number(size // 3, size) for _ in range(4))
    total = one + two + three
    d.need(total.value % 3 == 0)
    d.say(f"{who} {past} {one} {things} {tail} {when[0]}, {two} {when[1]} and {three} {when[2]}")
    ask = d.ask if d.grade == 6 else d.aside
    ask(call("mean", one, two, three), f"[what is|find] the [average|mean] number of {things}")
    d.aside(total, f"how many {things} did {who} {base} {IN_ALL}")
    d.ask(call("mean", one, two), f"what is the [average|mean] of the amounts {when[0]} and {when[1]}")
    needed = mean * constant(4) - total
    if size // 4 <= needed.value <= size:
        d.ask(needed, f"how many {things} must {who.he} {base} next time to make the [average|mean] {mean}")
    d.aside(
        call("mean", one, two, three, mean), f"if {who.he} {past} {mean} the next time, what is the overall average"
    )


_SAMPLES = [
    ("the ages of the players in a chess club", "age", "years", 8, 17),
    ("the scores in a spelling test", "score", "", 9, 25),
    ("the heights of some seedlings", "height", "cm", 4, 24),
    ("the numbers of goals that a netball team scored in its matches", "number of goals", "", 11, 34),
    ("the times that some children took to get to school", "time", "minutes", 5, 35),
    ("the weights of some suitcases", "weight", "kilograms", 12, 25),
    ("the numbers of visitors to a small museum on different days", "number of visitors", "", 35, 98),
    ("the lengths of some fish", "length", "inches", 6, 19),
]


@family("averages", 6, 7, weight=3)
def summary_of_list(d: StoryBuilder) -> None:
    """A short list in which one value is repeated, and the numbers that sum it up."""
    subject, measure, unit, low, high = d.pick(_SAMPLES)
    values = [d.given(value) for value in d.rng.sample(range(low, high + 1), d.pick([4, 4, 5, 6, 7]))]
    values.append(values[0])
    d.rng.shuffle(values)
    subject, row = f"{subject}, in {unit}," if unit else subject, listed(values, d.pick([" and ", ", "]))
    d.say(f"[{subject} are {row}|{subject} were {row}|here are {subject.rstrip(',')}: {row}]")
    find = "[what is|find|work out|calculate]"
    d.ask(call("mean", *values), f"{find} the [mean|mean {measure}|average {measure}]")
    d.pose(call("median", *values), f"{find} the [median|median {measure}]")
    ask = d.ask if d.grade == 6 else d.aside
    ask(call("mode", *values), f"{find} the [mode|mode of the data]")
    ask(call("range", *values), f"{find} the [range|range of the data]")
    d.aside(call("max", *values), f"what is the [greatest|highest|largest] {measure}")
    d.aside(call("min", *values), f"what is the [least|lowest|smallest] {measure}")
