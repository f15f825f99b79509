import pytest

from wordsums import Solver
from wordsums.text import read
from wordsums.text.bare import bare_equation


@pytest.fixture(scope="module")
def solver():
    return Solver()


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("What is 100 - 20 - 30 - 5 - 1?", "44"),
        ("Calculate 2 + 3² × 2.", "20"),
        ("work out 7 x 8 x 3 - 9 x 2", "150"),
        ("Simplify: 3 - 8", "-5"),
        ("Simplify 6 - 2(5 - 8).", "12"),
        ("Evaluate (-3)² + √49.", "16"),
        ("Evaluate -3².", "-9"),
        ("Work out 20 + -3² ?", "11"),
        ("50 - 3y = 14, so y = ?", "12"),
        ("What number makes this true? 25 × __ = 100.", "4"),
        ("What is 12 divided by 4 plus 3?", "6"),
        ("2 1/2 + 3/4 =", "3 1/4"),
        ("3/4 ÷ 1/8 = ?", "6"),
        ("1,250 + 3,975 - 480 = ___", "4,745"),
        ("Find the missing number: 3 + 4 = □ + 2", "5"),
        ("56 ÷ ? = 7", "8"),
        ("Solve for k: 6k - 11 = 43", "9"),
        ("Solve 5 - 2(y + 1) = 3y + 18.", "-3"),
        ("If 4n + 7 = 31, what is n?", "6"),
        ("Find 3b - 2a when a = 5 and b = 4.", "2"),
        ("Evaluate 8t - t² for t = -3.", "-33"),
        ("If p = 6 and q = 2, what is pq - q?", "10"),
        ("Is 68 less than 59?", "No"),
        ("True or false: 7 × 8 = 54", "No"),
        ("Write <, > or = in the box. 7 + 6 □ 12", ">"),
    ],
)
def test_a_bare_calculation_is_solved_exactly(solver, text, written):
    solution = solver.solve(text)
    assert (solution.status, solution.written, solution.confidence) == ("solved", written, 0.9995)


def test_each_part_of_an_exercise_is_copied_with_the_stems_values(solver):
    parts = solver.solve("If x = 7, find (a) 3x - 2 (b) 50 - x²").parts
    assert [(part.written, part.confidence) for part in parts] == [("19", 0.9995), ("1", 0.9995)]


@pytest.mark.parametrize("text", ["What is 15 ÷ 0?", "Solve 2x + 1 = 2x + 3."])
def test_a_bare_calculation_with_no_answer_is_declined(solver, text):
    assert solver.solve(text).status == "declined"


def test_an_equation_with_two_roots_is_not_solved(solver):
    assert solver.solve("Solve x² = 49.").code == "two_roots"


@pytest.mark.parametrize(
    "text",
    [
        "What is 8 ÷ 2(2 + 2)?",
        "Solve 1/2x = 8.",
        "7? + 3 = 80",
        "Work out 2/3².",
        "Solve 2x(x + 1) = 12.",
        "What is 3-1/2 + 4?",
        "3_ + 4 = 41",
        "17 ÷ 5 = __ R __",
        "__ + __ = 12",
        "Estimate 19.7 + 5.2.",
        "What is the remainder of 403 ÷ 10?",
        "What is 5 m + 30 cm?",
        "What is 80 + 10%?",
        "If 2x = 6, what is x + 1?",
        "If 2x = 6, what is y?",
        "Subtract 5 from 3 + 9.",
        "What is not 3 + 4?",
    ],
)
def test_anything_more_or_unclear_is_left_to_the_network(text):
    assert bare_equation(read(text)) is None
