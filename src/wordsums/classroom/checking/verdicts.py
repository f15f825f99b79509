"""The verdict on one item's key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from typing_extensions import TypedDict

from wordsums.classroom.checking.choices import Numbering, is_none_of_these, named_by_key, separate_options
from wordsums.classroom.checking.equations import bank_solution
from wordsums.classroom.checking.keys import read_key, split_key
from wordsums.classroom.checking.matching import Fit, Match, match_key
from wordsums.expression.numerals import json_number
from wordsums.files.banks.item import LETTERS, Item
from wordsums.solving.solution import Solution
from wordsums.text.markup import to_plain

FORMAT_VERSION = 1
Outcome = Literal["agrees", "disagrees", "cannot_tell"]
OUTCOMES: tuple[Outcome, ...] = ("agrees", "disagrees", "cannot_tell")

_LIKELY_ALTERNATIVE = 0.05
"""The share of belief from which another answer, if the key states it, is as likely as a slip in the key."""
_LONGEST_SHOWN = 60


class VerdictJson(TypedDict):
    """Whether a key agrees with our answer, and why."""

    verdict: Outcome
    reason: str
    our_answer: float | None
    our_exact: str | None
    our_display: str | None
    our_equation: str | None
    our_steps: list[str]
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
    """Whether the key differs from an answer that we are not sure enough of to say `disagrees`."""

    @property
    def answer(self) -> str | None:
        """Our answer with its unit, as a person would write it."""
        if self.parts:
            return _by_part([part.answer for part in self.parts])
        if self.solution is None or self.solution.display is None:
            return None
        return f"{self.solution.display} {self.solution.unit or ''}".strip()

    @property
    def equation(self) -> str | None:
        """Our equation, or each part's."""
        if self.parts:
            return _by_part([part.equation for part in self.parts])
        return self.solution.equation if self.solution else None

    @property
    def steps(self) -> list[str]:
        """Our working, through all the parts."""
        return [step for part in self.parts for step in part.steps] or list(
            self.solution.steps if self.solution else ()
        )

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
            "confidence": self.confidence,
            "part_verdicts": [part.to_json() for part in self.parts],
            "verdict_version": FORMAT_VERSION,
        }


def check_item(item: Item, solution: Solution, *, numbering: Numbering | None = None) -> Verdict:
    """Judge a key by the solution of `problem_text(item)`, or by the bank's equation if that fits the text.

    `numbering` says whether a key such as `2` is an option's value or its position; see `numbering_of`.
    """
    own = bank_solution(item)
    verdict = _judge(separate_options(item), own or solution, numbering)
    if own:
        source = "The bank's own equation was used."
    else:
        source = "The bank's equation does not fit the text, and was not used." if item.equation else ""
    return replace(verdict, reason=_sentences(verdict.reason, source, item.warning))


def _judge(item: Item, solution: Solution, numbering: Numbering | None) -> Verdict:
    if item.fault:
        return Verdict("cannot_tell", item.fault, solution)
    if solution.parts:
        return _judge_parts(item, solution)
    if solution.answer is None:
        return Verdict("cannot_tell", solution.reason or "There is no answer to compare with.", solution)
    if item.options and item.key.strip():
        return _judge_choice(item, solution, numbering)
    return _judge_value(item, solution)


def _match(key: str, item: Item, solution: Solution) -> Match:
    amounts = read_key(key, decimal_comma=item.decimal_comma)
    return match_key(amounts, solution, to_plain(item.text).text, item.tolerance)


def _judge_value(item: Item, solution: Solution) -> Verdict:
    match = max((_match(key, item, solution) for key in (item.key, *item.other_keys)), key=lambda match: match.fit)
    if match.fit >= Fit.ROUNDED:
        return _agrees(match.remark, solution)
    if match.fit == Fit.DOUBTFUL:
        return Verdict("cannot_tell", match.remark, solution)
    return _differs(item.key, f"The key is {_short(item.key)}", "", item, solution)


def _agrees(remark: str, solution: Solution) -> Verdict:
    basis = "The key matches our answer." if solution.status == "solved" else "The key confirms our best guess."
    return Verdict("agrees", _sentences(basis, remark), solution)


def _differs(key: str, claim: str, remark: str, item: Item, solution: Solution) -> Verdict:
    """`disagrees` if we are sure; `claim` says what the key states."""
    ours = Verdict("cannot_tell", "", solution).answer
    for other in solution.alternatives:
        rival = replace(solution, result=other.result, tree=None)
        if other.share >= _LIKELY_ALTERNATIVE and _match(key, item, rival).fit >= Fit.ROUNDED:
            return Verdict("cannot_tell", f"{claim}, which fits another reading: {other.equation}.", solution)
    if solution.status == "solved":
        return Verdict("disagrees", _sentences(f"{claim}, but we get {ours}.", remark), solution)
    reason = _sentences(f"{claim}, and our best guess is {ours}.", solution.reason)
    return Verdict("cannot_tell", reason, solution, is_suspect=True)


def _judge_choice(item: Item, solution: Solution, numbering: Numbering | None) -> Verdict:
    matches = [_match(option, item, solution) for option in item.options]
    best = max(match.fit for match in matches)
    right = [place for place, match in enumerate(matches) if match.fit == best >= Fit.ROUNDED]
    catch_alls = [place for place, option in enumerate(item.options) if is_none_of_these(option)]
    is_open = any(m.fit == Fit.DOUBTFUL for place, m in enumerate(matches) if place not in catch_alls)
    if not right and not is_open and solution.status == "solved":
        right = catch_alls
    remark = f"The right option is {_options(right, item)}." if right else "" if is_open else "No option is right."

    choice = named_by_key(item, numbering)
    if not choice.places:
        return _judge_stray_key(item, solution, bool(right) or is_open, remark)
    wrong = [place for place in choice.places if place not in right]
    if not wrong:
        also = f"More than one option is right: {_options(right, item)}." if len(right) > len(choice.places) else ""
        about_key = "" if right == catch_alls else matches[choice.places[0]].remark
        return _agrees(_sentences(about_key, also), solution)
    if choice.is_ambiguous and len(wrong) < len(choice.places):
        reason = f"The key is ambiguous: it could mean {_options(choice.places, item, ' or ')}."
        return Verdict("cannot_tell", reason, solution)
    claim = f"The key is option {_options(wrong, item, ' or ' if choice.is_ambiguous else ' and ')}"
    keyed = item.options[wrong[0]]
    is_unread = read_key(keyed).fault and not (right and wrong[0] in catch_alls)
    if is_unread or (not right and matches[wrong[0]].fit == Fit.DOUBTFUL):
        return Verdict("cannot_tell", _sentences(f"{claim}.", matches[wrong[0]].remark), solution)
    return _differs(keyed, claim, remark, item, solution)


def _judge_stray_key(item: Item, solution: Solution, has_right_option: bool, remark: str) -> Verdict:
    """A key that names no option may still be the answer."""
    if read_key(item.key).fault:
        return Verdict("cannot_tell", f"The key {_short(item.key)} names none of the options.", solution)
    verdict = _judge_value(item, solution)
    if verdict.verdict == "agrees" and not has_right_option:
        outcome: Outcome = "disagrees" if solution.status == "solved" else "cannot_tell"
        return Verdict(outcome, f"No option is right, though the key matches our {verdict.answer}.", solution)
    return replace(verdict, reason=_sentences(verdict.reason, remark)) if verdict.verdict == "disagrees" else verdict


def _judge_parts(item: Item, solution: Solution) -> Verdict:
    count = len(solution.parts)
    if item.options or not (split := split_key(item.key, count)):
        reason = f"The problem has {count} parts, and the key does not give {count} answers."
        reason = reason if item.key.strip() else "The key is blank."
        return Verdict(
            "cannot_tell", reason, solution, tuple(Verdict("cannot_tell", reason, p) for p in solution.parts)
        )
    keys, is_lettered = split

    def judged(keys: list[str]) -> tuple[Verdict, ...]:
        pairs = zip(keys, solution.parts, strict=True)
        return tuple(_judge(replace(item, key=key, other_keys=()), part, None) for key, part in pairs)

    parts = judged(keys)
    outcomes = {part.verdict for part in parts}
    if "disagrees" in outcomes and not is_lettered and all(part.verdict == "agrees" for part in judged(keys[::-1])):
        reason = "The key has our answers in the other order."
        return Verdict(
            "cannot_tell", reason, solution, tuple(Verdict("cannot_tell", reason, p) for p in solution.parts)
        )
    outcome: Outcome = "disagrees" if "disagrees" in outcomes else "agrees" if outcomes == {"agrees"} else "cannot_tell"
    reason = " ".join(f"({letter.lower()}) {p.verdict}: {p.reason}" for letter, p in zip(LETTERS, parts, strict=False))
    return Verdict(outcome, reason, solution, parts, any(part.is_suspect for part in parts))


def _options(places: Sequence[int], item: Item, joint: str = " and ") -> str:
    return joint.join(f"{LETTERS[place]} ({_short(item.options[place])})" for place in places)


def _by_part(texts: list[str | None]) -> str | None:
    pairs = zip(LETTERS.lower(), texts, strict=False)
    return "; ".join(f"({letter}) {text}" for letter, text in pairs if text) or None


def _short(text: str) -> str:
    text = " ".join(text.split()).rstrip(".")
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."


def _sentences(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))
