"""From one problem to its ranked candidate answers."""

import math
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from tokenizers import Tokenizer

from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Equation, Traversal, answer_of
from wordsums.inference.backend import Backend, Start, open_backend
from wordsums.inference.folder import Decoding, Manifest, read_manifest, read_tokenizer, verify_files
from wordsums.inference.inputs import NetworkInput, network_input, reader
from wordsums.inference.notation import Notation
from wordsums.inference.search import BEAM_WIDTH, Hypothesis, Search
from wordsums.inference.skimmer import Skimmer, read_skimmer
from wordsums.solving import ranking, reasons, screening
from wordsums.solving.candidates import Candidate, Proposal, Scored, pooled
from wordsums.solving.reasons import Reason
from wordsums.text import Reading
from wordsums.text.asked import asked_for
from wordsums.text.bare import bare_equation
from wordsums.text.parts import Part, split_parts

_REFUSAL_SYMBOLS: dict[object, Reason] = {f"?{refusal}": reason for refusal, reason in reasons.REFUSED.items()}
_SECOND_SEARCH_BELOW = math.log(0.3)
"""When the first decoder's best sequence is less likely than this, the last decoder searches too."""
_SECOND_BEAM_WIDTH = 5


class Proposer:
    """A network, searched with our screening, beam, rescoring and sense checks."""

    def __init__(
        self, manifest: Manifest, decoding: Decoding, tokenizer: Tokenizer, backend: Backend, skimmer: Skimmer | None
    ) -> None:
        self.manifest, self.decoding, self.tokenizer, self.backend = manifest, decoding, tokenizer, backend
        self.vocabulary, self.skimmer = manifest.vocabulary, skimmer

    def read(self, text: str) -> Reading:
        """A text with the quantities that this model was trained to see."""
        return reader(self.manifest.input)(text)

    def screen(self, reading: Reading) -> Reason | None:
        """Why the text as a whole should not reach the network."""
        return screening.reason_to_decline(reading)

    def parts(self, reading: Reading) -> list[Part]:
        """The questions to solve one by one, if there are several."""
        return split_parts(reading)

    def screen_question(self, reading: Reading) -> Reason | None:
        """Why a text's last question should not reach the network."""
        return screening.reason_to_decline_question(reading) or self._nothing_to_point_at(reading)

    def input(self, reading: Reading) -> NetworkInput:
        """A problem as this model's encoder takes it."""
        return network_input(reading, self.tokenizer, self.manifest.input, self.manifest.decoder.traversals[0])

    def propose(self, reading: Reading, weights: Mapping[str, float] = ranking.DEFAULT_WEIGHTS) -> Proposal:
        """Search for equations, solve them exactly, pool them by answer and rank the answers by weighted evidence."""
        if copied := _copied(reading):
            return copied.ranked(weights)
        problem, notation, start = self._encode(reading)
        search = Search(self.backend, notation.symbols, self.manifest.decoder.most_symbols)
        first, last = next(iter(start.states)), next(reversed(start.states))
        hypotheses = search.beam(start.states[first], first, self.decoding.beam or BEAM_WIDTH)
        found, refusals = _read(hypotheses, notation, first)
        if (
            last != first
            and max(found.values(), default=-math.inf) < _SECOND_SEARCH_BELOW
            and sum(refusals.values()) < 0.5
        ):
            more, _ = _read(search.beam(start.states[last], last, _SECOND_BEAM_WIDTH), notation, last)
            new = [equation for equation in more if equation not in found]
            found |= zip(new, _scores(search, notation, start, first, new), strict=True)
        others = [_scores(search, notation, start, traversal, list(found)) for traversal in list(start.states)[1:]]
        scored = [Scored(equation, scores) for equation, *scores in zip(found, found.values(), *others, strict=True)]
        asked = asked_for(reading)
        expected = self.skimmer.expected(reading.text) if self.skimmer else {}
        candidates = list(pooled(scored, reading, asked, problem.operands, start.roles, expected))
        skimmed = ranking.expected_refusal(expected)
        return Proposal(reading, asked, candidates, refusals, start.meaning, skimmed).ranked(weights)

    def _nothing_to_point_at(self, reading: Reading) -> Reason | None:
        if reading.operands or self.manifest.input.words_and_times:
            return None
        return reasons.TIMES_UNSUPPORTED if reading.all_operands else reasons.NO_NUMBERS

    def _encode(self, reading: Reading) -> tuple[NetworkInput, Notation, Start]:
        problem = self.input(reading)
        if fault := self.manifest.too_large(len(problem.ids), len(problem.operands)):
            raise UnreadableError(fault)
        return problem, Notation(self.vocabulary, problem, reading), self.backend.start(problem)


class PlainProposer(Proposer):
    """A model run as the papers ran theirs: any text with a number is read whole, and the likeliest sequence stands."""

    def screen(self, reading: Reading) -> Reason | None:
        """Only what the network could not take."""
        return super().screen(reading) if reading.fault or not reading.operands else None

    def parts(self, reading: Reading) -> list[Part]:
        """A text is one problem."""
        return []

    def screen_question(self, reading: Reading) -> Reason | None:
        """Only a text with no number."""
        return self._nothing_to_point_at(reading)

    def propose(self, reading: Reading, weights: Mapping[str, float] = ranking.DEFAULT_WEIGHTS) -> Proposal:
        """One equation as it was written, with no repair and no rescoring."""
        problem, notation, start = self._encode(reading)
        search = Search(self.backend, notation.symbols, self.manifest.decoder.most_symbols, pools=False)
        traversal, state = next(iter(start.states.items()))
        found, refusals = _read(
            search.beam(state, traversal, self.decoding.beam or BEAM_WIDTH)[:1], notation, traversal
        )
        asked, candidates = asked_for(reading), []
        for equation, log_probability in found.items():
            structure = ranking.structure(equation, reading, asked, problem.operands, start.roles)
            evidence = {"decoder": log_probability, "other_decoders": 0, **structure}
            candidates.append(Candidate(answer_of(equation), equation, evidence, 1, asked.unit))
        return Proposal(reading, asked, candidates, refusals, start.meaning)


def open_proposer(folder: Path, threads: int = 1, *, checks: bool = False) -> Proposer:
    """Open a model folder. With `checks`, it is searched our way even if its recipe says otherwise."""
    manifest = read_manifest(folder)
    with ThreadPoolExecutor(1) as pool:  # hashing the weights overlaps loading them
        verified = pool.submit(verify_files, folder, manifest)
        try:
            tokenizer, backend = read_tokenizer(folder), open_backend(folder, manifest, threads)
        finally:
            verified.result()
    decoding = Decoding() if checks else manifest.decoding
    return make_proposer(manifest, decoding, tokenizer, backend, read_skimmer(folder, manifest))


def make_proposer(
    manifest: Manifest, decoding: Decoding, tokenizer: Tokenizer, backend: Backend, skimmer: Skimmer | None = None
) -> Proposer:
    """The proposer that searches a network as `decoding` says."""
    return (Proposer if decoding.checks else PlainProposer)(manifest, decoding, tokenizer, backend, skimmer)


def _copied(reading: Reading) -> Proposal | None:
    """The answer to a bare calculation. One that fits no option may be wanted in another form, as with a remainder."""
    if (equation := bare_equation(reading)) is None:
        return None
    asked = replace(asked_for(reading), may_be_negative=True, is_count=False)
    try:
        answer_of(equation)
    except EquationError as error:
        if "^" in equation.operators and not equation.is_isolated:  # x^3 = 27 can be turned round into a root
            return None
        return Proposal(reading, asked, [], {Reason(reasons.NO_EQUATION.code, str(error)): 1}, is_copied=True)
    candidates = list(pooled([Scored(equation, [0])], reading, asked, reading.operands, None, {}))
    is_unfit = not candidates or (reading.options and not candidates[0].options)
    return None if is_unfit else Proposal(reading, asked, candidates, {}, is_copied=True)


def _read(
    hypotheses: list[Hypothesis], notation: Notation, traversal: Traversal
) -> tuple[dict[Equation, float], dict[Reason, float]]:
    """The equations that have an answer, with their log-probabilities, and the probability of each refusal."""
    found: dict[Equation, float] = {}
    refusals: dict[Reason, float] = {}
    for symbols, log_probability in hypotheses:
        if (reason := _REFUSAL_SYMBOLS.get(symbols[0])) is None:
            try:
                equation = notation.read(symbols, traversal)
                answer_of(equation)  # raises if there is none
                notation.write(equation, traversal)  # raises if the other decoders could not score it
                found.setdefault(equation, log_probability)
                continue
            except EquationError as error:
                reason = Reason(reasons.NO_EQUATION.code, str(error))
        refusals[reason] = refusals.get(reason, 0) + math.exp(log_probability)
    return found, refusals


def _scores(
    search: Search, notation: Notation, start: Start, order: Traversal, equations: list[Equation]
) -> list[float]:
    if not equations:
        return []
    return search.score(start.states[order], [notation.write(equation, order) for equation in equations])
