"""From an equation and its text to working, hints and tags."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from wordsums.expression import Answer, Equation, Number, X
from wordsums.expression.steps import isolate
from wordsums.expression.systems import is_system
from wordsums.solving.candidates import Candidate
from wordsums.solving.working.arranging import arranged
from wordsums.solving.working.board import SIGNS, Board, separated
from wordsums.solving.working.hints import hints
from wordsums.solving.working.methods.goals import Goal
from wordsums.solving.working.methods.walking import work
from wordsums.solving.working.results import Line, Tags
from wordsums.solving.working.story import Amount, Story
from wordsums.solving.working.tags import tags
from wordsums.solving.working.wording.sentence import sentence
from wordsums.solving.writing import unit_called
from wordsums.text import Reading
from wordsums.text.asked import Asked
from wordsums.text.measuring import UNMEASURED, Measure
from wordsums.units.table import CENTS, MONEY


class Explanation(NamedTuple):
    """The working, the hints and the tags of one answer."""

    working: tuple[Line, ...]
    hints: tuple[str, ...]
    tags: Tags


def explain(candidate: Candidate, reading: Reading, asked: Asked, written: str, option: str | None) -> Explanation:
    """Explain a candidate answer, which a teacher would write as `written`."""
    story, answer = Story(reading, asked), candidate.answer
    equation = taught(candidate.equation, candidate.rivals, story)
    goal = Goal(UNMEASURED if story.asks("many dozen") else _answer_measure(candidate.unit, asked), is_answer=True)
    board, result = _board(story, equation, answer, goal, infers_units=True)
    if board.has_misfit:
        board, result = _board(story, equation, answer, goal, infers_units=False)
    if (
        goal.measure is None
        and isinstance(result, Amount)
        and (result.measure.unit in (MONEY, CENTS) or (result.measure.unit and story.asks("how (?:long|far)")))
        and "about" not in written
        and not story.asks("how many|number|times")
    ):
        written = board.full(result)
    if isinstance(result, list) and len(result) > 1 and len({own.measure.unit for own in result}) == 1:
        is_plain = result[0].measure.unit or all(own.value.denominator == 1 and not own.is_time for own in result)
        written = separated([board.measured(own) for own in result]) if is_plain else written
    if answer.number is not None and goal.measure and goal.measure.unit and " per " not in written:
        _restate(board, Amount(answer.number, goal.measure), written)
    last = Line(sentence(story, answer, written, option), "answer")
    lines = [*(step.line for step in board.steps if f"{step.line.text}." != last.text), last]
    return Explanation(tuple(lines), hints(board, equation, answer, written), tags(board))


def _answer_measure(name: str | None, asked: Asked) -> Measure | None:
    """The measure of an answer whose unit or noun has a name."""
    unit = unit_called(name, asked)
    if (
        name
        and not unit
        and ("/" in name or " per " in name)
        and (length := unit_called(name.replace("/", " ").split()[0], asked))
    ):
        return Measure(length, name)
    return Measure(unit, name) if unit else Measure(noun=name) if name else None


def taught(equation: Equation, rivals: Sequence[Equation], story: Story) -> Equation:
    """Plain arithmetic in place of an equation, where a story can be worked backwards or a rival needs no unknown."""
    if equation.is_isolated or "=" in story.text or story.says("equation|a number|the number(?! of)|my number"):
        return equation
    if sum(node == X for node in equation.nodes()) == 1 and set(equation.operators) <= set(SIGNS):
        return isolate(equation)
    used = {number.index for number in equation.numbers} - {None}
    plain = (rival for rival in rivals if rival.is_isolated and used <= {n.index for n in rival.numbers})
    return next(plain, equation)


def _board(story: Story, equation: Equation, answer: Answer, goal: Goal, *, infers_units: bool) -> tuple[Board, object]:
    """The equation's working, and what its arithmetic came to."""
    board = Board(story, equation, infers_units=infers_units)
    if equation.is_isolated:
        result = work(board, arranged(equation.right, story), goal)
        if isinstance(equation.right, Number):
            _reform(board, story.amount(equation.right))
        return board, result

    from wordsums.solving.working.methods import algebra, systems  # few problems need them

    if is_system(equation.right):
        systems.solve_together(board, equation.right)
    else:
        algebra.solve_equation(board, equation, answer.numbers[0])
    return board, None


def _reform(board: Board, amount: Amount) -> None:
    """Write a number of the text in the form that the question asks for."""
    given, value = board.number(amount), amount.value
    wanted = board.number(value)
    board.record("fraction" if value.denominator > 1 else "given", [amount], value)
    if given == wanted or amount.is_time:
        return
    top, _, bottom = given.partition("/")
    if "." in wanted:
        way = f"{value.numerator} ÷ {value.denominator} = "
    elif "." in given:
        scale = 10 ** len(given.partition(".")[2])
        way = "" if scale == value.denominator and value < 1 else f"{value * scale}/{scale} = "
    elif top.isdecimal() and bottom.isdecimal() and (factor := int(bottom) // value.denominator) > 1:
        way = f"({top} ÷ {factor})/({bottom} ÷ {factor}) = "
    else:
        way = ""
    board.write(f"{given} = {way}{wanted}", "write the same number in the form that is asked for")


def _restate(board: Board, result: Amount, written: str) -> None:
    """Write the answer again if the last sentence has it in other units, as 1 kg 650 g is for 1,650 g."""
    found, name = board.full(result), result.measure.name or ""
    is_same_unit = found.lstrip("−-0123456789,./ ") == written.lstrip("−-0123456789,./ ") or not found[-1].isalpha()
    if not is_same_unit and not written.startswith("about") and result.value > Fraction(0) and name:
        board.note(f"{found} = {written}")
