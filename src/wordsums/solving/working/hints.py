"""Hints, from what is asked to the last step. None states the answer."""

import re
from fractions import Fraction

from wordsums.expression import Answer, Equation
from wordsums.expression.numerals import clock_text
from wordsums.solving.working.board import Board, Step, capital, in_prose

_NUMERAL = re.compile(r"\d+:\d\d|(?:\d+ )?\d+/0*[1-9]\d*|\d+(?:,\d{3})*(?:\.\d+)?")
_TOKEN = re.compile(r"\w+|\S")
_MOST_NAMED = 8
_RECALL, _LOOK = "recall a fact that you have learnt", "look for what the problem already tells you"


def hints(board: Board, equation: Equation, answer: Answer, written: str) -> tuple[str, ...]:
    """The hints for a finished board."""
    secret = _Secret(answer, written)
    question = board.story.asked.question
    asking = secret.first_safe(question and f"Read the question again: “{question}”", "What does the question ask for?")
    prompts = (secret.first_safe(_prompt(step, board), step.prompt, step.nudge) for step in board.steps)
    told = list(dict.fromkeys(filter(None, prompts))) or [_RECALL if _is_known(equation) else _LOOK]
    openers = ["First,", *["Next,"] * (len(told) - 2), "Last,"] if len(told) > 1 else ["Now"]
    steps = [f"{opener} {prompt}." for opener, prompt in zip(openers, told, strict=True)]
    return tuple(filter(None, [asking, _numbers(board, equation, secret), *steps]))


def _is_known(equation: Equation) -> bool:
    return all(number.index is None for number in equation.numbers)


def _prompt(step: Step, board: Board) -> str | None:
    """A calculation with what it is for."""
    label = step.line.label
    if not (label and step.prompt and step.prompt.startswith("work out")):
        return None
    is_name = " " not in label and label in board.story.text
    return f"{step.prompt} (for {label})" if is_name else f"{step.prompt} ({label[0].lower()}{label[1:]})"


def _numbers(board: Board, equation: Equation, secret: "_Secret") -> str | None:
    """Which numbers matter."""
    story = board.story
    used = {number.index: number for number in equation.numbers if number.index is not None}
    if not used:
        return None
    values = {number.value for number in used.values()}
    unused = [
        number
        for number in story.reading.operands
        if number.value not in (*values, 1)
        and (own := story.quantity(number))
        and (own.kind, own.style) == ("amount", "digits")
    ]
    needed = [board.full(story.amount(used[index])) for index in sorted(used)]
    spare = [board.full(story.amount(number)) for number in unused]
    naming = (
        f"the number that matters is {needed[0]}."
        if len(needed) == 1
        else f"the numbers that matter are {in_prose(needed)}."
    )
    if len(needed) > _MOST_NAMED:
        naming = "go through the numbers one at a time."
    warning = f" You do not need {in_prose(spare)}." if 0 < len(spare) <= _MOST_NAMED else ""
    return secret.first_safe(
        capital(naming) + warning, capital(naming), "Underline the numbers that the question needs."
    )


class _Secret:
    """An answer, in the forms in which a hint could give it away."""

    def __init__(self, answer: Answer, written: str) -> None:
        self._words = answer.words if answer.kind == "choice" else None
        self._values: set[Fraction | str] = set(map(_value, _NUMERAL.findall(written)))
        if answer.kind == "time":
            self._values.add(clock_text(answer.numbers[0]))
        elif answer.kind == "number":
            self._values.add(abs(answer.numbers[0]))
        self._needs_all = answer.kind in ("ratio", "list", "quotient_remainder")

    def first_safe(self, *wordings: str | None) -> str | None:
        """The first of some wordings that does not hold the answer."""
        return next((wording for wording in wordings if wording and not self._is_in(wording)), None)

    def _is_in(self, text: str) -> bool:
        if self._words:
            return _spaced(self._words) in _spaced(text)
        found = set(map(_value, _NUMERAL.findall(text)))
        return self._values <= found if self._needs_all else not self._values.isdisjoint(found)


def _spaced(text: str) -> str:
    """A text's words and signs, each between spaces."""
    return f" {' '.join(_TOKEN.findall(text.lower()))} "


def _value(numeral: str) -> Fraction | str:
    if ":" in numeral:
        return numeral.removeprefix("0") if len(numeral) == len("07:05") else numeral
    return (
        Fraction(int(numeral))
        if numeral.isdecimal()
        else sum(map(Fraction, numeral.replace(",", "").split()), Fraction(0))
    )
