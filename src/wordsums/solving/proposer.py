"""From one problem to its ranked candidate answers."""

import math
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

import numpy as np

from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Equation, Traversal, solve
from wordsums.inference.backend import Floats, Start, open_backend
from wordsums.inference.folder import Decoding, read_manifest, read_tokenizer, verify_files
from wordsums.inference.inputs import NetworkInput, network_input
from wordsums.inference.notation import Notation
from wordsums.inference.search import BEAM_WIDTH, Hypothesis, Search
from wordsums.problem import REFUSALS
from wordsums.solving import ranking
from wordsums.solving.ranking import Evidence
from wordsums.text import Reading
from wordsums.text.asked import Asked, asked_for

_DECLINING = 0.6
_LEAST_LOG_PROBABILITY = -20.0
_REFUSAL_SYMBOLS: dict[object, str] = {f"?{refusal}": reason for refusal, reason in REFUSALS.items()}


@dataclass(frozen=True)
class Candidate:
    """One answer, with the likeliest of the equations that give it."""

    value: Fraction
    equation: Equation
    evidence: Evidence
    share: float
    """Its share of belief among the problem's candidates."""
    fault: str | None
    """Why it can never be `solved`, if so."""
    rivals: tuple[Equation, ...] = ()
    """The other equations in the beam that give the same value."""


@dataclass(frozen=True)
class Proposal:
    """What the network makes of one text."""

    reading: Reading
    asked: Asked
    candidates: list[Candidate]
    objections: dict[str, float]
    """The probability that the network gave to each reason for having no answer."""
    meaning: Floats | None = None

    @property
    def objection(self) -> str | None:
        """Why no answer should be given, if the network found none or leans against there being one."""
        if self.candidates and sum(self.objections.values()) < _DECLINING:
            return None
        return max(self.objections, key=self.objections.__getitem__, default="No equation was found.")

    def ranked(self, weights: Mapping[str, float]) -> "Proposal":
        """The same, with the candidates' shares and order set by these weights of evidence."""
        shares = ranking.shares([candidate.evidence for candidate in self.candidates], weights)
        candidates = [replace(c, share=share) for c, share in zip(self.candidates, shares, strict=True)]
        return replace(self, candidates=sorted(candidates, key=lambda candidate: -candidate.share))


@dataclass
class _Pool:
    equations: list[Equation] = field(default_factory=list)
    log_probabilities: list[list[float]] = field(default_factory=list)  # (equation, decoder)
    has_two_roots: bool = False


class Proposer:
    """A model folder, opened. With `checks`, it is searched our way even if its recipe says otherwise."""

    def __init__(self, folder: Path, threads: int = 1, *, checks: bool = False) -> None:
        self.manifest = read_manifest(folder)
        self.decoding = Decoding() if checks else self.manifest.decoding
        with ThreadPoolExecutor(1) as pool:  # hashing the weights overlaps loading them
            verified = pool.submit(verify_files, folder, self.manifest)
            try:
                self.tokenizer = read_tokenizer(folder)
                self.backend = open_backend(folder, self.manifest, threads)
            finally:
                verified.result()
        self._vocabulary = self.manifest.vocabulary

    def input(self, reading: Reading) -> NetworkInput:
        """A problem as this model's encoder takes it."""
        return network_input(reading, self.tokenizer, self.manifest.input, self.manifest.decoder.traversals[0])

    def propose(self, reading: Reading, weights: Mapping[str, float] = ranking.DEFAULT_WEIGHTS) -> Proposal:
        """Search for equations, solve them exactly, pool them by value and rank the values by weighted evidence."""
        problem = self.input(reading)
        if fault := self.manifest.too_large(len(problem.ids), len(problem.operands)):
            raise UnreadableError(fault)
        start = self.backend.start(problem)
        notation, checks = Notation(self._vocabulary, problem, reading), self.decoding.checks
        search = Search(self.backend, notation.symbols, self.manifest.decoder.most_symbols, pools=checks)
        traversal, state = next(iter(start.states.items()))
        hypotheses = search.beam(state, traversal, self.decoding.beam or BEAM_WIDTH)
        if not checks:
            hypotheses, start = hypotheses[:1], start._replace(states={traversal: state})
        solved, objections = _solve_all(hypotheses, notation, traversal)

        asked = asked_for(reading)
        rescored = _rescore(search, notation, start, [equation for equation, _, _ in solved])
        pools: dict[Fraction, _Pool] = {}
        for (equation, roots, log_probability), others in zip(solved, rescored, strict=True):
            sensible = [root for root in roots if not ranking.fault(ranking.sense(root, reading, asked))]
            for root in reversed(sensible or roots):
                pool = pools.setdefault(root, _Pool(has_two_roots=len(sensible) > 1))
                pool.equations.append(equation)
                pool.log_probabilities.append([log_probability, *others])

        candidates = [_candidate(value, pool, reading, asked, start) for value, pool in pools.items()]
        return Proposal(reading, asked, candidates, objections, start.meaning).ranked(weights)


def _solve_all(
    hypotheses: list[Hypothesis], notation: Notation, traversal: Traversal
) -> tuple[list[tuple[Equation, list[Fraction], float]], dict[str, float]]:
    solved = []
    objections: dict[str, float] = {}
    for symbols, log_probability in hypotheses:
        if (reason := _REFUSAL_SYMBOLS.get(symbols[0])) is None:
            try:
                equation = notation.read(symbols, traversal)
                solved.append((equation, solve(equation), log_probability))
                continue
            except EquationError as error:
                reason = str(error)
        objections[reason] = objections.get(reason, 0) + math.exp(log_probability)
    return solved, objections


def _rescore(search: Search, notation: Notation, start: Start, equations: list[Equation]) -> list[list[float]]:
    """For each equation, its log-probability under every decoder but the first."""
    columns = [
        search.score(state, [notation.write(equation, traversal) for equation in equations])
        for traversal, state in list(start.states.items())[1:]
        if equations
    ]
    return [[column[row] for column in columns] for row in range(len(equations))]


def _candidate(value: Fraction, pool: _Pool, reading: Reading, asked: Asked, start: Start) -> Candidate:
    first, *others = np.logaddexp.reduce(pool.log_probabilities, axis=0).clip(_LEAST_LOG_PROBABILITY).tolist()
    equation, *rivals = pool.equations
    evidence = {
        "decoder": first,
        "other_decoders": sum(others) / len(others) if others else 0,
        **ranking.sense(value, reading, asked),
        **ranking.structure(equation, reading, asked, start.roles),
    }
    fault = "The equation has two sensible roots." if pool.has_two_roots else ranking.fault(evidence)
    return Candidate(value, equation, evidence, 0, fault, tuple(rivals))
