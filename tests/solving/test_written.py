import random
from fractions import Fraction

import pytest

from wordsums.solving.writing import written
from wordsums.text import read
from wordsums.text.asked import asked_for
from wordsums.units.table import SPELLINGS


@pytest.mark.parametrize(
    ("text", "value", "unit", "shown"),
    [
        ("A bun is £1.30. What do 2 cost?", "2.6", "pounds", "£2.60"),
        ("A hat is 5 dollars. What do 5 cost?", "25", "dollars", "$25"),
        ("A bun is 17p. What do 5 cost?", "85", "pence", "85p"),
        ("A bun is 70p. What do 5 cost?", "350", "pence", "£3.50"),
        ("A bun is 70p. How many pence do 5 cost?", "350", "pence", "350p"),
        ("A bat is Rs 600. What do 2 cost?", "1200", "rupees", "Rs 1,200"),
        ("A bat is 600 shillings. What do 2 cost?", "1200", "shillings", "1,200 shillings"),
        ("3 share $10. How much does each get?", "10/3", "dollars", "about $3.33"),
        ("He has $5 and spends $25. What is his balance?", "-20", "dollars", "-$20"),
        ("A cat weighs 3 pounds. What do 2 weigh?", "6", "pounds", "6 pounds"),
        ("A cat of 3 kg 250 g loses 1600 g. What does it weigh?", "1650", "g", "1 kg 650 g"),
        ("It lasts 135 minutes. How long is it in hours and minutes?", "135", "minutes", "2 hours 15 minutes"),
        ("It runs from 7:45 to 10:00. How long is it?", "135", "minutes", "2 hours 15 minutes"),
        ("It runs from 7:45 to 10:00. How many minutes is it?", "135", "minutes", "135 minutes"),
        ("He walks 1.2 km and 800 m. How far does he go?", "2000", "m", "2 km"),
        ("He walks 400 m, 3 times. How far does he go?", "1200", "m", "1,200 m"),
        ("A jug of 2 litres loses 1500 ml. How much is left?", "1/2", "litres", "500 ml"),
        ("It is 9 cm by 4 cm. What is its area?", "36", "cm²", "36 cm²"),
        ("It goes 960 km in 2 hours. How fast is it?", "480", "km/h", "480 km/h"),
        ("9 of 36 are red. What percent are red?", "25", "percent", "25%"),
        ("One angle is 28°. What is its complement?", "62", "degrees", "62°"),
        ("She has 3 sweets and eats 2. How many sweets are left?", "1", "sweets", "1 sweet"),
        ("She has 3 cookies and eats 2. How many cookies are left?", "1", "cookies", "1 cookie"),
        ("It is 3 feet long, and 2 feet are cut. How many feet are left?", "1", "feet", "1 foot"),
        ("She eats 1/4 and 1/2. What fraction is that?", "3/4", None, "3/4"),
        ("She uses 1 1/4 cups twice. How many cups is that?", "5/2", "cups", "2 1/2 cups"),
        ("Write 3/8 as a decimal.", "3/8", None, "0.375"),
        ("Write 2 1/2 as an improper fraction.", "5/2", None, "5/2"),
        ("Write 0.75 as a fraction.", "3/4", None, "3/4"),
        ("She was born in 2014. In what year will she be 21?", "2035", None, "2035"),
    ],
)
def test_answers_are_written_as_a_teacher_would(text, value, unit, shown):
    assert written(Fraction(value), unit, asked_for(read(text))) == shown


def test_any_jumble_of_unit_words_is_read_and_written():
    rng = random.Random(0)
    words = [*SPELLINGS, *"1 2 1/2 250 per a each in and ___ ? . / ² square Rs R how many What shİllings".split() * 6]  # noqa: SIM905
    units = set()
    for _ in range(300):
        text = " ".join(rng.choices(words, k=12)) + rng.choice([". How many ", ". Find it in "]) + rng.choice(words)
        asked = asked_for(read(text))
        units.add(asked.unit)
        assert "7" in written(Fraction(7), asked.unit, asked), text
    assert len(units) > 20
