"""Labelled problems with one number taken out, from which a network learns when to decline."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from wordsums.datasets.labels import align_all
from wordsums.english.grammar import DETERMINERS, POINTERS, SINGULAR_PRONOUNS, is_plural, is_verb, words
from wordsums.hashing import stable_hash
from wordsums.problem import Problem
from wordsums.text import Quantity, read
from wordsums.text.sentences import is_question, sentences
from wordsums.units.patterns import CURRENCY

_COMMON_KNOWLEDGE = (1, 7, 12, 24, 60, 100, 1000)
"""A reader could supply these, as with the days of a week."""
_VAGUE = ("some", "some", "some", "several", "a few", "many", "a number of", "a lot of", "lots of")
_NEEDS_A_NUMBER = re.compile(
    rf"(?:\b(?:{DETERMINERS}|all|of|only|exactly|about|first|last|other|remaining|\w+'s) |[^ ])$", re.IGNORECASE
)
_COUNTED = re.compile(r" (?:(?P<compared>more|fewer|less)\b|(?:(?!and )[a-z]{3,} )??(?P<noun>[a-z]+s)\b)")
_LAST_PHRASE = re.compile(r"(?P<start>,? (?P<link>and|but|at|for|with) )(?P<rest>(?:(?! (?:and|but|at|for) )[^,;:])*)$")
_REFERS_BACK = re.compile(rf"(?:{SINGULAR_PRONOUNS}|{POINTERS}|then|later)\b", re.IGNORECASE)


def incomplete(problems: Iterable[Problem]) -> list[Problem]:
    """Each aligned problem without one of its numbers, where a rule can take one out. The text alone decides which.

    If the equation used that number, the row becomes the refusal `missing`. Otherwise it keeps its label, so that vague
    wording alone is no reason to decline.
    """
    made: dict[str, Problem] = {}
    for problem in problems:
        rng = Random(stable_hash(problem.text))
        if choices := list(_without_a_number(problem, rng)):
            chosen = rng.choice(choices)
            made.setdefault(chosen.text, chosen)
    return align_all(made.values())[0]


def _without_a_number(problem: Problem, rng: Random) -> Iterator[Problem]:
    if problem.equation is None:
        return
    reading = read(problem.text)
    text, values = reading.plain, [quantity.value for quantity in reading.quantities]
    used = {number.value for number in problem.equation.numbers}
    for quantity in reading.quantities:
        if quantity.kind != "amount" or values.count(quantity.value) > 1 or quantity.value in _COMMON_KNOWLEDGE:
            continue
        others = [other.value for other in reading.quantities if other is not quantity]
        is_needed = quantity.value in used
        edits = [_blurred(text, quantity, rng)]
        if is_needed:
            edits += [_without_sentence(text, quantity), _without_phrase(text, quantity)]
        for edited in filter(None, edits):
            if [kept.value for kept in read(edited).quantities] == others:
                row = replace(problem, text=edited)
                yield replace(row, equation=None, answer=None, keys=(), refusal="missing") if is_needed else row


def _blurred(text: str, quantity: Quantity, rng: Random) -> str | None:
    """With "some pens" for "5 pens", "more" for "5 more", or "some money" for "$5"."""
    start, end = quantity.plain_span
    before, after, counted = text[:start], text[end:], _COUNTED.match(text, end)
    if re.search(rf"\b(?:ha[sd]|spen[dt]s?|save[sd]|earn(?:s|ed)|pa(?:ys|id)) {CURRENCY}$", before):
        return None if re.match(r" (?:more|less|worth)|\S[^ ]", after) else f"{before[:-1]}some money{after}"
    if not counted or _NEEDS_A_NUMBER.search(before) or quantity.is_percent or not quantity.text.isdigit():
        return None
    if counted["compared"]:
        vague = "" if re.match(r"[^.?]* than\b", after) else "some"
    elif is_plural(counted["noun"]) and not is_verb(counted["noun"]) and counted["noun"] != "times":
        vague = rng.choice(_VAGUE)
    else:
        return None
    rest = f"{vague}{after}".lstrip()
    return before + (rest[0].upper() + rest[1:] if not before or before.endswith(". ") else rest)


def _sentence_around(text: str, quantity: Quantity) -> tuple[int, int]:
    return next(span for span in sentences(text) if quantity.plain_span[0] < span[1])


def _without_sentence(text: str, quantity: Quantity) -> str | None:
    start, end = _sentence_around(text, quantity)
    after = text[end:].lstrip()
    return None if is_question(text[start:end]) or (not start and _REFERS_BACK.match(after)) else text[:start] + after


def _without_phrase(text: str, quantity: Quantity) -> str | None:
    """Without a statement's last phrase, such as "and 8 cm wide" or "for $3 each"."""
    start, end = _sentence_around(text, quantity)
    phrase = _LAST_PHRASE.search(text, start, end - 1)
    if not phrase or is_question(text[start:end]) or phrase.end("start") > quantity.plain_span[0]:
        return None
    kept = text[start : phrase.start()]
    lead = words(text[phrase.end("start") : quantity.plain_span[0]])
    is_whole = any(map(is_verb, words(kept))) and "between" not in kept and len(lead) <= 3
    return text[: phrase.start()] + text[end - 1 :] if is_whole else None
