import pytest

from wordsums.expression import parse_equation
from wordsums.solving.stock import is_impossible
from wordsums.text import read
from wordsums.text.alignment import align
from wordsums.text.asked import asked_for

LEO = "Leo has 8 apples. He gives 12 apples to Sam and then buys 10 more. How many apples has he now?"


@pytest.mark.parametrize(
    ("text", "equation", "expected"),
    [
        (LEO, "8 - 12 + 10", True),
        (LEO, "8 + 10 - 12", True),
        (LEO, "10 - (12 - 8)", True),
        (
            "Mia has $9. She buys 3 hats and spends $4 on each. Later she earns $20. What has she?",
            "9 + 20 - 3 * 4",
            True,
        ),
        ("Leo has 8 apples. He buys 10 more and then gives 12 to Sam. How many has he now?", "8 - 12 + 10", False),
        ("Leo has 8 apples. He eats 12 after he buys 10 more. How many has he now?", "8 - 12 + 10", False),
        (
            "Leo has 8 red apples. He sells 12 apples. He has 10 green ones too. How many are left?",
            "8 - 12 + 10",
            False,
        ),
        ("It was 8 degrees. It fell by 12 and then rose by 10. What is the temperature?", "8 - 12 + 10", False),
        ("Jo has $8 in her account. She spends $12, then earns $10. How much has she?", "8 - 12 + 10", False),
        ("Leo has 8 apples and Sam eats 12 pears. How many more pears is that?", "12 - 8", False),
    ],
)
def test_nobody_parts_with_more_than_they_have(text, equation, expected):
    reading = read(text)
    assert is_impossible(align(parse_equation(equation), reading), reading, asked_for(reading)) == expected
