"""The little English grammar that the rules share."""

import re
from functools import cache
from typing import NamedTuple

from inflection import pluralize, singularize

CURRENCY = "[$£€₹]"
DAYS = "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday"
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
DETERMINERS = "a|an|the|each|every|his|her|their|my|our|your|its|this|that|these|those|another|one"
PREPOSITIONS = "in|on|at|to|for|from|into|onto|with|by|during|among|between|inside|under|over|across|off|per|than"
HELPERS = "do|does|did|will|can|must|should|would|could|is|are|was|were|has|have|had"
SINGULAR_PRONOUNS = "he|she|him|her|his|hers|himself|herself"
POINTERS = "it|its|they|them|their|this|that|these|those|both|ones?|others?|rest|remaining|remainder|same|such"
"""Words besides "he" and "she" that point back at something said before."""
SEQUENCE = "then|next|later|now|after|afterwards|before|earlier|finally|first|again|also|too|still|already|left"
LINKS = "if|but|so|because|when|while|although|however|unless|until|since|suppose|assume|which|who|where|whereas|or"
TIME_UNITS = "second|minute|hour|day|night|week|month|year"
UNITS = (
    f"(?:{TIME_UNITS}|mile|yard|(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))|pound|ounce|ton|tonne|gallon"
    "|quart|pint|cup|dollar|cent|euro|rupee|degree|acre|kilo)s|feet|inches|pence|km|cm|mm|m|kg|g|ml|l|lbs?|oz|ft"
)
_PARTS_OF_DAY = "(?:morning|afternoon|evening)"
TIME_PHRASE = (
    rf"(?:(?:on|last) (?:{DAYS})(?: {_PARTS_OF_DAY}| night)?|in (?:{MONTHS}|the {_PARTS_OF_DAY})"
    r"|yesterday|today|this (?:morning|afternoon|week|month|year)|last (?:night|week|month|year))"
)

_VERBS = """add answer bake blow/blew boil borrow break/broke bring/brought build/built burn buy/bought carry/carried
catch/caught charge chop/chopped clean climb collect color colour come/came complete contain cook
cost/cost count cover crack cut/cut cycle deliver deposit dig/dug divide donate download draw/drew drink/drank
drive/drove drop/dropped earn eat/ate feed/fed fill find/found finish fit/fit fix fly/flew fold gain gather get/got
give/gave go/went grow/grew hand hang/hung harvest have/had hike hold/held invite jog/jogged join jump keep/kept
knit/knitted lay/laid leave/left lend/lent load lose/lost make/made miss move need open order owe own pack paint
pay/paid pick place plant play pop/popped pour practice practise prepare print produce purchase put/put raise read/read
receive recycle remove return ride/rode run/ran save score see/saw sell/sold send/sent serve sew share ship/shipped
sit/sat sleep/slept solve spend/spent spill split/split spot/spotted stack start store study/studied swim/swam
take/took throw/threw travel/travelled type use visit walk want wash watch weigh win/won withdraw/withdrew work
wrap/wrapped write/wrote arrive arrange remain stay attend land hatch vote escape enter board
end last choose/chose"""
_SINGULARS = {"loaves": "loaf", "leaves": "leaf", "geese": "goose", "teeth": "tooth", "feet": "foot", "dice": "die"}
_SINGULARS |= {f"{noun}s": noun for noun in "cookie brownie pie tie smoothie calorie base vase slice canoe".split()}  # noqa: SIM905


class Verb(NamedTuple):
    """A verb's forms, as in give, gives, gave."""

    base: str
    third: str
    past: str


@cache
def verbs() -> dict[str, Verb]:
    """The verbs that the rules know, by each of their forms."""
    found: dict[str, Verb] = {}
    for entry in _VERBS.split():
        base, _, past = entry.partition("/")
        third = "has" if base == "have" else "goes" if base == "go" else pluralize(base)
        verb = Verb(base, third, past or base.removesuffix("e") + "ed")
        found |= dict.fromkeys(verb, verb)
    return found


def words(text: str) -> list[str]:
    """A text's words, in lower case."""
    return re.findall(r"[^\W\d_]+", text.lower())


def is_verb(word: str) -> bool:
    """Whether a word in lower case can be a sentence's main verb."""
    return word in verbs() or word in ("is", "are", "was", "were", "will", "can") or bool(re.match(r"\w{3,}ed$", word))


def is_past(text: str) -> bool:
    """Whether a story's first verb that shows its tense is in the past."""
    for word in words(text):
        verb = verbs().get(word)
        if word in ("was", "were", "did") or (verb and word == verb.past != verb.base):
            return True
        if word in ("is", "are", "does", "do", "have") or (verb and word == verb.third):
            return False
    return False


def is_plural(noun: str) -> bool:
    """Whether a noun looks plural."""
    return bool(re.fullmatch(r"[\w-]+[^\Wsu]s|people|children|men|women|fish|goldfish|sheep|deer|geese|mice", noun))


def singular(nouns: str) -> str:
    """The singular of a plural noun, which may follow its adjectives."""
    before, space, noun = nouns.rpartition(" ")
    return before + space + (_SINGULARS.get(noun) or singularize(noun))


def article(following: str) -> str:
    """The indefinite article for a listed noun or a number."""
    return "an" if re.match(r"[aeio]|um|8|1[18](?:,?\d{3})*(?!\d)", following, re.IGNORECASE) else "a"
