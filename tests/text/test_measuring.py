import pytest

from wordsums.text import read
from wordsums.text.asked import asked_for


def described(measure):
    return "/".join(filter(None, (measure.name or measure.noun, measure.per and measure.per.singular)))


@pytest.mark.parametrize(
    ("text", "measures"),
    [
        ("She saves $5 a week for 3 weeks.", ["dollars/week", "weeks"]),
        ("Rice is Rs 40 per kg, and he buys 250g.", ["rupees/kilogram", "g"]),
        ("Sweets are 90p for 100 g.", ["pence", "g"]),
        ("He rides 15 km every hour, and she rides at 12 mph.", ["km/hour", "miles/hour"]),
        ("Each day she reads 20 pages.", ["pages/day"]),
        ("A kilogram of figs costs £3.", ["pounds/kilogram"]),
        ("The rug is 9 by 6 ft, or 54 square feet.", ["ft", "ft", "square feet"]),
        ("It rose by 5°C, or 25%.", ["°C", "percent"]),
        ("He walks for half an hour.", ["hours"]),
        ("Put 5 in the box, and cut 3 in. off.", ["", "in"]),
        ("Her mom put 11 in, along with 6 limes.", ["", "limes"]),
        ("There are 4 toy cars, and 2 of them are red.", ["toy cars", ""]),
        ("It costs 350$, and she has 3 $5 bills.", ["dollars", "", "dollars"]),
        ("He eats 5 m&m's, and 4 chose tennis.", ["", ""]),
        ("Heights (cm): 12, 15, 9. What is the range?", ["cm", "cm", "cm"]),
    ],
)
def test_each_quantity_has_its_measure(text, measures):
    assert [described(quantity.measure) for quantity in read(text).quantities] == measures


def test_the_second_half_of_a_compound_amount_continues_the_first():
    quantities = read("It weighs 3 kg 250 g. She has 40 g, and waits 4 hours and 30 minutes.").quantities
    assert [quantity.measure.continues for quantity in quantities] == [False, True, False, False, True]


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("A rope is 2 m long. How long is half of it? Give your answer in centimetres.", "centimetres"),
        ("A rope is 2 m long. How long is half of it?\nAns: ____ cm", "cm"),
        ("A pen costs 85¢. What do 4 cost? $____", "dollars"),
        ("Convert 85 mm to cm.", "cm"),
        ("It goes 240 km in 3 hours. What is its speed in km per hour?", "km/h"),
        ("He rides 15 km every hour. How long does it take to ride 45 km?", "hours"),
        ("A jug holds 2 litres. How many 250 ml glasses does it fill?", "glasses"),
        ("Amy has 80 roses and sells 5. How many of Mrs. Lee's roses are left?", None),
        ("There are 18 boys in a class of 30. How many are girls?", None),
    ],
)
def test_the_unit_asked_for(text, unit):
    assert asked_for(read(text)).unit == unit


@pytest.mark.parametrize(
    ("text", "is_count"),
    [
        ("A parcel takes 1.4 metres of twine. What number of parcels can be tied with 20.5 metres?", True),
        ("A pen costs $1.50. How many can she buy with $10?", True),
        ("Half of the 9 boys leave. How many boys stay?", True),
        ("He eats 1/2 of a pizza and she eats 1/4 of a pizza. How many pizzas do they eat?", False),
        ("They score 3, 4 and 4 goals. What is the mean number of goals?", False),
        ("Al has 9 and Bo has 2. How many times as many has Al?", False),
        ("A 9 m rope is cut in 2. How many metres is each piece?", False),
    ],
)
def test_what_is_a_count(text, is_count):
    assert asked_for(read(text)).is_count == is_count


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("A kiosk sells 9 day tickets and then 8 more. How many day tickets does it sell?", "day tickets"),
        ("A tank holds 12 litres. How many litre bottles can it fill?", "litre bottles"),
        ("A trip lasts 3 weeks. How many days does it last?", "days"),
    ],
)
def test_a_unit_that_only_describes_the_things_counted_is_not_asked_for(text, unit):
    assert asked_for(read(text)).unit == unit


@pytest.mark.parametrize(
    ("text", "has_units"),
    [("Evaluate 4m - m + 8 when m = 9.", False), ("Solve for g: 3g = 12", False), ("4m + 8 m = ___ m", True)],
)
def test_a_letter_that_stands_for_a_number_is_no_unit(text, has_units):
    assert any(quantity.measure.unit for quantity in read(text).quantities) == has_units


@pytest.mark.parametrize(("question", "is_signed"), [("the difference between them", False), ("their sum", True)])
def test_a_difference_between_signed_numbers_is_not_negative(question, is_signed):
    assert asked_for(read(f"The lows were -39°C and -2°C. Find {question}.")).may_be_negative == is_signed
