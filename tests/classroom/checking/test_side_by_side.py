import csv
import json

import pytest
from openpyxl import Workbook, load_workbook

from wordsums.classroom import check_bank

A = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"
B = "Tom has 15 pens and buys 27 more. How many pens has he now?"
C = "Ana shares 56 figs among 8 friends. How many figs does each get?"
TITLED = [
    ["Red group", None, None, None, "Blue group"],
    ["No.", "Question", "Answer", None, "No.", "Question", "Answer"],
    [1, A, 39, None, 1, B, 32],
    [2, C, 7],
]
ADJOINING = [["Question", "Answer", "Question", "Answer"], [A, 39, B, 32], [C, 7]]
UNHEADED = [[A, 39, B, 32], [C, 7]]


@pytest.fixture(autouse=True)
def taught(solver):
    for problem in ((A, "4 * 12 - 9"), (B, "15 + 27"), (C, "56 / 8")):
        solver.teach(*problem)


def saved(path, rows):
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    return path


def cells(path):
    if path.suffix == ".csv":
        return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    return [["" if cell is None else str(cell) for cell in row] for row in load_workbook(path).active.values]


@pytest.mark.parametrize("extension", [".csv", ".xlsx"])
@pytest.mark.parametrize("rows", [TITLED, ADJOINING, UNHEADED], ids=["titled", "adjoining", "unheaded"])
def test_both_tables_are_checked_and_the_copy_keeps_them(tmp_path, solver, rows, extension):
    bank, copy, again = (tmp_path / f"{name}{extension}" for name in ("bank", "copy", "again"))
    summary = check_bank(saved(bank, rows), copy, solver)
    assert (summary.counts, summary.not_checked) == ({"agrees": 2, "disagrees": 1}, [])
    assert summary.findings[0][0].place.endswith("3, column F" if rows is TITLED else "column C")
    for before, after in zip(cells(bank), cells(copy), strict=True):
        assert after[: len(before)] == before
    assert cells(copy)[-2][len(rows[-2]) :: 6] == ["agrees", "disagrees"]
    assert check_bank(copy, again, solver).counts == summary.counts
    assert cells(again) == cells(copy)


def test_headings_say_which_table_a_verdict_is_for(tmp_path, solver):
    check_bank(saved(tmp_path / "bank.xlsx", TITLED), tmp_path / "copy.xlsx", solver)
    assert cells(tmp_path / "copy.xlsx")[1][7::6] == ["verdict (B)", "verdict (F)"]


def test_json_has_a_record_for_each_question(tmp_path, solver):
    check_bank(saved(tmp_path / "bank.xlsx", TITLED), tmp_path / "copy.json", solver)
    records = json.loads((tmp_path / "copy.json").read_text(encoding="utf-8"))
    assert [(record["Question"], record["Answer"]) for record in records] == [(A, 39), (C, 7), (B, 32)]


def test_keys_may_stand_before_their_questions(tmp_path, solver):
    rows = [["Answer", "Question"] * 2, [39, A, 32, B]]
    assert check_bank(saved(tmp_path / "bank.csv", rows), None, solver).counts == {"agrees": 1, "disagrees": 1}


def test_a_second_table_may_start_lower(tmp_path, solver):
    rows = [["Question", "Answer"], [A, 39, None, "Question", "Answer"], [C, 7, None, B, 32]]
    summary = check_bank(saved(tmp_path / "bank.xlsx", rows), tmp_path / "copy.xlsx", solver)
    assert summary.counts == {"agrees": 2, "disagrees": 1}


def test_one_that_starts_far_down_is_named(tmp_path, solver):
    rows = [["Question", "Answer"], *[[A, 39]] * 51, [C, 7, None, B, 32]]
    assert [skipped.place for skipped in check_bank(saved(tmp_path / "b.xlsx", rows), None, solver).not_checked] == [
        "column D"
    ]


def test_a_column_of_hints_is_no_second_table(tmp_path, solver):
    rows = [["Question", "Answer", "Hint", "Marks"], [A, 39, "What is 4 times 12?", 2]]
    summary = check_bank(saved(tmp_path / "bank.csv", rows), None, solver)
    assert (summary.counts, summary.not_checked) == ({"agrees": 1}, [])
