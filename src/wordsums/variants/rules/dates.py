"""Other days and years for a story that is made up. A date in history, or a festival's, is a fact and stays."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

from wordsums.english.grammar import DAYS, MONTHS
from wordsums.errors import EquationError
from wordsums.expression import Equation, Name, answer_of, replace_numbers
from wordsums.expression.tree import replace_names
from wordsums.text import Quantity
from wordsums.variants.rules.draft import Draft, has
from wordsums.variants.rules.people import people
from wordsums.variants.rules.story import LIFETIME
from wordsums.variants.rules.trials import results_of, sort_of_value

_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)(st|nd|rd|th)?")
_DAYS_OF_ANY_MONTH = range(1, 29)
_OPENING_WORDS = "an?|my|in|on|by|if|it|he|she|they|his|her|their|how|what|when|which|today|the"
_PLURAL_SUBJECT = re.compile(r"(?<=[.?] )[A-Z][a-z]+s (?![A-Z]|\w+s\b|will|fell|came)")
"""Such as "Tickets go", and not "Christmas is"."""
_TIED_TO_CALENDAR = r"leap|centur\w+|decades?|first day|last day|spring|summer|autumn|winter"
_EARLIER_YEARS = range(1, 13)
_TRIES = 30


def redated(draft: Draft, random: Random) -> tuple[str, Equation] | None:
    """The text and the equation of a first draft, with other days or years, if the equation works on all of them."""
    equation, reading = draft.equation, draft.original
    dated = [quantity for quantity in reading.quantities if quantity.kind in ("date", "year")]
    if equation is None or not dated or reading.options or not _can_move(draft, equation, dated):
        return None
    old = sorted({int(quantity.value) for quantity in dated})
    is_alone = not any(quantity.kind == "amount" for quantity in reading.quantities)
    for _ in range(_TRIES):
        moved = _other_years(old, is_alone, random) if dated[0].kind == "year" else _other_days(old, is_alone, random)
        new = dict(zip(old, moved, strict=False))
        if len(new) == len(old) and _is_alike(equation, changed := _equation_with(draft, equation, new)):
            return _text_with(reading.plain, dated, new), changed
    return None


def _can_move(draft: Draft, equation: Equation, dated: Sequence[Quantity]) -> bool:
    text = draft.original.plain
    if draft.has(_TIED_TO_CALENDAR) or not _is_made_up(draft):
        return False
    if all(quantity.kind == "year" for quantity in dated):
        used = {draft.original.quantities[number.index] for number in equation.numbers if number.index is not None}
        return used >= set(dated) and not draft.has("days|will")
    names = {node.text for node in equation.nodes() if isinstance(node, Name)}
    written = [text[slice(*quantity.plain_span)] for quantity in dated]
    is_day_and_month = all(len(re.findall(r"\d+", date)) == 1 and has(MONTHS, date) for date in written)
    return is_day_and_month and names >= set(written) and len(re.findall(DAYS, text)) <= 1


def _is_made_up(draft: Draft) -> bool:
    """Whether it is about "Kim" or "a library book", and names nobody and nothing else."""
    text = _PLURAL_SUBJECT.sub("", draft.original.body)
    named = " ".join(people(text)).split()
    capitalised = [word for word in re.findall(r"\b[A-Z][a-z]+", text) if word not in named]
    is_anonymous = all(has(f"{_OPENING_WORDS}|{DAYS}|{MONTHS}", word) for word in capitalised)
    return is_anonymous and bool(named or re.match(r"(?:An?|My|Today) ", text))


def _other_days(old: list[int], is_alone: bool, random: Random) -> list[int]:
    """Days in the same order. They keep their gaps if the story has other numbers, which may rest on those."""
    shift = random.choice(_DAYS_OF_ANY_MONTH) - old[0]
    days = [day + shift + (random.randint(-3, 3) if is_alone else 0) for day in old]
    return days if days == sorted(set(days)) and set(days) <= set(_DAYS_OF_ANY_MONTH) else []


def _other_years(old: list[int], is_alone: bool, random: Random) -> list[int]:
    """Earlier years, so that the past stays the past, with about the same gaps or else the very same."""
    gaps = [later - earlier for earlier, later in pairwise(old)]
    if is_alone:
        reaches = [min(gap // 2, max(2, gap // 8)) for gap in gaps]
        gaps = [gap + random.randint(-reach, reach) for gap, reach in zip(gaps, reaches, strict=True)]
    first = old[-1] - random.choice(_EARLIER_YEARS) - sum(gaps)
    return [] if old[-1] - old[0] <= LIFETIME < sum(gaps) else list(accumulate(gaps, initial=first))


def _equation_with(draft: Draft, equation: Equation, new: dict[int, int]) -> Equation:
    years = {place for place, quantity in enumerate(draft.original.quantities) if quantity.kind == "year"}
    if years:
        return replace_numbers(
            equation, lambda n: replace(n, value=Fraction(new[int(n.value)])) if n.index in years else n
        )
    return replace_names(equation, lambda name: Name(_with_day(name.text, new)))


def _is_alike(old: Equation, new: Equation) -> bool:
    """Whether each step keeps its sign, and stays whole if it was, as a number of weeks may not."""
    try:
        before, after = (list(map(sort_of_value, results_of(one, answer_of(one)))) for one in (old, new))
    except EquationError:
        return False
    return old != new and before == after


def _text_with(text: str, dated: Sequence[Quantity], new: dict[int, int]) -> str:
    for quantity in reversed(dated):
        start, end = quantity.plain_span
        written = str(new[int(quantity.value)]) if quantity.kind == "year" else _with_day(text[start:end], new)
        text = text[:start] + written + text[end:]
    return text


def _with_day(date: str, new: dict[int, int]) -> str:
    def written(match: re.Match[str]) -> str:
        old = int(match[0].rstrip("stndrh"))
        day = new.get(old, old)
        ending = "th" if day // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
        return f"{day}{ending if match[1] else ''}"

    return _DAY.sub(written, date)
