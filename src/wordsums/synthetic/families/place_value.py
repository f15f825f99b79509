"""Place value and rounding."""

from fractions import Fraction

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.term import ONE, TEN, Term, call, constant
from wordsums.synthetic.words import listed

_PLACES = {1: "one", 10: "ten", 100: "hundred", 1000: "thousand", 10**4: "ten thousand", 10**5: "hundred thousand"}
_DECIMAL_PLACES = {1: "tenth", 2: "hundredth", 3: "thousandth"}
# A fact with a gap for a count, and the most that is plausible.
_COUNTS = [
    ("a school has # students", 900),
    ("a book has # pages", 700),
    ("a library has # books", 60_000),
    ("a farm has # sheep", 3000),
    ("there were # fans at a game", 80_000),
    ("a town has # people", 99_000),
    ("a city has # people", 999_000),
    ("a museum had # visitors last year", 900_000),
    ("a mountain is # meters high", 6000),
    ("a plane flew # miles", 7000),
    ("a bakery sold # rolls last week", 4000),
]


def _number_to_read(d: StoryBuilder) -> Term:
    """A number with as many digits as the grade reads, or a few less, and no digit twice."""
    most = len(str(d.course.largest_read - 1)) if d.grade > 1 else 2
    digits = d.rng.sample("0123456789", d.pick([most, max(min(most, 4), most - 1), max(min(most, 4), most - 2)]))
    d.need(digits[0] != "0")
    return d.given(int("".join(digits)))


def _places_of(number: Term) -> list[int]:
    return [place for place in _PLACES if place <= number.value]


@family("place-value", 1, 4, weight=3)
def digits_of_number(d: StoryBuilder) -> None:
    """A number's digits, what they are worth, and so much more or less."""
    (who,) = d.people(1)
    number = _number_to_read(d)
    d.need(d.grade != 3 or number.value > 100)
    for place in d.some(_places_of(number), 2):
        digit, at = int(number) // place % 10, f"the {_PLACES[place]}s [place|column]"
        d.pose(
            call("digit", number, constant(place)),
            f"[what|which] digit is in {at} of {number}?",
            f"{who} writes the number {number}. [what|which] digit is in {at}?",
            f"[what is|write down] the {_PLACES[place]}s digit of {number}",
        )
        if d.grade > 1 and digit and place > 1:
            d.pose(
                call("place_value", number, constant(digit)),
                f"[what is|write|find] the value of the [digit|] {digit} in {number}",
                f"in the number {number}, what is the [digit|] {digit} worth",
                f"{who}'s ticket number is {number}. what is the value of the digit {digit}",
            )
    step = d.given(d.pick([place for place in _places_of(number) if place > 1]))
    d.pose(number + step, f"what [number|] is {step} more than {number}", f"write the number {step} more than {number}")
    d.pose(number - step, f"what [number|] is {step} less than {number}", f"find {step} less than {number}")


@family("place-value", 1, 4, weight=2)
def number_from_parts(d: StoryBuilder) -> None:
    """A number built from its hundreds, tens and ones, or from digit cards."""
    (who,) = d.people(1)
    places = {1: [10, 1], 2: [100, 10, 1], 3: [100, 10, 1]}.get(d.grade, [1000, 100, 10, 1])
    for chosen in (places, d.some(places, len(places)) if d.grade > 2 else places[-2:], places[:: len(places) - 1]):
        digits = [constant(digit) for digit in d.rng.sample(range(2, 10), len(chosen))]
        parts = [digit if place == 1 else digit * constant(place) for digit, place in zip(digits, chosen, strict=True)]
        words = listed(f"{digit} {_PLACES[place]}s" for digit, place in zip(digits, chosen, strict=True))
        d.pose(
            sum(parts[1:], parts[0]),
            f"what number [has|is made of|is the same as] {words}",
            f"{who} makes a number with {words}. what is {who.his} number",
            f"write the number that has {words}",
        )
    if d.grade > 1:
        cards = [constant(digit) for digit in d.rng.sample(range(1, 10), len(places))]
        has, make = f"{who} has the digit cards {listed(cards)}", f"number {who.he} can make using each card once"
        d.pose(call("largest_number", *cards), f"{has}. what is the [largest|greatest|biggest] {make}")
        d.pose(call("smallest_number", *cards), f"{has}. what is the [smallest|least] {make}")


@family("place-value", 5, 5)
def decimal_digits(d: StoryBuilder) -> None:
    """The digits after a decimal point, and multiplying or dividing by a power of ten."""
    digits = d.rng.sample("123456789", 5)
    number = d.exactly(Fraction(int("".join(digits[: d.pick([4, 5])])), 1000))
    for place, word in _DECIMAL_PLACES.items():
        at = call("digit", number, ONE / constant(10**place))
        d.pose(at, f"[what|which] digit is in the {word}s place of {number}?", f"write the {word}s digit of {number}")
    digit, power = constant(int(d.pick(number.text[-3:]))), d.given(d.pick([10, 100, 1000]))
    d.pose(call("place_value", number, digit), f"[what is|write] the value of the digit {digit} in {number}")
    d.pose(number * power, f"what number is {power} times as large as {number}", f"multiply {number} by {power}")


def _nearest(d: StoryBuilder, place: int) -> str:
    return f"to the nearest {d.pick([_PLACES[place], _PLACES[place], f'{place:,}'])}"


@family("rounding", 3, 4, weight=3)
def round_whole_number(d: StoryBuilder) -> None:
    """A count, or a bare number, to the nearest ten, hundred or more."""
    fact, most = d.pick(_COUNTS)
    d.need(d.grade == 3 or most > 1000, most <= 10 * d.course.largest_read)
    most = min(most, d.course.largest_read - 1)
    number, is_told = d.number(most // 8, most), d.chance(0.55)
    subject = "[this|that] number" if is_told else number.text
    if is_told:
        d.say(fact.replace("#", number.text))
    for place in _places_of(number)[1:]:
        if number.value % place:
            to = _nearest(d, place)
            d.pose(
                call("round", number, constant(place)), f"round {subject} {to}", f"what is {subject} [rounded|] {to}"
            )
    d.aside(number + TEN, f"what is 10 more than {subject}")


@family("rounding", 3, 4)
def estimate(d: StoryBuilder) -> None:
    """A sum or a difference, estimated by rounding first."""
    place = d.pick([10, 100] if d.grade == 3 else [100, 1000])
    two, one = sorted((d.number(place + 1, max(5 * place, 150)) for _ in range(2)), key=int)
    d.need(one.value % place > 0, two.value % place > 0)
    seller, things = d.pick([("a theater", "tickets"), ("a bakery", "rolls"), ("a farm", "eggs"), ("a store", "cards")])
    d.say(f"{seller} sold {one} {things} in May and {two} in June")
    first, second = (call("round", number, constant(place)) for number in (one, two))
    rounding = f"round each number {_nearest(d, place)} to estimate"
    d.pose(first + second, f"{rounding} [the total|how many {things} it sold in all].")
    d.pose(first - second, f"{rounding} how many more {things} it sold in May than in June.")
    d.aside(one + two, f"exactly how many {things} did it sell in all")


@family("rounding", 5, 5, weight=2)
def round_decimal(d: StoryBuilder) -> None:
    """A measurement, or a bare decimal, to fewer places."""
    fact, low, high = d.pick(
        [
            ("a puppy weighs # kilograms", 2, 9),
            ("a runner finished a race in # seconds", 11, 59),
            ("a trail is # kilometers long", 2, 25),
            ("a tank holds # liters", 20, 90),
        ]
    )
    number, is_told = d.decimal(low, high, 3), d.chance(0.5)
    subject = "this number" if is_told else number.text
    if is_told:
        d.say(fact.replace("#", number.text))
    rounds = f"[round {subject}|what is {subject} rounded] to"
    d.pose(call("round", number, ONE), f"{rounds} the nearest whole number")
    for places, words in ((1, "[1|one] decimal place"), (2, "[2|two] decimal places")):
        nearest = f"the nearest {_DECIMAL_PLACES[places]}"
        rounded = call("places", number, constant(places))
        if rounded.value * 10**places % 10 or not d.is_for_pupils:
            d.pose(rounded, f"{rounds} {nearest}", f"{rounds} {words}")
