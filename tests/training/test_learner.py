"""Adapters, shared batches and stored states, on a tiny RoBERTa."""

import pytest

pytest.importorskip("torch", reason="needs the train extra")

import torch

from wordsums import RecipeError
from wordsums.training import stored_states
from wordsums.training.adapters import adapters_merged, add_adapters
from wordsums.training.checkpoint import Progress
from wordsums.training.data.batches import Examples
from wordsums.training.data.mixing import Mixer
from wordsums.training.learner import Learner, has_bfloat16
from wordsums.training.storage import initial_model


@pytest.fixture(scope="module")
def start(on_corpus, save_pretrained):
    """Makes a learner, and gives it with the corpus's rows."""
    encoder = {"name": save_pretrained("roberta", num_hidden_layers=2)}
    decoder = {"width": 32, "layers": 1, "heads": 2, "feed_forward": 32}

    def make(overrides, threads=1):
        sizes = {"encoder": encoder, "decoder": decoder, "frozen_layers": 1, "encoder_rate": 0.01}
        recipe = on_corpus("starter", sizes | {"keep_away_from": []} | overrides)
        rows = Mixer(recipe).validation_rows()
        model = initial_model(recipe, rows)
        add_adapters(model, recipe)
        return Learner(recipe, model, Examples(model, 2), {}, Progress(), threads), rows

    return make


def weights(learner):
    with adapters_merged(learner.model.network):
        return {name: tensor.clone() for name, tensor in learner.model.network.state_dict().items()}


def changed_by_steps(learner, rows):
    before = weights(learner)
    for _ in range(3):
        learner.step(rows, 1)
    return {name for name, tensor in weights(learner).items() if not tensor.equal(before[name])}


def test_adapters_change_the_weights_that_full_training_changes(start):
    changed = changed_by_steps(*start({"adapter_rank": 4}))
    assert "encoder.encoder.layer.1.output.dense.weight" in changed
    assert changed == changed_by_steps(*start({}))


@pytest.mark.parametrize(("int8", "error"), [(False, 1e-4), (True, 0.03)])
def test_merged_layers_do_what_the_adapted_ones_did(start, int8, error):
    learner, rows = start({"adapter_rank": 4, "int8": int8})
    network, ids = learner.model.network, torch.arange(5, 25)[None]
    before = network.words(ids, None)
    changed_by_steps(learner, rows)
    adapted = network.words(ids, None)
    with adapters_merged(network):
        assert (network.words(ids, None) - adapted).norm() < error * (adapted - before).norm()


def test_adapters_refuse_dropout(start):
    with pytest.raises(RecipeError, match="pretrained_dropout"):
        start({"adapter_rank": 4, "encoder.pretrained_dropout": True})


def test_threads_sum_to_the_gradient_of_the_whole_batch(start):
    means = []
    for threads in (1, 3):
        learner, rows = start({"adapter_rank": 4, "int8": False}, threads)
        learner.step(rows, 1)
        means.append(torch.cat([state["exp_avg"].flatten() for state in learner.optimiser.state.values()]))
    assert (means[0] - means[1]).norm() < 1e-4 * means[0].norm()


def test_symbols_can_have_a_rate_of_their_own(start):
    learner, rows = start({"symbol_rate": 0.1, "decoder_rate": 0.001})
    before = weights(learner)
    learner.step(rows, 1)
    moves = {name: (tensor - before[name]).abs().max().item() for name, tensor in weights(learner).items()}
    assert moves["decoders.0.symbol_outputs"] == pytest.approx(0.1, rel=0.05)
    assert moves["decoders.0.positions"] == pytest.approx(0.001, rel=0.05)


@pytest.mark.parametrize(("most_bytes", "passes"), [(10**6, 1), (0, 3)])
def test_a_frozen_encoder_reads_each_text_once_if_there_is_room(start, monkeypatch, most_bytes, passes):
    monkeypatch.setattr(stored_states, "MOST_BYTES", most_bytes)
    learner, rows = start({"stages.0.frozen_encoder": True})
    calls = []
    learner.model.network.encoder.register_forward_hook(lambda *_: calls.append(1))
    changed = {name.split(".")[0] for name in changed_by_steps(learner, rows)}
    assert "decoders" in changed
    assert "encoder" not in changed
    assert len(calls) == passes * len(rows)


def test_stored_states_follow_an_encoder_that_learns_in_between(start):
    learner, rows = start({})
    stage = learner.plan.stages[0]
    stages = [stage, stage.model_copy(update={"frozen_encoder": True})]
    learner.plan = learner.plan.model_copy(update={"stages": stages})
    for place in (1, 0):
        learner.progress.stage = place
        learner.step(rows, 1)
    examples = learner.examples.of(rows)
    fresh = learner.validate(examples)["validation_loss"]
    learner.progress.stage = 1
    assert learner.validate(examples)["validation_loss"] == pytest.approx(fresh, abs=0.005)


def test_emulated_bfloat16_does_not_count(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation=True: including_emulation)
    assert not has_bfloat16("cuda")
