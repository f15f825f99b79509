"""Fit a model folder's ranking, confidence and threshold to held-out problems."""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from wordsums.errors import UnreadableError, UsageError
from wordsums.evaluation import same_value
from wordsums.hashing import fingerprint, stable_hash
from wordsums.inference.folder import SHIPPED, read_manifest, read_trained_on
from wordsums.problem import Problem
from wordsums.solving import screening
from wordsums.solving.confidence import CALIBRATION, Calibration, chance, read_calibration, signs, vote_signs
from wordsums.solving.fitting import fit_choices, fit_outcomes
from wordsums.solving.proposer import Candidate, Proposal
from wordsums.solving.solver import Solver
from wordsums.solving.voting import vote
from wordsums.text import read

LEAST_PROBLEMS = 20
LEAST_THRESHOLD = 0.8
"""However well the held-out problems go, a one-in-five chance of being wrong is not `solved`."""
_VOTERS = 5

log = logging.getLogger(__name__)

Attempt = tuple[Problem, Proposal]


def calibrate(
    folder: Path,
    problems: Sequence[Problem],
    *,
    name: str,
    precision: float = 0.95,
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
    outcomes = [(signs(p, p.candidates[0]), is_right(problem, p.candidates[0])) for problem, p in attempts]
    confidence = fit_outcomes(outcomes, prior.confidence)
    threshold = _threshold([(chance(features, confidence), right) for features, right in outcomes], precision)

    solver.calibration = prior.model_copy(update={"ranking": ranking, "confidence": confidence})
    calibration = solver.calibration.model_copy(
        update={
            "checksum": solver.proposer.manifest.checksum,
            "fitted_on": f"{len(attempts)} problems of {name}",
            "threshold": threshold,
            "variants": prior.variants if variants is None else variants,
            "after_vote": _fit_voting(solver, attempts[:voting_rows]),
        }
    )
    (folder / CALIBRATION).write_text(calibration.model_dump_json(indent=1) + "\n", encoding="utf-8")
    trusted = [right for features, right in outcomes if chance(features, confidence) >= threshold]
    log.info(
        "From %.3f, %d of %d are solved, and %d of those rightly.", threshold, len(trusted), len(outcomes), sum(trusted)
    )
    return calibration


def is_right(problem: Problem, candidate: Candidate) -> bool:
    """Whether a candidate gives the problem's answer. A problem without one makes every candidate wrong."""
    return problem.answer is not None and same_value(candidate.value, problem.answer)


def held_out_attempts(solver: Solver, problems: Sequence[Problem]) -> list[Attempt]:
    """What the network proposes for the labelled problems that it never saw and would answer, in a shuffled order."""
    seen = read_trained_on(solver.folder)
    labelled = [p for p in problems if (p.answer is not None or p.refusal) and fingerprint(p.text) not in seen]

    def attempt(problem: Problem) -> Attempt | None:
        try:
            reading = read(problem.text)
            if screening.reason_to_decline(reading) or screening.reason_to_decline_question(reading):
                return None
            proposal = solver.proposer.propose(reading, solver.calibration.ranking)
        except UnreadableError:
            return None
        return None if proposal.objection else (problem, proposal)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(filter(None, pool.map(attempt, sorted(labelled, key=lambda p: stable_hash(p.text)))))


def fit_ranking(attempts: Sequence[Attempt], prior: dict[str, float]) -> dict[str, float]:
    """The weights of evidence that best put the right candidate first."""
    choices = [
        ([candidate.evidence for candidate in proposal.candidates], place)
        for problem, proposal in attempts
        for place, candidate in enumerate(proposal.candidates)
        if is_right(problem, candidate)
    ]
    return fit_choices(choices, prior)


def _fit_voting(solver: Solver, attempts: Sequence[Attempt]) -> dict[str, float]:
    def outcome(attempt: Attempt) -> tuple[dict[str, float], bool] | None:
        problem, proposal = attempt
        if not (voters := solver.voters(proposal.reading, _VOTERS)):
            return None
        ballot = vote(proposal, voters, solver.calibration.rule)
        before = chance(signs(proposal, ballot.winner), solver.calibration.confidence)
        return vote_signs(before, ballot), is_right(problem, ballot.winner)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return fit_outcomes(list(filter(None, pool.map(outcome, attempts))), solver.calibration.after_vote)


def _threshold(outcomes: list[tuple[float, bool]], precision: float) -> float:
    threshold, right = 1.0, 0
    for count, (confidence, was_right) in enumerate(sorted(outcomes, key=lambda o: (-o[0], o[1])), 1):
        right += was_right
        if right >= precision * count:
            threshold = confidence
    return max(threshold, LEAST_THRESHOLD)
