"""Which of a problem's options an answer is."""

from wordsums.errors import UnreadableError
from wordsums.expression import Answer, Equation
from wordsums.expression.matching import same_answer
from wordsums.text import Reading, read


def fitting_options(answer: Answer, unit: str | None, equation: Equation, reading: Reading) -> list[str]:
    """The labels of the options that state the answer, which `equation` gave in `unit`."""
    return [option.label for option in reading.options if _states(option.text, answer)]


def _states(text: str, answer: Answer) -> bool:
    if not answer.numbers:
        words = {"true": "yes", "false": "no"}.get(text.lower(), text)
        return same_answer(Answer(answer.kind, words=words), answer)
    try:
        numbers = tuple(quantity.value for quantity in read(text).quantities)
    except UnreadableError:
        return False
    return same_answer(answer, Answer(answer.kind, numbers, is_24_hour=False))
