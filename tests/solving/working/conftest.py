import pytest

from wordsums.expression import parse_equation
from wordsums.solving.presenting import solution_by
from wordsums.text import read
from wordsums.text.alignment import align


@pytest.fixture
def solved():
    def solve(text, label):
        reading = read(text)
        return solution_by(align(parse_equation(label), reading), reading)

    return solve
