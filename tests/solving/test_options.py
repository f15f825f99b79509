import pytest

from wordsums.expression import parse_equation
from wordsums.solving.presenting import solution_by
from wordsums.text import read
from wordsums.text.alignment import align

ROPE = "A rope is 3 m long. Jo cuts off 50 cm. How long is it now?"
BUNS = "Ines has 5 trays with 9 buns on each. Which number sentence shows how many buns she has?"
CATS = "There are 8 cats and 6 dogs."


@pytest.mark.parametrize(
    ("text", "label", "options", "right"),
    [
        (ROPE, "3 * 100 - 50", "250 m|2.5 m|25 cm", "B"),
        (ROPE, "3 * 100 - 50", "2 m 5 cm|47 cm|2 m 50 cm", "C"),
        (ROPE, "3 * 100 - 50", "47 cm|350 cm|None of these", "C"),
        (BUNS, "5 * 9", "5 + 9|9 + 9 + 9 + 9 + 9|9 x 5", "C"),
        (BUNS, "5 * 9", "5 × 9 = □|5 × □ = 9|5 + 9 = □", "A"),
        (BUNS, "5 * 9", "5 + 9 = 14|5 × 9 = 45|45 ÷ 9 = 5", "B"),
        (BUNS, "5 * 9", "5n = 9|n + 5 = 9|n ÷ 5 = 9", "C"),
        (f"{CATS} What is the ratio of cats to dogs?", "ratio(8, 6)", "8:6|3:4|4:3", "C"),
        (f"{CATS} What fraction are cats?", "8 / (8 + 6)", "8/14|4/7|3/4", "B"),
        (f"{CATS} There are more cats than dogs. Is that so?", "8 > 6", "True|False", "A"),
        ("A coat falls from $90 to $63. What percent is that?", "(90 - 63) / 90 * 100", "27%|0.3%|30%", "C"),
        ("What is 37 divided by 5?", "divmod(37, 5)", "7 R2|7 R3|2 R7", "A"),
        ("What is 37 divided by 5?", "37 / 5", "6 R7|7 R2|7 R4", "B"),
        ("What is 10 divided by 3?", "10 / 3", "3|3.33|0.3", "B"),
        ("What are the factors of 6?", "factors(6)", "2, 3|1, 2, 3, 6|6, 12, 18", "B"),
        ("It is 11:45 am. What is the time in 30 minutes?", "clock(@11:45 + 30)", "12:15 am|12:15 pm|11:15 am", "B"),
    ],
)
def test_the_answer_is_found_among_options_of_every_kind(text, label, options, right):
    lines = [f"{letter}. {option}" for letter, option in zip("ABC", options.split("|"), strict=False)]
    reading = read("\n".join([text, *lines]))
    assert solution_by(align(parse_equation(label), reading), reading).option == right
