"""Whether a typed answer names the person, day, sign or other word that we chose."""

import re
from difflib import get_close_matches

from wordsums.english.calendar import MONTHS, WEEKDAYS, date_in, year_in
from wordsums.expression import Answer, Name
from wordsums.expression.matching import same_answer
from wordsums.solving.comparing.match import DIFFERS, SAME, Match, doubt
from wordsums.solving.comparing.reasons import with_reasons
from wordsums.solving.comparing.sense import TURNED
from wordsums.solving.comparing.target import Target
from wordsums.text.stated.amounts import WORD
from wordsums.text.stated.directions import COMPARATIVE, comparison_in
from wordsums.text.stated.kinds import without_lead_in

_FAMILIES = (WEEKDAYS, MONTHS, ("odd", "even"), ("prime", "composite", "neither"), ("<", "=", ">"))
_SIGNS = {"<": r"\b(?:less|smaller|fewer)(?: than)?\b", ">": r"\b(?:greater|more|bigger|larger)(?: than)?\b"}
_SIGNS["="] = r"\b(?:equals?(?: to)?|same)\b"
_DENIAL = re.compile(r"\b(?:not|never|except|both|or|after|before)\b|n't", re.IGNORECASE)
_COMPARATIVE = re.compile(rf"\b(?:{COMPARATIVE}|\w{{2,}}er(?= than)|\w{{3,}}est)\b", re.IGNORECASE)
_LINKS = frozenset(("is", "are", "was", "were", "has", "have", "had", "got", "the", "costs", "expensive"))
_TIE = re.compile(r"\b(?:same|equal|neither|both|tie|none)\b", re.IGNORECASE)
_UNREAD = doubt("unread", "does not name just one of the things to choose from.")


def match_choice(text: str, target: Target) -> Match:
    """The fit of a plain text to an answer in words."""
    own, text = target.answer.words, without_lead_in(text)
    if own.casefold() == text.casefold().rstrip("."):
        return SAME
    if date_in(own) and not _names(target):
        return _date(text, own)
    if re.fullmatch("[IVXLCDM]+", own) and not _names(target):
        numeral = re.fullmatch(r"(?:.*[= ])?([IVXLCDM]+)\.?", text, re.IGNORECASE)
        return _UNREAD if not numeral else SAME if numeral[1].upper() == own else DIFFERS
    family = next((family for family in _FAMILIES if own in family), ())
    candidates = [own, *(name for name in (*_names(target), *family) if name.casefold() != own.casefold())]
    named = _named(_in_full(text, own, family), candidates)
    if not named:
        is_tie = _TIE.search(text) and not _TIE.search(own)
        is_other_word = text.isalpha() and own.isalpha() and not get_close_matches(text.lower(), [own.lower()])
        return DIFFERS if (is_tie if len(candidates) > 1 else is_other_word) else _UNREAD
    is_plain = len(named) == 1 or (" than " in text and len(named) == 2)
    if _DENIAL.search(text) or not is_plain:
        return _UNREAD
    is_turned = _is_turned(text, named[0], target) if own not in _SIGNS and _names(target) else False
    if is_turned is None:
        return _UNREAD
    if is_turned and named[0] == own:
        return TURNED
    if is_turned:
        return with_reasons(text, target) if own in named and len(set(_names(target))) == 2 else _UNREAD
    return with_reasons(text, target) if named[0] == own else DIFFERS


def _is_turned(text: str, name: str, target: Target) -> bool | None:
    """Whether a text says of a name the opposite of what is asked, as "Mia has fewer" does for "Who has more?".

    None if it compares something else, as "Mia spent less" does.
    """
    said, asked = comparison_in(text), comparison_in(target.wording.question)
    if not (said and asked and said.scale == asked.scale):
        return None if any(word.lower() not in target.wording.words for word in _COMPARATIVE.findall(text)) else False
    if said.is_up == asked.is_up:
        return False
    expected = _LINKS.union(WORD.findall(f"{name} {target.wording.question}".lower()))
    words = set(WORD.findall(f"{said.subject} {said.rest}"))
    is_about_the_same = words <= expected and not re.search(r"[,;(]|\bleft\b", f"{text} {asked.rest}")
    return True if is_about_the_same else None


def _names(target: Target) -> list[str]:
    is_among_names = target.equation and Name(target.answer.words) in target.equation.nodes()
    nodes = target.equation.nodes() if target.equation and is_among_names else ()
    return [node.text for node in nodes if isinstance(node, Name)]


def _in_full(text: str, own: str, family: tuple[str, ...]) -> str:
    """A text with "Sat" as "Saturday", and "less than" as its sign."""
    if own in _SIGNS:
        for sign, words in _SIGNS.items():
            text = re.sub(words, sign, text, flags=re.IGNORECASE)
    if family in (WEEKDAYS, MONTHS) and len(short := text.strip(" .").capitalize()) >= 3:
        return next((name for name in family if name.startswith(short)), text)
    return text


def _named(text: str, candidates: list[str]) -> list[str]:
    """The candidates that a text holds, in its order; or else the one that holds it, as "Shop B" holds "B"."""
    held = [name for name in dict.fromkeys(candidates) if _holds(text, name)]
    held = [name for name in held if not any(other != name and _holds(other, name) for other in held)]
    short = re.sub(r"^the ", "", text, flags=re.IGNORECASE)
    return sorted(held, key=lambda name: text.casefold().find(name.casefold())) or [
        name for name in dict.fromkeys(candidates) if _holds(name, short)
    ]


def _holds(text: str, phrase: str) -> bool:
    return same_answer(Answer("choice", words=text), Answer("choice", words=phrase))


def _date(text: str, own: str) -> Match:
    day = date_in(own)
    typed = date_in(text, day.year) if day else None
    if typed is None or day is None or _DENIAL.search(text):
        return doubt("unread", "is not a date with the month in words.")
    is_same = (typed.month, typed.day) == (day.month, day.day) and (typed == day or not year_in(own))
    return SAME if is_same else DIFFERS
