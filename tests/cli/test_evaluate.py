"""`evaluate` and `compare`, with a solver that subtracts a text's second number from its first."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from wordsums.cli import app
from wordsums.datasets import load
from wordsums.errors import FileError, UsageError
from wordsums.evaluation import running
from wordsums.expression import Answer, Equation, X, evaluate
from wordsums.expression.tree import binary
from wordsums.hashing import fingerprint
from wordsums.inference.folder import write_trained_on
from wordsums.solving import solver as solving
from wordsums.solving.solution import Solution
from wordsums.text import read

ROWS = [
    {"text": "Ann has 31 figs and eats 14. How many are left?", "equation": "31 - 14", "seed_id": 1},
    {"text": "After eating 14 of 31 figs, <script>how</script> many are left?", "equation": "31 - 14", "seed_id": 1},
    {"text": "Bo has 2/3 of a pie and eats 1/3. How much is left?", "equation": "[2/3] - [1/3]", "kind": "$<b>$"},
    {"text": "Bo has 5 pies. How many has Cy?"},
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("set.jsonl").write_text("\n".join(map(json.dumps, ROWS)))


@pytest.fixture
def calls(monkeypatch):
    """Puts the subtracting solver in place, and gives the variants that each call had."""
    made = []

    def solve(text, variants=None):
        made.append(variants)
        if len(operands := read(text).operands) < 2:
            return Solution("declined", "A number is missing.")
        tree = binary("-", *operands[:2])
        return Solution("solved", result=Answer.of(evaluate(tree)), tree=Equation(X, tree), confidence=0.9)

    proposer = SimpleNamespace(manifest=SimpleNamespace(checksum="abc"), decoding=SimpleNamespace(checks=True))
    solver = SimpleNamespace(solve=solve, folder=Path("model"), proposer=proposer, rule="majority", threshold=0.5)
    monkeypatch.setattr("wordsums.solving.solver.Solver", lambda *_, **__: solver)
    return made


def run(command):
    return CliRunner().invoke(app, command, catch_exceptions=False)


def scores(options):
    return json.loads(run(f"evaluate {options} --json").stdout)


def test_the_figures_are_printed_and_the_predictions_saved(calls):
    result = run("evaluate set.jsonl --variants 3")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert "Value accuracy 66.7 20.8 to 93.9 2 of 3" in lines
    assert "Unanswerable, not solved 100.0 20.7 to 100.0 1 of 1" in lines
    (saved,) = Path("runs/predictions").iterdir()
    assert str(saved) in result.stderr
    assert [json.loads(line)["is_right"] for line in saved.read_text().splitlines()] == [True, False, True, True]
    assert calls == [3] * 4


@pytest.mark.parametrize("dataset", ["", "set.jsonl"])
def test_saved_predictions_score_the_same_without_a_model(calls, dataset):
    live = scores("set.jsonl --output p.jsonl")
    again = scores(f"{dataset} --predictions p.jsonl")
    assert {key for key in again if again[key] != live[key]} <= {"dataset", "settings", "saved_to"}
    assert (again["value_accuracy"], again["equation_accuracy"], len(calls)) == (66.6667, 66.6667, 4)


def test_compare_takes_another_systems_predictions_once_they_are_scored(calls):
    Path("theirs.csv").write_text("id,answer\n1,17\n2,17\n")
    run("evaluate set.jsonl --output a.jsonl")
    assert "no prediction for 2 of the 4" in run("evaluate set.jsonl --predictions theirs.csv --output b.jsonl").stderr
    printed = run("compare a.jsonl b.jsonl").stdout
    assert "Both right: 1. Only A: 1. Only B: 1. Both wrong: 0." in printed
    assert "is not significant" in printed
    with pytest.raises(FileError, match="carries no label"):
        run("compare a.jsonl theirs.csv")


def test_stored_variants_vote_even_from_beyond_the_limit(calls):
    assert scores("set.jsonl --stored-variants --limit 1")["rows"] == 1
    assert calls == [[ROWS[1]["text"]]]


def test_overlap_with_the_training_data_is_a_warning(calls):
    assert "Warning" not in run("evaluate set.jsonl").stderr
    Path("model").mkdir()
    write_trained_on(Path("model"), {fingerprint(ROWS[0]["text"].replace("31", "99"))})
    assert "trained on 1 of these 4 problems" in run("evaluate set.jsonl --json").stderr


def test_probes_run_alone_or_beside_a_data_set(calls):
    assert "irrelevant_quantities" in run("evaluate --probes").stdout
    beside = scores("set.jsonl --probes")
    assert (beside["rows"], len(beside["probes"])) == (4, 7)


def test_the_report_stands_alone_and_keeps_text_as_text(calls):
    pytest.importorskip("matplotlib")
    run("evaluate set.jsonl --report r.html --plot p.png")
    page = Path("r.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;how&lt;/script&gt;" in page
    assert "<script" not in page
    assert ROWS[0]["text"] not in page
    assert page.count("src=") == page.count('src="data:image/svg+xml') == 4
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "Name a data set"),
        ("set.jsonl --output set.jsonl", "is the input file"),
        ("set.jsonl:train --output set.jsonl", "is the input file"),
        ("set.jsonl --output p.csv", "must end in .jsonl"),
        ("set.jsonl --output nowhere/p.jsonl", "does not exist"),
        ("set.jsonl --variants 101", "between 0 and 100"),
        ("set.jsonl --predictions p.jsonl --threshold 0", "--threshold needs a model"),
        ("set.jsonl --predictions p.jsonl", "Cannot read p.jsonl"),
    ],
)
def test_a_bad_request_fails_before_anything_is_solved(calls, options, message):
    with pytest.raises((UsageError, FileError), match=message):
        run(f"evaluate {options}")
    assert calls == []


def test_workers_reach_the_batch_solver(calls, monkeypatch):
    asked = []

    def solve_stream(solver, texts, **options):
        asked.append(options)
        return map(solver.solve, texts)

    monkeypatch.setattr(running, "solve_stream", solve_stream)
    assert scores("set.jsonl --workers 3 --variants 2")["value"]["count"] == 2
    assert asked == [{"variants": 2, "workers": 3}]


def test_workers_give_the_shipped_model_the_same_votes():
    for workers in (1, 2):
        run(f"evaluate set.jsonl --stored-variants --workers {workers} --output {workers}.jsonl")
    assert Path("1.jsonl").read_text() == Path("2.jsonl").read_text()
    assert len(Path("1.jsonl").read_text().splitlines()) == 4


def test_scoring_imports_no_back_end():
    code = "import sys, wordsums.evaluation; print({'onnxruntime', 'torch', 'tokenizers'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_python_users_get_the_command_s_scores_and_its_progress(calls):
    seen = []
    evaluation = running.evaluate(solving.Solver(), load("set.jsonl"), on_progress=lambda *at: seen.append(at))
    assert evaluation.scores["value"] == scores("set.jsonl")["value"]
    assert [prediction.problem.text for prediction in evaluation.predictions] == [row["text"] for row in ROWS]
    assert seen == [(done, 4) for done in range(5)]
