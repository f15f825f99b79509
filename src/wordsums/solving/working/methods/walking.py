"""Work through a tree from its leaves, and write the lines that each operator calls for."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from wordsums.expression import Name, Node, Number, Operation, evaluate
from wordsums.expression.operators import COMPARISONS, ENTRY, OPERATORS, TEST
from wordsums.solving.working.board import SIGNS, Board, capital
from wordsums.solving.working.methods import choices, conversions, functions, lists, proportion, remainders, times
from wordsums.solving.working.methods.arithmetic import operate
from wordsums.solving.working.methods.goals import Goal, outcome
from wordsums.solving.working.methods.lists import Test
from wordsums.solving.working.story import Amount
from wordsums.solving.working.wording import measures
from wordsums.text.measuring import Measure
from wordsums.units.table import PERCENT

_METHODS: dict[str, Callable[[Board, list[Amount], Goal], Amount]] = {
    "compound": conversions.compound,
    "percent_of": proportion.percent_of,
    "as_percent": proportion.as_percent,
    "fraction_of": proportion.fraction_of,
    "whole_from_percent": proportion.whole_from_percent,
    "whole_of": proportion.whole_of,
    "share": proportion.share,
    "unitary": proportion.unitary,
    "round_up": remainders.round_up,
    "round_down": remainders.round_down,
    "%": remainders.remainder,
    "divmod": remainders.remainder,
}
_WHOLE_FIRST = ("percent_of", "fraction_of")
_ROUNDING = ("round", "places", "significant")
_SUMMARIES = ("min", "max", "range", "sum", "mean", "median", "mode", "count", "largest_number", "smallest_number")
_KEEP_UNIT = (*_ROUNDING, "floor", "ceil", "abs", *_SUMMARIES[:7])


def work(board: Board, node: Node, goal: Goal) -> Any:
    """Write the lines for an arranged tree. It comes to an amount, a list of them, a test, a name or an entry."""
    if isinstance(node, Number):
        return board.story.amount(node)
    if isinstance(node, Name):
        return node.text
    assert isinstance(node, Operation)
    if goal.label or (found := board.found.get(node)) is None:
        found = board.found[node] = _operation(board, node, goal)
    return found


def _operation(board: Board, node: Operation, goal: Goal) -> Any:
    operator = node.operator
    if operator == "-" and node.arguments[0] == Number(Fraction(0)) and isinstance(node.arguments[1], Number):
        amount = board.story.amount(node.arguments[1])
        board.record("negative")
        return Amount(-amount.value, amount.measure)
    if operator == "/" and (hours := times.whole_hours(board, node, goal.label)):
        return hours
    if operator == "span":
        return Amount(evaluate(node.arguments[0]), times.AS_TOLD)
    if operator in ("gcd", "lcm"):
        node = Operation(operator, _flattened(node))
    places = sorted(range(len(node.arguments)), reverse=operator in _WHOLE_FIRST)
    worked = {place: work(board, node.arguments[place], _goal_of(board, node, place, goal)) for place in places}
    arguments = [worked[place] for place in sorted(worked)]
    if operator in SIGNS or operator == "add":
        return operate(board, "+" if operator == "add" else operator, arguments, goal)
    if operator in _METHODS:
        return _METHODS[operator](board, arguments, goal)
    if operator == ":":
        return tuple(arguments)
    return _function(board, node, arguments, goal)


def _flattened(node: Operation) -> tuple[Node, ...]:
    nested = (
        _flattened(a) if isinstance(a, Operation) and a.operator == node.operator else (a,) for a in node.arguments
    )
    return tuple(argument for arguments in nested for argument in arguments)


def _goal_of(board: Board, node: Operation, place: int, goal: Goal) -> Goal:
    """What an operator says of one of its arguments."""
    operator, measure = node.operator, goal.measure
    is_measured = measure is not None and measure.unit not in (None, PERCENT) and not board.has_years
    if operator in ("+", "-", "add") and is_measured:
        return Goal(measure)
    adds_one = any(isinstance(own, Number) and own.value == 1 for own in node.arguments)  # 15 gaps + 1 = 16 posts
    is_counted = measure is not None and measure.noun and not board.story.asks("more|fewer|less")
    if operator in ("+", "add") and is_counted and not adds_one:
        return Goal(measure)
    if operator in ("*", "/") and place == 0 and measure and (source := conversions.source(board, node, measure)):
        return Goal(source)
    if operator in _ROUNDING and place == 0:
        size = node.arguments[1]
        return Goal(measure, places=int(size.value) if operator == "places" and isinstance(size, Number) else 2)
    if operator in ("floor", "ceil"):
        return Goal(places=0)
    if operator == "share" and place > 0:
        return Goal(Measure(noun="parts"), is_factor=True)
    if operator == ":" and isinstance(node.arguments[0], Name):
        name = node.arguments[0].text
        return Goal(label=None if any(map(str.isdigit, name[:2])) else capital(name))
    return Goal(is_factor=operator in ("*", "/", "unitary", "as_percent"))


def _plain(argument: Any) -> Any:
    """An argument as the operator itself takes it."""
    if isinstance(argument, Amount):
        return argument.value
    if isinstance(argument, Test):
        return argument.passes
    return (argument[0], argument[1].value) if isinstance(argument, tuple) else argument


def _function(board: Board, node: Operation, arguments: list[Any], goal: Goal) -> Any:
    name, operator = node.operator, OPERATORS[node.operator]
    fixed = arguments[: len(operator.takes)]
    items = [item for rest in arguments[len(fixed) :] for item in (rest if isinstance(rest, list) else [rest])]
    value = operator.apply(*map(_plain, fixed), *([tuple(map(_plain, items))] if operator.rest else []))
    if name in ("gcd", "lcm"):
        for item in items:
            value = operator.apply(Fraction(value), item.value)
    given = [entry[1] for entry in items] if operator.rest == ENTRY else [*fixed, *items]
    amounts = [one for one in given if isinstance(one, Amount)]
    board.record(name, [amount for amount in amounts if not amount.is_time])
    if operator.gives == TEST:
        return Test(value, lists.test_words(board, name, fixed))
    if isinstance(value, tuple):
        return _list(board, name, fixed, items, value, goal)
    if not isinstance(value, int | Fraction):
        return _result(board, node, fixed, items, value)
    if name == "until":
        return times.elapsed(board, fixed[0], Fraction(value), goal.label)
    kept = measures.of_sum(items or amounts[:1]) if name in _KEEP_UNIT else None
    result = outcome(board, Fraction(value), kept, goal)
    if name in ("min", "max") and all(item.is_time for item in items):
        result = Amount(result.value, is_time=True)
    _number(board, name, fixed, items, result, goal)
    return result


def _number(board: Board, name: str, fixed: list[Any], items: list[Amount], result: Amount, goal: Goal) -> None:
    if name in _ROUNDING:
        functions.rounded(board, name, fixed, result, goal)
    elif name in _SUMMARIES:
        if name in ("min", "max"):
            choices.make_comparable(board, items)
        lists.summary(board, name, items, result, goal)
    elif name in ("gcd", "lcm"):
        functions.common(board, name, fixed + items, result, goal)
    elif name in ("sqrt", "cbrt"):
        functions.root(board, name, fixed[0], result, goal)
    elif name in ("next", "term"):
        lists.sequence(board, items, int(fixed[0].value) if fixed else len(items) + 1, goal)
    elif name == "nearest":
        lists.nearest(board, fixed[0], items, result)
    elif write := {"^": functions.power, "digit": functions.digit, "place_value": functions.place_value}.get(name):
        write(board, fixed, result, goal)
    else:
        functions.say(board, name, fixed, result, goal)


def _list(
    board: Board, name: str, fixed: list[Any], items: list[Amount], values: tuple[Fraction, ...], goal: Goal
) -> list[Amount]:
    if name == "both":
        return items
    if name in ("ascending", "descending"):
        choices.make_comparable(board, items)
        return lists.ordered(board, items, descending=name == "descending")
    found = [Amount(value) for value in values]
    if name == "those":
        lists.kept(board, fixed[0], items, found)
    elif name == "next_terms":
        lists.sequence(board, items, len(items) + len(found) if found else 0, goal)
    else:
        lists.made(board, name, fixed, found)
    return found


def _result(board: Board, node: Operation, fixed: list[Any], items: list[Any], answer: Any) -> None:
    name = node.operator
    if name in COMPARISONS or name == "compare":
        has_remainder = any(isinstance(side, Operation) and side.operator == "%" for side in node.arguments)
        if name == "==" and has_remainder and not all(side.value for side in fixed):
            board.note("There is a remainder" if any(side.value for side in fixed) else "There is no remainder")
        else:
            choices.compared(board, fixed)
    elif name in ("greatest", "least"):
        choices.chosen(board, name, items, answer)
    elif name == "is":
        test = node.arguments[0]
        assert isinstance(test, Operation)
        bound = next((board.story.amount(own) for own in test.arguments if isinstance(own, Number)), None)
        choices.tested(board, test.operator, fixed[0], fixed[1], bound)
    elif name == "ratio":
        proportion.ratio(board, items, answer)
    elif name in ("weekday", "month", "date"):
        functions.later(board, name, fixed[0], fixed[1], answer)
    elif name in ("parity", "primality"):
        (functions.parity if name == "parity" else functions.primality)(board, fixed[0])
    elif name == "to_roman":
        functions.say(board, name, fixed, answer, Goal())
