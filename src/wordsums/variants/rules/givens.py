"""Which of a problem's numbers are free to change, and which are facts or belong to the wording."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from wordsums.english.grammar import DAYS, MONTHS
from wordsums.expression import Equation, Number, Operation, walk
from wordsums.units.constants import UNWRITTEN, is_implied
from wordsums.units.patterns import COINS_AND_NOTES, CURRENCY, CURRENCY_NAMES, LARGE_UNIT, SMALL_UNITS, TIME_UNITS
from wordsums.variants.rules.draft import MARK, Draft, has, mark
from wordsums.variants.rules.moves import can_be_rewritten
from wordsums.variants.rules.people import people
from wordsums.variants.rules.roles import settled

_BODY_PARTS = r"[ -](?:(?:leg|wheel|side|wing|arm|eye|ear|finger|toe|corner|face|edge|paw|t[iy]re)s?|wheeled|sided)\b"
_TAKE_ANY = {
    *("+", "-", "*", "/", "%", "floor", "ceil", "gcd", "lcm", "abs", "round", "places", "divmod", "=", ";", "both"),
    *("min", "max", "range", "sum", "mean", "median", "ascending", "descending", "clock", "until", "weekday", "month"),
    *("date", ">=", "<=", ">", "<", ":", "greatest", "least", "compare"),
}
"""Operators that make as good a problem of other numbers. A sequence, a root or a prime does not."""
_NOTES = (5, 10, 20, 50, 100, 200, 500, 1000, 2000)
_TENDERING = r"change|(?:gets?|got|receives?|given) back|pa(?:ys?|id) with|hand(?:s|ed)|cashier|shopkeeper|notes?|bills"
_SETTINGS = ("round", "places", "significant", "digit", "^")
"""Their second argument says what to do, and is not an amount."""

Places = dict[Fraction, list[int]]
"""Values, each with its places in `amounts`."""


def free_amounts(draft: Draft) -> Places:
    """Each plain number that the equation takes from the text and that could be another."""
    if draft.equation is None or _hides_working(draft) or draft.original.options or not draft.operators <= _TAKE_ANY:
        return {}
    uses = Counter(number.value for number in draft.equation.numbers if number.index is not None)
    free = {}
    for value, places in _used(draft, draft.equation).items():
        may_be_implied = value in UNWRITTEN and (
            draft.has(UNWRITTEN[int(value)]) or (value == 100 and "%" in draft.masked)
        )
        is_ambiguous = uses[value] > len(places) and (may_be_implied or value <= 4)
        if is_ambiguous or any(_is_fixed(draft, place) or not _is_plain(draft, place) for place in places):
            continue
        if settled(draft.equation, draft.original, value) == draft.equation:
            free[value] = places
    return free


def loosened(draft: Draft) -> tuple[Draft, Places]:
    """The draft with its constants told from its givens, and the givens that could be others, of whatever form."""
    equation, reading = draft.equation, draft.original
    if equation is None or _hides_working(draft, is_lenient=True) or reading.options:
        return draft, {}
    constants = {number.value for number in equation.numbers if number.index is None} - {1}
    # A constant such as the 3 of `24 * 1/4 * 3` may have been worked out from a fraction, a ratio or a time.
    is_whole_working = all(value >= 10 and is_implied(value, reading.plain) for value in constants)
    used = _used(draft, equation)
    givens = set()
    for value in [*used, *used]:  # twice, as a constant that is found helps to settle the other numbers
        if value not in givens and (told := settled(equation, reading, value)):
            equation = told
            givens.add(value)
    free = {}
    for value, places in used.items():
        is_given = value in givens and any(number.index in places for number in equation.numbers)
        is_writable = all(_is_plain(draft, p) or (is_whole_working and _is_other_form(draft, p)) for p in places)
        if is_given and is_writable and not any(_is_fixed(draft, place) for place in places):
            free[value] = places
    times = [place for place, quantity in enumerate(reading.quantities) if quantity.kind == "time"]
    if is_whole_working and set(times) <= {number.index for number in equation.numbers}:
        for place in times:
            value = draft.amounts[place].value
            if _is_other_form(draft, place) and sum(amount.value == value for amount in draft.amounts) == 1:
                free[value] = [place]
    return replace(draft, equation=equation), free


def _used(draft: Draft, equation: Equation) -> Places:
    """The amounts that an equation works on, unless it may mean an equal number, or has folded them together."""
    settings = {
        number.value
        for node in equation.nodes()
        if isinstance(node, Operation) and node.operator in _SETTINGS
        for number in walk(node.arguments[1])
        if isinstance(number, Number)
    }
    values = list(dict.fromkeys(number.value for number in equation.numbers if number.index is not None))
    constants = {number.value for number in equation.numbers if number.index is None}
    unexplained = {constant for constant in constants if not is_implied(constant, draft.original.plain)}
    folded = {v for a, b in combinations(values, 2) if unexplained & {a + b, abs(a - b), a * b} for v in (a, b)}
    quantities = draft.original.quantities
    used = {}
    for value in values:
        places = [place for place, q in enumerate(quantities) if (q.value, q.kind) == (value, "amount")]
        is_shared = any(n.value == value and n.index not in (None, *places) for n in equation.numbers)
        if places and not is_shared and value not in settings | folded:
            used[value] = places
    return used


def surroundings(draft: Draft, place: int) -> tuple[str, str]:
    """The words of an amount's sentence, before it and after it."""
    sentence = next((sentence for sentence in draft.sentences if mark(place) in sentence), "")
    before, _, after = sentence.partition(mark(place))
    return before, after


def _hides_working(draft: Draft, is_lenient: bool = False) -> bool:
    """Whether a constant in the equation may have been worked out from a number that the equation leaves out."""
    numbers = draft.equation.numbers if draft.equation else []
    used = {number.value for number in numbers if number.index is not None}
    has_unused = any(q.kind in ("amount", "time", "date") and q.value not in used for q in draft.original.quantities)
    constants = {number.value for number in numbers if number.index is None} - {1, 100}
    if is_lenient:
        constants = {value for value in constants if value < 10 or not is_implied(value, draft.original.plain)}
        constants -= {Fraction(2)} if "^" in draft.operators else set()
        constants -= set(map(Fraction, range(10))) if draft.has("consecutive") else set()
    return has_unused and any(not draft.has(UNWRITTEN.get(int(value), "(?!)")) for value in constants)


def _is_plain(draft: Draft, place: int) -> bool:
    """Whether it is a count or a decimal, and no term of a ratio."""
    before, after = surroundings(draft, place)
    is_term = after.startswith(":") or before.endswith(":")
    is_numeral = draft.original.quantities[place].style in ("digits", "words")
    return is_numeral and not is_term and bool(re.fullmatch(r"[\d,. ]+|[a-z]+", draft.amounts[place].written))


def _is_other_form(draft: Draft, place: int) -> bool:
    """Whether it is a term of a ratio, a negative number, or a fraction or a clock time that can be rewritten."""
    quantity = draft.original.quantities[place]
    is_digits = quantity.style == "digits" and re.fullmatch(rf"\d+|-{CURRENCY}?[\d,.]+", draft.amounts[place].written)
    return bool(is_digits) or can_be_rewritten(quantity, draft.original)


def _is_fixed(draft: Draft, place: int) -> bool:
    amount = draft.amounts[place]
    before, after = surroundings(draft, place)
    if mark(place) not in draft.masked or amount.value in (0, 1) or re.match(r"[ -]digit", after):
        return True
    is_money = bool(re.search(f"{CURRENCY}$|Rs.? $", before) or re.match(rf" ?(?:{CURRENCY_NAMES}|p)\b", after))
    is_paid = draft.has("change") or has(_TENDERING, f"{before} {after}")
    is_tendered = amount.value in _NOTES and is_money and is_paid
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
    is_named = is_named or (value in (100, 1000) and before.endswith(" per "))
    is_anatomy = value <= 10 and bool(re.match(_BODY_PARTS, after))
    return is_conversion or is_named or is_anatomy or bool(re.match(COINS_AND_NOTES, after))


def _counts_a_list(draft: Draft, value: Fraction, before: str, after: str) -> bool:
    """Whether it counts things that the story also lists, as in "her 3 scores were 7, 8 and 9"."""
    if value.denominator > 1 or not re.match(r"[ -][a-z]", after):
        return False
    if value > 7:
        return len(re.findall(MARK, after)) == value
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
