import pytest

from wordsums.classroom.marking.mistakes import wrong_answers
from wordsums.expression import answer_of, parse_equation
from wordsums.text import read
from wordsums.text.alignment import align

PENS = "Al, who is 8, buys 4 packs of 12 pens and loses 9. How many are left?"


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        (PENS, "4 * 12 - 9", {"48": "step_left_out", "57": "wrong_operation", "31": "unneeded_number"}),
        (PENS, "4 * 12 - 9", {"7": "wrong_operation", "29": "arithmetic_slip"}),
        ("A van holds 5. How many vans do 37 people need?", "ceil(37 / 5)", {"7": "remainder", "2": "remainder"}),
        ("Jo has 2 m of tape and uses 30 cm. How many cm are left?", "2 * 100 - 30", {"28": "unit_not_converted"}),
        ("Add 1/2 and 1/3.", "[1/2] + [1/3]", {"2/5": "wrong_operation"}),
        ("Round 8,251 to the nearest hundred.", "round(8251, 100)", {"8200": "rounding", "8000": "rounding"}),
        ("Give the ratio of 20 boys to 15 girls.", "ratio(20, 15)", {"3:4": "wrong_order"}),
        ("3 times a number plus 5 is 26. Find it.", "3 * x + 5 = 26", {"21": "step_left_out"}),
        (
            "When is 35 minutes after 6:45 pm?",
            "clock(@18:45 + 35)",
            {"18:10": "wrong_operation"},
        ),
    ],
)
def test_each_mistake_leads_to_its_own_wrong_answer(text, label, expected):
    equation = align(parse_equation(label), read(text))
    pairs = wrong_answers(equation, read(text))
    found = {answer.value: mistake for mistake, answer in pairs}
    assert expected.items() <= found.items()
    assert len(found) == len(pairs)
    assert answer_of(equation).value not in found
