"""The things that a story counts, and others that can stand in for them."""

import re
from functools import cache
from random import Random
from typing import NamedTuple

from wordsums.english.grammar import DETERMINERS, PREPOSITIONS, SEQUENCE, article, is_verb, words
from wordsums.english.inflecting import plural
from wordsums.english.noun_groups import GROUPS, Group
from wordsums.variants.rules.draft import MARK, Draft, capital, has


class Noun(NamedTuple):
    """A noun's two forms, and its group."""

    one: str
    many: str
    group: Group


_COLOURS = "red|blue|green|yellow|white|pink|purple|black|brown"
_NEUTRAL = "new|old|big|small|large|full|empty|identical|whole|same|other|first|second|third|last|bigger|smaller|larger"
"""Adjectives that suit one noun of a group as well as another."""
_BEFORE = (
    f"{MARK}|{DETERMINERS}|{PREPOSITIONS}|of|and|many|more|fewer|some|extra|remaining|total"
    r"|all|no|dozen|equal|several|enough|both|additional|\w+'s"
)
_AFTER = (
    f"{DETERMINERS}|{PREPOSITIONS}|{SEQUENCE}|of|and|or|as|do|does|did|altogether|equally|evenly|if|but|he|she|they"
)
_AFTER += "|would|should|could|must|away|together|today|yesterday|last|more|fewer|there|so|when|out|back|which|who|up"
_AFTER += "|while|because|until|about|around|through|along|down|apiece|daily|total|remaining|measures?|travels|covers"
_AFTER += "|containing|weighing|costing|holding|sitting|standing|waiting|available|i|we|you"
_NOUNS_TOO = "(?:store|pack|plant|order|stack|box|ship|colou?r|paint|print|count|cover|drink|drop|stick|roll|cut)s?"


@cache
def nouns() -> dict[str, Noun]:
    """The nouns of the groups, by each of their forms. A noun in two groups belongs to the first."""
    found: dict[str, Noun] = {}
    for group in GROUPS:
        for noun in members(group):
            found = dict.fromkeys((noun.one, noun.many), noun) | found
    return found


@cache
def members(group: Group) -> list[Noun]:
    """The nouns of one group."""
    return [Noun(one, one if group.is_stuff else plural(one), group) for one in group.nouns.split()]


_UNCLEAR = frozenset(
    "orange sweet candy chocolate donut rock stone pepper comic fair diner jumper peanut".split()  # noqa: SIM905
)
"""Nouns that are never swapped in."""


def siblings(noun: Noun, text: str) -> list[Noun]:
    """The nouns of the same group that are not in a text, even as part of a word, as "cards" is of "postcards"."""
    text = text.lower()
    endings = tuple(word for word in words(text) if len(word) > 3)
    others = [other for other in members(noun.group) if other.one not in _UNCLEAR and noun.one not in other.one]
    others = [other for other in others if not other.one.endswith(endings) and not other.many.endswith(endings)]
    return [other for other in others if other.one not in text and other.many not in text and other.one not in noun.one]


def swap_things(draft: Draft, random: Random) -> Draft | None:
    """Count other things of the same sort."""
    original = draft
    present = dict.fromkeys(nouns()[word] for word in re.findall(r"[a-z]+", draft.masked) if word in nouns())
    for noun in present:
        others = siblings(noun, f"{original.masked} {draft.masked}")
        if (
            others
            and _has_one_name(noun, original)
            and not original.has(noun.group.unless)
            and _is_plain_noun(noun, draft)
        ):
            draft = _swapped(draft, noun, random.choice(others))
    return None if draft is original else draft


def _has_one_name(noun: Noun, draft: Draft) -> bool:
    """Whether no other word may mean the same things: "seashells" and "shells", or "novels" and "books"."""
    forms = (noun.one, noun.many)
    found = set(words(draft.masked))
    others = found - set(forms)
    if any(word.endswith(forms) or (len(word) > 3 and noun.many.endswith(word)) for word in others):
        return False
    present = [other for other in members(noun.group) if found & {other.one, other.many}]
    if len(present) > 1 and draft.has(noun.group.general):
        return False
    facts = [sentence for place, sentence in enumerate(draft.sentences) if place not in draft.questions]
    is_only_asked = bool(facts) and not has("|".join(forms), " ".join(facts))
    return not is_only_asked or not draft.has(f"how many (?:more |whole |full )?{noun.many}")


def _is_plain_noun(noun: Noun, draft: Draft) -> bool:
    """Tell "5 apples" from "apple pie", "orange balloons", "she books" and "baseball caps"."""
    for sentence in draft.sentences:
        for match in re.finditer(r"\w+", sentence):
            if match[0].lower() in (noun.one, noun.many):
                before, after = sentence[: match.start()], sentence[match.end() :]
                is_one = match[0].lower() == noun.one
                if (before and not match[0].islower()) or before.endswith("-") or not _ends_phrase(after, is_one):
                    return False
                if not _is_unqualified(noun.group, before.lower().split(), is_one):
                    return False
    return True


def _ends_phrase(after: str, is_one: bool) -> bool:
    """Whether the text after a noun shows that it describes no other noun."""
    following = re.match(rf"[.,?!;:]|$| ([a-z]+)\b(?!-)| [A-Z]| {MARK}", after)
    if not following or not (word := following[1]):
        return bool(following)
    if is_one and word in ("and", "or"):
        return bool(re.match(rf" \w+ (?:(?:{DETERMINERS})\b|{MARK})", after))
    return has(_AFTER, word) or (is_verb(word) and not has(_NOUNS_TOO, word))


def _is_unqualified(group: Group, before: list[str], is_one: bool) -> bool:
    """Whether the words before a noun would suit the rest of its group."""
    adjectives = f"{_NEUTRAL}|{_COLOURS}" if group.any_colour else _NEUTRAL
    while before and re.fullmatch(adjectives, before[-1]):
        before = before[:-1]
    last = before[-1] if before else ""
    if is_one:
        is_measured = group.is_stuff and last in ("of", "much", "more", "less", "some")
        return is_measured or bool(re.fullmatch(rf"{DETERMINERS}|per|{MARK}|\w+'s", last))
    return not last or bool(re.fullmatch(_BEFORE, last)) or is_verb(last)


def _swapped(draft: Draft, old: Noun, new: Noun) -> Draft:
    def swap(match: re.Match[str]) -> str:
        word = new.one if match[2].lower() == old.one else new.many
        phrase = f"{article(word)} {word}" if match[1] else word
        return capital(phrase) if match[0][0].isupper() else phrase

    pattern = re.compile(rf"\b(an? )?({old.many}|{old.one})\b", re.IGNORECASE)
    return draft.reworded(lambda text: pattern.sub(swap, text))
