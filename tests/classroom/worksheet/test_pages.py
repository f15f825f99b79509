import io

import docx
import pytest

from wordsums.classroom.worksheet import Plan, from_topic, render
from wordsums.classroom.worksheet.pages import pages_of


def counts(worksheet):
    return [[len(page) for page in pages_of(worksheet, version)] for version in worksheet.versions]


@pytest.mark.parametrize("grade", [1, 5, 8])
@pytest.mark.parametrize("multiple_choice", [False, True])
def test_ten_problems_fit_on_two_sides(grade, multiple_choice):
    assert counts(from_topic(Plan(level="harder", multiple_choice=multiple_choice), grade=grade)) == [[5, 5]]


def test_each_version_starts_a_new_sheet_and_every_page_has_a_name_line_and_a_number():
    worksheet = from_topic(Plan(7, 2, working_space="large"), "rounding", 3)
    assert counts(worksheet) == [[3, 3, 1, 0], [3, 3, 1]]
    page = render(worksheet, "html").decode()
    assert page.count(">Name<") == 7
    assert "Version B, page 3" in page
    sections = docx.Document(io.BytesIO(render(worksheet, "docx"))).sections
    headers = [" ".join(paragraph.text for paragraph in section.header.paragraphs) for section in sections]
    assert [("Name" in header, "Version B, page" in header) for header in headers] == [(True, False), (True, True)]


def test_a_word_key_has_the_pictures_and_the_pupils_sheet_has_none():
    worksheet = from_topic(Plan(6), "part-whole", 2)
    pictures = [exercise.picture for exercise in worksheet.versions[0].exercises if exercise.picture]
    key, sheet = (docx.Document(io.BytesIO(render(worksheet, "docx", key=key))) for key in (True, False))
    assert (len(key.inline_shapes), len(sheet.inline_shapes)) == (len(pictures), 0)
    assert key.inline_shapes[0]._inline.docPr.get("descr").startswith("A bar model")
    assert [part.blob.decode() for part in key.part.related_parts.values() if "svg" in part.content_type] == pictures
