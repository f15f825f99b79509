"""The same facts in another order: the question first, and sentences joined, split or moved."""

import re
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from wordsums.english.grammar import (
    DETERMINERS,
    LINKS,
    POINTERS,
    PREPOSITIONS,
    SEQUENCE,
    SINGULAR_PRONOUNS,
    TIME_PHRASE,
    is_plural,
    is_verb,
    verbs,
    words,
)
from wordsums.units.patterns import CURRENCY
from wordsums.variants.rules.draft import MARK, Draft, capital, has
from wordsums.variants.rules.people import KIN, TITLES, only_person, people, pronouns_are_clear
from wordsums.variants.rules.things import nouns

_ASKS = r"(?i:how|what|find|calculate|work out)\b"
_OPENERS = (
    f"{DETERMINERS}|{PREPOSITIONS}|{POINTERS}|{SEQUENCE}|{_ASKS}|he|she|we|you|there|some|all|half|together|altogether"
    "|yesterday|today|last|of|out|only|exactly|twice"
)
_ORDERED = {"both", "next", "next_terms", "term"}
_TOTAL = "in all|altogether|in total"
_MAX_WORDS = 42
"""A joined sentence is no longer than this."""


def reorder(draft: Draft, random: Random) -> Draft | None:
    """Make one change of order, unless later questions or the answer itself rest on the order."""
    if draft.part_labels or len(draft.questions) > 1 or draft.operators & _ORDERED:
        return None
    rules = [_question_first, _condition_from_fact, _moved_condition, _joined, _split, _swapped, _moved_phrase]
    random.shuffle(rules)
    for rule in rules:
        if options := list(rule(draft)):
            return random.choice(options)
    return None


def lowered(sentence: str, draft: Draft) -> str | None:
    """A sentence as it is written after other words, or None if its first word might be a name."""
    first = re.match(r"[A-Z][\w]*", sentence)
    if not first:
        return sentence
    word, text = first[0], draft.masked
    if re.match(r"\w+ (?:\d|[A-Z]\b)", sentence) and not re.fullmatch(_OPENERS, word.lower()):
        return sentence
    if word in people(text) or re.fullmatch(f"I|{TITLES}|{KIN}", word) or re.search(rf"[a-z,] {word}\b", text):
        return sentence
    is_common = re.fullmatch(_OPENERS, word.lower()) or re.search(rf"\b{word.lower()}\b", text)
    return sentence[0].lower() + sentence[1:] if is_common or (word.lower() in nouns() and is_plural(word)) else None


def stated_condition(draft: Draft) -> Draft | None:
    """Turn "If she eats 2, how many are left?" into a fact and a question."""
    if parts := _condition(draft):
        place, condition, question = parts
        if not has(f"{LINKS}|were|would|had|instead|only", f"{condition} {question}"):
            return draft.spliced(place, place + 1, f"{capital(condition)}.", capital(question))
    return None


def _condition(draft: Draft) -> tuple[int, str, str] | None:
    if len(draft.questions) == 1:
        (place,) = draft.questions
        if match := re.fullmatch(rf"If ([^?]+?),(?: then)? ({_ASKS}[^,]+[?.])", draft.sentences[place]):
            return place, match[1], match[2]
    return None


def _clause(sentence: str, draft: Draft) -> str | None:
    """A simple statement without its full stop, fit to follow "if" or "and"."""
    found = words(sentence)
    is_simple = re.fullmatch(r"[^,;:?!\"()=]+(?<!\.\w)\.", sentence) and not has(
        f"{LINKS}|and then|[A-Z]\\. \\w+", sentence
    )
    is_command = sentence[0].isalpha() and bool(found) and (found[0] in verbs() or found[0] in ("and", "let", "round"))
    if not is_simple or is_command or not any(map(is_verb, found)):
        return None
    return lowered(sentence[:-1], draft)


def _is_short(*parts: str) -> bool:
    return sum(len(part.split()) for part in parts) <= _MAX_WORDS


def _plain_question(draft: Draft) -> int | None:
    """The place of the only question, if it follows the facts and sets no condition."""
    if len(draft.questions) == 1 and (place := draft.questions[0]) > 0:
        question = draft.sentences[place]
        if re.fullmatch(rf"{_ASKS}[^,:]+(?<!\.\w)[?.]", question) and not has(LINKS, question):
            return place
    return None


def _with_name_first(question: str, facts: list[str], draft: Draft) -> tuple[str, list[str]] | None:
    """Name the person in a question that will come first, and use a pronoun in the fact that follows it."""
    name = only_person(draft)
    pronoun = people(draft.masked)[name] if name else None
    if name and not has(name, question) and (found := re.search(rf"\b(?:{SINGULAR_PRONOUNS})\b", question)):
        if found[0] not in ("he", "she"):
            return None
        question = question[: found.start()] + name + question[found.end() :]
    is_named = name is not None and has(name, question)
    if has(f"{POINTERS}|then|next|instead|again|too|also|now that", question) or (
        has(SINGULAR_PRONOUNS, question) and not is_named
    ):
        return None
    if is_named and pronoun and re.match(rf"{name} (?!and\b)", facts[0]):
        facts = [pronoun + facts[0].removeprefix(str(name)), *facts[1:]]
    return question, facts


def _question_first(draft: Draft) -> Iterator[Draft]:
    place = _plain_question(draft)
    if place is None or not all(fact.endswith(".") for fact in draft.sentences[:place]):
        return
    question, facts = draft.sentences[place], list(draft.sentences[:place])
    if moved := _with_name_first(question, facts, draft):
        yield draft.spliced(0, place + 1, moved[0], *map(capital, moved[1]))
    clauses = [clause for fact in facts if (clause := _clause(fact, draft))]
    if not len(clauses) == place <= 3 or not _is_short(question, *facts) or re.match(rf"(?:{SEQUENCE})\b", clauses[0]):
        return
    is_clear = pronouns_are_clear(draft) or not has(SINGULAR_PRONOUNS, " ".join(clauses))
    if is_clear and (moved := _with_name_first(question, clauses, draft)):
        question, (*others, last) = moved
        link = ", and " if len(others) > 1 or has("and", " ".join(clauses)) else " and "
        listed = ", ".join(others) + link + last if others else last
        yield draft.spliced(0, place + 1, f"{question[:-1]} if {listed}{question[-1]}")


def _condition_from_fact(draft: Draft) -> Iterator[Draft]:
    place = _plain_question(draft)
    if place is None or not (clause := _clause(draft.sentences[place - 1], draft)) or not re.search(MARK, clause):
        return
    clause = re.sub(r"^(then|now|later) (he|she|they) (?!is|are|was|were)", r"\2 \1 ", clause)
    question = draft.sentences[place]
    if not re.match(rf"(?:{SEQUENCE})\b", clause) and _is_short(clause, question):
        yield draft.spliced(place - 1, place + 1, f"If {clause}, {question[0].lower()}{question[1:]}")
        if (
            place > 1
            and not has(POINTERS, f"{clause} {question}")
            and (only_person(draft) or not has(SINGULAR_PRONOUNS, f"{clause} {question}"))
        ):
            yield draft.spliced(place - 1, place + 1, f"{question[:-1]} if {clause}{question[-1]}")


def _moved_condition(draft: Draft) -> Iterator[Draft]:
    if stated := stated_condition(draft):
        yield stated
    if parts := _condition(draft):
        place, condition, question = parts
        if not has("if", question) and (moved := _with_name_first(question, [condition], draft)):
            question, (condition,) = moved
            yield draft.spliced(place, place + 1, f"{capital(question[:-1])} if {condition}{question[-1]}")
    for place in draft.questions:
        if match := re.fullmatch(rf"({_ASKS}[^,]+?),? if ([^,]+)([?.])", draft.sentences[place]):
            question, condition, stop = match.groups()
            if place or not has(f"{POINTERS}|{SINGULAR_PRONOUNS}", condition):
                yield draft.spliced(place, place + 1, f"If {condition}, {question[0].lower()}{question[1:]}{stop}")


def _pairs_of_facts(draft: Draft) -> Iterator[tuple[int, str, str]]:
    """Neighbouring simple statements before the first question: a place, and the two as clauses."""
    clauses = [_clause(sentence, draft) for sentence in draft.sentences[: min(draft.questions, default=0)]]
    for place, (first, second) in enumerate(pairwise(clauses)):
        if first and second:
            yield place, first, second


def _joined(draft: Draft) -> Iterator[Draft]:
    for place, first, second in _pairs_of_facts(draft):
        if not has("and", f"{first} {second}") and _is_short(first, second):
            yield draft.spliced(place, place + 2, f"{capital(first)}, and {second}.")


def _split(draft: Draft) -> Iterator[Draft]:
    for place, sentence in enumerate(draft.sentences[: min(draft.questions, default=0)]):
        match = re.fullmatch(rf"([^,]*{MARK}[^,]*?),? and ((he|she|they|[A-Z][a-z]+) (\w+) [^,]*{MARK}.*)", sentence)
        if not match or has(f"{LINKS}|that|says?|said|each|every", sentence) or not is_verb(match[4]):
            continue
        first = match[1]
        has_scope = has(PREPOSITIONS, first.split()[0]) or has(TIME_PHRASE, sentence)
        if not has_scope and not first.split()[-1][0].isupper() and any(map(is_verb, words(first))):
            yield draft.spliced(place, place + 1, f"{first}.", capital(match[2]))


def _swapped(draft: Draft) -> Iterator[Draft]:
    """Exchange parallel facts, such as "Ann has 3 pens. Bo has 4 pens.", or the two items of "3 cats and 4 dogs"."""
    bound = f"{POINTERS}|{SEQUENCE}|{SINGULAR_PRONOUNS}|more|fewer|less|than|as|another|each|every|of"
    if draft.has("respectively|former|latter|first|second|last|ratio|order"):
        return
    for place, first, second in _pairs_of_facts(draft):
        shapes = [re.fullmatch(rf"(.+?) (\w+) {CURRENCY}?{MARK}((?: [a-z]+)*)", clause) for clause in (first, second)]
        one, other = shapes
        if not one or not other or has(bound, f"{first} {second}") or not is_verb(one[2]):
            continue
        if one.group(2, 3) == other.group(2, 3) and not has(f"{SINGULAR_PRONOUNS}|it", draft.sentences[place + 2]):
            yield draft.spliced(place, place + 2, draft.sentences[place + 1], draft.sentences[place])
    item = rf"{MARK}(?: [a-z]+){{1,2}}?"
    for place, sentence in enumerate(draft.sentences[:-1]):
        match = re.search(rf"(?<=[a-z] )({item}) and ({item})(?=\.$| (?:in|on) (?:the|a|his|her) \w+\.$)", sentence)
        if not match or has(f"{bound}|{PREPOSITIONS}|{_UNIT_PARTS}", match[0]) or has("between", sentence):
            continue
        are_things = all(is_plural(part.split()[-1]) and not is_verb(part.split()[1]) for part in match.groups())
        if are_things and not has(POINTERS, draft.sentences[place + 1]):
            swapped = f"{sentence[: match.start()]}{match[2]} and {match[1]}{sentence[match.end() :]}"
            yield draft.spliced(place, place + 1, swapped)


_UNIT_PARTS = "hours|minutes|seconds|days|months|cents|inches|ounces|grams|(?:centi|milli)\\w+"
"""The second halves of measures such as "2 hours and 10 minutes"."""


def _moved_phrase(draft: Draft) -> Iterator[Draft]:
    """Move "on Monday" or "in all" to the other end of its sentence."""
    for place, sentence in enumerate(draft.sentences):
        is_question = place in draft.questions
        phrase = _TOTAL if is_question else TIME_PHRASE
        if has(f"{LINKS}|and|than|as|from|of|for|by|until|that" if not is_question else f"{LINKS}|than|each", sentence):
            continue
        if match := re.fullmatch(rf"((?i:{phrase})),? ([^,']+)([.?])", sentence):
            opening, rest, stop = match.groups()
            if re.match(rf"{_ASKS}|he |she |they |there |the |[A-Z]", rest) and not has(SEQUENCE, rest):
                yield draft.spliced(place, place + 1, f"{capital(rest)} {opening[0].lower()}{opening[1:]}{stop}")
        elif match := re.fullmatch(rf"([^,]+) ({phrase})([.?])", sentence):
            rest = lowered(match[1], draft)
            if (
                rest
                and not re.match(rf"(?:{SEQUENCE}|{PREPOSITIONS})\b", rest)
                and (is_question or not has("to", rest))
            ):
                yield draft.spliced(place, place + 1, f"{capital(match[2])}, {rest}{match[3]}")
