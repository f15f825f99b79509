"""A text that asks several questions, as one problem for each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wordsums.text.layout import lay_out
from wordsums.text.marks import part_marks
from wordsums.text.quantities import Reading, read
from wordsums.text.sentences import clauses, is_direct_question, question_of, sentences
from wordsums.text.tracked import PlainText, Span

MAX_PARTS = 24

_POINTS_AHEAD = re.compile(r"\b(?:missing number|in the (?:box|blank))\b|^\w+[.:]$", re.IGNORECASE)
_JOINT = re.compile(r"[,;]? (?:and )?\Z", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Part:
    """One question. `text` has the story and earlier parts, and blanks for later ones, so spans keep their places."""

    text: str
    question: str
    label: str | None = None
    """As the paper has it, without brackets: "a", "ii", "A" or "2". A part of a part is "b(ii)"."""


def split_parts(reading: Reading) -> list[Part]:
    """The parts of a text with several questions, or marked (a), (b)...; empty if it asks just one."""
    ends = list(_part_ends(reading.plain, (reading.body_start, len(reading.plain))))
    if len(ends) < 2:
        return []
    plain = lay_out(reading.text).plain
    parts, story = [], reading.text
    for label, end in ends:
        joint = _JOINT.search(plain.text, max(0, end - 8), end)
        last = joint.start() if joint else end
        question = question_of(plain.text[reading.body_start : last]) or ""
        parts.append(Part(_blanked_after(story, plain, last), question, label))
        if joint and "and" in joint[0] and label is None and not read(question).operands:
            # Left whole, "How many are red and how many are blue?" would ask for both.
            first, after = plain.origin(last - len(question), end)
            story = story[:first].ljust(after) + story[after:]
    return parts


def _blanked_after(text: str, plain: PlainText, end: int) -> str:
    """An answer line is not in the plain text, and stays with the question that it follows."""
    rest = plain.text[end:].lstrip()
    return text[: plain.origins[-len(rest)][0]].ljust(len(text)) if rest.strip(" ,;") else text


def _part_ends(plain: str, section: Span, label: str | None = None) -> Iterator[tuple[str | None, int]]:
    start, end = section
    marks = [] if label and "(" in label else part_marks(plain[start:end])
    if len(marks) > 1 and question_of(plain[: start + marks[1].start].rstrip()):  # else they only list things
        for mark, last in zip(marks, [*(start + mark.start for mark in marks[1:]), end], strict=True):
            yield from _part_ends(plain, (start + mark.end, last), f"{label}({mark.label})" if label else mark.label)
    else:
        yield from ((label, last) for _, last in _unmarked(plain, section)[:-1])
        yield label, end


def _unmarked(plain: str, section: Span) -> list[Span]:
    """The direct questions of a section. A sentence with a blank that follows a question only restates it."""
    offset = section[0]
    spans: list[Span] = []
    is_open = False
    for start, end in sentences(plain[slice(*section)]):
        sentence, start, end = plain[start + offset : end + offset], start + offset, end + offset
        if not is_direct_question(sentence):
            is_open = False
        elif spans and ((is_open and "___" in sentence) or _POINTS_AHEAD.search(plain[slice(*spans[-1])])):
            spans[-1], is_open = (spans[-1][0], end), False
        else:
            spans += [(start + first, start + last) for first, last in clauses(sentence)]
            is_open = "___" not in sentence
    return spans
