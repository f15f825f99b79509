"""Nothing is lost, and a sheet says where it falls short."""

import json
import re

import docx
import pytest
from typer.testing import CliRunner

from wordsums.classroom.worksheet import (
    Original,
    Plan,
    from_originals,
    from_topic,
    read_worksheet,
    render,
    swapped,
    write,
)
from wordsums.cli import app
from wordsums.errors import FileError, UsageError

BUNS = Original("Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?", "4 * 12 - 9", "given")
SPIDERS = Original("A spider has 8 legs. How many legs have a dozen spiders?", "8 * 12", "given")


def run(*arguments):
    return CliRunner().invoke(app, ["worksheet", *map(str, arguments)])


@pytest.mark.parametrize(
    "make", [lambda plan: from_topic(plan, grade=3), lambda plan: from_originals(plan, [SPIDERS, BUNS])]
)
def test_a_version_does_not_change_with_the_number_of_versions(make):
    one, two, four = (make(Plan(4, versions, multiple_choice=True)).versions for versions in (1, 2, 4))
    assert one == two[:1]
    assert two == four[:2]


def test_a_sheet_says_that_it_is_short_or_repeats_problems():
    (short,) = from_originals(Plan(3), [SPIDERS]).notes
    assert "only 1 of 3" in short
    again, shared = from_originals(Plan(3, 2), [SPIDERS, BUNS]).notes
    assert "made from only 2" in again
    assert "same numbers in problem 1" in shared
    assert not from_originals(Plan(3, 2), [BUNS]).notes


def test_a_topic_from_another_grade_says_so_on_the_key_alone():
    worksheet = from_topic(Plan(1), "percents", 5)
    assert b"easier problems of grade 6" in render(worksheet, "html", key=True)
    assert b"grade 6" not in render(worksheet, "html")


@pytest.mark.parametrize("format", ["html", "docx", "csv", "gift"])
def test_an_empty_sheet_cannot_be_written(tmp_path, format):
    with pytest.raises(UsageError, match="no problems"):
        write(from_originals(Plan(), [Original("Draw a cat.")]), tmp_path / f"sheet.{format}")
    assert not list(tmp_path.iterdir())


def test_a_saved_sheet_comes_back_exactly(tmp_path):
    saved, first, second = tmp_path / "quiz.json", tmp_path / "a.html", tmp_path / "b.html"
    options = ["--versions", 2, "--swap", 2, "--region", "UK", "--multiple-choice", "--working-space", "small"]
    assert run("--grade", 4, *options, "-o", saved, "-o", first).exit_code == 0
    assert run("--from", saved, "-o", second).exit_code == 0
    assert first.read_bytes() == second.read_bytes()
    assert (tmp_path / "a-key.html").read_bytes() == (tmp_path / "b-key.html").read_bytes()
    assert "as it was saved" in str(run("--from", saved, "--seed", 1).exception)
    retitled = json.loads(run("--from", saved, "--title", "Friday", "--json").stdout)
    assert retitled == json.loads(saved.read_bytes()) | {"title": "Friday"}


def saved_again(worksheet, folder):
    return read_worksheet(write(worksheet, folder / "quiz.json")[0])


def test_a_saved_sheet_of_a_topic_swaps_within_its_grade(tmp_path):
    before = saved_again(from_topic(Plan(3, 2, region="uk", multiple_choice=True), "money", 2), tmp_path)
    after = json.loads(run("--from", tmp_path / "quiz.json", "--swap", 2, "--json").stdout)
    for old, new in zip(before.to_json()["versions"], after["versions"], strict=True):
        assert [one in old["exercises"] for one in new["exercises"]] == [True, False, True]
        swapped_in = new["exercises"][1]
        assert swapped_in["key"] in swapped_in["options"]
        assert swapped_in["key"].startswith("£")
        assert "*" not in swapped_in["equation"]


def test_a_saved_sheet_swaps_from_its_own_bank_or_else_takes_new_numbers(tmp_path):
    figs = Original("Ana shares 56 figs among 8 friends. How many figs does each get?", "56 / 8", "given")
    before = saved_again(from_originals(Plan(1, 2), [BUNS]), tmp_path)
    assert all("figs" in version.exercises[0].text for version in swapped(before, 1, [BUNS, figs]).versions)
    for bank in ([], [figs]):
        exercises = [version.exercises[0] for version in (*before.versions, *swapped(before, 1, bank).versions)]
        numbers = [tuple(map(int, re.findall(r"\d+", exercise.text))) for exercise in exercises]
        assert len(set(numbers)) == 4
        assert [exercise.answer for exercise in exercises] == [trays * each - sold for trays, each, sold in numbers]


def test_a_swap_brings_the_notes_up_to_date_or_says_why_it_cannot_be_made():
    worksheet = from_originals(Plan(1, 2), [SPIDERS])
    assert worksheet.notes
    assert not swapped(worksheet, 1, [SPIDERS, BUNS]).notes
    with pytest.raises(UsageError, match="no other numbers"):
        swapped(worksheet, 1)
    with pytest.raises(UsageError, match="no problem 2"):
        swapped(worksheet, 2)


def test_a_sheet_in_the_first_format_opens(tmp_path):
    exercise = {"text": BUNS.text, "key": "39 buns", "exact": "39", "equation": "x = 4 * 12 - 9"}
    exercise |= {"working": ["4 × 12 = 48"], "basis": "given", "warning": None}
    versions = [{"label": "A", "exercises": [exercise]}]
    path = tmp_path / "old.json"
    path.write_text(json.dumps({"title": "T", "seed": 0, "versions": versions, "left_out": [], "format_version": 1}))
    assert read_worksheet(path).versions[0].exercises[0].answer == 39


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,b", "not a saved worksheet"),
        ("[1]", "not a saved worksheet"),
        ('{"format_version": 9}', "upgrade"),
        ('{"format_version": 2}', "damaged at title"),
    ],
)
def test_another_file_names_the_cause(tmp_path, content, cause):
    (tmp_path / "x.json").write_text(content)
    with pytest.raises(FileError, match=cause):
        read_worksheet(tmp_path / "x.json")


def add_a_line(path):
    if path.suffix == ".html":
        path.write_text(path.read_text("utf-8").replace("</body>", "Mine</body>"), "utf-8")
    else:
        document = docx.Document(path)
        document.add_paragraph("Mine")
        document.save(path)


@pytest.mark.parametrize("format", ["html", "docx"])
@pytest.mark.parametrize("spoil", [add_a_line, lambda path: path.write_text("My own key")])
def test_only_our_own_unchanged_key_is_replaced(tmp_path, format, spoil):
    worksheet = from_originals(Plan(1), [BUNS])
    write(worksheet, tmp_path / f"quiz.{format}")
    sheet, key = write(worksheet, tmp_path / f"quiz.{format}")
    spoil(key)
    sheet.unlink()
    before = key.read_bytes()
    with pytest.raises(FileError, match="quiz-key"):
        write(worksheet, sheet)
    assert key.read_bytes() == before
    assert not sheet.exists()
