import math
import random

import pytest

pytest.importorskip("torch", reason="needs the train extra")

from wordsums.datasets import align_all
from wordsums.datasets.corpus import labelled
from wordsums.inference.skimmer import RARE
from wordsums.solving.ranking import expected_refusal, expectedness
from wordsums.training import skimming

ANGLES = {"complement": 90, "supplement": 180}


def angle(kind, degrees, label=None):
    text = f"An angle measures {degrees} degrees. What is its {kind}?"
    return align_all([labelled(text, label or f"{ANGLES[kind]} - {degrees}", text, text, "angles")])[0][0]


@pytest.fixture(scope="module")
def skimmer():
    rng = random.Random(0)
    rows = [angle(kind, rng.randint(61, 69)) for kind in list(ANGLES) * 20]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(skimming, "_BATCH_SIZE", 4)
        return skimming.train_skimmer([*rows, angle("double", 63, "63 * 2")], seed=0)


@pytest.mark.parametrize("kind", ANGLES)
def test_one_word_decides_which_shape_is_expected(skimmer, kind):
    expected = skimmer.expected(angle(kind, 17).text)
    evidence = {own: expectedness([angle(own, 17).equation], expected)["shape"] for own in ANGLES}
    assert max(evidence, key=evidence.get) == kind


def test_a_shape_that_was_seldom_met_is_rare(skimmer):
    row = angle("double", 63, "63 * 2")
    assert expectedness([row.equation], skimmer.expected(row.text))["rare_shape"]


@pytest.mark.parametrize("text", ["", "zzz \ud800", "What is its complement?", "0 and 5 and " + "9" * 400])
def test_any_text_gets_probabilities(skimmer, text):
    expected = skimmer.expected(text)
    assert RARE in expected
    assert sum(map(math.exp, expected.values())) == pytest.approx(1, abs=1e-4)


def test_a_price_for_something_else_is_noticed_in_words_never_met(monkeypatch):
    def row(priced, bought):
        text = f"{priced.title()} cost 30 cents each. How much do 14 {bought} cost?"
        return align_all([labelled(text, "14 * 30" if priced == bought else "?missing", text, text, "shop")])[0][0]

    monkeypatch.setattr(skimming, "_BATCH_SIZE", 4)
    things = ["eggs", "pears", "stamps", "rolls", "limes", "nails", "cards"]
    rows = [row(one, bought) for one in things for other in things for bought in (one, other)]
    skimmer = skimming.train_skimmer(rows, seed=0)
    assert expected_refusal(skimmer.expected(row("plums", "plums").text)) < 0.2
    assert expected_refusal(skimmer.expected(row("plums", "figs").text)) > 0.8
