"""One equation from a worked solution's steps."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from wordsums.datasets.working import all_steps, marked_steps
from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Equation, Node, Number, Operation, X, evaluate, parse_expression
from wordsums.expression.tree import MAX_SYMBOLS, binary, rewrite, walk
from wordsums.text import Reading, read
from wordsums.text.alignment import align, unexplained_constants
from wordsums.units.constants import is_implied

_CONVERSIONS = tuple(map(Fraction, (7, 12, 24, 60, 100, 1000)))
_HUNDRED = Number(Fraction(100))
_MOST_BY_CHANCE = 4
"""Two of a text's numbers too often make one as small as this by chance."""


def worked_equation(text: str, working: str, answer: Fraction | None) -> Equation | None:
    """The chain of the marked steps or, if that falls short, one that has the unmarked and unwritten steps too."""
    try:
        reading = read(text)
    except UnreadableError:
        return None
    marked = _Chain(reading, marked_steps(working)).equation()
    if answer is None or _is_complete(marked, reading, answer):
        return marked
    for steps in dict.fromkeys([tuple(all_steps(working)), tuple(marked_steps(working))]):
        mended = _Chain(reading, steps, answer).equation()
        if mended and _is_complete(mended, reading, answer) and _uses_every_amount(mended, reading):
            return mended
    return marked


def _is_complete(equation: Equation | None, reading: Reading, answer: Fraction) -> bool:
    return equation is not None and evaluate(equation.right) == answer and _is_explained(equation.right, reading)


def _uses_every_amount(equation: Equation, reading: Reading) -> bool:
    """A chain that leaves one out has most often lost a step. Small counts, as in "all three girls", need no use."""
    used = {number.value for number in align(equation, reading).numbers}
    return all(q.value in used or q.value in range(11) for q in reading.quantities if q.kind == "amount")


def _is_explained(node: Node, reading: Reading) -> bool:
    try:
        return not unexplained_constants(align(Equation(X, node), reading), reading.text)
    except EquationError:
        return False


class _Chain:
    """Puts each step into the later ones that use its result. Given the answer, it also fills in unwritten steps.

    Where a result equals a number of the text, the result is taken first and the text's number afterwards.
    """

    def __init__(self, reading: Reading, steps: Sequence[str], answer: Fraction | None = None) -> None:
        self._reading, self._steps, self._answer = reading, steps, answer
        self._given = {operand.value for operand in reading.operands}
        self._results: dict[Fraction, Node] = {}
        self._unused: list[Node] = []
        self._written: set[Fraction] = set()

    def equation(self) -> Equation | None:
        """None if a step is unreadable or left unused."""
        try:
            steps = [step for step in map(parse_expression, self._steps) if isinstance(step, Operation)]
            self._written = {node.value for step in steps for node in walk(step) if isinstance(node, Number)}
            for step in steps:
                self._add(rewrite(step, self._substituted))
            if self._answer is not None and self._unused and self._answer not in self._results:
                self._add(self._last_step(self._answer))
        except EquationError:
            return None
        return Equation(X, self._unused[0]) if len(self._unused) == 1 else None

    def _add(self, step: Node) -> None:
        if len(list(walk(step))) > MAX_SYMBOLS:
            raise EquationError("The chain is too long.")
        self._results[evaluate(step)] = step
        self._unused.append(step)

    def _substituted(self, node: Node) -> Node:
        if not isinstance(node, Number):
            return node
        for earlier in reversed(self._unused):
            if evaluate(earlier) == node.value:
                self._unused.remove(earlier)
                return earlier
        if node.value in self._given:
            return node
        if node.value in self._results or self._answer is None or _is_explained(node, self._reading):
            return self._results.get(node.value, node)
        is_in_fraction = any(node.value in n.value.as_integer_ratio() for n in self._reading.operands if n.as_fraction)
        step = None if is_in_fraction else self._unwritten(node.value)
        if step:
            self._results[node.value] = step
        return step or node

    def _last_step(self, answer: Fraction) -> Node:
        last = evaluate(self._unused[-1])
        is_rounded = answer in (math.floor(last), math.ceil(last))
        if is_rounded and not re.search("nearest|round(?!(?:ed|ing)? (?:up|down))", self._reading.plain, re.IGNORECASE):
            return Operation("floor" if answer < last else "ceil", (self._unused.pop(),))
        if step := self._unwritten(answer):
            return step
        raise EquationError("No one operation leads to the answer.")

    def _unwritten(self, value: Fraction) -> Node | None:
        """The only operation that gives the value. It must use something that no written step does."""
        fitting = []
        for step in self._operations():
            with suppress(EquationError):
                if evaluate(step) == value:
                    fitting.append(step)
        if len(set(fitting)) != 1:
            return None
        step = fitting[0]
        taken = [part for part in step.arguments if part in self._unused and evaluate(part) not in self._written]
        givens = [part for part in step.arguments if part not in self._results.values()]
        idle = self._given - self._written if value > _MOST_BY_CHANCE else set()
        if not taken and not any(isinstance(n, Number) and n.value in idle for part in givens for n in walk(part)):
            return None
        self._unused = [result for result in self._unused if result not in taken]
        return step

    def _operations(self) -> Iterator[Operation]:
        percents = {quantity.value for quantity in self._reading.quantities if quantity.is_percent}
        givens = [Number(operand.value) for operand in self._reading.operands]
        known: list[Node] = [*self._results.values(), *givens]
        for a, b in combinations(known, 2):
            yield from (binary(sign, a, b) for sign in "+-*/")
            yield from (binary(sign, b, a) for sign in "-/")
        conversions = [Number(c) for c in _CONVERSIONS if c not in self._given and is_implied(c, self._reading.text)]
        for a in known:
            yield from (binary(sign, a, factor) for sign in "*/" for factor in conversions)
            yield from (binary("*", a, binary("/", Number(percent), _HUNDRED)) for percent in percents)
        yield from (binary("-", _HUNDRED, Number(percent)) for percent in percents if 100 not in self._given)
