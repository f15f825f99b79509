"""From a label to its answer."""

from fractions import Fraction

from wordsums.errors import EquationError
from wordsums.expression.answer import Answer
from wordsums.expression.evaluation import Unknowns, evaluate, value_of
from wordsums.expression.polynomials import rational_roots, standard_form
from wordsums.expression.systems import is_system, solve_system, statements
from wordsums.expression.tree import Equation, Node, Number, X, walk


def answers(equation: Equation) -> list[Answer]:
    """The label's answer, or a quadratic's two, smallest first. Raises `EquationError`, with the cause, for none."""
    if equation.is_isolated:
        return [_answer(equation.right, {})]
    if is_system(equation.right):
        last = statements(equation.right)[-1]
        return [_answer(X if last.operator == "=" else last, solve_system(equation.right))]
    roots = [root for root in rational_roots(standard_form(equation)) if _holds(equation, root)]
    if not roots:
        raise EquationError("The equation has no solution.")
    return list(map(Answer.of, roots))


def answer_of(equation: Equation) -> Answer:
    """The answer that a label stands for. Of two roots, that is the larger."""
    return answers(equation)[-1]


def solve(equation: Equation) -> list[Fraction]:
    """The one or two roots of a label whose answer is a number, smallest first."""
    return list(map(_number, answers(equation)))


def root_of(equation: Equation) -> Fraction:
    """`answer_of` a label whose answer is a number."""
    return _number(answer_of(equation))


def _number(answer: Answer) -> Fraction:
    if answer.number is None:
        raise EquationError("The equation's answer is not one number.")
    return answer.number


def _answer(node: Node, unknowns: Unknowns) -> Answer:
    value = value_of(node, unknowns)
    if isinstance(value, Answer):
        return value
    numbers = value if isinstance(value, tuple) else (value,)
    if not numbers:
        raise EquationError("The equation has an empty list.")
    if len(numbers) == 1:
        return Answer.of(numbers[0])
    return Answer("list", numbers, as_fractions=any(isinstance(n, Number) and n.as_fraction for n in walk(node)))


def _holds(equation: Equation, x: Fraction) -> bool:
    try:
        return evaluate(equation.left, x) == evaluate(equation.right, x)
    except EquationError:
        return False
