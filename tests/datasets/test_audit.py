import json
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from wordsums import Problem
from wordsums.cli import app
from wordsums.datasets import load
from wordsums.datasets.audit import audit
from wordsums.expression import parse_equation

BAGS = "Ann has 8 bags of 13 nuts. How many nuts is that?"


def row(text, equation, answer, story="", kind=""):
    return Problem(text, equation and parse_equation(equation), Fraction(answer), "id", story, kind)


def faults(*problems):
    return [finding.fault for finding in audit(problems)]


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (row(BAGS, "8 * 13", 104), []),
        (row("Share 13 pies among 3 people. How much each?", "13 / 3", "4.33"), []),
        (row("Jo reads 13 pages a day. How many in a week?", "13 * 7", 91), []),
        (row("A town of 7.5 million grows by 1.5 million. How many million now?", "7.5 + 1.5", 9), []),
        (row(BAGS, "8 + 13", 104), ["disagrees"]),
        (row(BAGS, "13 / (8 - 8)", 104), ["unsolvable"]),
        (row(BAGS, "8 * 17", 136), ["missing_number"]),
        (row(BAGS, "8 * 17", 104), ["disagrees", "missing_number"]),
        (row(BAGS * 50, "8 * 13", 104), ["unreadable"]),
        (Problem("Ann has some nuts. How many?", refusal="missing"), []),
    ],
)
def test_one_row(problem, expected):
    assert faults(problem) == expected


@pytest.mark.parametrize("text", ["Ann has bags of 13 nuts. How many nuts?", "Ann has 8 bags of nuts. How many nuts?"])
def test_a_variant_that_lost_its_seed_s_number_even_a_listed_constant(text):
    seed, variant = row(BAGS, "8 * 13", 104, "1", "seed"), row(text, "8 * 13", 104, "1", "variant")
    assert faults(seed, variant) == faults(variant, seed) == ["lost_number"]


def test_twins_with_different_answers():
    assert faults(row(BAGS, "8 * 13", 104), row(BAGS.upper(), "8 + 13", 21)) == ["conflicting"] * 2


def test_a_missing_equation_is_a_fault_only_in_a_set_that_has_equations():
    assert faults(row(BAGS, None, 104)) == []
    assert faults(row(BAGS, None, 104), row(BAGS, "8 * 13", 104)) == ["no_equation"]


def test_the_command(tmp_path):
    (tmp_path / "set.csv").write_text(f"id,text,equation,answer\na,{BAGS},8 * 13,104\nb,Add 8 and 13.,8 * 17,21\n")
    command = ["data", "audit", str(tmp_path / "set.csv")]
    assert "1 of 2 rows have a fault" in CliRunner().invoke(app, command).stdout
    report = json.loads(CliRunner().invoke(app, [*command, "--json", "--output", str(tmp_path / "o.json")]).stdout)
    assert (report["faulty_rows"], report["faults"]["disagrees"], report["ids"]["missing_number"]) == (1, 1, ["b"])
    assert json.loads((tmp_path / "o.json").read_text())[0]["detail"] == "The equation gives 136."


def test_known_faults_of_paramawps(public_data):
    findings = audit([problem for problem in load("paramawps") if problem.story in ("29", "67", "92", "1695")])
    assert {f.problem.id for f in findings if f.fault == "no_equation"} == {"1600029", "1600092"}
    assert [f.problem.story for f in findings if f.fault == "disagrees"] == ["67"] * 16
    assert "30001695" in {f.problem.id for f in findings if f.fault == "lost_number"}
