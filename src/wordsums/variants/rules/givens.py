"""Which of a problem's numbers are free to change, and which are facts or belong to the wording."""

import re
from collections import Counter
from fractions import Fraction

from wordsums.english.grammar import DAYS, MONTHS
from wordsums.expression import Number, Operation, walk
from wordsums.units.constants import UNWRITTEN
from wordsums.units.patterns import COINS_AND_NOTES, CURRENCY, LARGE_UNIT, SMALL_UNITS, TIME_UNITS
from wordsums.variants.rules.draft import MARK, Draft, has, mark
from wordsums.variants.rules.people import people

_BODY_PARTS = r"[ -](?:(?:leg|wheel|side|wing|arm|eye|ear|finger|toe|corner|face|edge|paw|t[iy]re)s?|wheeled|sided)\b"
_TAKE_ANY = {
    *("+", "-", "*", "/", "%", "floor", "ceil", "gcd", "lcm", "abs", "round", "places", "divmod", "=", ";", "both"),
    *("min", "max", "range", "sum", "mean", "median", "ascending", "descending", "clock", "until", "weekday", "month"),
    *("date", ">=", "<=", ">", "<", ":", "greatest", "least", "compare"),
}
"""Operators that make as good a problem of other numbers. A sequence, a root or a prime does not."""
_NOTES = (5, 10, 20, 50, 100, 200, 500, 1000, 2000)


def free_amounts(draft: Draft) -> dict[Fraction, list[int]]:
    """Each value that the equation takes from the text and that could be another, with its places in `amounts`."""
    if draft.equation is None or _hides_working(draft) or draft.original.options or not draft.operators <= _TAKE_ANY:
        return {}
    precisions = {
        number.value
        for node in draft.equation.nodes()
        if isinstance(node, Operation) and node.operator in ("round", "places")
        for number in walk(node.arguments[1])
        if isinstance(number, Number)
    }
    uses = Counter(number.value for number in draft.equation.numbers if number.index is not None)
    free = {}
    for value, count in uses.items():
        if value in precisions:
            continue
        places = [place for place, amount in enumerate(draft.amounts) if amount.value == value]
        places = [place for place in places if draft.original.quantities[place].kind == "amount"]
        is_shared = any(n.value == value and n.index not in (None, *places) for n in draft.equation.numbers)
        may_be_implied = value in UNWRITTEN and (
            draft.has(UNWRITTEN[int(value)]) or (value == 100 and "%" in draft.masked)
        )
        is_ambiguous = count > len(places) and (may_be_implied or value <= 4)
        if places and not is_shared and not is_ambiguous and not any(_is_fixed(draft, place) for place in places):
            free[value] = places
    return free


def surroundings(draft: Draft, place: int) -> tuple[str, str]:
    """The words of an amount's sentence, before it and after it."""
    sentence = next((sentence for sentence in draft.sentences if mark(place) in sentence), "")
    before, _, after = sentence.partition(mark(place))
    return before, after


def _hides_working(draft: Draft) -> bool:
    """Whether a constant in the equation may have been worked out from a number that the equation leaves out."""
    numbers = draft.equation.numbers if draft.equation else []
    used = {number.value for number in numbers if number.index is not None}
    has_unused = any(q.kind in ("amount", "time", "date") and q.value not in used for q in draft.original.quantities)
    constants = {number.value for number in numbers if number.index is None} - {1, 100}
    return has_unused and any(not draft.has(UNWRITTEN.get(int(value), "(?!)")) for value in constants)


def _is_fixed(draft: Draft, place: int) -> bool:
    amount = draft.amounts[place]
    if (
        mark(place) not in draft.masked
        or amount.value in (0, 1)
        or not re.fullmatch(r"[\d,. ]+|[a-z]+", amount.written)
    ):
        return True
    before, after = surroundings(draft, place)
    is_tendered = amount.value in _NOTES and draft.has("change") and bool(re.search(f"{CURRENCY}$|Rs.? $", before))
    return is_tendered or _is_fact(amount.value, before, after) or _counts_a_list(draft, amount.value, before, after)


def _is_fact(value: Fraction, before: str, after: str) -> bool:
    """Whether it is true outside the story, as in "12 months in a year", "a spider has 8 legs" or "a $20 note"."""
    one_unit = rf"(?:an?|one|each|every|per|{MARK}) (?:{LARGE_UNIT}|{MONTHS})\b"
    is_conversion = bool(
        re.match(rf" (?:{SMALL_UNITS}) (?:in|to|makes?|=|is|are|equals?) (?:{one_unit}|{MONTHS})", after)
        or (
            re.match(rf" (?:{SMALL_UNITS})\b", after)
            and re.search(rf"\b(?:{LARGE_UNIT}|{MONTHS})s? (?:has|is|=|equals|contains)(?: about| equal to)? $", before)
        )
        or (
            value in (7, 12, 24, 52, 60, 365)
            and re.match(rf" (?:{TIME_UNITS})s (?:a|per|each) (?:{TIME_UNITS})", after)
        )
    )
    is_named = has("pi|dozen|deck|worth", before[-25:]) or "π" in before or value == Fraction("3.14")
    is_anatomy = value <= 10 and bool(re.match(_BODY_PARTS, after))
    return (
        is_conversion
        or is_named
        or is_anatomy
        or bool(re.match(COINS_AND_NOTES, after))
        or after.startswith(":")
        or before.endswith(":")
    )


def _counts_a_list(draft: Draft, value: Fraction, before: str, after: str) -> bool:
    """Whether it counts things that the story also lists, as in "her 3 scores were 7, 8 and 9"."""
    if value > 7 or value.denominator > 1 or not re.match(r"[ -][a-z]", after):
        return False
    days = set(re.findall(f"{DAYS}|{MONTHS}", draft.masked))
    is_span = bool(days) and bool(re.match(r" (?:\w+ )?(?:days|months|nights)", after)) and len(days) > 1
    names_them = value == len(people(draft.masked)) and has(
        "friends|children|boys|girls|people|of them|sisters|brothers", after[:12]
    )
    lists_them = after.count(",") + after.count(" and ") >= value - 1 and (
        ":" in after or len(re.findall(MARK, after)) == value
    )
    is_definite = bool(re.search(r"\b(?:the|these|those|all|first|last|next|other) $", before, re.IGNORECASE))
    is_averaged = draft.has("average|mean|consecutive") or (value <= 3 and draft.has("second|third|the other"))
    return is_span or names_them or lists_them or is_averaged or (is_definite and value <= 4)
