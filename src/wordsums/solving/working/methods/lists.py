"""The lines for lists: averages, sequences, factors, and the numbers that pass a test."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from inflection import ordinalize

from wordsums.english.inflecting import counted
from wordsums.expression.functions.lists import term
from wordsums.solving.working.board import Board, bracketed, capital, in_prose, joined
from wordsums.solving.working.methods.arithmetic import operate
from wordsums.solving.working.methods.goals import Goal, shown
from wordsums.solving.working.story import Amount

_TESTS = {"square": "a square number", "cube": "a cube number", "multiple_of": "a multiple of {0}"}
_TESTS |= {"factor_of": "a factor of {0}", "above": "more than {0}", "below": "less than {0}"}
_TESTS |= {"not": "not {0}", "and": "{0} and {1}"}
_LISTS = {
    "factors": "the factors of {0}",
    "digits": "the digits of {0}",
    "multiples": "the first {1} multiples of {0}",
    "between": "the whole numbers between {0} and {1}",
    "from_to": "the whole numbers from {0} to {1}",
}
_MOST_TERMS_SHOWN = 12


class Test(NamedTuple):
    """A property that a number may have, in words such as "a multiple of 6"."""

    passes: Callable[[Fraction], bool]
    words: str


def test_words(board: Board, operator: str, arguments: list[Amount | Test]) -> str:
    """A test as the words that follow "is"."""
    words = [one.words if isinstance(one, Test) else board.number(one) for one in arguments]
    return _TESTS.get(operator, operator).format(*words)


def made(board: Board, operator: str, operands: list[Amount], items: list[Amount]) -> None:
    """Write a list that is made from one or two numbers."""
    numbers = [board.number(operand) for operand in operands]
    if operator == "primes":
        product = joined("*", map(board.number, items)) if items else numbers[0]
        text = f"As a product of primes, {numbers[0]} = {product}"
        board.write(text, f"keep dividing {numbers[0]} by the smallest prime that goes into it", "divide by primes")
        return
    what = _LISTS[operator].format(*numbers)
    if operator == "factors" and len(items) <= 2 * _MOST_TERMS_SHOWN:
        pairs = [
            f"{board.number(a)} × {board.number(b)}"
            for a, b in zip(items, items[::-1], strict=True)
            if a.value <= b.value
        ]
        board.note(f"{numbers[0]} = {' = '.join(pairs)}")
    board.write(f"{capital(what)}: {board.listed(items)}", f"list {what}", "make a list")


def kept(board: Board, test: Test, items: list[Amount], passing: list[Amount]) -> None:
    """Write which numbers of a list pass a test."""
    among = f"Of {board.listed(items)}, keep" if all(item.source for item in items) else "Keep"
    prompt = f"check whether each number is {test.words}"
    board.write(f"{among} each number that is {test.words}: {board.listed(passing)}", prompt, "check each number")


def ordered(board: Board, items: list[Amount], *, descending: bool = False) -> list[Amount]:
    """Write a list in order."""
    items = sorted(items, key=lambda item: item.value, reverse=descending)
    way = "largest to smallest" if descending else "smallest to largest"
    board.write(f"From {way}: {board.listed(items)}", f"put the numbers in order, from {way}")
    return items


def summary(board: Board, operator: str, items: list[Amount], result: Amount, goal: Goal) -> None:
    """Write one number that is found from a list."""
    listed, found = board.listed(items), board.measured(result)
    if operator in ("min", "max"):
        word = "smallest" if operator == "min" else "largest"
        if len(items) == 2:
            word, listed = word.replace("est", "er"), in_prose([board.measured(item) for item in items])
        among = f"of {listed}" if all(item.source for item in items) or len(items) < 4 else "of these"
        board.write(f"The {word} {among} is {found}", f"pick the {word}", None, goal.label)
    elif operator == "count":
        board.write(f"Count them: {board.number(result)}", "count them", None, goal.label)
    elif operator == "mode":
        times = counted(Counter(item.value for item in items)[result.value], "time")
        board.write(f"{found} comes most often: {times}", "count how often each number comes", None, goal.label)
    elif operator in ("largest_number", "smallest_number"):
        way = "the largest digit first" if operator == "largest_number" else "the smallest digit first"
        way += ", but do not begin with 0" if operator == "smallest_number" and any(not i.value for i in items) else ""
        board.write(f"Put {way}: {found}", f"put {way}", "put the digits in order", goal.label)
    elif operator == "range":
        ends = [max(items, key=lambda item: item.value), min(items, key=lambda item: item.value)]
        board.note(
            f"The largest is {board.number(ends[0])} and the smallest is {board.number(ends[1])}",
            "find the largest and the smallest",
        )
        operate(board, "-", ends, goal._replace(label=goal.label or "Range"))
    elif operator == "median":
        _median(board, ordered(board, items), result, goal)
    else:
        _total(board, items, result, goal, is_mean=operator == "mean")


def _median(board: Board, items: list[Amount], result: Amount, goal: Goal) -> None:
    if len(items) % 2:
        board.write(f"The middle one is {board.measured(result)}", "find the middle one", None, goal.label)
        return
    low, high = (board.number(item) for item in items[len(items) // 2 - 1 :][:2])
    text = f"Halfway between the middle two is ({low} + {bracketed(high)}) ÷ 2 = {board.measured(result)}"
    board.write(text, "find the number halfway between the middle two", None, goal.label)


def _total(board: Board, items: list[Amount], result: Amount, goal: Goal, *, is_mean: bool) -> None:
    total = result._replace(value=sum((item.value for item in items), Fraction(0)))
    if len(items) > 1:
        terms = board.listed(items).replace(", −", ", (−").split(", ")
        sum_ = " + ".join(f"{one})" if one.startswith("(") else one for one in terms)
        board.write(f"{sum_} = {board.measured(total)}", "add the numbers", None, "Total" if is_mean else goal.label)
    if is_mean:
        division = f"{board.measured(total)} ÷ {len(items)}"
        text = f"{division} = {shown(board, result, goal)}"
        board.write(text, "divide the total by how many numbers there are", None, goal.label or "Mean")


def nearest(board: Board, target: Amount, items: list[Amount], result: Amount) -> None:
    """Write how far each number is from a target."""
    for item in items[:_MOST_TERMS_SHOWN]:
        board.note(
            f"{board.number(item)} is {board.number(abs(item.value - target.value))} away from {board.number(target)}"
        )
    prompt = f"find how far each number is from {board.number(target)}"
    board.write(f"The nearest is {board.number(result)}", prompt, "find how far away each number is")


def sequence(board: Board, start: list[Amount], last: int, goal: Goal) -> None:
    """Write a sequence's rule, and its terms as far as the one in place `last`."""
    values = tuple(item.value for item in start)
    if last < 1 or len(values) < 3:
        return
    gaps = [later - earlier for earlier, later in pairwise(values)]
    is_steady = len(set(gaps)) == 1
    sign, size = "+" if gaps[0] >= 0 else "−", board.number(abs(gaps[0]))
    if is_steady:
        rule = f"{'add' if gaps[0] >= 0 else 'subtract'} {size} each time"
    elif all(values) and len({later / earlier for earlier, later in pairwise(values)}) == 1:
        factor = values[1] / values[0]
        rule = (
            f"divide by {1 / factor} each time"
            if factor.numerator == 1
            else f"multiply by {board.number(factor)} each time"
        )
    else:
        gaps = [-gap for gap in gaps] if max(gaps) < 0 else gaps
        growth = gaps[1] - gaps[0]
        rule = (
            f"the differences, {board.listed(gaps)}, go {'up' if growth > 0 else 'down'} by {board.number(abs(growth))}"
        )
    board.write(f"{board.listed(start)}: {rule}", "find how each term is made from the one before it")
    place, found = f"{ordinalize(last)} term", board.number(term(Fraction(last), values))
    if last > len(values) + 3 and is_steady:
        text = f"The {place} is {board.number(values[0])} {sign} {last - 1:,} × {size} = {found}"
        board.write(text, f"count the jumps from the first term to the {place}", "count the jumps", goal.label)
    elif len(values) < last <= len(values) + _MOST_TERMS_SHOWN:
        following = [term(Fraction(own), values) for own in range(len(values) + 1, last + 1)]
        board.write(f"Carry on: {board.listed([*start, *following])}", "carry the pattern on", None, goal.label)
    else:
        board.write(f"The {place} is {found}", "carry the pattern on", None, goal.label)
