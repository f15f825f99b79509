"""A worksheet to hand out, as a Word document."""

from io import BytesIO
from zipfile import BadZipFile

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.section import Section
from docx.shared import Inches, Mm, Pt
from docx.text.paragraph import Paragraph

from wordsums.classroom.worksheet.model import Exercise, Version, Worksheet
from wordsums.classroom.worksheet.pages import Slot, has_options_in_a_row, numbered, pages_of
from wordsums.classroom.worksheet.paper import title_of
from wordsums.classroom.worksheet.word_pictures import add_picture
from wordsums.hashing import stable_hash

_LETTER, _A4 = (Inches(8.5), Inches(11)), (Mm(210), Mm(297))
_SIDE, _TOP, _INDENT = Mm(18), Mm(13), Mm(12)


def to_docx(worksheet: Worksheet, is_key: bool) -> bytes:
    """A document on Letter paper in the US, and else on A4. Each of the pupils' versions is a section."""
    document = docx.Document()
    title, properties = title_of(worksheet, is_key), document.core_properties
    properties.title, properties.author, properties.comments = title, "", ""
    style = document.styles["Normal"]
    style.font.name, style.font.size = "Arial", Pt(10 if is_key else 11.5)
    style.paragraph_format.line_spacing, style.paragraph_format.space_after = Pt(13 if is_key else 15.8), Mm(1)
    section = document.sections[0]
    section.page_width, section.page_height = _LETTER if worksheet.region == "us" else _A4
    section.left_margin = section.right_margin = _SIDE
    section.header_distance = section.top_margin = section.bottom_margin = _TOP
    if is_key:
        _add_header(section, title, "")
        _add_key(document, worksheet)
    else:
        for place, version in enumerate(worksheet.versions):
            _add_version(document, document.add_section() if place else section, worksheet, version)
    properties.identifier = _seal(document)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def is_untouched_docx(content: bytes) -> bool:
    """Whether `to_docx` made a file, and nobody has changed it since."""
    try:
        document = docx.Document(BytesIO(content))
    except (BadZipFile, KeyError, ValueError, SyntaxError):
        return False
    return bool(document.core_properties.identifier == _seal(document))


def _seal(document: Document) -> str:
    return f"wordsums {stable_hash(document.element.xml):x}"


def _add_header(section: Section, title: str, label: str) -> None:
    section.header.is_linked_to_previous = False
    heading = section.header.paragraphs[0]
    heading.style = "Normal"
    width = (section.page_width or 0) - 2 * _SIDE
    heading.paragraph_format.tab_stops.add_tab_stop(width, WD_TAB_ALIGNMENT.RIGHT)
    heading.paragraph_format.line_spacing, heading.paragraph_format.space_after = Pt(19), Mm(4)
    name = heading.add_run(title)
    name.bold, name.font.size = True, Pt(15)
    heading.add_run(f"\tVersion {label}, page " if label else "\tPage ")
    page_number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    page_number.append(heading.add_run("1")._r)
    heading._p.append(page_number)


def _add_version(document: Document, section: Section, worksheet: Worksheet, version: Version) -> None:
    _add_header(section, worksheet.title, version.label if len(worksheet.versions) > 1 else "")
    section.header.add_paragraph(f"Name {'_' * 42}    Date {'_' * 18}").paragraph_format.space_after = Mm(5)
    if section._sectPr.find(qn("w:pgNumType")) is None:
        section._sectPr.find(qn("w:pgMar")).addnext(OxmlElement("w:pgNumType", {qn("w:start"): "1"}))
    for place, page in enumerate(pages_of(worksheet, version)):
        paragraphs = [_add_slot(document, slot) for slot in page] or [document.add_paragraph("Space for working")]
        paragraphs[0].paragraph_format.page_break_before = place > 0


def _add_slot(document: Document, slot: Slot) -> Paragraph:
    """A problem with its room for working. Returns its first paragraph."""
    question, answer = _add_problem(document, slot.number, slot.exercise)
    if slot.exercise.options:
        gap = "\u2003\u2003" if has_options_in_a_row(slot.exercise) else "\n"
        answer.add_run(gap.join(slot.exercise.lettered_options))
        answer.paragraph_format.space_after = Mm(slot.room + 3)
    else:
        answer.add_run(f"Answer {'_' * 22}")
        answer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        answer.paragraph_format.space_before, answer.paragraph_format.space_after = Mm(slot.room), Mm(3)
    return question


def _add_key(document: Document, worksheet: Worksheet) -> None:
    for note in worksheet.notes:
        document.add_paragraph().add_run(note).italic = True
    for version in worksheet.versions:
        if len(worksheet.versions) > 1:
            heading = document.add_paragraph()
            heading.add_run(f"Version {version.label}").bold = heading.paragraph_format.keep_with_next = True
            heading.paragraph_format.space_before = Mm(4)
        for number, exercise in numbered(worksheet, version):
            _, answer = _add_problem(document, number, exercise)
            answer.paragraph_format.space_after = Mm(3)
            answer.add_run(exercise.lettered_key).bold = True
            answer.add_run("".join(f"\n{line}" for line in exercise.working))
            if exercise.warning:
                answer.add_run(f"\n{exercise.warning}").bold = True
            if picture := exercise.picture:
                answer.paragraph_format.keep_with_next, answer.paragraph_format.space_after = True, Mm(0)
                add_picture(document, picture, _INDENT)


def _add_problem(document: Document, number: str, exercise: Exercise) -> tuple[Paragraph, Paragraph]:
    """A numbered problem, and an empty paragraph that stays with it."""
    question, answer = document.add_paragraph(), document.add_paragraph()
    question.add_run(f"{number}.\t").bold = True
    question.add_run(exercise.text)
    layout = question.paragraph_format
    layout.left_indent = answer.paragraph_format.left_indent = _INDENT
    layout.first_line_indent = -_INDENT
    layout.keep_together = layout.keep_with_next = answer.paragraph_format.keep_together = True
    return question, answer
