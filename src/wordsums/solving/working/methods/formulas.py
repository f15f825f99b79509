"""Expressions with unknowns, as a school writes them: 3x + 5, 2(x + 4), x ÷ 4."""

import re
from collections.abc import Sequence
from fractions import Fraction

from wordsums.expression import Node, Number, Operation, Unknown
from wordsums.expression.operators import PRECEDENCE
from wordsums.expression.systems import Row
from wordsums.expression.tree import UNKNOWNS, binary, has_unknown
from wordsums.solving.working.board import SIGNS, Board, bracketed
from wordsums.units.table import MONEY

BOX = "□"
"""Stands for the unknown where the text has a blank."""

_LETTER = re.compile(r"(?<![^\W\d])(?<!')([a-z])(?=\)? ?[-+=×÷*/] ?[\d(-])|(?<=[-+=×÷(] )\d*([a-z])\b(?! [a-z]{2})")


class Formulas:
    """Writes expressions in some unknowns. A single unknown has the letter that the text gives it."""

    def __init__(self, board: Board, unknowns: Sequence[str]) -> None:
        self._board = board
        text = board.story.text
        amounts = board.story.reading.quantities
        self._has_cents = any(own.measure.unit == MONEY and own.value.denominator > 1 for own in amounts)
        own = {first or second for first, second in _LETTER.findall(text)} if "=" in text else set()
        own = own or ({BOX} if re.search(r"__|[□☐]|\? ?[-+=×÷]|[-+×÷] ?\?", text) and "=" in text else set())
        self.is_from_text = len(own) == len(unknowns) == 1
        self.letters = {unknowns[0]: own.pop()} if self.is_from_text else {letter: letter for letter in unknowns}

    def written(self, node: Node, binding: int = 0) -> str:
        """An equation, or a tree of arithmetic. It goes in brackets if it binds less tightly than `binding`."""
        if isinstance(node, Unknown):
            return self.letters[node.letter]
        if isinstance(node, Number):
            text = self._board.number(self._board.story.amount(node)._replace(is_time=False))
            return f"{text}0" if self._has_cents and text[-2:-1] == "." else text
        assert isinstance(node, Operation)
        operator, (left, right) = node.operator, node.arguments
        if operator == "=":
            return f"{self.written(left)} = {self.written(right)}"
        own = PRECEDENCE[operator]
        if operator == "*" and isinstance(right, Number) and has_unknown(left) and not _is_product(left):
            left, right = right, left
        first, second = self.written(left, own + (operator == "^")), bracketed(self.written(right, own + 1))
        if operator == "^":
            base = first if isinstance(left, Operation) or first.isalnum() else f"({first})"
            text = base + {"2": "²", "3": "³"}.get(second, f" to the power of {second}")
        elif operator == "*" and isinstance(left, Number) and "/" not in first and re.match(r"[a-z(]", second):
            text = f"{first} × {second}" if not has_unknown(right) else ("−" if left.value == -1 else first) + second
        else:
            text = f"{first} {SIGNS[operator]} {second}"
        return f"({text})" if own < binding else text

    def number(self, value: Fraction) -> Number:
        """A value that was worked out."""
        return Number(value, as_fraction=self._board.uses_fractions)

    def linear(self, row: Row) -> Node:
        """A linear expression as a tree."""
        return self.sum([*zip(row, map(Unknown, UNKNOWNS), strict=False), (row[-1], None)])

    def sum(self, terms: Sequence[tuple[Fraction, Node | None]]) -> Node:
        """The sum of some terms, each a coefficient and what it multiplies. A positive one comes first."""
        terms = [term for term in terms if term[0]] or [(Fraction(0), None)]
        if terms[0][0] < 0:
            terms.sort(key=lambda term: term[0] < 0)
        total = self._term(*terms[0])
        for size, node in terms[1:]:
            total = binary("+" if size > 0 else "-", total, self._term(abs(size), node))
        return total

    def _term(self, size: Fraction, node: Node | None) -> Node:
        if node is None:
            return self.number(size)
        return node if size == 1 else binary("*", self.number(size), node)


def _is_product(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator in ("*", "/")
