"""MMTM and the thesis's solver."""

import json

import numpy as np
import pytest

from wordsums import RecipeError, Solver, UsageError
from wordsums.evaluation.explaining import explain
from wordsums.text import read

pytest.importorskip("torch", reason="needs the train extra")

from wordsums.training import loop
from wordsums.training.export.graphs import export
from wordsums.training.networks.words import principal_components
from wordsums.training.storage import load_model

PLUMS = "Nina has 12 plums. Tom has 3 plums. How many more plums does Nina have?"
SMALL_MMTM = {"encoder.embedding": 32, "decoder_rate": 5e-3}
SMALL_THESIS = {
    "encoder_rate": 5e-3,
    "decoder_rate": 5e-3,
    "encoder.pretrained_dropout": False,
    "stages.0.warm_up": 0,
    "stages.0.decay": "line",
    "stages.0.halve_every": 0,
    "decoder.layers": 1,
    "decoder.heads": 4,
    "decoder.feed_forward": 64,
    "decoder.dropout": 0,
}


@pytest.mark.parametrize("name", ["mmtm", "mmtm-scratch", "mmtm-single-task", "mmtm-task-token"])
def test_mmtm_memorises_a_few_problems(name, memorised, tiny_roberta):
    answers, expected = memorised(name, SMALL_MMTM | ({} if "scratch" in name else {"encoder.name": tiny_roberta}))
    assert answers == expected


@pytest.mark.parametrize("passes", [0, 2])
def test_the_thesis_solver_memorises_a_few_problems(passes, memorised, tiny_deberta, tmp_path):
    settings = {"encoder.name": tiny_deberta, "encoder.mask_passes": passes, "encoder_rate": 2e-3, "decoder_rate": 2e-3}
    answers, expected = memorised("thesis", SMALL_THESIS | settings, samples=800)
    assert answers == expected
    assert (load_model(tmp_path / "model").network.mask_decoder is None) == (not passes)


def test_roberta_takes_debertas_place_only_without_the_mask_decoder(memorised, tiny_roberta):
    with pytest.raises(RecipeError, match="mask_passes needs a DeBERTa"):
        memorised("thesis", SMALL_THESIS | {"encoder.name": tiny_roberta})
    answers, expected = memorised("thesis-roberta", SMALL_THESIS | {"encoder.name": tiny_roberta})
    assert answers == expected


def test_the_mask_decoder_is_the_last_layer_with_positions_in_its_query(tiny_deberta, torch):
    from transformers import AutoModel

    from wordsums.training.networks.mask_decoder import MaskDecoder

    deberta = AutoModel.from_pretrained(tiny_deberta).eval()
    ids, mask = torch.arange(3, 10)[None], torch.ones(1, 7, dtype=torch.int64)
    plain, once, twice = deberta(ids).last_hidden_state, MaskDecoder(deberta.config, 1), MaskDecoder(deberta.config, 2)
    assert torch.allclose(once(deberta, ids, mask), plain, atol=1e-5)
    assert not torch.allclose(twice(deberta, ids, mask), plain, atol=1e-5)
    once.positions.data[2] = torch.arange(32.0)
    moved = (once(deberta, ids, mask) - plain).abs().amax(-1)[0] > 1e-4
    assert moved.tolist() == [place == 2 for place in range(7)]


def test_principal_components_keep_the_widest_direction(torch):
    torch.manual_seed(0)
    vectors = torch.randn(500, 3) * torch.tensor([0.1, 5, 1]) + 7
    reduced = principal_components(vectors, 2)
    assert abs(np.corrcoef(reduced[:, 0], vectors[:, 1])[0, 1]) > 0.99
    assert abs(np.corrcoef(reduced[:, 1], vectors[:, 2])[0, 1]) > 0.99


@pytest.fixture(scope="module")
def mmtm(on_corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mmtm")
    loop.train(on_corpus("mmtm-scratch", SMALL_MMTM, samples=200), folder)
    return folder


def test_a_published_model_sees_placeholders_and_writes_only_what_its_labels_use(mmtm):
    proposer = Solver(mmtm).proposer
    seen = proposer.input(proposer.read("Nina has twelve plums,  Tom 3. How many zebras?")).tokens
    assert " ".join(seen) == "Nina has <unknown> plums , Tom number0 . How many <unknown> ?"
    manifest = json.loads((mmtm / "manifest.json").read_text())
    assert (set(manifest["symbols"]), manifest["constants"]) == ({"<start>", "<end>", *"+-*/()"}, [])


def test_a_published_model_gets_our_search_and_checks_only_when_asked(mmtm):
    plain, checked = Solver(mmtm), Solver(mmtm, checks=True)
    assert len(plain.proposer.propose(read(PLUMS)).candidates) == 1
    assert len(checked.proposer.propose(read(PLUMS)).candidates) > 1
    unasked = "Nina has 12 plums. Tom has 3 plums."
    assert plain.solve(unasked).answer is not None
    assert checked.solve(unasked).status == "declined"
    assert plain.solve("Nina has plums.").status == plain.solve("").status == "declined"


def test_stepping_agrees_with_whole_sequences_and_gives_attention(mmtm):
    proposer = Solver(mmtm).proposer
    problem, first = proposer.input(read(PLUMS)), np.array([0])
    state, symbols = proposer.backend.start(problem).states["pre"], np.array([[0, 3, 8]])
    whole = proposer.backend.step(state, first, symbols, attention=True)
    assert whole.attention.shape == (1, 3, len(problem.tokens))
    for place in range(3):
        step = proposer.backend.step(state, first, symbols[:, place : place + 1])
        state = step.state
        assert step.log_probabilities[0, 0] == pytest.approx(whole.log_probabilities[0, place], abs=1e-4)


def test_a_published_model_points_past_number_words_and_its_variants_vote(mmtm):
    solution = Solver(mmtm).solve("On the first day, one girl has 12 plums. Tom has 3 plums. How many in all?", 3)
    assert [quantity.text for quantity in solution.quantities] == ["12", "3"]
    assert len(solution.votes) == 4 and {number.value for number in solution.tree.numbers} <= {12, 3}


def test_the_top_heads_are_each_tokens_largest(mmtm):
    solver = Solver(mmtm)
    mean, every, three, one = (explain(solver, PLUMS, top_heads=n).attention.weights for n in (None, 8, 3, 1))
    assert every == pytest.approx(mean, abs=1e-6)
    assert (one > three).all() and (three > mean).all()


def test_a_task_token_leaves_one_decoder(on_corpus, tmp_path):
    loop.train(on_corpus("mmtm-task-token", {"encoder.name": ""}, samples=8), tmp_path)
    assert len(load_model(tmp_path).network.decoders) == 1
    assert Solver(tmp_path).proposer.input(read(PLUMS)).tokens[-3:] == ["order", ":", "preorder"]


def test_only_our_own_network_is_exported(mmtm, tmp_path):
    with pytest.raises(UsageError, match="pointer decoders"):
        export(mmtm, tmp_path / "exported")
