"""The multiple-choice options that end a problem."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase

from wordsums.text.sentences import is_question, question_of, sentences
from wordsums.text.tracked import Span

_MOST_WORDS, _MOST_WORDS_OF_A_STATEMENT = 7, 25
_WORD = re.compile(r"[^\s+×÷=*-]+")
_HAS_WORDS, _HAS_WORDS_OR_BLANK = re.compile(r"[a-z]{3}"), re.compile(r"[a-z]{3}|[?_]|.=$")
_LETTERED = r"(?<![^\s?:;,.|])(?:[(\[]({0})[)\]]|({0})(?: ?\)|[.:](?![mM]\b)| [-=] )) ?"
_CAPITAL = re.compile(_LETTERED.format("[A-HJK]"))
_LAYOUTS: list[tuple[re.Pattern[str], Sequence[str], int]] = [
    (_CAPITAL, "ACBD", 4),  # in two columns
    (_CAPITAL, "ABCDEFGH", 2),
    (_CAPITAL, "FGHJK", 4),
    (re.compile(_LETTERED.format("[a-h]")), "acbd", 4),
    (re.compile(_LETTERED.format("[a-h]")), "abcdefgh", 2),
    (re.compile(_LETTERED.format("i{1,3}|iv|v")), ["i", "ii", "iii", "iv", "v"], 3),
    (re.compile(r"(?<![^\s?:;])(?:\(([1-8])\)|([1-8])(?:\)|\.(?= ))) ?"), "12345678", 2),
    (re.compile(r"(?<=\n)([A-H]) (?:\| )?"), "ABCDEFGH", 2),
    (re.compile(r"(?<=\s)([A-H]) "), "ABCDEFGH", 3),
]
"""The pattern of a mark, the labels in order, and the fewest options."""
_HEADING = re.compile(
    r"\(?\b(?:options|(?:answer )?choices|(?:choose|select|circle|pick)(?: one| from| an answer)?) ?[:.]\s*$", re.I
)
_LIST = re.compile(r"\(?\b(?:options|choices|choose(?: from| one)?) ?:\s?(.{1,300})\Z", re.IGNORECASE | re.DOTALL)
_LIST_GAP = re.compile(r"\s?[;|\n]\s?|, (?:or )?| or | / ")
_RING = re.compile(r"(?<=\n)[○◯⚪❍] ?")
_RUNS_ON = re.compile(
    r"\b(?:of|for|in|on|by|with|if|when|from|after|the|find|calculate|out|simplify|evaluate|solve):?$", re.I
)
_EXERCISE = re.compile(r"(?!what|how|which|who)[a-z]+ (?:out |down |in )?(?:each|these|the following)\b", re.IGNORECASE)
_CONDITION = re.compile(r"(?:in|on|at|if|for|after) ")
_ASKS_IN_WORDS = re.compile(r"\b(?:how|what|which|who)\b|[a-z]{3}[^?]{0,80}\?", re.IGNORECASE)
_NEEDS_OPTIONS = re.compile(
    r"(?<!, )\bwhich\b(?<!\bof which)|, which\b.*\?|\b(?:choose|select|circle|tick) (?:the|all|an?|one|two|every)\b"
    r"|\bof the following\b",
    re.I,
)
_ASKS_FOR_METHOD = re.compile(
    r"\b(?:number sentence|expression|equation|calculation)s?\b[^?]{0,30}?"
    r"\b(?:shows?|represents?|used?|match(?:es)?|describes?|models?|gives?|tells?|finds?|solves?|fits?)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Option:
    """One of the answers that a problem offers. Its label is a capital letter, or a digit."""

    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Offer:
    """Where a text's stem ends, and the options after it with their spans."""

    stem_end: int
    options: tuple[Option, ...]
    spans: tuple[Span, ...]


def find_options(lines: str) -> Offer | None:
    """The options that end a text, unless they are the parts of its question."""
    for start, labels, spans in (*_labelled(lines), *_listed(lines)):
        stem = _HEADING.sub("", lines[:start]).rstrip()
        spans = [_trimmed(lines, span) for span in spans]
        texts = [" ".join(lines[slice(*span)].split()) for span in spans]
        if stem and _are_options(" ".join(stem.split()), texts, could_be_parts=not labels[0].isupper()):
            order = sorted(range(len(spans)), key=lambda place: labels[place])
            options = tuple(Option(labels[place].upper(), texts[place]) for place in order)
            return Offer(len(stem), options, tuple(spans[place] for place in order))
    return None


def without_labels(options: tuple[str, ...]) -> tuple[str, ...]:
    """Options that were stored apart, without the "A." and "B." that each may begin with."""
    marks = [
        re.match(_LETTERED.format(label), option, re.I) for option, label in zip(options, ascii_uppercase, strict=False)
    ]
    return (
        tuple(option[mark.end() :] for option, mark in zip(options, marks, strict=False) if mark)
        if all(marks)
        else options
    )


def needs_options(stem: str) -> bool:
    """Whether the question is about its options, as "Which is prime?" is, and cannot be answered without them."""
    question = _asked(stem)
    is_about_story = _ASKS_FOR_METHOD.search(question) and len(sentences(stem)) > 1
    return bool(_NEEDS_OPTIONS.search(question)) and not is_about_story


def _asked(stem: str) -> str:
    """The question, which a sentence with a blank may follow: "Which sign is missing? 5 ___ 7"."""
    question = question_of(stem) or stem
    return stem[sentences(stem)[-2:][0][0] :] if "___" in question else question


def _labelled(lines: str) -> Iterator[tuple[int, Sequence[str], list[Span]]]:
    for pattern, labels, fewest in _LAYOUTS:
        marks: list[re.Match[str]] = []
        for mark in pattern.finditer(lines):
            label = mark[mark.lastindex or 0]
            if label == labels[0]:
                marks = [mark]
            elif marks and label in list(labels[len(marks) : len(marks) + 1]):
                marks.append(mark)
        if len(marks) >= fewest and not _are_names(lines, marks):
            ends = [*(mark.start() for mark in marks[1:]), len(lines)]
            yield marks[0].start(), labels, [(mark.end(), end) for mark, end in zip(marks, ends, strict=True)]


def _are_names(lines: str, marks: list[re.Match[str]]) -> bool:
    """As in "Bus A: 30 seats, Bus B: 40 seats" and "Find a + b. a = 5, b = 7"."""
    stem, second_mark = lines[: marks[0].start()], marks[1][0]
    if "=" in second_mark or ":" in second_mark:
        is_mentioned = re.search(rf"(?<![a-zA-Z°]){second_mark[0]}\b|\ba{second_mark[0]}\b", stem)
        if is_mentioned or ("=" in second_mark and "?" not in stem):
            return True
    first, second = (lines[: mark.start()].lower().split(" ")[-2:][0].split("\n")[-1] for mark in marks[:2])
    return first == second and first.isalpha() and lines[marks[0].start() - 1] == " " and marks[0][0][0] != "("


def _listed(lines: str) -> Iterator[tuple[int, Sequence[str], list[Span]]]:
    """Options without labels, after "Options:" or each after a ring to fill in. They are lettered in order."""
    if listed := _LIST.search(lines.rstrip(" \n.)")):
        start, end = listed.span()
        gaps = [(listed.start(1),) * 2, *(gap.span() for gap in _LIST_GAP.finditer(lines, listed.start(1), end))]
    else:
        gaps = [ring.span() for ring in _RING.finditer(lines)]
        start, end = gaps[0][0] if gaps else 0, len(lines)
    if 1 < len(gaps) <= len(ascii_uppercase):
        yield start, ascii_uppercase, [(gap[1], after[0]) for gap, after in pairwise([*gaps, (end, end)])]


def _trimmed(lines: str, span: Span) -> Span:
    text = lines[slice(*span)].rstrip(" \n,;|").removesuffix(" or").rstrip(",")
    text = text if text.lower().endswith(".m.") else text.rstrip(".")
    return span[0] + len(text) - len(text.lstrip()), span[0] + len(text)


def _are_options(stem: str, texts: list[str], could_be_parts: bool) -> bool:
    """Options are short and ask nothing, and the stem is a question without them."""
    last = stem[sentences(stem)[-1][0] :]
    is_which = bool(_NEEDS_OPTIONS.search(_asked(stem)))
    is_whole = last.endswith("?") and not could_be_parts and len(texts) > 2
    most_words = _MOST_WORDS_OF_A_STATEMENT if is_which or is_whole else _MOST_WORDS
    if not all(text and len(_WORD.findall(text)) <= most_words and not _ASKS_IN_WORDS.search(text) for text in texts):
        return False
    if is_which or is_whole:
        return True
    task = _HAS_WORDS if last.endswith("?") else _HAS_WORDS_OR_BLANK
    if any(is_question(text) and task.search(text) for text in texts):
        return False
    if last.endswith(".") and not question_of(stem):
        return False
    if not could_be_parts:
        return not _EXERCISE.match(last)
    is_bare_command = not re.search(r"\d|\?|_|\b(?:is|are|be|equals?|to|has|have):?$", stem)
    return not (_RUNS_ON.search(last) or _EXERCISE.match(last) or is_bare_command or _CONDITION.match(texts[0]))
