import csv
import datetime
import json

import pytest
from openpyxl import Workbook, load_workbook
from typer.testing import CliRunner

from wordsums.classroom import Item, mark_file, read_bank
from wordsums.classroom.worksheet import Plan, from_topic, write
from wordsums.cli import app
from wordsums.errors import FileError

BUNS = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"
SCORE = "Piet scores 18 out of 24. What percentage is that?"
GOOGLE = [
    [
        "Timestamp",
        "Total score",
        "What is your name?",
        f"1. {BUNS}",
        f"1. {BUNS} [Score]",
        f"1. {BUNS} [Feedback]",
        SCORE,
    ],
    ["2026/03/02 9:01:00 AM", "0.00 / 2", "Ana", "4 x 12 = 48\n48 - 9 = 39", "-- / 1", "", "75%"],
    ["2026/03/02 9:02:00 AM", "0.00 / 2", "Bo", "48", "-- / 1", "", "=1+1"],
    ["2026/03/02 9:03:00 AM", "0.00 / 2", "Cy", "48 buns", "-- / 1", "", ""],
]


def saved(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def rows_of(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def taught(solver):
    solver.teach(f"1. {BUNS}", "4 * 12 - 9")
    solver.teach(BUNS, "4 * 12 - 9")
    solver.teach(SCORE, "18 / 24 * 100")
    return solver


def test_a_google_forms_sheet_gets_totals_shares_and_the_commonest_mistake(tmp_path, taught):
    results = mark_file(saved(tmp_path / "in.csv", GOOGLE), tmp_path / "out.csv", taught)
    assert [(pupil.name, pupil.count("right")) for pupil in results.pupils] == [("Ana", 2), ("Bo", 0), ("Cy", 0)]
    ana, bo, _, shares, mistakes = rows_of(tmp_path / "out.csv")
    assert (ana["Marks"], ana["Out of"], ana[f"1. {BUNS}"]) == ("2", "2", GOOGLE[1][3])
    assert (shares["Q1 mark"], mistakes["Q1 mistake"]) == ("33%", "step_left_out")
    assert not bo[SCORE].startswith("=")


def test_marking_a_marked_sheet_replaces_its_marks(tmp_path, taught):
    mark_file(saved(tmp_path / "in.csv", GOOGLE), tmp_path / "once.csv", taught)
    mark_file(tmp_path / "once.csv", tmp_path / "twice.csv", taught)
    assert rows_of(tmp_path / "twice.csv") == rows_of(tmp_path / "once.csv")


@pytest.mark.parametrize(("above", "delimiter"), [([], ";"), ([], "\t"), ([["Year 4: how many did we get?"], []], ",")])
def test_other_separators_and_a_title_change_nothing(tmp_path, taught, above, delimiter):
    other = mark_file(saved(tmp_path / "other.csv", [*above, *GOOGLE], delimiter=delimiter), None, taught)
    assert other == mark_file(saved(tmp_path / "in.csv", GOOGLE), None, taught)


def test_a_microsoft_forms_workbook_is_marked_and_its_text_stays_text(tmp_path, taught):
    workbook = Workbook()
    page = workbook.active
    page.append(
        ["ID", "Start time", "Email", "Name", "Total points", BUNS, f"Points - {BUNS}", f"Feedback - {BUNS}", SCORE]
    )
    page.append([1, datetime.datetime(2026, 3, 2), "ana@example.org", "Ana", 0, 39, 0, None, 0.75])
    page.append([2, datetime.datetime(2026, 3, 2), "bo@example.org", "Bo", 0, "=A1", 0, None, "6"])
    page["I2"].number_format, page["F3"].data_type = "0%", "s"
    workbook.save(tmp_path / "in.xlsx")
    results = mark_file(tmp_path / "in.xlsx", tmp_path / "out.xlsx", taught)
    marks = [[marked.mark for marked in pupil.marks] for pupil in results.pupils]
    assert marks == [["right", "right"], ["cannot_tell", "wrong"]]
    cell = load_workbook(tmp_path / "out.xlsx").active["F3"]
    assert (cell.value, cell.data_type) == ("=A1", "s")


def test_a_fraction_that_google_sheets_stored_as_a_date_is_read_as_it_is_shown(tmp_path):
    question = "A cake has 8 slices and Al eats 5. What fraction does he eat?"
    workbook = Workbook()
    workbook.active.append(["Name2", question, "On a scale of 1 to 5, how hard was it?"])
    for row, shown in enumerate(("m/d", "d/m", "yyyy-mm-dd"), 2):
        workbook.active.append([shown, datetime.datetime(2026, 5, 8), 3])
        workbook.active.cell(row, 2).number_format = shown
    workbook.save(tmp_path / "in.xlsx")
    pupils = mark_file(tmp_path / "in.xlsx", bank=[Item(question, equation="5 / 8")]).pupils
    marks = {pupil.name: [marked.mark for marked in pupil.marks] for pupil in pupils}
    assert marks == {"m/d": ["right"], "d/m": ["wrong"], "yyyy-mm-dd": ["cannot_tell"]}


def test_an_unsure_question_is_marked_once_a_bank_gives_its_key(tmp_path, solver):
    solver.teach(BUNS, "4 * 12 - 9", "unsure")
    sheet = saved(tmp_path / "in.csv", [["Name", BUNS], ["Ana", "39"]])
    assert "not sure" in mark_file(sheet, None, solver).questions[0].note
    assert mark_file(sheet, None, solver, bank=[Item(BUNS, "39")]).counts == {"right": 1}


def test_numbered_columns_follow_each_pupils_version_of_a_worksheet(tmp_path, solver):
    write(from_topic(Plan(count=2, versions=2, seed=1), "change", 3), tmp_path / "sheet.csv")
    bank = read_bank(tmp_path / "sheet.csv")
    rows = [
        ["Name", "Q1", "Question 2", "Version"],
        ["Ana", bank[0].key, bank[1].key, "a"],
        ["Bo", bank[2].key, "", "B"],
    ]
    results = mark_file(saved(tmp_path / "in.csv", rows), None, solver, bank=bank)
    assert [pupil.count("right") for pupil in results.pupils] == [2, 1]
    with pytest.raises(FileError, match="Version"):
        mark_file(saved(tmp_path / "in.csv", [row[:3] for row in rows]), None, solver, bank=bank)
    with pytest.raises(FileError, match="--bank"):
        mark_file(tmp_path / "in.csv", None, solver)


def test_each_json_line_gets_one_row_in_order_even_if_it_is_bad(tmp_path):
    good = {"text": BUNS, "equation": "4*12-9"}
    rows = [
        good | {"response": 39, "mark": "mine"},
        good | {"response": "57"},
        good | {"response": "1", "equation": "4/0"},
    ]
    (tmp_path / "in.jsonl").write_text("\n".join([*map(json.dumps, rows), "{broken", json.dumps(good)]))
    result = CliRunner().invoke(app, ["mark", "-i", str(tmp_path / "in.jsonl"), "-o", str(tmp_path / "out.jsonl")])
    marked = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [row["mark"] for row in marked] == ["right", "wrong", *["cannot_tell"] * 3]
    assert (result.exit_code, marked[0]["input_mark"], marked[1]["mistake"]) == (0, "mine", "wrong_operation")


def test_a_table_may_have_a_problem_and_a_response_in_each_row(tmp_path, taught):
    mark_file(saved(tmp_path / "in.csv", [["Question", "Response"], [BUNS, "39"]]), tmp_path / "out.csv", taught)
    assert [row["mark"] for row in rows_of(tmp_path / "out.csv")] == ["right"]


def test_the_command_marks_one_response():
    result = CliRunner().invoke(app, ["mark", BUNS, "--response", "48", "--equation", "4 x 12 - 9", "--json"])
    assert json.loads(result.stdout)["mistake"] == "step_left_out"
