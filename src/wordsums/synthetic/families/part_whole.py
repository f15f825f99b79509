"""Wholes and their parts: categories and two-way tables."""

from itertools import combinations

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.settings import occasions
from wordsums.synthetic.things import ACTIVITIES, CATEGORIES
from wordsums.synthetic.words import IN_ALL


@family("part-whole", 1, 4, weight=2)
def two_parts(d: StoryBuilder) -> None:
    """One known part; each question gives the other part or the whole."""
    whole, where, kinds, most = d.pick(CATEGORIES)
    a, b = d.some(kinds, 2)
    d.need(whole != "people")
    one, two, hidden = d.numbers(3, d.size(most))
    total = d.given(one + hidden)
    known = f"there are {one} {a} {where}"
    also = f"{known}. there are [also {two} {b}|{two} {b} too]"
    d.ask(one + two, f"{also}. how many [{a} and {b} are there|{whole} is that] {IN_ALL}")
    part_first = f"{known}. the rest of the {whole} are {b}. there are {total} {whole} {IN_ALL}"
    whole_first = f"there are {total} {whole} {where}. {one} [of them|] are {a} and the rest are {b}"
    d.ask(total - one, f"[!{part_first}|{whole_first}]. how many {b} are there")
    d.aside(one - two, f"{also}. how many more {a} than {b} are there")
    d.aside(two - one, f"{also}. how many more {b} than {a} are there")


@family("part-whole", 1, 4, weight=4)
def categories(d: StoryBuilder) -> None:
    """Three known parts of a whole."""
    whole, where, kinds, most = d.pick(CATEGORIES)
    parts = dict(zip(d.some(kinds, 3), d.numbers(3, d.size(most)), strict=True))
    listed = "{} {}, {} {} and {} {}".format(*(word for kind, count in parts.items() for word in (count, kind)))
    (who,) = d.people(1)
    counted = f"{'!' if d.size(most) > 100 else ''}{who} counts {listed} {where}"
    d.say(f"[there are {listed} {where}|{where} there are {listed}|{counted}]")
    for (a, one), (b, two) in combinations(parts.items(), 2):
        (c,) = parts.keys() - {a, b}
        d.ask(one + two, f"how many {a} and {b} are there {IN_ALL}", f"how many of these {whole} are not {c}")
        d.ask(one - two, f"how many more {a} than {b} are there", f"how many fewer {b} are there than {a}")
        d.ask(two - one, f"how many more {b} are there than {a}", f"how many fewer {a} than {b} are {where}")
    one, two, three = parts.values()
    d.ask(one + two + three, f"how many {whole} is that {IN_ALL}", f"[what is|find] the total number of {whole}")


@family("part-whole", 2, 4, weight=5)
def missing_part(d: StoryBuilder) -> None:
    """A whole and two of its three parts."""
    whole, where, kinds, most = d.pick(CATEGORIES)
    a, b, c = d.some(kinds, 3)
    one, two, three = d.numbers(3, d.size(most))
    total = d.given(one + two + three)
    d.say(
        f"[there are {total} {whole} {where}. of these,|of the {total} {whole} {where},] "
        f"{one} are {a}[, {two} are {b} and the rest| and {two} are {b}. [the rest|all the others]] are {c}"
    )
    d.ask(total - one - two, f"how many {c} are there", f"how many of the {whole} are {c}", f"find the number of {c}")
    d.ask(total - one, f"how many of the {whole} are not {a}")
    d.ask(total - two, f"how many of the {whole} are not {b}")
    d.ask(one + two, f"how many {a} and {b} are there {IN_ALL}", f"how many are either {a} or {b}")
    d.ask(one - two, f"how many more {a} than {b} are there")
    d.ask(two - one, f"how many fewer {a} than {b} are there")


@family(None, 1, 4, weight=7)
def two_way_table(d: StoryBuilder) -> None:
    """Two kinds of thing, by two people or on two occasions."""
    (base, past, _), kinds, most = d.pick([activity for activity in ACTIVITIES if len(activity.kinds) > 1])
    kinds, size, people = d.some(kinds, 2), d.size(most), d.people(2)
    cells = [d.numbers(2, size), d.numbers(2, size)]
    lists = [" and ".join(d.some([f"{row[0]} {kinds[0]}", f"{row[1]} {kinds[1]}"], 2)) for row in cells]
    if d.chance(0.5):
        rows = [person.name for person in people]
        d.say(*(f"{row} {past} {listed}" for row, listed in zip(rows, lists, strict=True)))
        asked, both = [f"did {row} {base}" for row in rows], f"did [they|{rows[0]} and {rows[1]}] {base}"
    else:
        who, rows = people[0], occasions(d)[:2]
        d.say(f"[{who} {past} {lists[0]} {rows[0]}|{rows[0]}, {who} {past} {lists[0]}]")
        d.say(f"[{who.he} {past} {lists[1]} {rows[1]}|{rows[1]}, {who.he} {past} {lists[1]}]")
        both = f"did [{who}|{who.he}] {base}"
        asked = [f"{both} {row}" for row in rows]
    for i, j in ((0, 1), (1, 0)):
        d.ask(cells[0][i] + cells[1][i], f"how many {kinds[i]} {both} {IN_ALL}")
        d.ask(cells[i][0] + cells[i][1], f"how many {kinds[0]} and {kinds[1]} {asked[i]}")
        for k in (0, 1):
            more = f"how many more {kinds[k]} {asked[i]} than {rows[j]}"
            d.ask(cells[i][k] - cells[j][k], more, f"how many fewer {kinds[k]} {asked[j]} than {rows[i]}")
            d.ask(cells[k][i] - cells[k][j], f"how many more {kinds[i]} than {kinds[j]} {asked[k]}")
