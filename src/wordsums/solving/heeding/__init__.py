"""What a text says outright, put into an equation that says otherwise. The network blurs such small words."""

from wordsums.expression import Equation
from wordsums.solving.heeding.lists import with_blanks, with_direction
from wordsums.solving.heeding.places import with_named_place
from wordsums.solving.heeding.powers import with_powers
from wordsums.solving.heeding.ratios import with_terms_in_order
from wordsums.text import Reading
from wordsums.text.asked import Asked


def heeded(equation: Equation, reading: Reading, asked: Asked) -> Equation:
    """An aligned equation with the text's own powers, place, direction of ordering, number of blanks and ratio."""
    equation = with_named_place(with_powers(equation, reading), reading)
    equation = with_blanks(with_direction(equation, reading), reading)
    return with_terms_in_order(equation, reading, asked)
