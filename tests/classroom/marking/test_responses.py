import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsums import EquationError
from wordsums.classroom import mark_response

BUNS = ("Ines, who is 11, bakes 4 trays of 12 buns and sells 9. How many buns are left?", "4 * 12 - 9")
CAKE = ("A cake has 8 slices and Al eats 3. What fraction does he eat?", "3 / 8")
MILK = ("A bottle holds 750 ml. How many litres do 3 bottles hold?", "750 * 3 / 1000")
BOXES = ("A box holds 6 eggs. How many boxes can be filled with 50 eggs?", "floor(50 / 6)")
SHOP = ("A pen costs 45p. Jo buys 4 and pays with £5. How much change does she get?", "5 - 4 * 45 / 100")
SALE = ("A coat costs $80. It is reduced by 15%. What is the new price?", "80 - 80 * 15 / 100")
RUG = ("A rug is 7 m long and 3 m wide. Find its perimeter.", "2 * (7 + 3)")
TRIP = ("A bus leaves at 9:40 am and arrives at 11:15 am. How long is the trip?", "until(@9:40, @11:15)")
FILM = ("A film starts at 6:45 pm and lasts 35 minutes. When does it end?", "clock(@18:45 + 35)")
ENOUGH = ("Bo has $20. A book costs $6.75. Can he buy 3 books?", "20 >= 3 * 6.75")
RATIO = ("There are 20 boys and 15 girls. Write the ratio of boys to girls in its simplest form.", "ratio(20, 15)")
FACTORS = ("List the factors of 10.", "factors(10)")
PUZZLE = ("I multiply a number by 3 and add 5 to get 26. What is my number?", "3x + 5 = 26")
SHARES = ("Tia and Max share 45 pens in the ratio 4:5. How many pens does Max get?", "45 / (4 + 5) * 5")
OPTIONS = (f"{BUNS[0]}\nA. 48\nB. 39\nC. 57", BUNS[1])

MARKS = [
    (BUNS, "right", "39 bunz|thirty nine!|4x12=48 48-9=39|4 x 12 = 48 - 9 = 39|39 because 48 - 9 = 39|39 cakes"),
    (BUNS, "right", "48\n- 9\n---\n39|48-9=39\ncheck: 39+9=48|Answer: 39\n4 x 12 = 48|4×12=48, 48−9=39. Thanks miss"),
    (BUNS, "right", "4 trays of 12 is 48 so she has 39 left|After selling 9 buns she has 39 buns left|39 :)"),
    (BUNS, "right", "4x12 is 48, 48-9 is 39|48-9=39 she has 39"),
    (BUNS, "wrong_operation", "48 + 9 is 57"),
    (FILM, "unit_not_converted", "6:80"),
    (BUNS, "wrong_unit", "39 dollars|$39|39 trays|39%"),
    (BUNS, "step_left_out", "48|4 x 12 - 9|4 times 12 = 48 buns"),
    (BUNS, "wrong_operation", "4 + 12 = 16\n16 - 9 = 7|4 + 12 = 16\n16 - 9 = 8|57"),
    (BUNS, "unneeded_number", "48 - 9 - 11 = 28|4 x 12 = 48\n48 - 11 = 37"),
    (BUNS, "arithmetic_slip", "4 x 12 = 46, 46 - 9 = 37|48 take away 9 = 41|38"),
    (BUNS, "no_answer", " |idk|?|I don't know"),
    (BUNS, "cannot_tell", "38 or 39|more than 39|lots"),
    (("Sam has 45 pens and gives away 16. How many has he now?", "45 - 16"), "right", "16 + 29 = 45|29 = 45 - 16"),
    (("Of 24 pupils, 14 are girls. How many are boys?", "24 - 14"), "cannot_tell", "10 girls"),
    (("Find the mean of 4, 8, 9 and 3.", "mean(4, 8, 9, 3)"), "arithmetic_slip", "4+8+9+3=24\n24/4=8"),
    (("Tia has 2 1/2 pizzas and eats 3/4. How many are left?", "2 1/2 - 3/4"), "right", "1¾ pizzas|7/4"),
    (("A $40 shirt is 25% off. How much is the discount?", "25% of 40"), "wrong_operation", "$30"),
    (("A mat is 8 cm by 5 cm. What is its area?", "8 x 5"), "wrong_operation", "26 cm"),
    (PUZZLE, "right", "3x+5=26\n3x=21\nx=7|it is 7. 3x7=21 21+5=26|its 7 cause 7x3=21+5=26|21/3=7 7x3=21 21+5=26"),
    (PUZZLE, "wrong_operation", "3x + 5 = 26\n3x = 31\nx = 31/3"),
    (PUZZLE, "arithmetic_slip", "3n+5=26\n3n=21\nn=8"),
    (SHARES, "right", "Tia 20, Max 25|Max gets 25 and Tia gets 20"),
    (SHARES, "wrong_operation", "Tia 25, Max 20"),
    (("It is -4°C and gets 11 degrees warmer. What is the temperature?", "-4 + 11"), "right", "+7C|7 c"),
    (("Leo has 56 cards and loses 19. How many cards has he now?", "56 - 19"), "arithmetic_slip", "43"),
    (CAKE, "right", "3/8|three eighths|6/16|0.375|3 out of 8|3/8 of the cake"),
    (CAKE, "rounding", "0.4|0.38"),
    (CAKE, "wrong_order", "8/3"),
    (MILK, "right", "2.25|2 1/4 litres|2,25 l|750 x 3 = 2250 ml = 2.25 L|2 l 250 ml"),
    (MILK, "unit_not_converted", "2250 litres|2250|2250 ml|22.5"),
    (BOXES, "right", "8|50 ÷ 6 = 8 r 2 so 8 boxes|8 boxes with 2 left over|8 full boxes|8 boxes\n50 / 6 = 8 r 2"),
    (BOXES, "remainder", "9|8 r 2|8.33|2"),
    (SHOP, "right", "£3.20|320p|3.20|£3.20p|4 x 45 = £1.80\n£5 - £1.80 = £3.20|3 pounds 20"),
    (SHOP, "step_left_out", "£1.80|180p|£4.55"),
    (SHOP, "wrong_unit", "£320|3.20p"),
    (SALE, "right", "10% = 8\n5% = 4\n80 - 12 = $68|15% of 80 = 12; 80 - 12 = 68"),
    (SALE, "step_left_out", "$12|10% = 8\n5% = 4\n8 + 4 = 12"),
    (SALE, "wrong_operation", "$65|$92"),
    (RUG, "wrong_operation", "21 m|7 x 3 = 21 m²"),
    (RUG, "wrong_unit", "20 m²|20 cm"),
    (TRIP, "right", "95 mins|1h 35m|1 hour and 35 minutes|1:35|1hr35"),
    (FILM, "right", "7.20|6:45 + 35 = 7:20pm|20 past 7"),
    (FILM, "wrong_operation", "6:10 pm"),
    (ENOUGH, "right", "no|No because 3 x 6.75 = 20.25|3 x 6.75 = 20.25\nso no|No he can't"),
    (ENOUGH, "arithmetic_slip", "3 x 6.75 = 18.25 so yes"),
    (RATIO, "right", "4:3|04:03:00"),
    (RATIO, "wrong_order", "3:4"),
    (RATIO, "wrong_form", "20:15"),
    (FACTORS, "right", "1,2,5,10|1\n10\n2\n5|1; 2; 5; 10"),
    (PUZZLE, "right", "x = 7|3x = 21\nx = 7|26 - 5 = 21, 21 / 3 = 7"),
    (PUZZLE, "step_left_out", "21"),
    (OPTIONS, "right", "b|B. 39|39"),
    (OPTIONS, "step_left_out", "A|48"),
]


@pytest.mark.parametrize(("problem", "expected", "responses"), MARKS, ids=[f"{p[1]}: {e}" for p, e, _ in MARKS])
def test_a_response_gets_its_mark_and_the_name_of_its_mistake(problem, expected, responses):
    marks = {typed: mark_response(problem[0], typed, equation=problem[1]) for typed in responses.split("|")}
    assert {typed: marked.mistake or marked.mark for typed, marked in marks.items()} == dict.fromkeys(marks, expected)
    assert not any(re.search(r"\d", marked.feedback) for marked in marks.values())


@pytest.mark.parametrize(
    ("response", "mark", "line"),
    [
        ("4 x 12 = 48\n48 - 9 = 41", "wrong", 2),
        ("4 x 12 = 46\n46 - 9 = 38", "wrong", 1),
        ("4 x 12 = 48\n48 + 9 = 57", "wrong", 2),
        ("4 x 12 = 48", "wrong", None),
        ("4 x 12 = 46\n48 - 9 = 39", "right", 1),
    ],
)
def test_the_first_wrong_line_is_found(response, mark, line):
    marked = mark_response(BUNS[0], response, equation=BUNS[1])
    assert (marked.mark, marked.line) == (mark, line)


def test_a_pupils_own_method_is_not_the_wrong_line_and_a_false_conversion_is():
    assert mark_response(SALE[0], "80 / 10 = 8\n8 / 2 = 4\n8 + 4 = 12\n80 + 12 = 92", equation=SALE[1]).line == 4
    marked = mark_response(MILK[0], "750 ml = 7.5 l\n7.5 x 3 = 22.5", equation=MILK[1])
    assert (marked.mistake, marked.line) == ("unit_not_converted", 1)


def test_nothing_is_marked_against_an_unsure_answer_until_the_teacher_gives_the_key(solver):
    solver.teach(*BUNS, "unsure")
    assert [mark_response(BUNS[0], typed, solver).mark for typed in ("39", "57", "")] == ["cannot_tell"] * 3
    assert mark_response(BUNS[0], "57", solver, key="39").mistake == "wrong_operation"


def test_the_teachers_key_overrules_the_solver_with_a_note(solver):
    solver.teach(BUNS[0], "4 * 12 + 9")
    marked = mark_response(BUNS[0], "39 buns", solver, key="39")
    assert marked.mark == "right"
    assert "we get 57" in marked.note


@pytest.mark.parametrize(
    ("key", "good", "bad"),
    [
        ("2.5 kg", "2500 g", "2.5 g"),
        ("hexagon", "a Hexagon", "square"),
        ("7:20 pm", "19:20", "7:30"),
        ("No", "no", "yes"),
    ],
)
def test_a_key_serves_for_a_problem_that_the_solver_declines(solver, key, good, bad):
    assert [mark_response("Look at the picture.", typed, solver, key=key).mark for typed in (good, bad)] == [
        "right",
        "wrong",
    ]


def test_a_bad_equation_is_an_error_and_one_that_misses_the_key_marks_nothing():
    with pytest.raises(EquationError):
        mark_response(BUNS[0], "39", equation="4 / 0")
    assert mark_response(BUNS[0], "39", equation="4 * 12", key="39").mark == "cannot_tell"


PIECES = [*"0123456789 \n,./:-+x÷=()$%^?", " r ", " so ", " ml", "one ", "half", " because ", "/0", "answer "]


@given(
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from([BOXES, SHOP, FILM, RATIO, FACTORS])
)
def test_whatever_is_typed_gets_a_mark(response, problem):
    assert mark_response(problem[0], response, equation=problem[1]).feedback
