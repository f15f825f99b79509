"""The lines for functions of numbers: rounding, powers, place value, factors, the calendar and words."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import count
from operator import and_, or_

from wordsums.english.inflecting import counted
from wordsums.expression import Answer
from wordsums.expression.functions import numbers
from wordsums.solving.working.board import Board, bracketed, in_prose, joined
from wordsums.solving.working.methods.goals import Goal, shown
from wordsums.solving.working.story import Amount
from wordsums.solving.writing import with_places

_WHOLE_PLACES = ("ones", "tens", "hundreds", "thousands", "ten thousands", "hundred thousands", "millions")
_PLACES = {Fraction(10) ** power: name for power, name in enumerate(_WHOLE_PLACES)}
_PLACES |= {Fraction(1, 10**power): name for power, name in enumerate(("tenths", "hundredths", "thousandths"), 1)}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_MULTIPLES = 12
_LARGEST_LISTED = 10_000

_SAYINGS = {
    "floor": ("{0} rounded down to a whole number is {r}", "round {0} down"),
    "ceil": ("{0} rounded up to a whole number is {r}", "round {0} up"),
    "abs": ("The distance of {0} from 0 is {r}", "find how far {0} is from 0"),
    "roman": ("The Roman numeral {0} is {r}", "find the value of each letter of {0}"),
    "to_roman": ("{0} in Roman numerals is {r}", "write each place of {0} in Roman numerals"),
    "letters": ("Count the letters of {0}: {r}", "count the letters of {0}"),
    "vowels": ("Count the vowels of {0}: {r}", "count the vowels of {0}"),
    "occurrences": ("Count each {0} in {1}: {r}", "count each {0} in {1}"),
    "days": ("Count the days from {0} to {1}: {r}", "count the days from {0} to {1}"),
    "days_in": ("{0} has {n} days", "recall how many days {0} has"),
}
"""The line and the prompt of each function that needs no more than a sentence."""


def say(board: Board, operator: str, arguments: list[Amount | str], result: Amount | Answer, goal: Goal) -> None:
    """Write a function that needs no more than a sentence."""
    words = [one if isinstance(one, str) else shown(board, one, Goal(places=0)) for one in arguments]
    line, prompt = _SAYINGS[operator]
    full, bare = (result.value,) * 2 if isinstance(result, Answer) else (board.full(result), board.number(result))
    board.write(line.format(*words, r=full, n=bare), prompt.format(*words), None, goal.label)


def place_name(board: Board, place: Fraction) -> str:
    """The name of the place that is worth so much."""
    return _PLACES.get(place) or f"{board.number(place)}s"


def rounded(board: Board, operator: str, operands: list[Amount], result: Amount, goal: Goal) -> None:
    """Write a rounding."""
    amount, size = operands
    if operator == "round":
        name = _PLACES.get(size.value, "").removesuffix("s") or board.number(size)
        how = f"the nearest {'whole number' if size.value == 1 else name}"
    else:
        how = counted(int(size.value), "decimal place" if operator == "places" else "significant figure")
    places = int(size.value) if operator == "places" else 2
    before = board.measured(amount) if amount.source else shown(board, amount, Goal(places=places))
    after = shown(board, result if result.measure.unit else Amount(result.value), Goal(places=places))
    after = with_places(after, result.value, places) if operator == "places" else after
    text = f"{before} rounded to {how} is {after}"
    board.write(text, f"round {before} to {how}", "round", goal.label)


def power(board: Board, operands: list[Amount], result: Amount, goal: Goal) -> None:
    """Write a power, as a product if that is short."""
    base, exponent = board.number(operands[0]), int(operands[1].value)
    task = (f"({base})" if "/" in base else bracketed(base)) + str(exponent).translate(_RAISED)
    way = f"{joined('*', [bracketed(base)] * exponent)} = " if 2 <= exponent <= 6 else ""
    board.write(f"{task} = {way}{board.full(result)}", f"work out {task}", "work out the power", goal.label)


def root(board: Board, operator: str, amount: Amount, result: Amount, goal: Goal) -> None:
    """Write a square root or a cube root, with the product that shows it."""
    name, degree = ("square", 2) if operator == "sqrt" else ("cube", 3)
    task, product = f"the {name} root of {board.number(amount)}", joined("*", [board.number(result)] * degree)
    text = f"{product} = {board.number(amount)}, so {task} is {board.number(result)}"
    board.write(text, f"find {task}", f"find the {name} root", goal.label)


def common(board: Board, operator: str, operands: list[Amount], result: Amount, goal: Goal) -> None:
    """Write a greatest common factor or a least common multiple, from lists if they are short, or from primes."""
    values = [operand.value for operand in operands]
    if operator == "gcd":
        name = "highest common factor" if board.story.says("hcf|highest|h.c.f") else "greatest common factor"
    else:
        name = "lowest common multiple" if board.story.says("lowest") else "least common multiple"
    way = (
        _by_factors(board, operator, values, result.value) if all(1 < own <= _LARGEST_LISTED for own in values) else ""
    )
    task = f"{name} of {in_prose([board.number(value) for value in values])}"
    board.write(f"The {task} is {way}{board.number(result)}", f"find the {task}", f"find the {name}", goal.label)


def _by_factors(board: Board, operator: str, values: list[Fraction], result: Fraction) -> str:
    """Write the lists or the products of primes, and give the product that the result is, if one is needed."""
    if operator == "gcd" and max(values) <= 100:
        for value in values:
            board.note(f"Factors of {board.number(value)}: {board.listed(numbers.factors(value))}")
        return ""
    if operator == "lcm" and result <= _MOST_MULTIPLES * min(values):
        for value in values:
            multiples = [value * times for times in range(1, int(result / value) + 1)]
            board.note(f"Multiples of {board.number(value)}: {board.listed(multiples)}, …")
        return ""
    primes = [Counter(numbers.prime_factors(value)) for value in values]
    for value, own in zip(values, primes, strict=True):
        product = joined("*", map(board.number, own.elements()))
        board.note(f"{product} is prime" if own.total() == 1 else f"{board.number(value)} = {product}")
    needed = sorted(reduce(and_ if operator == "gcd" else or_, primes).elements())
    return f"{joined('*', map(board.number, needed))} = " if len(needed) > 1 else ""


def digit(board: Board, operands: list[Amount], result: Amount, goal: Goal) -> None:
    """Write which digit stands in a place."""
    number, place = board.number(operands[0]), place_name(board, operands[1].value)
    text = f"In {number}, the digit in the {place} place is {board.number(result)}"
    board.write(text, f"find the {place} place of {number}", "name each place, from the ones", goal.label)


def place_value(board: Board, operands: list[Amount], result: Amount, goal: Goal) -> None:
    """Write what a digit is worth."""
    number, own = map(board.number, operands)
    where = (
        f"is in the {place_name(board, result.value / operands[1].value)} place, so it " if operands[1].value else ""
    )
    text = f"In {number}, the {own} {where}is worth {board.number(result)}"
    board.write(text, f"find which place the {own} is in", "name each place, from the ones", goal.label)


def later(board: Board, operator: str, name: str, amount: Amount, answer: Answer) -> None:
    """Write the weekday, the month or the date that comes so long after another."""
    size, unit = abs(int(amount.value)), "month" if operator == "month" else "day"
    word, way = ("after", "on") if amount.value >= 0 else ("before", "back")
    turn = {"weekday": 7, "month": 12}.get(operator, size + 1)
    if size > turn:
        whole = counted(size // turn, "week" if operator == "weekday" else "year")
        board.note(f"{counted(size, unit)} = {whole}" + (f" and {counted(size % turn, unit)}" if size % turn else ""))
    prompt = f"count {way} {counted(size, unit)} from {name}"
    board.write(f"{counted(size, unit)} {word} {name} is {answer.value}", prompt, f"count {way} on a calendar")


def parity(board: Board, amount: Amount) -> None:
    """Write why a number is odd or even."""
    text = f"{board.number(amount)} ends in {abs(amount.value) % 10}, so it is {'odd' if amount.value % 2 else 'even'}"
    board.write(text, f"look at the last digit of {board.number(amount)}", "look at the last digit")


def primality(board: Board, amount: Amount) -> None:
    """Write why a number is prime or is not."""
    number, value = board.number(amount), amount.value
    if value < 2:
        text = f"{number} is neither prime nor composite"
    elif numbers.is_prime(value):
        text = f"The only factors of {number} are 1 and {number}, so it is prime"
    else:
        factor = next(factor for factor in count(2) if value % factor == 0)
        text = f"{number} = {factor} × {board.number(value / factor)}, so it is composite, not prime"
    board.write(text, f"look for factors of {number}", "look for factors")
