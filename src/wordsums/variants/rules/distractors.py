"""One more sentence, whose number the question never needs."""

import re
from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import NamedTuple

from wordsums.english.grammar import (
    LINKS,
    POINTERS,
    PREPOSITIONS,
    SINGULAR_PRONOUNS,
    is_past,
    is_plural,
    is_verb,
    words,
)
from wordsums.expression.operators import OPERATORS
from wordsums.units.patterns import CURRENCY, UNITS
from wordsums.variants.rules.draft import MARK, Amount, Draft, has
from wordsums.variants.rules.people import KIN, PRONOUNS, new_name, only_person, people, pronouns_are_clear
from wordsums.variants.rules.things import nouns, siblings


class Aside(NamedTuple):
    """A sentence with `#` for its number and `is/was` for its tenses, for a story with none of the words `unless`."""

    sentence: str
    least: int
    most: int
    unless: str = "(?!)"


_AGES = r"years?|old|older|younger|ages?|aged|born|birthday|months?|annual\w*"
_LENGTHS = r"far|distance|miles?|k?m|cm|\w*met(?:er|re)s?|feet|foot|yards?|blocks?|speed|mph|fast|long|tall|high|height"
_TIMES = "time|long|hours?|minutes?|mins?|seconds?|[ap]\\.?m|late|early"
_PEOPLE = (
    r"people|persons?|everyone|family|friends?|cousins?|children|kids|guests?|shar\w+|among|each get|workers?|staff"
)
_PETS = "pets?|animals?|fish|goldfish|legs|cats?|dogs?|feeds?|tanks?|creatures"

_HOMES = r"floors?|stor(?:e?ys?|ies)|building|house|home|farm\w*|garden|yard|stairs"
_NEW = f"{_AGES}|new|opens|opened|buys?|bought|toy"
_DEGREES = r"degrees?|temperature|warm\w*|cold\w*|hot|snow\w*|ice|angles?|C|F"

_OF_CHILD = Aside("{} has/had a cousin who is/was # years old.", 4, 19, _AGES)
_OF_PERSON = (
    Aside("{} lives/lived # kilometres from the sea.", 12, 95, _LENGTHS),
    Aside("{} lives/lived in a building with # floors.", 3, 14, _HOMES),
    Aside("{} has/had lived in the same town for # years.", 3, 9, _AGES),
    Aside("{} has/had # cousins.", 3, 14, _PEOPLE),
    Aside("{} has/had a cat that is/was # years old.", 2, 14, f"{_AGES}|{_PETS}"),
)
_BUSINESSES = "shop|store|bakery|library|cafe|café|restaurant|museum|zoo|cinema|theat(?:er|re)|factory|hotel|market"
_BUSINESSES += "|school|cafeteria|canteen|shelter|supermarket|bookshop|bookstore|aquarium|stall|garage|gym"
_PLACES = f"{_BUSINESSES}|farm|park|orchard|stadium|pond|lake|beach|hall|warehouse|pool|camp|village|lot"
_WORKERS = "farmer|baker|teacher|driver|gardener|shopkeeper|chef|cook|painter|builder|carpenter|librarian|florist"
_WORKERS += "|tailor|coach|man|woman|trader|plumber|grocer|vendor|waiter|worker|cyclist|runner|artist|salesman|seller"
_MACHINES = "bus|car|truck|lorry|van|train|boat|ship|ferry|plane|machine|printer|bike|bicycle|pump|elevator|lift"
_MACHINES += "|canoe|scooter|tractor|robot|phone|computer"
_SHAPES = "triangle|rectangle|square|circle|parallelogram|trapezium|trapezoid|pentagon|hexagon"
_OF_NARRATOR = (
    Aside("I live/lived # kilometres from the sea.", 12, 95, _LENGTHS),
    Aside("My cousin is/was # years old.", 4, 19, _AGES),
    Aside("My cat is/was # years old.", 2, 14, f"{_AGES}|{_PETS}"),
)
_OF_SETTING = (
    (_BUSINESSES, Aside("The {} has/had been open for # years.", 3, 40, _NEW)),
    (_PLACES, Aside("The {} is/was # kilometres from the nearest station.", 2, 15, _LENGTHS)),
    (_WORKERS, Aside("The {} is/was # years old.", 24, 63, _AGES)),
    (f"{_MACHINES}|tree|tank|fence|bridge|dog|cat|horse", Aside("The {} is/was # years old.", 3, 14, _NEW)),
    ("classroom|room|hall|kitchen|office", Aside("The {} has/had # windows.", 3, 9, r"windows?|walls?|paint\w*")),
    (_SHAPES, Aside("The {} was drawn # days ago.", 2, 9, "days?|draws?|drawn|drew|town|village|market|wire|park")),
    ("class", Aside("The teacher of the {} is/was # years old.", 24, 63, f"{_AGES}|teachers")),
    ("team|club|choir|band|company|charity", Aside("The {} was started # years ago.", 3, 40, f"{_AGES}|new")),
    ("garden|field|park|playground|farm|orchard", Aside("The {} has/had # gates.", 2, 6, r"gates?|fenc\w+|around")),
    ("book|novel|recipe", Aside("The {} was written # years ago.", 3, 60, f"{_AGES}|writes?|wrote|exercise")),
    (
        "basket|jar|vase|shelf|bucket|rug|table|desk|hose|ladder|bookcase|album",
        Aside("The {} was bought # years ago.", 2, 9, _NEW),
    ),
)
"""Nouns, and what can be said of one when the story has only one."""
_OF_ACTIVITY = (
    ("bakes?|baked|baking", Aside("The oven is/was set to # degrees.", 160, 220, _DEGREES)),
    ("buys|bought|shopping", Aside("The trip to the shops takes/took # minutes.", 10, 45, f"{_TIMES}|trips?|online")),
    ("costs?|sells|sold|price", Aside("The nearest market is/was # kilometres away.", 2, 15, f"{_LENGTHS}|market")),
    ("party|concert|wedding|picnic", Aside("The planning took # days.", 3, 14, f"{_TIMES}|days?|weeks?|plans?")),
)
_OF_ANY_STORY = (
    Aside("It is/was # degrees outside.", 14, 29, _DEGREES),
    Aside("The nearest town is/was # kilometres away.", 3, 40, f"{_LENGTHS}|towns?|city"),
    Aside("The nearest bus stop is/was # minutes away.", 3, 15, f"{_TIMES}|bus\\w*|trains?|cars?|planes?"),
)
_ABSTRACT = (
    rf"(?<!same )(?<!equal )numbers?(?! of [a-z]{{3}})|sum(?! of (?:money|rs|{CURRENCY}))"
    r"|product|digits?|integers?|angles?"
    rf"|(?:{_SHAPES}|cube)(?= (?:is|has|with|of|whose)\b|[.,?'])|equation|quotient|remainder|multiples?|factors?"
)
"""Signs of a puzzle about numbers or shapes, as against "the number of pens" and "a square patio"."""
_VAGUE = "things|items|objects|pieces|belongings|they|their|them|we|together|both|everyone|everything|all the|average"


def add_distractor(draft: Draft, random: Random) -> Draft | None:
    """Add a sentence about the story's people, things or setting."""
    could_join_a_list = any(OPERATORS[name].rest for name in draft.operators - {"both", "ratio"})
    if not draft.questions or could_join_a_list:
        return None
    sources = [list(_about_things(draft, random)), list(_about_people(draft)), list(_about_setting(draft))]
    sources = [
        [(aside, places) for aside, places in found if places and not draft.has(aside.unless)] for found in sources
    ]
    options = random.choice([found for found in sources if found] or [_about_anything(draft)])
    if not options:
        return None
    aside, places = random.choice(options)
    taken = {draft.answer, *(amount.value for amount in draft.amounts)}
    values = [value for value in range(aside.least, aside.most + 1) if value not in taken] or [aside.most + 1]
    value = random.choice(values)
    draft, mark = draft.with_amount(Amount(Fraction(value), str(value)))
    sentence = re.sub(r"(\w+)/(\w+)", r"\2" if is_past(draft.masked) else r"\1", aside.sentence).replace("#", mark)
    place = random.choice(places)
    return draft.spliced(place, place, sentence.lower() if draft.original.body.islower() else sentence)


Options = Iterator[tuple[Aside, list[int]]]
"""Sentences, each with the places where it could go."""


def _facts(draft: Draft) -> tuple[str, ...]:
    return draft.sentences[: draft.questions[0]]


def _gaps(draft: Draft, after: str, pronouns_hold: bool) -> list[int]:
    """The places, after some words have come up, where a new sentence parts no word from what it points back at."""
    return [
        place
        for place in range(1, draft.questions[0] + 1)
        if draft.sentences[place - 1].endswith((".", "!"))
        and has(after, " ".join(draft.sentences[:place]))
        and not _points_back(draft.sentences[place], pronouns_hold)
    ]


def _points_back(sentence: str, pronouns_hold: bool) -> bool:
    sentence = re.sub(r"\b(?:this|that) (?:morning|week|month|year|day)\b|\b(?:in|on|inside) it\b", "", sentence)
    is_personal = not pronouns_hold and has(SINGULAR_PRONOUNS, sentence)
    return is_personal or has(POINTERS, sentence) or not _names_what_it_counts(sentence)


def _names_what_it_counts(sentence: str) -> bool:
    """Tell "He eats 3 pears" from "He eats 3", "Each costs $2" and "How many are left?"."""
    counts = re.findall(rf"(?<!{CURRENCY})(?:{MARK}|[Hh]ow many)(?!%)((?: [a-z]+){{0,3}})", sentence)
    is_named = all(
        any(is_plural(word) and word not in ("does", "was", "has", "his") for word in words(c))
        or has("k?[gm]|cm|m?l|feet", c)
        for c in counts
    )
    return is_named and not re.search(r"\b[Ee]ach(?: (?:is|was|has|had|costs?|holds?|weighs?|gets?)\b|[.?,])", sentence)


def _filled(aside: Aside, subject: str) -> Aside:
    return aside._replace(sentence=aside.sentence.format(subject))


def _about_people(draft: Draft) -> Options:
    named = people(draft.masked)
    for name in dict.fromkeys([*named, *re.findall(rf"\b(?:{KIN})\b(?! [A-Z])", draft.masked)]):
        places = _gaps(draft, re.escape(name), pronouns_hold=name in named and pronouns_are_clear(draft))
        if draft.sentences[0].removeprefix("If ").startswith(name):
            places = places or ([] if len(named) > 1 else [0])
        is_adult = name not in named or " " in name
        yield from ((_filled(aside, name), places) for aside in (_OF_PERSON if is_adult else (*_OF_PERSON, _OF_CHILD)))
    yield from ((aside, _gaps(draft, "I|my", pronouns_hold=False)) for aside in _OF_NARRATOR)


def _about_setting(draft: Draft) -> Options:
    for settings, aside in _OF_SETTING:
        found = re.findall(
            rf"\b(?:[Aa]n?|[Tt]he|[Hh]is|[Hh]er|\w+'s) (?:[a-z]+ )?({settings})\b(?: ([a-z]+))?", draft.masked
        )
        if not found:
            continue
        noun, following = found[0]
        is_head = not following or is_verb(following) or has(f"{PREPOSITIONS}|and|there", following)
        if is_head and not draft.has(rf"{noun}e?s|(?:each|every|per|another|other|second) {noun}"):
            yield _filled(aside, noun), _gaps(draft, noun, pronouns_hold=True)


def _about_things(draft: Draft, random: Random) -> Options:
    """What one person has, when the question counts one sort of thing that this person has: the hardest to ignore."""
    name = only_person(draft)
    question = draft.sentences[draft.questions[0]]
    asked = re.match(rf"How many (?:more )?([a-z]+) (?:does|did|will) (?:he|she|{re.escape(name or '')}) ", question)
    noun = nouns().get(asked[1]) if asked else None
    if not name or not noun or not noun.group.are_goods or len(draft.questions) > 1 or draft.has(f"{_VAGUE}|{LINKS}"):
        return
    if draft.has("fruits?|vegetables|flowers|treats|snacks|supplies|clothes|collection|kinds?|types?"):
        return
    places = _gaps(draft, noun.many, pronouns_hold=True)
    places = [place for place in places if all(map(_names_what_it_counts, draft.sentences[place:]))]
    for other in siblings(noun, draft.masked)[:2]:
        yield Aside(f"{name} also has/had # {other.many}.", 2, 24), places
    if (pronoun := people(draft.masked)[name]) and not draft.has("each|every|than|neighbou?r"):
        (opposite,) = set(PRONOUNS) - {pronoun}
        neighbour = new_name(opposite, draft.masked, random)
        if not draft.has(PRONOUNS[opposite]):
            yield Aside(f"{neighbour}, who lives/lived next door, has/had # {noun.many}.", 2, 40), places


def _is_story(draft: Draft) -> bool:
    """Whether it tells of things or money, unlike a bare sum, a change of units or a puzzle about numbers."""
    counted = re.findall(rf"{MARK}[ -]([a-z]+)", draft.masked)
    is_concrete = re.search(CURRENCY, draft.masked) or any(
        is_plural(word) or has(f"{UNITS}|foot|inch", word) for word in counted if not has("times|plus|minus|less", word)
    )
    length = len(words(draft.masked))
    is_told = length >= 12 and bool(_facts(draft))
    return (is_told or (length >= 8 and bool(is_concrete))) and not draft.has(_ABSTRACT)


def _about_anything(draft: Draft) -> list[tuple[Aside, list[int]]]:
    """Scene-setting for a story that has nothing better, but not for a bare sum or a puzzle about numbers."""
    if not _is_story(draft):
        return []
    places = _gaps(draft, r"\w+", pronouns_hold=True)[-1:]
    fitting = [
        (aside, places) for cue, aside in _OF_ACTIVITY if places and draft.has(cue) and not draft.has(aside.unless)
    ]
    return fitting or [(aside, [0]) for aside in _OF_ANY_STORY if not draft.has(aside.unless)]
