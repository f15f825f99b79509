"""New values for numbers that are not plain counts or decimals, or that can only change together."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

from wordsums.english.number_words import DENOMINATORS, UP_TO_TWENTY
from wordsums.expression.functions.times import HALF_DAY, HOUR
from wordsums.text import Quantity, Reading
from wordsums.variants.rules.draft import Draft
from wordsums.variants.rules.story import TRIANGLES, Values, is_right_triangle, terms_of

Move = list[Values]
"""The ways in which some numbers may change together."""

_FRACTION = re.compile(r"(?:(?P<whole>\d+) )?(?P<top>\d+)/(?P<bottom>\d+)")
_CLOCK = re.compile(r"(?P<hour>\d\d?)(?P<mark>[:.])\d\d")
_HOUR_NAMED = re.compile(rf"((?:.* (?:past|to) )?)(\d\d?|{'|'.join(UP_TO_TWENTY[1:13])})")
_OF_THINGS = re.compile(r" of (?!an? |one )")
_DETERMINER = re.compile(r"\b(?:an?|the|other|each|first|second|and) $", re.IGNORECASE)
_MEASURING_PARTS = (2, 3, 4, 8)
_PARTS = (3, 4, 5, 6, 8, 10)
_LIKE_PARTS = (5, 7, 8, 9, 10, 12)
_TRIPLES = ((3, 4, 5), (5, 12, 13), (8, 15, 17), (7, 24, 25), (20, 21, 29))
_EARLIEST, _LATEST = 6 * HOUR, 23 * HOUR
_SAMPLES = 60


def can_be_rewritten(quantity: Quantity, reading: Reading) -> bool:
    """Whether it is a fraction or a clock time in a form that another can take the place of."""
    start, end = quantity.plain_span
    written = reading.plain[start:end].lower()
    if quantity.kind == "time":
        return bool(_CLOCK.fullmatch(written) or _HOUR_NAMED.fullmatch(written))
    if quantity.style == "fraction_words":
        is_share = _OF_THINGS.match(reading.plain, end) and not _DETERMINER.search(reading.plain[:start])
        is_named_once = reading.plain.lower().count(re.split("[ -]", written)[-1].removesuffix("s")) == 1
        return bool(is_share) and is_named_once and quantity.value < 1 and not quantity.measure.unit
    return quantity.style == "fraction" and bool(_FRACTION.fullmatch(written))


def fraction_moves(draft: Draft, places: list[int], random: Random) -> Iterator[Move]:
    """Fractions in their lowest terms. Those with one denominator still share one, and a unit fraction stays one."""
    is_choice = not draft.operators.isdisjoint(("greatest", "least", "max", "min", "compare"))
    alike: dict[int, dict[Fraction, int]] = {}
    for place in places:
        amount = draft.amounts[place]
        written = _FRACTION.fullmatch(amount.written)
        alike.setdefault(int(written["bottom"]) if written else amount.value.denominator, {})[amount.value] = place
    for bottom, members in alike.items():
        is_measure = any(draft.original.quantities[place].measure.unit for place in members.values())
        bottoms = (bottom, *(_LIKE_PARTS if len(members) > 1 else _MEASURING_PARTS if is_measure else _PARTS))
        move = []
        for _ in range(_SAMPLES):
            new_bottom = random.choice(bottoms)
            tops = [top for top in range(1, min(new_bottom, 100)) if math.gcd(top, new_bottom) == 1]
            if len(tops) < len(members):
                continue
            chosen = [1] if list(members) == [Fraction(1, bottom)] else sorted(random.sample(tops, len(members)))
            olds = sorted(members, key=lambda old: old % 1)
            new = {
                old: _whole_near(old, random) + Fraction(top, new_bottom) for old, top in zip(olds, chosen, strict=True)
            }
            is_as_hard = is_choice or len(members) > 1 or olds[0] > 1 or (chosen == [1]) == (olds[0].numerator == 1)
            if is_as_hard and any(old != value for old, value in new.items()):
                move.append(new)
        if move and all(value.denominator > 1 for value in members):
            yield move


def _whole_near(value: Fraction, random: Random) -> int:
    return random.randint(max(1, int(value) - 2), int(value) + 2) if value > 1 else 0


def time_move(draft: Draft, place: int) -> Move:
    """Times within two hours, as round, and in the same half of the day. A spoken time moves by whole hours."""
    amount, is_settled = draft.amounts[place], draft.original.quantities[place].is_24_hour
    value = amount.value
    steps = (30, 5, 1) if _CLOCK.fullmatch(amount.written) else ()
    step = next((step for step in steps if value % step == 0), HOUR)
    options = [value + offset for offset in range(-2 * HOUR, 2 * HOUR + 1, step) if offset]
    if (clock := _CLOCK.fullmatch(amount.written)) and _shows_24_hours(clock["hour"]):
        options = [new for new in options if _shows_24_hours(f"{int(new) // HOUR:02}")]
    earliest = _EARLIEST if value >= _EARLIEST else HOUR
    latest = max(value, Fraction(_LATEST if is_settled else HALF_DAY + HOUR - 1))
    return [{value: new} for new in options if earliest <= new <= latest and new // HALF_DAY == value // HALF_DAY]


def _shows_24_hours(hour: str) -> bool:
    return hour.startswith("0") or int(hour) > 12


def sequence_move(draft: Draft) -> Move:
    """The terms of a sequence, stretched and shifted together."""
    terms = terms_of(draft)
    if len(set(terms)) < 2:
        return []
    first, second = sorted(set(terms))[:2]
    step = second - first
    unit = Fraction(1, math.lcm(*(term.denominator for term in terms)))
    stretches = {
        Fraction(1),
        *((step + change * unit) / step for change in range(-2, 4) if step + change * unit > unit),
    }
    starts = [first + shift * unit for shift in range(-5, 10)]
    move = [{t: start + (t - first) * stretch for t in terms} for stretch in sorted(stretches) for start in starts]
    if len({b - a for a, b in pairwise(terms)}) > 1:
        factors = [Fraction(top, bottom) for top in range(1, 13) for bottom in (1, 2, 3) if math.gcd(top, bottom) == 1]
        move += 4 * [{term: term * factor for term in terms} for factor in factors]
    return [new for new in move if new != {t: t for t in terms} and all(v > 0 and v % unit == 0 for v in new.values())]


def triangle_move(draft: Draft, is_far: bool) -> Move:
    """The given sides of a right triangle, as those of another of about its size."""
    if not (draft.has(TRIANGLES) or "sqrt" in draft.operators):
        return []
    lengths = {q.value for q in draft.original.quantities if q.measure.unit and q.measure.unit.measure == "length"}
    worked_out = [draft.answer] if draft.answer and "sqrt" in draft.operators else []
    for sides in combinations(sorted(lengths.union(worked_out)), 3):
        if is_right_triangle(*sides):
            others = [[Fraction(side * times) for side in triple] for triple in _TRIPLES for times in range(1, 11)]
            others += [[side * times for side in sides] for times in (2, 3)]
            others.sort(key=lambda other: max(other[2] / sides[2], sides[2] / other[2]))
            near = list(dict.fromkeys(map(tuple, others)))[: 16 if is_far else 9]
            move = [{old: new for old, new in zip(sides, other, strict=True) if old in lengths} for other in near]
            return [new for new in move if list(new) != list(new.values())]
    return []


def written_fraction(value: Fraction, model: str) -> str:
    """A fraction in the form of another: in words, mixed, or plain."""
    written = _FRACTION.fullmatch(model)
    if written is None:
        part = next((word for word, size in DENOMINATORS.items() if size == value.denominator), "half")
        return f"{UP_TO_TWENTY[value.numerator]}{'-' if '-' in model else ' '}{part}{'s' * (value.numerator > 1)}"
    return f"{int(value)} {value % 1}" if written["whole"] else str(value)


def written_time(value: Fraction, old: Fraction, model: str, draft: Draft) -> str:
    """A clock time in the form of another."""
    if clock := _CLOCK.fullmatch(model):
        times = [_CLOCK.fullmatch(amount.written) for amount in draft.amounts]
        hours = [time["hour"] for time in times if time and time["mark"] == clock["mark"]]
        hour, minute = divmod(int(value), HOUR)
        if any(map(_shows_24_hours, hours)):
            return f"{hour:02}{clock['mark']}{minute:02}"
        return f"{(hour - 1) % 12 + 1}{clock['mark']}{minute:02}"
    spoken = _HOUR_NAMED.fullmatch(model)
    assert spoken
    named = int(spoken[2]) if spoken[2].isdigit() else UP_TO_TWENTY.index(spoken[2])
    hour = (named + int(value - old) // HOUR - 1) % 12 + 1
    return spoken[1] + (str(hour) if spoken[2].isdigit() else UP_TO_TWENTY[hour])
