"""The steps of a worked solution, as GSM8K writes them."""

import re
from collections.abc import Iterator

from wordsums.errors import EquationError
from wordsums.expression import Operation, evaluate, parse_expression
from wordsums.units.currencies import SIGN

_MARK = re.compile(r"<<([^<>=]*)=[^<>]*>>")
_SPELLINGS = [
    (rf"{SIGN}|(?<=\d),(?=\d{{3}})", ""),
    (r"[−–]", "-"),
    (r"(?<=[\w%)]) [xX] (?=[\d(.])|(?<=\d)[xX](?=\d)", " * "),
    (r"(\d+) (\d+/\d+)", r"(\1+\2)"),
    (r"% of (?=\d)", "% * "),
    (r"(\d/\d+) of (?=\d)", r"\1 * "),
    (r"([\d.]+) ?%", r"(\1/100)"),
    (r"(?<=[\d)])(?: [A-Za-z][A-Za-z/'-]+){1,3}(?= ?[-+*/×÷=)])|(?<=\d)/[a-z]+", ""),
]
_SUM = re.compile(r"(?<![\w.])([\d(.][-+*/×÷\d.() ]*)= *(?=(\(?[\d.]*\d(?:/\d+)?\)?))")


def marked_steps(working: str) -> list[str]:
    """The expressions that are marked, as in `<<48/2=24>>`."""
    return [step.removeprefix("+") for step in _MARK.findall(working)]


def all_steps(working: str) -> list[str]:
    """The marked expressions and, from lines without a mark, those that come to what the line says that they do."""
    return [step for line in working.splitlines() for step in marked_steps(line) or _unmarked(line)]


def _unmarked(line: str) -> Iterator[str]:
    for pattern, spelling in _SPELLINGS:
        line = re.sub(pattern, spelling, line)
    for expression, result in _SUM.findall(line):
        try:
            step = parse_expression(expression)
            if isinstance(step, Operation) and evaluate(step) == evaluate(parse_expression(result)):
                yield expression
        except EquationError:
            continue
