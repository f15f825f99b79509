from fractions import Fraction

import numpy as np
import pytest

from wordsums.expression import TRAVERSALS, Number, from_symbols, parse_equation
from wordsums.inference.backend import Step
from wordsums.inference.grammar import Grammar, Place
from wordsums.inference.notation import label_symbols
from wordsums.inference.roles import ROLES, roles_in
from wordsums.inference.search import Search
from wordsums.inference.vocabulary import END, SYMBOLS
from wordsums.text import read
from wordsums.text.alignment import align

FIVE, OTHER_FIVE, NINE = (Number(Fraction(value), index) for index, value in enumerate([5, 5, 9]))
ALL = [*SYMBOLS, FIVE, OTHER_FIVE, NINE]


class RandomNetwork:
    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def step(self, state, parents, symbols):
        scores = self.rng.normal(size=(*symbols.shape, len(ALL))) * 2
        scores[..., [i for i, symbol in enumerate(ALL) if str(symbol).startswith("?")]] -= 30
        return Step(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True), state)


class FixedNetwork:
    def step(self, state, parents, symbols):
        chances = {FIVE: 0.25, OTHER_FIVE: 0.35, NINE: 0.4}
        return Step(np.log(np.tile([chances.get(symbol, 1e-9) for symbol in ALL], (*symbols.shape, 1))), state)


@pytest.mark.parametrize("traversal", TRAVERSALS)
def test_even_a_random_network_writes_well_formed_equations(traversal):
    found = [h for seed in range(20) for h in Search(RandomNetwork(seed), ALL, 20).beam(None, traversal, 30)]
    written = [
        [symbol for symbol in h.symbols if symbol != END] for h in found if not str(h.symbols[0]).startswith("?")
    ]
    assert max(map(len, written)) >= 3
    for symbols in written:
        assert from_symbols(symbols, traversal).numbers == [s for s in symbols if isinstance(s, Number)]


@pytest.mark.parametrize("traversal", TRAVERSALS)
@pytest.mark.parametrize("text", ["9", "(9 - 5) * 5 % 9", "ceil(9 / gcd(5, (9 + 5) * 9))", "9 = 5 * (x + 9) - x"])
def test_the_grammar_allows_every_equation_and_ends_with_it(traversal, text):
    grammar, place = Grammar(traversal, ALL), Place()
    for symbol in label_symbols(parse_equation(text), traversal):
        assert not place.is_finished
        number = ALL.index(NINE if isinstance(symbol, Number) else symbol)
        assert grammar.allowed([place])[0, number]
        place = grammar.advance(place, number)
    assert place.is_finished


def test_equal_values_share_one_place_in_the_beam():
    search = Search(FixedNetwork(), ALL, 20)
    assert [(h.symbols, np.exp(h.log_probability)) for h in search.beam(None, "pre")] == [
        ([OTHER_FIVE], pytest.approx(0.6)),
        ([NINE], pytest.approx(0.4)),
    ]
    assert np.exp(search.score(None, [[FIVE], [NINE, FIVE]])) == pytest.approx([0.6, 0.24])


def test_roles():
    reading = read("Take 90, 7, 4, 3 and 11.")
    fits = roles_in(align(parse_equation("90 - 7 * 4 / 3"), reading), reading.operands)
    assert [ROLES[row.argmax()] for row in fits] == ["+term", "-factor", "-factor", "-divisor", "unused"]
