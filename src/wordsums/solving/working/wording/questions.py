"""A question without the words around it, and the parts of speech by which it is turned into a statement."""

import re
from functools import cache
from typing import NamedTuple

from wordsums.english.grammar import DETERMINERS, HELPERS, LINKS, PREPOSITIONS, verbs
from wordsums.english.inflecting import past_tense

ADVERBS = (
    "left|now|altogether|together|away|back|yesterday|today|tomorrow|then|just|originally|initially|currently|overall"
    "|combined|remaining|afterwards?|daily|weekly|monthly|annually|after|before|without|through|throughout|within|about"
)
WORD = rf"(?!(?:{PREPOSITIONS}|{LINKS}|{HELPERS}|he|she|they|we|you|it|that|not|of|and|now|still|be)\b)[a-z][a-z-]*"
PERSON = r"(?:(?:Mrs?|Ms|Miss|Dr)\.? )?[A-Z][^\W\d_]*(?:-[a-z]+)?(?: [A-Z][^\W\d_]*)?"
SOMEONE = rf"he|she|they|it|we|you|{PERSON}(?: and {PERSON})?"
_NOUN = r"(?!(?:left|altogether|together|today|then|currently|after|before|worth|each|every|apart)\b)" + WORD
_NOUNS = rf"(?: (?:{_NOUN}(?:'s?)?|\d[\w./-]*|[A-Z]\w*(?:'s)?)){{1,4}}"
_PHRASE = rf"(?:{DETERMINERS}|all|both|other|{PERSON}'s?|\d[\d,./]*){_NOUNS}"
SUBJECT = re.compile(rf"{SOMEONE}|that|this|each|(?:(?:each|one|all) of )?{_PHRASE}(?: (?:of|and){_NOUNS})?")
NAMED = re.compile(
    r"(?:what (?P<verb>is|was|are|were|will be|would be)|find|calculate|work out|determine|compute|give|write down) "
    r"(?P<name>(?:the|his|her|their|its|my|each|[A-Z][\w. ]+'s) .+)"
)
"""A question that names what it asks for, such as "what is the total cost"."""

_LEAD_IN = re.compile(
    r"^.*[,;] (?:and |then |so )?(?=(?:(?:about|for|in|by|at|on|after) )?(?:how|what) "
    r"|when d|find |calculate |determine )"
    r"|^if .* (?=how m)",
    re.IGNORECASE,
)
_IDLE = re.compile(r"^(?:exactly|so|then|and) |, (?:in [a-z ]+|on average),|, in [a-z]+s$|,? (?:if|assuming) .*", re.I)
_ENDING = re.compile(
    r",? (?:(?:rounded |correct )?to (?:the nearest|\w+ decimal places?)|(?:expressed )?as an? (?:decimal|fraction"
    r"|percent\w*|mixed number)|including|excluding|counting|compared (?:to|with)|when|because|so|while|once|until"
    r"|by the time)\b[^,;:?]*$"
)
_INVOLVED = re.compile(
    r",(?!\d)|[;:()_?=]"
    r"|\b(?:but|so|because|when|while|unless|where|or|how|what|nearest|estimate|and (?:its|give|write))\b"
    r"|\b(?:as|in|to) (?:an? )?(?:\w+ )?(?:form|terms|fraction|decimal|percent\w*|places?)$"
)
_MORE_VERBS = """allow appear arrange belong call change check consume cross decrease differ exceed expect fail form
gain guess heat help increase join jump kick last learn lift like listen live look mark measure melt mix mow pass
prefer pull push rain reach rent repair rest roll row sail select show sign snow talk turn wait waste water yield"""
_MORE_PASTS = """babysit/babysat become/became begin/began do/did fall/fell meet/met plan/planned rise/rose set/set
shoot/shot sing/sang skip/skipped stand/stood stop/stopped teach/taught try/tried wear/wore hit/hit"""


class Question(NamedTuple):
    """The clause that asks, with a small first letter, and the words after it that a statement keeps as they are."""

    clause: str
    ending: str = ""
    is_rough: bool = False
    """Whether it began with "about"."""

    @property
    def is_plain(self) -> bool:
        """Whether it is one clause, with no instruction on the form of its answer."""
        return not _INVOLVED.search(re.sub(r"^(?:\w+ )?(?:how|what|when) ", "", self.clause))


def asking(question: str | None) -> Question:
    """A question without its lead-in, its conditions or its closing mark."""
    text = _LEAD_IN.sub("", question or "").rstrip("?. ").replace("hat's ", "hat is ")
    text = _IDLE.sub("", text[:1].lower() + text[1:])
    clause = re.sub(r"^(?:about|approximately|roughly) ", "", text)
    ending = found[0] if (found := _ENDING.search(clause)) else ""
    return Question(clause.removesuffix(ending), ending, clause != text)


@cache
def pasts() -> dict[str, str]:
    """The past tense of each verb that a question may be trusted to have, by its base form."""
    regular = {verb: past_tense(verb) for verb in [*(own.base for own in verbs().values()), *_MORE_VERBS.split()]}
    return regular | dict(entry.split("/") for entry in _MORE_PASTS.split())


def is_past(word: str) -> bool:
    """Whether a word is a past tense or a past participle."""
    is_regular = re.fullmatch(r"(?!hundred)[a-z]{2,}[^e]ed", word)
    is_irregular = re.fullmatch(r"(?:driv|eat|giv|tak|writt|ridd|fall|ris|se)en|grown|flown|thrown|done|gone|run", word)
    return bool(is_regular or is_irregular) or word in pasts().values()
