"""The label language beyond arithmetic."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsums.errors import EquationError, UsageError
from wordsums.expression import (
    TRAVERSALS,
    Answer,
    answer_of,
    format_equation,
    from_symbols,
    parse_equation,
    steps,
    to_symbols,
)
from wordsums.expression.forms import equivalent_forms
from wordsums.expression.matching import same_answer
from wordsums.expression.normal import normal_form
from wordsums.expression.operators import OPERATORS, THROUGH
from wordsums.inference.grammar import Grammar, Place
from wordsums.inference.notation import label_symbols
from wordsums.inference.vocabulary import SYMBOLS, Word

LABELS = [
    ("2 ^ 3 ^ 2 - (-3) ^ 2 + -2 ^ 2", "number", "499"),
    ("sqrt(0.25) + cbrt(-27) + abs(1 - 8)", "number", "9/2"),
    ("gcd(12, 18, 27) + lcm(2, 3, 4) + floor(7 / 2) * ceil(7 % 4 / 2)", "number", "21"),
    ("round(8250, 100) + round(-25, 10)", "number", "8270"),
    ("places(2.675, 2)", "number", "67/25"),
    ("significant(0.04736, 2)", "number", "47/1000"),
    ("place_value(4736, 7) + digit(4.73, 1 / 10)", "number", "707"),
    ("largest_number(3, 8, 1) + smallest_number(3, 0, 1)", "number", "934"),
    ("min(4, 2, 9) + max(4, 2, 9) + range(4, 2, 9)", "number", "18"),
    ("mean(1, 2, 6) + median(9, 1, 4, 2) + mode(5, 1, 5)", "number", "11"),
    ("nearest(500, 480, 530, 495)", "number", "495"),
    ("next(2, 5, 8) + next(81, 27, 9) + next(1, 4, 9, 16)", "number", "39"),
    ("term(10, 2, 5, 8) + term(6, 1, 3, 6, 10)", "number", "50"),
    ("sum(digits(4072)) + count(those(prime, between(23, 41)))", "number", "16"),
    ("count(those(and(even, above(2)), from_to(1, 6))) / 6", "number", "1/3"),
    ("count(those(below(0), 1, 2))", "number", "0"),
    ("those(not(multiple_of(3)), 9, 14, 27)", "number", "14"),
    ("x + y = 20; 4 * x + 2 * y = 56", "number", "8"),
    ("y = 3 * z; y - z = 10; x = y + z", "number", "20"),
    ("x / y = 2 / 3; x + y = 35", "number", "14"),
    ("x ^ 2 = 49", "number", "7"),
    ("until(@7:45, @13:30) + until(@11:30, @1:15) + until(@21:30, @6:45)", "number", "1005"),
    ('days("28 Dec", "January 3rd") + days("Feb 27, 2024", "1 March") + days_in("April")', "number", "39"),
    ('roman("XCIV") + letters("BANANA") + vowels("BANANA") + occurrences("n", "BANANA")', "number", "105"),
    ("clock(@23:45 + 35)", "time", "0:20"),
    ("clock(@12:15 - (1 * 60 + 40))", "time", "10:35"),
    ("20 >= 3 * 6.75", "yes_no", "no"),
    ("3 <= 3", "yes_no", "yes"),
    ("3 < 3", "yes_no", "no"),
    ("4 > 3", "yes_no", "yes"),
    ("91 % 7 == 0", "yes_no", "yes"),
    ("is(factor_of(24), 16)", "yes_no", "no"),
    ("is(cube, 64)", "yes_no", "yes"),
    ('greatest("Mia": [1/3], "Leo": [1/6])', "choice", "Mia"),
    ('least("Shop A": 80 * 2, "Shop B": 150)', "choice", "Shop B"),
    ("compare(3 * 4, 15)", "choice", "<"),
    ("parity(37)", "choice", "odd"),
    ("primality(91)", "choice", "composite"),
    ("to_roman(1994)", "choice", "MCMXCIV"),
    ('weekday("Monday", -3)', "choice", "Friday"),
    ('month("Nov", 5)', "choice", "April"),
    ('date("25 March", 14)', "choice", "8 April"),
    ("ratio(20, 15)", "ratio", "4:3"),
    ("ratio(0.5, [3/4], 2)", "ratio", "2:3:8"),
    ("divmod(37, 5)", "quotient_remainder", "7 r 2"),
    ("ascending(3.4, 0.34, -2)", "list", "-2, 0.34, 3.4"),
    ("descending([2/3], [3/4])", "list", "3/4, 2/3"),
    ("factors(12)", "list", "1, 2, 3, 4, 6, 12"),
    ("primes(60)", "list", "2, 2, 3, 5"),
    ("those(odd, multiples(7, 5))", "list", "7, 21, 35"),
    ("those(square, those(composite, 1, 4, 6, 9))", "list", "4, 9"),
    ("next_terms(2, 5, 10, 15)", "list", "20, 25"),
    ("x + y = 84; x - y = 18; both(x, y)", "list", "51, 33"),
]
every_label = pytest.mark.parametrize("label", [label for label, _, _ in LABELS])


@pytest.mark.parametrize(("label", "kind", "value"), LABELS)
def test_a_label_gives_its_answer(label, kind, value):
    answer = answer_of(parse_equation(label))
    assert (answer.kind, answer.value) == (kind, value)
    assert Answer.from_value(kind, value) == answer


def test_the_labels_above_use_every_operator():
    assert {name for label, _, _ in LABELS for name in parse_equation(label).operators} == OPERATORS.keys() - {THROUGH}


@every_label
def test_printing_and_rearranging_keep_the_answer(label):
    equation = parse_equation(label)
    forms = [parse_equation(format_equation(equation)), *equivalent_forms(equation, 6)]
    assert {answer_of(form) for form in forms} == {answer_of(equation)}
    assert steps(equation)
    assert normal_form(equation) == normal_form(parse_equation(label))


@every_label
@pytest.mark.parametrize("traversal", TRAVERSALS)
def test_each_traversal_comes_back_and_obeys_the_grammar(label, traversal):
    equation = parse_equation(label)
    assert from_symbols(to_symbols(equation, traversal), traversal) == equation
    symbols = [*SYMBOLS, Word(0, (0, 1)), *equation.numbers]
    grammar, place = Grammar(traversal, symbols), Place()
    for symbol in label_symbols(equation, traversal):
        for number in [symbols.index(symbol)] if symbol in symbols else [len(SYMBOLS)] * 2:
            assert not place.is_finished
            assert grammar.allowed([place])[0, number]
            place = grammar.advance(place, number)
    assert place.is_finished


@pytest.mark.parametrize(
    ("label", "cause"),
    [
        ("9 ^ 9 ^ 9", "too large"),
        ("sqrt(2)", "irrational"),
        ("sqrt(-4)", "imaginary"),
        ("mode(1, 2)", "no single mode"),
        ("next(1, 2, 7)", "no constant difference"),
        ("place_value(77, 7)", "once"),
        ("digit(123, 7)", "power of ten"),
        ("from_to(1, 10 ^ 20)", "more than 1,000"),
        ("factors(10 ^ 20)", "can be factored"),
        ("those(even, 1, 3)", "empty list"),
        ('greatest("A": 1, "B": 1)', "tie"),
        ('date("31 April", 1)', "not a date"),
        ("x + y = 2; 2 * x + 2 * y = 4", "no single solution"),
        ("x * y = 2; x = y", "linear"),
        ("x + y = 2", "two unknowns"),
        ("1 + ratio(1, 2)", "where a number should be"),
        ("round(1)", "cannot take 1"),
        ("1 < 2 < 3", "where a number should be"),
    ],
)
def test_a_label_without_an_answer_says_why(label, cause):
    with pytest.raises(EquationError, match=cause):
        answer_of(parse_equation(label))


@given(st.lists(st.sampled_from([*SYMBOLS[2:], "7", "0", "[1/2]", '"May 3"', "@1:00", "(", ")", ","]), max_size=9))
def test_any_symbols_give_an_answer_or_a_cause(symbols):
    try:
        assert answer_of(parse_equation(" ".join(symbols))).value
    except EquationError as error:
        assert str(error).endswith(".")


@given(st.integers(-20, 20), st.integers(-20, 20), st.lists(st.integers(-9, 9), min_size=4, max_size=4))
def test_a_system_gives_back_the_numbers_that_it_was_made_from(x, y, coefficients):
    a, b, c, d = coefficients
    if a * d != b * c:
        label = f"{a} * x + {b} * y = {a * x + b * y}; {c} * x + {d} * y = {c * x + d * y}; both(x, y)"
        assert answer_of(parse_equation(label)).numbers == (x, y)


@pytest.mark.parametrize(
    ("kind", "answer", "key", "is_same"),
    [
        ("time", "19:20", "7:20", True),
        ("time", "0:20", "12:20", True),
        ("time", "19:20", "7:21", False),
        ("choice", "the 18-ounce box", "18 ounce", True),
        ("choice", "Alice", "Ali", False),
        ("ratio", "4:3", "3:4", False),
        ("list", "1/2, 3", "0.5, 3", True),
        ("list", "1, 2", "1, 2, 3", False),
    ],
)
def test_when_two_answers_are_the_same(kind, answer, key, is_same):
    assert same_answer(Answer.from_value(kind, answer), Answer.from_value(kind, key)) == is_same


@pytest.mark.parametrize(("kind", "value"), [("number", "1, 2"), ("time", "25:00"), ("yes_no", "maybe"), ("sum", "1")])
def test_a_value_that_is_not_of_its_kind_is_refused(kind, value):
    with pytest.raises(UsageError, match="not an answer"):
        Answer.from_value(kind, value)
