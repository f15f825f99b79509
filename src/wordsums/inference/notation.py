"""Labels as a decoder writes them, and back.

A name is two pointers, at its first and its last word. In a list, three or more operands that follow each other in the
text are written as `through(first, last)`.
"""

from collections.abc import Sequence
from functools import cached_property

from wordsums.errors import EquationError
from wordsums.expression import Equation, Name, Node, Number, Operation, Symbol, Traversal, from_symbols, to_symbols
from wordsums.expression.operators import ITEM, OPERATORS, THROUGH
from wordsums.expression.tree import binary, rewrite
from wordsums.inference.inputs import NetworkInput
from wordsums.inference.vocabulary import END, Vocabulary, Word, Written
from wordsums.text import Reading
from wordsums.text.alignment import span_of

_SHORTEST_RUN = 3
_LONGEST_NAME = 60


class Notation:
    """One model's symbols for one problem, by id."""

    def __init__(self, vocabulary: Vocabulary, problem: NetworkInput, reading: Reading) -> None:
        self.symbols: list[Written] = [*vocabulary.fixed, *problem.operands, *problem.words]
        self._operands, self._words, self._reading = problem.operands, problem.words, reading

    @cached_property
    def ids(self) -> dict[Written, int]:
        """Each symbol's id."""
        return {symbol: place for place, symbol in enumerate(self.symbols)}

    def write(self, equation: Equation, traversal: Traversal) -> list[Written]:
        """An aligned equation's symbols. Raises `EquationError` if the model lacks one of them."""
        written: list[Written] = []
        for symbol in label_symbols(equation.map_sides(lambda side: rewrite(side, self._abridged)), traversal):
            written += self._pointers(symbol) if isinstance(symbol, Name) else [symbol]
        if not all(symbol in self.ids for symbol in written):
            raise EquationError("The model has no symbol for a part of the equation.")
        return written

    def read(self, written: Sequence[Written], traversal: Traversal) -> Equation:
        """The equation that a decoder wrote. Raises `EquationError` if its pointers make no sense."""
        symbols: list[Symbol] = []
        rest = iter(written)
        for symbol in rest:
            if isinstance(symbol, Word):
                symbols.append(self._name(symbol, next(rest, END)))
            elif symbol != END:
                symbols.append(symbol)
        equation = from_symbols(symbols, traversal)
        return equation.map_sides(lambda side: rewrite(side, self._in_full)) if THROUGH in symbols else equation

    def _pointers(self, name: Name) -> list[Word]:
        start, end = span_of(name, self._reading) or (0, 0)
        words = [word for word in self._words if word.span and word.span[0] < end and start < word.span[1]]
        if not words:
            raise EquationError("The model cannot point at a name of the equation.")
        return [words[0], words[-1]]

    def _name(self, first: Word, last: Written) -> Name:
        if not (
            first.span and isinstance(last, Word) and last.span and 0 < last.span[1] - first.span[0] <= _LONGEST_NAME
        ):
            raise EquationError("The equation has a name that is not a short phrase of the text.")
        return Name(self._reading.plain[first.span[0] : last.span[1]].replace('"', "'"))

    def _abridged(self, node: Node) -> Node:
        if not isinstance(node, Operation) or OPERATORS[node.operator].rest != ITEM:
            return node
        fixed = len(OPERATORS[node.operator].takes)
        arguments, items = list(node.arguments[:fixed]), node.arguments[fixed:]
        while items:
            run = self._run(items)
            arguments.append(binary(THROUGH, run[0], run[-1]) if run else items[0])
            items = items[len(run) or 1 :]
        return Operation(node.operator, tuple(arguments))

    def _run(self, items: Sequence[Node]) -> list[Number]:
        """The longest run of operands whose values the items begin with, if it is worth shortening."""
        longest: list[Number] = []
        for start in range(len(self._operands)):
            run = []
            for operand, item in zip(self._operands[start:], items, strict=False):
                if not isinstance(item, Number) or item.index is None or item.value != operand.value:
                    break
                run.append(operand)
            longest = max(longest, run, key=len)
        return longest if len(longest) >= _SHORTEST_RUN else []

    def _in_full(self, node: Node) -> Node:
        if not isinstance(node, Operation):
            return node
        return Operation(node.operator, tuple(item for one in node.arguments for item in self._spliced(one)))

    def _spliced(self, node: Node) -> Sequence[Node]:
        if not isinstance(node, Operation) or node.operator != THROUGH:
            return [node]
        ends = [place for place, operand in enumerate(self._operands) if operand in node.arguments]
        if [self._operands[place] for place in ends] != list(node.arguments):
            raise EquationError("The equation has a list that is not a run of the text's numbers.")
        return self._operands[ends[0] : ends[1] + 1]


def label_symbols(equation: Equation, traversal: Traversal) -> list[Symbol]:
    """An equation's symbols with their end mark. Pre-order shows by itself where it ends."""
    symbols = to_symbols(equation, traversal)
    return symbols if traversal == "pre" else [*symbols, END]
