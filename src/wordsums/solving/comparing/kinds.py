"""Whether a typed answer states ours, where that is not one number."""

import re
from dataclasses import replace
from fractions import Fraction

from wordsums.expression import Answer
from wordsums.expression.matching import same_answer
from wordsums.solving.comparing.amounts import NOT_SIMPLEST
from wordsums.solving.comparing.choices import match_choice
from wordsums.solving.comparing.match import DIFFERS, SAME, Fit, Match, best, doubt
from wordsums.solving.comparing.reasons import with_reasons
from wordsums.solving.comparing.rounding import match_number
from wordsums.solving.comparing.target import Target
from wordsums.text.stated.amounts import WORD, StatedAmount
from wordsums.text.stated.kinds import enough_in, has_false_signs, lists_in, ratio_in, time_in, yes_or_no_in
from wordsums.text.stated.statement import Statement

_UNORDERED = ("factors", "primes", "multiples")
_ASKS_IF_ENOUGH = re.compile(r"\b(?:enough|afford)\b|^can\b")
_RATIO_OF = re.compile(r"ratio of ([^.?]+?)(?: to | ?: ?)([^.?,]+)")
_MERIDIEM = re.compile(r"[ap]\.? ?m\b", re.IGNORECASE)


def match_other_kind(statement: Statement, target: Target) -> Match:
    """The fit to a time, a yes or no, a choice, a ratio, a list, or a quotient with its remainder."""
    text = statement.text
    if not text:
        return doubt("unread", statement.fault or "")
    match target.answer.kind:
        case "time":
            return _time(text, target)
        case "yes_no":
            return _yes_or_no(text, target)
        case "choice":
            return match_choice(text, target)
        case "ratio":
            return _ratio(text, target)
        case "list" if has_false_signs(text):
            return Match(Fit.DIFFERS, "has a sign that points the wrong way.")
        case "list":
            lists = [_list(amounts, target) for amounts in lists_in(text)]
            return best(lists) if lists else doubt("unread", "is not a list of numbers.")
    return _quotient_and_remainder(statement, target)


def _time(text: str, target: Target) -> Match:
    time = time_in(text)
    if time is None:
        return doubt("unread", "is not one time of day.")
    clock = re.search(r"\b(?:in|to|into|as|on|using) (?:an? |the )?(12|24)[- ]?h", target.wording.question)
    hours = clock[1] if clock else None
    if not same_answer(target.answer, replace(time, is_24_hour=True) if hours == "24" else time):
        return DIFFERS
    if hours and bool(_MERIDIEM.search(text)) != (hours == "12") and target.answer.is_24_hour:
        return doubt("form", f"is not on the {hours}-hour clock, which the question asks for.")
    return SAME


def _yes_or_no(text: str, target: Target) -> Match:
    implied = enough_in(text) if _ASKS_IF_ENOUGH.search(target.wording.question) else None
    said = yes_or_no_in(text) or implied
    if said is None:
        return doubt("unread", "does not say yes or no.")
    if implied and implied != said and same_answer(target.answer, said):
        return doubt("aside", "begins rightly, but its reason says the opposite.")
    return with_reasons(text, target) if same_answer(target.answer, said) else DIFFERS


def _ratio(text: str, target: Target) -> Match:
    ratio, own = ratio_in(text), target.answer.numbers
    if ratio is None:
        return doubt("unread", "is not a ratio.")
    if len(own) == 2 and _has_turned_labels(text, target):
        is_true = len(ratio.numbers) == 2 and ratio.numbers[1] * own[1] == ratio.numbers[0] * own[0]
        return doubt("aside", "is true, but not in the order that the question asks for.") if is_true else DIFFERS
    if ratio.numbers == own:
        return SAME
    factor = sum(ratio.numbers) / sum(own) if sum(own) else 0
    if not factor or ratio.numbers != tuple(factor * term for term in own):
        return DIFFERS
    return NOT_SIMPLEST if target.wording.wants_simplest else Match(Fit.CLOSE, "is not in its lowest terms.")


def _has_turned_labels(text: str, target: Target) -> bool:
    """Whether a ratio names its terms in the other order, as "2 blue to 3 red" does for red to blue."""
    if not (asked := _RATIO_OF.search(target.wording.question)):
        return False
    first, second = (set(WORD.findall(term)) - {"the", "of", "in"} for term in asked.groups())
    labels = [word in first for word in WORD.findall(text.lower()) if word in first ^ second]
    return labels[:1] == [False] and True in labels


def _list(amounts: list[StatedAmount], target: Target) -> Match:
    own, operator = list(target.answer.numbers), next(iter(target.operators), "")
    units = {amount.unit for amount in amounts if amount.unit}
    sizes = [amount.value * (amount.unit.size if amount.unit else 1) for amount in amounts]
    readings = [[size / step for size in sizes] for step in {Fraction(1), *(unit.size for unit in units)}]
    if len(units) <= 1:
        readings.append([amount.value for amount in amounts])
    for values in readings:
        repeated = values[: -len(own)] if operator == "next_terms" else []
        values = values[len(repeated) :] if target.wording.values.issuperset(repeated) else values
        if values == own or (operator in _UNORDERED and sorted(values) == own):
            is_known = units <= target.wording.units
            return SAME if is_known else doubt("unknown_unit", "has a unit that is not in the problem.")
        if operator == "primes" and sorted(values) == sorted(set(own)):
            return doubt("aside", "gives each prime factor once.")
    return DIFFERS


def _quotient_and_remainder(statement: Statement, target: Target) -> Match:
    quotient, remainder = target.answer.numbers
    for amount in statement.amounts:
        if amount.remainder is not None:
            said = Answer("quotient_remainder", (amount.value, Fraction(amount.remainder)))
            return SAME if same_answer(target.answer, said) else DIFFERS
    labelled = re.fullmatch(r"(?:q\w*\W+(?:is )?)?(\d+)\W+(?:and )?(?:r\w*\W+(?:is )?)?(\d+)\W*", statement.text, re.I)
    if labelled and not re.fullmatch(r"\d+[./:]\d+", statement.text):
        return SAME if tuple(map(Fraction, labelled.groups())) == (quotient, remainder) else DIFFERS
    if not statement.amounts:
        return doubt("unread", "is not a quotient with a remainder.")
    amount, division = statement.amounts[0], target.division
    if amount.value == quotient and not amount.unit:
        return doubt("remainder", "leaves out the remainder.") if remainder else SAME
    if division and match_number(amount, division[1] / division[2], target).fits:
        return doubt("remainder", "is the exact quotient, and the question asks for a remainder.")
    return DIFFERS
