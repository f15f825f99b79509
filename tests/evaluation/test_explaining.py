"""`wordsums explain`, with scripted answers. Only the attention comes from the shipped network."""

import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from typer.testing import CliRunner

from wordsums import Solver, UsageError
from wordsums.classroom import Item
from wordsums.classroom.checking.equations import bank_solution
from wordsums.cli import app
from wordsums.cli import attention as explaining
from wordsums.evaluation.explaining.explanations import explain
from wordsums.expression import Answer

TEXT = "Przemyslaw packs 7 boxes with 14 mugs in each. How many does he pack?"
PLAIN = "Nadia packs 7 boxes with 14 mugs in each. How many mugs does she pack?"
TWO = ["--model", "shipped", "--model", "shipped"]


class Multiplier(Solver):
    """Answers a problem about boxes with 7 * 14, and leaves any other text to the solver's screening."""

    def solve(self, text, variants=None):
        if text.count("?") != 1:
            return super().solve(text, variants)
        return replace(bank_solution(Item(text, equation="7 * 14")), confidence=0.9)


@pytest.fixture(scope="module")
def solver():
    return Multiplier()


@pytest.fixture(autouse=True)
def scripted(monkeypatch, solver):
    monkeypatch.setattr(explaining, "Solver", lambda folder: solver)


def run(*arguments):
    return CliRunner().invoke(app, ["explain", *map(str, arguments)], catch_exceptions=False)


def test_tokens_are_joined_into_words_and_marks_left_out(solver, monkeypatch):
    step = solver.proposer.backend.step

    def evenly(*arguments, attention=False):
        made = step(*arguments, attention=attention)
        return made._replace(attention=np.ones_like(made.attention)) if attention else made

    monkeypatch.setattr(solver.proposer.backend, "step", evenly)
    attention = explain(solver, TEXT).attention
    tokens = dict(zip(map(str.lower, attention.words), attention.weights[0], strict=True))
    assert list(tokens) == TEXT.lower().replace(".", " .").replace("?", " ?").split()
    assert tokens["przemyslaw"] > tokens["with"] == 1
    assert attention.weights[0].sum() == len(solver.proposer.tokenizer.encode(TEXT, add_special_tokens=False))


def test_top_heads_need_a_model_that_keeps_its_heads_apart(solver):
    with pytest.raises(UsageError, match="`transformer` decoder"):
        explain(solver, TEXT, top_heads=3)


def test_json_has_a_row_of_weights_for_each_symbol():
    (model,) = json.loads(run(PLAIN, "--json").stdout)["models"]
    weights = np.array(model["attention"]["weights"])
    assert model["solution"]["answer"] == 98
    assert sorted(model["attention"]["symbols"]) == ["*", "14", "7"]
    assert weights.shape == (3, len(model["attention"]["words"]))
    assert (weights >= 0).all() and (weights.sum(axis=1) < 1.01).all() and (weights[0] != weights[1]).any()


def test_two_models_are_shown_and_drawn(tmp_path):
    pytest.importorskip("matplotlib", reason="needs the plots extra")
    result = run(PLAIN, *TWO, "--plot", tmp_path / "map.svg")
    assert result.stdout.count("gives 98") == result.stdout.count("Attends most to") == 2
    assert (tmp_path / "map.svg").read_text().count("<!-- boxes -->") == 2


def test_a_declined_problem_gives_its_reason():
    result = run("Good morning.")
    assert result.exit_code == 1
    assert "No answer." in result.stdout


def test_a_data_set_falls_into_four_classes(tmp_path, monkeypatch, solver):
    class OneMore(Multiplier):
        def solve(self, text, variants=None):
            solution = super().solve(text, variants)
            return replace(solution, result=Answer.of(Fraction(99))) if "Nadia" in text else solution

    other = PLAIN.replace("Nadia", "Lucy")
    rows = [(PLAIN, 98), (PLAIN, 99), (PLAIN, 99), (other, 98), (other, 1)]
    (tmp_path / "set.jsonl").write_text("\n".join(json.dumps({"text": t, "answer": a}) for t, a in rows))
    monkeypatch.setattr(explaining, "Solver", lambda folder: OneMore() if folder else solver)
    arguments = ["--dataset", tmp_path / "set.jsonl", "--model", "shipped", "--model", "other"]
    result = json.loads(run(*arguments, "--json").stdout)
    assert [result[key] for key in ("both_right", "only_b", "only_a", "both_wrong")] == [1, 2, 1, 1]
    answers = {row["class"]: [model["solution"]["answer"] for model in row["models"]] for row in result["examples"]}
    assert answers == {"both_right": [98, 98], "only_b": [98, 99], "only_a": [98, 99], "both_wrong": [98, 98]}
    assert "WR: only B right. The answer is 99." in run(*arguments).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a problem"),
        (["--dataset", "svamp"], "--model twice"),
        ([PLAIN, *TWO, "--model", "shipped"], "--model twice"),
        ([PLAIN, "--limit", "3"], "needs --dataset"),
        ([PLAIN, "--plot", "map.txt"], "must end in"),
        (["--dataset", "svamp", *TWO, "--plot", "map.png"], "one problem"),
        ([f"{PLAIN} How many boxes does she pack?"], "one at a time"),
    ],
)
def test_misuse_is_named(arguments, message):
    with pytest.raises(UsageError, match=message):
        run(*arguments)
