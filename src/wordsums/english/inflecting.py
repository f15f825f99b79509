"""The forms of verbs and nouns."""

from functools import lru_cache

from inflection import pluralize, singularize

_IRREGULAR = """blow/blew break/broke bring/brought build/built buy/bought carry/carried catch/caught choose/chose
chop/chopped come/came cost/cost cut/cut dig/dug do/did draw/drew drink/drank drive/drove drop/dropped eat/ate feed/fed
find/found fit/fit fly/flew get/got give/gave go/went grow/grew hang/hung have/had hold/held jog/jogged keep/kept
knit/knitted lay/laid leave/left lend/lent lose/lost make/made pay/paid pop/popped put/put read/read ride/rode run/ran
see/saw sell/sold send/sent ship/shipped sit/sat sleep/slept spend/spent split/split spot/spotted study/studied
swim/swam take/took throw/threw travel/travelled win/won withdraw/withdrew wrap/wrapped write/wrote"""
_PASTS = dict(entry.split("/") for entry in _IRREGULAR.split())
"""Each past tense that is not made by adding -ed or -d."""
_THIRD_PERSONS = {"have": "has", "go": "goes", "do": "does"}
_PLURALS = {
    "auditorium": "auditoriums",
    "cafe": "cafes",
    "cafeteria": "cafeterias",
    "cow": "cows",
    "loaf": "loaves",
    "mango": "mangoes",
}
"""Where the library's plural is not the everyday one."""
_SINGULARS = {"loaves": "loaf", "leaves": "leaf", "geese": "goose", "teeth": "tooth", "feet": "foot", "dice": "die"}
_SINGULARS |= {f"{noun}s": noun for noun in "cookie brownie pie tie smoothie calorie base vase slice canoe".split()}  # noqa: SIM905


def past_tense(verb: str) -> str:
    """A verb in the past. A phrase inflects its first word, as in "gave away"."""
    first, *rest = verb.split()
    return " ".join([_PASTS.get(first) or first.removesuffix("e") + "ed", *rest])


def third_person(verb: str) -> str:
    """A verb's form after "he" or "she"."""
    return _THIRD_PERSONS.get(verb) or pluralize(verb)


def plural(noun: str) -> str:
    """A noun's plural. A phrase inflects its last word, as in "fence posts"."""
    *rest, last = noun.split()
    return " ".join([*rest, _PLURALS.get(last) or pluralize(last)])


@lru_cache(maxsize=1024)
def singular(nouns: str) -> str:
    """The singular of a plural noun, which may follow its adjectives."""
    before, space, noun = nouns.rpartition(" ")
    return before + space + (_SINGULARS.get(noun) or singularize(noun))


def counted(count: int, noun: str) -> str:
    """A count with its noun, as in "1 row" and "2,000 rows"."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"
