"""Amounts that change: gains, losses, transfers and progress towards a goal."""

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.settings import Clause, Stock, activity, did, occasions, stock
from wordsums.synthetic.term import Term
from wordsums.synthetic.things import SMALL_THINGS
from wordsums.synthetic.words import IN_ALL

_THEN = "[then|later|after that,|!|!|!]"


def _spare_fact(d: StoryBuilder, s: Stock) -> str:
    """Sometimes, an event that concerns the other kind of thing."""
    return d.pick(s.gains + s.losses).of(d.number(d.least(s.size), s.size), s.other_things) if d.sometimes(0.3) else ""


def _compare(d: StoryBuilder, things: str, first: tuple[Clause, Term], second: tuple[Clause, Term]) -> None:
    """Ask by how much two events, or two states, differ."""
    (high, more), (low, less) = sorted([first, second], key=lambda pair: -pair[1].value)
    d.ask(
        more - less,
        f"how many more {things} {high.asked} than {low.related}",
        f"how many fewer {things} {low.asked} than {high.related}",
    )


@family("change", 2, 4, weight=8)
def result_unknown(d: StoryBuilder) -> None:
    """A start and two events; the end, the events and their differences are asked."""
    s = stock(d)
    start, up, down = d.numbers(3, s.size)
    gain, loss = s.gains[0], s.losses[0]
    gain_first = d.chance(0.5)
    end = start + up - down if gain_first else start - down + up
    d.need(end.sensible)
    first, second = (gain.of(up, s.things), loss.of(down, s.things))[:: 1 if gain_first else -1]
    d.say(s.start.of(start, s.things), _spare_fact(d, s))
    d.say(*d.pick([[first, f"{_THEN} {second}"], [f"{first}, and then {second}"]]))
    d.ask(end, s.end.question(s.things))
    _compare(d, s.things, (gain, up), (loss, down))
    if start.value > down.value:
        _compare(d, s.things, (s.start, start), (loss, down))
    extra = d.number(d.least(s.size), s.size)
    if d.chance(0.5):
        d.ask(end + extra, s.after(s.gains[1], f"{extra} more"))
    else:
        d.ask(end - extra, s.after(s.losses[1], extra))
    d.ask(up + extra, f"if {gain.of(extra, 'more ' + s.things)} later, {gain.question(s.things, IN_ALL)}")


@family("change", 1, 4, weight=10)
def one_change(d: StoryBuilder) -> None:
    """One known amount, which each question completes into a start, change or result problem."""
    s = stock(d)
    known, other = d.numbers(2, s.size)
    gain, loss, things = s.gains[0], s.losses[0], s.things
    spare = f"and {d.number(d.least(s.size), s.size)} {s.other_things}" if d.sometimes(0.4) else ""
    if d.chance(0.35):
        rose = d.chance(0.5)
        d.say(s.start.of("some", things), (gain if rose else loss).of(known, f"{things} {spare}"))
        now, before = s.end.of(other, things), f"the number of {things} [at the start|at first] was {other}"
        start = other - known if rose else other + known
        d.ask(start, f"{now}. {s.start.question(things)}")
        d.aside(other + known if rose else other - known, f"{before}. {s.end.question(things)}")
        extra = d.number(d.least(s.size), s.size)
        same, opposite = (gain, loss) if rose else (loss, gain)
        d.aside(known + extra, f"later {same.of(extra, 'more ' + things)}. {same.question(things, IN_ALL)}")
        earlier = start + extra if rose else start - extra
        reverse = other + extra - known if rose else other - extra + known
        if earlier.sensible:
            d.ask(reverse, f"then {opposite.of(extra, things)}. {now}. {s.start.question(things)}")
        return
    d.say(s.start.of(known, f"{things} {spare}"))
    now = s.end.of(other, things)
    step = d.number(d.least(s.size), s.size)
    d.ask(known + step, f"{_THEN} {gain.of(step, '[more|] ' + things)}. {s.end.question(things)}")
    d.ask(known - step, f"{_THEN} {loss.of(step, things)}. {s.end.question(things)}")
    grew, shrank = f"{gain.of('some more', things)}. {now}", f"{loss.of('some', things)}. {now}"
    more, fewer = (f"how many {word} {things} {s.end.asked} than [at first|before]" for word in ("more", "fewer"))
    d.ask(other - known, f"{grew}. [{gain.question(things)}|{gain.question(things)}|{more}]")
    d.ask(known - other, f"{shrank}. [{loss.question(things)}|{loss.question(things)}|{fewer}]")
    lost, gained = loss.of(step, things), gain.of(step, things)
    d.ask(other - (known - step), f"{lost}, and {gain.of('some more')}. {now}. {gain.question(things)}")
    d.ask(known + step - other, f"{gained}, and then {loss.of('some')}. {now}. {loss.question(things)}")


@family("change", 2, 4, weight=5)
def start_unknown(d: StoryBuilder) -> None:
    """Two events and the end; the start is asked."""
    s = stock(d)
    end, one, two = d.numbers(3, s.size)
    rises = [d.chance(0.5), d.chance(0.4)]
    first, second = (s.gains[i] if rise else s.losses[i] for i, rise in enumerate(rises))
    middle = end - two if rises[1] else end + two
    start = middle - one if rises[0] else middle + one
    d.need(start.sensible)
    again = f"{two} more" if first == second else two
    d.say(s.start.of("some", s.things), first.of(one, s.things), f"{_THEN} {second.of(again, s.things)}")
    d.say(s.end.of(end, s.things))
    d.ask(start, s.start.question(s.things))
    if rises[0] == rises[1]:
        moved = "[go up|rise|increase]" if rises[0] else "[go down|fall|decrease]"
        d.ask(one + two, f"by how much did the number of {s.things} {moved} {IN_ALL}")
    else:
        _compare(d, s.things, (first, one), (second, two))
    extra = d.number(d.least(s.size), s.size)
    d.ask(end + extra, s.after(s.gains[0], f"{extra} more"))
    d.ask(end - extra, s.after(s.losses[0], extra))


@family(None, 1, 4, weight=6)
def two_kinds_change(d: StoryBuilder) -> None:
    """Two kinds of thing change side by side; either the events or the ends are told."""
    s = stock(d)
    kinds, starts, told = (s.things, s.other_things), d.numbers(2, s.size), d.numbers(2, s.size)
    rose = d.chance(0.4)
    event = s.gains[0] if rose else s.losses[0]
    both = f"{kinds[0]} and {kinds[1]}"
    pair = " and ".join(d.some([f"{number} {kind}" for number, kind in zip(told, kinds, strict=True)], 2))
    d.say(s.start.of(f"{starts[0]} {kinds[0]} and {starts[1]} {kinds[1]}"))
    if d.chance(0.6):
        d.say(f"{_THEN} {event.of(pair)}")
        known, hidden = event, s.end
        answers = [start + n if rose else start - n for start, n in zip(starts, told, strict=True)]
    else:
        d.say(event.of("some of each"), s.end.of(pair))
        known, hidden = s.end, event
        answers = [n - start if rose else start - n for start, n in zip(starts, told, strict=True)]
    d.need(*(answer.sensible for answer in answers))
    for i, j in ((0, 1), (1, 0)):
        d.ask(answers[i], hidden.question(kinds[i]))
        d.ask(told[i] - told[j], f"how many more {kinds[i]} than {kinds[j]} {known.asked}")
        d.ask(starts[i] - starts[j], f"how many more {kinds[i]} than {kinds[j]} {s.start.asked}")
    d.ask(told[0] + told[1], known.question(both, IN_ALL))
    d.ask(starts[0] + starts[1], s.start.question(both))


@family(None, 1, 4, weight=5)
def transfers(d: StoryBuilder) -> None:
    """Things pass from one person to another, told from either side, before or after the counts are given."""
    giver, taker, third = d.people(3)
    kinds, _, _, most = d.pick(SMALL_THINGS)
    things, size = d.pick(kinds), d.size(most)
    mine, yours, moved = d.numbers(3, size)
    gift = (
        f"[{giver} [gave|sold] {moved} {things} to {taker}|{giver} gave {taker} {moved} {things}"
        f"|{taker} [got|received|bought] {moved} {things} from {giver}]"
    )
    first = "[at first|to begin with|before that]"
    if d.chance(0.6):
        d.need(mine.value > moved.value)
        d.mix(f"{giver} had {mine} {things}", f"{taker} had {yours} {things}")
        d.say(f"{_THEN} {gift}")
        d.ask(mine - moved, f"how many {things} does {giver} have [now|left]")
        d.ask(yours + moved, f"how many {things} does {taker} have now")
        d.ask(mine - yours, f"how many more {things} than {taker} did {giver} have at first")
        d.ask(yours - mine, f"how many fewer {things} than {taker} did {giver} have at first")
        extra = d.number(2, size)
        d.ask(mine - moved - extra, f"if {giver} also gives {third} {extra}, how many {things} will {giver} have")
        d.ask(yours + moved + extra, f"if {third} gives {taker} {extra}, how many {things} will {taker} have")
    else:
        d.need(yours.value > moved.value)
        d.say(gift, "now " + " and ".join(d.some([f"{giver} has {mine}", f"{taker} has {yours}"], 2)))
        d.ask(mine + moved, f"how many {things} did {giver} have {first}")
        d.ask(yours - moved, f"how many {things} did {taker} have {first}")
        d.ask(mine - yours, f"how many more {things} does {giver} have than {taker} now")
        d.ask(yours - mine, f"how many more {things} does {taker} have than {giver} now")
    d.ask(mine + yours, f"how many {things} do they have [together|between them|altogether]")


@family("change", 2, 4, weight=5)
def goal_and_progress(d: StoryBuilder) -> None:
    """Work towards a goal, with the goal or what is still to do unknown."""
    (who,) = d.people(1)
    verb, kinds, most = activity(d)
    things, size, when = d.pick(kinds), d.size(most), occasions(d)
    one, two, other = d.numbers(3, size)
    do = did(who, verb)
    progress = f"{verb.past} {one} {things} {verb.tail} {when[0]} and {two} [more|] {when[1]}"
    todo = f"{verb.base} {verb.tail}"
    if d.chance(0.6):
        goal = d.given(one + two + other)
        d.say(f"{who} [wants|needs|plans|hopes] to {verb.base} {goal} {things} {verb.tail}", f"{who.he} {progress}")
        more = f"how many more {things} [does {who.he} need to|must {who}] {todo} [to reach {who.his} goal|]"
        d.ask(goal - one - two, more, f"how many {things} does {who} still have to {todo}")
        d.ask(goal - one, f"how many {things} did {who} still have to {todo} before {when[1].partition(' ')[2]}")
    else:
        d.say(f"{who} {progress}", f"{who.he} still has to {verb.base} {other} more to reach {who.his} goal")
        d.ask(one + two + other, f"how many {things} does {who} want to {todo} {IN_ALL}", f"what is {who}'s goal")
        d.aside(one + two - other, f"how many more {things} {do.asked} than {who.he} still has to {verb.base}")
    d.ask(one + two, do.question(things, f"{when[0]} and {when[1]} {IN_ALL}"))
    d.ask(one - two, f"how many more {things} {do.asked} {when[0]} than {when[1]}")
    d.ask(two - one, f"how many fewer {things} {do.asked} {when[0]} than {when[1]}")
