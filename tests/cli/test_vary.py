import json
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from wordsums.cli import app
from wordsums.errors import EquationError
from wordsums.expression import parse_equation
from wordsums.solving.solution import Solution

APPLES = "Tom has 12 apples. He gives 5 apples to Maria. How many apples does he have left?"


def run(*arguments):
    return CliRunner().invoke(app, ["vary", *arguments])


def solver_says(monkeypatch, status):
    solution = Solution(status, tree=parse_equation("x = 12 - 5"))
    monkeypatch.setattr("wordsums.solving.solver.Solver", lambda model: SimpleNamespace(solve=lambda text: solution))


def test_json_rows():
    rows = json.loads(run(APPLES, "--equation", "x = 12 - 5", "-k", "7", "--seed", "2", "--json").stdout)
    assert len(rows) == 7
    assert all(list(row) == ["text", "equation", "answer", "kind", "keeps_answer"] for row in rows)
    assert all(row["answer"] == 7 for row in rows if row["keeps_answer"])


def test_plain_output_of_one_kind():
    result = run(APPLES, "--equation", "12 - 5", "-k", "2", "--kind", "names")
    assert result.stdout.count("names; x = 12 - 5; answer 7") == 2


@pytest.mark.parametrize("status", ["solved", "unsure"])
def test_the_solver_s_equation_is_used_only_when_solved(monkeypatch, status):
    solver_says(monkeypatch, status)
    result = run(APPLES, "--json")
    assert {row["equation"] is None for row in json.loads(result.stdout)} == {status != "solved"}
    assert ("--equation" in result.stderr) == (status != "solved")


def test_nothing_to_vary():
    result = run("What is 3 + 4?", "--equation", "3 + 4", "--kind", "names", "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, [])
    assert "No variants." in result.stderr


def test_an_equation_that_does_not_fit():
    assert isinstance(run(APPLES, "--equation", "x = 77 - 5").exception, EquationError)
