"""Settings: ways to state and to ask the same fact about people, places and measurements."""

import re
from typing import NamedTuple

from wordsums.english.calendar import WEEKDAYS
from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.things import ACTIVITIES, BELONGINGS, CATEGORIES, PLACES, Activity
from wordsums.synthetic.words import IN_ALL, Action, Person, items

_PLAIN_ACTIVITIES = [one for one in ACTIVITIES if not re.search("dollars|miles|minutes| of ", one.kinds[0])]


class Clause(NamedTuple):
    """A fact with a gap (#) for an amount, as it is told, as it follows "how many", and as it follows "than"."""

    told: str
    asked: str
    related: str

    def of(self, amount: object, things: str = "") -> str:
        """Tell the fact."""
        return self.told.replace("#", f"{amount} {things}")

    def question(self, things: str, extra: str = "") -> str:
        """Ask for the amount."""
        plain = f"how many {things} {self.asked} {extra}"
        formal = f"[find|what is|work out] the number of {things} that {self.related} {extra}"
        return f"[{plain}|{plain}|{plain}|{plain}|!{formal}]"


def activity(d: StoryBuilder) -> Activity:
    """Something that a person does. For pupils it is a plain count, and no sum of money or measure of a thing."""
    return d.pick(_PLAIN_ACTIVITIES if d.is_for_pupils else ACTIVITIES)


def did(who: Person, verb: Action) -> Clause:
    """What a person who has already been named did."""
    asked = f"did [{who}|{who}|{who.he}] {verb.base} {verb.tail}"
    return Clause(f"[!{who}|{who.he}|{who.he}] {verb.past} # {verb.tail}", asked, f"{who.he} {verb.past} {verb.tail}")


def happened(event: str) -> Clause:
    """What the counted things did themselves."""
    return Clause(f"# {event}", event, event)


class Stock(NamedTuple):
    """An amount that rises and falls: `start` and `end` are its states, `gains` and `losses` the events between."""

    things: str
    other_things: str
    start: Clause
    end: Clause
    gains: list[Clause]
    losses: list[Clause]
    size: int

    def after(self, event: Clause, amount: object) -> str:
        """Ask what the amount would be after one more event."""
        then = self.end.asked.replace(" now", " then")
        told, asked = event.of(amount, self.things), f"how many {self.things}"
        return f"[!if {told} after that, {asked} {then}|finally, {told}. {asked} {self.end.asked}]"


def _two_events(d: StoryBuilder, events: list[str]) -> list[Clause]:
    """A place's events all mean the same, so pupils get the same words for both."""
    first, second = d.some(events, 2)
    return [happened(first), happened(first if d.is_for_pupils else second)]


def stock(d: StoryBuilder) -> Stock:
    """A person's belongings, or the contents of a place."""
    first = "[at first|to begin with|at the start|!originally]"
    if d.chance(0.4):
        where, kinds, come, go, most = d.pick(PLACES)
        told = f"[there were # {where}|at first there were # {where}|!# were {where} at the start]"
        start = Clause(told, f"were {where} {first}", f"were {where} {first}")
        now = f"[now there are # {where}|there are now # {where}|!# are {where} now]"
        end = Clause(now, f"are {where} now", f"are {where} now")
        gains, losses = (_two_events(d, events) for events in (come, go))
    else:
        (who,) = d.people(1)
        kinds, ups, downs, most = d.pick(BELONGINGS)
        told = f"[{who} had #|{who} had #|{who} started with #|at first {who} had #]"
        start = Clause(told, f"did {who} have {first}", f"{who.he} had {first}")
        now = f"[now {who.he} has #|{who} now has #|{who.he} ended up with #|{who} has # now]"
        end = Clause(now, f"does {who} have now", f"{who.he} has now")
        gains, losses = ([did(who, verb) for verb in d.some(actions, 2)] for actions in (ups, downs))
    things, other_things = d.some(kinds, 2)
    return Stock(things, other_things, start, end, gains, losses, d.size(most))


class Scale(NamedTuple):
    """Three holders of comparable amounts, and patterns over holders {a} and {b} and a number {n}.

    A scale on which totals make no sense has no `ask_total`.
    """

    holders: list[str]
    size: int
    has: str
    more: str
    less: str
    times: str
    ask: str
    ask_more: str
    ask_less: str
    ask_times: str
    ask_total: str
    least: int = 2


def scale(d: StoryBuilder) -> Scale:
    """Any kind of scale."""
    return d.pick([_owned, _done, _done, _over_time, _located, _by_kind, _measured])(d)


def _names(d: StoryBuilder) -> list[str]:
    return [person.name for person in d.people(3)]


def _counted(holders: list[str], size: int, things: str, told: str, asked: str, total: str) -> Scale:
    """Build a scale from a fact about holder {a} with a gap for the amount and the words that ask for it."""
    fewer = "less" if things.split()[0] in ("dollars", "liters", "kilograms") else "fewer"
    head, _, tail = told.partition("#")
    tail, _, other = tail.partition("~")
    than = f"{tail} than {other} {{b}}"
    return Scale(
        holders,
        size,
        has=f"{head}{{n}} {things} {tail}",
        more=f"{head}{{n}} [more {things}|more {things}|!{things} more] {than}",
        less=f"{head}{{n}} [fewer {things}|!{things} {fewer}] {than}",
        times=f"{head}{{n}} as many {things} {tail} as {other} {{b}}",
        ask=f"how many {things} {asked}",
        ask_more=f"how many more {things} {asked} than {other} {{b}}",
        ask_less=f"how many fewer {things} {asked} than {other} {{b}}",
        ask_times=f"how many times as many {things} {asked} as {other} {{b}}",
        ask_total=f"how many {things} {total} {IN_ALL}",
    )


def _owned(d: StoryBuilder) -> Scale:
    kinds, _, _, most = d.pick(BELONGINGS)
    return _counted(_names(d), d.size(most), d.pick(kinds), "{a} has #", "does {a} have", "do {a} and {b} have")


def _done(d: StoryBuilder) -> Scale:
    (base, past, tail), kinds, most = activity(d)
    asked, total = f"did {{a}} {base} {tail}", f"did {{a}} and {{b}} {base} {tail}"
    return _counted(_names(d), d.size(most), d.pick(kinds), f"{{a}} {past} #{tail}", asked, total)


def occasions(d: StoryBuilder) -> list[str]:
    """Three times, in order. Pupils get no months, as an activity's amounts are those of a day."""
    first = d.rng.randrange(5)
    days = [f"on {day}" for day in WEEKDAYS[first : first + 3]]
    months = [items("in June, in July, in August"), items("in January, in February, in March")]
    others = [days, days] if d.is_for_pupils else months
    return d.pick([days, items("in the morning, in the afternoon, in the evening"), *others])


def _over_time(d: StoryBuilder) -> Scale:
    (who,) = d.people(1)
    (base, past, tail), kinds, most = activity(d)
    asked = f"did [{who}|{who.he}] {base} {tail} {{a}}"
    told = f"{who} {past} #{tail} {{a}}"
    return _counted(
        occasions(d) if d.is_for_pupils else d.some(occasions(d), 3),
        d.size(most),
        d.pick(kinds),
        told,
        asked,
        asked + " and {b}",
    )


def _located(d: StoryBuilder) -> Scale:
    things, on, holders, most = d.pick(
        [
            ("students", "in", "the choir, the band, the chess club", 70),
            ("books", "on", "the top shelf, the middle shelf, the bottom shelf", 70),
            ("beads", "in", "the jar, the tin, the box", 400),
            ("shops", "in", "Oakton, Millbrook, Fairview", 300),
            ("sheep", "in", "the barn, the field, the pen", 150),
            ("passengers", "on", "the ferry, the train, the plane", 300),
            ("seats", "in", "the hall, the theater, the gym", 800),
            ("liters of water", "in", "the tank, the barrel, the tub", 200),
            ("photos", "in", "the red album, the blue album, the green album", 300),
        ]
    )
    told, asked = f"there are #{on} {{a}}~{on}", f"are [there|] {on} {{a}}"
    return _counted(d.some(items(holders), 3), d.size(most), things, told, asked, asked + " and {b}")


def _by_kind(d: StoryBuilder) -> Scale:
    _, where, kinds, most = d.pick(CATEGORIES)
    return Scale(
        d.some(kinds, 3),
        d.size(most),
        has=f"there are {{n}} {{a}} {where}",
        more=f"there are {{n}} more {{a}} than {{b}} [{where}|]",
        less=f"there are {{n}} fewer {{a}} than {{b}} [{where}|]",
        times=f"there are {{n}} as many {{a}} as {{b}} [{where}|]",
        ask=f"how many {{a}} are [there|{where}]",
        ask_more="how many more {a} than {b} are there",
        ask_less="how many fewer {a} are there than {b}",
        ask_times="how many times as many {a} as {b} are there",
        ask_total=f"how many {{a}} and {{b}} are there {IN_ALL}",
    )


def _measured(d: StoryBuilder) -> Scale:
    holders, unit, words, least, most = d.pick(
        [
            (items("the oak, the pine, the elm"), "feet", "tall, taller, shorter, height", 6, 90),
            (items("the tower, the hotel, the lighthouse"), "meters", "tall, taller, shorter, height", 10, 150),
            (items("the red ribbon, the blue ribbon, the gold ribbon"), "cm", "long, longer, shorter, length", 4, 200),
            (items("the rope, the chain, the hose"), "meters", "long, longer, shorter, length", 2, 60),
            (items("the lake trail, the hill trail, the river trail"), "miles", "long, longer, shorter, length", 2, 40),
            (items("the play, the concert, the film"), "minutes", "long, longer, shorter, length", 35, 180),
            (items("the crate, the trunk, the barrel"), "kg", "heavy, heavier, lighter, weight", 3, 120),
            (items("the dog, the goat, the lamb"), "pounds", "heavy, heavier, lighter, weight", 8, 90),
            (items("the well, the lake, the cave"), "feet", "deep, deeper, shallower, depth", 6, 200),
            (_names(d), "years", "old, older, younger, age", 3, 70),
        ]
    )
    long, longer, shorter, length = items(words)
    much = f"how [much|many {unit}]"
    total = f"what is the [total|combined] {length} of {{a}} and {{b}}"
    return Scale(
        d.some(holders, 3),
        d.size(most),
        has=f"{{a}} weighs {{n}} {unit}" if long == "heavy" else f"{{a}} is {{n}} {unit} {long}",
        more=f"{{a}} is {{n}} {unit} {longer} than {{b}}",
        less=f"{{a}} is {{n}} {unit} {shorter} than {{b}}",
        times=f"{{a}} is {{n}} as {long} as {{b}}",
        ask=f"[how {long} is {{a}}|[what is|find] {{a}}'s {length}]",
        ask_more=f"{much} {longer} is {{a}} than {{b}}",
        ask_less=f"{much} {shorter} is {{a}} than {{b}}",
        ask_times=f"how many times as {long} as {{b}} is {{a}}",
        ask_total=total if length in ("length", "weight") else "",
        least=least,
    )
