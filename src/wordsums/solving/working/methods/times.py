"""The lines for clock times: counting on to the hour, and then by hours and minutes."""

from fractions import Fraction
from itertools import pairwise

from wordsums.english.inflecting import counted
from wordsums.expression import Number, Operation
from wordsums.expression.functions.times import HOUR, until
from wordsums.solving.working.board import Board
from wordsums.solving.working.story import Amount
from wordsums.text.measuring import Measure
from wordsums.units.table import HOURS, MINUTES

IN_MINUTES = Measure(MINUTES, MINUTES.name)
AS_TOLD = Measure(MINUTES)
"""The measure of a duration that the text gives in hours and minutes, which therefore needs no changing."""


def stops(start: int, end: int) -> list[int]:
    """The times at which a pupil pauses between two others, in either direction: the first and the last whole hour."""
    early, late = sorted((start, end))
    if (late - early) % HOUR == 0:
        return [start, end]
    hours = [hour for hour in (-(-early // HOUR) * HOUR, late // HOUR * HOUR) if early < hour < late]
    return sorted({early, *hours, late}, reverse=end < start)


def stops_from(start: int, minutes: int) -> list[int]:
    """The times at which a pupil pauses in counting on or back: after the whole hours, and on crossing an hour."""
    hours = start + int(Fraction(minutes, HOUR)) * HOUR
    return list(dict.fromkeys([start, *stops(hours, start + minutes)]))


def duration(minutes: int) -> str:
    """Minutes as hours and minutes."""
    parts = [
        counted(count, name) for count, name in zip(divmod(minutes, HOUR), ("hour", "minute"), strict=True) if count
    ]
    return " ".join(parts) or "0 minutes"


def elapsed(board: Board, start: Amount, minutes: Fraction, label: str | None = None) -> Amount:
    """Write the time from one clock time to another, so many minutes later."""
    result = Amount(minutes, IN_MINUTES)
    first, last = board.time(start.value), board.time(start.value + minutes)
    jumps = list(pairwise(stops(int(start.value), int(start.value + minutes))))
    prompt, nudge = f"count on from {first} to {last}", "count on from the earlier time"
    board.record("time")
    if len(jumps) < 2 or minutes.denominator > 1:
        hours = f"{duration(int(minutes))} = " if minutes and minutes % HOUR == 0 else ""
        board.write(f"From {first} to {last} is {hours}{board.full(result)}", prompt, nudge, label)
        return result
    for early, late in jumps:
        hours = f" = {late - early:,} minutes" if late - early >= HOUR else ""
        board.note(
            f"From {board.time(Fraction(early))} to {board.time(Fraction(late))} is {duration(late - early)}{hours}"
        )
    total = " + ".join(f"{late - early:,}" for early, late in jumps)
    board.write(f"{total} = {board.full(result)}", prompt, nudge, label)
    return result


def whole_hours(board: Board, quotient: Operation, label: str | None) -> Amount | None:
    """Write the time between two clock times in hours, if it is asked for so and needs no minutes."""
    match quotient.arguments:
        case Operation("until", (Number(start), Number(end))), Number(60) if until(start, end) % HOUR == 0:
            result = Amount(Fraction(until(start, end), HOUR), Measure(HOURS, HOURS.name))
            times = f"{board.time(start)} to {board.time(end)}"
            board.write(f"From {times} is {board.full(result)}", f"count on from {times}", "count the hours", label)
            board.record("time")
            return result
    return None


def moved(board: Board, operator: str, left: Amount, right: Amount) -> Amount | None:
    """Write a sum or a difference with a clock time in it, if it has one."""
    if left.is_time and right.is_time:
        is_elapsed = operator == "-" and left.value > right.value
        return elapsed(board, right, left.value - right.value) if is_elapsed else None
    time, change = (right, left) if operator == "+" and right.is_time else (left, right)
    if not time.is_time or change.value.denominator > 1 or change.value <= 0:
        return None
    minutes = int(change.value)
    word, way = ("after", "on") if operator == "+" else ("before", "back")
    if minutes >= HOUR and change.measure != AS_TOLD:
        board.note(f"{counted(minutes, 'minute')} = {duration(minutes)}")
    *first, last = (
        f"{duration(abs(to - at))} {word} {board.time(Fraction(at))} is {board.time(Fraction(to))}"
        for at, to in pairwise(stops_from(int(time.value), minutes if operator == "+" else -minutes))
    )
    if minutes > HOUR and minutes % HOUR:
        board.note(first.pop(0))
    to_hour, rest = (-int(time.value) if operator == "+" else int(time.value)) % HOUR, minutes % HOUR
    if first:
        board.note(f"To cross the hour, split {duration(rest)} into {to_hour} and {rest - to_hour}")
        board.note(first[0])
    board.write(last, f"count {way} {duration(minutes)} from {board.time(time.value)}", f"count {way} from the time")
    board.record("time")
    return Amount(time.value + minutes if operator == "+" else time.value - minutes, is_time=True)
