"""Moodle XML, in and out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from xml.etree.ElementTree import Comment, Element, ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from wordsums.errors import FileError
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
    to_item,
    to_question,
)

_PLAIN = {"format": "plain_text"}
_NAME_LENGTH = 60
_CLOZE_FIELD = re.compile(r"\{\d*:(\w+):([^{}]*)\}")
_CLOZE_KEY = re.compile(r"(?:^|~)(?:=|%100%)([^~#]*)")


def parse_moodle_xml(source: bytes) -> Iterator[Item]:
    """The questions of a Moodle XML document."""
    try:
        quiz = fromstring(source.lstrip())
    except DefusedXmlException:
        raise FileError("This declares XML entities, which could expand without limit, so it is refused.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise FileError(f"This is not well-formed XML: {error}.") from None
    if quiz.tag != "quiz":
        raise FileError(f"This is not Moodle XML or QTI 1.2: its outer element is <{quiz.tag[:40]}>, not <quiz>.")
    category, count = "", 0
    for element in quiz.iterfind("question"):
        if element.get("type") == "category":
            category = _content(element.find("category"))
        elif element.get("type") != "description":
            count += 1
            id_number = _content(element.find("idnumber"))
            yield replace(_item(element, f"question {count}"), category=category, id_number=id_number)


def format_moodle_xml(items: Iterable[Item]) -> str:
    """Items as a Moodle XML document, which `parse_moodle_xml` reads back unchanged."""
    quiz, category = Element("quiz"), ""
    quiz.append(Comment(f" {STAMP} "))
    for question in map(to_question, items):
        if question.category != category:
            category = question.category
            _add_text(SubElement(quiz, "question", type="category"), "category", category)
        _add_question(SubElement(quiz, "question", type=question.kind), question)
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, encoding="unicode")}\n'


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _add_question(element: Element, question: MoodleQuestion) -> None:
    _add_text(element, "name", question.name or _default_name(question.text))
    _add_text(element, "questiontext", question.text, **_PLAIN)
    _add_text(element, "generalfeedback", question.feedback, **_PLAIN)
    if question.kind == CHOICE:
        SubElement(element, "single").text = "true"
    for answer in question.answers:
        child = _add_text(element, "answer", answer.text, fraction=format_number(answer.credit), **_PLAIN)
        if question.kind == NUMERICAL:
            SubElement(child, "tolerance").text = format_number(answer.tolerance)


def _default_name(text: str) -> str:
    """Moodle needs a name, so a question without one is called by its first words."""
    return " ".join(text.split())[:_NAME_LENGTH].strip() or "Question"


def _content(element: Element | None) -> str:
    """What an element's <text> holds, as it is stored."""
    text = None if element is None else element.find("text")
    if text is None:
        return "" if element is None else (element.text or "").strip()
    try:
        return ((text.text or "") + "".join(tostring(child, encoding="unicode") for child in text)).strip()
    except RecursionError:
        raise FileError("The XML's elements are nested too deeply.") from None


def _text(element: Element | None, form: str) -> str:
    form = form if element is None else element.get("format", form)
    return _content(element) if form == "plain_text" else from_html(_content(element))


def _item(element: Element, place: str) -> Item:
    kind, asking = element.get("type", ""), element.find("questiontext")
    form = "html" if asking is None else asking.get("format", "html")
    text, name = _text(asking, form), _content(element.find("name"))
    answers = tuple(_answer(answer, form if kind == CHOICE else None) for answer in element.iterfind("answer"))
    feedback = _text(element.find("generalfeedback"), form)
    question = MoodleQuestion(kind, text, answers, feedback, "" if name == _default_name(text) else name)
    if kind == "cloze":
        return to_item(_without_fields(question), place)
    units = [unit for unit in element.iterfind("units/unit") if plain_number(unit.findtext("multiplier", "")) == 1]
    item = to_item(question, place, units[0].findtext("unit_name", "") if units else "")
    odd = [answer.text for answer in answers if answer.credit and plain_number(answer.text) is None]
    if kind == NUMERICAL and odd and odd[0] not in ("", "*"):
        return replace(item, warning=f"Moodle may import only the start of {odd[0]!r}. Write a decimal with a point.")
    return item


def _answer(element: Element, form: str | None) -> MoodleAnswer:
    old_credit = plain_number(element.findtext("fraction", ""))
    credit = plain_number(element.get("fraction", "")) if old_credit is None else 100 * old_credit
    tolerance = plain_number(element.findtext("tolerance", "").replace(",", ".")) or Fraction(0)
    return MoodleAnswer(_text(element, form) if form else _content(element), credit or Fraction(0), abs(tolerance))


def _without_fields(cloze: MoodleQuestion) -> MoodleQuestion:
    """A cloze question whose fields each have one key, with gaps in their place. Several keys become parts."""
    fields = [
        [_cloze_answer(key, field[1]) for key in _CLOZE_KEY.findall(field[2])]
        for field in _CLOZE_FIELD.finditer(cloze.text)
    ]
    if not fields or not all(fields):
        return cloze
    answers = fields[0] if len(fields) == 1 else [MoodleAnswer("; ".join(field[0].text for field in fields))]
    text = re.sub(rf"\?\s*{GAP}", "?", _CLOZE_FIELD.sub(GAP, cloze.text))
    return replace(cloze, kind=SHORT, text=text, answers=tuple(answers))


def _cloze_answer(key: str, kind: str) -> MoodleAnswer:
    """Only in a numerical field does a colon start a tolerance, and there a comma is a decimal point."""
    if kind not in ("NUMERICAL", "NM"):
        return MoodleAnswer(key.strip())
    value, _, tolerance = key.replace(",", ".").partition(":")
    number = plain_number(value)
    text = value.strip() if number is None else format_number(number)
    return MoodleAnswer(text, tolerance=abs(plain_number(tolerance) or Fraction(0)))
