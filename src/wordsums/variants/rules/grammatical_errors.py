"""Grammatical errors of the sort that learners make. None of them changes a tense, a number or who does what."""

import re
from collections.abc import Iterator
from random import Random

from wordsums.english.first_names import NAMES
from wordsums.english.grammar import is_plural, is_verb, verbs
from wordsums.english.inflecting import plural, singular
from wordsums.variants.rules.draft import MARK, Draft

Error = tuple[tuple[int, int], str]
"""The span of a word in a sentence, and what takes its place."""

_MAX_ERRORS = 3
_SUBJECT = "|".join(["[Hh]e", "[Ss]he", *NAMES["he"], *NAMES["she"]])
_DISAGREEING = {"is": "are", "are": "is", "was": "were", "were": "was", "does": "do"}
_PLURAL_MATTERS = ("times", "equals", "always", "towards", "means", "yes", "this", "his")


def add_errors(draft: Draft, random: Random) -> Draft | None:
    """Make up to three grammatical errors, each in a word of its own."""
    errors = [
        (place, error)
        for place, sentence in enumerate(draft.sentences)
        for find in (_wrong_agreement, _lost_plural, _lost_helper, _lost_article)
        for error in find(sentence)
    ]
    if not errors:
        return None
    chosen = random.sample(errors, random.randint(1, min(_MAX_ERRORS, len(errors))))
    sentences = list(draft.sentences)
    for place, ((start, end), wrong) in sorted(chosen, reverse=True):
        sentences[place] = sentences[place][:start] + wrong + sentences[place][end:]
    return draft.with_sentences(sentences)


def _wrong_agreement(sentence: str) -> Iterator[Error]:
    """As in "Tom have" and "there is 5". "Tom cuts" stays, since "Tom cut" is in the past."""
    for match in re.finditer(rf"\b(?:{_SUBJECT}|[Tt]here|[Tt]hey) ([a-z]+)(?= )", sentence):
        word, verb = match[1], verbs().get(match[1])
        if word in _DISAGREEING:
            yield match.span(1), _DISAGREEING[word]
        elif verb and word == verb.third and verb.base != verb.past:
            yield match.span(1), verb.base


def _lost_plural(sentence: str) -> Iterator[Error]:
    """As in "5 apple". A short word may be a unit's symbol, as "ms" is."""
    for match in re.finditer(rf"{MARK} ([a-z]{{4,}})(?![\w'-])", sentence):
        word = match[1]
        is_noun = is_plural(word) and not is_verb(word) and word not in _PLURAL_MATTERS
        if is_noun and singular(word) != word and plural(singular(word)) == word:
            yield match.span(1), singular(word)


def _lost_helper(sentence: str) -> Iterator[Error]:
    """As in "How many apples he have?". "Did" stays, since it holds the tense."""
    pattern = rf"\b[Hh]ow (?:many|much)(?: [a-z]+){{0,3}}?( do(?:es)?) (?:{_SUBJECT}|they|we|you|I)\b"
    for match in re.finditer(pattern, sentence):
        yield match.span(1), ""


def _lost_article(sentence: str) -> Iterator[Error]:
    """As in "in box". A plural keeps its article, since "from the boxes" names certain ones."""
    for match in re.finditer(r"\b(?:in|on|at|from|into)( the) ([a-z]+)", sentence):
        if not is_plural(match[2]):
            yield match.span(1), ""
