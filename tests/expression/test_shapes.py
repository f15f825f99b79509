import pytest

from wordsums.expression import parse_equation
from wordsums.expression.shapes import shape_of
from wordsums.text import read
from wordsums.text.alignment import align

TEXT = read("Ann has 6 pens, Ben has 4 and Cy has 9. What is asked?")


def shape(label):
    return shape_of(align(parse_equation(label), TEXT))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("6 * 4 / 2", "9 / 2 * 6"),
        ("9 - 6 - 4", "6 - (9 + 4)"),
        ("9 - (6 - 4)", "4 + 9 - 6"),
        ("mean(6, 4)", "mean(6, 4, 9)"),
        ('greatest("Ann": 6, "Ben": 4)', 'greatest("Ann": 6, "Ben": 4, "Cy": 9)'),
    ],
)
def test_a_shape_forgets_numbers_names_order_and_length(one, other):
    assert shape(one) == shape(other)


def test_a_shape_keeps_operations_constants_and_unknowns():
    labels = ["6 * 4", "6 / 4", "6 * 2", "6 * 3", "6 + 4", "6 * 4 + 9", "6 * (4 + 9)", "x * 4 = 6", "lcm(6, 4)"]
    assert len(set(map(shape, labels))) == len(labels)
