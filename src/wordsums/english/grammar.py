"""The little English grammar that the rules share."""

import re
from functools import cache
from typing import NamedTuple

from wordsums.english.inflecting import past_tense, third_person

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
_PARTS_OF_DAY = "(?:morning|afternoon|evening)"
TIME_PHRASE = (
    rf"(?:(?:on|last) (?:{DAYS})(?: {_PARTS_OF_DAY}| night)?|in (?:{MONTHS}|the {_PARTS_OF_DAY})"
    r"|yesterday|today|this (?:morning|afternoon|week|month|year)|last (?:night|week|month|year))"
)
COMMON_WORDS = frozenset(
    """the of and to is are was were has have had how many much what find each for with if he she it they his her their
    there does did do from than more left total at by on in per buys bought cost costs will you i that this then now
    all sum number add subtract multiply divide divided calculate work out times plus minus equals average percent
    get gets got gave gives needs need some into its between weigh weighs convert equally share what's
    would should could can take takes long one be been which when old make makes after before every same only both
    days hours minutes round write nearest order list greatest least smallest largest digit digits value next
    simplify true false who factors multiple prime mean median mode range as or decimal fraction ratio""".split()  # noqa: SIM905
)
"""The commonest words of maths problems, whatever they are about."""

_VERBS = """add answer bake blow boil borrow break bring build burn buy carry catch charge chop clean climb collect
color colour come complete contain cook cost count cover crack cut cycle deliver deposit dig divide donate download draw
drink drive drop earn eat feed fill find finish fit fix fly fold gain gather get give go grow hand hang harvest have
hike hold invite jog join jump keep knit lay leave lend load lose make miss move need open order owe own pack paint pay
pick place plant play pop pour practice practise prepare print produce purchase put raise read receive recycle remove
return ride run save score see sell send serve sew share ship sit sleep solve spend spill split spot stack start store
study swim take throw travel type use visit walk want wash watch weigh win withdraw work wrap write arrive arrange
remain stay attend land hatch vote escape enter board end last choose"""


class Verb(NamedTuple):
    """A verb's forms, as in give, gives, gave."""

    base: str
    third: str
    past: str


@cache
def verbs() -> dict[str, Verb]:
    """The verbs that the rules know, by each of their forms."""
    found: dict[str, Verb] = {}
    for base in _VERBS.split():
        verb = Verb(base, third_person(base), past_tense(base))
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
    if re.fullmatch(r"tennis|axis|basis|iris|trellis|canvas|atlas|gas|lens|maths|\w+(?:astics|atics|letics)", noun):
        return False
    return bool(re.fullmatch(r"[\w-]+[^\Wsu]s|people|children|men|women|\w*fish|trout|sheep|deer|geese|mice", noun))


def article(following: str) -> str:
    """The indefinite article for a listed noun or a number."""
    return "an" if re.match(r"[aeio]|um|8|1[18](?:,?\d{3})*(?!\d)", following, re.IGNORECASE) else "a"
