import re
import zipfile
from itertools import pairwise
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.worksheet.table import Table

from wordsums.classroom import check_bank
from wordsums.classroom.worksheet.confirming import save_equations
from wordsums.files import archives

EXAMPLES = Path(__file__).parents[1] / "examples"
SHEET = "xl/worksheets/sheet1.xml"
A = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"


@pytest.fixture
def copy_of(tmp_path, solver):
    solver.teach(A, "4 * 12 - 9")

    def checked(bank, name="copy.xlsx"):
        check_bank(bank, tmp_path / name, solver)
        return tmp_path / name

    return checked


@pytest.fixture
def made(tmp_path):
    def saved(change=lambda sheet: None, edit=lambda xml: xml, rows=(("Question", "Answer"), (A, 39))):
        book = Workbook()
        for row in rows:
            book.active.append(row)
        change(book.active)
        book.save(tmp_path / "plain.xlsx")
        with zipfile.ZipFile(tmp_path / "bank.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts(tmp_path / "plain.xlsx").items():
                archive.writestr(name, edit(content.decode()) if name == SHEET else content)
        return tmp_path / "bank.xlsx"

    return saved


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_every_other_part_is_kept_and_the_filter_covers_the_verdicts(copy_of):
    copy = copy_of(EXAMPLES / "year-4-bank.xlsx")
    before, after = parts(EXAMPLES / "year-4-bank.xlsx"), parts(copy)
    assert list(after) == list(before)
    changed = {name for name in before if after[name] != before[name]}
    assert changed == {SHEET, "xl/styles.xml", "xl/workbook.xml", "xl/drawings/drawing1.xml"}
    sheet = load_workbook(copy).worksheets[0]
    assert (sheet["K4"].value, sheet["K4"].font.color.rgb, sheet.auto_filter.ref) == ("verdict", "FF000000", "A4:P68")
    assert sheet["K70"].value is None


def test_a_picture_and_a_saved_value_outlive_checking_and_confirming(copy_of, tmp_path):
    bank = EXAMPLES / "picture-formula.xlsx"
    save_equations(bank, tmp_path / "confirmed.xlsx", ["4 * 12 - 9", None, None])
    for copy in (copy_of(bank), tmp_path / "confirmed.xlsx"):
        assert parts(bank).keys() == parts(copy).keys()
        assert load_workbook(copy, data_only=True).active["B2"].value == 39
        assert load_workbook(copy).active["B2"].value == "=4*12-9"


@pytest.mark.parametrize("columns", ['min="3" max="16384" hidden="1"', 'min="1" max="5" width="30"'])
def test_the_verdicts_are_visible_and_no_column_ranges_overlap(made, copy_of, columns):
    copy = copy_of(made(edit=lambda xml: xml.replace("<sheetData>", f"<cols><col {columns}/></cols><sheetData>")))
    ranges = archives.parse_xml(parts(copy)[SHEET]).find("{*}cols")
    assert all(int(left.get("max")) < int(right.get("min")) for left, right in pairwise(ranges))
    assert all(int(hidden.get("min")) > 8 for hidden in ranges if hidden.get("hidden"))


@pytest.mark.parametrize(("merged", "cell"), [("A1:XFD1", "C3"), ("D1:E1048576", "F3")])
def test_the_verdicts_stand_beside_the_data_and_clear_of_merged_cells(made, copy_of, merged, cell):
    merging = f'</sheetData><mergeCells><mergeCell ref="{merged}"/></mergeCells>'
    bank = made(edit=lambda xml: xml.replace("</sheetData>", merging), rows=[["Sums"], ["Question", "Answer"], [A, 39]])
    assert load_workbook(copy_of(bank), read_only=True).active[cell].value == "agrees"


def test_an_excel_table_takes_the_new_columns_in(made, copy_of):
    bank = made(
        lambda sheet: sheet.add_table(Table(displayName="Bank", ref="A1:C2")),
        rows=[["Question", "Answer", "Reason"], [A, 39]],
    )
    sheet = load_workbook(copy_of(copy_of(bank), "again.xlsx")).active
    table = sheet.tables["Bank"]
    assert (table.ref, table.autoFilter.ref, sheet.max_column) == ("A1:I2", "A1:I2", 9)
    assert table.column_names == [cell.value for cell in sheet[1]]
    assert len({name.lower() for name in table.column_names}) == 9


@pytest.mark.parametrize("rows", [[["Question", "Answer"], [A, 38]], [[A, 38]]], ids=["header", "none"])
def test_a_second_check_replaces_the_first(made, copy_of, rows):
    first = copy_of(made(rows=rows))
    assert list(load_workbook(copy_of(first, "again.xlsx")).active.values) == list(load_workbook(first).active.values)


def test_a_sheet_with_prefixes_and_without_references(made, copy_of):
    def edit(xml):
        return re.sub(r' r="\w+"', "", re.sub(r"<(/?)(?=\w)", r"<\1x:", xml)).replace("xmlns=", "xmlns:x=")

    assert next(iter(load_workbook(copy_of(made(edit=edit))).active.iter_rows(2, values_only=True)))[:3] == (
        A,
        39,
        "agrees",
    )


def test_rows_that_are_only_formatted_count_for_nothing_and_are_kept(made, copy_of, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED", 500_000)
    empty = "".join(f'<row r="{line}"><c r="A{line}" s="0"/></row>' for line in range(1_000_000, 1_048_577))
    bank = made(edit=lambda xml: xml.replace("</sheetData>", f"{empty}</sheetData>"))
    assert empty.encode() in parts(copy_of(bank))[SHEET]
    assert len(copy_of(bank, "copy.csv").read_text(encoding="utf-8").splitlines()) == 2


def test_ods_becomes_a_workbook_with_its_formats(copy_of):
    sheet = load_workbook(copy_of(EXAMPLES / "bank.ods")).active
    assert (sheet["B2"].value, sheet["C2"].value, sheet.auto_filter.ref) == (39, "agrees", "A1:H4")
    assert (sheet["B3"].number_format, sheet["B4"].number_format) == ('"$"0.00', "# ???/???")
