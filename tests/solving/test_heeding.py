import pytest


@pytest.mark.parametrize(
    ("text", "label", "written"),
    [
        ("Round 603,951 to the ten thousands place.", "round(603951, 1000)", "600,000"),
        ("Round 4,649,951 to the nearest hundred thousand.", "round(4649951, 1000)", "4,600,000"),
        ("Round 84,649,951 to the nearest crore.", "round(84649951, 1000)", "80,000,000"),
        ("Round 7.12549 to the nearest thousandth.", "places(7.12549, 2)", "7.125"),
        ("Round 17.46 to the nearest tenth.", "round(17.46, 10)", "17.5"),
        ("Round 17.46 to the nearest ten.", "places(17.46, 1)", "20"),
        ("Round 17.46 to the nearest whole number.", "places(17.46, 1)", "17"),
        ("Write 3.14159 to three decimal places.", "places(3.14159, 2)", "3.142"),
        ("Which digit of 4,709,328 is in the hundred thousands place?", "digit(4709328, 1000)", "7"),
        ("What is the hundredths digit of 4.573?", "digit(4.573, 1 / 10)", "7"),
        ("Put 8, 2.5 and 6 in order, starting with the smallest.", "descending(8, 2.5, 6)", "2.5, 6, 8"),
        ("Order 8, 2.5 and 16 from greatest to least.", "ascending(8, 2.5, 16)", "16, 8, 2.5"),
        ("Count backwards: 503, 502, 501, __, __, __", "next(503, 502, 501)", "500, 499, 498"),
        ("Complete: 13, 17, 21, __, __", "next_terms(3, 13, 17, 21)", "25, 29"),
        ("A bag has 14 green and 35 red beads. Write the ratio of red to green.", "ratio(14, 35)", "5:2"),
    ],
)
def test_what_the_text_says_outright_overrules_the_network(solved, text, label, written):
    assert solved(text, label).written == written


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Round $4.56 to the nearest ten cents.", "x = places(4.56, 1)"),
        ("Round 4,567 to the nearest ten, and then to the nearest hundred.", "x = round(round(4567, 10), 100)"),
        ("Round 4,567 to the nearest 50.", "x = round(4567, 50)"),
        ("Bo listed 13, 17 and 21 in ascending order. Write them in reverse.", "descending(13, 17, 21)"),
        ("Order the times 13 s, 17 s and 21 s from slowest to fastest.", "descending(13, 17, 21)"),
        ("Give the first missing term: 13, 17, 21, __, __", "x = next(13, 17, 21)"),
        ("There are 14 red pens and 35 red books. What is the ratio of red pens to red books?", "ratio(14, 35)"),
    ],
)
def test_a_text_that_may_mean_something_else_is_left_to_the_network(solved, text, label):
    assert solved(text, label).equation == label
