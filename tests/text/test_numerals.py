from fractions import Fraction

import pytest

from wordsums.text import read

MATHML = "<math><mn>2</mn> <mfrac><mrow><mn>1</mn></mrow> <mn>2</mn></mfrac></math>"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("It takes an hour and a half, or two hours and a half by bus.", "3/2 5/2"),
        ("Buy a pound and a half of tea and walk a mile and a quarter.", "3/2 5/4"),
        ("A million and a half hens lay a dozen and a half eggs.", "1500000 18"),
        ("Use 2 cups and a half cup, 3 figs and a half of a melon.", "2 1/2 3 1/2"),
        ("It has 15k views, 3M users and 2 bn shares.", "15000 3000000 2000000000"),
        ("Solve 3k + 1 = 7.", "3 1 7"),
        ("She entered a 5K with 40 friends.", "5 40"),
        ("A cup holds point two five litres, a jug one point five.", "1/4 3/2"),
        ("There are 1.200 seats, 1.200.000 fans and 1.250 kg of nuts.", "1200 1200000 5/4"),
        ("Add (–28), −28 and |-7|.", "-28 -28 -7"),
        ("Compare ?/12, x/3, 3n and 2x, if P(x) = 0.45.", "12 3 3 2 9/20"),
        ("Order 5,12,19 and 3,5,12,190.", "5 12 19 3 5 12 190"),
        ("Find the mean of 95 102 98", "95 102 98"),
        ("Find the median of 120 135 150.", "120 135 150"),
        ("Round 123 456 789 and 95 102.", "123456789 95102"),
        ("Write 3 hundreds, 14 tens and 6 ones.", "3 14 6"),
        ("He saves a third and buys quarter-pound burgers.", "1/3 1/4"),
        ("We filled 17 at another house and 8 at a third.", "17 8"),
        ("Work out 6²/4 + 10⁻² + 6 squared.", "6 2 4 10 -2 6"),
        (f"A jug holds {MATHML} litres.", "5/2"),
        ("Aténe, Ōne and Zoë have ten.", "10"),
    ],
)
def test_amounts(text, values):
    reading = read(text)
    assert [q.value for q in reading.quantities if q.kind == "amount"] == [Fraction(v) for v in values.split()]
    assert (reading.fault, reading.doubt) == (None, None)


def test_a_year_in_words_and_an_ordinal_are_operands():
    reading = read("Gran was born in nineteen fifty two, the 4th child.")
    assert [(q.value, q.kind) for q in reading.quantities] == [(1952, "year"), (4, "ordinal")]
    assert [operand.value for operand in reading.operands][:2] == [1952, 4]


def test_an_amount_said_around_its_unit_keeps_its_place_and_is_followed_by_the_unit():
    reading = read("It takes an hour and a half.")
    assert reading.plain == "It takes one and a half hours."
    assert reading.quantities[0].text == "an hour and a half"


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        *[(power, "5^2") for power in ("5²", "5 ^ 2", "5**2", "5<sup>2</sup>", "$5^{2}$", r"\(5^2\)")],
        *[(root, "√49") for root in ("√ 49", "√(49)", "sqrt(49)", r"$\sqrt{49}$")],
        *[(area, "4 cm²") for area in ("4 cm²", "4 cm^2", "4 cm2", "4 cm<sup>2</sup>")],
        ("<math><msup><mn>5</mn><mn>2</mn></msup><mo>&#x2212;</mo><msqrt><mn>49</mn></msqrt></math>", "5^2-√49"),
        ("<m:math><m:mroot><m:mn>27</m:mn><m:mn>3</m:mn></m:mroot></m:math>", "∛27"),
        (r"$\frac{3 + 4}{\sqrt{49}}$", "(3 + 4)/(√49)"),
        ("a<b and c>d", "a<b and c>d"),
    ],
)
def test_notation_has_one_plain_form(written, plain):
    reading = read(f"What is {written}?")
    assert (reading.plain, reading.fault) == (f"What is {plain}?", None)


def test_a_base_and_its_exponent_have_their_own_spans():
    assert [q.text for q in read("5² + 7<sup>3</sup>").quantities] == ["5", "²", "7", "3"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("He buys 12 gross of pens.", "12 gross"),
        ("He lived 3 score years.", "3 score"),
        ("The car cost 5 grand.", "5 grand"),
        ("She ate a couple of figs.", "a couple of"),
        ("What is 5 factorial?", "5 factorial"),
        ("He has umpteen hats.", "umpteen"),
        ("It takes 2 to 3 hours.", "2 to 3"),
        ("We saw 40-odd sheep.", "40-odd"),
        ("The hall has 1.234 seats.", "1.234"),
        ("The sofa costs €1.200.", "1.200"),
    ],
)
def test_a_word_that_changes_a_number_is_a_doubt(text, words):
    assert repr(words) in read(text).doubt


@pytest.mark.parametrize(
    "text",
    [
        "The hall has 3 grand pianos.",
        "His pay is $900 gross per week.",
        "The ratio is 2 to 3 parts.",
        "It grew from 2 to 3 metres.",
        "She gives 2 to 3 friends.",
        "The list has 4 odd numbers.",
        "A married couple buys 2 tickets.",
    ],
)
def test_a_sound_problem_has_no_doubt(text):
    assert read(text).doubt is None
