import datetime
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordsums.errors import FileError, UsageError
from wordsums.files import (
    ANSWER_NAMES,
    Dialect,
    archives,
    atomic_output,
    open_table,
    output_dialect,
    write_records,
    write_rows,
)
from wordsums.files.tables.delimited import no_date

A = "Zoë has £4, and spends £1. How much is left?"
B = "Tom has 3 cats and gets 2 more. How many cats has he?"
CSV = f'id,text,answer\n1,"{A}",3\n2,{B},5\n'
JSONL = f'{{"text": "{A}"}}\n{{"text": "{B}"}}\n'


def opened(data, name="t.csv", **options):
    return open_table(io.BytesIO(data.encode() if isinstance(data, str) else data), name=name, **options)


def texts(data, name="t.csv", **options):
    with opened(data, name, **options) as table:
        return [row.error or table.text(row) for row in table]


def book(**sheets):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for title, rows in sheets.items():
        sheet = made.create_sheet(title)
        for row in rows:
            sheet.append(row)
    made.save(file := io.BytesIO())
    return file.getvalue()


SAVED = {
    "clean.csv": CSV,
    "semicolons.csv": f"id;text;answer\n1;{A};3,0\n2;{B};5\n",
    "tabs.tsv": f"id\ttext\n1\t{A}\n2\t{B}\n",
    "declared.csv": f"sep=;\r\nid;text\r\n1;{A}\r\n2;{B}\r\n",
    "bom.csv": CSV.encode("utf-8-sig"),
    "utf16.csv": CSV.encode("utf-16"),
    "unmarked.csv": CSV.encode("utf-16-le"),
    "windows.csv": CSV.encode("cp1252"),
    "old-mac.csv": CSV.replace("\n", "\r"),
    "unicode-text.txt": f"No\tQuestion\r\n1\t{A}\r\n2\t{B}\r\n".encode("utf-16"),
    "title.csv": "Word problems\nClass 4, spring term,\n\n" + CSV,
    "blank-rows.csv": CSV.replace("\n", "\n,,\n\n"),
    "synonym.csv": CSV.replace("text", " Word Problem (English) "),
    "numbered.csv": CSV.replace("id,text", "Question #,Question"),
    "joined.csv": f'id,text\n1,"{A}"\nid,text\n2,{B}\n',
    "fenced.csv": f"```csv\n{CSV}```\n",
    "one-column.csv": f"Question\n{A}\n{B}\n",
    "no-header.csv": f'"{A}"\n{B}\n',
    "story.csv": 'Body,Question\n"Zoë has £4, and spends £1.",How much is left?\n' + B.replace(". ", ".,"),
    "lines.txt": f"{A}\n\n{B}",
    "clean.jsonl": JSONL,
    "fenced.jsonl": f"```json\n{JSONL}```\n",
    "mixed.jsonl": f'{{"Problem": "{A}"}}\n\n"{B}"\n',
    "lines.json": JSONL,
    "list.json": json.dumps([{"text": A}, B], indent=1),
    "list.jsonl": json.dumps([{"text": A}, {"text": B}], indent=1),
    "wrapped.json": json.dumps({"title": "Sums", "tags": [], "problems": [A, B]}),
    "nameless-csv": CSV,
    "nameless-jsonl": JSONL,
    "nameless-json": json.dumps([A, B]),
    "book.xlsx": book(Notes=[["Read me"]], Sums=[["Questions"], [], [None, "No", "Problem"], [None, 1, A], [0, 2, B]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(name):
    assert texts(SAVED[name], name) == [A, B]


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (f"id,wording\n1,{B}\n", "t.csv", "'wording'.*--text-column"),
        (f"Word problems\nid,wording\n1,{B}\n", "t.csv", "'wording'.*--text-column"),
        (f"problem,question\n1,{B}\n", "t.csv", "Both 'problem' and 'question'.*--text-column"),
        (f"{A},{B}\n{A},{B}\n", "t.csv", "no header.*--text-column"),
        ('{"wording": "x"}\n', "t.jsonl", "'wording'.*--text-column"),
        ('[\n{"text": "x"},\n{"text"}\n]', "t.json", "Line 3 is not valid JSON"),
        ("[" * 100_000, "t.json", "nested too deeply"),
        (bytes(64), "t.csv", "does not look like text"),
        (b"%PDF-1.7", "t.csv", "PDF"),
        (b"\xd0\xcf\x11\xe0", "t.xls", "Save it as XLSX"),
        (b"PK\x03\x04 cut short", "t.xlsx", "not a readable XLSX"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_read_names_the_cause(data, name, message):
    with pytest.raises(FileError, match=message):
        texts(data, name)


@pytest.mark.parametrize("choice", ["wording", "WORDING", "B", "2"])
def test_a_flag_settles_the_column(choice):
    assert texts(f"Sums\nid;wording\n1;{A}\n", text_column=choice) == [A]


def test_a_table_without_a_header_keeps_its_first_row():
    assert texts(f"1;{A}\n2;{B}\n", text_column="B") == [A, B]


def test_no_line_of_a_text_file_is_taken_for_a_title():
    assert texts(f"{A}\nProblems\n{B}\n", "t.txt") == [A, "Problems", B]


def test_a_problem_above_the_header_is_reported(caplog):
    assert texts(f"{B}\n{CSV}") == [A, B]
    assert "Line 1 lies above the header" in caplog.text


@pytest.mark.parametrize("later", [f'"{B}"', B])
def test_an_unclosed_quote_spoils_only_its_line(later):
    assert texts(f'id,text\n1,"{A}\n2,{B}\n3,{later}\n') == ["Line 2 has a quote that is never closed.", B, B]


def test_an_unquoted_comma_never_cuts_a_problem_short():
    first, second = texts(f"id,text\n1,{A}\n2,{B}\n")
    assert "Line 2 has 3 cells" in first
    assert second == B


def test_rows_know_their_lines():
    with opened(f'Title\nid,text\n1,"two\nlines"\n\n2,{B}\n') as table:
        assert [(row.line, table.text(row)) for row in table] == [(3, "two\nlines"), (6, B)]


def test_bad_json_lines_are_bad_rows():
    found = texts(b'{\n7\n{"text": 7}\n{"id": 1}\n{"text": "\xa34"}\n' + JSONL.encode(), "t.jsonl")
    assert [message[:6] for message in found[:5]] == [f"Line {number}" for number in range(1, 6)]
    assert "--encoding" in found[4]
    assert found[5:] == [A, B]


def test_a_character_across_the_end_of_the_sample_is_not_misread():
    data = "text\n" + "aaé" * 2**18
    assert data.encode()[2**20] == "é".encode()[1]
    assert texts(data) == [data[5:]]


def test_other_columns_are_found_by_synonym_or_flag():
    with opened(f"Problem,Correct Answer,note,note\n{B},5,a,b\n") as table:
        assert table.find(ANSWER_NAMES, flag="--key") == "Correct Answer"
        assert table.find(ANSWER_NAMES, "D", flag="--key") == "note (2)"
        assert table.find(["equation"], flag="--equation") is None
        with pytest.raises(FileError, match="no column 'mark' for --key"):
            table.find(ANSWER_NAMES, "mark", flag="--key")


def test_any_sheet_can_be_read():
    data = book(One=[["text"], [A]], Two=[["text", "set"], [B, datetime.datetime(2020, 3, 4)]])
    with opened(data, "t.xlsx", sheet="two") as table:
        assert table.sheets == ["One", "Two"]
        assert [row.fields for row in table] == [{"text": B, "set": datetime.datetime(2020, 3, 4)}]
    assert texts(data, "t.xlsx", sheet="1") == [A]
    with pytest.raises(FileError, match="'One', 'Two'"):
        texts(data, "t.xlsx", sheet="Three")


def test_a_workbook_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED", 100_000)
    file = io.BytesIO(book(One=[["text"], [A]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 100_000)
    with pytest.raises(FileError, match="past the limit"):
        texts(file.getvalue(), "t.xlsx")


@pytest.mark.parametrize("name", ["declared.csv", "utf16.csv", "windows.csv", "bom.csv", "title.csv", "blank-rows.csv"])
def test_a_table_is_written_back_in_its_own_dialect(name):
    data = SAVED[name].encode() if isinstance(SAVED[name], str) else SAVED[name]
    with opened(data) as table:
        write_rows(file := io.BytesIO(), (row.cells for row in table.every_row()), table.dialect)
    assert file.getvalue() == data.replace(b", spring", b",spring")


def test_a_fraction_of_ours_never_becomes_a_date_and_reads_back():
    write_rows(file := io.BytesIO(), [["text", "exact", "theirs"], [B, no_date("3/4"), "1/2"]], Dialect("csv"))
    assert file.getvalue().endswith(b",'3/4,1/2\r\n")
    with opened(file.getvalue()) as table:
        (row,) = table
    assert row.cells[1:] == ["3/4", "1/2"]
    write_rows(again := io.BytesIO(), [row.cells], Dialect("csv"))
    assert file.getvalue().endswith(again.getvalue())


def test_text_never_becomes_a_formula():
    cells = ["=1+1", "@SUM(A1)", "-2+cmd", "#N/A", "007", "-5", -5]
    write_rows(file := io.BytesIO(), [cells], Dialect("csv"))
    assert file.getvalue() == b"'=1+1,'@SUM(A1),'-2+cmd,#N/A,007,-5,-5\r\n"
    write_rows(file := io.BytesIO(), [cells], Dialect("xlsx"))
    stored = openpyxl.load_workbook(file).active[1]
    assert [cell.value for cell in stored] == cells
    assert [cell.data_type for cell in stored] == ["s"] * 6 + ["n"]


@pytest.mark.parametrize("name", ["t.csv", "t.tsv", "t.jsonl", "t.json", "t.xlsx"])
@settings(max_examples=15)
@given(st.lists(st.text(st.sampled_from("ab1 ,;'\"=+-@\t\r\n\x01_£½€×😀"), max_size=12), min_size=8, max_size=8))
def test_what_is_written_reads_back(name, notes):
    records = [{"text": B, "note": f"{note.strip(' ')}."} for note in notes]
    write_records(file := io.BytesIO(), records, output_dialect(name))
    with opened(file.getvalue(), name) as table:
        assert [row.fields for row in table] == records


@given(st.text(st.sampled_from("ab 12.?£½€×÷−’“é😀"), min_size=1, max_size=30).filter(str.strip))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert texts(text, "t.txt") == [text.strip()]


def test_an_unknown_extension_is_refused():
    with pytest.raises(UsageError, match=r"\.xlsx"):
        output_dialect("out.pdf")


def test_a_failed_write_leaves_the_earlier_file_whole(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("earlier")
    with pytest.raises(FileError, match="No space"), atomic_output(path) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert [(found.name, found.read_text()) for found in tmp_path.iterdir()] == [("out.csv", "earlier")]


def test_output_never_replaces_the_input_under_another_name(tmp_path):
    (tmp_path / "in.csv").write_text("mine")
    (tmp_path / "link.csv").symlink_to("in.csv")
    with (
        pytest.raises(FileError, match="is the input"),
        atomic_output(tmp_path / "link.csv", inputs=[tmp_path / "in.csv"]),
    ):
        pass
    assert (tmp_path / "in.csv").read_text() == "mine"
