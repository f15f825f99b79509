"""A question without the words around it, and the parts of speech by which it is turned into a statement."""

import re
from typing import NamedTuple

from wordsums.english.grammar import DETERMINERS, HELPERS, LINKS, PREPOSITIONS

ADVERBS = (
    "left|now|altogether|together|away|back|yesterday|today|tomorrow|then|just|originally|initially|currently|overall"
    "|combined|remaining|afterwards?|(?:daily|weekly|monthly)$|annually|after|before|without|through|throughout|within|about"
)
COUNTS = "all|both|two|three|four|five|six|seven|eight|nine|ten|twelve"
WORD = rf"(?!(?:{PREPOSITIONS}|{LINKS}|{HELPERS}|he|she|they|we|you|it|that|not|of|and|now|still|be)\b)[a-z][a-z-]*"
PERSON = r"(?:(?:Mrs?|Ms|Miss|Dr)\.? )?[A-Z][^\W\d_]*(?:-[a-z]+)?(?: [A-Z][^\W\d_]*)?"
SOMEONE = rf"he|she|they|it|we|you|{PERSON}(?: and {PERSON})?"
_NOUN = r"(?!(?:left|altogether|together|today|then|currently|after|before|worth|each|every|apart)\b)" + WORD
_NOUNS = rf"(?: (?:{_NOUN}(?:'s?)?|\d[\w./-]*|[A-Z]\w*(?:'s)?)){{1,4}}"
_PHRASE = rf"(?:{DETERMINERS}|{COUNTS}|other|{PERSON}'s?|\d[\d,./]*){_NOUNS}"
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
_IDLE = re.compile(
    r"^(?:exactly|so|then|and) |, (?:in [a-z ]+|on average),|, in [a-z]+s$|,? (?:assuming|if(?!(?: [^ ,]+){1,8}$)) .*",
    re.I,
)
_QUALIFIES = re.compile(rf"(?:{PREPOSITIONS}|before|after|when|over|without|[a-z]+ing) (?!that)", re.IGNORECASE)
_SHORT_CONDITION = re.compile(r"If(?: [^ ,]+){1,8}, ")
_ENDING = re.compile(
    r",? (?:(?:rounded |correct )?to (?:the nearest|\w+ decimal places?)|(?:expressed )?as an? (?:decimal|fraction"
    r"|percent\w*|mixed number)|including|excluding|counting|compared (?:to|with)|if|when|because|so|while|once|until"
    r"|by the time)\b[^,;:?]*$"
)
_INVOLVED = re.compile(
    r",(?!\d)|[;:()_?=]"
    r"|\b(?:but|so|because|when|while|unless|where|or|how|what|nearest|estimate|and (?:its|give|write))\b"
    r"|\b(?:as|in|to) (?:an? )?(?:\w+ )?(?:form|terms|fraction|decimal|percent\w*|places?)$"
)


class Question(NamedTuple):
    """The clause that asks, with a small first letter, and the words after it that a statement keeps as they are."""

    clause: str
    ending: str = ""
    is_rough: bool = False
    """Whether it began with "about"."""
    lead: str = ""
    """The words before it without which its statement might not be true, such as "To the nearest ten, "."""

    @property
    def is_plain(self) -> bool:
        """Whether it is one clause, with no instruction on the form of its answer."""
        return not _INVOLVED.search(re.sub(r"^(?:\w+ )?(?:how|what|when) ", "", self.clause))


def asking(question: str | None) -> Question:
    """A question in its parts. A long condition is left out, since the problem has already told it."""
    text = (question or "").rstrip("?. ").replace("hat's ", "hat is ")
    lead = found[0] if (found := _LEAD_IN.match(text)) else ""
    text = text.removeprefix(lead)
    text = _IDLE.sub("", text[:1].lower() + text[1:])
    clause = re.sub(r"^(?:about|approximately|roughly) ", "", text)
    ending = found[0] if (found := _ENDING.search(clause)) else ""
    kept_lead = lead if _QUALIFIES.match(lead) or _SHORT_CONDITION.fullmatch(lead) else ""
    kept_ending = re.sub(r"^(?= (?:rounded|correct|to) )", ",", ending)
    return Question(clause.removesuffix(ending), kept_ending, clause != text, kept_lead)
