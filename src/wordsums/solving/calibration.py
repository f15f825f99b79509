"""Fit a model folder's ranking, confidence and cut-offs to held-out problems."""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from wordsums.errors import UnreadableError, UsageError
from wordsums.hashing import fingerprint, stable_hash
from wordsums.inference.folder import SHIPPED, read_manifest, read_trained_on
from wordsums.problem import Problem
from wordsums.solving import screening
from wordsums.solving.candidates import Proposal
from wordsums.solving.confidence import CALIBRATION, DOUBTING, Calibration, read_calibration, signs, vote_signs
from wordsums.solving.fitting import fit_choices, fit_outcomes
from wordsums.solving.sense import Evidence
from wordsums.solving.solver import Solver
from wordsums.solving.voting import vote_until_decided

LEAST_PROBLEMS = 20
PRECISION = 0.985
LEAST_THRESHOLD = 0.8
"""However well the held-out problems go, a one-in-five chance of being wrong is not `solved`."""
_WRONGLY_DECLINED = 0.003
"""The share of sound problems that the network's refusals may decline."""
_DECLINING_RANGE = (DOUBTING, 0.98)
_BORDERLINE = (0.5, 0.99)

log = logging.getLogger(__name__)

Attempt = tuple[Problem, Proposal]


class Outcome(NamedTuple):
    """How an attempt's best candidate looked, and what was true."""

    signs: Evidence
    is_right: bool
    has_answer: bool


def calibrate(
    folder: Path,
    problems: Sequence[Problem],
    *,
    name: str,
    precision: float = PRECISION,
    voting_rows: int = 200,
    variants: int | None = None,
) -> Calibration:
    """Write the folder's calibration. The threshold is the lowest at which `solved` has this precision on the problems.

    Fitting starts from the shipped model's calibration, so that a few dozen problems are enough to adjust it.
    `variants` is how many vote by default on an unsure answer; left out, it is the shipped model's number.
    """
    solver = Solver(folder)
    attempts = held_out_attempts(solver, problems)
    if len(attempts) < LEAST_PROBLEMS:
        raise UsageError(
            f"Calibration needs {LEAST_PROBLEMS} labelled problems that the model did not train on. "
            f"{name} has {len(attempts)}."
        )
    prior = Calibration() if solver.folder == SHIPPED else read_calibration(SHIPPED, read_manifest(SHIPPED))
    ranking = fit_ranking(attempts, prior.ranking)
    attempts = [(problem, proposal.ranked(ranking)) for problem, proposal in attempts]
    fitted = fit_confidence(list(map(outcome, attempts)), prior)
    judged = [(fitted.chance_right(one.signs), one.is_right) for one in map(outcome, filter(could_be_solved, attempts))]
    solver.calibration = Calibration(
        checksum=solver.proposer.manifest.checksum,
        fitted_on=f"{len(attempts)} problems of {name}",
        threshold=fit_threshold(judged, precision),
        declining=_fit_declining(attempts),
        ranking=ranking,
        confidence=fitted.confidence,
        answerable=fitted.answerable,
        variants=prior.variants if variants is None else variants,
        rule=prior.rule,
    )
    after_vote = _fit_voting(solver, attempts, voting_rows, prior.after_vote)
    calibration = solver.calibration.model_copy(update={"after_vote": after_vote})
    (folder / CALIBRATION).write_text(calibration.model_dump_json(indent=1) + "\n", encoding="utf-8")
    trusted = [right for own, right in judged if own >= calibration.threshold]
    log.info(
        "From %.3f, %d of %d are solved, and %d of those rightly.",
        *(calibration.threshold, len(trusted), len(attempts), sum(trusted)),
    )
    return calibration


def held_out_attempts(solver: Solver, problems: Sequence[Problem]) -> list[Attempt]:
    """What the network proposes for the labelled problems that it never saw and would answer, in a shuffled order."""
    seen, proposer = read_trained_on(solver.folder), solver.proposer
    labelled = [p for p in problems if (p.right_answers or p.refusal) and fingerprint(p.text) not in seen]

    def attempt(problem: Problem) -> Attempt | None:
        try:
            reading = proposer.read(problem.text)
            if proposer.screen(reading) or proposer.screen_question(reading):
                return None
            proposal = solver.propose(reading)
        except UnreadableError:
            return None
        return (problem, proposal) if proposal.candidates and not proposal.is_copied else None

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(filter(None, pool.map(attempt, sorted(labelled, key=lambda p: stable_hash(p.text)))))


def outcome(attempt: Attempt) -> Outcome:
    """The outcome of an attempt."""
    problem, proposal = attempt
    best = proposal.candidates[0]
    return Outcome(signs(proposal, best), problem.accepts(best.answer), not problem.refusal)


def could_be_solved(attempt: Attempt) -> bool:
    """Whether only its confidence stands between an attempt and `solved`."""
    _, proposal = attempt
    is_doubted = proposal.candidates[0].fault or screening.reason_to_doubt(proposal.reading)
    return not is_doubted and proposal.refusal_chance < DOUBTING


def fit_ranking(attempts: Sequence[Attempt], prior: dict[str, float]) -> dict[str, float]:
    """The weights of evidence that best put the right candidate first."""
    choices = [
        ([candidate.evidence for candidate in proposal.candidates], place)
        for problem, proposal in attempts
        for place, candidate in enumerate(proposal.candidates)
        if problem.accepts(candidate.answer)
    ]
    return fit_choices(choices, prior)


def fit_confidence(outcomes: Sequence[Outcome], prior: Calibration) -> Calibration:
    """The prior with both factors of its confidence refitted. Sound problems alone say nothing of the first."""
    sound = [(one.signs, one.is_right) for one in outcomes if one.has_answer]
    answerable = prior.answerable
    if len(sound) < len(outcomes):
        answerable = fit_outcomes([(one.signs, one.has_answer) for one in outcomes], answerable)
    return prior.model_copy(update={"answerable": answerable, "confidence": fit_outcomes(sound, prior.confidence)})


def fit_threshold(judged: Sequence[tuple[float, bool]], precision: float) -> float:
    """The lowest confidence from which the answers, each a confidence and whether it is right, have this precision."""
    threshold, right = 1.0, 0
    for count, (confidence, was_right) in enumerate(sorted(judged, key=lambda one: (-one[0], one[1])), 1):
        right += was_right
        if right >= precision * count:
            threshold = confidence
    return max(threshold, LEAST_THRESHOLD)


def _fit_declining(attempts: Sequence[Attempt]) -> float:
    """The lowest cut-off that declines few enough of the sound problems."""
    chances = sorted((proposal.refusal_chance for problem, proposal in attempts if not problem.refusal), reverse=True)
    lowest, highest = _DECLINING_RANGE
    highest_kept = chances[int(_WRONGLY_DECLINED * len(chances))] if chances else lowest
    return round(min(max(highest_kept + 0.001, lowest), highest), 4)


def _fit_voting(solver: Solver, attempts: Sequence[Attempt], rows: int, prior: dict[str, float]) -> dict[str, float]:
    """Fitted where a vote matters: on answers that are likely, but not near certain."""
    calibration = solver.calibration

    def is_borderline(attempt: Attempt) -> bool:
        return (
            could_be_solved(attempt)
            and _BORDERLINE[0] <= calibration.chance_right(outcome(attempt).signs) <= _BORDERLINE[1]
        )

    def voted(attempt: Attempt) -> tuple[Evidence, bool] | None:
        problem, proposal = attempt
        ballot = vote_until_decided(
            proposal, solver.voters(proposal.reading, calibration.variants or 2), calibration.rule
        )
        if len(ballot.votes) == 1:
            return None
        before = calibration.chance_right(signs(proposal, ballot.winner))
        return vote_signs(before, ballot.belief, ballot.agreement), problem.accepts(ballot.winner.answer)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = pool.map(voted, list(filter(is_borderline, attempts))[:rows])
        return fit_outcomes(list(filter(None, outcomes)), prior)
