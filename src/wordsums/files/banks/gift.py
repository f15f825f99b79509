"""Moodle's GIFT format, in and out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from wordsums.expression import format_number
from wordsums.files.banks.html import from_html
from wordsums.files.banks.item import Item
from wordsums.files.banks.moodle import (
    CHOICE,
    GAP,
    NUMERICAL,
    SHORT,
    STAMP,
    MoodleAnswer,
    MoodleQuestion,
    plain_number,
    refused,
    to_item,
    to_question,
)

# While a question is taken apart, each escaped character hides behind a code point that decoded text never holds.
_SPECIAL = "~=#{}:\\"
_HIDING = {letter: chr(0xD800 + place) for place, letter in enumerate(_SPECIAL + "n")}
_SHOWING = str.maketrans({hidden: "\n" if letter == "n" else letter for letter, hidden in _HIDING.items()})
_ESCAPED = re.compile(r"\\([~=#{}:\\n])")
_ESCAPING = str.maketrans({letter: f"\\{letter}" for letter in _SPECIAL} | {"\n": "\\n"})
_FORMAT = re.compile(r"\s*\[(plain|html|markdown|moodle)\]")
_TITLE = re.compile(r"::(.*?)::", re.DOTALL)
_CREDIT = re.compile(r"\s*%(-?\d{1,3}(?:\.\d{1,9})?)%")


def parse_gift(source: str) -> Iterator[Item]:
    """The questions of a GIFT text. One that is malformed becomes an item with a `fault`."""
    category, ids = "", _id_numbers(source)
    for number, block in _blocks(source):
        is_swallowed = block.startswith("$CATEGORY:")
        if is_swallowed:
            category, _, block = block.removeprefix("$CATEGORY:").partition("\n")
            number += 1
        if "{" in (hidden := _ESCAPED.sub(lambda match: _HIDING[match[1]], block.strip())) or "}" in hidden:
            item = replace(_item(hidden, f"line {number}"), category=category.strip(), id_number=ids.get(number, ""))
            yield (
                refused(item, "Put a blank line after $CATEGORY, or it takes the question in.")
                if is_swallowed
                else item
            )


def format_gift(items: Iterable[Item]) -> str:
    """Items as GIFT text, which `parse_gift` reads back unchanged."""
    blocks, category = [f"// {STAMP}"], ""
    for question in map(to_question, items):
        if question.category != category:
            category = question.category
            blocks.append(f"$CATEGORY: {category}")
        title = f"::{_escape(question.name)}::" if question.name else ""
        answers = "".join(f"\t{_format_answer(question, answer)}\n" for answer in question.answers)
        opening = "{#" if question.kind == NUMERICAL else "{"
        feedback = f"\t####{_escape(question.feedback)}\n"
        blocks.append(f"{title}[plain]{_escape(question.text)} {opening}\n{answers}{feedback}}}")
    return "\n\n".join(blocks) + "\n"


def _escape(text: str) -> str:
    return text.translate(_ESCAPING)


def _format_answer(question: MoodleQuestion, answer: MoodleAnswer) -> str:
    if question.kind == NUMERICAL:
        return f"={answer.text}:{format_number(answer.tolerance)}"
    text = _escape(answer.text)
    if text.startswith(("[", "%")):  # or Moodle would read a format or a credit
        text = f"[plain]{text}"
    if question.kind == CHOICE:
        # Without a ~, Moodle would not see choices.
        is_all_right = all(other.credit for other in question.answers) and answer is question.answers[-1]
        return ("~%100%" if is_all_right else "=" if answer.credit else "~") + text
    # Beside an =, an arrow would make a matching question.
    return text if "->" in text and len(question.answers) == 1 else f"={text}"


def _blocks(source: str) -> Iterator[tuple[int, str]]:
    """Each run of lines without its comments, and the number of its first line."""
    first, lines = 0, list[str]()
    for number, line in enumerate([*re.split(r"\r\n|\r|\n", source), ""], 1):
        if not (line := line.strip()):
            if lines:
                yield first, "\n".join(lines)
            lines = []
        elif not line.startswith("//"):
            first = first if lines else number
            lines.append(line)


def _id_numbers(source: str) -> dict[int, str]:
    """Each `[id:...]` of a comment, by the number of the line after it."""
    lines = enumerate(re.split(r"\r\n|\r|\n", source), 2)
    return {number: found[1] for number, line in lines if (found := re.match(r"\s*//.*?\[id:([^\]]*)\]", line))}


def _import_error(body: str) -> str | None:
    if re.fullmatch(r"#?\s*0", body):
        return "It takes a lone 0 for no answer at all. Write {#=0:0}."
    listed = _listed(body[1:].partition("~")[0]) if body.startswith("#") else ()
    if any(plain_number(text.partition(":")[2]) is None for text, _ in listed if text.partition(":")[2].strip()):
        return "A tolerance must be a plain number, with a point for decimals."
    return None


def _item(block: str, place: str) -> Item:
    name = ""
    if title := _TITLE.match(block):
        name, block = title[1].translate(_SHOWING).strip(), block[title.end() :]
    form = marker[1] if (marker := _FORMAT.match(block)) else "moodle"
    before, _, rest = block.partition("{")
    body, closing, after = rest.partition("}")
    if not closing or "}" in before or "{" in rest:
        fault = "Its braces do not make one pair. In GIFT, a blank line ends a question, and \\{ is a plain brace."
        return Item(_text(before, form), name=name, fault=fault, place=place)
    text = _text(f"{before}{GAP}{after}" if after.strip() else before, form)
    body, _, feedback = body.rpartition("####") if "####" in body else (body, "", "")
    kind, answers = _answers(body.strip(), form)
    item = to_item(MoodleQuestion(kind, text, tuple(answers), _text(feedback, form), name), place)
    if cause := _import_error(body.strip()):
        return refused(item, cause)
    odd = [answer.text for answer in answers if answer.credit and plain_number(answer.text) is None]
    if kind == NUMERICAL and odd and odd[0] not in ("", "*"):
        warning = f"Moodle cannot read {odd[0]!r} as a number, and will mark every response right. Write a decimal."
        return replace(item, warning=warning)
    return item


def _text(hidden: str, form: str) -> str:
    if marker := _FORMAT.match(hidden):
        form, hidden = marker[1], hidden[marker.end() :]
    text = hidden.translate(_SHOWING).strip()
    return text if form == "plain" else from_html(text)


def _answers(body: str, form: str) -> tuple[str, list[MoodleAnswer]]:
    if not body:
        return "essay", []
    if body.startswith("#"):
        return NUMERICAL, [_number(text, credit) for text, credit in _listed(body[1:].partition("~")[0])]
    if "~" in body:
        return CHOICE, [MoodleAnswer(_text(text, form), credit) for text, credit in _listed(body)]
    if "=" in body and "->" in body:
        return "matching", []
    if body.partition("#")[0].strip().upper() in ("T", "F", "TRUE", "FALSE"):
        return "truefalse", []
    return SHORT, [MoodleAnswer(_text(text, "plain"), credit) for text, credit in _listed(body)]


def _listed(body: str) -> Iterator[tuple[str, Fraction]]:
    """Each answer without its feedback, and its credit."""
    for entry in filter(None, map(str.strip, re.split(r"(?=[=~])", body))):
        text = entry.lstrip("=~").partition("#")[0]
        credit = Fraction(0 if entry.startswith("~") else 100)
        if weight := _CREDIT.match(text):
            text, credit = text[weight.end() :], Fraction(weight[1])
        yield text, credit


def _number(text: str, credit: Fraction) -> MoodleAnswer:
    low, _, high = map(plain_number, text.partition(".."))
    if low is not None and high is not None:
        return MoodleAnswer(format_number((low + high) / 2), credit, abs(high - low) / 2)
    value, _, tolerance = text.partition(":")
    return MoodleAnswer(value.translate(_SHOWING).strip(), credit, abs(plain_number(tolerance) or Fraction(0)))
