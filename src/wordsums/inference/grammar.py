"""Which symbols may come next, so that whatever the search finishes is a well-formed equation.

Pre- and in-order keep a stack of the goals that are still to be met. Post-order keeps the sorts that it has written.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordsums.expression import Number, Traversal
from wordsums.expression.operators import (
    ARITHMETIC,
    COMPARISONS,
    ENTRY,
    LIST,
    NAME,
    NUMBER,
    OPERATORS,
    PRECEDENCE,
    RELATION,
    ROOT,
    Sort,
)
from wordsums.expression.tree import UNKNOWNS
from wordsums.inference.vocabulary import END, SYMBOLS, Word, Written

_NUMBER, _WORD, _NEVER = "number", "word", "never"
_KINDS = {kind: place for place, kind in enumerate((*SYMBOLS, _NUMBER, _WORD, _NEVER))}


class _More(NamedTuple):
    """A goal that may be left out: one of `kinds`, and then the goals that follow it."""

    kinds: tuple[str, ...]
    then: "Goals"


class _Items(NamedTuple):
    """More items of a list, or its closing bracket."""

    sort: Sort


Goals = tuple[Sort | _More | _Items | str, ...]
"""The next one first. A string stands for that very symbol."""

_ARITHMETIC = _More(ARITHMETIC, (NUMBER,))
_STATEMENTS = _More((";",), (RELATION | LIST,))
_RELATED = (_More(tuple(COMPARISONS), (NUMBER, END)), _More(("=",), (NUMBER, _STATEMENTS)))


class Place(NamedTuple):
    """Where a sequence stands."""

    stack: Goals | None = None
    """None before the first symbol."""
    algebra: frozenset[str] = frozenset()
    """Which of `=` and the unknowns have been written."""
    is_finished: bool = False


class Grammar:
    """The rules of one traversal, over one problem's symbols."""

    def __init__(self, traversal: Traversal, symbols: Sequence[Written]) -> None:
        self._traversal = traversal
        self._kinds = list(map(_kind, symbols))
        self._columns = np.array([_KINDS.get(kind, _KINDS[_NEVER]) for kind in self._kinds])

    def advance(self, place: Place, symbol: int) -> Place:
        """The place after an allowed symbol."""
        following = _advance(self._traversal, place, self._kinds[symbol])
        assert following is not None
        return following

    def allowed(self, places: Sequence[Place]) -> NDArray[np.bool_]:
        """For each place and symbol, whether the symbol may come next."""
        return np.array([_allowed(self._traversal, place) for place in places])[:, self._columns]


def _kind(symbol: Written) -> str:
    if isinstance(symbol, Word):
        return _WORD if symbol.span else _NEVER
    return _NUMBER if isinstance(symbol, Number) else symbol


@lru_cache(maxsize=8192)
def _allowed(traversal: Traversal, place: Place) -> NDArray[np.bool_]:
    return np.array([_step(traversal, place, kind) is not None for kind in _KINDS])


@lru_cache(maxsize=8192)
def _advance(traversal: Traversal, place: Place, kind: str) -> Place | None:
    stack = _step(traversal, place, kind)
    if stack is None:
        return None
    return Place(stack, _algebra(place, kind), is_finished=not stack)


def _algebra(place: Place, kind: str) -> frozenset[str]:
    return place.algebra | {kind} if kind in ("=", *UNKNOWNS) else place.algebra


def _step(traversal: Traversal, place: Place, kind: str) -> Goals | None:
    """The stack after a symbol, which is empty at the end. None if the symbol may not come."""
    if kind.startswith("?"):
        return () if place.stack is None else None
    if traversal == "post":
        stack = _post_order(place.stack or (), kind)
    elif traversal == "in":
        stack = _in_order(place.stack or (ROOT, END), kind)
    else:
        stack = None if kind in UNKNOWNS and "=" not in place.algebra else _pre_order(place.stack or (ROOT,), kind)
    algebra = _algebra(place, kind)
    return None if stack == () and algebra and not algebra >= {"=", "x"} else stack


def _leaf(goal: Sort, kind: str) -> Goals | None:
    if kind == _WORD:
        return (_WORD,) if goal & NAME else None
    return () if goal & NUMBER and (kind == _NUMBER or kind in UNKNOWNS) else None


def _pre_order(stack: Goals, kind: str) -> Goals | None:
    goal, rest = stack[0], stack[1:]
    if isinstance(goal, _Items):
        return rest if kind == ")" else _pre_order((goal.sort, *stack), kind)
    if not isinstance(goal, Sort):
        return rest if kind == goal else None
    if (operator := OPERATORS.get(kind)) and operator.gives & goal:
        return (*operator.takes, *((operator.rest, _Items(operator.rest)) if operator.rest else ()), *rest)
    leaf = _leaf(goal, kind)
    return None if leaf is None else leaf + rest


def _in_order(stack: Goals, kind: str) -> Goals | None:
    goal, rest = stack[0], stack[1:]
    if isinstance(goal, str):
        return (() if kind == END else rest) if kind == goal else None
    if isinstance(goal, _More):
        return goal.then + rest if kind in goal.kinds else _in_order(rest, kind)
    if isinstance(goal, _Items):
        return {",": (goal.sort, *stack), ")": rest}.get(kind)
    if goal == ENTRY:
        return _in_order((NAME, ":", NUMBER, *rest), kind)
    is_function = kind in OPERATORS and kind not in PRECEDENCE
    if is_function and OPERATORS[kind].gives & goal & ~NUMBER:
        return _arguments(kind) + rest
    if goal & RELATION:
        after = _RELATED if goal == ROOT else ("=", NUMBER, _STATEMENTS)
        return _in_order((NUMBER, *after, *rest), kind)
    if goal & NUMBER and is_function and OPERATORS[kind].gives == NUMBER:
        return (*_arguments(kind), _ARITHMETIC, *rest)
    if goal & NUMBER and kind == "(":
        return (NUMBER, ")", _ARITHMETIC, *rest)
    leaf = _leaf(goal, kind)
    return None if leaf is None else (leaf or (_ARITHMETIC,)) + rest


def _arguments(function: str) -> Goals:
    """In-order: all that follows a function's name."""
    operator = OPERATORS[function]
    sorts = [*operator.takes, operator.rest] if operator.rest else operator.takes
    if not sorts:
        return ()
    first, *others = sorts
    separated = [goal for sort in others for goal in (",", sort)]
    return ("(", first, *separated, _Items(operator.rest) if operator.rest else ")")


def _post_order(stack: Goals, kind: str) -> Goals | None:
    """Here the stack ends with what was written last."""
    if stack[-1:] == (_WORD,):
        return (*stack[:-1], NAME) if kind == _WORD else None
    if kind == END:
        return () if len(stack) == 1 and _fit(stack, (ROOT,)) else None
    if kind in (_WORD, "("):
        return (*stack, kind)
    if kind == _NUMBER or kind in UNKNOWNS:
        return (*stack, NUMBER)
    if (operator := OPERATORS.get(kind)) is None:
        return None
    if operator.rest is None:
        below = first = len(stack) - len(operator.takes)
    else:
        below = max((place for place, written in enumerate(stack) if written == "("), default=-1)
        first = below + 1
    slots = operator.slots(len(stack) - first)
    return (*stack[:below], operator.gives) if below >= 0 and slots is not None and _fit(stack[first:], slots) else None


def _fit(written: Goals, slots: Sequence[Sort]) -> bool:
    return all(isinstance(sort, Sort) and sort & slot for sort, slot in zip(written, slots, strict=True))
