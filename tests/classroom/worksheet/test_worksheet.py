import html
import io
import json
import re
from dataclasses import replace

import docx
import openpyxl
import pytest
from typer.testing import CliRunner

from wordsums.classroom.checking.equations import bank_solution
from wordsums.classroom.checking.verdicts import check_item
from wordsums.classroom.worksheet import Original, Plan, from_originals, from_topic, render, vet_all, write
from wordsums.classroom.worksheet.confirming import save_equations
from wordsums.classroom.worksheet.model import Exercise, solution_of
from wordsums.classroom.worksheet.writing import as_items
from wordsums.cli import app
from wordsums.errors import UsageError, WordsumsError
from wordsums.files.banks.reading import Item, read_bank, write_bank
from wordsums.synthetic import TOPICS

BUNS = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"
FIGS = "Ana shares 56 figs among 8 friends. How many figs does each get?"
HOSTILE = "=HYPERLINK(x) <script>alert(x)</script> {a~b#c}. Tom has 15 pens and buys 27. How many pens has he?"


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def texts(worksheet):
    return [[exercise.text for exercise in version.exercises] for version in worksheet.versions]


def like_buns(**plan):
    return from_originals(Plan(**plan), [Original(BUNS, "4 * 12 - 9", "given")])


def test_every_version_has_its_own_numbers_and_a_right_key():
    worksheet = like_buns(count=4, versions=3)
    assert [version.label for version in worksheet.versions] == ["A", "B", "C"]
    exercises = [exercise for version in worksheet.versions for exercise in version.exercises]
    for version in worksheet.versions:
        assert len({tuple(numbers(exercise.text)) for exercise in version.exercises}) == 4
    for exercise in exercises:
        trays, each, sold = numbers(exercise.text)
        assert exercise.key == f"{trays * each - sold} buns"
        assert f"{trays} × {each} = {trays * each}" in exercise.working[0]
    for row in zip(*(version.exercises for version in worksheet.versions), strict=True):
        assert len({exercise.answer for exercise in row}) == 3


def test_the_seed_decides_the_worksheet():
    assert texts(from_topic(Plan(3, 2, seed=1), "money")) == texts(from_topic(Plan(3, 2, seed=1), "money"))
    assert texts(from_topic(Plan(3, 2, seed=1), "money")) != texts(from_topic(Plan(3, 2, seed=2), "money"))


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_fills_a_sheet_whose_keys_pass_the_check(topic):
    items = list(as_items(from_topic(Plan(3, 2), topic)))
    assert len({item.text for item in items}) == 6
    assert [check_item(item, bank_solution(item)).verdict for item in items] == ["agrees"] * 6


def test_a_swap_changes_one_problem_in_every_version():
    before, after = (texts(from_topic(Plan(4, 2, swaps=swaps), grade=3)) for swaps in ([], [2]))
    assert len(before) == 2
    for old, new in zip(before, after, strict=True):
        assert [a == b for a, b in zip(old, new, strict=True)] == [True, False, True, True]


@pytest.mark.parametrize(
    "plan", [{"count": 0}, {"count": 501}, {"versions": 27}, {"title": "a\0b"}, {"count": 2, "swaps": [3]}]
)
def test_limits(plan):
    with pytest.raises(UsageError):
        from_topic(Plan(**plan))


@pytest.mark.parametrize(
    ("text", "equation", "key"),
    [
        ("A pen costs $2.25. What is the cost of 2 pens?", "2 * 2.25", "$4.50"),
        ("6 go in a van. How many vans for 40?", "ceil(40 / 6)", "7 vans"),
        ("I see 3 ants and 4 bees. How many ants and bees?", "3 + 4", "7"),
        ("We hike 9 miles with 2 30-pound packs. How much do they weigh?", "2 * 30", "60 pounds"),
        ("5 times a number is 20. Find it.", "5 * x = 20", "4"),
    ],
)
def test_keys_are_written_for_pupils(text, equation, key):
    assert Exercise.of(text, solution_of(text, equation), "given").key == key


@pytest.mark.parametrize(
    ("item", "status", "basis", "reason"),
    [
        (Item(BUNS, "39 buns"), "solved", "solved", None),
        (Item(BUNS, "B", options=("36", "39")), "solved", "solved", None),
        (Item(BUNS, "B", options=("36", "None of these")), "solved", "unconfirmed", "does not give one"),
        (Item(BUNS, "39"), "unsure", "unconfirmed", "not sure"),
        (Item(BUNS), "solved", "unconfirmed", "no key"),
        (Item(BUNS, "38"), "solved", None, "we get 39"),
        (Item(BUNS, "38"), "unsure", None, "best guess is 39"),
        (Item(BUNS, "39", equation="4 x 12 - 9"), "unsure", "given", None),
        (Item(BUNS, "38", equation="4 * 12 - 9"), "solved", None, "its key is 38"),
        (Item(BUNS, "39", equation="48 - 9"), "solved", None, "cannot be used"),
        (Item("Draw a cat."), "solved", None, "no question"),
    ],
)
def test_a_key_rests_only_on_a_known_equation(solver, item, status, basis, reason):
    solver.teach(BUNS, "4 * 12 - 9", status)
    (original,) = vet_all([item], solver)
    assert original.basis == basis
    assert reason in original.reason if reason else original.reason is None
    assert original.equation == (basis and "x = 4 * 12 - 9")


def test_a_rival_of_equal_value_needs_confirming(solver):
    twos = solver.teach("Al has 2 bags of 2 plums. How many plums has he?", "2 + 2")
    proposed = solver.teach("Al has 9 plums, eats 6 and sees 18 ants. How many are left?", "9 - 6", rivals=["18 / 6"])
    first, second = vet_all([Item(twos, "4"), Item(proposed, "3")], solver)
    assert (first.basis, second.basis) == ("unconfirmed", "unconfirmed")
    assert "Both 2 + 2 and 2 × 2 give 4" in first.reason
    assert "Both 9 − 6 and 18 ÷ 6 give 3" in second.reason


def test_rounding_an_exact_share_is_no_rival_as_new_shares_stay_exact(solver):
    originals = vet_all([Item(solver.teach(FIGS, "56 / 8", rivals=["ceil(56 / 8)"]), "7")], solver)
    assert originals[0].basis == "solved"
    versions = texts(from_originals(Plan(1, 5), originals))
    assert len(versions) == 5
    for (text,) in versions:
        figs, friends = numbers(text)
        assert figs % friends == 0


def test_an_unconfirmed_equation_is_left_out_or_marked_and_never_exported():
    originals = [Original(BUNS, "4 * 12 - 9", "unconfirmed", "There is no key.")]
    assert from_originals(Plan(1), originals).left_out == tuple(originals)
    marked = from_originals(Plan(1), originals, allow_unconfirmed=True)
    assert b"To confirm" in render(marked, "html", key=True)
    assert "To confirm" in visible(render(marked, "docx", key=True), "docx")
    assert [(item.name, item.equation) for item in as_items(marked)] == [("A1 (key to confirm)", None)]


def visible(content, format):
    if format == "html":
        return content.decode().partition("<body")[2]
    return "\n".join(paragraph.text for paragraph in docx.Document(io.BytesIO(content)).paragraphs)


@pytest.mark.parametrize("format", ["html", "docx"])
def test_pupils_sheets_never_show_the_key(tmp_path, format):
    worksheet = like_buns(count=2, versions=2)
    sheets, key = (visible(path.read_bytes(), format) for path in write(worksheet, tmp_path / f"sheet.{format}"))
    assert (tmp_path / f"sheet-key.{format}").exists()
    exercises = [exercise for version in worksheet.versions for exercise in version.exercises]
    assert len(exercises) == 4
    for exercise in exercises:
        assert exercise.text in sheets
        for secret in (exercise.key, *exercise.working):
            assert secret in html.unescape(key)
            assert secret not in sheets


@pytest.mark.parametrize("format", ["csv", "xlsx", "gift", "xml"])
def test_banks_read_back_unchanged(tmp_path, format):
    flour = "Mo has 3/4 of a bag of 9 kg. How many kg has he?"
    originals = [Original(HOSTILE, "15 + 27", "given"), Original(flour, "3/4 * 9", "given")]
    for worksheet in (from_originals(Plan(2, 2, title="=Sums / A"), originals), from_topic(Plan(8), grade=6)):
        (path,) = write(worksheet, tmp_path / f"bank.{format}")
        assert read_bank(path) == list(as_items(worksheet)) != []


def test_moodle_gets_a_fraction_as_a_decimal():
    text = "Mo eats 1/4 of a pie and then 1/2. What fraction?"
    half = Exercise.of(text, solution_of(text, "1/4 + 1/2"), "given")
    worksheet = like_buns(count=1)
    worksheet = replace(worksheet, versions=(replace(worksheet.versions[0], exercises=(half,)),))
    assert b"=0.75:0" in render(worksheet, "gift")


def test_markup_and_formulas_stay_text():
    worksheet = from_originals(Plan(1, title="<img src=x>"), [Original(HOSTILE, "15 + 27", "given")])
    page = render(worksheet, "html").decode()
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "<img" not in page
    assert "<script>" in visible(render(worksheet, "docx"), "docx")
    assert "'=HYPERLINK" in render(worksheet, "csv").decode()
    cell = openpyxl.load_workbook(io.BytesIO(render(worksheet, "xlsx"))).active["C2"]
    assert (cell.value[:10], cell.data_type) == ("=HYPERLINK", "s")


@pytest.mark.parametrize("name", ["b.csv", "b.xlsx", "b.jsonl", "b.gift", "b.xml"])
def test_a_confirmed_equation_is_saved_in_any_bank(tmp_path, name):
    path = tmp_path / name
    copy = path.with_name("copy" + (".csv" if path.suffix in (".gift", ".xml") else path.suffix))
    rows = [("Question", "Answer", "Note"), (BUNS, "39", "kept"), (FIGS, "7", "also kept")]
    if path.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        for row in [("Term 2",), *rows]:
            workbook.active.append(row)
        workbook.save(path)
    elif path.suffix == ".csv":
        path.write_text("\n".join(";".join(row) for row in rows))
    elif path.suffix == ".jsonl":
        path.write_text("\n".join(json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:]))
    else:
        write_bank([Item(text, key) for text, key, _ in rows[1:]], path)
    first, second = read_bank(path)
    save_equations(path, copy, [None, "x = 56 / 8"])
    assert read_bank(copy) == [first, replace(second, equation="x = 56 / 8")]
    again = copy.with_stem("again")
    save_equations(copy, again, ["x = 4 * 12 - 9", None])
    assert [item.equation for item in read_bank(again)] == ["x = 4 * 12 - 9", "x = 56 / 8"]


@pytest.fixture
def run(monkeypatch, solver):
    monkeypatch.setattr("wordsums.solving.solver.Solver", lambda model: solver)
    return lambda *arguments, typed=None: CliRunner().invoke(app, ["worksheet", *map(str, arguments)], input=typed)


def test_the_command_lists_what_it_leaves_out(run, bank, tmp_path):
    result = run(bank, "--versions", 2, "-o", tmp_path / "s.html", "-o", tmp_path / "s.gift")
    assert result.exit_code == 0
    assert re.findall(r"Left out line (\d)", result.stderr) == ["3", "4", "5"]
    assert {path.name for path in tmp_path.iterdir()} == {"bank.csv", "s.html", "s-key.html", "s.gift"}
    assert [item.name for item in read_bank(tmp_path / "s.gift")] == ["A1", "B1"]


def test_a_confirmed_equation_is_trusted_from_then_on(run, bank, tmp_path):
    copy = tmp_path / "confirmed.csv"
    asked = run(bank, "--confirm", copy, typed="15 + 27\nn\n\ny\n")
    assert "its key is 32" in asked.stderr
    assert [item.equation for item in read_bank(copy)] == [None, None, "x = 56 / 8", None]
    made = json.loads(run(copy, "--json").stdout)
    assert [exercise["basis"] for exercise in made["versions"][0]["exercises"]] == ["solved", "given"]


def test_a_wrong_key_is_corrected_where_its_equation_is_confirmed(run, bank, tmp_path):
    run(bank, "--confirm", tmp_path / "copy.csv", typed="15 + 27\ny\nq\n")
    assert [item.key for item in read_bank(tmp_path / "copy.csv")] == ["39", "42 pens", "7", "1"]


def choices_bank(path, key, other_key):
    path.write_text(f"Question,A,B,C,Answer\n{BUNS},36,48,39,{key}\n{FIGS},7,8,9,{other_key}\n")
    return path


@pytest.mark.parametrize(
    ("key", "other_key", "corrected"), [("B", "A", "C"), ("b", "a", "c"), ("2", "1", "3"), ("48", "7", "39")]
)
def test_a_multiple_choice_key_is_corrected_in_its_banks_own_form(tmp_path, solver, key, other_key, corrected):
    bank, copy = choices_bank(tmp_path / "bank.csv", key, other_key), tmp_path / "copy.csv"
    assert vet_all(read_bank(bank), solver)[0].key == "48"
    save_equations(bank, copy, ["4 * 12 - 9", None], keys=["39 buns", None])
    assert [(item.key, item.options) for item in read_bank(copy)] == [
        (corrected, ("36", "48", "39")),
        (other_key, ("7", "8", "9")),
    ]


def test_a_moodle_key_is_corrected_too(tmp_path):
    (bank := tmp_path / "bank.gift").write_text(BUNS + " {~36 =48 ~39}")
    save_equations(bank, tmp_path / "copy.csv", ["4 * 12 - 9"], keys=["39"])
    assert [(item.key, item.options) for item in read_bank(tmp_path / "copy.csv")] == [("C", ("36", "48", "39"))]


def test_a_key_cannot_be_corrected_to_an_answer_that_is_no_option(tmp_path):
    with pytest.raises(UsageError, match="line 2: None of its options is 57"):
        save_equations(
            choices_bank(tmp_path / "b.csv", "B", "A"), tmp_path / "c.csv", ["4 * 12 + 9", None], keys=["57", None]
        )


def test_a_pasted_problem_without_a_key_is_marked(run, bank):
    assert run("--problem", BUNS, "-n", 3).stdout.count("TO CONFIRM") == 3
    assert "TO CONFIRM" not in run("--problem", BUNS, "--answer", 39).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "one source"),
        ([BUNS], "--problem"),
        (["--topic", "cats"], "Choose from"),
        (["--grade", 3, "-o", "sheet.pdf"], "must end in"),
        (["--problem", "Draw a cat."], "No problem can be used"),
    ],
)
def test_bad_usage_names_the_cause(run, arguments, cause):
    error = run(*arguments).exception
    assert isinstance(error, WordsumsError)
    assert cause in str(error)


def test_the_bank_is_never_overwritten(run, bank):
    before = bank.read_bytes()
    for option in ("-o", "--confirm"):
        assert "is the input" in str(run(bank, option, bank).exception)
    assert bank.read_bytes() == before


def test_a_confirmed_column_stands_beside_the_data_of_a_formatted_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("Question", "Answer"), (FIGS, 7)]:
        workbook.active.append(row)
    workbook.active["Z9"].number_format = "0.00"
    workbook.save(tmp_path / "bank.xlsx")
    save_equations(tmp_path / "bank.xlsx", tmp_path / "copy.xlsx", ["x = 56 / 8"])
    page = openpyxl.load_workbook(tmp_path / "copy.xlsx").active
    assert [page["C1"].value, page["C2"].value] == ["equation", "x = 56 / 8"]
