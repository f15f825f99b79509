"""Expressions with unknowns, as a school writes them: 3x + 5, 2(x + 4), x ÷ 4."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from wordsums.expression import Node, Number, Operation, Unknown
from wordsums.expression.operators import PRECEDENCE
from wordsums.expression.systems import Row
from wordsums.expression.tree import UNKNOWNS, has_unknown
from wordsums.solving.working.board import SIGNS, Board, bracketed

_LETTER = re.compile(r"(?<![^\W\d])(?<!')([a-z])(?=\)? ?[-+=×÷*/] ?[\d(-])|(?<=[-+=×÷(] )\d*([a-z])\b(?! [a-z]{2})")


class Formulas:
    """Writes expressions in some unknowns. One unknown has the letter that the text gives it."""

    def __init__(self, board: Board, unknowns: Sequence[str]) -> None:
        self._board = board
        text = board.story.text
        own = {first or second for first, second in _LETTER.findall(text)} if "=" in text else set()
        self.is_from_text = len(own) == len(unknowns) == 1
        self.letters = {"x": own.pop()} if self.is_from_text else {letter: letter for letter in unknowns}

    def expression(self, node: Node, binding: int = 0) -> str:
        """A tree of arithmetic. It goes in brackets if it binds less tightly than `binding`."""
        if isinstance(node, Unknown):
            return self.letters[node.letter]
        if isinstance(node, Number):
            return self._board.number(self._board.story.amount(node)._replace(is_time=False))
        assert isinstance(node, Operation)
        operator, (left, right) = node.operator, node.arguments
        own = PRECEDENCE[operator]
        if operator == "*" and isinstance(right, Number) and has_unknown(left) and not _is_product(left):
            left, right = right, left
        first = self.expression(left, own + (operator == "^"))
        second = bracketed(self.expression(right, own + 1))
        if operator == "^":
            text = first + {"2": "²", "3": "³"}.get(second, f" to the power of {second}")
        elif operator == "*" and isinstance(left, Number) and "/" not in first and has_unknown(right):
            text = first + second
        else:
            text = f"{first} {SIGNS[operator]} {second}"
        return f"({text})" if own < binding else text

    def linear(self, row: Row, put: Mapping[int, str] | None = None, *, are_numbers: bool = False) -> str:
        """A linear expression, with what is `put` in place of some unknowns, by their columns."""
        terms = []
        for column, size in enumerate(row[:-1]):
            name = (put or {}).get(column) or self.letters.get(UNKNOWNS[column], "")
            if put and column in put and not are_numbers and (" " in name or name[0] == "−" or abs(size) != 1):
                name = f"({name})"
            terms.append((size, f" × {name}" if are_numbers and abs(size) != 1 else name))
        return self.sum([*terms, (row[-1], "")])

    def equation(self, row: Row) -> str:
        """The equation that sets a row to zero, with its constant on the right."""
        return f"{self.linear([*row[:-1], Fraction(0)])} = {self._board.number(-row[-1])}"

    def sum(self, terms: Sequence[tuple[Fraction, str]]) -> str:
        """Terms, each a coefficient and what it multiplies. A positive one comes first if there is one."""
        terms = [term for term in terms if term[0]]
        if terms and terms[0][0] < 0:
            terms.sort(key=lambda term: term[0] < 0)
        text = ""
        for size, name in terms:
            number = "" if abs(size) == 1 and name else self._board.number(abs(size))
            sign = (" − " if size < 0 else " + ") if text else "−" if size < 0 else ""
            text += sign + number + (f" × {name}" if "/" in number and name and " × " not in name[:3] else name)
        return text or "0"


def _is_product(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator in ("*", "/")
