import pytest

from wordsums.errors import EquationError
from wordsums.expression import TRAVERSALS, answer_of, parse_equation
from wordsums.inference.folder import SHIPPED, InputSettings, read_tokenizer
from wordsums.inference.inputs import network_input
from wordsums.inference.notation import Notation
from wordsums.inference.vocabulary import SYMBOLS, Vocabulary
from wordsums.text import read
from wordsums.text.alignment import CONSTANTS, align

TOKENIZER = read_tokenizer(SHIPPED)
MARKS = "In 6 tests Tendai scored 14, 17, 12, 17, 20 and 9. What is the median?"


def notation_for(text, words_and_times=True):
    reading = read(text)
    problem = network_input(reading, TOKENIZER, InputSettings(words_and_times=words_and_times))
    return Notation(Vocabulary(SYMBOLS, CONSTANTS), problem, reading)


@pytest.mark.parametrize("traversal", TRAVERSALS)
@pytest.mark.parametrize(
    ("text", "label"),
    [
        (
            "Zoë has twenty five pens and Mrs O'Neill has 30. Who has more?",
            """greatest("Zoë": 25, "Mrs O'Neill": 30)""",
        ),
        ("Which is heavier, 1,200 g or 1.5 kg?", 'greatest("1,200 g": 1200, "1.5 kg": 1.5 * 1000)'),
        ("A bus leaves at 3:15 pm and takes 50 minutes. When does it arrive?", "clock(@15:15 + 50)"),
        ("How many days has April?", 'days_in("April")'),
        (MARKS, "median(14, 17, 12, 17, 20, 9)"),
        (MARKS, "mean(9, 14, 17, 12, 100)"),
    ],
)
def test_a_label_comes_back_from_a_decoders_symbols(text, label, traversal):
    notation, equation = notation_for(text), align(parse_equation(label), read(text))
    again = notation.read(notation.write(equation, traversal), traversal)
    assert (again, answer_of(again)) == (equation, answer_of(parse_equation(label)))


def test_a_run_of_the_texts_numbers_is_written_by_its_ends():
    equation = align(parse_equation("median(14, 17, 12, 17, 20, 9)"), read(MARKS))
    first, *_, last = equation.numbers
    assert notation_for(MARKS).write(equation, "pre") == ["median", "through", first, last, ")"]
    with pytest.raises(EquationError, match="not a run"):
        notation_for(MARKS).read(["median", "through", last, first, ")"], "pre")


@pytest.mark.parametrize("label", ["clock(@15:15 + 50)", 'letters("bus")'])
def test_a_model_without_such_pointers_cannot_write_times_or_names(label):
    text = "A bus leaves at 3:15 pm and takes 50 minutes. When does it arrive?"
    with pytest.raises(EquationError, match="model"):
        notation_for(text, words_and_times=False).write(align(parse_equation(label), read(text)), "pre")
