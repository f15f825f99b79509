"""Working, one operation a line."""

from fractions import Fraction

from wordsums.expression.answer import Answer
from wordsums.expression.evaluation import evaluate
from wordsums.expression.functions.times import DAY
from wordsums.expression.operators import NUMBER
from wordsums.expression.polynomials import standard_form
from wordsums.expression.printing import format_equation, format_expression
from wordsums.expression.solving import answer_of
from wordsums.expression.systems import is_system, solve_system, statements
from wordsums.expression.tree import (
    Equation,
    Node,
    Number,
    Operation,
    Unknown,
    X,
    binary,
    has_unknown,
    is_known_number,
    rewrite,
    sort_of,
)

_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}


def steps(equation: Equation, root: Fraction | None = None) -> list[str]:
    """The lines that lead to the answer, such as `4 * 12 = 48` and `48 - 9 = 39`. `root` picks one of two roots."""
    as_fraction = any(number.as_fraction for number in equation.numbers)
    answer = answer_of(equation) if root is None else Answer.of(root)
    lines: list[str] = []

    def number(value: Fraction) -> Number:
        return Number(value, as_fraction=as_fraction)

    def work_out(node: Node) -> Node:
        if not isinstance(node, Operation) or not is_known_number(node):
            return node
        value = evaluate(node)
        result = Number(value, is_time=True) if _is_time(node, value) else number(value)
        line = f"{format_expression(node)} = {format_expression(result)}"
        if line not in lines:
            lines.append(line)
        return result

    equation = equation.map_sides(lambda side: rewrite(side, work_out))
    if is_system(equation.right):
        unknowns = solve_system(equation.right)
        lines += [format_expression(one) for one in statements(equation.right) if one.operator == "="]
        return lines + [
            format_equation(Equation(Unknown(name), number(unknowns[name]))) for name in reversed(list(unknowns))
        ]
    if sort_of(equation.right) != NUMBER:
        return [*lines, f"{format_expression(equation.right)}: {answer.value}"]
    root = answer.numbers[0]
    if sum(node == X for node in equation.nodes()) == 1 and "^" not in equation.operators:
        rewrite(isolate(equation).right, work_out)
        return lines or [format_equation(Equation(X, number(root)))]

    coefficients = standard_form(equation)
    constant, *higher = (c if coefficients[-1] > 0 else -c for c in coefficients)
    terms = [_term(number(abs(c)), power) for power, c in enumerate(higher, 1)]
    left = terms[-1]
    if len(higher) == 2 and higher[0]:
        left = binary("+" if higher[0] > 0 else "-", left, terms[0])
    lines.append(format_equation(Equation(left, number(-constant))))
    if len(higher) == 2:
        lines.append(format_equation(Equation(X, number(root))))
    elif left != X:
        work_out(binary("/", number(-constant), number(higher[0])))
    return lines


def isolate(equation: Equation) -> Equation:
    """Rearrange an equation whose one `x` stands under `+ - * /` alone into `x = expression`."""
    side, other = (equation.left, equation.right) if has_unknown(equation.left) else (equation.right, equation.left)
    while isinstance(side, Operation):
        operator, (left, right) = side.operator, side.arguments
        if has_unknown(left):
            side, other = left, binary(_INVERSE[operator], other, right)
        elif operator in "+*":
            side, other = right, binary(_INVERSE[operator], other, left)
        else:
            side, other = right, binary(operator, left, other)
    return Equation(X, other)


def _is_time(node: Operation, value: Fraction) -> bool:
    """Whether a step moves one clock time by some minutes."""
    times = [argument for argument in node.arguments if isinstance(argument, Number) and argument.is_time]
    return node.operator in ("+", "-") and len(times) == 1 and value.denominator == 1 and 0 <= value < DAY


def _term(coefficient: Number, power: int) -> Node:
    unknowns = X if power == 1 else binary("*", X, X)
    return unknowns if coefficient.value == 1 else binary("*", coefficient, unknowns)
