import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from wordsums.classroom import read_bank
from wordsums.files import open_problems
from wordsums.text.markup import to_plain

A = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"
B = "Tom has 15 pens and buys 27 more. How many pens has he now?"
NAMESPACES = nsdecls("w", "m")


@pytest.fixture
def document():
    return docx.Document()


@pytest.fixture
def read(document, tmp_path):
    def saved_and_read():
        document.save(tmp_path / "bank.docx")
        return read_bank(tmp_path / "bank.docx")

    return saved_and_read


def add_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


def pairs(items):
    return [(item.text, item.key) for item in items]


@pytest.mark.parametrize(
    "rows",
    [
        [["No.", "Question", "Marks", "Answer"], ["1", A, "2", "39"], ["2", B, "1", "42"]],
        [[A, "39"], [B, "42"]],
        [["1.", A, "39"], ["2.", B, "42"]],
        [[f"1. {A}\nAnswer: 39", f"2. {B}\nAnswer: 42"]],
        [[f"{A}\nAnswer: 39"], [f"{B}\nAnswer: 42"]],
    ],
    ids=range(5),
)
def test_a_table_of_questions(document, read, rows):
    document.add_heading("Week 3")
    add_table(document, [["Name:", "Class: 4B"]])
    add_table(document, rows)
    assert pairs(read()) == [(A, "39"), (B, "42")]


@pytest.mark.parametrize(
    "rows",
    [
        [["Question", "Answer"], ["1", "39"], ["2", "42"]],
        [["1", "39"], ["2", "42"]],
        [["Q1", "39", "Q2", "42"]],
        [["Question", "1", "2"], ["Answer", "39", "42"]],
        [["1", "2"], ["39", "42"]],
        [["No", "Question", "Answer"], ["1", A, "39"], ["2", B, "42"]],
    ],
    ids=range(6),
)
def test_automatic_numbers_meet_a_key_in_a_table(document, read, rows):
    for text in (A, B):
        document.add_paragraph(text, "List Number")
    document.add_heading("Answer key")
    add_table(document, rows)
    items = read()
    assert pairs(items) == [(A, "39"), (B, "42")]
    assert items[1].place == "question 2"


def test_a_list_that_starts_again_and_has_lettered_options(document, read):
    numbering = document.part.numbering_part.element
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (style, text) in enumerate([("decimal", "%1."), ("upperLetter", "%2)")])
    )
    numbering.insert(0, parse_xml(f'<w:abstractNum {NAMESPACES} w:abstractNumId="90">{levels}</w:abstractNum>'))
    questions, key = numbering.add_num(90), numbering.add_num(90)
    key.add_lvlOverride(0).add_startOverride(2)

    def add(text, owner, depth=0):
        place = document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr()
        place.get_or_add_ilvl().val, place.get_or_add_numId().val = depth, owner.numId

    for text, depth in [(A, 0), ("39", 1), ("40", 1), (B, 0), ("41", 1), ("42", 1)]:
        add(text, questions, depth)
    document.add_paragraph("Answers")
    add("B", key)
    first, second = read()
    assert (first.key, second.text, second.options, second.key) == ("", B, ("41", "42"), "B")


def test_questions_in_a_table_meet_a_key_at_the_end(document, read):
    add_table(document, [["#", "Problem", "Your answer"], ["1", A, ""], ["2", B, ""]])
    for line in ("Answers", "1. 39", "2. 42"):
        document.add_paragraph(line)
    assert pairs(read()) == [(A, "39"), (B, "42")]


def test_a_table_of_figures_belongs_to_its_question(document, read):
    document.add_paragraph("1. The table shows the pets in a class.")
    add_table(document, [["Cats", "Dogs"], ["7", "9"]])
    document.add_paragraph("How many pets are there? Answer: 16")
    assert pairs(read()) == [
        ("The table shows the pets in a class.\nCats | Dogs\n7 | 9\nHow many pets are there?", "16")
    ]


def maths(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (f"<m:oMath><m:f><m:num>{maths(1)}</m:num><m:den>{maths(2)}</m:den></m:f></m:oMath>", "3 1/2"),
        (
            f"<m:oMath>{maths('+')}<m:f><m:num>{maths('1+5')}</m:num><m:den>{maths(2)}</m:den></m:f></m:oMath>",
            "3+(1+5)/2",
        ),
        (f"<m:oMath>{maths('×')}<m:sSup><m:e>{maths(5)}</m:e><m:sup>{maths(2)}</m:sup></m:sSup></m:oMath>", "3×5^2"),
        (f"<m:oMath>{maths('+')}<m:rad><m:deg/><m:e>{maths(49)}</m:e></m:rad></m:oMath>", "3+√49"),
        (f"<m:oMath>{maths('.')}<m:bar><m:e>{maths(6)}</m:e></m:bar></m:oMath>", "3.\\bar(6)"),
        ('<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r>', "3^2"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0B4"/><w:t>4</w:t></w:r>', "3×4"),
        ("<w:del><w:r><w:delText>5</w:delText></w:r></w:del><w:ins><w:r><w:t>6</w:t></w:r></w:ins>", "36"),
        ("<w:r><w:object/></w:r>", "3[image]"),
    ],
    ids=range(9),
)
def test_notation_reads_as_it_is_shown(document, read, xml, text):
    paragraph = document.add_paragraph("1. What is 3")
    paragraph._p.extend(parse_xml(f"<w:p {NAMESPACES}>{xml}</w:p>"))
    paragraph.add_run("?")
    assert [to_plain(item.text).text for item in read()] == [f"What is {text}?"]


def test_a_document_is_solved_with_its_places_and_keys(document, tmp_path):
    document.add_paragraph(f"1. {A} Answer: 39")
    document.save(tmp_path / "bank.docx")
    with open_problems(tmp_path / "bank.docx") as table:
        assert [row.fields for row in table] == [{"place": "question 1", "text": A, "answer": "39"}]


def stand_out(run, look):
    if look == "highlight":
        run.font.highlight_color = docx.enum.text.WD_COLOR_INDEX.YELLOW
    elif look == "colour":
        run.font.color.rgb = docx.shared.RGBColor(200, 0, 0)
    else:
        setattr(run, look, True)


@pytest.mark.parametrize("look", ["bold", "underline", "highlight", "colour"])
@pytest.mark.parametrize("is_on_one_line", [False, True])
def test_the_one_option_that_stands_out_is_the_key(document, read, look, is_on_one_line):
    for number, (text, right) in enumerate([(A, "B"), (B, "C"), (A, "")], 1):
        document.add_paragraph().add_run(f"{number}. {text}").bold = True
        line = document.add_paragraph() if is_on_one_line else None
        for letter, value in zip("ABC", (38, 39, 42), strict=True):
            paragraph = line or document.add_paragraph()
            paragraph.add_run(f"{letter}) ").bold = True
            run = paragraph.add_run(f"{value}\t")
            if letter == right:
                stand_out(run, look)
    assert [item.key for item in read()] == ["B", "C", ""]


@pytest.mark.parametrize(
    ("lines", "bold", "key"),
    [
        (["a) 38", "b) 39", "c) 42"], {0, 1, 2}, ""),
        (["a) 38", "b) 39", "c) 42"], {0, 1}, ""),
        (["a) 38", "b) 39", "c) 42", "Answer: B"], {0}, "B"),
        (["a) How many did she bake?", "b) How many did she sell?"], {1}, ""),
    ],
    ids=["all", "two", "stated", "parts"],
)
def test_other_bold_lines_are_no_key(document, read, lines, bold, key):
    document.add_paragraph(f"1. {A}")
    for place, line in enumerate(lines):
        document.add_paragraph().add_run(line).bold = place in bold
    assert [item.key for item in read()] == [key]


def test_a_table_may_have_two_questions_in_each_row(document, read):
    add_table(document, [["Question", "Answer", "Question", "Answer"], [A, "39", B, "42"]])
    assert pairs(read()) == [(A, "39"), (B, "42")]


@pytest.mark.parametrize(("line", "key"), [("Answer: ______ (2 marks)", ""), ("Answer: 39", "39")])
def test_room_for_working_stands_between_a_question_and_its_answer(document, read, line, key):
    for text in (f"1. {A}", "Working:", line, f"2. {A}", "Working:", line):
        document.add_paragraph(text)
    assert [(item.key, item.category) for item in read()] == [(key, "")] * 2
