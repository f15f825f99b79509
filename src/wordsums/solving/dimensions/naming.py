"""What an answer's unit is called. A unit that the text leaves in doubt is left out."""

import re

from wordsums.english.grammar import HELPERS
from wordsums.english.tenses import is_past_form
from wordsums.expression import Equation, Node, Number, Operation
from wordsums.solving.dimensions.setting import raised_measure, setting_of
from wordsums.text import Reading
from wordsums.text.asked import Asked
from wordsums.text.asked_unit import names_nothing
from wordsums.text.measuring import Measure, plural_noun
from wordsums.units.table import CENTS, DEGREES, MONEY, PERCENT, SPELLINGS, YEARS

_PURE_NUMBER = re.compile(r"\b(?:probability|chance|wh(?:at|ich) (?:fraction|part|number)|o'clock|what time)\b")
_PAYING = r"(?:earn|sav|spen[dt]|pa[yi]|cost|mak|made|receiv|ow|rais|charg)(?:e|es|ed|d|s|ing)?\b"
_ASKS_FOR_MONEY = re.compile(
    rf"\b(?:how much|what)(?: more| less)?(?:,[^,]*,)? (?:do|does|did|will|would|should|must|can|has|had) .*\b{_PAYING}"
    rf"|\bhow much (?:cash|income)\b|\bamount (?:of money|(?:\w+ ){{1,3}}{_PAYING})|\btotal (?:income|revenue)\b"
)
_ASKS_FOR_AMOUNT = re.compile(r"\bhow (?:large|big|much (?:do|does|did|is|was))\b")
_NOT_COUNTED = re.compile(r"\b(?:next|missing|last|first|largest|smallest) number of the\b")
_LARGEST_PLAIN_CONSTANT = 4


def answer_unit(worked: str | None, equation: Equation, reading: Reading, asked: Asked) -> str | None:
    """The unit or noun of an aligned equation's answer. `worked` is the one that its units or its question gave."""
    name = _unit_name(worked, equation, reading, asked)
    return None if asked.is_year and name == YEARS.name else name  # a year is not so many years


def _unit_name(worked: str | None, equation: Equation, reading: Reading, asked: Asked) -> str | None:
    question = (asked.question or "").lower()
    if asked.named:
        has_verb = worked and is_past_form(worked.split()[0]) and not re.search(rf"\b(?:{HELPERS}|remain)", question)
        return None if has_verb or _NOT_COUNTED.search(question) else worked and re.sub(r"^th[eo]se ", "", worked)
    if dozens := re.search(r"\bhow many dozen(?:s of|s)?\b", question):
        return " ".join(filter(None, ["dozen", plural_noun(question[dozens.end() :])]))
    if _PURE_NUMBER.search(question):
        return None
    used = [reading.quantities[number.index].measure for number in equation.numbers if number.index is not None]
    name = _implied(equation, used, reading, asked) if worked is None else worked
    if name is None and not asked.measures and asked.question and names_nothing(asked.question):
        return _noun_of(equation.root, reading)
    if name in SPELLINGS and (rate := re.search(rf"\b(?:its|the|her|his|their) ({re.escape(name)} per \w+)", question)):
        return rate[1]
    scales = {measure.name for measure in asked.given if measure.name in ("°C", "°F")}
    if name == DEGREES.name and len(scales) == 1:
        return scales.pop()
    unit, is_priced = SPELLINGS.get(name or ""), asked.currency is not None and re.search(rf"\b{_PAYING}", question)
    if unit and unit.measure != "money" and is_priced and not asked.measures:
        return None
    has_percents = any(measure.unit == PERCENT for measure in used)
    if unit == CENTS and not has_percents and _divides_by_hundred(equation):
        return None
    return None if _is_doubtful_time(name, equation, used, reading, asked) else name


def _is_doubtful_time(
    name: str | None, equation: Equation, used: list[Measure], reading: Reading, asked: Asked
) -> bool:
    """Whether the answer has a unit of time only because the text happens to name one."""
    unit = SPELLINGS.get(name or "")
    if unit is None or unit.measure not in ("time", "age") or asked.has_clock_times:
        return False
    if unit.is_rare or unit.measure == "age":  # nobody is 34 centuries old
        return unit.is_rare
    if asked.measures:  # "2/3 of the day" becomes hours by a constant
        return _may_convert(equation) and all(unit not in (measure.unit, measure.per) for measure in used)
    timed = {quantity.value for quantity in reading.quantities if quantity.measure.unit == unit}
    others = {quantity.value for quantity in reading.quantities if quantity.measure.unit != unit}
    return timed & {number.value for number in equation.numbers} <= others  # the 2 of "twice" or of "two days"


def _divides_by_hundred(equation: Equation) -> bool:
    """Whether an equation may turn cents into dollars."""
    quotients = (node.arguments for node in equation.nodes() if isinstance(node, Operation) and node.operator == "/")
    return any(isinstance(divisor, Number) and divisor.value == 100 for _, divisor in quotients)


def _may_convert(equation: Equation) -> bool:
    return any(number.index is None and number.value > _LARGEST_PLAIN_CONSTANT for number in equation.numbers)


def _implied(equation: Equation, used: list[Measure], reading: Reading, asked: Asked) -> str | None:
    """The unit that the question and the text leave no choice of, where the equation's units cannot be worked out."""
    question, names = (asked.question or "").lower(), setting_of(reading, asked).names
    own = {measure.unit: measure for measure in used if measure.unit and measure.unit != PERCENT}
    has_one_money = asked.currency is not None and all(unit == MONEY for unit in names if unit.measure == "money")
    if MONEY in own and has_one_money and not asked.measures and _ASKS_FOR_MONEY.search(question):
        return own[MONEY].name
    if asked.measures == ("degrees",) and "angle" in question and "radian" not in reading.plain:
        return DEGREES.name
    if "how old" in question and all(unit == YEARS for unit in names if unit.measure in ("time", "age")):
        return YEARS.name
    if len(own) != 1 or len(set(names) - {PERCENT}) != 1 or _may_convert(equation) or CENTS in own:
        return None
    ((unit, measure),) = own.items()
    if unit.measure == "length" and asked.measures in (("area",), ("volume",)):
        return raised_measure(measure, 2 if asked.measures == ("area",) else 3).name
    if "length" in asked.measures and unit.name.startswith(("square ", "cubic ")):
        return re.sub(r"^(?:square|cubic) |[²³]$", "", measure.name or "")
    is_sequence = equation.operators in (["next"], ["term"]) and not re.search(r"\b(?:which|how many|when)\b", question)
    is_unknown_amount = not equation.is_isolated and _ASKS_FOR_AMOUNT.search(question)
    return measure.name if not measure.per and not asked.measures and (is_sequence or is_unknown_amount) else None


def _noun_of(root: Node, reading: Reading) -> str | None:
    """The things that a sum counts: those of its first term, unless another term counts other things."""
    terms = [root]
    while isinstance(terms[0], Operation) and terms[0].operator in ("+", "-"):
        terms[:1] = terms[0].arguments
    measures = [reading.quantities[t.index].measure for t in terms if isinstance(t, Number) and t.index is not None]
    nouns = {measure.noun or measure.name for measure in measures} - {None}
    return measures[0].noun if len(terms) > 1 and isinstance(terms[0], Number) and len(nouns) == 1 else None
