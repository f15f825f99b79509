from fractions import Fraction
from math import prod

import pytest

from wordsums.text.alignment import CONSTANTS
from wordsums.units.constants import is_implied
from wordsums.units.currencies import currencies_in
from wordsums.units.measures import unit_named
from wordsums.units.scales import conversions, scale_of, steps_of
from wordsums.units.table import SPELLINGS, UNITS


@pytest.mark.parametrize(
    ("large", "small", "factor"),
    [
        ("km", "meters", 1000),
        ("mile", "ft", 5280),
        ("lb", "oz", 16),
        ("ton", "pounds", 2000),
        ("gallon", "cups", 16),
        ("cup", "fluid ounces", 8),
        ("litre", "cm³", 1000),
        ("hectare", "square metres", 10_000),
        ("week", "hours", 168),
        ("year", "months", 12),
        ("rupee", "paise", 100),
    ],
)
def test_sizes(large, small, factor):
    assert [conversion.factor for conversion in conversions(map(unit_named, (large, small)))] == [factor]


def test_no_conversion_is_expected_between_systems():
    assert conversions(map(SPELLINGS.get, ("miles", "km", "kg", "pounds"))) == []


def test_a_litre_is_a_cube_of_ten_centimetres():
    assert scale_of(SPELLINGS["litre"]) == scale_of(SPELLINGS["dm"]).to_the(3)


def test_everyday_factors_are_written_with_constants_of_the_label_language():
    everyday = conversions(unit for unit in UNITS if not unit.is_rare)
    factors = [conversion.factor for conversion in everyday if conversion.is_exact]
    assert len(factors) > 40
    assert [prod(steps_of(factor)) for factor in factors] == factors
    assert {step for factor in factors for step in steps_of(factor)} <= set(CONSTANTS)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It costs Rs. 40.", {"rupees": "Rs. "}),
        ("It costs R9 a metre.", {"rand": "R"}),
        ("It costs GH₵4.50.", {"cedis": "GH₵"}),
        ("It costs 85p.", {"pounds": "£"}),
        ("It weighs 3 pounds.", {}),
        ("Change $5 into euros.", {"dollars": "$", "euros": ""}),
    ],
)
def test_currencies(text, found):
    assert {currency.name: sign for currency, sign in currencies_in(text).items()} == found


@pytest.mark.parametrize(
    ("constant", "text"),
    [
        (3, "How many feet are in 15 yd?"),
        (6, "A dice is rolled. What is the chance of a 2?"),
        (10, "What digit is in the tens place?"),
        (14, "She is away for a fortnight."),
        (31, "It rained on every day of March."),
        (52, "A card is drawn from a deck."),
        (540, "Four angles of a pentagon are given."),
        (1000, "Round it to the nearest thousand."),
        (10_000, "How many hectares is that?"),
    ],
)
def test_a_constant_is_implied_only_by_its_cue(constant, text):
    assert is_implied(Fraction(constant), text)
    assert not is_implied(Fraction(constant), "Ann has some pens.")
