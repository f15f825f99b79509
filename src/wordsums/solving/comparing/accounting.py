"""Whether every word of an answer that has our value is accounted for. A word is in doubt until a rule allows it."""

import re
from difflib import get_close_matches

from wordsums.english.calendar import MONTHS, WEEKDAYS
from wordsums.english.first_names import GENDERS
from wordsums.english.grammar import is_plural, is_verb
from wordsums.english.synonyms import echoes, stem
from wordsums.solving.comparing.target import Target
from wordsums.solving.comparing.topic import FILLERS, HAVE, Topic, topic_of
from wordsums.text.stated.amounts import SIZES
from wordsums.text.stated.clauses import numerals_in, without_context, words_around_numbers
from wordsums.text.stated.directions import CHANGES, COMPARATIVE, comparison_in
from wordsums.text.stated.statement import Statement, respelt
from wordsums.text.stated.sums import with_signs
from wordsums.units.table import SPELLINGS

_CLAUSE_END = re.compile(r"[;,.] (?:so )?| so | with (?=\d)")
_CHANGE = "|".join(["by", *(way for scale in CHANGES for way in scale)])
_PAIR = re.compile(r"\b([a-z]+) and (?:\d+ |the )?([a-z]+)")
_LETTER_LABEL = re.compile(r"^([A-Za-z]) ?= ?")
_CHANGES_THE_AMOUNT = re.compile(rf"{COMPARATIVE}|extra|not|no|never|but|times|twice|double|triple|each|every|per|than")
_TELLING = {"time": ("after", "before", "by", "from", "or"), "ratio": ("all",)}
"""Fillers that change an answer of some kinds."""
_DIMENSIONS = frozenset().union(*map(echoes, ("length", "long", "wide", "tall", "deep", "heavy", "old", "far", "fast")))
_IN_A_REASON = frozenset(
    stem(word)
    for word in """yes yeah yep no nope true false y n t f not enough afford short need another more extra left spare
    change over too much many few little have cost total money but than same by buy get difference exactly divide
    evenly go times each per expensive under almost nearly""".split()  # noqa: SIM905
)
_VERDICTS = frozenset(("yes", "yeah", "yep", "no", "nope", "true", "false", "y", "n", "t", "f"))


def unaccounted_words(statement: Statement, target: Target) -> str | None:
    """What is wrong with the words of an answer, as the rest of a sentence that begins "The key"."""
    text = with_signs(respelt(statement.text))
    label = _LETTER_LABEL.match(text)
    words = [word for word in words_around_numbers(text[label.end() if label else 0 :]) if word not in FILLERS]
    if not words and not label and not (target.answer.kind in _TELLING and re.search("[a-z]{2} ", text)):
        return None
    topic = topic_of(target)
    if label and not _is_initial(label[1].lower(), topic, target):
        return f'calls its number "{label[1]}", which the question does not ask about.'
    is_worded = target.answer.kind in ("yes_no", "choice") and target.answer.words not in (*WEEKDAYS, *MONTHS)
    known = topic.echoes | topic.story | (_IN_A_REASON if is_worded else {HAVE})
    for word in (_corrected(word, target) for word in words):
        if word == "?":
            return "has a question mark."
        if stem(word) not in known and not _fits_the_answer(word, target):
            return f'has the word "{word}", which is not in the problem.'
    if is_worded:
        return _contradiction(text, topic, target) if target.answer.kind == "yes_no" else _other_measure(text, topic)
    words = _answering(text[label.end() if label else 0 :], statement, target)
    return (
        _off_topic(words, topic, target)
        or _leaves_out(words, topic, target)
        or _other_person(words, topic)
        or _other_things(statement, topic, target)
    )


def _is_initial(letter: str, topic: Topic, target: Target) -> bool:
    """Whether a letter may name the answer, as P does a perimeter."""
    initials = {word[0].lower() for asked in topic.asked for word in echoes(asked) - FILLERS}
    return letter in {"x", "n", "q", *initials} or (letter != "a" and letter in target.wording.words)


def _corrected(word: str, target: Target) -> str:
    """The problem's word, for a slip in typing it."""
    alike = [own for own in target.wording.words if own[0] == word[0]]
    is_slip = len(word) > 4 and word not in alike and not is_verb(word)
    return next(iter(get_close_matches(word, alike, n=1, cutoff=0.82)), word) if is_slip else word


def _fits_the_answer(word: str, target: Target) -> bool:
    """Whether a word is a comparison, which `sense` judges, or another name for our unit."""
    if re.fullmatch(f"{COMPARATIVE}|than", word):
        is_asked = comparison_in(target.wording.question) or "difference" in target.wording.question
        return bool(is_asked) or target.answer.kind in ("yes_no", "choice")
    if len(word) > 2 and target.answer.words.lower().startswith(word):  # "Mon"
        return True
    return word in SPELLINGS and SPELLINGS[word] in (target.unit, *target.wording.question_units)


def _answering(text: str, statement: Statement, target: Target) -> list[str]:
    """The words of the clauses that give the answer, and not those that give other numbers or context."""
    values = {*target.answer.numbers, *(amount.value for amount in statement.amounts)}
    clauses = [(own, {n.value for n in numerals_in(own)}) for own in _CLAUSE_END.split(without_context(text))]
    has_answer = any(numbers & values for _, numbers in clauses)
    kept = [clause for clause, numbers in clauses if numbers & values or not numbers or not has_answer]
    return [_corrected(word, target) for word in words_around_numbers(", ".join(kept))]


def _off_topic(words: list[str], topic: Topic, target: Target) -> str | None:
    """A sentence may use the story's other words only if it also says all that the question asks about."""
    stems = set(map(stem, words))
    said = [word for word in words if word not in FILLERS and not _fits_the_answer(word, target)]
    others = [word for word in said if stem(word) not in topic.echoes]
    missing = [word for word in topic.asked if stems.isdisjoint(echoes(word)) and not _goes_unsaid(word, others, topic)]
    things = set(map(stem, (target.unit_name or "").lower().split()))
    if all(word in topic.people or stem(word) == HAVE for word in others):
        missing = [word for word in missing if stem(word) not in things]
    telling = set(_TELLING.get(target.answer.kind, ())) - set(target.wording.question.split())
    others += [word for word in words if word in telling]
    for word in others:
        if not _is_context(word, missing, topic):
            return f'speaks of "{word}", and the question seems to ask about something else.'
    return None


def _leaves_out(words: list[str], topic: Topic, target: Target) -> str | None:
    """Whether a sentence has only the question's words, and lacks one that changes its sense."""
    question, stems = target.wording.question, set(map(stem, words))
    is_sentence = any(is_verb(word) and word not in FILLERS for word in words)
    if ("not" in words) != topic.is_negative and ("not" in words or (is_sentence and not _says_rest(stems))):
        return 'and the question differ by a "not".'
    if is_sentence and " than " in question and not _compares(words):
        return "gives an amount, and the question asks for a difference."
    is_state = not {"is", "was"}.isdisjoint(words) and not re.search(_CHANGE, " ".join(words))
    if is_state and "by how" in question and not _compares(words):
        return "gives an amount, and the question asks by how much it changes."
    for pair in _PAIR.findall(question):
        if set(pair) <= set(topic.asked) and sum(stem(word) in stems for word in pair) == 1 and not _compares(words):
            return f'speaks of only one of "{pair[0]}" and "{pair[1]}".'
    said, asked = comparison_in(" ".join(words)), comparison_in(question)
    if target.answer.kind == "list" and said and asked and said.is_up != asked.is_up:
        return "names the opposite order."
    return None


def _other_things(statement: Statement, topic: Topic, target: Target) -> str | None:
    """Whether the number counts other things of the question than ours, as "59 classes" does for their pupils."""
    noun = next((word for amount in statement.amounts[:1] for word in amount.words[:1]), "")
    things = frozenset().union(*map(echoes, (target.unit_name or "").lower().split()))
    if target.is_count and things and noun in topic.asked and is_plural(noun) and stem(noun) not in things:
        return f'counts "{noun}", and the question seems to ask about other things.'
    return None


def _goes_unsaid(word: str, others: list[str], topic: Topic) -> bool:
    """Whether an answer may leave out a word of the question although it has `others` of the story."""
    if word in ("long", "wide", "tall", "high", "deep", "heavy", "old", "far", "fast"):
        return _DIMENSIONS.isdisjoint(map(stem, others))
    is_replaced = any(other in topic.people for other in others)
    return stem(word) == HAVE or (word in topic.people and not is_replaced and not any(map(is_verb, others)))


def _is_context(word: str, missing: list[str], topic: Topic) -> bool:
    if _CHANGES_THE_AMOUNT.fullmatch(word) or word.removesuffix("s") in SIZES or word in FILLERS:
        return False
    if word in SPELLINGS or word.endswith("ly"):
        return False
    if stem(word) == HAVE:
        return not any(is_verb(own) and own != "left" for own in missing)
    return bool(topic.asked) and not missing


def _says_rest(stems: set[str]) -> bool:
    return not stems.isdisjoint(echoes("left"))


def _compares(words: list[str]) -> bool:
    return any(re.fullmatch(f"{COMPARATIVE}|extra|difference", word) for word in words)


def _other_person(words: list[str], topic: Topic) -> str | None:
    """Whether a sentence is about another person than the first whom the question names."""
    asked = [word for word in topic.asked if word in topic.people]
    if not (words and asked) or _compares(words) or "and" in words[:2]:
        return None
    gender = GENDERS.get(asked[0].capitalize())
    is_other = words[0] in asked[1:] or (words[0] in ("he", "she") and gender not in (None, words[0]))
    is_other |= words[0] in ("they", "both") and len(asked) == 1 and len(topic.people) > 1
    return "seems to be about another person than the question is." if is_other and words[0] != asked[0] else None


def _other_measure(text: str, topic: Topic) -> str | None:
    """Whether a choice is said to have more of other things than the question compares."""
    noun = re.search(r"\b(?:more|most|fewer|fewest) ([a-z]+)", text.lower())
    if noun and is_plural(noun[1]) and stem(noun[1]) not in topic.echoes:
        return f'compares "{noun[1]}", which the question does not ask about.'
    return None


def _contradiction(text: str, topic: Topic, target: Target) -> str | None:
    """Whether what follows a yes or a no repeats the question with the opposite sense."""
    words = words_around_numbers(text)
    if _VERDICTS.isdisjoint(words) or len(words) == 1:
        return None
    is_yes, is_denied = target.answer.words == "yes", ("not" in words) != topic.is_negative
    asked = [numeral.value for numeral in numerals_in(target.wording.question)]
    numbers = [numeral.value for numeral in numerals_in(text)]
    said = {stem(word) for word in words if word not in FILLERS | _VERDICTS | {"not"}}
    is_restated = said <= set(map(stem, topic.asked)) and set(numbers) <= set(asked) and not re.search("[=<>]", text)
    is_opposite = is_denied or not {"but", "if"}.isdisjoint(words) if is_yes else is_restated and not is_denied
    is_turned = is_restated and len(numbers) > 1 and numbers != asked
    return "begins rightly, but what follows seems to say otherwise." if is_opposite or is_turned else None
