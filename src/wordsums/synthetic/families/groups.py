"""Equal groups: multiplying, sharing, grouping and what is left over."""

from wordsums.english.inflecting import plural
from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.settings import activity
from wordsums.synthetic.term import Term, call
from wordsums.synthetic.things import ANIMATE, PACKINGS, SMALL_THINGS, Packing
from wordsums.synthetic.words import IN_ALL, a, items


def _each(p: Packing, count: Term) -> str:
    return (
        f"[there are {count} {p.things} {p.on} [each|every] {p.group}|each {p.group} has {count} {p.things}"
        f"|!{count} {p.things} are {p.on} each {p.group}]"
    )


def _goods(d: StoryBuilder) -> Packing:
    return d.pick([packing for packing in PACKINGS if packing.things not in ANIMATE])


@family("equal-groups", 3, 5, weight=8)
def group_size_known(d: StoryBuilder) -> None:
    """The size of a group; one and the same number is then a count of groups or a count of things."""
    p = d.pick(PACKINGS)
    things, groups = p.things, plural(p.group)
    each = d.given(d.factor(p.most, p.most // 6))
    total = d.given(int(each.value) * d.factor(30))
    count = total if total.value <= 60 and d.grade > 2 and d.chance(0.5) else d.given(d.factor(30))
    extra = d.given(d.factor(40))
    d.say(_each(p, each))
    d.ask(
        count * each,
        f"how many {things} are [there|] {p.on} {count} {groups}",
        f"there are {count} {groups}. how many {things} are there {IN_ALL}",
    )
    d.ask(
        total / each,
        f"how many {groups} are needed for {total} {things}",
        f"if there are {total} {things} {IN_ALL}, how many {groups} are there",
    )
    besides = f"there are {count} {groups} and {extra} extra {things}"
    ask = d.aside if things in ANIMATE or p.group == "row" else d.ask
    ask(count * each + extra, f"{besides}. how many {things} are there {IN_ALL}")
    gone = "leave" if things in ANIMATE else "are [removed|taken away]"
    d.ask(
        count * each - extra,
        f"there are {count} {groups}. if {extra} {things} {gone}, how many [{things}|!] [remain|are left]",
    )
    added = f"there are {count} {groups} at first. then {extra} more {groups} are added"
    d.ask((count + extra) * each, f"{added}. how many {things} are there now")
    ready = f"there are {total} {things} {IN_ALL}, and {extra} {groups} are ready"
    d.aside(total / each - extra, f"{ready}. how many more {groups} are needed")


@family("equal-groups", 4, 5, weight=6)
def two_rates(d: StoryBuilder) -> None:
    """Two kinds of group compete, with their sizes or their totals told."""
    p = _goods(d)
    other = d.pick([q for q in PACKINGS if q.things not in ANIMATE and q.group == p.group]).things
    d.need(other != p.things)
    (who,) = d.people(1)
    groups, kinds = plural(p.group), (p.things, other)
    counts = [d.given(d.factor(20)) for _ in kinds]
    sizes = [d.given(d.factor(p.most, p.most // 6)) for _ in kinds]
    d.say(f"{who} has {counts[0]} {groups} of {kinds[0]} and {counts[1]} {groups} of {kinds[1]}")
    if d.chance(0.55):
        rates = [f"each {p.group} of {kind} has {size} {kind}" for kind, size in zip(kinds, sizes, strict=True)]
        d.mix(*rates)
        totals = [count * size for count, size in zip(counts, sizes, strict=True)]
        for kind, total in zip(kinds, totals, strict=True):
            d.ask(total, f"how many {kind} does {who} have [{IN_ALL}|]", f"[find|what is] the total number of {kind}")
    else:
        totals = [d.given(count * size) for count, size in zip(counts, sizes, strict=True)]
        listed = " and ".join(d.some([f"{total} {kind}" for total, kind in zip(totals, kinds, strict=True)], 2))
        d.say(f"{who.he} has {listed} {IN_ALL}, each kind divided equally among its {groups}")
        for kind, total, count in zip(kinds, totals, counts, strict=True):
            d.ask(total / count, f"how many {kind} are {p.on} [each|one] {p.group} of {kind}")
    d.ask(totals[0] + totals[1], f"how many {kinds[0]} and {kinds[1]} does {who} have {IN_ALL}")
    d.aside(counts[0] + counts[1], f"how many {groups} does {who} have")
    for i, j in ((0, 1), (1, 0)):
        d.ask(totals[i] - totals[j], f"how many more {kinds[i]} than {kinds[j]} does {who} have")
        d.ask(counts[i] - counts[j], f"how many more {groups} of {kinds[i]} than of {kinds[j]} are there")


@family("equal-groups", 4, 5, weight=5)
def daily_rate(d: StoryBuilder) -> None:
    """Two people each do the same amount every day."""
    (base, past, tail), kinds, most = activity(d)
    people, things, day = d.people(2), d.pick(kinds), d.pick(["day", "day", "week"])
    rates = [d.given(d.factor(most, most // 6)) for _ in people]
    days = d.given(d.factor(14))
    for who, rate in zip(people, rates, strict=True):
        done = f"{who} {past} {rate} {things} {tail}"
        d.say(f"[{done} [each|every|a|per] {day}|!each {day}, {done}]")
        d.ask(rate * days, f"how many {things} did {who} {base} {tail} [in|over] {days} {day}s")
        total = d.given(int(rate.value) * d.factor(20))
        d.ask(
            total / rate,
            f"how many {day}s did it take {who} to {base} {total} {things} {tail}",
            f"if {who} {past} {total} {things} {IN_ALL}, how many {day}s did that take",
        )
    d.ask((rates[0] + rates[1]) * days, f"how many {things} did they {base} [altogether|between them] in {days} {day}s")
    d.aside(rates[0] + rates[1], f"how many {things} did they {base} between them each {day}")
    for i, j in ((0, 1), (1, 0)):
        more = f"how many more {things} than {people[j]} did {people[i]} {base}"
        d.aside(rates[i] - rates[j], f"{more} each {day}")
        d.ask((rates[i] - rates[j]) * days, f"{more} in {days} {day}s")


@family("equal-groups", 4, 5, weight=3)
def nested_groups(d: StoryBuilder) -> None:
    """Groups within groups."""
    place, outer, inner, things = items(
        d.pick(
            [
                "a library, bookcase, shelf, books",
                "a shop, carton, pack, batteries",
                "a school, classroom, row, desks",
                "a train, carriage, row, seats",
                "a building, floor, apartment, windows",
                "a farm, field, row, trees",
                "a collector, album, page, stamps",
                "a bakery, rack, tray, rolls",
                "a league, division, team, players",
                "a truck, crate, box, melons",
                "a hotel, floor, room, towels",
                "a garden, bed, plant, flowers",
            ]
        )
    )
    outers, inners = plural(outer), plural(inner)
    count, middle, each = (d.given(d.factor(12)) for _ in range(3))
    d.say(f"{place} has {count} {outers}")
    holds = f"[each|every] {outer} has {middle} {inners}"
    d.ask(count * middle, f"how many {inners} are there {IN_ALL}")
    if d.chance(0.6):
        d.mix(holds, f"[each {inner} has {each} {things}|there are {each} {things} per {inner}]")
        d.ask(count * middle * each, f"how many {things} are there {IN_ALL}", f"find the total number of {things}")
        d.ask(middle * each, f"how many {things} does [each|one] {outer} have")
        few = d.given(d.factor(12))
        d.ask(few * each, f"how many {things} do {few} {inners} have")
    else:
        total = d.given(count * middle * each)
        d.mix(holds, f"there are {total} {things} {IN_ALL}, the same number for every {inner}")
        d.ask(total / count, f"how many {things} does each {outer} have")
        d.ask(total / (count * middle), f"how many {things} does each {inner} have")


@family("equal-groups", 3, 5, weight=6)
def change_then_share(d: StoryBuilder) -> None:
    """An amount changes, and the result is shared or packed."""
    (who,) = d.people(1)
    kinds, gains, losses, most = d.pick(SMALL_THINGS)
    things, rose = d.pick(kinds), d.chance(0.4)
    _, past, tail = d.pick(gains if rose else losses)
    parts = d.given(d.factor(12))
    shared, step = int(parts.value) * d.factor(20), d.number(2, d.size(most))
    start = d.given(shared - int(step.value) if rose else shared + int(step.value))
    d.need(start.value <= most, not d.is_for_pupils or step.value <= 2 * min(shared, int(start)))
    now = start + step if rose else start - step
    event = f"{past} {step} [{'more' if rose else 'of them'}|{things}] {tail}"
    d.say(f"{who} had {start} {things}[. [then|] {who.he}| and [then|]] {event}")
    rest = f"all {who.his} {things}" if rose else f"[the rest|the remaining {things}|what is left]"
    friends, group = d.pick(items("friends, cousins, neighbors, classmates")), d.pick(items("bag, box, pile"))
    each_gets = f"how many [{things}|!] does each get"
    d.aside(now, f"how many {things} does {who} have {'now' if rose else '[now|left]'}")
    d.ask(
        now / parts,
        f"if {who.he} [shares|divides|splits] {rest} equally among {parts} {friends}, {each_gets}",
        f"{who.he} puts {rest} into {plural(group)} of {parts}. how many {plural(group)} [does|can] {who.he} make",
        f"{who.he} divides {rest} equally into {parts} {plural(group)}. how many [{things}|!] are in each {group}",
        f"{who.he} gives away {rest}, {parts} to each of {who.his} {friends}. how many {friends} get {things}",
    )
    each = d.given(d.factor(12, 5))
    d.ask(
        now - parts * each,
        f"if {who.he} now gives {parts} {friends} {each} {things} each, how many [{things}|!] will be left",
    )
    gifts = f"if {parts} {friends} then give {who.him} {each} {things} each"
    more = f"[!{gifts},|the next day {who.he} bought {parts} boxes of {each} {things}.]"
    d.ask(now + parts * each, f"{more} how many [{things} does {who.he} have now|!will {who.he} have]")


@family("equal-groups", 3, 5, weight=2)
def group_count_known(d: StoryBuilder) -> None:
    """The number of groups; each question gives their size or their total."""
    p = _goods(d)
    (who,) = d.people(1)
    things, groups = p.things, plural(p.group)
    count, each = d.given(d.factor(30)), d.given(d.factor(p.most, p.most // 6))
    total, kept = d.given(int(count) * d.factor(p.most, p.most // 6)), d.number(2, 20)
    start = d.given(total + kept)
    d.need(p.group not in items("bunch, bouquet, row, page, sheet, necklace, bracelet, string, pack, packet"))
    d.say(f"{who} has {count} [empty|!] {groups}")
    puts, in_each = f"{who.he} puts", f"how many {things} [go|are] {p.on} each {p.group}"
    d.ask(count * each, f"{puts} {each} {things} {p.on} each {p.group}. how many {things} is that {IN_ALL}")
    shares = f"{who.he} [shares|divides]"
    d.ask(total / count, f"{shares} {total} {things} equally among the {groups}. {in_each}")
    rest = f"{who.he} also has {start} {things}. {who.he} sets {kept} aside and divides the rest equally"
    d.ask((start - kept) / count, f"{rest} among the {groups}. {in_each}")


@family(None, 3, 5, weight=4)
def sharing(d: StoryBuilder) -> None:
    """Two kinds of thing are shared out equally."""
    (who,) = d.people(1)
    kinds, _, _, most = d.pick(SMALL_THINGS)
    kinds = d.some(kinds, 2)
    friend = d.pick(items("friend, cousin, student, guest, neighbor, teammate"))
    count = d.given(d.factor(15))
    amounts = [d.given(int(count.value) * d.factor(12) if d.chance(0.7) else d.factor(12)) for _ in kinds]
    listed = f"{amounts[0]} {kinds[0]} and {amounts[1]} {kinds[1]}"
    if d.chance(0.5):
        d.need(*(amount.value % count.value == 0 and amount.value <= most for amount in amounts))
        d.say(
            f"[{who} [shared|divided|split] {listed} equally among {count} {friend}s"
            f"|{who} gave {listed} to {count} {friend}s. each {friend} got the same share of both]"
        )
        for kind, amount in zip(kinds, amounts, strict=True):
            d.ask(amount / count, f"how many {kind} did each {friend} [get|receive]")
        whose = f"did {who} give out"
    else:
        d.need(*((amount * count).value <= 2 * most for amount in amounts))
        d.say(f"{who} gave [{listed} to each of {count} {friend}s|{count} {friend}s {listed} each]")
        for kind, amount in zip(kinds, amounts, strict=True):
            d.ask(count * amount, f"how many {kind} did {who} [give away|hand out] [{IN_ALL}|]")
        whose = f"did each {friend} get"
    d.ask(amounts[0] + amounts[1], f"how many {kinds[0]} and {kinds[1]} {whose} {IN_ALL}")
    d.ask(amounts[0] - amounts[1], f"how many more {kinds[0]} than {kinds[1]} {whose}")
    d.ask(amounts[1] - amounts[0], f"how many fewer {kinds[0]} than {kinds[1]} {whose}")


@family("remainders", 4, 5, weight=4)
def remainders(d: StoryBuilder) -> None:
    """A division that does not come out even: round down, round up or keep the remainder."""
    p = d.pick([packing for packing in PACKINGS if packing.group not in ("bunch", "bouquet", "group", "team")])
    (who,) = d.people(1)
    things, groups = p.things, plural(p.group)
    each = d.given(d.factor(p.most, p.most // 6))
    total = d.given(int(each.value) * d.factor(20) + d.rng.randrange(1, int(each.value)))
    have = f"there are {total} {things}" if things in ANIMATE else f"{who} has {total} {things}"
    d.need(p.group not in ("necklace", "bracelet", "string", "row"))
    d.mix(have, f"[each {p.group}|{a(p.group)}] [can hold|has room for] {each} {things}")
    d.ask(
        call("floor", total / each),
        f"how many {groups} can be [filled completely|completely filled]",
        f"how many full {groups} will there be",
    )
    d.ask(
        call("ceil", total / each),
        f"how many {groups} are needed for all the {things}",
        f"what is the [least|smallest] number of {groups} that will take all the {things}",
    )
    d.ask(
        total % each,
        f"after as many {groups} as possible are filled, how many {things} are left over",
        f"the {groups} are filled one at a time. how many {things} will be {p.on} the last {p.group}",
    )
    last = f"how many more {things} are needed to fill the last {p.group}"
    d.ask(each - total % each, f"the {groups} are filled one at a time. {last}")
