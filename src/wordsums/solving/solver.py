"""Text to `Solution`: read, screen, propose, vote, judge."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordsums.errors import UnreadableError, UsageError
from wordsums.expression import format_equation
from wordsums.inference.folder import SHIPPED
from wordsums.solving import reasons
from wordsums.solving.candidates import Candidate, Proposal
from wordsums.solving.confidence import DOUBTING, SUREST, chance, read_calibration, signs, vote_signs
from wordsums.solving.presenting import declined, present
from wordsums.solving.proposer import open_proposer
from wordsums.solving.reasons import Reason
from wordsums.solving.solution import Alternative, Solution
from wordsums.solving.voting import RULES, Rule, Voter, match_by_value, vote, vote_until_decided
from wordsums.text import Reading
from wordsums.text.parts import MAX_PARTS, Part

if TYPE_CHECKING:
    from wordsums.variants import Variant

MAX_VARIANTS = 100
Variants = int | Sequence[str] | None
Rephraser = Callable[[str, int], Iterable["Variant"]]

_MOST_ALTERNATIVES = 3
_LEAST_ALTERNATIVE = 0.001
_LEAST_WITHOUT_NUMBERS = 0.3
"""A text with no number may ask for a fact, such as the minutes in an hour. A weaker guess at one is not shown."""
_REPHRASED_VARIANTS = 5
_UNANIMOUS_BELIEF = 0.99


class Solver:
    """Solves word problems with the shipped model, or with the one in the folder `model`.

    `threshold` is the least confidence that counts as `solved`, and `rule` is how votes are counted; the model folder
    holds their defaults. `rephraser(text, k)` makes the variants that vote, in place of the offline rules.
    `checks` gives our screening, beam and sense checks to a published model, whose recipe leaves them out.
    A solver may be shared between threads, and pickles by its path.
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        *,
        threshold: float | None = None,
        rule: Rule | None = None,
        rephraser: Rephraser | None = None,
        threads: int = 1,
        checks: bool = False,
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise UsageError(f"The threshold must be between 0 and 1, not {threshold}.")
        if rule not in (None, *RULES):
            raise UsageError(f"The voting rule must be one of {', '.join(RULES)}, not {rule!r}.")
        self.folder = SHIPPED if model is None else Path(model).absolute()
        self.proposer = open_proposer(self.folder, threads, checks=checks)
        self.calibration = read_calibration(self.folder, self.proposer.manifest)
        self.threshold = self.calibration.threshold if threshold is None else threshold
        self.rule = rule or self.calibration.rule
        self.rephraser = rephraser
        self._threads, self._checks = threads, checks

    def __getstate__(self) -> dict[str, Any]:
        model = None if self.folder == SHIPPED else str(self.folder)
        options = {"threshold": self.threshold, "rule": self.rule, "rephraser": self.rephraser}
        return {"model": model, "threads": self._threads, "checks": self._checks, **options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Solver.__init__(self, **state)

    def solve(self, text: str, variants: Variants = None) -> Solution:
        """Solve one problem. Bad text never raises: it gets a status and a reason.

        `variants` is how many rewordings vote beside the original, or the rewordings themselves. Left out, the model's
        default number vote, and only while a vote could make an unsure answer `solved`.
        """
        check_variants(variants)
        if not isinstance(text, str):
            return Solution("error", f"The problem must be text, not {type(text).__name__}.", "bad_input")
        try:
            reading = self.proposer.read(text)
        except UnreadableError as error:
            return declined(reasons.unreadable(error))
        if reason := self.proposer.screen(reading):
            return declined(reason, reading)
        if parts := self.proposer.parts(reading):
            return self._solve_parts(reading, parts, variants if isinstance(variants, int) else None)
        return self._solve_question(reading, variants)

    def solve_many(self, texts: Iterable[str], variants: int | None = None) -> list[Solution]:
        """Solve problems in order. Each gets the solution that it would get alone."""
        if isinstance(texts, str):
            raise UsageError("solve_many takes a list of problems. For one problem, call solve.")
        return [self.solve(text, variants) for text in texts]

    def propose(self, reading: Reading) -> Proposal:
        """The network's candidates for one wording, ranked as the model's calibration says."""
        return self.proposer.propose(reading, self.calibration.ranking)

    def voters(self, reading: Reading, variants: int | Sequence[str]) -> Iterator[Voter]:
        """Solve a problem's rewordings one by one, ready for `voting.vote`. One that cannot be read is left out."""
        wordings: list[tuple[str, str, Sequence[int | None] | None]]
        if isinstance(variants, int):
            wordings = [(v.text, v.kind, v.origins) for v in (self.rephraser or _by_rule)(reading.text, variants)]
        else:
            wordings = [(text, "given", None) for text in variants]
        for text, kind, origins in wordings:
            try:
                if (wording := self.proposer.read(text)).all_operands and not wording.fault:
                    proposal = self.propose(wording)
                    places = None if self.proposer.manifest.input.as_published else origins  # they count number words
                    yield Voter(kind, proposal, places or match_by_value(wording, reading))
            except UnreadableError:
                continue

    def _solve_question(self, reading: Reading, variants: Variants) -> Solution:
        if reason := self.proposer.screen_question(reading):
            return declined(reason, reading)
        try:
            proposal = self.propose(reading)
        except UnreadableError as error:
            return declined(reasons.unreadable(error), reading)
        if proposal.refusal_chance >= self.calibration.declining:
            lacks_all = proposal.refusal == reasons.REFUSED["missing"] and not reading.all_operands
            return declined(reasons.NO_NUMBERS if lacks_all else proposal.refusal, reading, proposal.asked.question)

        confidence = self._confidence(proposal, proposal.candidates[0])
        if not reading.all_operands and confidence < _LEAST_WITHOUT_NUMBERS:
            return declined(reasons.NO_NUMBERS, reading, proposal.asked.question)
        first = self._solution(proposal, proposal.candidates[0], confidence)
        if variants is None and self._could_gain_by_vote(first, confidence):
            ballot = vote_until_decided(proposal, self.voters(reading, self._default_variants), self.rule)
        elif variants:
            ballot = vote(proposal, list(self.voters(reading, variants)), self.rule)
        else:
            return first
        confidence = self._confidence(proposal, ballot.winner)
        if len(ballot.votes) > 1:
            confidence = chance(vote_signs(confidence, ballot.belief, ballot.agreement), self.calibration.after_vote)
        return replace(self._solution(proposal, ballot.winner, confidence), votes=ballot.votes)

    @property
    def _default_variants(self) -> int:
        """A rephraser is given in order to be used, even with a model that by default holds no vote."""
        return self.calibration.variants or (_REPHRASED_VARIANTS if self.rephraser else 0)

    def _could_gain_by_vote(self, first: Solution, confidence: float) -> bool:
        """Whether only its confidence keeps an answer from being solved, and a unanimous vote would lift that."""
        at_best = chance(vote_signs(confidence, belief=_UNANIMOUS_BELIEF, agreement=1), self.calibration.after_vote)
        is_close = first.code == reasons.low_confidence(self.threshold).code and at_best >= self.threshold
        return is_close and self._default_variants > 0

    def _confidence(self, proposal: Proposal, candidate: Candidate) -> float:
        if proposal.is_copied and len(proposal.candidates) == 1:
            return SUREST
        return self.calibration.chance_right(signs(proposal, candidate))

    def _solution(self, proposal: Proposal, best: Candidate, confidence: float) -> Solution:
        solution = present(best, proposal.reading, proposal.asked, self._doubt(proposal, confidence))
        others = [c for c in proposal.candidates if c.answer != best.answer and c.share >= _LEAST_ALTERNATIVE]
        alternatives = [Alternative(c.answer, format_equation(c.equation), c.share) for c in others]
        return replace(solution, confidence=confidence, alternatives=tuple(alternatives[:_MOST_ALTERNATIVES]))

    def _doubt(self, proposal: Proposal, confidence: float) -> Reason | None:
        if self.calibration.checksum is None:
            return reasons.UNCALIBRATED
        if proposal.refusal_chance >= DOUBTING:
            return proposal.refusal
        return reasons.low_confidence(self.threshold) if confidence < self.threshold else None

    def _solve_parts(self, reading: Reading, parts: list[Part], variants: int | None) -> Solution:
        if len(parts) > MAX_PARTS:
            too_many = f"The text asks {len(parts)} questions, and the limit is {MAX_PARTS}."
            return declined(reasons.unreadable(too_many), reading)
        read = self.proposer.read
        solutions = tuple(
            replace(self._solve_question(read(part.text), variants), question=part.question, part_label=part.label)
            for part in parts
        )
        statuses = {solution.status for solution in solutions}
        whole = Solution(
            statuses.pop() if len(statuses) == 1 else "unsure", quantities=reading.quantities, parts=solutions
        )
        unsolved = reasons.parts_unsolved(len(parts))
        return whole if whole.status == "solved" else replace(whole, reason=unsolved.text, code=unsolved.code)


def check_variants(variants: Variants) -> None:
    """Refuse a number of variants that is past the limit."""
    if isinstance(variants, str):
        raise UsageError("variants is a number, or a list of rewordings.")
    count = variants if isinstance(variants, int) else len(variants or ())
    if not 0 <= count <= MAX_VARIANTS:
        raise UsageError(f"The number of variants must be between 0 and {MAX_VARIANTS}, not {count}.")


def _by_rule(text: str, count: int) -> Iterable["Variant"]:
    from wordsums.variants import VOTING_KINDS, vary

    return vary(text, count, kinds=VOTING_KINDS)
