"""The amounts in a typed answer, each with its unit, its form and the words after it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from math import gcd

from wordsums.english.number_words import DENOMINATORS, SCALES
from wordsums.text.asked import Form
from wordsums.text.numeral import Numeral
from wordsums.units.currencies import CENT_SIGN, CURRENCIES, SIGNS, STERLING, Currency, currencies_in, ends_in_sign
from wordsums.units.measures import unit_at
from wordsums.units.table import CENTS, MONEY, POUNDS, SPEEDS, SPELLINGS, Unit

SIZES = {"ten": Fraction(10), "pair": Fraction(2), "score": Fraction(20), "gross": Fraction(144)}
SIZES |= {word: Fraction(size) for word, size in SCALES.items()}
SIZES |= {word: Fraction(1, parts) for word, parts in (DENOMINATORS | {"halve": 2}).items()}
"""The words that multiply the number before them, without their final s."""

WORD = re.compile(r"[^\W\d_²³]+")
_WORD_OR_SYMBOL = re.compile(rf"{WORD.pattern}|[^ -~\w{SIGNS}{CENT_SIGN}…]")
_IN_UNIT_NAME = frozenset(("square", "sq", "squared", "cubic", "cu", "cubed", "fluid", "fl", *SPEEDS))
_FRACTION = re.compile(r"(?:(\d+)\D+)?(\d+)/(\d+)")


@dataclass(frozen=True, slots=True)
class StatedAmount:
    """One thing that a typed answer can mean."""

    value: Fraction
    unit: Unit | None = None
    places: int | None = None
    """Its decimal places as written; None for a fraction, which is never a rounded figure."""
    form: Form | None = None
    is_reducible: bool = False
    """Whether it is a fraction that is not in its lowest terms."""
    is_compound: bool = False
    """Whether it is written in several units, as `1 h 30 min` is."""
    currencies: frozenset[Currency] = frozenset()
    """The currencies that it may be in, if it shows that."""
    words: tuple[str, ...] = ()
    """The words after the number and its unit, in lower case."""
    remainder: int | None = None
    tolerance: Fraction = Fraction(0)
    is_likely: bool = True
    """False for a reading that is possible but not the usual one, such as 1200 for `1.200`."""


def amounts_at(text: str, numerals: list[Numeral]) -> list[StatedAmount]:
    """The usual reading of each number of a plain text."""
    ends = [*(numeral.start for numeral in numerals[1:]), len(text)]
    return [_amount(text[:end], numeral) for numeral, end in zip(numerals, ends, strict=False)]


def other_readings(written: str, amount: StatedAmount) -> list[StatedAmount]:
    """`2 dozen` can answer "How many dozen?", `3 quarters` can be a fraction, and `4 pounds` money."""
    last_word = written.lower().rpartition(" ")[2].removesuffix("s")
    if last_word in SCALES:
        return [replace(amount, value=amount.value / SCALES[last_word], words=(last_word, *amount.words))]
    if amount.words and not amount.unit and (size := SIZES.get(amount.words[0].removesuffix("s"))):
        return [StatedAmount(amount.value * size, words=amount.words[1:])]
    return [_as_sterling(amount)] if amount.unit == POUNDS and amount.currencies else []


def compound(amounts: list[StatedAmount]) -> StatedAmount | None:
    """The one amount that ever smaller units of a measure make, as in `1 h 30 min`."""
    first, *_, last = amounts
    if first.unit == POUNDS and last.unit == CENTS:
        amounts = [_as_sterling(first), *amounts[1:]]
    units = [amount.unit for amount in amounts if amount.unit]
    if len(units) < len(amounts) or any(a.measure != b.measure or a.size <= b.size for a, b in pairwise(units)):
        return None
    if any(word != "and" for amount in amounts[:-1] for word in amount.words):
        return None
    total = sum(amount.value * unit.size for amount, unit in zip(amounts, units, strict=True)) / units[-1].size
    return replace(last, value=total, is_compound=True, currencies=first.currencies)


def _as_sterling(amount: StatedAmount) -> StatedAmount:
    return replace(amount, unit=MONEY)


def _amount(text: str, numeral: Numeral) -> StatedAmount:
    before, written, after = text[: numeral.start], text[numeral.start : numeral.end], text[numeral.end :].lower()
    after = re.sub(" ?°", " degrees ", after)
    has_sign = ends_in_sign(before + re.sub(r"[\d.,/ ].*", "", written))
    unit = MONEY if has_sign else unit_at("", after)
    words = _WORD_OR_SYMBOL.findall(after.replace("per cent", "percent"))
    own = _own_words(words, unit)
    digits = re.fullmatch(r"\W*[\d, ]*(?:\.(\d+))?", written)
    places = len(written.partition(".")[2]) if digits else 0 if numeral.style == "words" else None
    fraction = _FRACTION.search(written)
    return StatedAmount(
        numeral.value,
        unit,
        places,
        form=_form(numeral, is_mixed=not fraction or bool(fraction[1])),
        is_reducible=bool(fraction and gcd(int(fraction[2]), int(fraction[3])) > 1),
        currencies=_currencies(before[-8:] + written + after, unit, words[:own]),
        words=tuple(words[own:]),
    )


def _own_words(words: list[str], unit: Unit | None) -> int:
    """How many of the words after a number spell its unit."""
    if unit is None:
        return 0
    measures = {unit.measure, *(["length"] * (unit.measure in ("area", "volume", "speed")))}
    for place, word in enumerate(words):
        is_rate = unit.measure == "speed" and (word in SPELLINGS or word in ("per", "a", "an"))
        is_first_name = word in SPELLINGS and not any(other in SPELLINGS for other in words[:place])
        is_name = is_first_name and (SPELLINGS[word].measure in measures or word.startswith(("pound", "ounce", "oz")))
        if not (is_rate or is_name or word in _IN_UNIT_NAME or (not place and word in ("more", "fewer", "less"))):
            return place
    return len(words)


def _form(numeral: Numeral, is_mixed: bool) -> Form | None:
    if numeral.style not in ("fraction", "fraction_words"):
        return "decimal" if numeral.value.denominator != 1 else None
    if abs(numeral.value) < 1:
        return "fraction"
    return "mixed_number" if is_mixed else "improper"


def _currencies(text: str, unit: Unit | None, names: list[str]) -> frozenset[Currency]:
    if unit == CENTS:
        name = {"c": "cents", "p": "pence"}.get(names[-1], names[-1]) if names else "cents"
        return frozenset(currency for currency in CURRENCIES if name in (currency.small, currency.small_singular))
    if unit == POUNDS and names and names[-1].startswith("pound"):
        return frozenset([STERLING])
    return frozenset(currencies_in(text) if unit == MONEY else ())
