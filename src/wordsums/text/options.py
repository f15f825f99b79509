"""The multiple-choice options that end a problem."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from wordsums.text.sentences import is_question, question_of, sentences
from wordsums.text.tracked import Span

_MOST_WORDS, _MOST_WORDS_AFTER_WHICH = 7, 25
_LETTERED = r"(?<![^\s?:;,.|])(?:[(\[]({0})[)\]]|({0})(?: ?\)|[.:](?![mM]\b)| [-=] )) ?"
_LAYOUTS = [
    (re.compile(_LETTERED.format("[A-H]")), "ABCDEFGH", 2),
    (re.compile(_LETTERED.format("[a-h]")), "abcdefgh", 2),
    (re.compile(r"(?<![^\s?:;])(?:\(([1-8])\)|([1-8])(?:\)|\.(?= ))) ?"), "12345678", 2),
    (re.compile(r"(?<=\n)([A-H]) (?:\| )?"), "ABCDEFGH", 2),
    (re.compile(r"(?<=\s)([A-H]) "), "ABCDEFGH", 3),
]
"""The pattern of a mark, the labels in order, and the fewest options."""
_HEADING = re.compile(
    r"\(?\b(?:options|(?:answer )?choices|(?:choose|select|circle|pick)(?: one| from| an answer)?) ?[:.]\s*$", re.I
)
_LIST = re.compile(r"\(?\b(?:options|choices|choose(?: from| one)?) ?:\s?(.{1,300})\Z", re.IGNORECASE | re.DOTALL)
_LIST_ITEM = re.compile(r"(?:^|\s?[;|\n]\s?|, (?:or )?| or | / )")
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
            return Offer(len(stem), tuple(map(Option, labels.upper(), texts)), tuple(spans))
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
    question = question_of(stem) or stem
    is_about_story = _ASKS_FOR_METHOD.search(question) and len(sentences(stem)) > 1
    return bool(_NEEDS_OPTIONS.search(question)) and not is_about_story


def _labelled(lines: str) -> Iterator[tuple[int, str, list[Span]]]:
    for pattern, labels, fewest in _LAYOUTS:
        marks: list[re.Match[str]] = []
        for mark in pattern.finditer(lines):
            label = mark[mark.lastindex or 0]
            if label == labels[0]:
                marks = [mark]
            elif marks and label == labels[len(marks) : len(marks) + 1]:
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


def _listed(lines: str) -> Iterator[tuple[int, str, list[Span]]]:
    if listed := _LIST.search(lines.rstrip(" \n.)")):
        gaps = [gap.span() for gap in _LIST_ITEM.finditer(listed[1])]
        ends, offset = [*(start for start, _ in gaps[1:]), len(listed[1])], listed.start(1)
        if len(gaps) <= len(labels := "ABCDEFGH"):
            yield listed.start(), labels, [(offset + gap[1], offset + end) for gap, end in zip(gaps, ends, strict=True)]


def _trimmed(lines: str, span: Span) -> Span:
    text = lines[slice(*span)].rstrip(" \n,;|").removesuffix(" or").rstrip(",")
    text = text if text.lower().endswith(".m.") else text.rstrip(".")
    return span[0] + len(text) - len(text.lstrip()), span[0] + len(text)


def _are_options(stem: str, texts: list[str], could_be_parts: bool) -> bool:
    """Options are short and ask nothing, and the stem is a question without them."""
    last = stem[sentences(stem)[-1][0] :]
    is_which = bool(_NEEDS_OPTIONS.search(last))
    most_words = _MOST_WORDS_AFTER_WHICH if is_which or (last.endswith("?") and not could_be_parts) else _MOST_WORDS
    if len(texts) < 2 or not all(
        0 < len(re.findall(r"[^\s+×÷=*-]+", text)) <= most_words or text in ("=", "+", "-", "×", "÷") for text in texts
    ):
        return False
    if any(_ASKS_IN_WORDS.search(text) for text in texts):
        return False
    if is_which:
        return True
    if any(
        is_question(text) and re.search(r"[a-z]{3}" if last.endswith("?") else r"[?_]|[a-z]{3}|=$", text)
        for text in texts
    ) and (could_be_parts or not last.endswith("?")):
        return False
    if not could_be_parts:
        return not _EXERCISE.match(last)
    is_bare_command = not re.search(r"\d|\?|_|\b(?:is|are|be|equals?|to|has|have):?$", stem)
    return not (_RUNS_ON.search(last) or _EXERCISE.match(last) or is_bare_command or _CONDITION.match(texts[0]))
