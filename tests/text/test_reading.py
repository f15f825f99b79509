from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsums import UnreadableError
from wordsums.solving.screening import reason_to_decline, reason_to_decline_question
from wordsums.text import read
from wordsums.text.asked import asked_for
from wordsums.text.parts import split_parts
from wordsums.text.sentences import sentences

AMOUNTS = [
    ("We saw 4, 17 and 230 gulls.", "4 17 230"),
    ("It sold 2,480,115 copies at $1,049.95.", "2480115 1049.95"),
    ("The land cost ₹12,75,000 and the well Rs.9,500/-.", "1275000 9500"),
    ("The vat holds 7 250 litres, the tank 12\u202f000.", "7250 12000"),
    ("Stir in .25 kg, 2/5 cup and 3 1/4 spoons.", "1/4 2/5 13/4"),
    ("Cut 1¾ m, 5 ½ m, ⅔ m and 3⁄7 m.", "7/4 11/2 2/3 3/7"),
    ("A 2-1/2 inch nail and 4 and 1/2 inches of wire.", "5/2 9/2"),
    ("It went from -4°C to −12°C, then to minus two.", "-4 -12 -2"),
    ("What is 9 - 4, 9-4, 9 -4 or nine minus four?", "9 4 9 4 9 4 9 4"),
    ("Thirty-six hens, sixty two ducks and three hundred and nine geese.", "36 62 309"),
    ("We printed nine thousand, two hundred leaflets for a thousand homes.", "9200 1000"),
    ("Buy two dozen pens, a dozen pads and half a dozen files.", "24 12 6"),
    ("He baked one and a half dozen buns, then a half dozen more.", "18 6"),
    ("Bo ran twice as far, and Cy half as far.", "2 1/2"),
    ("Three fifths are red, a third of them are big, and one-tenth are torn.", "3/5 1/3 1/10"),
    ("It takes four and three quarters hours.", "19/4"),
    ("She has three quarters, two dimes and a quarter.", "3 2"),
    ("Two third graders won on the fifth day.", "2"),
    ("About 1.2 million trees, half a million shrubs and 4 crore seeds.", "1200000 500000 40000000"),
    ("The fund has 2 lakh 50 thousand rupees.", "250000"),
    ("A 3kg bag, a 90p stamp, a 40-seat bus at 55km/h.", "3 90 40 55"),
    ("The rug covers 6 m² and the box holds 20 cm<sup>3</sup>.", "6 20"),
    ("Nobody but no one saw the red one; each one cost 5 and one cost 7.", "5 1 7"),
    ("One day, a baker sold one cake.", "1"),
    ("Take a forty second rest, then one second more.", "40 1"),
    ("In 1998 the town had 1998 homes.", "1998"),
    ("Room 14 has 28 desks for a Year 3 class.", "28"),
    ("Each day 12 vans come, and in the room 5 people wait.", "12 5"),
    ("At 7 pm on 3rd May, and at 10:15 on 2024-06-01, we had 8 guests.", "8"),
    ("Mix them in the ratio 3:10.", "3 10"),
    ("7. A crate has 15 melons.", "15"),
    ("Question 12: A crate has 15 melons.", "15"),
    ("2.5 kg of rice costs R40.", "5/2 40"),
    ("<p>Ann&nbsp;has <b>1,200</b>&#160;beads.</p><p>She loses 35.</p>", "1200 35"),
    (r"Eat \(\frac{3}{4}\) of $2\frac{1}{2}$ pies for \$5.", "3/4 5/2 5"),
    ("Pens cost $3 and pads cost $4.", "3 4"),
    ("Eat <sup>2</sup>&frasl;<sub>3</sub> of ３０ nuts.", "2/3 30"),
    ("Buy 3 250 ml cans and forty five-cent stamps.", "3 250 40 5"),
    ("The prize is $2k, the fund £1.5m, and the track 400m.", "2000 1500000 400"),
    ("From 2011 to 2019 the herd grew by 35.", "35"),
    ("By 2040, at six o'clock, 2000 to 2050 birds will come.", "2000 2050"),
    ("HE HAS TWENTY ONE NUTS\nAND A DOZEN FIGS", "21 12"),
]


@pytest.mark.parametrize(("text", "values"), AMOUNTS)
def test_amounts(text, values):
    reading = read(text)
    assert [q.value for q in reading.quantities if q.kind == "amount"] == [Fraction(v) for v in values.split()]
    assert reading.fault is None


def test_kinds_and_spans_refer_to_the_text_as_given():
    text = "<p>3) In 2019, on her 8th birthday (04/05/2019) at 4:30, Bus 9 took 1&nbsp;200 fans &amp; 2½ kg.</p>"
    assert [(q.text, q.kind) for q in read(text).quantities] == [
        ("3", "label"),
        ("2019", "year"),
        ("8th", "ordinal"),
        ("04/05/2019", "date"),
        ("4:30", "time"),
        ("9", "label"),
        ("1&nbsp;200", "amount"),
        ("2½", "amount"),
    ]


PIECES = ["1", "20", "000", ",", ".", "/", ":", "-", " ", " ", "half", "a", "and", "one", "dozen", "third", "½", "$"]
PIECES += ["<b>", "&nbsp;", r"\frac{1}{2}", "²", "million", "?", "(a)", "(b)", "How many", "May", "th", "\n", "İ"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30))
def test_any_text_is_read_or_refused(text):
    try:
        reading = read(text)
    except UnreadableError:
        return
    assert all(q.text == text[q.start : q.end] != "" for q in reading.quantities)
    assert [q.start for q in reading.quantities] == sorted(q.start for q in reading.quantities)
    assert all(len(part.text) == len(text) for part in split_parts(reading))
    asked_for(reading)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("What is 3e5 divided by 2?", "3e5"),
        ("A jug holds 4,5 litres. How much do 2 hold?", "4,5"),
        ("What is 3/0 of 12?", "zero"),
        ('<img src="a.png"> How many of the 9 dots are red?', "picture"),
        ("Use the diagram below. How long are 2 sides?", "picture"),
        ("Anna hat 12 Äpfel und verschenkt 5 davon. Wie viele Äpfel bleiben übrig?", "English"),
        ("小明有12个苹果，吃了5个。还剩几个？", "English"),
        ("What is the sum of " + ", ".join(map(str, range(61))) + "?", "limit is 60"),
        ("Ravi has 9 kites. He makes 4 more.", "no question"),
    ],
)
def test_reasons_to_decline(text, cause):
    reading = read(text)
    assert cause in (reason_to_decline(reading) or reason_to_decline_question(reading)).text


@pytest.mark.parametrize(
    "text",
    [
        "Mia had 9 figs and ate 2. She has ___ left.",
        "mia had 9 figs and ate 2 how many are left",
        "48 ÷ 6",
        "Share 48 sweets among 6 children.",
        "Mia had 9 figs and ate 2. The number left is",
        "Mia had 9 figs and ate 2. Can you work out how many are left?",
    ],
)
def test_ways_to_ask(text):
    assert (reason_to_decline(read(text)) or reason_to_decline_question(read(text))) is None


@pytest.mark.parametrize(("text", "cause"), [("a" * 2001, "2,000"), ("9" * 31, "30 digits"), ("5\x00", "binary")])
def test_limits(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(text)


def test_sentences_keep_titles_and_abbreviations():
    text = "Mrs. Rao paid Rs. 40 for 3 lb. of figs. She ate 1.5 lb. How much is left?"
    assert [text[start:end] for start, end in sentences(text)] == [
        "Mrs. Rao paid Rs. 40 for 3 lb. of figs.",
        "She ate 1.5 lb.",
        "How much is left?",
    ]


@pytest.mark.parametrize(
    ("text", "unit", "is_count"),
    [
        ("He has 5 red cars. How many more toy cars does he need?", "toy cars", True),
        ("She ran 5 km. How many metres did she run?", "metres", False),
        ("A tin is 400 g. What do 15 weigh in kilograms?", "kilograms", False),
        ("A pen costs $2. How much do 4 cost?", "dollars", False),
        ("A pen costs 75p and a pad £2. How much do both cost?", None, False),
        ("It was 87 cm tall and grew 6 cm. How tall is it now?", "cm", False),
        ("9 of 36 are red. What percent are red?", "percent", False),
        ("She had 9 figs and ate 2. How many are left?", "figs", True),
        ("What is 9 divided by 2?", None, False),
        ("We carry 4 packs for 9 miles. How much do the packs weigh?", None, False),
        ("We saw 4 ants and 9 bees. How many ants and bees is that?", None, True),
    ],
)
def test_what_is_asked(text, unit, is_count):
    asked = asked_for(read(text))
    assert (asked.unit, asked.is_count) == (unit, is_count)
