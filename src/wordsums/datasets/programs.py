"""TinyGSM's Python programs as equations. A program is parsed, and never run."""

import ast
import math
import re
import warnings
from fractions import Fraction

from wordsums.errors import EquationError
from wordsums.expression import Equation, Node, Number, Operation, X, evaluate, walk
from wordsums.expression.operators import NUMBER
from wordsums.expression.parsing import checked
from wordsums.expression.tree import MAX_SYMBOLS, binary

_BODY = re.compile(r"^ *def [^\n]*\n(.*?^\s*return [^\n]*)", re.DOTALL | re.MULTILINE)
_DOCSTRING = re.compile(r'""".*?"""|' r"'''.*?'''", re.DOTALL)
_GUESSES = re.compile(r"assum|not (?:given|specified|provided|possible|enough)|placeholder|example", re.IGNORECASE)
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.Pow: "^"}
_WHOLE = {"int": "floor", "math.floor": "floor", "math.ceil": "ceil"}
_WHOLE_ANSWER = re.compile(
    r"\bhow many (?!(?:more )?(?:hours|minutes|miles|kilo|meters|feet|inches|liters|gallons|cups|pounds|ounces))",
    re.IGNORECASE,
)
_MAY_ROUND = re.compile(r"\b(?:can|could|full|whole|complete|need(?:s|ed)?|required?|take|maximum|minimum)\b[^.]*$")


def program_equation(question: str, reply: str) -> Equation | None:
    """The equation of a function that only assigns and returns.

    Nobody checked these programs, and many questions are unsound. So there is none if the program guesses at a number,
    passes through a negative one, rounds where the question gives no reason to, or counts things in fractions.
    """
    body = _BODY.search(_DOCSTRING.sub("", reply))
    if not body or _GUESSES.search(body[1]):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            program = ast.parse("\n".join(map(str.strip, body[1].splitlines())))
        equation = Equation(X, checked(_result(program), NUMBER))
        values = [evaluate(node) for node in walk(equation.right)]
    except (SyntaxError, EquationError, KeyError):
        return None
    is_rounded_freely = {"floor", "ceil"} & set(equation.operators) and not _MAY_ROUND.search(question)
    is_broken_count = values[0].denominator > 1 and _WHOLE_ANSWER.search(question)
    is_unsound = min(values) < 0 or values[0] == 0 or is_rounded_freely or is_broken_count
    return equation if equation.operators and not is_unsound else None


def _result(program: ast.Module) -> Node:
    names: dict[str, Node] = {}
    for statement in program.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                names[name] = _node(value, names)
            case ast.AugAssign(ast.Name(name), operator, value):
                names[name] = _node(ast.BinOp(ast.Name(name), operator, value), names)
            case ast.Return(ast.expr() as value):
                return _node(value, names)
            case ast.Import():
                continue
            case _:
                break
        if len(list(walk(names[name]))) > MAX_SYMBOLS:
            break
    raise EquationError("The program is not a short run of assignments.")


def _node(code: ast.expr, names: dict[str, Node]) -> Node:
    match code:
        case ast.Constant(int() | float() as value) if not isinstance(value, bool) and math.isfinite(value):
            return Number(Fraction(str(value)))
        case ast.Name(name):
            return names[name]
        case ast.BinOp(left, ast.FloorDiv(), right):
            return _whole("floor", binary("/", _node(left, names), _node(right, names)))
        case ast.BinOp(left, operator, right):
            return binary(_SIGNS[type(operator)], _node(left, names), _node(right, names))
        case ast.Call(function, arguments, []):
            return _call(ast.unparse(function), [_node(argument, names) for argument in arguments])
    raise EquationError("The program has more than arithmetic.")


def _call(function: str, arguments: list[Node]) -> Node:
    match function, arguments:
        case ("float", [argument]) | ("round", [argument, _]):
            return argument
        case _, [argument] if function in _WHOLE:
            return _whole(_WHOLE[function], argument)
    raise EquationError("The program calls a function that no label has.")


def _whole(rounding: str, node: Node) -> Node:
    return node if evaluate(node).denominator == 1 else Operation(rounding, (node,))
