"""Trees and exact numbers as text."""

from fractions import Fraction
from itertools import count

from wordsums.expression.traversal import infix
from wordsums.expression.tree import PRECEDENCE, Equation, Node, Number, Operation, binary, rewrite

_MOST_PLACES = 30
_LARGEST_FLOAT = 10**300
_SPACED = {",": ", "} | {operator: f" {operator} " for operator in PRECEDENCE}
_ASSOCIATES_WITH = {"+": "+-", "*": "*/"}


def decimal_places(value: Fraction) -> int | None:
    """How many decimal places write the value exactly; None if they never end."""
    if 10**_MOST_PLACES % value.denominator:
        return None
    return next(places for places in count() if 10**places % value.denominator == 0)


def format_number(value: Fraction, *, as_fraction: bool = False, least_places: int = 0) -> str:
    """A value, exactly: as a decimal where one ends, unless a fraction is asked for."""
    places = decimal_places(value)
    if places is None or as_fraction:
        return str(value)
    places = max(places, least_places)
    whole, part = divmod(abs(value.numerator) * 10**places // value.denominator, 10**places)
    return f"{'-' if value < 0 else ''}{whole}" + (f".{part:0{places}d}" if places else "")


def format_expression(node: Node) -> str:
    """Infix text with few brackets: `a + (b - c)` prints as `a + b - c`."""
    pieces: list[str] = []
    for symbol in infix(rewrite(node, _lean_left)):
        if isinstance(symbol, Number):
            text = format_number(symbol.value, as_fraction=symbol.as_fraction)
            follows_operator = bool(pieces) and pieces[-1].strip() in PRECEDENCE
            needs_brackets = ("/" in text and node != symbol) or (symbol.value < 0 and follows_operator)
            pieces.append(f"({text})" if needs_brackets else text)
        else:
            pieces.append(_SPACED.get(symbol, symbol))
    return "".join(pieces)


def format_equation(equation: Equation) -> str:
    """An equation as `x = 4 * 12 - 9`."""
    return f"{format_expression(equation.left)} = {format_expression(equation.right)}"


def _lean_left(node: Node) -> Node:
    match node:
        case Operation(outer, (left, Operation(inner, (middle, right)))) if inner in _ASSOCIATES_WITH.get(outer, ""):
            return binary(inner, _lean_left(binary(outer, left, middle)), right)
    return node


def json_number(value: Fraction | None) -> int | float | None:
    """A value as a JSON number: exact when it is whole."""
    if value is None:
        return None
    return round(value) if value.denominator == 1 or abs(value) > _LARGEST_FLOAT else float(value)


def exact_text(value: Fraction | None) -> str | None:
    """A value as `39` or `7/2`."""
    return None if value is None else str(value)
