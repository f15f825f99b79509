"""What each kind of evidence adds to answers and to confidence: fitted on one split, measured on another."""

import argparse
import math
from statistics import fmean

from wordsums import Solver
from wordsums.datasets import load
from wordsums.solving.calibration import Attempt, Outcome, fit_confidence, held_out_attempts, outcome
from wordsums.solving.confidence import Calibration, signs
from wordsums.solving.fitting import fit_choices
from wordsums.solving.sense import Evidence

LEFT_OUT = {
    "Everything": (),
    "Without the other two decoders": ("other_decoders", "other_decoders_odds", "decoders_apart"),
    "Without the role tags": ("roles", "roles_odds"),
    "Without the skimmer": ("shape", "shape_odds", "rare_shape", "skimmed_refusal"),
    "Without the check for unexplained constants": ("unexplained",),
}
FIRST_DECODER = ("decoder", "bias", "share", "probability")


def measure(
    fitting: list[Attempt], held_out: list[Attempt], names: set[str], is_factored: bool = True
) -> tuple[float, float]:
    """Accuracy in percent, and the confidence's log loss, with only the named evidence."""

    def only(evidence: Evidence) -> Evidence:
        return {name: value for name, value in evidence.items() if name in names}

    def outcomes(attempts: list[Attempt]) -> list[Outcome]:
        ranked = [outcome((problem, proposal.ranked(ranking))) for problem, proposal in attempts]
        return [one._replace(signs=only(one.signs), has_answer=one.has_answer or not is_factored) for one in ranked]

    choices = [
        ([only(candidate.evidence) for candidate in proposal.candidates], place)
        for problem, proposal in fitting
        for place, candidate in enumerate(proposal.candidates)
        if problem.accepts(candidate.answer)
    ]
    ranking = fit_choices(choices, {})
    fitted = fit_confidence(outcomes(fitting), Calibration(confidence={}))
    judged = [(fitted.chance_right(one.signs), one.is_right) for one in outcomes(held_out)]
    log_loss = -fmean(math.log(max(p if right else 1 - p, 1e-4)) for p, right in judged)
    return 100 * fmean(right for _, right in judged), log_loss


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    solver = Solver(parser.parse_args().model)
    fitting, held_out = (held_out_attempts(solver, load(split)) for split in ("calibration", "validation"))
    proposal = fitting[0][1]
    names = {*proposal.candidates[0].evidence, *signs(proposal, proposal.candidates[0])}
    in_beam = fmean(any(problem.accepts(c.answer) for c in proposal.candidates) for problem, proposal in held_out)
    print(f"{len(held_out)} validation problems get an answer; the right one is in the beam for {in_beam:.1%}.\n")
    print("| Evidence | Right, % | Log loss of the confidence |\n|---|---|---|")
    rows = {label: measure(fitting, held_out, names - set(left_out)) for label, left_out in LEFT_OUT.items()}
    rows["With no separate chance that there is an answer"] = measure(fitting, held_out, names, is_factored=False)
    rows["The first decoder alone"] = measure(fitting, held_out, set(FIRST_DECODER))
    for label, (accuracy, log_loss) in rows.items():
        print(f"| {label} | {accuracy:.1f} | {log_loss:.3f} |")


if __name__ == "__main__":
    main()
