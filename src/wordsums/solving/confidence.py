"""The chance that an answer is right, from weights fitted to held-out problems."""

import math
from collections.abc import Mapping
from pathlib import Path

from pydantic import Field, ValidationError

from wordsums.inference.folder import Manifest, Settings, damaged, describe
from wordsums.solving.candidates import Candidate, Proposal
from wordsums.solving.ranking import DEFAULT_WEIGHTS, USUAL_SHAPE
from wordsums.solving.sense import Evidence
from wordsums.solving.voting import Rule

FORMAT_VERSION = 3
CALIBRATION = "calibration.json"

DOUBTING = 0.5
"""An answer is unsure at best when the network gives this much probability to there being none."""

SUREST = 0.9995
_LEAST_LOG = -8
_PLAIN_SIGNS = (
    *("unused", "unused_in_digits", "unused_in_question", "unexplained", "repeats_a_given", "rare_shape"),
    *("idle_step", "negative_step", "exact_division", "endless_decimal"),
    *("has_unknown", "not_arithmetic", "repaired", "units_confirmed"),
)


class Calibration(Settings):
    """What was fitted for one set of weights. The default is that of a model with no calibration."""

    format_version: int = Field(default=FORMAT_VERSION, le=FORMAT_VERSION)
    checksum: str | None = None
    fitted_on: str = ""
    threshold: float = Field(default=1, ge=0, le=1)
    """The least confidence that is `solved`."""
    declining: float = Field(default=0.6, gt=0, le=1)
    """A problem is declined when the network gives this much probability to its having no answer."""
    ranking: dict[str, float] = Field(default_factory=DEFAULT_WEIGHTS.copy)
    confidence: dict[str, float] = Field(default_factory=lambda: {"probability": 1.0})
    """Weights for the chance that an answer is right, if the problem has one."""
    answerable: dict[str, float] = Field(default_factory=dict)
    """Weights for the chance that it has one. With none, `confidence` stands for both."""
    after_vote: dict[str, float] = Field(default_factory=lambda: {"before": 0.5, "belief": 0.5})
    variants: int = Field(default=0, ge=0)
    """How many variants vote by default at most, when a vote could make an unsure answer `solved`."""
    rule: Rule = "probability"

    def chance_right(self, evidence: Evidence) -> float:
        """The confidence in a candidate with these signs. Either doubt lowers it, however slight the other is."""
        has_answer = chance(evidence, self.answerable) if self.answerable else 1
        return round(has_answer * chance(evidence, self.confidence), 4)


def read_calibration(folder: Path, manifest: Manifest) -> Calibration:
    """The folder's calibration if it was fitted to these weights; otherwise the default."""
    if not (folder / CALIBRATION).is_file():
        return Calibration()
    try:
        calibration = Calibration.model_validate_json((folder / CALIBRATION).read_bytes())
    except ValidationError as error:
        raise damaged(folder, f"{CALIBRATION}: {describe(error)}") from None
    if calibration.checksum != manifest.checksum:
        return Calibration()
    return calibration.model_copy(update={"ranking": DEFAULT_WEIGHTS | calibration.ranking})


def signs(proposal: Proposal, candidate: Candidate) -> Evidence:
    """What is at hand to judge a candidate by."""
    return {"bias": 1, **_beliefs(proposal, candidate), **_traits(candidate), "length": _length(proposal)}


def _beliefs(proposal: Proposal, candidate: Candidate) -> Evidence:
    """What the networks think. Logarithms tell the unlikely from the doubtful, and odds the likely from the sure."""
    evidence, others = candidate.evidence, max(candidate.evidence["other_decoders"], _LEAST_LOG)
    candidates, shape = proposal.candidates, evidence.get("shape", 0)
    return {
        "share": _log_odds(sum(own.share for own in candidates if own.answer == candidate.answer)),
        "fuller_rivals": _log_odds(sum(own.share for own in candidates if own.evidence["unused"] < evidence["unused"])),
        "probability": _log_odds(math.exp(evidence["decoder"])),
        "other_decoders": others,
        "other_decoders_odds": _log_odds(math.exp(others)),
        "decoders_apart": abs(max(evidence["decoder"], _LEAST_LOG) - others),
        "roles": max(evidence["roles"], _LEAST_LOG),
        "roles_odds": _log_odds(math.exp(evidence["roles"])),
        "shape": shape,
        "shape_odds": _log_odds(math.exp(shape + USUAL_SHAPE)),
        "in_beam": max(math.log(sum(math.exp(own.evidence["decoder"]) for own in candidates)), _LEAST_LOG),
        "objections": math.log(max(proposal.refusal_chance, 1e-3)),
        "skimmed_refusal": _log_odds(proposal.skimmed_refusal),
    }


def _traits(candidate: Candidate) -> Evidence:
    """What sort of equation and answer it is."""
    evidence, operators = candidate.evidence, candidate.equation.operators
    return {
        **{name: evidence.get(name, 0) for name in _PLAIN_SIGNS},
        "operations": min(evidence["operations"], 6),
        "constants": min(evidence["constants"], 3),
        "reuses": min(evidence["reuses"], 3),
        "other_forms": min(len(candidate.rivals), 3),
        "no_operation": not operators,
        "multiplies": "*" in operators,
        "divides": "/" in operators,
        "not_whole": evidence.get("fraction_from_wholes", 0),
        "yes_no": candidate.answer.kind == "yes_no",
        "choice": candidate.answer.kind == "choice",
        "has_option": bool(candidate.options),
    }


def _length(proposal: Proposal) -> float:
    return math.log((len(proposal.reading.body.split()) + 10) / 40)


def vote_signs(before: float, belief: float, agreement: float) -> Evidence:
    """The same after a vote, given the confidence that the winner had without one, and a `Ballot`'s figures."""
    return {"bias": 1, "before": _log_odds(before), "belief": _log_odds(belief), "agreement": agreement}


def chance(evidence: Evidence, weights: Mapping[str, float]) -> float:
    """The logistic function of weighted signs, to four places and never quite certain."""
    total = sum(weight * evidence.get(name, 0) for name, weight in weights.items())
    return round(min(0.5 + 0.5 * math.tanh(total / 2), SUREST), 4)


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1 - SUREST), SUREST)
    return math.log(probability / (1 - probability))
