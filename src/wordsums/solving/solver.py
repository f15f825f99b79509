"""Text to `Solution`: read, screen, propose, vote, judge."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordsums.errors import UnreadableError, UsageError
from wordsums.expression import format_equation, steps
from wordsums.inference.folder import SHIPPED
from wordsums.solving import screening
from wordsums.solving.confidence import chance, read_calibration, signs, vote_signs
from wordsums.solving.proposer import Candidate, Proposal, Proposer
from wordsums.solving.solution import Alternative, Solution, Status
from wordsums.solving.voting import RULES, Rule, Voter, match_by_value, vote
from wordsums.solving.writing import display
from wordsums.text import Reading, read
from wordsums.text.parts import MAX_PARTS, Part, split_parts

if TYPE_CHECKING:
    from wordsums.variants import Variant

MAX_VARIANTS = 100
Variants = int | Sequence[str] | None
Rephraser = Callable[[str, int], Iterable["Variant"]]

_MOST_ALTERNATIVES = 3
_LEAST_ALTERNATIVE = 0.001


class Solver:
    """Solves word problems with the shipped model, or with the one in the folder `model`.

    `threshold` is the least confidence that counts as `solved`, and `rule` is how votes are counted; the model folder
    holds their defaults. `rephraser(text, k)` makes the variants that vote, in place of the offline rules.
    `checks` gives our screening, beam and sense checks to a published model, whose recipe leaves them out.
    A solver may be shared between threads, and pickles by its path.
    """

    proposer_type: type[Proposer] = Proposer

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
        self.proposer = self.proposer_type(self.folder, threads, checks=checks)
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
        default number vote, and only when the first answer is unsure.
        """
        check_variants(variants)
        if not isinstance(text, str):
            return Solution("error", f"The problem must be text, not {type(text).__name__}.")
        try:
            reading = read(text)
        except UnreadableError as error:
            return Solution("declined", str(error))
        if not self.proposer.decoding.checks and reading.operands and not reading.fault:
            return self._solve_question(reading, variants, None)
        if reason := screening.reason_to_decline(reading):
            return Solution("declined", reason, quantities=reading.quantities)
        if parts := split_parts(reading):
            return self._solve_parts(reading, parts, variants if isinstance(variants, int) else None)
        return self._solve_question(reading, variants, screening.reason_to_decline_question(reading))

    def solve_many(self, texts: Iterable[str], variants: int | None = None) -> list[Solution]:
        """Solve problems in order. Each gets the solution that it would get alone."""
        if isinstance(texts, str):
            raise UsageError("solve_many takes a list of problems. For one problem, call solve.")
        return [self.solve(text, variants) for text in texts]

    def voters(self, reading: Reading, variants: int | Sequence[str]) -> list[Voter]:
        """Solve a problem's rewordings, ready for `voting.vote`. One that cannot be read is left out."""
        wordings: list[tuple[str, str, Sequence[int | None] | None]]
        if isinstance(variants, int):
            wordings = [(v.text, v.kind, v.origins) for v in (self.rephraser or _by_rule)(reading.text, variants)]
        else:
            wordings = [(text, "given", None) for text in variants]
        voters = []
        for text, kind, origins in wordings:
            try:
                if (wording := read(text)).operands and not wording.fault:
                    proposal = self.proposer.propose(wording, self.calibration.ranking)
                    voters.append(Voter(kind, proposal, origins or match_by_value(wording, reading)))
            except UnreadableError:
                continue
        return voters

    def _solve_question(self, reading: Reading, variants: Variants, refusal: str | None) -> Solution:
        declined = Solution("declined", refusal, quantities=reading.quantities)
        if refusal:
            return declined
        try:
            proposal = self.proposer.propose(reading, self.calibration.ranking)
        except UnreadableError as error:
            return replace(declined, reason=str(error))
        if proposal.objection:
            return replace(declined, reason=proposal.objection, question=proposal.asked.question)

        first = self._solution(proposal, proposal.candidates[0], self._confidence(proposal, proposal.candidates[0]))
        if variants is None:
            variants = 0 if first.status == "solved" else self.calibration.variants
        if not variants:
            return first
        ballot = vote(proposal, self.voters(reading, variants), self.rule)
        confidence = self._confidence(proposal, ballot.winner)
        if len(ballot.votes) > 1:
            confidence = chance(vote_signs(confidence, ballot), self.calibration.after_vote)
        return replace(self._solution(proposal, ballot.winner, confidence), votes=ballot.votes)

    def _confidence(self, proposal: Proposal, candidate: Candidate) -> float:
        return chance(signs(proposal, candidate), self.calibration.confidence)

    def _solution(self, proposal: Proposal, best: Candidate, confidence: float) -> Solution:
        doubt = best.fault or screening.reason_to_doubt(proposal.reading)
        if not doubt and self.calibration.checksum is None:
            doubt = "This model's confidence has not been calibrated for its weights."
        if not doubt and confidence < self.threshold:
            doubt = f"The confidence is below the {self.threshold:.0%} needed to trust the answer."
        others = [c for c in proposal.candidates if c.value != best.value and c.share >= _LEAST_ALTERNATIVE]
        return Solution(
            status="unsure" if doubt else "solved",
            reason=doubt,
            answer=best.value,
            display=display(best.value, proposal.asked),
            unit=proposal.asked.unit,
            question=proposal.asked.question,
            tree=best.equation,
            steps=tuple(steps(best.equation, best.value)),
            confidence=confidence,
            quantities=proposal.reading.quantities,
            alternatives=tuple(
                Alternative(c.value, format_equation(c.equation), c.share) for c in others[:_MOST_ALTERNATIVES]
            ),
            rivals=best.rivals,
        )

    def _solve_parts(self, reading: Reading, parts: list[Part], variants: int | None) -> Solution:
        if len(parts) > MAX_PARTS:
            too_many = f"The text asks {len(parts)} questions, and the limit is {MAX_PARTS}."
            return Solution("declined", too_many, quantities=reading.quantities)
        solutions = []
        for part in parts:
            own = read(part.text)
            solution = self._solve_question(own, variants, screening.reason_to_decline_question(own))
            solutions.append(replace(solution, question=part.question))
        statuses = {solution.status for solution in solutions}
        status: Status = statuses.pop() if len(statuses) == 1 else "unsure"
        reason = (
            None if status == "solved" else f"The text asks {len(parts)} questions, and not all of them are solved."
        )
        return Solution(status, reason, quantities=reading.quantities, parts=tuple(solutions))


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
