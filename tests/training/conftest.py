"""A few problems, and tiny pretrained models that are made here."""

import pytest

from wordsums import Solver
from wordsums.datasets import load

CORPUS = """\
S: Nina has 12 plums. Tom has 3 plums.
Q: How many plums do they have in all? || 12 + 3
Q: How many more plums does Nina have? || 12 - 3

S: A van takes 5 crates of 7 melons, and 4 melons fall out.
Q: How many melons are left? || 5 * 7 - 4

S: Ali pays 6 coins for each kite. He spends 18 coins on red kites and 24 coins on blue kites.
Q: How many kites does he buy? || (18 + 24) / 6
"""
SIZES = {"vocab_size": 400, "hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}


@pytest.fixture(scope="session", autouse=True)
def torch():
    torch = pytest.importorskip("torch", reason="needs the train extra")
    torch.set_num_threads(1)  # so tiny a network only waits on more
    return torch


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.txt"
    path.write_text(CORPUS)
    return str(path)


@pytest.fixture(scope="session")
def save_pretrained(torch, tmp_path_factory):
    from tokenizers import ByteLevelBPETokenizer, Tokenizer, processors
    from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast

    def save(model_type, **config):
        folder, bpe = tmp_path_factory.mktemp(model_type), ByteLevelBPETokenizer()
        texts = [CORPUS, " number" * 3]
        bpe.train_from_iterator(texts, 400, 1, show_progress=False, special_tokens=["<s>", "<pad>", "</s>"])
        bpe.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
        PreTrainedTokenizerFast(tokenizer_object=Tokenizer.from_str(bpe.to_str())).save_pretrained(folder)
        torch.manual_seed(0)
        config = AutoConfig.for_model(model_type, max_position_embeddings=130, pad_token_id=1, **SIZES, **config)
        AutoModel.from_config(config).save_pretrained(folder)
        return str(folder)

    return save


@pytest.fixture(scope="session")
def tiny_roberta(save_pretrained):
    return save_pretrained("roberta", num_hidden_layers=1)


@pytest.fixture(scope="session")
def tiny_deberta(save_pretrained):
    disentangled = {"relative_attention": True, "pos_att_type": ["c2p", "p2c"], "position_biased_input": False}
    return save_pretrained("deberta", num_hidden_layers=2, initializer_range=0.2, **disentangled)


@pytest.fixture(scope="session")
def on_corpus(corpus):
    """A recipe with these overrides, on the few problems, all in each batch."""
    from wordsums.training.recipe import adapt, load_recipe

    def make(name, overrides, **budget):
        recipe = load_recipe(name, {"batch_size": 4, "bfloat16": False} | overrides)
        return adapt(recipe, training=corpus, validation=corpus, **budget)

    return make


@pytest.fixture
def memorised(on_corpus, corpus, tmp_path):
    """Train a recipe into `tmp_path / "model"`, and give its answers to the problems beside the right ones."""
    from wordsums.training import loop

    def train(name, overrides, samples=400):
        loop.train(on_corpus(name, overrides, samples=samples), tmp_path / "model")
        solver, problems = Solver(tmp_path / "model"), load(corpus)
        return [solver.solve(problem.text).answer for problem in problems], [problem.answer for problem in problems]

    return train
