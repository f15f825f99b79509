import csv
import datetime
import json
import re
import zipfile
from dataclasses import replace

import pytest
from openpyxl import Workbook, load_workbook
from typer.testing import CliRunner

import wordsums.solving.solver
from wordsums import FileError, UsageError
from wordsums.classroom import Item, Layout, check_bank, read_bank
from wordsums.classroom.checking.equations import bank_solution
from wordsums.cli import app
from wordsums.solving.solution import Solution


class Adder:
    """Adds a text's two numbers, and is the surer the larger the first is."""

    def __init__(self, *arguments, **options):
        pass

    def solve(self, text, variants=None):
        numbers = re.findall(r"\d+(?:\.\d+)?", text)
        if len(numbers) != 2:
            return Solution("declined", "Not two numbers.")
        solution = bank_solution(Item(text, equation=" + ".join(numbers)))
        return replace(solution, confidence=0.9 + float(numbers[0]) / 1000)


def problem(a, b):
    return f"Jo has {a} pens and gets {b} more. How many pens has she now?"


def checked(tmp_path, content, name="bank.csv", output="out.jsonl", layout=None):
    (tmp_path / name).write_text(content, encoding="utf-8")
    check_bank(tmp_path / name, tmp_path / output, Adder(), layout)
    text = (tmp_path / output).read_text(encoding="utf-8-sig")
    return [json.loads(line) for line in text.splitlines()] if output.endswith("jsonl") else text


def verdicts(records):
    return [record["verdict"] for record in records]


def test_a_csv_keeps_its_rows_columns_and_separator(tmp_path):
    lines = [
        "Week 3",
        "",
        "No;Question;Correct answer;Note",
        f"1;{problem('1,5', 3)};4,5;é",
        "",
        f"2;{problem(2, 3)};6;",
    ]
    rows = list(csv.reader(checked(tmp_path, "\n".join(lines), output="out.csv").splitlines(), delimiter=";"))
    assert [";".join(row[:4]) for row in rows] == lines
    assert [row[4] for row in rows if row[4:]] == ["verdict", "agrees", "disagrees"]
    assert rows[5][6:8] == ["5 pens", "x = 2 + 3"]
    assert "2 + 3 = 5" in rows[5][8]


@pytest.mark.parametrize("output", ["out.csv", "out.jsonl"])
def test_a_second_check_replaces_the_first(tmp_path, output):
    checked(tmp_path, f"text,answer\n{problem(2, 3)},6\n", output=output)
    first = (tmp_path / output).read_bytes()
    check_bank(tmp_path / output, tmp_path / f"again-{output}", Adder())
    assert (tmp_path / f"again-{output}").read_bytes() == first


def test_json_lines_keeps_fields_and_bad_rows(tmp_path):
    rows = [
        {"text": problem(2, 3), "answer": 5, "reason": "mine"},
        {"text": problem(2, 3), "choices": [5, 6], "answer": "B"},
        {"text": problem(2, 3)},
    ]
    records = checked(tmp_path, "\n".join([*map(json.dumps, rows), "{oops"]), "bank.jsonl")
    assert verdicts(records) == ["agrees", "disagrees", "cannot_tell", "cannot_tell"]
    assert (records[0]["bank_reason"], records[0]["answer"], records[3]["unread"]) == ("mine", 5, "{oops")


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("A,B,C", "2,5,7"),
        ("Option 1,Option 2,Option 3", "2,5,7"),
        ("Choices", "2 | 5 | 7"),
        ("options", "A) 2 B) 5 C) 7"),
    ],
)
def test_options_in_columns_with_positions_as_keys(tmp_path, header, cells):
    records = checked(tmp_path, f"Question,{header},Key\n{problem(2, 3)},{cells},2\n{problem(2, 3)},{cells},3\n")
    assert verdicts(records) == ["agrees", "disagrees"]


def test_columns_can_be_named(tmp_path):
    content = f"Aufgabe,Lösung\n{problem(2, 3)},5\n"
    with pytest.raises(FileError, match="--key-column"):
        checked(tmp_path, content, layout=Layout("Aufgabe"))
    assert verdicts(checked(tmp_path, content, layout=Layout("Aufgabe", "B"))) == ["agrees"]


def test_a_formula_in_a_problem_stays_text(tmp_path):
    content = json.dumps({"text": "=SUM(A1) pens?", "answer": "=A1"})
    assert checked(tmp_path, content, "bank.jsonl", "out.csv").splitlines()[1].startswith("'=SUM(A1) pens?,'=A1,")
    check_bank(tmp_path / "bank.jsonl", tmp_path / "out.xlsx", Adder())
    assert {cell.data_type for cell in load_workbook(tmp_path / "out.xlsx").active[2][:3]} == {"s"}


@pytest.fixture
def workbook(tmp_path):
    book = Workbook()
    book.active.title = "Notes"
    book.active.append(["Read me first"])
    first = book.create_sheet("Week 1")
    for row in [
        ["Week 1"],
        ["Question", "Answer"],
        [problem(2, 3), 5],
        [],
        [problem(2, 3), 6],
        ["Of the pens, 20% are red and 5% blue. What percent are red or blue?", 0.25],
        [problem(2, 3), datetime.datetime(2026, 3, 4)],
        [problem(2, 3), "=2+3"],
    ]:
        first.append(row)
    first["B6"].number_format = "0%"
    for title, header in [("Week 2", ["Key", "Problem"]), ("Ideas", ["Author", "Problem", "Wert"])]:
        sheet = book.create_sheet(title)
        sheet.append(header)
        sheet.append([1, problem(50, 3), 53][: len(header)])
    book.save(tmp_path / "bank.xlsx")
    return tmp_path / "bank.xlsx"


def test_a_workbook_keeps_everything_and_colours_its_verdicts(workbook, tmp_path):
    summary = check_bank(workbook, tmp_path / "out.xlsx", Adder())
    before, after = load_workbook(workbook), load_workbook(tmp_path / "out.xlsx")
    assert after.sheetnames == before.sheetnames
    for sheet in before:
        assert [row[: sheet.max_column] for row in after[sheet.title].values] == list(sheet.values)
    column = after["Week 1"]["C"]
    expected = [None, "verdict", "agrees", None, "disagrees", "agrees", "cannot_tell", "cannot_tell"]
    assert [cell.value for cell in column] == expected
    assert len({column[row].fill.fgColor.rgb for row in (2, 3, 4, 6)}) == 4
    assert "date" in after["Week 1"]["D7"].value
    assert [item.place for item, _ in summary.findings] == ["Week 2, row 2", "Week 1, row 5"]
    assert [skipped.place for skipped in summary.not_checked] == ["sheet Notes", "Ideas, row 1 and the rows under it"]


@pytest.mark.parametrize(("kind", "saved", "value"), [("n", "5", 5), ("str", "&quot;5 pens&quot;", '"5 pens"')])
def test_a_formulas_saved_value_is_checked_and_kept(workbook, tmp_path, kind, saved, value):
    with zipfile.ZipFile(workbook) as bare, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as full:
        for name in bare.namelist():
            cell = f'<c r="B8" t="{kind}"><f>2+3</f><v>{saved}</v></c>'.encode()
            full.writestr(name, re.sub(rb'<c r="B8".*?</c>', cell, bare.read(name)))
    check_bank(tmp_path / "saved.xlsx", tmp_path / "out.xlsx", Adder())
    assert load_workbook(tmp_path / "out.xlsx")["Week 1"]["B8"].value == "=2+3"
    row = load_workbook(tmp_path / "out.xlsx", data_only=True)["Week 1"][8]
    assert (row[1].value, row[2].value) == (value, "agrees")


@pytest.mark.parametrize(
    ("tolerance", "expected"), [("± 1", "agrees"), ("１ pen", "agrees"), ("0", "disagrees"), ("20%", "cannot_tell")]
)
def test_a_tolerance_column_is_never_silently_ignored(tmp_path, tolerance, expected):
    assert verdicts(checked(tmp_path, f"text,answer,tolerance\n{problem(2, 3)},6,{tolerance}\n")) == [expected]


def test_columns_of_operands_are_not_options(tmp_path):
    assert verdicts(checked(tmp_path, f"text,a,b,answer\n{problem(2, 3)},2,3,5\n")) == ["agrees"]


def test_one_sheet_or_all_go_to_other_formats(workbook, tmp_path):
    assert read_bank(workbook, Layout(sheet="week 1"))[2].key == "25%"
    check_bank(workbook, tmp_path / "out.csv", Adder())
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["sheet"] for row in rows] == ["Week 1"] * 5 + ["Week 2"]


def test_gift_goes_to_a_spreadsheet_that_checks_the_same(tmp_path):
    gift = f"{problem(2, 3)} {{#6:1}}\n\n{problem(2, 3)} {{=6 ~5}}\n\n{problem(2, 3)} {{#10/2}}"
    assert verdicts(records := checked(tmp_path, gift, "export.txt")) == ["agrees", "disagrees", "agrees"]
    assert "every response" in records[2]["reason"]
    summary = check_bank(tmp_path / "export.txt", tmp_path / "out.xlsx", Adder())
    assert check_bank(tmp_path / "out.xlsx", None, Adder()).counts == summary.counts


def test_progress_counts_questions(workbook):
    seen = []
    check_bank(workbook, None, Adder(), on_progress=lambda done, total: seen.append((done, total)))
    assert seen == [(done, 6) for done in range(1, 7)]


@pytest.mark.parametrize(
    ("content", "output", "error", "cause"),
    [
        ("text,answer\n", "out.csv", FileError, "no questions"),
        ("", "out.csv", FileError, "no questions"),
        ("text,answer\nQ,1\n", "bank.csv", FileError, "is the input"),
        ("text,answer\nQ,1\n", "out.pdf", UsageError, "must end in"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, content, output, error, cause):
    with pytest.raises(error, match=cause):
        checked(tmp_path, content, output=output)
    assert [path.read_text() for path in tmp_path.iterdir()] == [content]


@pytest.mark.parametrize(("key", "status"), [("5", 0), ("", 0), ("6", 1)])
def test_the_command_exits_with_1_only_for_a_disagreement(tmp_path, monkeypatch, key, status):
    monkeypatch.setattr(wordsums.solving.solver, "Solver", Adder)
    (tmp_path / "bank.csv").write_text(f"text,answer\n{problem(2, 3)},{key}\n")
    result = CliRunner().invoke(app, ["check", str(tmp_path / "bank.csv"), "--output", str(tmp_path / "out.csv")])
    assert result.exit_code == status
    assert ("Checked 1 question:" if key else "line 2: 5 pens") in result.stdout
    assert ("x = 2 + 3" in result.stdout) == bool(status)


def run_check(monkeypatch, *arguments):
    monkeypatch.setattr(wordsums.solving.solver, "Solver", Adder)
    return CliRunner().invoke(app, ["check", *map(str, arguments)])


def test_a_section_that_was_not_checked_shows_in_the_summary_and_the_exit_status(tmp_path, monkeypatch):
    (tmp_path / "bank.csv").write_text(f"text,answer\n{problem(2, 3)},5\nid,question,Wert\n1,{problem(2, 3)},6\n")
    result = run_check(monkeypatch, tmp_path / "bank.csv")
    assert (result.exit_code, "Not checked: line 3 and the rows under it" in result.stdout) == (3, True)
    (skipped,) = json.loads(run_check(monkeypatch, tmp_path / "bank.csv", "--json").stdout)["not_checked"]
    assert "--key-column" in skipped["reason"]


def test_a_bank_without_keys_gets_a_key(tmp_path):
    records = checked(tmp_path, f"1. {problem(2, 3)}\n2. {problem(4, 3)}", "bank.txt")
    assert [(record["place"], record["our_answer"]) for record in records] == [("question 1", 5), ("question 2", 7)]
    summary = check_bank(tmp_path / "bank.txt", None, Adder())
    assert ([verdict.answer for _, verdict in summary.written_key], summary.is_complete) == (["5 pens", "7 pens"], True)


def test_a_section_without_keys_among_others_is_not_passed_in_silence(tmp_path):
    (tmp_path / "bank.txt").write_text(f"Part A\n1. {problem(2, 3)}\nAnswer: 5\nPart B\n2. {problem(4, 3)}")
    summary = check_bank(tmp_path / "bank.txt", None, Adder())
    assert ([item.place for item, _ in summary.written_key], summary.is_complete) == (["question 2"], False)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([1, 1, 1, 2], ["agrees", "agrees", "agrees", "disagrees"]),
        ([2, 2, 3], ["agrees", "agrees", "disagrees"]),
        ([1], ["cannot_tell"]),
    ],
)
def test_json_counts_options_from_0_or_1_as_its_keys_show(tmp_path, keys, expected):
    rows = [{"question": problem(20, 30), "options": [10, 50, 60, 70], "correctAnswer": key} for key in keys]
    assert verdicts(checked(tmp_path, json.dumps(rows), "bank.json")) == expected


def cloze(field):
    text = f"<questiontext><text>{problem(1000, 250)} {field}</text></questiontext>"
    return f'<quiz><question type="cloze">{text}</question></quiz>'


@pytest.mark.parametrize(
    "export",
    [
        cloze("{1:SHORTANSWER:=1250:30}"),
        cloze("{1:NUMERICAL:=1,250}"),
        cloze("{1:NUMERICAL:=1250~=750}"),
        f"{problem(8, 9)} {{#=17 =72}}",
        f"{problem(8, 9)} {{#17:0,5}}",
        f"::a::{problem(0, 0)} {{#0}}",
        f"::a::{problem(0, 0)} {{0}}",
        f"$CATEGORY: Sums\n{problem(8, 9)} {{#17}}",
    ],
    ids=range(8),
)
def test_a_key_that_moodle_marks_otherwise_never_agrees(tmp_path, export):
    assert verdicts(checked(tmp_path, export, "export.txt")) != ["agrees"]
