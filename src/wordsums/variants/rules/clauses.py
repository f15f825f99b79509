"""The parts of a simple clause, for turning questions into statements and back."""

import re

from wordsums.english.grammar import DETERMINERS, HELPERS, LINKS, PREPOSITIONS, verbs, words
from wordsums.variants.rules.draft import MARK, Draft, has
from wordsums.variants.rules.people import TITLES

_NAME = rf"(?:(?:{TITLES}) )?[A-Z][a-zà-ÿ]+"
_NOT_NOUNS = "he|she|they|we|you|it|and|of|that|not|then|also|now|already|still"
_NOUN_WORD = rf"(?!(?:{PREPOSITIONS}|{LINKS}|{HELPERS}|{_NOT_NOUNS})\b)[a-z-]+"
SUBJECT = (
    rf"(?:he|she|they|it|we|you|I|{_NAME}(?: and {_NAME})?"
    rf"|(?:{DETERMINERS}|{_NAME}'s|(?:the |all )?{MARK})(?: {_NOUN_WORD}){{1,3}}?)"
)
"""Who or what a clause is about."""
TAIL_WORDS = (
    f"{PREPOSITIONS}|left|now|altogether|together|away|back|each|every|this|last|next|yesterday|today|equally|evenly"
    "|then|originally|that (?:day|week|month|year)|an? (?:day|week|month|year|hour|minute)"
)
"""Words that can follow a verb's object."""

_CHANGES = {
    "give",
    "lose",
    "buy",
    "eat",
    "find",
    "get",
    "sell",
    "use",
    "spend",
    "take",
    "add",
    "receive",
    "win",
    "join",
}
_CHANGES |= {"leave", "come", "arrive", "fly", "break", "pick", "pay", "earn", "lend", "borrow", "remove", "donate"}
_CHANGES |= {"put", "place", "plant", "make", "bake", "collect", "save", "throw", "drop", "pop", "cut", "bring", "go"}


def is_tail(tail: str) -> bool:
    """Whether words can follow a verb's object, and lack no object of their own."""
    if not tail:
        return True
    tail = re.sub(r" (?:to (?:begin|start) with|left over)$", " now", tail)
    is_infinitive = bool(re.match(rf" to (?!(?:{DETERMINERS}|him|them|school|charity)\b|[A-Z]|{MARK})", tail))
    is_infinitive = is_infinitive or any(word in verbs() for word in re.findall(r"\bthan ([a-z]+)", tail))
    is_stranded = re.search(rf"\b(?:{PREPOSITIONS}|of)(?: (?:now|altogether|in all|in total|each \w+))?$", tail)
    is_simple = not has(f"{LINKS}|after|before", tail) and not re.search(r"[,;:()\"]", tail)
    return bool(re.match(rf" (?:{TAIL_WORDS})\b", tail)) and is_simple and not is_infinitive and not is_stranded


def tells_of_change(draft: Draft) -> bool:
    """Whether what someone has at the start of the story may differ from what they have at its end."""
    deeds = {verbs()[word].base for word in words(draft.masked) if word in verbs()}
    return bool(deeds & _CHANGES) or draft.has(r"now|left|remain\w*|still|then|later|away|another")
