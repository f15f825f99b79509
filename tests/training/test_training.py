"""The whole road on a tiny RoBERTa that is made here: train, resume, export, calibrate, train again."""

import json
import shutil

import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the train extra")

import torch
from safetensors.torch import load_file
from tokenizers import ByteLevelBPETokenizer, Tokenizer, processors
from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

from wordsums import FileError, RecipeError, Solver, UsageError
from wordsums.cli.train import resume
from wordsums.datasets import align_all, load
from wordsums.inference.folder import read_manifest
from wordsums.inference.inputs import network_input
from wordsums.solving.calibration import calibrate
from wordsums.solving.fitting import fit_outcomes
from wordsums.text import read
from wordsums.training import loop, symbols
from wordsums.training.data.batches import Examples
from wordsums.training.data.mixing import Mixer
from wordsums.training.export import graphs
from wordsums.training.export.graphs import export
from wordsums.training.export.quantising import WeightFiles, unchanged_from
from wordsums.training.networks.pretrained import trim_vocabulary
from wordsums.training.objective import score
from wordsums.training.recipe import adapt, load_recipe
from wordsums.training.storage import initial_model, load_model

torch.set_num_threads(1)  # so tiny a network only waits on more

CORPUS = """\
S: Nina has 12 plums. Tom has 3 plums.
Q: How many plums do they have in all? || 12 + 3
Q: How many more plums does Nina have? || 12 - 3
Q: How much does a plum weigh? || ?missing

S: A van takes 5 crates of 5 melons.
Q: How many melons does it take? || 5 * 5

S: Add 4 to a number and you get 9.
Q: What is the number? || x + 4 = 9
"""
RECIPE = """\
batch_size = 5
encoder_rate = 3e-3
decoder_rate = 5e-3
validate_every = 1000
validation = [{{ name = "{folder}/corpus.txt" }}]
[encoder]
name = "{folder}/encoder"
[decoder]
traversals = ["pre", "in", "post"]
width = 64
layers = 1
heads = 2
feed_forward = 64
[[stages]]
samples = 600
warm_up = 25
data = [{{ name = "{folder}/corpus.txt" }}]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    (folder / "corpus.txt").write_text(CORPUS)
    (folder / "tiny.toml").write_text(RECIPE.format(folder=folder.as_posix()))
    bpe = ByteLevelBPETokenizer()
    bpe.train_from_iterator(
        [CORPUS], 400, min_frequency=1, show_progress=False, special_tokens=["<s>", "<pad>", "</s>"]
    )
    bpe.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    PreTrainedTokenizerFast(tokenizer_object=Tokenizer.from_str(bpe.to_str())).save_pretrained(folder / "encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    RobertaModel(RobertaConfig(vocab_size=400, max_position_embeddings=130, **sizes)).save_pretrained(
        folder / "encoder"
    )
    return folder


@pytest.fixture(scope="module")
def recipe(folder):
    return load_recipe(folder / "tiny.toml")


@pytest.fixture(scope="module")
def trained(folder, recipe):
    loop.train(recipe.model_copy(update={"coverage": True, "skimmer": True}), folder / "trained")
    return folder / "trained"


@pytest.fixture(scope="module")
def exported(folder, trained):
    export(trained, folder / "exported")
    return folder / "exported"


@pytest.mark.parametrize("model", ["trained", "exported"])
def test_the_network_learns_its_problems(folder, model, request):
    solver = Solver(request.getfixturevalue(model))
    problems = load(folder / "corpus.txt")
    assert [solver.solve(problem.text).answer for problem in problems] == [problem.answer for problem in problems]


def test_a_run_leaves_its_curve_and_history(trained):
    assert (trained / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads((trained / "history.json").read_text())["history"][-1]["validation_accuracy"] == 100


def test_torch_and_onnx_agree_with_and_without_the_cache(trained, exported):
    proposers = [Solver(model).proposer for model in (trained, exported)]
    problem = network_input(read("Nina has 12 plums. Tom has 3 plums. How many in all?"), proposers[0].tokenizer)
    symbols, first = np.array([[0, 2, proposers[0].manifest.vocabulary.fixed.index("x")]]), np.array([0])
    for traversal in ("pre", "in", "post"):
        wholes = []
        for proposer in proposers:
            state = proposer.backend.start(problem).states[traversal]
            whole = proposer.backend.step(state, first, symbols, attention=True)
            for place in range(3):
                step = proposer.backend.step(state, first, symbols[:, place : place + 1])
                state = step.state
                assert step.attention is None
                assert np.exp(step.log_probabilities[0, 0]) == pytest.approx(
                    np.exp(whole.log_probabilities[0, place]), abs=0.05
                )
            wholes.append(whole)
        assert np.exp(wholes[1].log_probabilities) == pytest.approx(np.exp(wholes[0].log_probabilities), abs=0.1)
        assert wholes[1].attention == pytest.approx(wholes[0].attention, abs=0.1)
        assert wholes[1].attention.shape == (1, 3, len(problem.ids))


def test_exported_weights_go_back_to_torch_and_keep_to_seven_bits(trained, exported):
    original, restored = load_model(trained).network.state_dict(), load_model(exported)
    assert restored.network.state_dict().keys() == original.keys()
    for name, tensor in restored.network.state_dict().items():
        assert (tensor - original[name]).norm() <= 0.03 * original[name].norm()
    multiplied = [stored.values for stored in restored.manifest.parameters.values() if stored.transposed]
    assert multiplied
    for array in multiplied:
        assert (
            np.abs(np.fromfile(exported / array.file, np.int8, np.prod(array.shape), offset=array.offset)).max() == 63
        )


def test_weights_are_spread_over_files_of_bounded_size(tmp_path):
    files = WeightFiles(tmp_path, most_bytes=1100)
    stored = [files.add(torch.zeros(128)) for _ in range(5)]
    assert [(array.file, array.offset) for array in stored][1:3] == [("weights-1.bin", 512), ("weights-2.bin", 0)]
    assert max(path.stat().st_size for path in tmp_path.iterdir()) <= 1100


@pytest.mark.parametrize(
    ("settings", "copies_of_the_stages"),
    [({}, 1), ({}, 2), ({"adapter_rank": 4, "symbol_rate": 0.01, "bfloat16": False}, 1)],
    ids=["the same recipe", "one that has grown", "with adapters"],
)
def test_a_killed_run_resumes_to_the_same_weights(folder, tmp_path, monkeypatch, settings, copies_of_the_stages):
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    monkeypatch.setattr(torch, "set_num_threads", lambda _: None)
    short = adapt(load_recipe(folder / "tiny.toml", settings), samples=40)
    loop.train(short, tmp_path / "whole")

    def kill(progress):
        if progress.steps == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        loop.train(short, tmp_path / "broken", kill)
    with pytest.raises(RecipeError, match="seed differs"):
        loop.train(adapt(short, seed=5), tmp_path / "broken")
    steps = []
    later = short.model_copy(update={"stages": short.stages * copies_of_the_stages})
    loop.train(later, tmp_path / "broken", lambda progress: steps.append(progress.steps))
    assert steps == [4, 5, 6, 7, 8]
    whole, resumed = (load_file(tmp_path / name / "model.safetensors") for name in ("whole", "broken"))
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)


def test_replays_train_the_decoders_and_leave_the_encoder(folder, tmp_path):
    weights = []
    for name, lags in (("plain", "[]"), ("replayed", "[1]")):
        text = (folder / "tiny.toml").read_text().replace("warm_up = 25", f"replay_after = {lags}")
        (tmp_path / "run.toml").write_text(text)
        loop.train(adapt(load_recipe(tmp_path / "run.toml"), samples=10), tmp_path / name)
        weights.append(load_file(tmp_path / name / "model.safetensors"))
    changed = {name.split(".")[0] for name in weights[0] if not torch.equal(weights[0][name], weights[1][name])}
    assert changed == {"decoders", "operands", "roles", "tokens"}


def test_training_starts_again_from_an_exported_folder(folder, exported, tmp_path):
    stage = '[[stages]]\nsamples = 10\ndata = [{ name = "{data}", variants = 0.5 }]'
    (tmp_path / "more.toml").write_text(f'start_from = "{exported.as_posix()}"\ndecoder_rate = 1e-5\n{stage}')
    loop.train(adapt(load_recipe(tmp_path / "more.toml"), data=str(folder / "corpus.txt")), tmp_path / "more")
    assert (
        Solver(tmp_path / "more").solve("A van takes 5 crates of 5 melons. How many melons does it take?").answer == 25
    )


def test_only_a_matching_calibration_lets_answers_be_solved(trained, exported, tmp_path):
    questions = [
        f"Q: How many plums do they have in all, {letter}? || 12 + 3" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    ]
    (tmp_path / "held-out.txt").write_text("\n".join(["S: Nina has 12 plums. Tom has 3 plums.", *questions]))
    held_out = load(tmp_path / "held-out.txt")
    model = shutil.copytree(exported, tmp_path / "model")
    text = "Nina has 12 plums. Tom has 3 plums. How many plums do they have in all?"
    assert "not been calibrated" in Solver(model, threshold=0).solve(text).reason
    with pytest.raises(UsageError, match="needs 20"):
        calibrate(model, held_out[:5], name="few")
    calibrate(model, held_out, name="held-out", voting_rows=3, variants=2)
    assert Solver(model).calibration.variants == 2
    assert Solver(model, threshold=0).solve(text).status == "solved"

    other = shutil.copytree(trained, tmp_path / "other")
    shutil.copy(model / "calibration.json", other)
    assert Solver(other, threshold=0).solve(text).status == "unsure"


def test_fitting_recovers_known_odds():
    outcomes = [({"bias": 1, "sign": sign}, n % 10 < right) for sign, right in ((0, 5), (1, 9)) for n in range(1000)]
    assert fit_outcomes(outcomes, {}) == pytest.approx({"bias": 0, "sign": np.log(9)}, abs=0.1)


def test_a_trimmed_vocabulary_still_spells_anything(folder):
    tokenizer = Tokenizer.from_file(str(folder / "encoder" / "tokenizer.json"))
    trimmed, kept = trim_vocabulary(tokenizer, 270, ["Nina has plums"])
    assert trimmed.get_vocab_size() == len(kept) < tokenizer.get_vocab_size()
    assert [kept[i] for i in trimmed.encode("Nina has plums").ids] == tokenizer.encode("Nina has plums").ids
    assert trimmed.decode(trimmed.encode("Žofia's melons ₹ 数").ids[1:-1]) == "Žofia's melons ₹ 数"


def test_the_mix_follows_its_weights_and_makes_variants(folder, tmp_path):
    (tmp_path / "other.txt").write_text(
        "S: Ali has 8 pens. He buys 7 more pens.\nQ: How many pens does he have? || 8 + 7"
    )
    sources = f'{{ name = "{folder}/corpus.txt", weight = 3 }}, {{ name = "{tmp_path}/other.txt", variants = 1 }}'
    (tmp_path / "mix.toml").write_text(f'start_from = "shipped"\n[[stages]]\nsamples = 120\ndata = [{sources}]')
    recipe = load_recipe(tmp_path / "mix.toml")
    drawn = [problem for _, batch in Mixer(recipe).batches(recipe.stages) for problem in batch]
    varied = [problem for problem in drawn if problem.kind == "other"]
    assert len(drawn) == 120
    assert 20 <= len(varied) <= 40
    assert len({problem.text for problem in varied}) > 10
    assert len(align_all(varied)[0]) == len(varied)


@pytest.mark.parametrize("name", ["curriculum", "shipped", "starter", "fine-tune"])
def test_shipped_recipes_load_and_use_no_restricted_data(name):
    sources = {source.name.split(":")[0] for stage in load_recipe(name).stages for source in stage.data}
    ours = {"corpus", "corpus/declining", "corpus/revision", "corpus/school-papers", "synthetic", "{data}"}
    assert sources <= ours | {"mawps", "cogcomp", "gsm8k", "gsm8k-aug", "tinygsm", "alg514", "draw"}


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("batch_size", "batchsize", "batchsize"),
        ("samples = 600", "samples = -1", "stages.0.samples"),
        ("heads = 2", "heads = 5", "multiple"),
        ('"post"', '"sideways"', "traversals"),
        ("[encoder]", "[encoder", "not valid TOML"),
        ("corpus.txt", "absent.txt", "absent.txt"),
    ],
)
def test_a_bad_recipe_names_its_fault_before_training(folder, tmp_path, old, new, fault):
    (tmp_path / "bad.toml").write_text((folder / "tiny.toml").read_text().replace(old, new))
    with pytest.raises((RecipeError, FileError), match=fault):
        loop.train(load_recipe(tmp_path / "bad.toml"), tmp_path / "run")
    assert not (tmp_path / "run").exists()


WIDER = """\
S: Nina has 12 plums. Tom has 3 plums.
Q: Who has more plums? || greatest("Nina": 12, "Tom": 3)
Q: How many plums do they have in all? || 12 + 3

S: A van takes 25 minutes from 4:10 pm.
Q: When does it stop? || clock(@16:10 + 25)

S:
Q: What is the median of 9, 1, 4, 7 and 2? || median(9, 1, 4, 7, 2)
Q: Days in April? || days_in("April")
"""


def wider_recipe(folder, start, samples):
    (folder / "wider.txt").write_text(WIDER)
    stage = f'[[stages]]\nsamples = {samples}\ndata = [{{ name = "{folder.as_posix()}/wider.txt" }}]'
    settings = f'start_from = "{start.as_posix()}"\nbatch_size = 5\nencoder_rate = 3e-3\ndecoder_rate = 5e-3'
    (folder / "wider.toml").write_text(f"{settings}\nequivalent_forms = 1\n{stage}")
    return load_recipe(folder / "wider.toml")


def test_a_model_gains_symbols_and_keeps_what_it_knows(folder, recipe, monkeypatch):
    with monkeypatch.context() as narrower:
        narrower.setattr(symbols, "SYMBOLS", [name for name in symbols.SYMBOLS if name not in ("floor", "median")])
        old = initial_model(recipe, load(folder / "corpus.txt"))
    (folder / "wider.txt").write_text(WIDER)
    new = symbols.grown(old, align_all(load(folder / "wider.txt"))[0])
    assert "median" in new.manifest.symbols
    assert (old.manifest.input.words_and_times, new.manifest.input.words_and_times) == (False, True)
    places = [new.manifest.vocabulary.fixed.index(symbol) for symbol in old.manifest.vocabulary.fixed]
    for name, known in old.network.state_dict().items():
        now = new.network.state_dict()[name]
        assert torch.equal(now[places] if ".symbol_" in name else now, known)


def test_a_grown_model_learns_names_times_and_lists(folder, trained):
    loop.train(wider_recipe(folder, trained, 750), folder / "grown")
    solver = Solver(folder / "grown")
    assert [solver.solve(row.text).value for row in load(folder / "wider.txt")] == ["Nina", "15", "16:35", "4", "30"]


def test_layers_that_did_not_change_are_exported_byte_for_byte(folder, exported, monkeypatch):
    monkeypatch.setattr(graphs, "SHIPPED", exported)
    model = load_model(exported)
    same = unchanged_from(exported, model.network.state_dict())
    assert same.keys() == model.network.state_dict().keys()
    with torch.no_grad():
        model.network.roles.weight += 1
    monkeypatch.setattr(graphs, "load_model", lambda _: model)
    export(exported, folder / "again")
    files = {name: stored.values.file for name, stored in read_manifest(folder / "again").parameters.items()}
    assert {name for name, file in files.items() if file != "frozen-1.bin"} == {"roles.weight", "roles.bias"}
    again = unchanged_from(folder / "again", load_model(exported).network.state_dict())
    assert again.keys() == same.keys() - {"roles.weight"}


def test_a_recipe_can_start_from_another_recipe(folder):
    (folder / "brief.toml").write_text(RECIPE.format(folder=folder.as_posix()).replace("600", "30"))
    later = wider_recipe(folder, folder, 5).model_copy(update={"start_from": f"recipe:{folder / 'brief.toml'}"})
    loop.train(later, folder / "later")
    earlier = load_model(folder / "later-start").trained_on
    assert set() < earlier < load_model(folder / "later").trained_on


def test_recipes_that_start_from_each_other_are_refused(folder, tmp_path):
    for name, other in ("ab", "ba"):
        start = f'start_from = "recipe:{(tmp_path / other).as_posix()}.toml"'
        (tmp_path / f"{name}.toml").write_text(f'{start}\n[[stages]]\nsamples = 5\ndata = [{{ name = "synthetic" }}]')
    with pytest.raises(RecipeError, match="starts from itself"):
        loop.train(load_recipe(tmp_path / "a.toml"), tmp_path / "run")


def test_a_model_gains_coverage_and_answers_as_before(folder, recipe):
    rows = align_all(load(folder / "corpus.txt"))[0]
    model = initial_model(recipe, rows)
    before, after = (score(m, Examples(m, 2).of(rows), ["pre"], 0) for m in (model, symbols.with_coverage(model)))
    assert torch.allclose(before.surprise, after.surprise, atol=1e-5)


def test_a_skimmer_is_exported_and_passed_on_to_later_training(folder, trained, exported):
    assert "skimmer.npz" in read_manifest(exported).files
    assert "shape" in Solver(exported).propose(read("Add 4 to 9.")).candidates[0].evidence
    loop.train(wider_recipe(folder, exported, 5), folder / "heir")
    assert read_manifest(folder / "heir").files["skimmer.npz"] == read_manifest(trained).files["skimmer.npz"]


def test_a_run_resumes_by_its_own_recipe_after_the_file_has_changed(recipe, tmp_path):
    def stop(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        loop.train(adapt(recipe, samples=10), tmp_path, stop)
    with pytest.raises(RecipeError, match="wordsums resume"):
        loop.train(adapt(recipe, samples=10, seed=5), tmp_path)
    resume(tmp_path)
    assert json.loads((tmp_path / "history.json").read_text())["samples"] == 10
    with pytest.raises(RecipeError, match="holds no run"):
        resume(tmp_path / "elsewhere")
