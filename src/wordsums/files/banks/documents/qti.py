"""QTI 1.2, as Canvas exports quizzes and question banks."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from wordsums.errors import FileError
from wordsums.expression import format_number
from wordsums.files.archives import check_size, local_name, parse_xml, reading, unpacked_size
from wordsums.files.banks.html import from_html
from wordsums.files.banks.item import LETTERS, Item
from wordsums.files.banks.layout import Remarks, Skipped
from wordsums.files.banks.moodle import GAP, plain_number

_WHAT = "QTI package"
_UNMARKED = ("essay", "file_upload", "matching", "calculated", "ordering", "categorization", "hot_spot")
_SAMPLE = 2000


def package_items(archive: zipfile.ZipFile, remarks: Remarks) -> list[Item]:
    """The questions of every quiz and bank in a package."""
    check_size(unpacked_size(archive))
    quizzes = {}
    with reading(_WHAT):
        # A course's export holds each quiz twice, and only the one called .qti has every type of question.
        for part in sorted(archive.namelist(), key=lambda part: part.endswith(".qti")):
            content = archive.read(part) if part.endswith((".xml", ".qti")) else b""
            if b"<assessmentItem" in content[:_SAMPLE] or b"<qti-assessment-item" in content[:_SAMPLE]:
                raise FileError("This is a package of QTI 2 or 3, which cannot be read. Export it as QTI 1.2.")
            if b"questestinterop" in content[:_SAMPLE]:
                root = parse_xml(content)
                quizzes[root[0].get("ident", part) if len(root) else part] = root
    if not quizzes:
        raise FileError("This is a course package without a quiz in it. Export the quizzes as QTI.")
    return [item for root in quizzes.values() for item in _items(root, remarks, set(quizzes))]


def qti_items(content: bytes, remarks: Remarks) -> Iterator[Item]:
    """The questions of one XML file from such a package."""
    with reading(_WHAT):
        root = parse_xml(content.lstrip())
    return _items(root, remarks, set())


def _items(root: Any, remarks: Remarks, banks: set[str]) -> Iterator[Item]:
    quiz = root[0] if len(root) else root
    title = quiz.get("title") or _field(quiz, "bank_title")
    if any(link.text not in banks for link in root.iter("{*}sourcebank_ref")):
        reason = "It draws some of its questions from a bank that is not in the package."
        remarks.skipped.append(Skipped(f"the quiz {title}".strip(), reason))
    questions = (item for item in root.iter("{*}item") if _field(item, "question_type") != "text_only_question")
    for number, question in enumerate(questions, 1):
        name = question.get("title", "")
        yield replace(
            _item(question), name="" if name == "Question" else name, category=title, place=f"question {number}"
        )


def _field(element: Any, label: str) -> str:
    fields = element.iter("{*}qtimetadatafield")
    return next((f.findtext("{*}fieldentry") or "" for f in fields if f.findtext("{*}fieldlabel") == label), "")


def _text(materials: Any) -> str:
    texts = (text for material in materials for text in material.iter("{*}mattext"))
    return "\n".join(
        from_html(t.text or "") if t.get("texttype") == "text/html" else t.text or "" for t in texts
    ).strip()


def _item(question: Any) -> Item:
    materials = question.iterfind("{*}presentation//{*}material")
    text = _text(m for m in materials if next(m.iterancestors("{*}response_lid", "{*}response_str"), None) is None)
    kind = _field(question, "question_type").removesuffix("_question")
    if kind in _UNMARKED:
        return Item(text, fault=f"A question of the type {kind!r} has no number as its key.")
    credited = [rule for rule in question.iter("{*}respcondition") if _score(rule) > 0]
    best = [rule for rule in credited if _score(rule) == max(map(_score, credited))]
    choices = {
        label.get("ident"): _text([label]) for label in question.iterfind(".//{*}render_choice//{*}response_label")
    }
    if kind in ("fill_in_multiple_blanks", "multiple_dropdowns"):
        keys = [choices.get(value, "") for rule in credited for value in _values(rule)[:1]]
        return Item(re.sub(r"\[[\w-]+\](?<!\[image\])", GAP, text), "; ".join(keys))
    if len(choices) > len(LETTERS):
        return Item(text, fault=f"It has more than {len(LETTERS)} options.")
    if choices:
        right = {value for rule in best for value in _values(rule)}
        letters = [letter for letter, ident in zip(LETTERS, choices, strict=False) if ident in right]
        return Item(text, ", ".join(letters), options=tuple(choices.values()))
    answers = [answer for rule in best for answer in _answers(rule)]
    if not answers:
        return Item(text, fault="No answer earns full credit.")
    return Item(text, answers[0][0], tolerance=answers[0][1], other_keys=tuple(key for key, _ in answers[1:]))


def _score(rule: Any) -> Fraction:
    return plain_number(rule.findtext("{*}setvar") or "") or Fraction(0)


def _values(rule: Any) -> list[str]:
    """The responses that a rule asks for."""
    return [(test.text or "").strip() for test in rule.iter("{*}varequal") if local_name(test.getparent()) != "not"]


def _answers(rule: Any) -> list[tuple[str, Fraction | None]]:
    """Each typed answer that a rule credits, with its tolerance."""
    tests = rule.iter("{*}vargte", "{*}vargt", "{*}varlte", "{*}varlt")
    ends = [end for test in tests if (end := plain_number(test.text or "")) is not None]
    if len(ends) != 2:
        return [(value, None) for value in _values(rule)]
    exact = next((value for value in map(plain_number, _values(rule)) if value is not None), (ends[0] + ends[1]) / 2)
    return [(format_number(exact), min(abs(end - exact) for end in ends) or None)]
