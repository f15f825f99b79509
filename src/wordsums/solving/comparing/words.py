"""Whether the words after a typed amount make it an amount of something else."""

import re

from wordsums.english.grammar import HELPERS, PREPOSITIONS, is_plural
from wordsums.english.inflecting import singular
from wordsums.solving.comparing.match import SAME, Fit, Match, doubt
from wordsums.solving.comparing.target import Target
from wordsums.text.asked_unit import names_nothing
from wordsums.text.measuring import MODIFIERS
from wordsums.text.stated.amounts import SIZES, WORD, StatedAmount
from wordsums.units.table import DEGREES, SPELLINGS

_IDLE = re.compile(
    rf"{HELPERS}|{PREPOSITIONS}|{MODIFIERS}|an?|the|of|and|each|every|per|all|altogether|together|left|over|remain\w*"
    r"|now|only|exactly|approx\w*|needed|required|long|tall|high|wide|deep|old|away|apart|change|than|it|s|he|she|they"
    r"|them|his|her|their|there|i|think|answer|times|units?|people|children|kids|students|pupils|items|things|pieces"
    r"|round(?:ed)?|up|down"
)
_POWERS = frozenset(("squared", "cubed", "k", "bn", "mn", "thousands", "hundreds", "millions"))
_SCALE = re.compile(r"(?:(?<=°)|(?<=° )|(?<=degrees ))[CF]\b|celsius|centigrade|fahrenheit", re.IGNORECASE)
_OTHER_THINGS = re.compile(r"(?<!of the )(?<!of these )(?<!of )\b(?:\d[\d,]*|than|each|every|per) [a-z]+")
"""Things that a question mentions and does not ask for, as "128 people" in "How many vans do 128 people need?"."""
_NOT_UNITS = frozenset(("in", "s", "second", "t"))


def match_words(amount: StatedAmount, target: Target) -> Match:
    """The best fit that an amount can have, given its words."""
    wording = target.wording
    for place, word in enumerate(amount.words):
        stem = word.removesuffix("s")
        if word in ("c", "f", "celsius", "centigrade", "fahrenheit") and DEGREES in (amount.unit, target.unit):
            if (scales := _temperature_scales(target)) and word[0] not in scales:
                return Match(Fit.DIFFERS, "is on another temperature scale.", "unit")
        elif not place and (stem in SIZES or word in _POWERS):
            if not re.search(rf"\b(?:many|in|number of) (?:\w+ ){{0,2}}{stem}", wording.question):
                return Match(Fit.DIFFERS, f'has "{word}" after the number.', "unit")
        elif (unit := SPELLINGS.get(word)) and word not in _NOT_UNITS:
            asked = {other for other in wording.question_units if other.measure == unit.measure}
            if unit not in (asked or wording.units) and unit not in (amount.unit, target.unit):
                return doubt("noun", f'speaks of "{word}", which the question does not ask about.')
        elif not place and not amount.unit and _is_another_thing(word, target):
            return doubt("noun", f'counts "{word}", which the question does not ask about.')
        elif not place and not amount.unit and not _IDLE.fullmatch(word) and _is_unasked(word, target):
            return doubt("aside", f'counts "{word}", and the question seems to ask about other things.')
    return SAME


def _temperature_scales(target: Target) -> set[str]:
    """The initial of the scale that our answer is on, or of each that it may be on."""
    found = _SCALE.findall(target.unit_name or "") or _SCALE.findall(target.wording.reading.plain)
    return {scale[0].lower() for scale in found}


def _is_unasked(word: str, target: Target) -> bool:
    """Whether a plural is the story's, and the question has another, as "girls" is for "How many are boys?"."""
    wording = target.wording
    is_storys = is_plural(word) and not wording.words.isdisjoint((word, singular(word))) and word != target.unit_name
    return (
        is_storys
        and singular(word) not in map(singular, WORD.findall(wording.question))
        and not names_nothing(wording.question)
    )


def _is_another_thing(word: str, target: Target) -> bool:
    """Whether the text counts such things, and the question asks for others, or for a measure."""
    counted = {singular(measure.noun.split()[-1]) for measure in target.wording.asked.given if measure.noun}
    if singular(word) in counted and "how many times as" in target.wording.question:
        return True
    if singular(word) not in counted or not target.unit_name:
        return False
    asked = target.unit_name if target.unit else f"{target.unit_name} {_OTHER_THINGS.sub('', target.wording.question)}"
    return singular(word) not in map(singular, WORD.findall(asked))
