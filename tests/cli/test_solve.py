import json

import pytest
from typer.testing import CliRunner

from wordsums.cli import app
from wordsums.errors import EquationError, UsageError

BAGS = "There are 6 bags of 7 figs. How many figs are there?"


def run(*arguments, text=BAGS, equation="6 x 7"):
    return CliRunner().invoke(app, ["solve", text, "--equation", equation, *map(str, arguments)])


def test_working_from_an_equation():
    lines = run().stdout.splitlines()
    assert lines[:3] == [
        "Answer      42 figs",
        "Working     Figs for 6 bags: 6 × 7 = 42 figs",
        " " * 12 + "There are 42 figs.",
    ]
    assert json.loads(run("--json").stdout)["tags"] == {"topic": "equal-groups", "steps": 1, "grade": 3}


def test_hints_leave_the_answer_out():
    printed = run("--hints").stdout
    assert "work out 6 × 7" in printed
    assert "42" not in printed


def test_a_picture_is_written_only_if_one_fits(tmp_path):
    assert (
        "No picture fits" in run("--picture", tmp_path / "a.svg", text="Find 2 × 3 + 4.", equation="2 * 3 + 4").stderr
    )
    run("--picture", tmp_path / "b.svg")
    assert [path.name for path in tmp_path.iterdir()] == ["b.svg"]
    assert "6 bags" in (tmp_path / "b.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "equation", "error"), [(["--picture", "a.png"], "6 * 7", UsageError), ([], "6 / 0", EquationError)]
)
def test_bad_options(arguments, equation, error):
    assert isinstance(run(*arguments, equation=equation).exception, error)
