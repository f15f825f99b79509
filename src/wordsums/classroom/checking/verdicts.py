"""The verdict on one item's key."""

from dataclasses import dataclass, replace
from typing import Literal

from typing_extensions import TypedDict

from wordsums.classroom.checking import odds
from wordsums.classroom.checking.choices import Numbering, separate_options
from wordsums.classroom.checking.equations import bank_solution, contradiction, problem_text, with_european_numbers
from wordsums.classroom.checking.keys import KeyMatch, match_key
from wordsums.classroom.checking.parts import part_texts, split_key
from wordsums.expression import Answer
from wordsums.expression.numerals import json_number
from wordsums.files.banks.columns import DATE_FAULT
from wordsums.files.banks.item import LETTERS, Item
from wordsums.solving.comparing import Fit, Target
from wordsums.solving.solution import Solution
from wordsums.text.stated.statement import DATE

FORMAT_VERSION = 1
Outcome = Literal["agrees", "disagrees", "cannot_tell"]
OUTCOMES: tuple[Outcome, ...] = ("agrees", "disagrees", "cannot_tell")

_POSSIBLE_ALTERNATIVE = 0.005
"""The share of belief from which another answer, if the key states it, is as likely as a slip in the key."""
_LIKELY_ALTERNATIVE = 0.05
"""The share from which such a key is not even worth a look, and may have another unit than our answer."""
_FEW_ANSWERS = ("yes_no", "choice")
"""With so few answers to choose from, a wrong key often matches a wrong guess."""


class VerdictJson(TypedDict):
    """Whether a key agrees with our answer, and why."""

    verdict: Outcome
    reason: str
    our_answer: float | None
    our_exact: str | None
    our_display: str | None
    our_equation: str | None
    our_steps: list[str]
    our_working: list[str]
    confidence: float | None
    part_verdicts: list["VerdictJson"]
    verdict_version: int


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether a key agrees with our answer, and why. See docs/checking.md."""

    verdict: Outcome
    reason: str
    solution: Solution | None = None
    """Our solution. Without a `confidence`, its equation is the bank's."""
    parts: tuple["Verdict", ...] = ()
    is_suspect: bool = False
    """Whether the item needs a look although we do not say `disagrees`."""

    @property
    def answer(self) -> str | None:
        """Our answer with its unit, as a person would write it."""
        if self.parts:
            return _by_part([part.answer for part in self.parts])
        return (self.solution.written or self.solution.display) if self.solution else None

    @property
    def equation(self) -> str | None:
        """Our equation, or each part's."""
        if self.parts:
            return _by_part([part.equation for part in self.parts])
        return self.solution.equation if self.solution else None

    @property
    def steps(self) -> list[str]:
        """The steps of our equation, through all the parts."""
        return [step for part in self.parts for step in part.steps] or list(
            self.solution.steps if self.solution else ()
        )

    @property
    def working(self) -> list[str]:
        """Our working as a teacher writes it, through all the parts."""
        lines = self.solution.working if self.solution else ()
        return [line for part in self.parts for line in part.working] or [line.text for line in lines]

    @property
    def confidence(self) -> float | None:
        """The chance that our answer is right; with parts, that of the surest part that has this verdict."""
        known = [part.confidence for part in self.parts if part.verdict == self.verdict and part.confidence]
        return max(known, default=self.solution.confidence if self.solution else None)

    def to_json(self) -> VerdictJson:
        """The form that output files and the HTTP API share."""
        return {
            "verdict": self.verdict,
            "reason": self.reason,
            "our_answer": json_number(self.solution.answer) if self.solution else None,
            "our_exact": self.solution.exact if self.solution else None,
            "our_display": self.answer,
            "our_equation": self.equation,
            "our_steps": self.steps,
            "our_working": self.working,
            "confidence": self.confidence,
            "part_verdicts": [part.to_json() for part in self.parts],
            "verdict_version": FORMAT_VERSION,
        }


def check_item(item: Item, solution: Solution, *, numbering: Numbering | None = None) -> Verdict:
    """Judge a key by the solution of `problem_text(item)`, or by the bank's equation if nothing speaks against that.

    `numbering` says whether a key such as `2` is an option's value or its position; see `numbering_of`.
    """
    own, clash = bank_solution(item), contradiction(item, solution)
    if clash:
        source = clash
    elif own:
        solution, source = own, "The bank's own equation was used."
    else:
        source = "The bank's equation does not fit the text, and was not used." if item.equation else ""
    verdict = _judge(separate_options(item), problem_text(item), solution, numbering)
    reason = _sentences(verdict.reason, source, item.warning)
    return replace(verdict, reason=reason, is_suspect=verdict.is_suspect or bool(clash))


def _judge(item: Item, text: str, solution: Solution, numbering: Numbering | None) -> Verdict:
    if item.fault:
        return Verdict("cannot_tell", item.fault, solution)
    if solution.parts:
        return _judge_parts(item, text, solution)
    target = Target.of(solution, text)
    if target is None:
        return Verdict("cannot_tell", solution.reason or "There is no answer to compare with.", solution)
    key = match_key(item, target, numbering)
    if key.match.fits:
        return _agreeing(key, solution, len(item.options))
    if key.match.fit == Fit.DOUBTFUL:
        reason = DATE_FAULT if key.match.remark == DATE else key.match.sentence("The key")
        return Verdict("cannot_tell", reason, solution, is_suspect=key.match.gap in ("form", "other_unit", "noun"))

    def states(answer: Answer | None) -> bool:
        own = match_key(item, replace(target, answer=answer, equation=None), numbering).match if answer else None
        return bool(own and (own.fits or own.gap == "word"))

    if item.decimal_comma and states(with_european_numbers(solution)):
        reason = "The key fits if the problem's points mark thousands and its commas mark decimals."
        return Verdict("cannot_tell", reason, solution)
    least = _POSSIBLE_ALTERNATIVE if solution.status == "solved" else 0
    for other in solution.alternatives:
        if other.share >= (_LIKELY_ALTERNATIVE if key.match.gap == "unit" else least) and states(other.result):
            reason = f"The key is {key.stated}, which fits another reading: {other.equation}."
            return Verdict("cannot_tell", reason, solution, is_suspect=other.share < _LIKELY_ALTERNATIVE)
    return _differing(key, solution, item)


def _agreeing(key: KeyMatch, solution: Solution, options: int) -> Verdict:
    is_confirmed = odds.wrong_if_same(solution.confidence or 0, options) <= odds.MOST_TO_AGREE
    if solution.status == "solved":
        basis = "The key matches our answer."
    elif is_confirmed and solution.answer_kind not in _FEW_ANSWERS:
        basis = "The key confirms our best guess."
    else:
        reason = _sentences("The key matches our best guess, which is too weak to confirm it.", solution.reason)
        return Verdict("cannot_tell", reason, solution)
    return Verdict("agrees", _sentences(basis, key.match.sentence("It"), key.note), solution)


def _differing(key: KeyMatch, solution: Solution, item: Item) -> Verdict:
    ours = solution.written or solution.display
    if solution.status == "solved":
        reason = _sentences(f"The key is {key.stated}, but we get {ours}.", key.match.sentence("It"), key.note)
        return Verdict("disagrees", reason, solution)
    if solution.code == "low_confidence" and not item.options and solution.answer_kind not in _FEW_ANSWERS:
        is_slip = odds.is_slip(item.key, key.match, solution.answer)
        chance = odds.wrong_if_different(solution.confidence or 0, odds.SLIPPED if is_slip else odds.UNRELATED)
        if chance >= odds.LEAST_TO_DISAGREE:
            cause = "It looks like a slip in writing our answer." if is_slip else "No reading that we found gives it."
            remark = key.match.sentence("It") or cause
            reason = _sentences(f"The key is {key.stated}, but our best guess is {ours}.", remark, key.note)
            return Verdict("disagrees", reason, solution)
    reason = _sentences(f"The key is {key.stated}, and our best guess is {ours}.", solution.reason)
    return Verdict("cannot_tell", reason, solution, is_suspect=True)


def _judge_parts(item: Item, text: str, solution: Solution) -> Verdict:
    def untold(reason: str) -> Verdict:
        parts = tuple(Verdict("cannot_tell", reason, part) for part in solution.parts)
        return Verdict("cannot_tell", reason, solution, parts)

    def judged(keys: list[str]) -> tuple[Verdict, ...]:
        each = zip(keys, part_texts(text, solution), solution.parts, strict=True)
        return tuple(_judge(replace(item, key=key, other_keys=()), own, part, None) for key, own, part in each)

    count = len(solution.parts)
    if not item.key.strip():
        return untold("The key is blank.")
    if item.options or not (split := split_key(item.key, count)):
        return untold(f"The problem has {count} parts, and the key does not give {count} answers.")
    keys, is_lettered = split
    parts = judged(keys)
    outcomes = {part.verdict for part in parts}
    if "disagrees" in outcomes and not is_lettered and all(part.verdict == "agrees" for part in judged(keys[::-1])):
        return untold("The key has our answers in the other order.")
    outcome: Outcome = "disagrees" if "disagrees" in outcomes else "agrees" if outcomes == {"agrees"} else "cannot_tell"
    reason = " ".join(f"({letter.lower()}) {p.verdict}: {p.reason}" for letter, p in zip(LETTERS, parts, strict=False))
    return Verdict(outcome, reason, solution, parts, any(part.is_suspect for part in parts))


def _by_part(texts: list[str | None]) -> str | None:
    pairs = zip(LETTERS.lower(), texts, strict=False)
    return "; ".join(f"({letter}) {text}" for letter, text in pairs if text) or None


def _sentences(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))
