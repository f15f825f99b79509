"""What a problem's question asks for: its unit, and what sort of number makes sense."""

import re
from dataclasses import dataclass

from wordsums.text.quantities import Reading
from wordsums.text.sentences import question_of

_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "₹": "rupees", "rs": "rupees", "₦": "naira", "₱": "pesos"}
_CURRENCY = re.compile(r"[$£€₹₦₱]|\brs\b(?=\.? ?\d)|\b(?:dollar|euro|rupee|peso|shilling|cedi)s?\b", re.IGNORECASE)
_SMALL_CHANGE = re.compile(r"\d ?(?:¢|[pc]\b|cents?\b|pence\b|paise\b)", re.IGNORECASE)
_LENGTH = r"(?:kilo|centi|milli)?met(?:er|re)s?|[kcm]?m|miles?|yards?|f[eo]{2}t|ft|inch(?:es)?"
_WEIGHT = r"(?:kilo|milli)?grams?|kilos?|[km]?g|pounds?|lbs?|ounces?|oz|tons?|tonnes?"
_VOLUME = r"(?:milli|kilo)?lit(?:er|re)s?|[mk]?l|gallons?|quarts?|pints?|cups?|(?:tea|table)spoons?"
_TIME = r"seconds?|minutes?|mins?|hours?|hrs?|days?|weeks?|months?|years?"
_MONEY = r"dollars?|cents?|pence|euros?|rupees?|paise|pesos?|naira|shillings?"
_OTHER = r"degrees?|acres?|hectares?|units|dozens?"
MEASURE = rf"(?:(?:square|cubic) )?(?:{_LENGTH}|{_WEIGHT}|{_VOLUME}|{_TIME}|{_MONEY}|{_OTHER})"
_PER = r"(?: per (?:hour|minute|second)|/h)?"
_AMOUNT_OF = rf"\d ?{MEASURE}\b"
_AVERAGE = re.compile(r"\b(?:average|mean)\b", re.IGNORECASE)
_BARE_WORDS = re.compile(r"\b(?:what|is|work out|find|calculate|evaluate|solve|for|minus|plus|subtract|from)\b")
_NAMED_MEASURE = re.compile(rf"\bin ({MEASURE}{_PER})\b(?! ?\d)", re.IGNORECASE)
_HOW_MANY = re.compile(
    r"(?:\bhow many|\bthe (?:total )?number of|__) "
    r"(?:(?:more|fewer|less|extra|total|additional|of|the|his|her|their) )*"
    r"([a-z][a-z' -]*)",
    re.IGNORECASE,
)
_ENDS_NOUN = re.compile(
    r"(?:^| )(?:do|does|did|is|are|was|were|will|would|can|could|should|must|has|have|had|in|on|at|of|to|for|from|than"
    r"|that|which|who|altogether|left|remain|remained|now|each|per|he|she|they|it|the|a|an|and|if|as|there|with|still"
    r"|long|tall|old|away|\w{3,}ed)\b.*",
    re.IGNORECASE,
)
_DIMENSIONS = {
    r"\bhow (?:much )?(?:far|tall|high|wide|deep|long)|\b(?:length|height|width|distance|perimeter)\b": _LENGTH,
    r"\bhow (?:much )?heav|\b(?:weighs?|weight|mass)\b": _WEIGHT,
    r"\bhow (?:much )?(?:long|old|time)\b": _TIME,
}
_STUFF = f"{_VOLUME}|{_WEIGHT}|{_LENGTH}"
_ABOUT_MONEY = re.compile(
    r"\b(?:money|costs?|price|pay|paid|spend|spent|earn\w*|change|sav\w+|profit|loss|bill|owe|worth|interest|tax)\b"
    r"|\bhow much (?:more |less )?(?:do|does|did|is|was|will|would|has|had|must|should)\b",
    re.IGNORECASE,
)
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
    is_money: bool
    is_count: bool
    """Whether only a whole number makes sense."""
    may_be_negative: bool
    wants_fraction: bool


def asked_for(reading: Reading) -> Asked:
    """Read the question for its unit."""
    question = question_of(reading.body)
    asking = re.sub(r"^.*, (?=how|what|find)", "", question or "", flags=re.IGNORECASE)
    counted = _counted(asking)
    is_measured = bool(re.fullmatch(rf"{MEASURE}{_PER}|times", counted or "", re.IGNORECASE))
    counts_unnamed = bool(re.search(r"\bhow many\b", asking, re.I)) and not re.search(_AMOUNT_OF, reading.body, re.I)
    is_one_of_several = counted and re.search(rf"\b{re.escape(counted)}(?:, | and | or )", asking, re.IGNORECASE)
    unit = None if is_one_of_several else counted or _measure(asking, reading.body)
    amounts = [quantity for quantity in reading.quantities if quantity.kind == "amount"]
    currency = _CURRENCY.search(reading.body)
    is_money = bool(currency and unit and unit == _currency_name(currency[0]))
    is_bare = not re.search(r"[a-z]{2}", _BARE_WORDS.sub("", reading.body.lower()))
    has_fractions = any(quantity.style == "fraction" for quantity in amounts)
    return Asked(
        question,
        unit,
        is_money,
        is_count=(not is_measured if counted else counts_unnamed) and not _AVERAGE.search(asking),
        may_be_negative=any(quantity.value < 0 for quantity in amounts)
        or is_bare
        or bool(_SIGNED.search(reading.body)),
        wants_fraction=not is_money and unit != "percent" and (has_fractions or "fraction" in asking.lower()),
    )


def _counted(asking: str) -> str | None:
    match = _HOW_MANY.search(asking)
    if not match:
        return None
    if measure := re.match(rf"{MEASURE}{_PER}\b", match[1], re.IGNORECASE):
        return measure[0].lower()
    words = _ENDS_NOUN.sub("", match[1]).lower().split()[:3]
    plurals = [
        n for n, word in enumerate(words, 1) if re.search(r"[^s']s$|^(?:people|children|\w*men|fish|sheep)$", word)
    ]
    return " ".join(words[: plurals[0]]) if plurals else None


def _currency_name(written: str) -> str:
    return _CURRENCIES.get(written.lower(), written.lower().removesuffix("s") + "s")


def _measure(asking: str, text: str) -> str | None:
    if re.search(r"\b(?:what|the|a) percent(?:age)?\b", asking, re.IGNORECASE):
        return "percent"
    if named := _NAMED_MEASURE.search(asking):
        return named[1].lower()
    if re.search(r"\b(?:fraction|how many|area|volume|speed)\b", asking, re.IGNORECASE):
        return None
    currency = _CURRENCY.search(text)
    if currency and _ABOUT_MONEY.search(asking) and "weigh" not in asking.lower():
        return None if _SMALL_CHANGE.search(text) else _currency_name(currency[0])
    dimensions = "|".join(units for cue, units in _DIMENSIONS.items() if re.search(cue, asking, re.IGNORECASE))
    if not dimensions and re.search(r"\bhow much (?!do|did|is|was|will)", asking, re.IGNORECASE):
        dimensions = _STUFF
    given = (
        {unit.lower() for unit in re.findall(rf"\d ?({dimensions})\b", text, re.IGNORECASE)} if dimensions else set()
    )
    return max(given, key=len) if len({unit.removesuffix("s") for unit in given}) == 1 else None
