"""Trees as text."""

from collections.abc import Iterable

from wordsums.expression.numerals import clock_text, format_number
from wordsums.expression.operators import ARITHMETIC, NUMBER, PRECEDENCE
from wordsums.expression.traversal import infix
from wordsums.expression.tree import Equation, Name, Node, Number, Operation, Symbol, binary, rewrite, sort_of

_SPACED = {operator: f" {operator} " for operator in PRECEDENCE} | {",": ", ", ":": ": ", ";": "; "}
_ASSOCIATES_WITH = {"+": ("+", "-"), "*": ("*", "/")}


def format_symbol(symbol: Symbol) -> str:
    """One symbol as text."""
    if isinstance(symbol, Name):
        return f'"{symbol.text}"'
    if isinstance(symbol, str):
        return symbol
    if symbol.is_time:
        return f"@{clock_text(symbol.value)}"
    return format_number(symbol.value, as_fraction=symbol.as_fraction)


def format_symbols(symbols: Iterable[Symbol]) -> str:
    """Symbols between spaces, with fractions and negative numbers in square brackets, so that they read back as is."""
    return " ".join(map(_unambiguous, symbols))


def _unambiguous(symbol: Symbol) -> str:
    text = format_symbol(symbol)
    if isinstance(symbol, Number) and (symbol.value < 0 or "/" in text):
        return f"[{symbol.value.numerator}/{symbol.value.denominator}]"
    return text


def format_expression(node: Node) -> str:
    """Infix text with few brackets: `a + (b - c)` prints as `a + b - c`."""
    symbols = list(infix(rewrite(node, _lean_left)))
    pieces = []
    for before, symbol, after in zip([None, *symbols], symbols, [*symbols[1:], None], strict=False):
        text = format_symbol(symbol)
        if isinstance(symbol, Number):
            is_operand = before in ARITHMETIC or after in ARITHMETIC
            is_sign_unclear = symbol.value < 0 and (before in ARITHMETIC or after == "^")
            pieces.append(f"({text})" if ("/" in text and is_operand) or is_sign_unclear else text)
        else:
            pieces.append(_SPACED.get(text, text))
    return "".join(pieces)


def format_equation(equation: Equation) -> str:
    """An equation as `x = 4 * 12 - 9`. A system, or an answer that is not one number, has no `x =` before it."""
    if sort_of(equation.right) != NUMBER:
        return format_expression(equation.right)
    return f"{format_expression(equation.left)} = {format_expression(equation.right)}"


def _lean_left(node: Node) -> Node:
    match node:
        case Operation(outer, (left, Operation(inner, (middle, right)))) if inner in _ASSOCIATES_WITH.get(outer, ()):
            return binary(inner, _lean_left(binary(outer, left, middle)), right)
    return node
