import numpy as np
import pytest

from wordsums import Solver
from wordsums.expression import parse_equation
from wordsums.inference.backend import Start, Step
from wordsums.inference.folder import InputSettings
from wordsums.inference.notation import Notation
from wordsums.inference.vocabulary import SYMBOLS, Vocabulary
from wordsums.solving.confidence import Calibration
from wordsums.text import read
from wordsums.text.alignment import CONSTANTS, align


class ScriptedNetwork:
    """Stands in for the weights. For each text that it was taught, it writes the given labels with their chances."""

    def __init__(self, proposer):
        self.proposer, self.scripts = proposer, {}

    def teach(self, text, chances):
        reading = read(text)
        problem = self.proposer.input(reading)
        notation = Notation(self.proposer.vocabulary, problem, reading)
        sequences = {}
        for label, chance in chances.items():
            written = [label] if label[0] == "?" else notation.write(align(parse_equation(label), reading), "pre")
            sequences[(0, *(notation.ids[symbol] for symbol in written))] = chance
        self.scripts[tuple(problem.ids)] = sequences, len(notation.symbols)

    def start(self, problem):
        return Start({"pre": (*self.scripts[tuple(problem.ids)], [()])})

    def step(self, state, parents, symbols):
        sequences, size, before = state
        written = [(*before[parent], symbol) for parent, (symbol,) in zip(parents, symbols, strict=True)]
        chances = np.full((len(written), 1, size), 1e-12)
        for row, prefix in enumerate(written):
            for sequence, chance in sequences.items():
                if sequence[: len(prefix)] == prefix:
                    chances[row, 0, sequence[len(prefix)]] += chance
        return Step(np.log(chances / chances.sum(-1, keepdims=True)), (sequences, size, written))


@pytest.fixture(scope="session")
def scripted():
    """A solver whose network is scripted, and whose confidence is an answer's share of belief."""
    solver = Solver(threshold=0.8)
    proposer = solver.proposer
    proposer.manifest = proposer.manifest.model_copy(update={"input": InputSettings(words_and_times=True)})
    proposer.vocabulary, proposer.backend = Vocabulary(SYMBOLS, CONSTANTS), ScriptedNetwork(proposer)
    solver.calibration = Calibration(checksum="scripted", confidence={"share": 1})
    return solver


@pytest.fixture
def solved(scripted):
    """Solves a text, given what the network writes for it: one label, or labels with their chances."""

    def solve(text, labels, **options):
        scripted.proposer.backend.teach(text, {labels: 1} if isinstance(labels, str) else labels)
        return scripted.solve(text, **options)

    return solve
