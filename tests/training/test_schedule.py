"""Budgets, halvings, and runs that are judged and stopped by value."""

import json

import pytest

pytest.importorskip("torch", reason="needs the train extra")

from wordsums import Solver
from wordsums.datasets import load
from wordsums.training import loop, validation
from wordsums.training.data.mixing import Mixer
from wordsums.training.recipe import load_recipe
from wordsums.training.schedule import cuts, rate_factor, scaled
from wordsums.training.validation import VALUE_ACCURACY, Validation, has_levelled

SMALL = {"encoder.embedding": 32, "validate_every": 4, "decoder_rate": 5e-3}


def with_stage(**stage):
    return load_recipe("mmtm", {"stages": [{"samples": 1000, "warm_up": 100, **stage}]})


@pytest.mark.parametrize("stage", [{"rate": [1, 1], "halvings": 3}, {"decay": "inverse_root", "halve_every": 80}])
@pytest.mark.parametrize("budget", [50, 300])
def test_a_budget_is_the_start_of_a_schedule_that_has_no_end_to_reach(stage, budget):
    whole = with_stage(**stage)
    [asked], [given] = whole.stages, scaled(whole, budget).stages
    assert all(rate_factor(given, seen) == rate_factor(asked, seen) for seen in range(budget))


@pytest.mark.parametrize(("budget", "peak"), [(400, 100), (120, 60)])
def test_a_falling_rate_keeps_its_warm_up_if_that_leaves_time_to_fall(budget, peak):
    [stage] = scaled(with_stage(), budget).stages
    assert (rate_factor(stage, peak - 1), rate_factor(stage, budget)) == (1, 0)


def test_what_a_budget_cuts_is_said():
    whole = with_stage(rate=[1, 1], halvings=3)
    assert cuts(whole, scaled(whole, 300)) == ["Stage 1 has 300 of its 1,000 samples, and 1 of its 3 halvings."]
    assert "50 of the 100 that warm up" in cuts(whole, scaled(whole, 50))[0]
    assert cuts(whole, scaled(whole, 2000)) == []


def test_the_thesis_halves_its_rate_every_five_epochs(on_corpus, corpus):
    [stage] = Mixer(on_corpus("thesis", {})).in_samples().stages
    assert stage.halve_every == 5 * len(load(corpus))


@pytest.mark.parametrize(
    ("accuracies", "after", "is_level"),
    [("1322", 0, True), ("1333", 0, True), ("1324", 0, False), ("1322", 3, False), ("32", 0, False)],
)
def test_validation_levels_off_only_after_the_warm_up(accuracies, after, is_level):
    history = [{"samples": n, VALUE_ACCURACY: int(digit)} for n, digit in enumerate(accuracies, 1)]
    assert has_levelled(history, 2, after) == is_level


def test_a_run_keeps_its_best_value_stops_when_patience_ends_and_stays_stopped(on_corpus, tmp_path, monkeypatch):
    accuracies = iter([10, 50, 20, 30])
    monkeypatch.setattr(Validation, "accuracy", lambda *_: next(accuracies))
    recipe = on_corpus("mmtm-scratch", SMALL | {"patience": 2, "stages": [{"samples": 400}]})
    assert [loop.train(recipe, tmp_path).samples for _ in range(2)] == [16, 16]
    history = json.loads((tmp_path / "history.json").read_text())
    assert history["has_levelled"] and history["kept"]["samples"] == 8


@pytest.mark.parametrize("voters", [0, 2])
def test_validation_by_value_is_what_the_kept_model_scores(on_corpus, corpus, tmp_path, monkeypatch, voters):
    ballots, vote = [], validation.vote
    monkeypatch.setattr(validation, "vote", lambda *arguments: ballots.append(arguments) or vote(*arguments))
    settings = SMALL | {"validate_every": 40, "validation_voters": voters}
    kept = loop.train(on_corpus("mmtm-scratch", settings, samples=120), tmp_path).kept
    solver = Solver(tmp_path, rule="majority")
    right = [solver.solve(problem.text, voters).answer == problem.answer for problem in load(corpus)]
    assert kept[VALUE_ACCURACY] == 100 * sum(right) / len(right) > 0
    assert bool(ballots) == bool(voters)
