import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt

from wordsums import FileError
from wordsums.classroom import Layout, read_bank, read_pasted
from wordsums.files import open_table
from wordsums.files.banks.cells import typed
from wordsums.files.banks.layout import Remarks
from wordsums.text.markup import to_plain

EXAMPLES = Path(__file__).parent / "examples"
A = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"
B = "Tom has 15 pens and buys 27 more. How many pens has he now?"
BOTH = [(A, "39"), (B, "42")]


@pytest.fixture
def remarks():
    return Remarks()


@pytest.fixture
def read(tmp_path, remarks):
    def saved_and_read(*rows, layout=None, **others):
        book = openpyxl.Workbook()
        for title, own in {"Sheet": rows, **others}.items():
            sheet = book[title] if title in book else book.create_sheet(title)
            for row in own:
                sheet.append(row)
        book.save(tmp_path / "bank.xlsx")
        return read_bank(tmp_path / "bank.xlsx", layout, needs_keys=True, remarks=remarks)

    return saved_and_read


def pairs(items):
    return [(item.text, item.key) for item in items]


@pytest.mark.parametrize(
    "rows",
    [
        [[A, 39], [B, 42]],
        [["Week 2"], [], [1, A, 39], [2, B, 42]],
        [["Money", A, 39, "checked"], ["Pens", B, 42]],
        [["Sum", "Answer"], [A, 39], [B, 42]],
        [["Q", "A"], [A, 39], [B, 42]],
        [["Question", "Answer", "Marks"], [A, 39, 2], [], ["Question", "Marks", "Answer"], [B, 2, 42]],
        [["Question", "Answer"], [A, 39], ["Part 2"], ["Key", "Sum"], [42, B]],
        [[A, 39], [], ["Answer", "Question"], [42, B]],
        [["Question", "Answer"], ["Section A: adding 2-digit numbers"], [A, 39], ["Money"], [B, 42], ["Total", 81]],
    ],
    ids=range(9),
)
def test_each_section_is_read_by_its_own_columns(read, remarks, rows):
    assert pairs(read(*rows)) == BOTH
    assert not remarks.skipped


def test_a_title_is_the_category_and_a_sum_without_a_key_is_no_title(read):
    items = read(["Question", "Answer"], ["Section B"], ["Half of 30"], ["7 x 8"], [A, 39])
    assert [(item.text, item.category) for item in items] == [
        (text, "Section B") for text in ("Half of 30", "7 x 8", A)
    ]


def test_whatever_is_left_out_is_named(read, remarks):
    items = read(
        ["Question", "Answer", "Challenge", "Its answer"],
        [A, 39, B, 41],
        ["Question", "Problem", "Answer"],
        [B, B, 41],
        Unclear=[[B, 2, 41]],
        Answers=[["No", "Answer"], [1, 41]],
        Pupils=[["Name", "Group"], ["Ada", "Red"]],
        Empty=[],
    )
    assert pairs(items) == [(A, "39")]
    assert [(skipped.place, skipped.may_hold_questions) for skipped in remarks.skipped] == [
        ("Sheet, column C", True),
        ("Sheet, row 3 and the rows under it", True),
        ("Unclear, row 1 and the rows under it", True),
        ("sheet Answers", True),
        ("sheet Pupils", False),
    ]


def test_a_question_in_another_column_is_not_lost(read):
    _, stray = read(["Question", "Marks", "Answer"], [A, 1, 39], [None, B, 42])
    assert (stray.text, "column" in stray.fault) == (B, True)


def test_a_letter_is_the_spreadsheets_column(read):
    rows = [["Question", "Mine", "A", "B", "C"], [A, 39, 11, 12, 13]]
    assert pairs(read(*rows, layout=Layout("A", "B"))) == [(A, "39")]
    assert read(*rows, layout=Layout(key_column="B", option_columns="CDE"))[0].options == ("11", "12", "13")
    assert read(*rows, layout=Layout(key_column="Mine", option_columns="ABC"))[0].options == ("11", "12", "13")


@pytest.mark.parametrize(
    ("key", "unit", "whole"),
    [
        (14, "kg", "14 kg"),
        (2.5, "£", "£2.5"),
        (36, "cm2", "36 cm2"),
        ("14 kg", "kg", "14 kg"),
        (3, "Fractions", "3"),
        (3, 4, "3"),
    ],
)
def test_a_unit_column_belongs_to_the_key(read, key, unit, whole):
    assert read(["Question", "Answer", "Unit"], [A, key, unit])[0].key == whole


def test_a_unit_in_the_heading_belongs_to_the_key(read):
    assert read(["Question", "Answer (cm)"], [A, 2])[0].key == "2 cm"


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (2, '0" cm"', "2 cm"),
        (2, r"General\ \k\g", "2 kg"),
        (0.255, "0%", "25.5%"),
        (25, '0"%"', "25%"),
        (4.5, "[$£-809]#,##0.00;[Red]-[$£-809]#,##0.00", "£4.5"),
        (4.5, '_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_)', "$4.5"),
        (4.5, "#,##0.00\\ [$€-407]", "€4.5"),
        (1500, '0.0,"k"', "1.5 k"),
        (0.75, "# ?/4", "0.75"),
        (1200, "0.00E+00", "1200"),
    ],
)
def test_a_number_keeps_what_its_format_shows(value, code, shown):
    assert typed(value, code) == shown


def test_a_superscript_is_a_power():
    power, fraction, _ = read_bank(EXAMPLES / "superscript.xlsx")
    assert to_plain(power.text).text == "What is 5^2 + 3?"
    assert "holds 1 1/2 litres" in to_plain(fraction.text).text


def test_ods():
    assert [item.key for item in read_bank(EXAMPLES / "bank.ods")] == ["39", "$0.75", "0.75"]


def test_ods_keeps_powers_and_units_and_skips_repeated_blanks(tmp_path):
    def row(*cells, count=1):
        return f'<table-row number-rows-repeated="{count}">{"".join(cells)}</table-row>'

    blank = '<table-cell number-columns-repeated="16000"/>'
    cells = '<table-cell><p>What is 5<span style-name="T1">2</span>?</p></table-cell>'
    cells += '<table-cell value-type="float" value="25"><p>25 cm</p></table-cell>'
    styles = (
        '<automatic-styles><style name="T1"><text-properties text-position="super 58%"/></style></automatic-styles>'
    )
    sheet = f'<table name="One">{row(blank, count=2)}{row(cells, blank)}{row(blank, count=1048000)}</table>'
    with zipfile.ZipFile(tmp_path / "bank.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f"<content>{styles}<body><spreadsheet>{sheet}</spreadsheet></body></content>")
    (item,) = read_bank(tmp_path / "bank.ods")
    assert (item.text, item.key, item.place) == ("What is 5²?", "25 cm", "row 3")


def test_xls(tmp_path):
    sheet = (book := xlwt.Workbook()).add_sheet("One")
    for column, heading in enumerate(["Question", "Answer"]):
        sheet.write(0, column, heading)
    sheet.write_rich_text(1, 0, ["What is 5", ("2", xlwt.easyfont("escapement superscript")), " + 3?"])
    sheet.write(1, 1, 0.28, xlwt.easyxf(num_format_str="0%"))
    book.save(tmp_path / "bank.xls")
    assert pairs(read_bank(tmp_path / "bank.xls")) == [("What is 5² + 3?", "28%")]


def test_kahoot(read):
    answers = [f"Answer {number} - max 75 characters" for number in range(1, 5)]
    time = "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs"
    header = [None, "Question - max 120 characters", *answers, time, "Correct answer(s) - choose at least one"]
    top = [[None, "Quiz template"], [None, "Questions may have up to 120 characters. Have fun!"], []]
    one, two = read(*top, header, [1, A, 2, 39, 1, 4, 20, 2], [2, B, 42, "forty-two", 9, None, 20, "1,2"], [3], [4])
    assert (one.options, one.key, two.key) == (("2", "39", "1", "4"), "B", "A, B")


def test_quizizz(read):
    header = [
        "Question Text",
        "Question Type",
        *(f"Option {n}" for n in (1, 2, 3)),
        "Correct Answer",
        "Time in seconds",
    ]
    choice, blank, poll = read(
        header,
        ["Text of the question\n\n(required)", "Question Type", "Text for option 1", "Text for option 2"],
        [A, "Multiple Choice", 3, 2, 39, 3, 30],
        [B, "Fill-in-the-Blank", 42, "forty-two", None, None, 30],
        ["Was it fun?", "Poll", "Yes", "No"],
    )
    assert (choice.key, blank.key, blank.other_keys, blank.options) == ("C", "42", ("forty-two",), ())
    assert "poll" in poll.fault


def test_blooket():
    header = 'Question #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)","Time Limit (sec)\n(Max: 300 seconds)"'
    header += ',"Correct Answer(s)\n(Only include Answer #)",,'
    rows = f'"Blooket\nImport Template",,,\n{header}\n1,{A},39,,,60,,,typing\n2,{B},2,42,1,20,2,,\n3,,,,,,,,\n'
    assert [(item.key, item.options) for item in read_pasted(rows)] == [("39", ()), ("B", ("2", "42", "1"))]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"answers": ["39", "thirty-nine"]}, ("39", (), ("thirty-nine",))),
        ({"answers": [{"text": "13", "correct": False}, {"text": "39", "correct": True}]}, ("B", ("13", "39"), ())),
        ({"choices": [{"answer": 39, "isCorrect": True}, {"answer": 13}]}, ("A", ("39", "13"), ())),
        ({"answers": {"a": 13, "b": 39}, "correctAnswer": "b"}, ("B", ("13", "39"), ())),
        ({"answers": [13, 39], "correct": 39}, ("39", ("13", "39"), ())),
        (
            {"options": [{"id": "x", "text": "13"}, {"id": "y", "text": "39"}], "correctOptionId": "y"},
            ("B", ("13", "39"), ()),
        ),
        ({"correct_answer": "39", "incorrect_answers": ["13"]}, ("39", (), ())),
    ],
    ids=range(7),
)
def test_json_as_quiz_apps_hold_it(fields, expected):
    (item,) = read_pasted(json.dumps({"title": "Sums", "questions": [{"question": A, **fields}]}))
    assert (item.key, item.options, item.other_keys) == expected


@pytest.mark.parametrize(
    "nest",
    [
        lambda a, b: {"year3": [a], "year5": [b]},
        lambda a, b: [{"title": "year3", "questions": [a]}, {"title": "year5", "questions": [b]}],
        lambda a, b: {"quiz": {"year3": {"questions": [a]}, "year5": {"questions": [b]}}},
    ],
)
def test_every_list_of_questions_in_json_is_read(nest):
    items = read_pasted(json.dumps(nest(*({"question": text, "answer": key} for text, key in BOTH))))
    assert (pairs(items), [item.category for item in items]) == (BOTH, ["year3", "year5"])


def package(part, content=""):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(part, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (package("ppt/presentation.xml"), "PowerPoint"),
        (package("mimetype", "application/vnd.oasis.opendocument.text"), "ODT"),
        (package("Index/Document.iwa"), "Pages"),
        (package("week1.csv"), "zip archive"),
        (package("word/document.xml", "<cut"), "not a readable Word document"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "old Word document"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"<!DOCTYPE html><p>Hi", "web page"),
        (b"{\\rtf1", "RTF"),
    ],
    ids=range(10),
)
def test_a_format_that_is_not_read_is_named(content, kind):
    with pytest.raises(FileError, match=kind):
        read_bank(io.BytesIO(content))


def test_a_document_is_no_table():
    with pytest.raises(FileError, match="Word document"), open_table(io.BytesIO(package("word/document.xml"))):
        pass


@pytest.mark.parametrize(
    "answers",
    [[["No", "Answer"], [2, 42], [1, 39]], [["Week 3"], [], ["Q1", 39], ["Q2.", "42"]]],
    ids=["headed", "bare"],
)
@pytest.mark.parametrize(
    "questions", [[["No.", "Question"], [1, A], [2, B]], [["Marks", "#", "Question"], [2, "1)", A], [1, "2)", B]]]
)
def test_a_sheet_of_answers_is_matched_by_number(read, remarks, questions, answers):
    assert pairs(read(*questions, Answers=answers)) == BOTH
    assert (remarks.skipped, len(remarks.notes)) == ([], 1)


def test_a_sheet_of_answers_keeps_its_units_and_goes_to_its_namesake(read, remarks):
    others = {"Extra": [["No", "Question"], [1, B]], "Extra answers": [["No", "Answer", "Unit"], [1, 42, "kg"]]}
    assert pairs(read(["No", "Question"], [1, A], **others)) == [(A, ""), (B, "42 kg")]
    assert not remarks.skipped


def test_answers_whose_question_is_not_plain_are_named(read, remarks):
    items = read(["No", "Question"], [1, A], [2, B], [1, B], Answers=[["No", "Answer"], [1, 39], [2, 42], [3, 7]])
    assert [item.key for item in items] == ["", "42", ""]
    assert [skipped.place for skipped in remarks.skipped] == ["2 of the answers on sheet Answers"]


def test_a_key_may_stand_under_its_question(read):
    assert pairs(read([1, A], [None, "Answer: 39"], [2, B], [None, "Ans: 42"])) == BOTH
