"""What a recipe can say: extending, overriding, budgets, schedules, and parts from another package."""

import json
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from wordsums import ModelError, RecipeError, Solver
from wordsums.cli import app
from wordsums.hashing import fingerprint

pytest.importorskip("torch", reason="needs the train extra")

from safetensors.torch import load_file

from wordsums.training import loop
from wordsums.training.data.mixing import Mixer
from wordsums.training.networks.kinds import decoder_settings, encoder_part
from wordsums.training.recipe import Stage, load_recipe, recipe_names
from wordsums.training.schedule import rate_factor

SMALL = {"encoder.embedding": 16}


def weights(folder):
    return {name: tensor.tolist() for name, tensor in load_file(folder / "model.safetensors").items()}


def history(folder):
    return json.loads((folder / "history.json").read_text())


def stop_at(steps):
    def on_step(progress):
        if progress.steps == steps:
            raise KeyboardInterrupt

    return on_step


@pytest.mark.parametrize("name", recipe_names())
def test_every_recipe_is_valid_for_its_kinds(name):
    recipe = load_recipe(name)
    assert decoder_settings(recipe).kind == recipe.decoder.kind
    assert recipe.start_from or encoder_part(recipe).kind == recipe.encoder.kind


def test_a_recipe_extends_another_and_takes_overrides(tmp_path):
    (tmp_path / "wide.toml").write_text('extends = "mmtm"\n[encoder]\nembedding = 128')
    (tmp_path / "mine.toml").write_text('extends = "wide.toml"\n[decoder]\nkind = "pointer"')
    recipe = load_recipe(tmp_path / "mine.toml", {"stages.1.epochs": 9, "stages.1.data.0.variants": 0.5})
    assert (recipe.name, recipe.encoder.kind, recipe.encoder.embedding) == ("mine", "transformer", 128)
    assert recipe.decoder.traversals == ["pre"]
    assert [(stage.epochs, stage.data[0].variants) for stage in recipe.stages] == [(1, 0), (9, 0.5)]
    (tmp_path / "wide.toml").write_text('extends = "mine.toml"')
    with pytest.raises(RecipeError, match="extends itself"):
        load_recipe(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("overrides", "fault"),
    [
        ({"encoder.widht": 8}, r"\[encoder\].*widht"),
        ({"decoder.dropout": 2}, r"\[decoder\].*dropout"),
        ({"decoder.kind": "magic"}, "decoder.kind must be pointer"),
        ({"encoder.kind": "absent.module:Part"}, "cannot be imported"),
        ({"encoder.kind": "fractions:Fraction"}, "not a subclass"),
        ({"encoder.embedding": 30}, "multiple of its heads"),
        ({"encoder.embedding": 0}, "name, or the width"),
        ({"stages.7.epochs": 1}, "no place for the key stages.7.epochs"),
        ({"batch_size.x": 1}, "no place"),
        ({"stages.0.samples": 5}, "either samples or epochs"),
        ({"minutes": 0}, "minutes"),
        ({"decoder.traversals": ["in"]}, "no decoder"),
    ],
)
def test_a_bad_setting_is_named_before_training(overrides, fault, on_corpus, tmp_path):
    with pytest.raises(RecipeError, match=fault):
        loop.train(on_corpus("mmtm-scratch", overrides), tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_the_command_line_sets_keys_and_data_and_counts_epochs(corpus, tmp_path):
    data = ["--training", corpus, "--validation", corpus]
    settings = ["--set", "encoder.embedding=16", "--set", "encoder.name=", "--set", "stages.1.rate=[1, 0]"]
    assert CliRunner().invoke(app, ["train", "mmtm", "-o", str(tmp_path), *data, *settings]).exit_code == 0
    assert [record["samples"] for record in history(tmp_path)["history"]] == [4, 16]
    assert history(tmp_path)["recipe"]["stages"][1]["rate"] == [1, 0]
    for flag, checks in (([], False), (["--checks"], True)):
        options = ["--model", str(tmp_path), "--json", "--output", str(tmp_path / "saved.jsonl"), *flag]
        assert (
            json.loads(CliRunner().invoke(app, ["evaluate", corpus, *options]).stdout)["settings"]["checks"] is checks
        )


def test_minutes_shrink_a_run_to_samples_that_repeat_it_and_survive_a_resume(on_corpus, tmp_path, monkeypatch):
    long = SMALL | {"stages.0.epochs": 1e5, "stages.1.epochs": 1e5}
    clock = iter(range(10**6))
    monkeypatch.setattr(loop.time, "process_time", lambda: next(clock) / 10**6)
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    budgeted = on_corpus("mmtm-scratch", long, minutes=10.1 / 10**6 / 60)  # ten steps, by that clock
    with pytest.raises(KeyboardInterrupt):
        loop.train(budgeted, tmp_path / "timed", stop_at(3))
    loop.train(budgeted, tmp_path / "timed")
    assert (history(tmp_path / "timed")["samples"], history(tmp_path / "timed")["planned_samples"]) == (40, 800_000)
    loop.train(on_corpus("mmtm-scratch", long, samples=40), tmp_path / "counted")
    assert weights(tmp_path / "timed") == weights(tmp_path / "counted")


def test_the_best_weights_on_validation_are_kept(on_corpus, tmp_path):
    good, ruinous = {"epochs": 30, "rate": [30, 30]}, {"epochs": 1, "rate": [1e4, 1e4]}
    for name, stages in (("stopped", [good]), ("ruined", [good, ruinous])):
        loop.train(on_corpus("mmtm-scratch", SMALL | {"stages": stages}), tmp_path / name)
    assert history(tmp_path / "ruined")["kept"] == history(tmp_path / "ruined")["history"][0]
    assert weights(tmp_path / "ruined") == weights(tmp_path / "stopped")


def test_rates_halve_or_fall_by_the_inverse_root():
    shared = {"samples": 400, "data": [{"name": "any"}], "rate": (1, 1)}
    assert [rate_factor(Stage(**shared, halvings=3), seen) for seen in (0, 99, 100, 399)] == [1, 1, 0.5, 0.125]
    noam = Stage(**shared, warm_up=50, decay="inverse_root")
    assert [rate_factor(noam, seen) for seen in (24, 50, 200)] == [0.5, 1, 0.5]


@pytest.fixture
def two_kinds(tmp_path):
    rows = [f"Take {word} 8 and 2. What is the sum?,8 + 2,{kind}" for kind, word in zip("aabc", "pqrs", strict=True)]
    (tmp_path / "kinds.csv").write_text("\n".join(["text,equation,kind", *rows]))
    return str(tmp_path / "kinds.csv")


@pytest.mark.parametrize(("keys", "kinds"), [({"kinds": ["a", "c"]}, "aac"), ({"other_kinds_than": ["a"]}, "bc")])
def test_a_source_chooses_kinds(keys, kinds, two_kinds):
    recipe = load_recipe("mmtm", {"data": [{"name": two_kinds, **keys}], "validation": [], "keep": "last"})
    assert "".join(row.kind for row in Mixer(recipe).training_rows()) == kinds


def test_known_rows_are_passed_over(on_corpus):
    recipe = on_corpus("mmtm", {"stages": [{"samples": 310, "skip_known": 0.9}]})
    mixer = Mixer(recipe)
    known = mixer.training_rows()[0]
    drawn = [row for _, batch in mixer.batches(recipe.stages, 0, lambda _: {fingerprint(known.text)}) for row in batch]
    assert len(drawn) == 310
    assert 3 <= drawn.count(known) <= 20


def test_a_resumed_run_passes_over_the_same_rows_and_drops_the_same_units(on_corpus, tmp_path, monkeypatch):
    stages = [{"samples": 800, "rate": [50, 20]}, {"samples": 160, "rate": [20, 20], "skip_known": 0.9}]
    settings = {"encoder.embedding": 32, "stages": stages, "keep": "last", "decoder.traversals": ["pre"]}
    recipe, drawn, step = on_corpus("mmtm-scratch", settings), [], loop.Learner.step
    monkeypatch.setattr(loop.Learner, "step", lambda self, batch, rate: drawn.extend(batch) or step(self, batch, rate))
    assert loop.train(recipe, tmp_path / "whole").known_before(1)
    whole = drawn.copy()

    drawn.clear()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "CHECKPOINT_SECONDS", 0)
        loop.train(recipe, tmp_path / "broken", stop_at(210))
    loop.train(recipe, tmp_path / "broken")
    assert drawn == whole
    assert weights(tmp_path / "broken") == weights(tmp_path / "whole")


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """The manual's example package and recipe, as they are printed."""
    section = (Path(__file__).parents[3] / "docs/recipes.md").read_text().partition("## Your own encoder")[2]
    for name, language in (("mylab.py", "python"), ("mine.toml", "toml")):
        (tmp_path / name).write_text(section.partition(f"```{language}\n")[2].partition("```")[0])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delenv("WORDSUMS_TRUST", raising=False)
    yield tmp_path / "mine.toml"
    sys.modules.pop("mylab", None)


@pytest.mark.parametrize("overrides", [{}, {"decoder": {"width": 32, "layers": 1, "feed_forward": 32}}])
def test_parts_and_data_come_from_a_package_which_a_folder_imports_only_if_trusted(
    lab, overrides, tmp_path, monkeypatch
):
    model = tmp_path / "model"
    for _ in range(2):  # resuming needs no more trust than starting
        loop.train(load_recipe(lab, overrides), model)
    del sys.modules["mylab"]
    for trusted in ("", "mylab2,my"):
        monkeypatch.setenv("WORDSUMS_TRUST", trusted)
        with pytest.raises(ModelError, match="WORDSUMS_TRUST=mylab"):
            Solver(model)
    (tmp_path / "more.toml").write_text(f'start_from = "{model.as_posix()}"\n[[stages]]\nsamples = 4')
    (tmp_path / "rows.csv").write_text("text,equation\nAdd 2 and 3.,2 + 3")
    with pytest.raises(ModelError, match="WORDSUMS_TRUST=mylab"):
        more = load_recipe(tmp_path / "more.toml", {"data": [{"name": str(tmp_path / "rows.csv")}]})
        loop.train(more, tmp_path / "more")
    assert "mylab" not in sys.modules
    monkeypatch.setenv("WORDSUMS_TRUST", "other, mylab")
    assert [
        Solver(model).solve(f"Sam has 9 pens and {verb} 4. How many now?").answer for verb in ("finds", "loses")
    ] == [13, 5]


@pytest.mark.parametrize("name", ["import:fractions:Fraction", "import:math:pi"])
def test_an_imported_data_set_must_give_problems(name):
    with pytest.raises(RecipeError, match="must name a function"):
        Mixer(load_recipe("mmtm", {"data": [{"name": name}]}))
