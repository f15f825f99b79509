"""The words in which an answer may repeat its question, as "weighs" repeats "How heavy?"."""

import re
from functools import cache, lru_cache

from wordsums.english.first_names import GENDERS
from wordsums.english.grammar import verbs
from wordsums.english.inflecting import singular

_IRREGULAR = {"given": "give", "eaten": "eat", "taken": "take", "drunk": "drink", "grown": "grow", "driven": "drive"}
_IRREGULAR |= {"written": "write", "broken": "break", "drawn": "draw", "chosen": "choose", "began": "begin"}
_IRREGULAR |= {"daily": "day", "hourly": "hour", "weekly": "week", "monthly": "month", "yearly": "year"}
_IRREGULAR |= {"left": "left", "aged": "age", "thought": "think", "rose": "rise", "fell": "fall"}
_IRREGULAR |= {"annual": "year", "annually": "year", "gotten": "get", "flown": "fly"}
_UNLIKE_THEIR_STEMS = ("times", "mrs")

_SYNONYMS = """get receive have
left remain remainder rest still leftover over spare now keep unused unsold uneaten
total altogether together sum combined both
cost price pay spend charge bill worth
earn make wage pay salary income
need require necessary must take
discount save off reduction
profit gain
increase rise up grow gain
decrease fall drop down reduce
mean average
probability chance likelihood
heavy weigh weight mass
tall high height
wide width breadth
deep depth
old age
far distance away apart
travel go cover drive journey
fast speed
start begin first originally initially original
finish end over
arrive arrival reach
depart departure leave
hold capacity volume fit contain
perimeter around round way
greatest largest biggest highest maximum
smallest least lowest minimum
hcf gcf gcd
people child kid student pupil"""
"""Any word of a line may stand for any other."""

_ANSWERED_BY = """long: length take last time duration
change: back left
earn: get receive
discount: reduce
give: away
buy: afford get
fill: full
share: get receive have
take: time
time: take
speed: travel go
fast: travel go
far: travel go cover
more: difference extra
total: overall
altogether: overall
overall: total altogether sum
score: point mark
choose: pick
times: more
than: difference
after: left remain now
profit: make
need: use
rise: go
increase: go
fall: go
decrease: go
probability: p
chance: p
new: now
cost: money
lcm: lowest least common multiple
hcf: highest greatest common factor"""
"""The words after a colon may stand for the word before it, but not the other way round."""


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """What the forms of a word in lower case have in common. It need not be a word."""
    base = _IRREGULAR.get(word) or (verbs()[word].base if word in verbs() else singular(word))
    if word in _UNLIKE_THEIR_STEMS:
        return word
    if base.capitalize() in GENDERS:  # or "Sam" would be a form of "same"
        return base.capitalize()
    base = re.sub(r"(?<=\w{3})(?:ing|ed)$|(?<=\w\w)e$", "", re.sub(r"(?<=\w\w)ied$", "y", base))
    return re.sub(r"(\w)\1$", r"\1", base)


def echoes(word: str) -> frozenset[str]:
    """The stems with which an answer may repeat a word of its question."""
    return frozenset([stem(word), *_echoes().get(stem(word), ())])


@cache
def _echoes() -> dict[str, set[str]]:
    pairs = [(line, line) for line in _SYNONYMS.splitlines()]
    pairs += [(line.partition(":")[0], line.partition(":")[2]) for line in _ANSWERED_BY.splitlines()]
    found: dict[str, set[str]] = {}
    for asked, said in pairs:
        for word in asked.split():
            found.setdefault(stem(word), set()).update(map(stem, said.split()))
    return found
