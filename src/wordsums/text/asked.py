"""What a problem's question asks for: its unit, its form, and what sort of number makes sense."""

import re
from dataclasses import dataclass
from typing import Literal

from wordsums.english.inflecting import singular
from wordsums.text.asked_unit import counted_noun, measures_asked, named_units
from wordsums.text.measuring import Measure, plural_noun
from wordsums.text.mentions import mentions
from wordsums.text.quantities import Reading
from wordsums.text.sentences import question_of, question_start
from wordsums.units.currencies import Currency, currencies_in
from wordsums.units.table import MONEY, PERCENT, Unit

Form = Literal["fraction", "improper", "mixed_number", "decimal", "percent"]

_FORMS: dict[Form, str] = {
    "mixed_number": r"\b(?:as|to|into) an? mixed (?:number|fraction|numeral)",
    "improper": r"\b(?:as|to|into) an? (?:improper|top-heavy) fraction",
    "decimal": r"\b(?:as|to|into) an? decimal|\bdecimal (?:places?|form|equivalent)|\bwhat decimal\b|\bin decimals?\b",
    "fraction": r"\bfraction|\b(?:simplest form|lowest terms)\b|\bwhat part\b",
}
_CHANCE = re.compile(r"\b(?:probability|chance)\b", re.IGNORECASE)
_ROUNDING = re.compile(r"\bnearest\b|\bestimate\b|\bdecimal places?\b|\bsignificant figures?\b", re.IGNORECASE)
_NOT_WHOLE = re.compile(
    r"\b(?:average|mean|median|fraction|mixed number|decimal|expect\w*|how many times|number of times)\b", re.IGNORECASE
)
_DIVISIBLE = re.compile(r"\b(?:times|units|years|loads|\w+(?:watt|byte|volt|calorie)s)$")
_BARE_WORDS = re.compile(r"\b(?:what|is|work out|find|calculate|evaluate|solve|for|minus|plus|subtract|from)\b")
_GAP = re.compile(r"\bdifference between\b|\bhow far apart\b", re.IGNORECASE)
_SIGNED = re.compile(
    r"\b(?:temperature|degrees|below|negative|integers?|balance|elevation|net change"
    r"|penalty|wrong|number is|a number)\b|°",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Asked:
    """What is known of the answer before solving."""

    question: str | None
    unit: str | None
    """The unit or noun that the question names, or else the only one in the text that could answer it."""
    is_money: bool
    is_count: bool
    """Whether only a whole number makes sense."""
    may_be_negative: bool
    wants_fraction: bool
    named: Measure | None = None
    """The unit or noun that the question names. Of "hours and minutes" it is the minutes."""
    larger: Measure | None = None
    """The hours of "in hours and minutes"."""
    measures: tuple[str, ...] = ()
    """What the answer may measure, such as length or time for "How long". Empty if the question does not show."""
    form: Form | None = None
    is_rounded: bool = False
    given: tuple[Measure, ...] = ()
    """The measures of the text's numbers."""
    currency: Currency | None = None
    """The text's currency, if it has just one."""
    sign: str = ""
    """What the text puts before an amount of that currency."""
    has_clock_times: bool = False
    is_year: bool = False
    start: int = 0
    """Where the question begins in the plain text."""


def asked_for(reading: Reading) -> Asked:
    """Read the question for the unit and the form of its answer."""
    question = question_of(reading.body)
    start = question_start(reading.plain, question)
    asking = re.sub(r"^.*, (?=how|what|find)", "", question or "", flags=re.IGNORECASE)
    given = tuple(quantity.measure for quantity in reading.quantities)
    larger, named = named_units(reading, start, asking)
    is_counting, noun = (False, None) if named else counted_noun(asking, given)
    if not named and not noun and (noun := plural_noun(reading.answer_line)):
        is_counting = True
    measures = (named.unit.measure,) if named and named.unit else () if is_counting else measures_asked(asking, given)
    unit = named if named else _only_unit(measures, reading)
    currencies = currencies_in(reading.body)
    currency, sign = next(iter(currencies.items())) if len(currencies) == 1 else (None, "")
    is_money = measures == ("money",) and (unit.unit == MONEY if unit else any(m.unit == MONEY for m in given))
    form = "percent" if unit and unit.unit == PERCENT else _form(reading.plain[start:])
    amounts = [quantity for quantity in reading.quantities if quantity.kind == "amount"]
    has_fractions = any(quantity.style == "fraction" and quantity.text != "22/7" for quantity in amounts)
    has_fractions |= bool(_CHANCE.search(asking)) and all(
        q.value.denominator == 1 and not q.is_percent for q in amounts
    )
    is_bare = not re.search(r"[a-z]{2}", _BARE_WORDS.sub("", reading.body.lower()))
    is_signed = any(q.value < 0 for q in amounts) or is_bare or bool(_SIGNED.search(reading.body))
    return Asked(
        question,
        name_of(unit) if unit else noun,
        is_money,
        is_count=is_counting and _is_whole(noun, reading.plain[start:], reading),
        may_be_negative=is_signed and not _GAP.search(asking),
        wants_fraction=not is_money and form not in ("percent", "decimal") and (has_fractions or form is not None),
        named=named or (Measure(noun=noun) if is_counting else None),
        larger=larger,
        measures=measures,
        form=form,
        is_rounded=bool(_ROUNDING.search(reading.body)),
        given=given,
        currency=currency,
        sign=sign,
        has_clock_times=any(quantity.kind == "time" for quantity in reading.quantities),
        is_year=bool(re.search(r"\b(?:what|which) year\b|^when\b", asking, re.IGNORECASE)),
        start=start,
    )


def name_of(measure: Measure) -> str | None:
    """What to call an answer's unit. Only a speed keeps its "per", as in "km/h" and "miles per hour"."""
    unit, per = measure.unit, measure.per
    if not (unit and per and unit.measure == "length" and per.measure == "time" and per.symbol):
        return measure.name or measure.noun
    return f"{measure.name}/{per.symbol}" if measure.name == unit.symbol else f"{measure.name} per {per.singular}"


def _form(asking: str) -> Form | None:
    return next((form for form, cue in _FORMS.items() if re.search(cue, asking, re.IGNORECASE)), None)


def _only_unit(measures: tuple[str, ...], reading: Reading) -> Measure | None:
    """The text's one unit for what is asked, if it has just one."""
    names: dict[Unit, str] = {mention.unit: mention.name for mention in mentions(reading.plain)}
    names |= {m.unit: m.name for quantity in reading.quantities if (m := quantity.measure).unit and m.name}
    fitting = [Measure(unit, name) for unit, name in names.items() if unit.measure in measures and not _is_coin(unit)]
    is_in_doubt = "money" in measures and len(currencies_in(reading.plain)) > 1
    has_times = "time" in measures and any(quantity.kind in ("time", "date") for quantity in reading.quantities)
    return fitting[0] if len(fitting) == 1 and not is_in_doubt and not has_times else None


def _is_coin(unit: Unit) -> bool:
    """Nobody asks what some coins are worth and wants the answer in dimes."""
    return unit.system == "coins" and unit.is_rare


def _is_whole(noun: str | None, asking: str, reading: Reading) -> bool:
    """Whether the things that a question counts come only whole."""
    if _NOT_WHOLE.search(asking) or _DIVISIBLE.search(noun or ""):
        return False
    if noun is None:
        return True
    head = noun.split()[-1]
    parts = [q for q in reading.quantities if q.value.denominator != 1 and not q.measure.unit]
    things = rf"(?: of)?(?: an?)?(?: \w+)? (?:{re.escape(head)}|{re.escape(singular(head))})\b"
    return not any(
        re.match(things, reading.plain[q.plain_span[1] :], re.IGNORECASE)
        and not re.match(r" (?:of|as|the) (?!an? )", reading.plain[q.plain_span[1] :])
        for q in parts
    )
