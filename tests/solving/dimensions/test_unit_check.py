import random
from fractions import Fraction

import pytest

from wordsums.expression import format_equation, parse_equation, root_of
from wordsums.solving.dimensions import check_units
from wordsums.text import read
from wordsums.text.alignment import align
from wordsums.text.asked import asked_for
from wordsums.units.scales import conversions
from wordsums.units.table import UNITS


def checked(text, equation):
    reading = read(text)
    return check_units(align(parse_equation(equation), reading), reading, asked_for(reading))


@pytest.mark.parametrize(
    ("text", "equation", "repaired", "unit"),
    [
        ("A bag weighs 250 g. What is the mass of 6 bags in kg?", "250 * 6", "250 * 6 / 1000", "kg"),
        ("Tom has £3. He finds 50p. How much money has he now?", "3 + 50", "3 + 50 / 100", "pounds"),
        ("It goes 240 km in 30 minutes. What is its speed in km per hour?", "240 / 30", "240 / (30 / 60)", "km/h"),
        ("It goes at 72 km/h. What is its speed in m/s?", "72", "72 * 1000 / 3600", "m/s"),
        ("It goes at 80 km/h for 45 minutes. How far does it go?", "80 * 45", "80 * 45 / 60", "km"),
        (
            "Find the interest on $3,000 at 2.5% a year for 4 months.",
            "3000 * 2.5 / 100 * 4",
            "3000 * 2.5 / 100 * 4 / 12",
            "dollars",
        ),
        ("A jug holds 2 l. How many 300 ml mugs does it fill?", "floor(2 / 300)", "floor(2 * 1000 / 300)", "mugs"),
        ("She reads 20 pages a day. How many pages does she read in 3 weeks?", "20 * 3", "20 * 3 * 7", "pages"),
        ("9 of 36 beads are red. What percent are red?", "9 / 36", "9 / 36 * 100", "percent"),
        ("Write 7/20 as a percent.", "[7/20]", "[7/20] * 100", "percent"),
        ("It took 1 hour 40 minutes. How many minutes was that?", "1 + 40", "1 * 60 + 40", "minutes"),
        ("A mat is 80 cm by 50 cm. Find its area in m².", "80 * 50", "80 * 50 / 10000", "m²"),
        ("Is 200 minutes more than 3 hours?", "200 > 3", "200 > 3 * 60", None),
        ("Find the ratio of 50 cm to 2 m.", "ratio(50, 2)", "ratio(50, 2 * 100)", None),
        (
            "A nap from 1:00 lasts 2 hours. When does it end?",
            "clock(@1:00 + 2)",
            "clock(@1:00 + 2 * 60)",
            None,
        ),
        ("Find the mean of 2 kg, 900 g and 700 g.", "mean(2, 900, 700)", "mean(2 * 1000, 900, 700)", "g"),
        (
            "Al ran 2 km and Bo ran 900 m. Who ran farther?",
            'greatest("Al": 2, "Bo": 900)',
            'greatest("Al": 2 * 1000, "Bo": 900)',
            None,
        ),
    ],
)
def test_a_missing_conversion_is_written_in(text, equation, repaired, unit):
    check = checked(text, equation)
    assert (check.is_repaired, check.fault, check.unit) == (True, None, unit)
    assert format_equation(check.equation) == format_equation(parse_equation(repaired))
    again = checked(text, repaired)
    assert (again.is_repaired, again.is_confirmed) == (False, True)


@pytest.mark.parametrize(
    ("text", "equation", "fault"),
    [
        ("He has $9 and buys 5 kg of figs. How much money is left?", "9 - 5", "unlike_units"),
        ("A $40 coat is 25% off. What does it cost?", "40 - 25", "unlike_units"),
        ("A bag weighs 250 g. What is the mass of 6 bags in kg?", "250 * 6 * 1000", "unlike_units"),
        ("A bag weighs 250 g. What is the mass of 6 bags in kg?", "250 * 6 / 100", "unlike_units"),
        ("She rides 15 km every hour. How long does she take to ride 45 km?", "45 * 15", "wrong_dimension"),
        ("A rug is 9 m long and 4 m wide. What is its area?", "9 + 4", "wrong_dimension"),
        ("A pen costs $3. How many pens can she buy with $15?", "15 * 3", "wrong_dimension"),
    ],
)
def test_a_misfit_is_faulted(text, equation, fault):
    check = checked(text, equation)
    assert (check.fault, check.is_repaired, check.is_confirmed) == (fault, False, False)


@pytest.mark.parametrize(
    ("text", "equation"),
    [
        ("On 3 days he ran 5 km each time. How far did he run?", "3 * 5"),
        ("A ship sails 28 km every hour. How far does it sail in a day?", "28 * 24"),
        ("A pool is 25 m long, 12 m wide and 2 m deep. How far is it round the edge?", "2 * (25 + 12)"),
        ("He runs for 60 days, 30 minutes a day. How many hours does he run?", "60 * 30 / 60"),
        ("He tutors 6 hours a week. How many hours does he tutor in 6 weeks?", "6 * 6"),
        ("She skates 90 minutes a day on 4 days. How many hours a week does she skate?", "90 * 4 / 60"),
        ("A mat is 23 cm by 16 cm. How much floor does it cover?", "23 * 16"),
        ("A tank has 90 gallons and loses 30 an hour. How many are left after 2 hours?", "90 - 30 * 2"),
        ("She makes monthly payments over 4 years, $960 in all. How much is paid each year?", "960 / 4"),
        ("A strip is 40 yards long and three rows wide. How many 5-foot rolls make a row?", "40 * 3 / 5"),
        ("She has 3 dimes and 4 nickels. How many coins has she?", "3 + 4"),
        ("Use 5 miles = 8 km. How many km is 45 miles?", "45 / 5 * 8"),
        ("On a map 1 cm stands for 5 km. How many km is a road of 7 cm?", "7 * 5"),
        ("A £3,600 sofa has £540 off, and a lamp has 5% off. What is the sofa's rate of discount?", "540 / 3600 * 100"),
        ("A drink has 80 calories. He has it 4 days a week. How many calories a week is that?", "80 * 4"),
    ],
)
def test_a_right_equation_stands(text, equation):
    check = checked(text, equation)
    assert (check.fault, check.is_repaired) == (None, False)


@pytest.mark.parametrize(
    ("text", "equation"),
    [
        ("She earns $9 an hour. How much does she earn in 5 days?", "9 * 5"),
        ("She earns $90 a day at work. How much does she earn in 3 weeks?", "90 * 3"),
        ("A bus pass is $9 a day. What does it cost for 3 months?", "9 * 3"),
        ("He walks 3 miles and then 5 km. How far does he walk?", "3 + 5"),
        ("A cat is 3 kg 250 g and a kitten is 900 g. How much heavier is the cat?", "3 - 900"),
    ],
)
def test_a_doubtful_conversion_is_not_made(text, equation):
    check = checked(text, equation)
    assert (check.is_repaired, check.is_confirmed) == (False, False)


@pytest.mark.parametrize(
    ("text", "equation", "unit"),
    [
        ("A rug is 9 cm long and 4 cm wide. What is its area?", "9 * 4", "cm²"),
        ("A plant is 10 cm tall and grows 3 cm each week. How long until it is 40 cm?", "(40 - 10) / 3", "weeks"),
        ("A tank of 2 litres loses 250 ml. How much is left?", "2 * 1000 - 250", "ml"),
        ("He has 64 runs after 9 overs, and hits 18 runs. What is his score now?", "64 + 18", "runs"),
        ("She eats 3 of 8 slices. What fraction is left?", "(8 - 3) / 8", None),
    ],
)
def test_the_answer_has_the_unit_that_its_equation_gives(text, equation, unit):
    assert checked(text, equation).unit == unit


def test_a_repaired_sum_is_the_true_amount_in_any_units():
    rng = random.Random(0)
    measured = [unit for unit in UNITS if unit.measure in ("length", "mass") or unit.name.endswith("litres")]
    pairs = conversions(unit for unit in measured if not unit.is_rare)
    for _ in range(150):
        large, small, *_ = rng.choice(pairs)
        first, second, wanted = *rng.sample((large, small), 2), rng.choice((large, small))
        a, b = rng.sample((13, 17, 19, 23, 37, 41, 350), 2)
        text = f"Al has {a} {first.name} and Bo has {b} {second.name}. How many {wanted.name} have they in all?"
        check = checked(text, f"{a} + {b}")
        assert root_of(check.equation) * wanted.size == a * first.size + b * second.size, text
        assert not check_units(check.equation, read(text), asked_for(read(text))).is_repaired


def test_any_equation_gets_a_verdict_and_changes_only_when_repaired():
    rng = random.Random(0)
    text = "It goes 45 km in 35 minutes, uses 7 litres a day at $3 a litre, and carries 250 g. What is the cost in ¢?"

    def expression(depth):
        if not depth or rng.random() < 0.2:
            return rng.choice(["45", "35", "7", "3", "250", "60", "100", "2", "x"])
        form = rng.choice(["({} + {})", "({} - {})", "({} * {})", "({} / {})", "max({}, {})", "ceil({} / {})"])
        return form.format(expression(depth - 1), expression(depth - 1))

    verdicts = set()
    for _ in range(400):
        equation = align(parse_equation(f"x = {expression(2)}"), reading := read(text))
        check = check_units(equation, reading, asked_for(reading))
        assert (check.equation != equation) == check.is_repaired
        assert not (check.fault and check.is_confirmed)
        verdicts.add(check.fault or check.is_repaired)
    assert verdicts == {"unlike_units", "wrong_dimension", True, False}


def test_an_equation_in_x_is_repaired_on_either_side():
    check = checked(
        "A 2 m rope is cut. A piece is 30 cm longer than the rest. How many cm is the rest?", "x + x + 30 = 2"
    )
    assert root_of(check.equation) == Fraction(85)
