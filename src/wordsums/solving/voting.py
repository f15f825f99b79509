"""Several wordings of a problem vote on its equation."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from wordsums.expression import Equation, Name, Node, Number, format_equation, replace_numbers
from wordsums.expression.normal import NormalForm, normal_form
from wordsums.expression.tree import rewrite
from wordsums.solving.candidates import Candidate, Proposal, candidates_of
from wordsums.solving.solution import Vote
from wordsums.text import Reading
from wordsums.text.alignment import span_of

Rule = Literal["majority", "probability", "similarity"]
RULES: tuple[Rule, ...] = ("majority", "probability", "similarity")


@dataclass(frozen=True)
class Voter:
    """One wording. `origins` gives each of its quantities' places in the original, or None for an added one."""

    kind: str
    proposal: Proposal
    origins: Sequence[int | None]


@dataclass(frozen=True)
class Ballot:
    """The outcome of a vote."""

    winner: Candidate
    votes: tuple[Vote, ...]
    agreement: float
    """The share of the voters whose first choice won."""
    belief: float
    """The voters' mean belief in the winner."""


def match_by_value(variant: Reading, original: Reading) -> tuple[int | None, ...]:
    """Origins for a rewording whose making is unknown: each quantity is the original's of the same value."""
    places = {operand.value: operand.index for operand in reversed(original.all_operands)}
    return tuple(places.get(quantity.value) for quantity in variant.quantities)


def vote(original: Proposal, variants: Sequence[Voter], rule: Rule) -> Ballot:
    """Count the votes of the original, which must have a candidate, and of its variants.

    `majority` gives each wording one vote for its first choice. `similarity` weights that vote by the cosine of its
    meaning to the original's. `probability` spreads it over the wording's candidates by belief. A tie goes to the
    equation with more belief in all, and then to the one that was proposed first.
    """
    voters = [Voter("original", original, range(len(original.reading.quantities))), *variants]
    choices = [_choices(voter, original.reading) for voter in voters]
    weights = [_similarity(original, voter.proposal) if rule == "similarity" else 1.0 for voter in voters]
    proposed: dict[NormalForm, Candidate] = {}
    firsts: defaultdict[NormalForm, float] = defaultdict(float)
    beliefs: defaultdict[NormalForm, float] = defaultdict(float)
    for ranked, weight in zip(choices, weights, strict=True):
        for place, (form, candidate) in enumerate(ranked):
            if form not in proposed and ranked is not choices[0]:
                if not (own := _as_originals(candidate, original)):
                    continue
                candidate = own
            proposed.setdefault(form, candidate)
            beliefs[form] += candidate.share
            firsts[form] += weight * (place == 0)
    winner = max(proposed, key=lambda form: (0 if rule == "probability" else firsts[form], beliefs[form]))

    def cast(voter: Voter, ranked: list[tuple[NormalForm, Candidate]], weight: float) -> Vote:
        text = voter.proposal.reading.body
        if not ranked:
            return Vote(text, voter.kind, None, None, 0, False)
        form, first = ranked[0]
        weight = first.share if rule == "probability" else weight
        return Vote(text, voter.kind, first.answer, format_equation(first.equation), weight, form == winner)

    votes = tuple(map(cast, voters, choices, weights))
    agreement = sum(vote.is_for_winner for vote in votes) / len(votes)
    return Ballot(proposed[winner], votes, agreement, beliefs[winner] / len(votes))


def vote_until_decided(original: Proposal, variants: Iterable[Voter], rule: Rule) -> Ballot:
    """`vote`, but no more variants are solved after one dissents, as the ballot can then no longer be unanimous."""
    voters: list[Voter] = []
    ballot = vote(original, voters, rule)
    for voter in variants:
        voters.append(voter)
        if (ballot := vote(original, voters, rule)).agreement < 1:
            break
    return ballot


def _as_originals(candidate: Candidate, original: Proposal) -> Candidate | None:
    """An equation that only a rewording proposed, checked against the original, whose names it must keep."""
    if not all(span_of(node, original.reading) for node in candidate.equation.nodes() if isinstance(node, Name)):
        return None
    checked = candidates_of(candidate.equation, original.reading, original.asked)[0]
    return replace(checked, evidence=candidate.evidence | checked.evidence, share=candidate.share)


def _choices(voter: Voter, original: Reading) -> list[tuple[NormalForm, Candidate]]:
    """A voter's candidates over the original's quantities, without those that use an added number."""
    if voter.proposal.reading is original:
        return [(normal_form(_nameless(candidate.equation)), candidate) for candidate in voter.proposal.candidates]
    operands = {operand.index: operand for operand in original.all_operands}

    def to_original(number: Number) -> Node:
        return number if number.index is None else operands[voter.origins[number.index]]

    def is_about_original(equation: Equation) -> bool:
        return all(n.index is None or voter.origins[n.index] in operands for n in equation.numbers)

    candidates = [
        replace(candidate, equation=replace_numbers(candidate.equation, to_original))
        for candidate in voter.proposal.candidates
        if is_about_original(candidate.equation)
    ]
    return [(normal_form(_nameless(candidate.equation)), candidate) for candidate in candidates]


def _nameless(equation: Equation) -> Equation:
    """A rewording may have other names and days, so those are left out when equations are compared."""
    return equation.map_sides(lambda side: rewrite(side, lambda node: Name("") if isinstance(node, Name) else node))


def _similarity(a: Proposal, b: Proposal) -> float:
    if a.meaning is None or b.meaning is None:
        return 1.0
    return max(0.0, float(a.meaning @ b.meaning / (np.linalg.norm(a.meaning) * np.linalg.norm(b.meaning))))
