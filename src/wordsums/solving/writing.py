"""An answer as a teacher would write it."""

import re
from fractions import Fraction

from wordsums.english.inflecting import singular
from wordsums.expression import Answer, format_number
from wordsums.expression.functions.times import HALF_DAY, HOUR
from wordsums.expression.numerals import clock_text, decimal_places
from wordsums.text import Reading
from wordsums.text.asked import Asked
from wordsums.text.measuring import Measure
from wordsums.units.currencies import CURRENCIES
from wordsums.units.measures import unit_named
from wordsums.units.scales import conversions
from wordsums.units.table import CENTS, HOURS, MINUTES, MONEY, SPELLINGS, Unit, american

_MOST_SHOWN_PLACES = 6
_LARGEST_SHOWN_DENOMINATOR = 12
_JOINED = {"percent": "%", "degrees": "°", "°C": "°C", "°F": "°F"}
_MERIDIEM = re.compile(r"\d ?[ap]\.?m\b|\b12[- ]hour|\b(?:noon|midday|midnight|morning|afternoon|evening)\b", re.I)
_24_HOUR = re.compile(r"\b24[- ]?h", re.IGNORECASE)
_CURRENCIES = {currency.name: currency for currency in CURRENCIES}


def display(value: Fraction, asked: Asked) -> str:
    """An answer as a person would write it: 12.50 for money, 3/4 or 2 1/2 where the problem used fractions."""
    return _number(value, asked, is_money=asked.is_money)


def written(value: Fraction, unit: str | None, asked: Asked) -> str:
    """An answer that is in `unit`, with that unit: `£2.60`, `1 kg 650 g`, `36 cm²`, `25%`, `1 sweet`.

    Unless the question names the unit, another of the text's may be shown: `£3.50` for 350 pence.
    """
    own = unit_called(unit, asked)
    if rate := rate_asked(unit, asked):
        return _amount(value, unit, asked) + rate
    if unit is None or own is None:
        return _amount(value, unit, asked)
    if parts := _in_two_units(value, Measure(own, unit), asked):
        return " ".join(_amount(count, name, asked) for count, name in parts)
    if not asked.named:
        value, unit = _in_handiest_unit(value, own, unit, asked)
    return _amount(value, unit, asked)


def rate_asked(unit: str | None, asked: Asked) -> str:
    """The words that follow a unit if the question asks for a rate, such as " per gallon" after miles."""
    named = asked.named
    if not (named and named.per and unit == named.name):
        return ""
    return f" per {_singular(named.per_name or named.per.name, named.per)}"


def in_words(answer: Answer, reading: Reading, asked: Asked) -> str:
    """An answer that is not one number, as a teacher would write it."""
    if answer.kind == "time" and answer.is_24_hour:
        minutes = answer.numbers[0]
        if _24_HOUR.search(asked.question or "") or not _MERIDIEM.search(reading.body):
            return answer.value.zfill(len("00:00"))
        return f"{clock_text((minutes - HOUR) % HALF_DAY + HOUR)} {'am' if minutes < HALF_DAY else 'pm'}"
    if answer.kind == "quotient_remainder":
        return answer.value.replace(" r ", " remainder ")
    return answer.value.capitalize() if answer.kind == "yes_no" else answer.value


def _number(value: Fraction, asked: Asked, *, is_money: bool) -> str:
    places = decimal_places(value)
    wants_fraction = asked.wants_fraction and not is_money
    if value.denominator == 1:
        return str(value)
    if not wants_fraction and places is not None and places <= _MOST_SHOWN_PLACES:
        return format_number(value, least_places=2 * is_money)
    if is_money or asked.form == "decimal" or (not wants_fraction and value.denominator > _LARGEST_SHOWN_DENOMINATOR):
        return f"about {format_number(round(value, 2 if abs(value) >= 1 or is_money else 4), least_places=2)}"
    whole, part = divmod(abs(value), 1)
    return f"{'-' * (value < 0)}{whole} {part}" if whole and asked.form != "improper" else str(value)


def unit_called(name: str | None, asked: Asked) -> Unit | None:
    """The unit with a name, unless that is a counted noun. Pounds are money only where the text has them so."""
    measures = (*asked.given, asked.named)
    unit = next((m.unit for m in measures if m and m.unit and m.name == name), None)
    if unit is None and asked.currency and name == asked.currency.name:
        return MONEY
    is_simple = name is not None and re.fullmatch(r"(?:square |cubic |fluid )?\w+", name)
    return unit or (unit_named(name) if name and is_simple else None)


def _amount(value: Fraction, name: str | None, asked: Asked) -> str:
    unit = unit_called(name, asked)
    number = _number(value, asked, is_money=unit == MONEY)
    if name is None:
        return number if asked.is_year else with_commas(number)
    return with_unit(with_commas(number), value, name, asked)


def with_unit(number: str, value: Fraction, name: str, asked: Asked) -> str:
    """A value that is written as `number`, with the unit or noun that has a name."""
    unit = unit_called(name, asked)
    name = name if unit else _as_spelt(name, asked.question or "")
    if name in _JOINED:
        return number + _JOINED[name]
    currency = asked.currency if asked.currency and name in (asked.currency.name, asked.currency.small) else None
    currency = currency or _CURRENCIES.get(name)
    sign = currency and ((asked.sign if currency == asked.currency else "") or currency.sign)
    if unit == MONEY and sign:
        return re.sub(r"(?=\d)", sign, number, count=1)
    if unit == CENTS and currency and currency.small_sign == "p":
        return number + currency.small_sign
    if name.startswith("dozen"):
        return f"{number} {name}"
    is_singular = abs(value) == 1 or (0 < value < 1 and "/" in number)
    return f"{number} {_singular(name, unit) if is_singular else name}"


def _as_spelt(noun: str, question: str) -> str:
    """A noun with the capitals that the question gives it, as in "DVDs" and "Arlo's pencils"."""
    start = question.lower().find(noun)
    is_all_capitalised = question.isupper() or question.istitle()
    return question[start : start + len(noun)] if start > 0 and not is_all_capitalised else noun


def with_places(text: str, value: Fraction, places: int) -> str:
    """An amount that was rounded to some decimal places, with the zeros that show it: 0.290 for 0.29."""
    plain, padded = (with_commas(format_number(abs(value), least_places=least)) for least in (0, places))
    return re.sub(rf"(?<![\d.,/]){re.escape(plain)}(?![\d.,/])", padded, text, count=1)


def with_commas(number: str) -> str:
    """A numeral with commas between its thousands."""
    return re.sub(r"(?<![\d./])\d{4,}(?![\d/])", lambda digits: f"{int(digits[0]):,}", number)


def _singular(name: str, unit: Unit | None) -> str:
    """The singular of a noun or of a unit. A symbol has none."""
    if " per " in name:
        first, _, rest = name.partition(" per ")
        return f"{_singular(first, SPELLINGS.get(first))} per {rest}"
    if currency := next((c for c in CURRENCIES if name in (c.name, c.small)), None):
        return currency.singular if name == currency.name else currency.small_singular
    if unit is None:
        return name if "/" in name else singular(name)
    return {unit.name: unit.singular, american(unit.name): american(unit.singular)}.get(name, name)


def _in_two_units(value: Fraction, own: Measure, asked: Asked) -> list[tuple[Fraction, str | None]]:
    """The parts of an amount such as 1 kg 650 g, if the question asks for them or the text writes amounts so."""
    pairs = [(asked.larger, asked.named)] if asked.larger and asked.named else []
    if not asked.named:
        pairs = [(asked.given[place - 1], small) for place, small in enumerate(asked.given) if small.continues]
        if asked.has_clock_times or any(measure.unit == HOURS for measure in asked.given):
            pairs.append((Measure(HOURS, HOURS.name), Measure(MINUTES, MINUTES.name)))
    for large, small in pairs:
        if not (large.unit and small.unit and own.unit) or own.unit not in (large.unit, small.unit):
            continue
        if not conversions((large.unit, small.unit)) or large.unit.measure != small.unit.measure or large.unit == MONEY:
            continue
        count, rest = divmod(value * own.unit.size / small.unit.size, large.unit.size / small.unit.size)
        if value > 0 and rest.denominator == 1:
            return [(part, name) for part, name in ((Fraction(count), large.name), (rest, small.name)) if part]
    return []


def _in_handiest_unit(value: Fraction, own: Unit, name: str, asked: Asked) -> tuple[Fraction, str]:
    """The amount in another of the text's units if it is handier there: 2 km for 2,000 m, and 500 ml for 0.5 l."""
    if own == CENTS and abs(value) >= 100 and asked.currency and value.denominator == 1:
        return value / 100, asked.currency.name
    others = {m.unit: m.name for m in asked.given if m.unit and m.name and not m.per and m.unit.measure != "money"}
    for other, other_name in others.items():
        if any(conversion.is_exact for conversion in conversions((own, other))):
            amount = value * own.size / other.size
            if amount and amount.denominator == 1 and (other.size > own.size or abs(value) < 1):
                return amount, other_name
    return value, name
