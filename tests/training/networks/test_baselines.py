"""Each baseline, shrunk, learns a few problems; and its parts do what their papers say."""

from fractions import Fraction

import pytest

pytest.importorskip("torch", reason="needs the train extra")

import torch

from wordsums import Problem, Solver
from wordsums.datasets import align_all
from wordsums.evaluation.explaining.explanations import explain
from wordsums.expression import format_equation, parse_equation
from wordsums.inference.folder import InputSettings
from wordsums.inference.inputs import network_input
from wordsums.inference.vocabulary import START, Vocabulary
from wordsums.text import read
from wordsums.training.data.batches import encoder_batch
from wordsums.training.data.normalising import normalise_labels
from wordsums.training.networks.graph import GraphEncoder, attributes, comparisons
from wordsums.training.networks.group_attention import GroupAttentionEncoder, group_masks
from wordsums.training.networks.lstm import LstmDecoder
from wordsums.training.networks.recurrent import RecurrentEncoder
from wordsums.training.networks.tree import TreeDecoder
from wordsums.training.networks.words import word_encoder
from wordsums.training.recipe import EncoderSettings, load_recipe

BASELINES = [
    *("dns", "math-en", "group-att", "rnn-enc-dec", "rnn-vae", "transformer", "bert", "roberta", "roberta-tree"),
    *(name + encoder for name in ("seq2seq", "gts", "graph2tree") for encoder in ("", "-roberta")),
]
SHRUNK = {"width": 32, "embedding": 32, "feed_forward": 32, "layers": 1, "least_count": 1, "latent": 4}
SHRUNK |= {"dropout": 0, "graph_dropout": 0, "pretrained_dropout": False}
TEXTS = ["Al has 9 figs, and Bo has 4 figs. Cy eats 9. How many figs are left?", "What is 2 times 3?"]
VOCABULARY = Vocabulary([START, "+", "-", "floor"], [Fraction(100)])


@pytest.mark.parametrize("name", BASELINES)
def test_a_baseline_memorises_a_few_problems(name, memorised, tiny_roberta, tmp_path):
    recipe = load_recipe(name).model_dump(exclude_unset=True)
    overrides = {
        f"{table}.{key}": value
        for table in ("encoder", "decoder")
        for key, value in SHRUNK.items()
        if recipe[table].get(key)
    }
    overrides |= {"encoder.name": tiny_roberta} if "name" in recipe["encoder"] else {}
    overrides |= {"encoder_rate": 3e-3, "decoder_rate": 8e-3, "stages": [{"samples": 480, "warm_up": 20}]}
    is_slow = recipe["decoder"]["kind"] == "tree" or "seq2seq" in name  # they take long to tell the texts apart
    if name == "graph2tree":  # a tiny LSTM under the graph block needs more and smaller steps
        overrides |= {"batch_size": 4, "decoder_rate": 2e-3}
    if name.endswith("-roberta"):
        overrides |= {"encoder_rate": 1e-3, "decoder_rate": 5e-3}
    answers, expected = memorised(name, overrides, samples=2400 if is_slow else 480)
    assert answers == expected
    attention = explain(Solver(tmp_path / "model"), "Nina has 12 plums and 3 plums. How many in all?").attention
    assert attention is None if name == "dns" else attention.words[:2] == ["Nina", "has"]


def words_and_batch(texts):
    torch.manual_seed(0)
    embedding, tokenizer = word_encoder(EncoderSettings(embedding=8), [*TEXTS, "num"])
    problems = [network_input(read(text), tokenizer, InputSettings(placeholder="NUM")) for text in texts]
    batch = encoder_batch(problems, 0, "cpu")
    return embedding(batch.ids), batch


def encode(texts, kind=RecurrentEncoder, **settings):
    words, batch = words_and_batch(texts)
    return kind(kind.Settings(width=16, **settings), 8).eval()(words, batch)


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (RecurrentEncoder, {"self_attention": True}),
        (RecurrentEncoder, {"cell": "gru", "directions": "forward"}),
        (GroupAttentionEncoder, {"directions": "joined"}),
        (GraphEncoder, {"cell": "gru"}),
    ],
)
def test_padding_changes_nothing(kind, settings):
    padded = encode(TEXTS, kind, **settings)
    with torch.inference_mode():
        alone = encode(TEXTS[1:], kind, **settings)
    torch.testing.assert_close(padded.states[1:, : alone.states.shape[1]], alone.states)
    torch.testing.assert_close({name: tensor[1:] for name, tensor in padded.extras.items()}, alone.extras)


def walk_with_a_stack(decoder, encoded, label):
    """The scores for one label, by the paper's steps."""
    states, numbers = encoded.states[0], torch.cat([decoder.constants, encoded.operands[0]])
    scores, symbols = [], iter(label)

    def meet(goal, sibling):
        query = decoder.refine_left(goal) if sibling is None else decoder.refine_right(sibling, goal)
        weights = decoder.attention(query, decoder.attention.keys(states))[:, encoded.mask[0]].softmax(-1)
        joined = torch.cat([query, weights @ states[encoded.mask[0]]], dim=-1)
        scores.append(decoder.numbers(joined, decoder.numbers.keys(numbers))[0])
        scores[-1][1:4] = decoder.choose_operator(joined)[0, 1:4]
        if (symbol := next(symbols)) >= 4:
            return numbers[None, symbol]
        operator = decoder.operators.weight[None, symbol]
        left = meet(decoder.left_goal(joined, operator), None)
        right = left if symbol == 3 else meet(decoder.right_goal(joined, operator), left)
        return decoder.merge(operator, left, right)

    meet(encoded.extras["hidden"][:, -1], None)
    return torch.stack(scores)


@torch.no_grad()
def test_the_batched_tree_decoder_agrees_with_a_walk_of_each_tree():
    encoded = encode(TEXTS)
    decoder = TreeDecoder(TreeDecoder.Settings(embedding=4), 16, VOCABULARY).eval()
    labels = [[1, 2, 3, 1, 5, 4, 6, 2, 7, 5], [2, 6, 5]]
    fed = torch.tensor([[0, *label, *[0] * 10][:10] for label in labels])
    expected = [walk_with_a_stack(decoder, encoded.rows(torch.tensor([row])), labels[row]) for row in (0, 1)]
    for steps in range(1, 11):
        for scores, walked in zip(decoder(encoded, fed[:, :steps]).scores, expected, strict=True):
            torch.testing.assert_close(scores[: len(walked)], walked[:steps])


@pytest.mark.parametrize(("teacher_forcing", "heeds_label"), [(1, True), (0, False)])
def test_without_teacher_forcing_the_decoder_is_fed_its_own_guesses(teacher_forcing, heeds_label):
    encoded = encode(TEXTS[:1] * 2)
    decoder = LstmDecoder(LstmDecoder.Settings(dropout=0, teacher_forcing=teacher_forcing), 16, VOCABULARY)
    scores = decoder(encoded, torch.tensor([[0, 1, 5], [0, 2, 6]])).scores
    assert torch.allclose(scores[0], scores[1], atol=1e-6) != heeds_label


def test_each_group_of_heads_sees_its_own_spans():
    tokens = ["a", ",", "b", ".", "c", "."]
    masks = group_masks([tokens, [*tokens, "</s>"]])[0]
    seen = [["".join(t for t, s in zip(tokens, row, strict=False) if s) for row in masks[:, at]] for at in (0, 4)]
    assert seen == [["a,b.c.", "a,", "b.", "c."], ["a,b.c.", "c.", "c", "a,b."]]


def test_the_graphs_join_numbers_to_smaller_ones_and_to_their_cells():
    _, batch = words_and_batch(TEXTS)
    nine, four, other_nine = batch.pooling[0].argmax(-1).tolist()
    edges = {tuple(edge) for edge in comparisons(batch)[0].nonzero().tolist() if edge[0] != edge[1]}
    assert edges == {(nine, four), (other_nine, four), (nine, other_nine), (other_nine, nine)}
    tokens, near = batch.problems[0].tokens, attributes(batch)[0]
    assert [tokens[at] for at in near[nine].nonzero()] == ["has", "num", "figs", "num", "num"]
    assert near[nine + 1].nonzero()[:, 0].tolist() == [nine, nine + 1, four + 1]


def test_labels_take_the_shortest_template_in_text_order():
    rows = {
        "3 5 7": ("7 * (5 + 3)", "x = (3 + 5) * 7"),
        "4 6 8": ("4 * 8 + 6 * 8", "x = (4 + 6) * 8"),
        "9 4 6": ("100 * (4 - 9)", "x = (4 - 9) * 100"),
    }
    problems, _ = align_all(
        Problem("Take {} figs, {} nuts and {} pies. How many?".format(*numbers.split()), parse_equation(label))
        for numbers, (label, _) in rows.items()
    )
    assert [format_equation(p.equation) for p in normalise_labels(problems)] == [tidy for _, tidy in rows.values()]
