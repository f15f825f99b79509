"""All that lies between the network and a solution. The network is a stand-in."""

import json
from fractions import Fraction
from types import SimpleNamespace

import pytest

from wordsums import Solution, UsageError
from wordsums.expression import parse_equation
from wordsums.solving.presenting import solution_by
from wordsums.text import read
from wordsums.text.alignment import align
from wordsums.text.asked import asked_for
from wordsums.text.parts import split_parts

PENS = "Ida has 23 pens and Jo has 17 pens."
KINDS = [
    (
        "A film starts at 5:45 pm and lasts 95 minutes. When does it end?",
        "clock(@17:45 + 95)",
        "time",
        "19:20",
        "7:20 pm",
    ),
    ("A train leaves at 23:40 and takes 95 minutes. When is it in?", "clock(@23:40 + 95)", "time", "1:15", "01:15"),
    ("Lunch starts at 12:30 and lasts 45 minutes. When does it end?", "clock(@12:30 + 45)", "time", "1:15", "1:15"),
    (f"{PENS} Who has more?", 'greatest("Ida": 23, "Jo": 17)', "choice", "Ida", "Ida"),
    (f"{PENS} Do they have 45 between them?", "23 + 17 >= 45", "yes_no", "no", "No"),
    ("Write the ratio of 20 cats to 15 dogs.", "ratio(20, 15)", "ratio", "4:3", "4:3"),
    ("List the factors of 22.", "factors(22)", "list", "1, 2, 11, 22", "1, 2, 11, 22"),
    ("Divide 37 by 5, with a remainder.", "divmod(37, 5)", "quotient_remainder", "7 r 2", "7 remainder 2"),
    ("A jug holds 3/4 litre. How many litres do 6 jugs hold?", "[3/4] * 6", "number", "9/2", "4 1/2 litres"),
    ("Two numbers add to 84 and differ by 18. Find the larger.", "x + y = 84; x - y = 18", "number", "51", "51"),
]


@pytest.mark.parametrize(("text", "label", "kind", "value", "written"), KINDS)
def test_every_kind_of_answer_is_solved_and_comes_back_from_json(solved, text, label, kind, value, written):
    solution = solved(text, label)
    assert (solution.status, solution.answer_kind, solution.value, solution.written) == ("solved", kind, value, written)
    assert solution.exact == (value if kind == "number" else None)
    stored = json.loads(json.dumps(solution.to_json()))
    assert Solution.from_json(stored).to_json() == stored


def test_a_solution_that_was_stored_without_the_new_fields_is_read(solved):
    new = {"answer_kind", "value", "written", "option", "code", "part_label"}
    stored = {k: v for k, v in solved(f"{PENS} How many in all?", "23 + 17").to_json().items() if k not in new}
    solution = Solution.from_json(stored)
    assert (solution.answer, solution.value, solution.equation, solution.used) == (40, "40", "x = 23 + 17", {0, 1})


@pytest.mark.parametrize(("fields", "cause"), [({}, "not the JSON form"), ({"format_version": 9}, "upgrade")])
def test_other_json_is_refused(fields, cause):
    with pytest.raises(UsageError, match=cause):
        Solution.from_json(fields)


def test_a_missing_conversion_is_repaired_and_shown(solved):
    solution = solved("A tin holds 400 g of beans. How many kg of beans are in 9 tins?", "400 * 9")
    assert (solution.status, solution.equation, solution.written) == ("solved", "x = 400 * 9 / 1000", "3.6 kg")


@pytest.mark.parametrize(
    ("text", "label", "code"),
    [
        ("A van carries 80 kg for 35 km. How far does it go in all?", "80 + 35", "unlike_units"),
        (f"{PENS} How many more pens has Ida?", "17 - 23", "negative"),
        ("Vans hold 9 each. How many vans do 128 people need?", "128 / 9", "fractional_count"),
        ("Ola has 7 figs. She eats 13 figs and then picks 19. How many has she now?", "7 - 13 + 19", "impossible"),
        (f"{PENS} Who has more?", "23 - 17", "wrong_kind"),
        (f"{PENS} Estimate the total to the nearest ten.", "23 + 17", "not_rounded"),
        ("It starts at 2:15 pm and ends at 3:40. How many minutes is that?", "until(@14:15, @3:40)", "unclear_time"),
        (
            "It runs from 10 am until 9 am the next day. How many minutes is that?",
            "until(@10:00, @9:00)",
            "unclear_time",
        ),
        ("A number times 9 less than itself is -14. Find it.", "x * (x - 9) = -14", "two_roots"),
        (f"{PENS} How many in all? A. 6 B. 30 C. 41", "23 + 17", "no_option_fits"),
        (f"{PENS} How many pens does Kit have?", "23 + 17", "unknown_person"),
    ],
)
def test_an_answer_that_fails_a_check_is_never_solved(solved, text, label, code):
    solution = solved(text, label)
    assert (solution.status, solution.code, solution.option) == ("unsure", code, None)


def test_a_sound_answer_outranks_a_likelier_one_that_fails_a_check(solved):
    solution = solved(f"{PENS} How many more pens has Ida?", {"17 - 23": 0.7, "23 - 17": 0.3})
    assert (solution.answer, [other.answer for other in solution.alternatives]) == (6, [-6])


@pytest.mark.parametrize(
    ("text", "label", "option"),
    [
        (f"{PENS} How many in all?\nA. 6\nB. 40\nC. 391", "23 + 17", "B"),
        (f"{PENS} Who has fewer? (1) Ida (2) Jo", 'least("Ida": 23, "Jo": 17)', "2"),
        ("Which number is prime? (a) 21 (b) 27 (c) 23", "those(prime, 21, 27, 23)", "C"),
        ("It is 4:50 pm. What time is it 25 minutes later? A. 4:75 pm B. 5:15 pm", "clock(@16:50 + 25)", "B"),
    ],
)
def test_the_answer_is_found_among_the_options(solved, text, label, option):
    solution = solved(text, label)
    assert (solution.status, solution.option) == ("solved", option)


@pytest.mark.parametrize(
    ("refusing", "status", "code"),
    [(0.9, "declined", "missing_number"), (0.55, "unsure", "missing_number"), (0.01, "solved", None)],
)
def test_between_solving_and_declining_an_answer_is_unsure(solved, refusing, status, code):
    solution = solved(f"{PENS} How many pens have they and Kit?", {"?missing": refusing, "23 + 17": 1 - refusing})
    assert (solution.status, solution.code) == (status, code)


def test_a_part_builds_on_the_one_before_and_keeps_its_label(scripted):
    text = "A tray holds 18 buns. (a) How many are on 4 trays? (b) If 13 of these are sold, how many are left?"
    for part, label in zip(split_parts(read(text)), ["18 * 4", "18 * 4 - 13"], strict=True):
        scripted.proposer.backend.teach(part.text, {label: 1})
    solution = scripted.solve(text)
    assert [(part.part_label, part.answer) for part in solution.parts] == [("a", 72), ("b", 59)]
    assert (solution.status, solution.answer, solution.used) == ("solved", None, {0, 1, 2})
    assert Solution.from_json(solution.to_json()).to_json() == solution.to_json()


def test_a_rewording_with_other_names_votes_for_the_originals(scripted, solved):
    reworded = "Uma has 23 pens and Vic has 17 pens. Who has more?"
    scripted.proposer.backend.teach(reworded, {'greatest("Uma": 23, "Vic": 17)': 1})
    chances = {'least("Ida": 23, "Jo": 17)': 0.55, 'greatest("Ida": 23, "Jo": 17)': 0.45}
    solution = solved(f"{PENS} Who has more?", chances, variants=[reworded])
    assert (solution.value, [vote.is_for_winner for vote in solution.votes]) == ("Ida", [False, True])


def test_a_given_equation_needs_no_network():
    reading = read("A pen costs £1.30. What do 2 pens cost?")
    solution = solution_by(align(parse_equation("1.30 * 2"), reading), reading)
    assert (solution.answer, solution.written, solution.confidence) == (Fraction(13, 5), "£2.60", None)


@pytest.mark.parametrize(
    ("belief", "second", "votes", "status"),
    [(0.7, "23 + 17", 3, "solved"), (0.7, "23 - 17", 2, "unsure"), (0.9, "23 + 17", 0, "solved")],
)
def test_by_default_a_vote_goes_on_only_while_it_could_settle_a_doubt(
    scripted, solved, monkeypatch, belief, second, votes, status
):
    wordings = [f"{PENS} How many pens have {who}?" for who in ("both", "the two")]
    for wording in wordings:
        scripted.proposer.backend.teach(wording, {second: 1})
    variants = [SimpleNamespace(text=wording, kind="given", origins=None) for wording in wordings]
    monkeypatch.setattr(scripted, "rephraser", lambda text, count: variants[:count])
    monkeypatch.setattr(
        scripted, "calibration", scripted.calibration.model_copy(update={"variants": 2, "after_vote": {"belief": 1}})
    )
    solution = solved(f"{PENS} How many in all?", {"23 + 17": belief, "23 * 17": 1 - belief})
    assert (len(solution.votes), solution.status) == (votes, status)


def test_a_part_that_finishes_a_stem_names_its_own_unit():
    text = "A rope is 3 m long. Find its length (a) in millimetres (b) in centimetres."
    assert [asked_for(read(part.text)).unit for part in split_parts(read(text))] == ["millimetres", "centimetres"]


def test_a_change_by_one_ten_is_no_clock_time():
    assert {quantity.kind for quantity in read("A counter shows 150. It goes up by one ten.").quantities} == {"amount"}


@pytest.mark.parametrize(
    ("text", "label", "written"),
    [
        ("Ben eats 6 grapes every morning. How many does he eat in 2 weeks?", "6 * 2 * 7", "84"),
        ("Add 35 minutes and 14 minutes.", "35 + 14", "49 minutes"),
        ("A king was born in 63 BC, and crowned 46 years on. In what year BC was that?", "63 - 46", "17"),
        ("Reduce 9 shillings 7 pence to pence.", "9 * 12 + 7", "115 pence"),
        ("A mat of 10 square feet is 4 feet wide. How much tape goes around it?", "2 * (4 + 10 / 4)", "13 feet"),
    ],
)
def test_a_unit_of_the_text_is_not_taken_for_the_answers(solved, text, label, written):
    assert solved(text, label).written == written


@pytest.mark.parametrize(
    ("text", "label", "equation"),
    [
        ("Add 13 squared to 4 cubed.", "13 + 4", "x = 13 ^ 2 + 4 ^ 3"),
        ("Square 3.7 and add 2.", "3.7 + 2", "x = 3.7 ^ 2 + 2"),
        ("Divide the cube of 6 by 8.", "6 / 8", "x = 6 ^ 3 / 8"),
        ("Evaluate 4m² when m = 3.", "4 * 3", "x = 4 * 3 ^ 2"),
        ("If k is 5, what is 7k^3 + 1?", "7 * 5 + 1", "x = 7 * 5 ^ 3 + 1"),
        ("Evaluate 4m + 7n² when m = 3 and n = 5.", "4 * 3 + 7 * 5", "x = 4 * 3 + 7 * 5 ^ 2"),
        ("Take √81 from 17.", "17 - 81", "x = 17 - sqrt(81)"),
        ("What is 13 squared?", "13 * 13", "x = 13 * 13"),
        ("Find the square root of 13 + 23.", "sqrt(13 + 23)", "x = sqrt(13 + 23)"),
    ],
)
def test_a_power_or_root_that_the_network_left_off_is_put_on(solved, text, label, equation):
    assert solved(text, label).equation == equation


@pytest.mark.parametrize(
    ("text", "label", "code"),
    [
        ("A dog weighs 20 kg and a cat weighs 4 kg. How much older is the dog?", "20 - 4", "wrong_dimension"),
        ("Ann is 12 years old and Bob is 9 years old. How much taller is Ann?", "12 - 9", "wrong_dimension"),
        ("One rope is 12 m long and another is 7 m long. What is their total cost?", "12 + 7", "wrong_dimension"),
        ("Ann is 12 and Bob is 9. How much older is Ann?", "12 - 9", None),
        ("Normal is 37°C, and Bo has 39°C. How far above normal is that?", "39 - 37", None),
        ("A lake rose 14 cm and then fell 9 cm. What was the net change?", "14 - 9", None),
        ("The first jump was 33 cm and the last 21 cm. How much longer was the first than the last?", "33 - 21", None),
    ],
)
def test_a_sum_of_one_measure_does_not_answer_a_question_about_another(solved, text, label, code):
    assert solved(text, label).code == code
