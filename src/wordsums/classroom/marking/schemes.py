"""A problem's mark scheme: the teacher's equation or key, or else an answer that the solver is sure of."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from wordsums.classroom.checking.choices import named_by_key, separate_options
from wordsums.classroom.checking.equations import problem_text, typed_equation
from wordsums.classroom.checking.keys import match_key
from wordsums.classroom.checking.parts import part_texts, split_key
from wordsums.classroom.marking.diagnosing import Diagnoser
from wordsums.classroom.marking.judging import judge
from wordsums.classroom.marking.marked import Marked, right, unmarked, wrong
from wordsums.errors import EquationError
from wordsums.expression import Answer
from wordsums.files.banks.item import LETTERS, Item
from wordsums.solving.comparing import Fit, Target
from wordsums.solving.comparing.options import match_option, right_options
from wordsums.solving.presenting import solution_by
from wordsums.solving.reasons import TWO_ROOTS
from wordsums.solving.solution import Solution
from wordsums.text import read
from wordsums.text.alignment import align
from wordsums.text.asked import asked_for
from wordsums.text.stated.kinds import lists_in, ratio_in, time_in, yes_or_no_in
from wordsums.text.stated.statement import read_statement

if TYPE_CHECKING:
    from wordsums.solving.solver import Solver

MAX_RESPONSE = 2000
_ASK_FOR_KEY = "Give its key or its equation."


@dataclass(frozen=True)
class Scheme:
    """What responses to one problem are marked against."""

    item: Item
    target: Target | None = None
    note: str | None = None
    """Why there is no target, or a doubt about the key."""
    parts: tuple["Scheme", ...] = ()
    keyed: tuple[int, ...] = ()
    """The places of the options that the teacher's key names."""

    def mark(self, response: str) -> Marked:
        """The mark that a response earns."""
        if len(response) > MAX_RESPONSE:
            return unmarked(f"The response has {len(response):,} characters, and the limit is {MAX_RESPONSE:,}.")
        if self.parts:
            return self._by_part(response)
        if self.target is None:
            return unmarked(self.note or _ASK_FOR_KEY)
        marked = self._by_option(response, self.target) or judge(response, self.target, self._diagnoser)
        return replace(marked, note=marked.note or self.note)

    @cached_property
    def _diagnoser(self) -> Diagnoser:
        assert self.target is not None
        return Diagnoser(self.target)

    def _by_option(self, response: str, target: Target) -> Marked | None:
        """A pupil names an option by its letter or its value, and never by its position."""
        options = self.item.options
        chosen = named_by_key(replace(self.item, key=response), "value") if options else None
        if not chosen or not chosen.places:
            return None
        places = self.keyed or right_options(options, [match_option(option, target) for option in options])
        if chosen.is_ambiguous or not places:
            return unmarked("The response's letter and value differ." if places else "No option is our answer.")
        if set(chosen.places) <= set(places):
            return right()
        return wrong(judge(options[chosen.places[0]], target, self._diagnoser).mistake)

    def _by_part(self, response: str) -> Marked:
        count = len(self.parts)
        split = split_key(response, count) if response.strip() else ([""] * count, True)
        if split is None:
            return unmarked(f"The problem has {count} parts, and the response does not give {count} answers.")
        marks = tuple(part.mark(own) for part, own in zip(self.parts, split[0], strict=True))
        place = min(range(count), key=lambda at: ("wrong", "cannot_tell", "right").index(marks[at].mark))
        first = marks[place]
        if first.mark == "wrong":
            first = replace(first, feedback=f"Part ({LETTERS[place].lower()}): {first.feedback}")
        return replace(first, parts=marks)


def mark_response(
    text: str, response: str, solver: "Solver | None" = None, *, equation: str | None = None, key: str | None = None
) -> Marked:
    """Mark one response. Raises `EquationError` for a bad equation, and `UnreadableError` for an overlong text."""
    return scheme_of(Item(text, key or "", equation=equation), solver).mark(str(response))


def scheme_of(item: Item, solver: "Solver | None" = None) -> Scheme:
    """The scheme for an item. The solver, by default the shipped one, is used only if the item has no equation."""
    text, item = problem_text(item), separate_options(item)
    reading = read(text)
    if item.fault:
        return Scheme(item, note=item.fault)
    if not (item.equation or "").strip():
        from wordsums.solving.solver import Solver

        return _from_solution(item, text, (solver or Solver()).solve(text))
    equation = typed_equation(item)
    with suppress(EquationError):  # a teacher may have done a step already
        equation = align(equation, reading)
    solution = solution_by(equation, reading)
    target = Target.of(solution, text)
    if solution.code == TWO_ROOTS.code or target is None:
        return Scheme(item, note=solution.reason)
    if item.key.strip() and match_key(item, target).match.fit == Fit.DIFFERS:
        return Scheme(item, note=f"The equation gives {solution.written}, but the key is {item.key}. Correct one.")
    return Scheme(item, target)


def _from_solution(item: Item, text: str, solution: Solution) -> Scheme:
    if solution.parts:
        count = len(solution.parts)
        split = split_key(item.key, count) if item.key.strip() else ([""] * count, True)
        if split is None:
            return Scheme(item, note=f"The problem has {count} parts, and the key does not give {count} answers.")
        each = zip(split[0], part_texts(text, solution), solution.parts, strict=True)
        return Scheme(item, parts=tuple(_from_solution(Item(own, key), own, part) for key, own, part in each))
    target, is_sure = Target.of(solution, text), solution.status == "solved"
    if not item.key.strip():
        doubt = "We are not sure of this problem's answer." if target else solution.reason
        return Scheme(item, target) if is_sure else Scheme(item, note=f"{doubt} {_ASK_FOR_KEY}")
    if target and match_key(item, target).match.fits:
        return Scheme(item, target)
    choice = named_by_key(item)
    if item.options and (choice.is_ambiguous or not choice.places):
        return Scheme(item, note=f"The key {item.key} does not name one option. Give the option's letter.")
    note = f"The key {item.key} was used, but we get {solution.written}. Check the key." if is_sure else None
    key = item.options[choice.places[0]] if item.options else item.key
    return Scheme(item, _from_key(key, text, item.decimal_comma), note, keyed=choice.places)


def _from_key(key: str, text: str, decimal_comma: bool) -> Target:
    """A key that we cannot derive is still an answer to mark against, though its mistakes go unnamed."""
    statement = read_statement(key, decimal_comma=decimal_comma)
    plain, amounts = statement.text, [amount for amount in statement.amounts if amount.is_likely]
    if amounts and not statement.is_open:
        amount = amounts[-1] if decimal_comma or amounts[-1].currencies else amounts[0]
        if amount.remainder is not None:
            return Target(Answer("quotient_remainder", (amount.value, Fraction(amount.remainder))), None, None, text)
        return Target(
            Answer.of(amount.value), amount.unit.name if amount.unit else asked_for(read(text)).unit, None, text
        )
    ratio = ratio_in(plain) if re.search(r"\bratio", text, re.IGNORECASE) else None
    lists = (Answer("list", tuple(a.value for a in listed)) for listed in lists_in(plain) if len(listed) > 1)
    answer = ratio or time_in(plain) or yes_or_no_in(plain) or next(lists, Answer("choice", words=plain))
    return Target(answer, None, None, text)
