"""A problem's candidate answers: equations, solved and checked, and pooled by the answer that they give."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from wordsums.errors import EquationError
from wordsums.expression import Answer, Equation, Number, answers
from wordsums.expression.functions.times import HALF_DAY, HOUR
from wordsums.inference.backend import Floats
from wordsums.solving import ranking, reasons
from wordsums.solving.dimensions import UnitCheck, check_units
from wordsums.solving.heeding import heeded
from wordsums.solving.options import fitting_options
from wordsums.solving.reasons import Reason
from wordsums.solving.sense import Evidence, fault, sense
from wordsums.text import Reading
from wordsums.text.asked import Asked

_LEAST_LOG_PROBABILITY = -20.0


@dataclass(frozen=True)
class Candidate:
    """One answer, with the likeliest of the equations that give it."""

    answer: Answer
    equation: Equation
    evidence: Evidence
    share: float = 0
    """Its share of belief among the problem's candidates."""
    unit: str | None = None
    options: Sequence[str] = ()
    """The labels of the options that state it."""
    rivals: tuple[Equation, ...] = ()
    """The other equations in the beam that give the same answer."""

    @property
    def fault(self) -> Reason | None:
        """Why it can never be `solved`, if so."""
        return fault(self.evidence) or (reasons.SEVERAL_OPTIONS_FIT if len(self.options) > 1 else None)


@dataclass(frozen=True)
class Proposal:
    """What the network makes of one text."""

    reading: Reading
    asked: Asked
    candidates: list[Candidate]
    refusals: dict[Reason, float]
    """The probability that the network gave to each reason for having no answer."""
    meaning: Floats | None = None
    skimmed_refusal: float = ranking.USUAL_REFUSAL
    """The probability that the skimmer gave to having no answer."""
    is_copied: bool = False
    """Whether the text itself spells out the equation, so that no network was asked."""

    @property
    def refusal(self) -> Reason:
        """The likeliest reason for having no answer."""
        own = [reason for reason in self.refusals if reason.code != reasons.NO_EQUATION.code or not self.candidates]
        return max(own, key=self.refusals.__getitem__, default=reasons.NO_EQUATION)

    @property
    def refusal_chance(self) -> float:
        """How far the network leans against there being an answer."""
        refusals = [chance for reason, chance in self.refusals.items() if reason.code != reasons.NO_EQUATION.code]
        return sum(refusals) if self.candidates else 1

    def ranked(self, weights: Mapping[str, float]) -> "Proposal":
        """The same, with the candidates' shares and order set by these weights of evidence."""
        shares = ranking.shares([candidate.evidence for candidate in self.candidates], weights)
        candidates = [replace(c, share=share) for c, share in zip(self.candidates, shares, strict=True)]
        return replace(self, candidates=sorted(candidates, key=lambda candidate: -candidate.share))


class Scored(NamedTuple):
    """An equation as the network wrote it, with its log-probability under each decoder."""

    equation: Equation
    log_probabilities: list[float]


def candidates_of(equation: Equation, reading: Reading, asked: Asked) -> list[Candidate]:
    """An aligned equation's answer, with its wording and units repaired and its sense checked. Two roots may give two.

    Raises `EquationError` if it has no answer.
    """
    units = check_units(heeded(equation, reading, asked), reading, asked)
    found = [_candidate(answer, units, reading, asked) for answer in reversed(answers(units.equation))]
    sensible = [one for one in found if not (one.evidence.get("negative") or one.evidence.get("fractional_count"))]
    for candidate in sensible:
        candidate.evidence["two_roots"] = len(sensible) > 1
    return sensible or found


def _candidate(answer: Answer, units: UnitCheck, reading: Reading, asked: Asked) -> Candidate:
    equation, unit = units.equation, units.unit if answer.kind == "number" else None
    if answer.kind == "time":
        answer = _on_the_texts_clock(answer, equation, reading)
    options = fitting_options(answer, unit, equation, reading)
    evidence = sense(answer, equation, reading, asked) | {
        "unlike_units": units.fault == "unlike_units",
        "wrong_dimension": units.fault == "wrong_dimension",
        "repaired": units.is_repaired,
        "units_confirmed": units.is_confirmed,
        "no_option_fits": bool(reading.options) and not options,
    }
    return Candidate(answer, equation, evidence, unit=unit, options=options)


def _on_the_texts_clock(answer: Answer, equation: Equation, reading: Reading) -> Answer:
    """From 1:00 to 12:59, unless the times that it was worked out from settle am or pm."""
    times = [reading.quantities[n.index] for n in equation.numbers if n.is_time and n.index is not None]
    if not times or any(time.is_24_hour for time in times):
        return answer
    return Answer("time", ((answer.numbers[0] - HOUR) % HALF_DAY + Fraction(HOUR),), is_24_hour=False)


def pooled(
    scored: Iterable[Scored],
    reading: Reading,
    asked: Asked,
    operands: Sequence[Number],
    roles: Floats | None,
    expected: Mapping[str, float],
) -> Iterator[Candidate]:
    """One candidate for each answer. Its equation is the first that gives it. `expected` is the skimmer's view."""
    pools: dict[Answer, list[tuple[Candidate, Scored]]] = {}
    for one in scored:
        try:
            for candidate in candidates_of(one.equation, reading, asked):
                pools.setdefault(candidate.answer, []).append((candidate, one))
        except EquationError:
            continue
    for pool in pools.values():
        totals = np.logaddexp.reduce([one.log_probabilities for _, one in pool], axis=0)
        first, *others = totals.clip(_LEAST_LOG_PROBABILITY).tolist()
        best, written = pool[0]
        evidence = {
            "decoder": first,
            "other_decoders": sum(others) / len(others) if others else 0,
            **best.evidence,
            **ranking.structure(written.equation, reading, asked, operands, roles),
            **ranking.expectedness([candidate.equation for candidate, _ in pool], expected),
        }
        yield replace(best, evidence=evidence, rivals=tuple(rival.equation for rival, _ in pool[1:]))
