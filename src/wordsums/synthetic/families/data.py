"""Reading counts from a small table or a picture graph."""

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import call, entry
from wordsums.synthetic.words import IN_ALL, items, listed

_SURVEYS = [
    ("fruit", "apples, bananas, grapes, mangoes, pears, oranges"),
    ("pet", "dogs, cats, fish, rabbits, birds"),
    ("sport", "tennis, swimming, hockey, basketball, running"),
    ("color", "red, blue, green, yellow, purple"),
    ("subject", "art, music, science, history, reading"),
    ("season", "spring, summer, autumn, winter"),
    ("drink", "milk, juice, water, lemonade"),
]


@family("data", 1, 4, weight=4)
def survey(d: StoryBuilder) -> None:
    """Votes for three or four choices, in a sentence or a line for each."""
    subject, offered = d.pick(_SURVEYS)
    choices = d.some(items(offered), 3 if d.grade == 1 else 4)
    most = {1: 9, 2: 30, 3: 95}.get(d.grade, 900)
    votes = dict(zip(choices, d.numbers(len(choices), min(most, d.course.largest)), strict=True))
    voters = {1: "some children", 2: "some children", 3: "the children at a school"}.get(
        d.grade, "the children in a town"
    )
    table = d.pick(
        [
            listed(f"{count} chose {choice}" for choice, count in votes.items()),
            "the votes were: " + listed((f"{choice} {count}" for choice, count in votes.items()), ", "),
            "here are the votes: " + listed(f"{count} for {choice}" for choice, count in votes.items()),
        ]
    )
    d.say(f"{voters} [voted for|picked|were asked to name] their favorite {subject}", table)
    entries = [entry(choice, count) for choice, count in votes.items()]
    which = f"which {subject}"
    d.pose(call("greatest", *entries), f"{which} [got the most votes|was the most popular|was chosen most often]?")
    d.pose(call("least", *entries), f"{which} [got the fewest votes|was the least popular]?")
    low, high = sorted(choices[:: len(choices) - 1] if d.chance(0.5) else choices[-2:], key=lambda c: votes[c].value)
    d.ask(
        votes[high] - votes[low],
        f"how many more children chose {high} than {low}",
        f"how many fewer children chose {low} than {high}",
    )
    one, two = d.some(choices, 2)
    d.ask(votes[one] + votes[two], f"how many children chose [either|] {one} or {two}")
    first, *others = votes.values()
    d.ask(sum(others, first), f"how many children [voted|took part] {IN_ALL}", "what is the total number of votes")
    d.ask(sum(others[1:], others[0]), f"how many children did not choose {choices[0]}")


@family("data", 3, 4, weight=2)
def picture_graph(d: StoryBuilder) -> None:
    """A graph in which each symbol stands for several things."""
    who, other = d.people(2)
    symbol, things, past, base = items(
        d.pick(["star, pages, read, read", "circle, goals, scored, score", "square, cans, collected, collect"])
    )
    worth = d.given(d.rng.choice([2, 3, 4, 5, 10] if d.grade == 3 else [12, 15, 20, 25, 50]))
    one, two = sorted((d.number(2, 9) for _ in range(2)), key=int, reverse=True)
    total = d.given(int(worth) * d.rng.randint(3, 9))
    d.need(d.grade == 3 or things != "goals", int(one - two) > 1)
    d.say(f"[on|in] a [picture graph|pictograph|pictogram], each {symbol} [stands for|represents] {worth} {things}")
    row, rows = f"{who}'s row has {one} {symbol}s", f"{who} has {one} {symbol}s and {other} has {two}"
    d.ask(one * worth, f"{row}. how many {things} did {who.he} {base}")
    d.ask(total / worth, f"{who} {past} {total} {things}. how many {symbol}s should be in {who.his} row")
    d.ask((one - two) * worth, f"{rows}. how many more {things} did {who} {base} than {other}")
    d.ask(one * worth + two * worth, f"{rows}. how many {things} did they {base} {IN_ALL}")
