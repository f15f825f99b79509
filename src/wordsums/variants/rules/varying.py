"""Variants by rule: offline, seeded and distinct."""

import re
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from random import Random

from wordsums.errors import EquationError, UsageError
from wordsums.expression import Equation, Name, parse_equation
from wordsums.expression.tree import replace_names
from wordsums.text import Reading, read
from wordsums.text.alignment import align, span_of
from wordsums.text.parts import split_parts
from wordsums.variants.rules.colours_and_days import shift_days, swap_colours
from wordsums.variants.rules.dates import redated
from wordsums.variants.rules.distractors import add_distractor
from wordsums.variants.rules.draft import MARK, Draft, draft_of
from wordsums.variants.rules.grammatical_errors import add_errors
from wordsums.variants.rules.inversion import invert
from wordsums.variants.rules.numbers import renumber, renumber_all
from wordsums.variants.rules.order import reorder
from wordsums.variants.rules.people import rename_people
from wordsums.variants.rules.things import swap_things
from wordsums.variants.variant import ALL_KINDS, ANSWER_KEEPING_KINDS, KINDS, MAX_VARIANTS, Variant, Variants

Rule = Callable[[Draft, Random], Draft | None]
"""Makes one change at random. None means that the rule finds nothing that it can safely change."""


def _rename(draft: Draft, random: Random) -> Draft | None:
    if any(re.search(r"[^\W\d]{3}", option.text) for option in draft.original.options):
        return None  # the options would have to change too
    changed = draft
    for rule in (rename_people, swap_things, swap_colours, shift_days):
        changed = rule(changed, random) or changed
    return None if changed is draft else changed


_RULES: dict[str, Rule] = dict(
    zip(ALL_KINDS, (reorder, _rename, add_distractor, invert, renumber, add_errors), strict=True)
)
_PATIENCE = 8
"""A kind is given up after this many tries in a row that bring nothing new."""


def vary(
    text: str, k: int, *, seed: int = 0, equation: Equation | str | None = None, kinds: Iterable[str] | None = None
) -> Variants:
    """Up to `k` distinct variants, taking the kinds in turn. Without an equation, only those that keep the answer.

    Raises `UsageError` for a bad `k` or kind, `EquationError` for an equation that does not fit the text, and
    `UnreadableError` for a text past the limits.
    """
    if not 0 <= k <= MAX_VARIANTS:
        raise UsageError(f"The number of variants must be from 0 to {MAX_VARIANTS}, not {k}.")
    asked = _checked(kinds)
    usable = [kind for kind in asked if equation is not None or kind in ANSWER_KEEPING_KINDS]
    draft = first_draft(text, equation)
    if reason := obstacle_to_varying(draft):
        return Variants(reason=reason)
    if not usable:
        return Variants(reason=f"Variants of the kind {asked[0]!r} need the problem's equation.")
    if variants := _collect(draft, k, usable, Random(f"{seed} {text}")):
        return Variants(variants)
    return Variants(reason="No rule can safely change this problem." if k else "No variants were asked for.")


def fresh_version(
    text: str, equation: Equation | str, *, seed: int, keep: Collection[Fraction] = (), far: bool = False
) -> Variant | None:
    """The problem with new numbers and, where that is safe, other names. None if no number can safely change.

    The values in `keep` stay. With `far`, new numbers may lie further from the old, so that there are more of them.
    """
    draft = first_draft(text, equation)
    random = Random(f"{seed} {text}")
    if obstacle_to_varying(draft):
        return None
    if dated := redated(draft, random):
        draft = first_draft(*dated)
    if not (changed := renumber_all(draft, random, keep, far) or (dated and draft)):
        return None
    return (rename_people(changed, random) or changed).finish("numbers", keeps_answer=False)


def _checked(kinds: Iterable[str] | None) -> list[str]:
    asked = list(KINDS if kinds is None else [kinds] if isinstance(kinds, str) else kinds)
    if not asked or any(kind not in ALL_KINDS for kind in asked):
        unknown = next((repr(kind) for kind in asked if kind not in ALL_KINDS), "An empty list")
        raise UsageError(f"{unknown} is not a kind of variant. The kinds are: {', '.join(ALL_KINDS)}.")
    return [kind for kind in ALL_KINDS if kind in asked]


def first_draft(text: str, equation: Equation | str | None) -> Draft:
    """The problem as the rules start from it."""
    reading = read(text)
    if equation is None:
        return draft_of(reading, None)
    aligned = align(parse_equation(equation) if isinstance(equation, str) else equation, reading)
    has_amounts = any(quantity.kind == "amount" for quantity in reading.quantities)
    if has_amounts and aligned.is_arithmetic and all(number.index is None for number in aligned.numbers):
        raise EquationError("The equation uses none of the text's numbers.")
    return draft_of(reading, replace_names(aligned, lambda name: _as_in_text(name, reading)))


def _as_in_text(name: Name, reading: Reading) -> Name:
    start, end = span_of(name, reading) or (0, 0)
    return Name(reading.plain[start:end])


def obstacle_to_varying(draft: Draft) -> str | None:
    """Why no rule should touch the text, if so."""
    if re.search(MARK, draft.original.plain):
        return "The text holds characters that cannot be read."
    earlier_parts = split_parts(draft.original)[:-1] if draft.part_labels else []
    if draft.original.shows_options or any(read(part.text).options for part in earlier_parts):
        return "No rule can change this problem and keep its options."
    return draft.original.fault or (None if draft.original.quantities else "The text has no numbers.")


def _collect(draft: Draft, k: int, kinds: list[str], random: Random) -> list[Variant]:
    variants: list[Variant] = []
    seen = {draft.text}
    helpers = [kind for kind in kinds if kind in ("order", "names")]
    turns = list(kinds)
    while turns and len(variants) < k:
        kind = turns.pop(0)
        for attempt in range(_PATIENCE):
            changed = _RULES[kind](draft, random)
            if changed is None:
                break
            if helpers and attempt >= _PATIENCE // 2:
                changed = _RULES[random.choice(helpers)](changed, random) or changed
            if changed.text not in seen:
                seen.add(changed.text)
                if variant := changed.finish(kind, keeps_answer=kind in ANSWER_KEEPING_KINDS):
                    variants.append(variant)
                    turns.append(kind)
                    break
    return variants
