"""Infix text to trees, by recursive descent. Nothing is ever evaluated as code."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce

from wordsums.errors import EquationError
from wordsums.expression.operators import NUMBER, OPERATORS, PRECEDENCE, RELATION, ROOT, Sort
from wordsums.expression.tree import (
    MAX_DEPTH,
    MAX_DIGITS,
    MAX_SYMBOLS,
    UNKNOWNS,
    Equation,
    Name,
    Node,
    Number,
    Operation,
    Symbol,
    Unknown,
    X,
    binary,
    depth,
    has_unknown,
    sort_of,
    walk,
)

_TOKEN = re.compile(
    r"""\[(?P<fraction>-?[0-9]+/[0-9]+)\] | (?P<decimal>[0-9]+(?:\.[0-9]*)?|\.[0-9]+)
    | @(?P<hour>[01]?[0-9]|2[0-4]):(?P<minute>[0-5][0-9]) | "(?P<name>[^"]{1,100})"
    | [A-Za-z][A-Za-z_]* | [<>=]= | \S""",
    re.VERBOSE,
)
_SPELLINGS = {"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "[": "(", "]": ")", "≥": ">=", "≤": "<="}
_WORDS = {*UNKNOWNS, "(", ")", ",", *OPERATORS}
_TOO_LONG = f"The equation has more than {MAX_SYMBOLS} symbols."
_TOO_DEEP = f"The equation is more than {MAX_DEPTH} levels deep."


def parse_equation(text: str) -> Equation:
    """Read a label, such as `x = 4 * 12 - 9`, `5 * x = x + 52` or a bare expression. `[3/8]` is one number."""
    return parse_symbols(tokenize(text))


def parse_expression(text: str) -> Node:
    """Read one side of an equation."""
    return checked(_Parser(tokenize(text)).whole(), NUMBER)


def parse_symbols(symbols: Sequence[Symbol]) -> Equation:
    """Read an equation from its infix symbols."""
    return equation_of(_Parser(symbols).whole())


def equation_of(root: Node) -> Equation:
    """The equation whose `root` this is."""
    match root:
        case Operation("=", (left, right)) if left == X and not has_unknown(right):
            return Equation(X, checked(right, ROOT))
        case Operation("=", (left, right)) if right == X and not has_unknown(left):
            return Equation(X, checked(left, ROOT))
    if sort_of(root) != RELATION and has_unknown(root):
        raise EquationError("The equation has x but no '='.")
    if sort_of(root) == RELATION and X not in walk(root):
        raise EquationError("The equation has no unknown: call it x.")
    if isinstance(root, Operation) and root.operator == "=":
        return Equation(*(checked(side, NUMBER) for side in root.arguments))
    return Equation(X, checked(root, ROOT))


def check_length(symbols: Sequence[Symbol]) -> None:
    """Refuse a sequence that is past the limit."""
    if len(symbols) > MAX_SYMBOLS:
        raise EquationError(_TOO_LONG)


def checked(root: Node, wanted: Sort) -> Node:
    """Return the tree, unless it is too deep or has something where another sort of thing belongs."""
    if depth(root) > MAX_DEPTH:
        raise EquationError(_TOO_DEEP)
    waiting = [(root, wanted)]
    while waiting:
        node, slot = waiting.pop()
        if not sort_of(node) & slot:
            found, right = (" or ".join(str(one.name).lower() for one in sort) for sort in (sort_of(node), slot))
            raise EquationError(f"The equation has a {found} where a {right} should be.")
        if isinstance(node, Operation):
            if (slots := OPERATORS[node.operator].slots(len(node.arguments))) is None:
                raise EquationError(f"{node.operator}() cannot take {len(node.arguments)} arguments.")
            waiting += zip(node.arguments, slots, strict=True)
    return root


def tokenize(text: str) -> list[Symbol]:
    """Split an equation, in any traversal, into symbols."""
    symbols: list[Symbol] = []
    for match in _TOKEN.finditer(text):
        symbols.append(_symbol(match))
        check_length(symbols)
    return symbols


def _symbol(match: re.Match[str]) -> Symbol:
    if match["name"]:
        return Name(match["name"])
    if match["hour"]:
        return Number(Fraction(int(match["hour"]) % 24 * 60 + int(match["minute"])), is_time=True)
    if digits := match["fraction"] or match["decimal"]:
        return _number(digits)
    if (spelling := _SPELLINGS.get(match[0], match[0].lower())) in _WORDS:
        return spelling
    raise EquationError(f"The equation has {match[0][:20]!r}, which is no number, operator, function or x.")


def _number(text: str) -> Number:
    if any(sum(map(str.isdigit, part)) > MAX_DIGITS for part in text.split("/")):
        raise EquationError(f"The equation has a number of more than {MAX_DIGITS} digits.")
    try:
        return Number(Fraction(text), as_fraction="/" in text)
    except ZeroDivisionError:
        raise EquationError("The equation divides by zero.") from None


class _Parser:
    def __init__(self, symbols: Sequence[Symbol]) -> None:
        check_length(symbols)
        self._rest = list(reversed(symbols))
        self._nesting = 0

    def whole(self) -> Node:
        node = self._expression()
        if self._rest:
            raise self._unexpected("an operator")
        return node

    def _peek(self) -> Symbol | None:
        return self._rest[-1] if self._rest else None

    def _takes(self, symbol: str) -> bool:
        if is_next := self._peek() == symbol:
            self._rest.pop()
        return is_next

    def _expect(self, symbol: str) -> None:
        if not self._takes(symbol):
            raise self._unexpected(repr(symbol))

    def _unexpected(self, wanted: str) -> EquationError:
        found = self._peek()
        if found is None:
            return EquationError(f"The equation ends where {wanted} should be.")
        shown = repr(found) if isinstance(found, str) else f"a {type(found).__name__.lower()}"
        return EquationError(f"The equation has {shown} where {wanted} should be.")

    def _expression(self, least: int = 1) -> Node:
        """Operators of this precedence or more. `^` and `;` group to the right, and `=` does not chain."""
        node = self._operand()
        while isinstance(operator := self._peek(), str) and (level := PRECEDENCE.get(operator, 0)) >= least:
            if level == PRECEDENCE["="] and sort_of(node) == RELATION:
                raise self._unexpected("an operator")
            self._rest.pop()
            node = binary(operator, node, self._expression(level if operator in "^;" else level + 1))
        return node

    def _operand(self) -> Node:
        symbol = self._peek()
        if symbol == "(":
            inner, *others = self._bracketed()
            if others:
                raise EquationError("The equation has ',' where ')' should be.")
            return inner
        if symbol is None or symbol in (")", ",") or (symbol in PRECEDENCE and symbol != "-"):
            raise self._unexpected("a number")
        self._rest.pop()
        if isinstance(symbol, Number) and self._peek() in (*UNKNOWNS, "("):  # 3x, 2(x + 1)
            return binary("*", symbol, self._expression(PRECEDENCE["^"]))
        if not isinstance(symbol, str):
            return symbol
        if symbol in UNKNOWNS:
            return Unknown(symbol)
        return self._negated() if symbol == "-" else self._call(symbol)

    def _negated(self) -> Node:
        number = self._peek()
        if isinstance(number, Number) and not number.is_time and self._rest[-2:-1] != ["^"]:
            self._rest[-1] = replace(number, value=-number.value)
            return self._operand()
        return binary("-", Number(Fraction(0)), self._expression(PRECEDENCE["^"]))

    def _call(self, function: str) -> Node:
        if OPERATORS[function].slots(0) is not None:
            return Operation(function, ())
        arguments = self._bracketed()
        if function in ("gcd", "lcm") and len(arguments) > 2:
            return reduce(partial(binary, function), arguments)
        return Operation(function, tuple(arguments))

    def _bracketed(self) -> list[Node]:
        self._nesting += 1
        if self._nesting > MAX_DEPTH:
            raise EquationError(_TOO_DEEP)
        self._expect("(")
        arguments = [self._expression()]
        while self._takes(","):
            arguments.append(self._expression())
        self._expect(")")
        self._nesting -= 1
        return arguments
