"""Bar models and number lines, as SVG."""

from wordsums.expression import Equation
from wordsums.solving.working.arranging import arranged
from wordsums.solving.working.board import Board
from wordsums.solving.working.explaining import taught
from wordsums.solving.working.pictures.bar_models import bar_model
from wordsums.solving.working.pictures.number_lines import number_line
from wordsums.solving.working.story import Story
from wordsums.text import Reading
from wordsums.text.asked import asked_for


def draw(equation: Equation, reading: Reading) -> str | None:
    """The picture of an aligned equation, unless none fits. It has a question mark in place of the answer."""
    story = Story(reading, asked_for(reading))
    equation = taught(equation, (), story)
    if not equation.is_isolated:
        return None
    board, root = Board(story, equation), arranged(equation.right, story)
    return number_line(board, root) or bar_model(board, root)
