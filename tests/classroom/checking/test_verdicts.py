import csv
from dataclasses import replace
from fractions import Fraction

import pytest

from wordsums.classroom import Item, check_bank, check_item, problem_text
from wordsums.classroom.checking.equations import bank_solution
from wordsums.classroom.worksheet import vet_all
from wordsums.expression import Answer
from wordsums.solving.solution import Alternative, Solution

PENS = ("Tom has 12 pens and loses 5. How many are left?", "12 - 5")
NUTS = ("Ana has 6 bags of 7 nuts. How many nuts has she?", "6 * 7")
TREES = ("A park has 30 rows of 50 trees. How many trees are there?", "30 * 50")
WALK = ("Tom walks 8 km and then 6 km. How far does he walk?", "8 + 6")
CHANGE = ("Jo has 90p and spends 30p. How much money has she left?", "90 - 30")
JUICE = ("A jug holds 3 litres. Dilan pours out 500 ml. How much juice is left?", "3 * 1000 - 500")
MAT = ("A mat is 9 cm long and 4 cm wide. What is its area?", "9 * 4")
PAY = ("Li earns Rs 50 a day for 6 days. How much does she earn in a week?", "50 * 6")
COLD = ("It is 3°C, and the temperature falls by 8°C. What is the temperature now?", "3 - 8")
DECIMAL = ("A cake is cut into 4 slices and 3 are eaten. Write the part eaten as a decimal.", "3 / 4")
SIMPLEST = ("Of 8 cats, 6 are grey. What fraction is grey? Give it in its simplest form.", "6 / 8")
CONVERT = ("How many grams are in 3 kg?", "3 * 1000")
ROUNDED = ("Round 8,251 to the nearest hundred.", "round(8251, 100)")
FILM = ("A film starts at 6:45 pm and lasts 35 minutes. When does it end?", "clock(@18:45 + 35)")
ENOUGH = ("Bo has $20. A book costs $6.75. Can he buy 3 books?", "20 >= 3 * 6.75")
WHO = ("Mia has 13 stamps. Noah has 17. Who has more?", 'greatest("Mia": 13, "Noah": 17)')
SHOP = ("Shop A asks $80 and Shop B asks $75. Which is cheaper?", 'least("Shop A": 80, "Shop B": 75)')
RATIO = ("There are 20 boys and 15 girls. What is the ratio of boys to girls?", "ratio(20, 15)")
FACTORS = ("List the factors of 18.", "factors(18)")
PRIMES = ("Write 60 as a product of primes.", "primes(60)")
ORDER = ("Put 408, 840 and 480 in order, smallest first.", "ascending(408, 840, 480)")
DIVIDE = ("Find the quotient and remainder when 37 is divided by 5.", "divmod(37, 5)")

KEYS = [
    (PENS, "7 pens|seven|Tom has 7 left", "7%|700%|7 dozen|7 hundred|7k|$7|7 kg|7 (dozen)|7°", "7 elephants|7‰"),
    (NUTS, "42 nuts|3.5 dozen", "42 thousand|42 tens|42k", "more than 42|42 or more|42+|x >= 42|not 42|42 bags"),
    (TREES, r"15 hundred|1.5k|\boxed{1500}|The 30 rows have 1500 trees", "1.5|15k", "under 1500"),
    (WALK, "14 km|14000 m|14 kilometres|14 (km)", "14 kg|14 m|14 miles|14 km²|14 km/h", "14 km (14 m)"),
    (CHANGE, "60p|£0.60|60|0.60|60 pence", "£60|$0.60|60 cents", ""),
    (JUICE, "2500 ml|2.5 l|2 l 500 ml|2.5|2500", "2500 litres|2.5 ml|2500 g", ""),
    (MAT, "36 cm²|36 sq cm|36|36cm2", "36 cm|36 m²|36 cm³", ""),
    (PAY, "Rs 300|₹300|Rs. 300/-|300 rupees a week", "$300", "Rs 300 a day"),
    (COLD, "-5°C|-5 degrees", "-5°F|5", ""),
    (DECIMAL, "0.75", "0.34", "3/4|75%"),
    (SIMPLEST, "3/4", "1/4", "6/8|0.75"),
    (CONVERT, "3000 g|3,000", "3000 kg|300|3", "3 kg"),
    (("How many minutes are in 1 h 30 min?", "1 * 60 + 30"), "90|90 minutes", "130", "1 h 30 min"),
    (("How many quarter cups are in 2 cups?", "2 * 4"), "8 quarter cups", "6 quarter cups", ""),
    (ROUNDED, "8,300", "8200|8251|8000", ""),
    (FILM, "7:20 pm|19:20|7.20pm|1920|7:20|twenty past seven|It ends at 7:20 p.m.", "7:20 am|7:25 pm|07:20", "soon"),
    (ENOUGH, "No|false|N|No, he needs 25 cents more|It costs $20.25, so no", "Yes|True", "yes/no|No, it costs $31|20"),
    (WHO, "Noah|noah has more|Noah has more than Mia|Noah, by 4", "Mia|the same", "Mia or Noah|not Noah|17|Noah by 9"),
    (SHOP, "Shop B|B|shop b is cheaper", "Shop A|A", "Shop"),
    (RATIO, "4:3|4 : 3|4 to 3|20:15|20:15 = 4:3", "3:4|4:7|4:3:1", "4"),
    (FACTORS, "1, 2, 3, 6, 9, 18|1,2,3,6,9,18|1 18 2 9 3 6|1, 2, 3, 6, 9 and 18", "1, 2, 3, 6, 9|18", "many"),
    (PRIMES, "2 x 2 x 3 x 5|2² × 3 × 5", "4 × 3 × 5", "2, 3, 5"),
    (ORDER, "408, 480, 840|408,480,840|408 < 480 < 840", "840, 480, 408", ""),
    (DIVIDE, "7 r 2|7R2|quotient 7, remainder 2|Q = 7, R = 2", "7 r 3|2 r 7|8", "7|7.4"),
]


def solved(problem, **changes):
    return replace(bank_solution(Item(problem[0], equation=problem[1])), **{"confidence": 0.97, **changes})


@pytest.mark.parametrize(("problem", "right", "wrong", "unclear"), KEYS, ids=[row[0][1] for row in KEYS])
def test_a_key_agrees_only_if_all_of_it_is_accounted_for(problem, right, wrong, unclear):
    groups = {"agrees": right, "disagrees": wrong, "cannot_tell": unclear}
    expected = {key: verdict for verdict, keys in groups.items() for key in keys.split("|") if key}
    solution = Solution.from_json(solved(problem).to_json())
    assert {key: check_item(Item(problem[0], key), solution).verdict for key in expected} == expected


def test_messages_keep_the_banks_currency():
    assert "The key is £60, but we get 60p." in check_item(Item(CHANGE[0], "£60"), solved(CHANGE)).reason
    assert "in pounds" in check_item(Item(CHANGE[0], "0.6"), solved(CHANGE)).reason
    assert "we get Rs 300." in check_item(Item(PAY[0], "56"), solved(PAY)).reason


@pytest.mark.parametrize("key", [7, 7.0, Fraction(7)])
def test_a_key_may_be_a_number(key):
    assert check_item(Item(PENS[0], key=key), solved(PENS)).verdict == "agrees"


def test_a_wrong_answer_that_also_earns_full_credit_is_found():
    assert check_item(Item(PENS[0], "7", other_keys=("seven", "7 pens")), solved(PENS)).verdict == "agrees"
    assert check_item(Item(PENS[0], "7", other_keys=("17",)), solved(PENS)).verdict == "disagrees"


def test_a_weak_guess_confirms_nothing():
    assert check_item(Item(PENS[0], "7"), solved(PENS, status="unsure", confidence=0.1)).verdict == "cannot_tell"


def test_an_equation_that_contradicts_a_sure_answer_is_reported_and_certifies_nothing(tmp_path, solver):
    solver.teach(*PENS)
    with (tmp_path / "bank.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("Question", "Answer", "Equation"), *((PENS[0], k, "12 + 5") for k in (17, 7))])
    findings = check_bank(tmp_path / "bank.csv", None, solver).findings
    assert [(item.key, verdict.verdict) for item, verdict in findings] == [("17", "disagrees"), ("7", "agrees")]
    assert all("equation gives 17 pens, which contradicts" in verdict.reason for _, verdict in findings)
    assert not vet_all([Item(PENS[0], "17", equation="12 + 5")], solver)[0].is_trusted


def test_a_european_number_in_the_text_raises_no_alarm():
    rice = ("A bag holds 1,250 kg of rice. How many kg are in 4 bags?", "1250 * 4")
    verdicts = [check_item(Item(rice[0], key, decimal_comma=True), solved(rice)).verdict for key in ("5", "6")]
    assert verdicts == ["cannot_tell", "disagrees"]


@pytest.mark.parametrize(
    ("problem", "options", "key", "expected"),
    [
        (JUICE, "2500 l|2.5 l|25 ml", "B", "agrees"),
        (JUICE, "2500 l|2.5 l|25 ml", "A", "disagrees"),
        (JUICE, "250 ml|2500 ml", "2500 litres", "disagrees"),
        (NUTS, "6 + 7|6 × 7|7 - 6", "B", "agrees"),
        (ENOUGH, "True|False", "True", "disagrees"),
        (FILM, "7:20 am|7:20 pm", "B", "agrees"),
    ],
)
def test_options_of_every_kind(problem, options, key, expected):
    assert check_item(Item(problem[0], key, tuple(options.split("|"))), solved(problem)).verdict == expected


def test_a_question_about_its_options_is_solved_with_them():
    assert problem_text(Item("Which number is even?", "B", ("35", "58"))) == "Which number is even?\nA. 35\nB. 58"


def test_parts_may_be_of_any_kind_and_follow_their_letters():
    solution = Solution("solved", parts=(solved(WHO), solved(RATIO)))
    verdicts = [check_item(Item("Two.", key), solution).verdict for key in ("Noah; 4:3", "b) Noah a) 4:3")]
    assert verdicts == ["agrees", "cannot_tell"]


def guessed(problem, confidence, **changes):
    return solved(problem, **{"status": "unsure", "code": "low_confidence", "confidence": confidence, **changes})


@pytest.mark.parametrize(
    ("key", "confidence", "expected"),
    [
        ("42", 0.34, "agrees"),
        ("42", 0.32, "cannot_tell"),
        *((slip, 0.22, "disagrees") for slip in ("24", "420", "4.2", "42 kg")),
        ("24", 0.19, "cannot_tell"),
        ("57", 0.91, "disagrees"),
        ("57", 0.89, "cannot_tell"),
    ],
)
def test_the_key_is_evidence_about_a_guess(key, confidence, expected):
    assert check_item(Item(NUTS[0], key), guessed(NUTS, confidence)).verdict == expected


def test_a_guess_that_fails_a_check_finds_no_key_wrong():
    assert check_item(Item(NUTS[0], "24"), guessed(NUTS, 0.93, code="unlike_units")).verdict == "cannot_tell"


@pytest.mark.parametrize(("confidence", "expected"), [(0.7, "cannot_tell"), (0.85, "agrees")])
def test_an_option_can_match_a_guess_by_chance(confidence, expected):
    assert check_item(Item(NUTS[0], "B", ("13", "42", "48", "49")), guessed(NUTS, confidence)).verdict == expected


@pytest.mark.parametrize(
    ("status", "share", "expected"),
    [("solved", 0.002, "disagrees"), ("solved", 0.02, "cannot_tell"), ("unsure", 0.002, "cannot_tell")],
)
def test_a_key_that_fits_an_unlikely_reading_is_worth_a_look(status, share, expected):
    other = Alternative(Answer.of(Fraction(13)), "x = 6 + 7", share)
    verdict = check_item(Item(NUTS[0], "13"), guessed(NUTS, 0.93, status=status, alternatives=(other,)))
    assert (verdict.verdict, verdict.is_suspect) == (expected, expected == "cannot_tell")


def test_an_unlikely_reading_does_not_excuse_a_wrong_unit():
    other = Alternative(Answer.of(Fraction(6000)), "x = (90 - 30) * 100", 0.02)
    assert check_item(Item(CHANGE[0], "£60"), solved(CHANGE, alternatives=(other,))).verdict == "disagrees"


def test_money_saved_over_weeks_is_money():
    saving = ("Jack saves £3 each week. How much does he save in 12 weeks?", "3 * 12")
    assert check_item(Item(saving[0], "£36"), solved(saving, unit=None)).verdict == "agrees"
