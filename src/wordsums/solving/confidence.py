"""The chance that an answer is right, from weights fitted to held-out problems."""

import math
from collections.abc import Mapping
from pathlib import Path

from pydantic import Field, ValidationError

from wordsums.inference.folder import Manifest, Settings, damaged, describe
from wordsums.solving.candidates import Candidate, Proposal
from wordsums.solving.ranking import DEFAULT_WEIGHTS
from wordsums.solving.sense import Evidence
from wordsums.solving.voting import Rule

FORMAT_VERSION = 2
CALIBRATION = "calibration.json"

DOUBTING = 0.5
"""An answer is unsure at best when the network gives this much probability to there being none."""

_SUREST = 0.9995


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
    after_vote: dict[str, float] = Field(default_factory=lambda: {"before": 0.5, "belief": 0.5})
    variants: int = Field(default=0, ge=0)
    """How many variants vote by default at most, when a vote could make an unsure answer `solved`."""
    rule: Rule = "probability"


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
    evidence, reading = candidate.evidence, proposal.reading
    share = sum(own.share for own in proposal.candidates if own.answer == candidate.answer)
    return {
        "bias": 1,
        "share": _log_odds(share),
        "probability": _log_odds(math.exp(evidence["decoder"])),
        "other_decoders": max(evidence["other_decoders"], -8),
        "roles": max(evidence["roles"], -8),
        "shape": evidence.get("shape", 0),
        "rare_shape": evidence.get("rare_shape", 0),
        "in_beam": max(math.log(sum(math.exp(own.evidence["decoder"]) for own in proposal.candidates)), -8),
        "objections": math.log(max(proposal.refusal_chance, 1e-3)),
        "operations": min(evidence["operations"], 6),
        "unused": evidence["unused"],
        "unused_in_digits": evidence["unused_in_digits"],
        "unused_in_question": evidence["unused_in_question"],
        "idle_step": evidence["idle_step"],
        "has_unknown": evidence["has_unknown"],
        "constants": min(evidence["constants"], 3),
        "unexplained": evidence["unexplained"],
        "reuses": min(evidence["reuses"], 3),
        "not_whole": evidence.get("fraction_from_wholes", 0),
        "repaired": evidence.get("repaired", 0),
        "units_confirmed": evidence.get("units_confirmed", 0),
        "not_arithmetic": evidence["not_arithmetic"],
        "yes_no": candidate.answer.kind == "yes_no",
        "has_option": bool(candidate.options),
        "repeats_a_given": evidence.get("repeats_a_given", 0),
        "length": math.log((len(reading.body.split()) + 10) / 40),
    }


def vote_signs(before: float, belief: float, agreement: float) -> Evidence:
    """The same after a vote, given the confidence that the winner had without one, and a `Ballot`'s figures."""
    return {"bias": 1, "before": _log_odds(before), "belief": _log_odds(belief), "agreement": agreement}


def chance(evidence: Evidence, weights: Mapping[str, float]) -> float:
    """The logistic function of weighted signs, to four places and never quite certain."""
    total = sum(weight * evidence.get(name, 0) for name, weight in weights.items())
    return round(min(0.5 + 0.5 * math.tanh(total / 2), _SUREST), 4)


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1 - _SUREST), _SUREST)
    return math.log(probability / (1 - probability))
