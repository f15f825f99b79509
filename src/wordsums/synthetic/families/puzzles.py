"""Ages and number puzzles."""

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.things import BELONGINGS
from wordsums.synthetic.words import IN_ALL


@family("puzzles", 3, 4, weight=2)
def ages(d: StoryBuilder) -> None:
    """Ages now, in the past and in the future."""
    who, other = d.people(2)
    told, gap, years = d.number(6, 70), d.number(2, 38), d.number(2, 19)
    d.need(not d.is_for_pupils or (told.value > 30 and gap.value > 12 and years.value > 5))
    when, age = d.pick(
        [
            (f"{who} is {told} years old", told),
            (f"in {years} years, {who} will be {told}", told - years),
            (f"{years} years ago, {who} was {told} years old", told + years),
        ]
    )
    older = d.chance(0.5)
    second = age + gap if older else age - gap
    d.need(age.value > 1, 1 < second.value < 85, not d.is_for_pupils or d.grade == 3 or age is not told)
    high, low = (other, who) if older else (who, other)
    d.mix(when, f"[{high} is {gap} years older than {low}|{low} is {gap} years younger than {high}]")
    if age is not told:
        d.ask(age, f"how old is {who} now")
    span = d.number(2, 15)
    d.ask(second, f"how old is {other} [now|today]")
    d.ask(second + span, f"how old will {other} be in {span} years")
    d.ask(age - span, f"how old was {who} {span} years ago")
    d.ask(age + second, "what is the sum of their ages now")


@family("puzzles", 7, 7, weight=2)
def hidden_number(d: StoryBuilder) -> None:
    """A number is known by what some arithmetic turns it into."""
    (who,) = d.people(1)
    x, k, c = d.rng.randint(2, 40), d.number(2, 9), d.number(2, 30)
    times, plus = int(k.value), int(c.value)
    d.say(f"{who} [is thinking of|picks|writes down|has chosen] a number")
    asked = f"[what is the number|find the number|what is {who.his} number]"
    product, scaling = f"{k} times the number", f"multiplying it by {k}"
    for left, value, words in [
        (f"{times} * x + {plus}", times * x + plus, f"[{c} more than {product} is|{scaling} and adding {c} gives]"),
        (
            f"{times} * x - {plus}",
            times * x - plus,
            f"[{c} less than {product} is|{scaling} and subtracting {c} gives]",
        ),
        (f"(x + {plus}) * {times}", (x + plus) * times, f"adding {c} to it and then multiplying by {k} gives"),
        (f"(x - {plus}) * {times}", (x - plus) * times, f"taking {c} from it and then multiplying by {k} gives"),
        (f"x / {times} + {plus}", x + plus, f"dividing it by {k} and then adding {c} gives"),
        (f"x + {times} * x", x + times * x, f"the sum of the number and {k} times the number is"),
        (f"{times} * x - x", times * x - x, f"{k} times the number exceeds the number by"),
    ]:
        is_too_easy = d.is_for_pupils and left.count("x") == 2 and times < 4
        if value > 1 and value not in (times, plus) and not is_too_easy:
            d.pose(f"{left} = {value}", f"{words} {value}. {asked}")


@family("puzzles", 6, 7, weight=2)
def sum_and_relation(d: StoryBuilder) -> None:
    """Two amounts are known by their sum and by their difference or their quotient."""
    who, other = d.people(2)
    kinds, _, _, most = d.pick(BELONGINGS)
    things = d.pick(kinds)
    k, small = d.number(2, 6), d.number(2, max(6, d.size(most) // 4))
    total = d.given(small + k * small)
    d.need(not d.is_for_pupils or total.value > 50)
    gap = d.given(int(total.value) - 2 * d.rng.randint(1, int(total.value) // 2))
    have = f"{who} and {other} have {total} {things}"
    d.say(f"[{have} {IN_ALL}|{have} between them|together, {have}]")
    more = f"[{who} has {gap} more than {other}|{other} has {gap} fewer than {who}]"
    times = f"{who} has {'twice' if k.value == 2 else f'{k} times'} as many as {other}"
    less, larger = f"how many {things} does {other} have", f"how many {things} does {who} have"
    d.pose(f"x + (x + {gap.value}) = {total.value}", f"{more}. {less}", f"if {more}, {less}")
    d.pose(f"x + (x - {gap.value}) = {total.value}", f"{more}. {larger}", f"if {more}, {larger}")
    d.pose(f"x + {k.value} * x = {total.value}", f"{times}. {less}", f"if {times}, {less}")
    d.pose(f"x + x / {k.value} = {total.value}", f"{times}. {larger}", f"if {times}, {larger}")
    d.aside(total - gap, f"if {other} has {gap}, {larger}")


@family("puzzles", 8, 8)
def number_on_both_sides(d: StoryBuilder) -> None:
    """Two different workings on a number give the same result."""
    (who,) = d.people(1)
    x, c = d.rng.randint(3, 25), int(d.number(10, 30))
    few, many = sorted(int(d.number(2, 9)) for _ in range(2))
    d.say(f"{who} [is thinking of|picks|writes down] a number")
    for left, value, words in [
        (f"{many} * x - {c}", many * x - c, f"multiplying it by {many} and then subtracting {c}"),
        (f"{many} * x + {c}", many * x + c, f"multiplying it by {many} and then adding {c}"),
        (f"{many} * (x + {c})", many * (x + c), f"adding {c} to it and then multiplying by {many}"),
    ]:
        rest = d.given(value - few * x)
        same = f"gives the same [answer|result] as multiplying it by {few} and then adding {rest}"
        d.pose(f"{left} = {few} * x + {int(rest)}", f"{words} {same}. [what is the number|find the number]")


@family("puzzles", 8, 8)
def ages_later(d: StoryBuilder) -> None:
    """One age is a multiple of another now, and a smaller multiple later."""
    (who,) = d.people(1)
    child, now, later = d.rng.randint(4, 16), d.number(3, 7), d.rng.randint(2, 3)
    d.need(later < int(now), 20 <= child * (int(now) - 1) <= 42, child * (int(now) - later) % (later - 1) == 0)
    years, relative = d.given(child * (int(now) - later) // (later - 1)), d.pick(["mother", "father", "aunt", "uncle"])
    times, k, n = "twice" if later == 2 else f"{d.given(later)} times", int(now), int(years)
    d.say(f"{who}'s {relative} is {now} times as old as {who}")
    d.say(f"in {years} years, {who.his} {relative} will be {times} as old as {who.he} is")
    d.pose(f"{k} * x + {n} = {later} * (x + {n})", f"how old is {who} now")
    d.pose(f"x + {n} = {later} * (x / {k} + {n})", f"how old is {who}'s {relative} now")
    if not d.is_for_pupils:
        d.pose(f"{k} * (x - {n}) + {n} = {later} * x", f"how old will {who} be then")


@family("puzzles", 8, 8)
def two_sizes(d: StoryBuilder) -> None:
    """Holders of two sizes, known by their count and by what they hold between them."""
    place, holders, holds, things, least, most = d.pick(
        [
            ("a restaurant has", "tables", "seats", "people", 2, 8),
            ("a campsite has", "tents", "sleeps", "people", 2, 6),
            ("a bakery has packed", "boxes", "holds", "muffins", 4, 12),
            ("a boat club has", "boats", "carries", "people", 2, 8),
        ]
    )
    small, large = sorted((d.number(least, most) for _ in range(2)), key=int)
    smalls, larges = d.rng.randint(5, 24), d.rng.randint(5, 24)
    count, total = d.given(smalls + larges), d.given(smalls * int(small) + larges * int(large))
    d.say(f"{place} {count} {holders}, which have room for {total} {things} {IN_ALL}")
    d.say(f"each small one {holds} {small} {things} and each large one {holds} {large}")
    for size, own, other in (("small", small, large), ("large", large, small)):
        label = f"x + y = {int(count)}; {int(own)} * x + {int(other)} * y = {int(total)}"
        d.pose(label, f"how many {size} {holders} are there")
    d.aside(large - small, f"how many more {things} fit in a large one than in a small one")
