"""New numbers that keep a problem sensible, and as hard as it was."""

import re
from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from random import Random

from wordsums.english.grammar import article
from wordsums.english.number_words import UP_TO_TWENTY
from wordsums.expression import Answer, format_number
from wordsums.expression.numerals import decimal_places
from wordsums.units.patterns import CURRENCY
from wordsums.variants.rules import moves
from wordsums.variants.rules.draft import MARK, Amount, Draft, draft_of, index_of
from wordsums.variants.rules.givens import Places, free_amounts, loosened, surroundings
from wordsums.variants.rules.story import Values
from wordsums.variants.rules.trials import Working, digit_count, sort_of_value

_ONE = Fraction(1)
_SCHOOL_PI = Fraction(22, 7)
"""With this for π, lengths are multiples of 7."""
_TRIES = 240
_MAX_CHOICES = 40
_MAX_STEPS = 10**9
_SPELT = dict(enumerate(UP_TO_TWENTY)) | {30: "thirty", 40: "forty", 50: "fifty", 60: "sixty"}
_CEILINGS = (
    (r" ?(?:%|per ?cent)", 100),
    (r" hours? (?:a|each|every|per) (?:day|night)", 12),
    (r" (?:days?|nights?|times) (?:a|each|every|per) week", 7),
    (r" months", 12),
    (r" (?:minutes|seconds)", 60),
    (r" (?:cents|p|pence)\b", 100),
    (r" ?(?:°|degrees)", 90),
    (r" ?(?:°|degrees)", 180),
)
"""Words after a number, and a limit that it stays within if it began within it."""


def renumber(draft: Draft, random: Random) -> Draft | None:
    """Change the counts and decimals that the equation uses. Facts, fractions, times and unused numbers stay."""
    free = free_amounts(draft)
    changes = [_plain_move(draft, places, random) for places in free.values()]
    return _searched(draft, free, changes, Working(draft, free), random) if free else None


def renumber_all(draft: Draft, random: Random, keep: Collection[Fraction], is_far: bool) -> Draft | None:
    """Change fractions, times, ratios, sequences and right triangles too. `draft` must be a first draft."""
    reading = draft.original
    forms = [place for place, quantity in enumerate(reading.quantities) if moves.can_be_rewritten(quantity, reading)]
    draft, free = loosened(draft_of(reading, draft.equation, forms))
    changes = []
    for move in filter(None, (moves.sequence_move(draft), moves.triangle_move(draft, is_far))):
        members = {value: [i for i, amount in enumerate(draft.amounts) if amount.value == value] for value in move[0]}
        if not reading.options and all(_is_digits(draft, place) for own in members.values() for place in own):
            free |= members
            changes.append(move)
    free = {value: places for value, places in free.items() if value not in keep}
    changes = [move for move in changes if move[0].keys() <= free.keys()]
    together = {value for move in changes for value in move[0]}
    fractions: list[int] = []
    for places in (places for value, places in free.items() if value not in together):
        if reading.quantities[places[0]].kind == "time":
            changes.append(moves.time_move(draft, places[0]))
        elif all(place in forms for place in places):
            fractions += places
        elif not any(place in forms for place in places):
            changes.append(_plain_move(draft, places, random, is_far))
    changes += moves.fraction_moves(draft, fractions, random)
    return _searched(draft, free, changes, Working(draft, free, is_wide=True, is_far=is_far), random) if free else None


def _is_digits(draft: Draft, place: int) -> bool:
    quantity = draft.original.quantities[place]
    return quantity.kind == "amount" and quantity.style == "digits" and quantity.value >= 0


def _searched(draft: Draft, free: Places, changes: list[moves.Move], working: Working, random: Random) -> Draft | None:
    changes = [move for move in changes if move]
    found: dict[tuple[tuple[Fraction, Fraction], ...], Answer | None] = {}
    for attempt in range(_TRIES if changes else 0):
        # Late on, let some numbers stay, and let the answer gain or lose a digit.
        is_strict = attempt < _TRIES * 2 // 3 and not working.is_far
        share = 1 if is_strict else 0.8 if working.is_far else 0.6
        chosen = [random.choice(move) for move in changes if is_strict or random.random() < share]
        new = {old: value for values in chosen for old, value in values.items()}
        if (tried := tuple(new.items())) not in found:
            found[tried] = working.answer_with(new)
        answer = found[tried]
        is_as_long = answer and digit_count(answer.number or _ONE) == digit_count(draft.answer or _ONE)
        if answer and new and (is_as_long or not is_strict):
            return replace(_rewritten(draft, free, new), equation=working.equation_with(new), answer=answer.number)
    return None


def _plain_move(draft: Draft, places: list[int], random: Random, is_far: bool = False) -> moves.Move:
    """The values near a number that look like it: as many digits, as round, and within the same limits."""
    old = draft.amounts[places[0]].value
    value = abs(old)
    afters = [surroundings(draft, place)[1] for place in places]
    step = _step(value)
    if is_far and value % 7 == 0 and any(amount.value == _SCHOOL_PI for amount in draft.amounts):
        sevens = [value + 7 * times for times in range(-5, 10) if times and value + 7 * times >= value / 2]
        return [{value: new} for new in sevens[:10]]
    spread = max(value * Fraction(2, 5), 3 * step if value < 10 or step > 1 else step)
    if is_far:
        step = _ONE if value.denominator == 1 and value < 100 and random.random() < 0.3 else step
        spread = max(value * Fraction(3, 4), 9 * step)
    if any(re.match(r"[ -]years?[ -]old", after) for after in afters):
        spread = max(value / 6, Fraction(2)) * (1 + is_far)
    reach = min(int(spread / step), _MAX_STEPS)
    offsets = random.sample(range(-reach, reach + 1), min(2 * reach + 1, _MAX_CHOICES))
    options = [value + step * offset for offset in offsets if offset]
    is_small = is_far and value < 10
    options = [new for new in options if digit_count(new) == digit_count(value) or (is_small and new <= 12)]
    options = [new for new in options if new > 0 and sort_of_value(new) == sort_of_value(value)]
    options = [new for new in options if decimal_places(new) == decimal_places(value)]
    for pattern, ceiling in _CEILINGS:
        if value <= ceiling and any(re.match(pattern, after) for after in afters):
            options = [new for new in options if new < ceiling]
    if any(draft.amounts[place].written[0].isalpha() for place in places):
        options = [new for new in options if new in _SPELT and new > 2]
    if any(after.startswith(" times") for after in afters):
        options = [new for new in options if new != 2]
    return [{old: new if old > 0 else -new} for new in options]


def _step(value: Fraction) -> Fraction:
    """The roundest unit that the value is a multiple of."""
    if value.denominator > 1:
        unit = Fraction(1, 10 ** (decimal_places(value) or 0))
        return 5 * unit if value % (5 * unit) == 0 and unit < Fraction(1, 10) else unit
    steps = [Fraction(size * 10**power) for power in range(digit_count(value)) for size in (1, 5)]
    return max((step for step in steps if value % step == 0 and 4 * step <= value), default=Fraction(1))


def _rewritten(draft: Draft, free: Places, new: Values) -> Draft:
    amounts = list(draft.amounts)
    for old, places in free.items():
        for place in places if old in new else ():
            amounts[place] = Amount(new[old], _written(new[old], draft, place))

    def agree(match: re.Match[str]) -> str:
        return match[1] + article(amounts[index_of(match[3])].written)[1:] + match[2] + match[3]

    sentences = tuple(re.sub(rf"\b([Aa])n?( {CURRENCY}?)({MARK})", agree, sentence) for sentence in draft.sentences)
    return replace(draft, sentences=sentences, amounts=tuple(amounts))


def _written(value: Fraction, draft: Draft, place: int) -> str:
    quantity, model = draft.original.quantities[place], draft.amounts[place].written
    if quantity.kind == "time":
        return moves.written_time(value, quantity.value, model, draft)
    if quantity.style in ("fraction", "fraction_words"):
        return moves.written_fraction(value, model)
    if model[0].isalpha():
        return _SPELT[int(value)]
    signs = re.split(r"[\d.]", model)[0] if value < 0 else ""
    whole, point, part = format_number(abs(value), least_places=len(model.partition(".")[2])).partition(".")
    separator = next((mark for mark in ", " if mark in model), "")
    return signs + f"{int(whole):,}".replace(",", separator) + point + part
