from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsums.classroom import Item, check_item, problem_text
from wordsums.classroom.checking.choices import numbering_of
from wordsums.classroom.checking.equations import bank_solution
from wordsums.expression import Answer
from wordsums.solving.solution import Alternative, Solution

BUNS = ("Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?", "4 * 12 - 9")
PENS = ("A pen costs $1.50. How much do 3 pens cost?", "3 * 1.5")
GUM = ("Gum costs $0.25. How much do 3 pieces cost?", "3 * 0.25")
SWEETS = ("A sweet costs 25 cents. How much do 6 sweets cost?", "6 * 25")
POUNDS = ("A pie costs £1.50. How much do 3 pies cost?", "3 * 1.5")
SEATS = ("A hall has 40 rows of 30 seats. How many seats are there?", "40 * 30")
FLOUR = ("Jo shares 7 cups of flour between 2 bowls. How many cups are in each bowl?", "7 / 2")
SHARE = ("Of 20 pupils, 5 walk. What percent of the pupils walk?", "5 / 20 * 100")
PART = ("Of 20 pupils, 15 walk. What fraction of the pupils walk?", "15 / 20")
ROPE = ("A rope of 8 m is cut into 3 equal pieces. How long is each piece?", "8 / 3")
LAPS = ("A lap takes 15 minutes. How many minutes do 6 laps take?", "6 * 15")
WALK = ("Ann walks 400 m and then 1100 m. How far does she walk?", "400 + 1100")
CARDS = ("Tom deals 37 cards to 5 friends. How many cards does each get?", "floor(37 / 5)")
VANS = ("A van holds 5 people. How many vans do 37 people need?", "ceil(37 / 5)")
SPEED = ("A car goes 120 km in 2 hours. What is its speed?", "120 / 2")
FIELD = ("A mat is 200 cm by 100 cm. What is its area?", "200 * 100")
EGGS = ("A crate holds 36 eggs. How many dozen eggs is that?", "36 / 12")
COLD = ("It is 3 degrees, and the temperature falls by 8 degrees. What is the temperature now?", "3 - 8")
NEAREST = ("A jar has 123 beads and gets 44 more. How many beads is that, to the nearest ten?", "123 + 44")


def solved(problem, **changes):
    return replace(bank_solution(Item(problem[0], equation=problem[1])), confidence=0.97, **changes)


def judge(problem, key, **fields):
    return check_item(Item(problem[0], key, **fields), solved(problem))


def cases(table):
    return [pytest.param(problem, key, id=key or "blank") for problem, keys in table for key in keys.split("|")]


RIGHT = [
    (BUNS, "39|39.0| 39 buns |thirty-nine|Answer: 39|x = 39|4 x 12 - 9 = 39|39 (48 - 9)|She has 39 buns left.|'39"),
    (BUNS, "<b>39</b>|3.9E+01|39.000000000001|=39|40 ± 1|48 are baked, so #### 39|39 in all"),
    (PENS, "$4.50|4.5|4,5|4,50 $|450¢|450 cents|4 dollars and 50 cents|4 1/2|4½|\\$4.50|$ 4.50 in total"),
    (GUM, "75¢|$.75|75 cents|75c|3/4 or 0.75"),
    (SWEETS, "150|$1.50|1.50|150¢"),
    (POUNDS, "£4.50|450p|4.50 pounds|4 pounds 50 pence"),
    (SEATS, "1,200|1 200|1'200|twelve hundred|1200 seats"),
    (FLOUR, "3 1/2|3-1/2|7/2|7 / 2|three and a half|3.5 cups|3 r 1|\\frac{7}{2}"),
    (SHARE, "25%|25|25 percent|25 %"),
    (PART, "3/4|0.75|75%|15/20|three quarters|three-fourths|15 out of 20|3:4"),
    (ROPE, "2.67|2.7|2.667 m|2 2/3|267 cm|about 2.67|≈2.67|2.66666666666667"),
    (LAPS, "90|1 h 30 min|1h30|1.5 hours|1 hour and 30 minutes|1:30|1½ hours|90 mins|one hour 30 minutes"),
    (WALK, "1500 m|1.5 km|1 km 500 m|1500m"),
    (CARDS, "7|7 r 2|7R2|7 remainder 2|7 rem. 2|7 cards each with 2 left over|7 (r 2)"),
    (SPEED, "60|60 km/h|60 kph|60 km per hour"),
    (FIELD, "20000 cm²|20,000 sq cm|2 m²|2 m2|2 square metres|20000 cm^2"),
    (EGGS, "3|3 dozen"),
    (COLD, "-5|−5|-5°C|minus 5|negative five"),
    (NEAREST, "170"),
]
WRONG = [
    (BUNS, "38|93|390|3.9|57 buns|forty|-39|48 - 9 = 41|3900%"),
    (PENS, "$4.05|45|45¢|4,6|$450.50|4,50 €"),
    (SEATS, "1,020|120|12,000"),
    (SHARE, "20%|0.2|2.5|75"),
    (PART, "1/4|4/3|25%"),
    (ROPE, "2.5|24|2.76|2 1/3"),
    (LAPS, "1 h 20 min|90 hours|21|1.5"),
    (SWEETS, "$150"),
    (WALK, "1500 km"),
    (CARDS, "8|7 r 3|6 r 7"),
    (VANS, "7"),
    (SPEED, "240 km/h"),
]
UNCLEAR = [
    (BUNS, "|?|see page 12|38 or 39|38-40|n/a|#DIV/0!|=B2*C2|=4*12-9|> 30|answers vary|B|39, 40|" + "9" * 40),
    (PART, "04-Mar|3-Apr|Mar-04|3/4/2026|2026-03-04 00:00:00|04. Mrz|46085|75|2:45 pm|1"),
    (PENS, "450|5|4"),
    (SHARE, "0.25|1/4"),
    (SEATS, "1.200"),
    (ROPE, "2.66|2"),
    (LAPS, "1:20"),
    (WALK, "1.5"),
    (CARDS, "7.4"),
    (VANS, "7 r 2"),
    (COLD, "5 below zero"),
    (NEAREST, "167|160"),
]


@pytest.mark.parametrize(("problem", "key"), cases(RIGHT))
def test_right_keys_agree(problem, key):
    verdict = judge(problem, key)
    assert verdict.verdict == "agrees", verdict.reason


@pytest.mark.parametrize(("problem", "key"), cases(WRONG))
def test_wrong_keys_disagree_with_our_working(problem, key):
    verdict = judge(problem, key)
    assert verdict.verdict == "disagrees", verdict.reason
    assert verdict.to_json()["our_equation"] == solved(problem).equation
    assert verdict.to_json()["our_working"] == [line.text for line in solved(problem).working] != []


@pytest.mark.parametrize(("problem", "key"), cases(UNCLEAR))
def test_unclear_keys_raise_no_alarm(problem, key):
    verdict = judge(problem, key)
    assert verdict.verdict == "cannot_tell", verdict.reason


def test_reasons_name_the_cause():
    assert "date" in judge(PART, "04-Mar").reason
    assert "blank" in judge(PART, " ").reason
    assert "ambiguous" in judge(BUNS, "38 or 39").reason


def test_a_european_file_has_points_between_thousands_and_commas_in_its_problems():
    assert judge(SEATS, "1.200", decimal_comma=True).verdict == "agrees"
    assert judge(ROPE, "2,667", decimal_comma=True).verdict == "agrees"
    assert problem_text(Item("A bag weighs 4,5 kg.", decimal_comma=True)) == "A bag weighs 4.5 kg."


def test_tolerance_includes_its_ends():
    assert judge(BUNS, "41", tolerance=Fraction(2)).verdict == "agrees"
    assert judge(BUNS, "42", tolerance=Fraction(2)).verdict == "disagrees"


def test_an_unsure_answer_can_be_confirmed_but_never_accuses():
    unsure = solved(BUNS, status="unsure", reason="The confidence is low.")
    assert check_item(Item(BUNS[0], "39"), unsure).verdict == "agrees"
    verdict = check_item(Item(BUNS[0], "57"), unsure)
    assert (verdict.verdict, verdict.is_suspect) == ("cannot_tell", True)


@pytest.mark.parametrize(("share", "expected"), [(0.08, "cannot_tell"), (0.002, "disagrees")])
def test_a_key_that_states_a_likely_alternative_is_spared(share, expected):
    solution = solved(BUNS, alternatives=(Alternative(Answer.of(Fraction(57)), "x = 4 * 12 + 9", share),))
    assert check_item(Item(BUNS[0], "57"), solution).verdict == expected


def test_a_declined_problem_gives_its_reason():
    verdict = check_item(Item("See the picture.", "4"), Solution("declined", "The problem needs a picture."))
    assert (verdict.verdict, verdict.reason) == ("cannot_tell", "The problem needs a picture.")


@pytest.mark.parametrize("equation", ["x = 4 * 12 - 9", "4 x 12 - 9 = 39", "n = 4×12−9", "? + 9 = 4 * 12", "=4*12-9"])
def test_the_banks_equation_is_trusted_over_an_unsure_answer(equation):
    verdict = check_item(Item(BUNS[0], "39", equation=equation), solved((BUNS[0], "4 * 12 + 9"), status="unsure"))
    assert (verdict.verdict, verdict.confidence) == ("agrees", None)


@pytest.mark.parametrize("equation", ["x = 4 * 12 - 8", "x = 4 * 13 - 9", "x = 40", "x = 4", "import os", "4 / 0"])
def test_an_equation_that_misfits_the_text_is_not_used(equation):
    verdict = judge(BUNS, "39", equation=equation)
    assert verdict.verdict == "agrees"
    assert "does not fit" in verdict.reason


@pytest.mark.parametrize(
    "options",
    [
        "A) 48 B) 39 C) 57",
        "(a) 48 (b) 39 (c) 57",
        "\nA. 48 buns\nB. 39 buns\nC. 57 buns",
        "Choose one: a. 48, b. 39, c. 57.",
        "(1) 48 (2) 39 (3) 57",
        "Options: 48, 39 or 57",
        "<p>A: 48</p><p>B: 39</p>",
    ],
)
def test_options_are_taken_out_of_the_text(options):
    item = Item(f"{BUNS[0]} {options}", "B")
    assert problem_text(item) == BUNS[0]
    assert check_item(item, solved(BUNS)).verdict == "agrees"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Jo has 12 pens. (a) How many are 2 lots? (b) How many are 3 lots?", "24; 36"),
        ("Find 10% of (a) 50 (b) 80", "5, 8"),
        ("Bus A: 30 seats. Bus B: 40 seats. How many seats are there?", "70"),
        ("How many seats are there in all? Bus A: 30 seats, Bus B: 40 seats", "70"),
        ("How far apart are they? Town A is 5 km from B. Town C. is 3 km further.", "8"),
    ],
)
def test_parts_and_names_are_not_options(text, key):
    assert problem_text(Item(text, key)) == text


@pytest.mark.parametrize(
    ("options", "key", "expected", "said"),
    [
        *[("48|39|57", key, "agrees", "") for key in ("B", "b)", "(B)", "Option B", "2", "39", "39 buns", "B. 39")],
        *[("48|39|57", key, "disagrees", "right option is B (39)") for key in ("A", "3", "57", "40")],
        ("48|38|57", "B", "disagrees", "No option is right"),
        ("48|38|57", "39", "disagrees", "No option is right"),
        ("48|38|None of the above", "C", "agrees", ""),
        ("48|39|None of the above", "C", "disagrees", "right option is B"),
        ("39|thirty-nine|57", "A", "agrees", "More than one"),
        ("48|39|57", "A, B", "disagrees", "option A"),
        ("48|39|57", "E", "cannot_tell", "none of the options"),
        ("48|39|57", "A) 39", "cannot_tell", "ambiguous"),
        ("2|39|57", "2", "cannot_tell", "ambiguous"),
        ("Ines|Omar", "A", "cannot_tell", "not a number"),
        ("A) 48|B) 39", "B", "agrees", ""),
    ],
)
def test_multiple_choice(options, key, expected, said):
    verdict = judge(BUNS, key, options=tuple(options.split("|")))
    assert verdict.verdict == expected
    assert said in verdict.reason


def test_an_exact_option_beats_a_rounded_one():
    assert judge(ROPE, "A", options=("2.7", "2 2/3")).verdict == "disagrees"


def test_the_rest_of_a_bank_shows_how_its_keys_name_options():
    options = ("2", "39", "57")
    assert numbering_of([Item("", "2", options), Item("", "3", options)]) == "from_one"
    assert numbering_of([Item("", "2", options), Item("", "57", options)]) == "value"
    assert numbering_of([Item("", "0", options), Item("", "1", options)]) == "from_zero"
    assert numbering_of([Item("", "57", options), Item("", "1", options)]) is None
    assert check_item(Item(BUNS[0], "2", options), solved(BUNS), numbering="from_one").verdict == "agrees"
    assert check_item(Item(BUNS[0], "2", options), solved(BUNS), numbering="value").verdict == "disagrees"


@pytest.mark.parametrize(
    ("key", "whole", "each"),
    [
        *[(key, "agrees", "agrees agrees") for key in ("a) 39 b) 1,200", "39; 1200", "39, 1,200", "39 and 1200")],
        ("(a) 39 buns\n(b) 120 seats", "disagrees", "agrees disagrees"),
        ("39; ?", "cannot_tell", "agrees cannot_tell"),
        ("1200, 39", "cannot_tell", "cannot_tell cannot_tell"),
        ("39", "cannot_tell", "cannot_tell cannot_tell"),
    ],
)
def test_each_part_gets_a_verdict(key, whole, each):
    verdict = check_item(Item("Two questions.", key), Solution("solved", parts=(solved(BUNS), solved(SEATS))))
    assert verdict.verdict == whole
    assert [part["verdict"] for part in verdict.to_json()["part_verdicts"]] == each.split()
    assert verdict.answer == "(a) 39 buns; (b) 1,200 seats"


WORDS = [*"0123456789 ,./:-=()$%±½²'rhAb;", " or ", " min", " km", "one ", "half", " dozen", " and ", "e", "1/0"]
TYPED = st.lists(st.sampled_from(WORDS), max_size=10).map("".join) | st.text(max_size=12)


@given(TYPED, st.lists(TYPED, max_size=3), TYPED, st.booleans())
def test_whatever_is_typed_gets_a_verdict_and_a_reason(key, options, equation, decimal_comma):
    verdict = judge(LAPS, key, options=tuple(options), equation=equation, decimal_comma=decimal_comma)
    assert verdict.reason
