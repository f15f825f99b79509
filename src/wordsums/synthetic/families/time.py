"""Clock times and how long things take."""

from fractions import Fraction

from wordsums.expression import Number
from wordsums.expression.functions.times import HALF_DAY, HOUR
from wordsums.expression.numerals import clock_text
from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import SIXTY, Term, call
from wordsums.synthetic.words import items

# What happens, its verbs, the hours between which it may start, and the fewest and most minutes that it takes.
_EVENTS = [
    ("movie", "starts, start, ends, end", 13, 19, 80, 150),
    ("concert", "begins, begin, finishes, finish", 15, 19, 45, 140),
    ("swimming lesson", "starts, start, finishes, finish", 9, 17, 25, 55),
    ("piano lesson", "begins, begin, ends, end", 14, 18, 20, 55),
    ("puppet show", "starts, start, ends, end", 10, 16, 20, 55),
    ("museum tour", "starts, start, finishes, finish", 9, 15, 30, 110),
    ("party", "begins, begin, ends, end", 11, 17, 70, 180),
    ("basketball practice", "starts, start, ends, end", 8, 17, 35, 100),
    ("train", "leaves, leave, arrives, arrive", 6, 19, 25, 220),
    ("bus", "leaves, leave, arrives, arrive", 6, 19, 15, 95),
    ("ferry", "sets off, set off, arrives, arrive", 7, 17, 25, 170),
]


class _Clock:
    """Writes all of a story's times in one style."""

    def __init__(self, d: StoryBuilder) -> None:
        styles = [" am| pm"] if d.is_for_pupils else [" am| pm", " am| pm", "am|pm", " AM| PM", "|"]
        self._marks = d.pick(styles).split("|")
        self._is_24_hour = d.grade > 3 and not d.region.is_american and d.chance(0.3)

    def at(self, minutes: int) -> Term:
        """State a time, given as minutes after midnight."""
        on_dial = Fraction((minutes - HOUR) % HALF_DAY + HOUR)
        if self._is_24_hour:
            text = clock_text(Fraction(minutes)).zfill(len("00:00"))
        else:
            text = clock_text(on_dial) + self._marks[minutes >= HALF_DAY]
        value = Fraction(minutes) if self._is_24_hour or self._marks[0] else on_dial
        return Term(value, Number(value, is_time=True), text)


def _minutes(d: StoryBuilder, low: int, high: int) -> int:
    step = 5 if d.course.level == "easier" or d.chance(0.7) else 1
    return d.rng.randrange(low, high + 1, step)


def _duration(d: StoryBuilder, minutes: int) -> Term:
    """State a length of time, in hours and minutes if it is long."""
    hours, rest = divmod(minutes, HOUR)
    if not hours or rest < 2 or d.chance(0.25):
        whole = d.given(minutes)
        return Term(whole.value, whole.tree, f"{whole} minutes")
    total = d.quantity(hours, str(hours)) * SIXTY + d.quantity(rest, str(rest))
    return Term(total.value, total.tree, f"{hours} {'hour' if hours == 1 else 'hours'} [and|] {rest} minutes")


@family("time", 3, 4, weight=4)
def start_and_end(d: StoryBuilder) -> None:
    """One known time; each question gives a duration or a second time."""
    event, verbs, earliest, latest, shortest, longest = d.pick(_EVENTS)
    starts, start, ends, end = items(verbs)
    longest = min(longest, 55) if d.grade == 3 else longest
    d.need(shortest < longest)
    clock, begin = _Clock(d), _minutes(d, earliest * HOUR, latest * HOUR)
    length, other, delay = _duration(d, _minutes(d, shortest, longest)), _minutes(d, shortest, longest), d.number(5, 25)
    d.need(not d.is_for_pupils or other % HOUR > 0)
    is_journey = end == "arrive"
    lasts = f"the [journey|trip] takes {length}" if is_journey else f"it [lasts|lasts for|goes on for] {length}"
    how_long = "how [long|many minutes] " + ("does the journey take" if is_journey else f"does the {event} last")
    when, first, last = "[at what time|what time|when]", clock.at(begin), clock.at(begin + other)
    if d.chance(0.65):
        d.say(f"[!a|the] {event} {starts} at {first}")
        d.pose(call("clock", first + length), f"{lasts}. {when} [does|will] the {event} {end}?")
        d.pose(call("until", first, last), f"it {ends} at {last}. {how_long}")
        d.pose(call("clock", first + delay), f"today it is {delay} minutes late. {when} does it {start} today?")
        if d.grade > 3:
            late = f"{lasts}. today it {starts} {delay} minutes late. {when} will it {end}?"
            d.pose(call("clock", first + delay + length), late)
    else:
        d.say(f"[!a|the] {event} {ends} at {last}")
        d.pose(call("clock", last - length), f"{lasts}. {when} does the {event} {start}?")
        if not d.is_for_pupils:
            d.pose(call("until", first, last), f"it {starts} at {first}. {how_long}")
        d.pose(call("clock", last - delay), f"today it {ends} {delay} minutes early. what time is that")


@family("time", 3, 4, weight=2)
def one_thing_after_another(d: StoryBuilder) -> None:
    """Two tasks in a row, from a known start or towards a known end."""
    (who,) = d.people(1)
    tasks = d.some(items("reading, drawing, cleaning, cooking, gardening, playing outside, doing homework"), 2)
    one, two = (d.given(_minutes(d, 10, 55)) for _ in tasks)
    clock, begin = _Clock(d), _minutes(d, 9 * HOUR, 17 * HOUR)
    time = clock.at(begin)
    d.say(f"{who} spent {one} minutes {tasks[0]} and then {two} minutes {tasks[1]}")
    when = f"[at what time|what time|when] did {who.he}"
    d.pose(call("clock", time + one + two), f"{who.he} [started|began] at {time}. {when} finish {tasks[1]}?")
    d.pose(call("clock", time - two - one), f"{who.he} [finished|stopped] at {time}. {when} start {tasks[0]}?")
    if not d.is_for_pupils:
        d.pose(call("clock", time + one), f"{who.he} began at {time}. {when} start {tasks[1]}?")
    d.aside(one + two, "how many minutes was that in all")
