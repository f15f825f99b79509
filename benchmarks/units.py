"""How often the unit check harms a right label, repairs one that lacks a conversion, and faults a wrong one."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from wordsums import EquationError, Problem
from wordsums.datasets import load
from wordsums.datasets.labels import align_all
from wordsums.expression import Equation, Node, Number, Operation, answer_of, format_equation
from wordsums.expression.tree import rewrite
from wordsums.solving.dimensions import UnitCheck, check_units
from wordsums.solving.stock import is_impossible
from wordsums.solving.writing import written
from wordsums.text import read
from wordsums.text.asked import asked_for

CORPUS = Path(__file__).parents[1] / "corpus"
SOURCES = [str(CORPUS), str(CORPUS / "school-papers"), "gsm8k:train", "mawps:train"]
FACTORS = (7, 10, 12, 16, 24, 60, 100, 1000, 3600, 5280, 10_000, 100_000, 1_000_000)
SWAPS = {"+": "*", "-": "/", "*": "+", "/": "*"}
SHARES = {
    "Right labels faulted": "labels",
    "Right labels changed": "labels",
    "Right labels called impossible": "labels",
    "Right labels confirmed": "labels",
    "Counts whose right answer is not whole": "counts",
    "Numbers written with a unit": "numbers",
    "Stripped labels repaired": "stripped",
    "Stripped labels repaired wrongly": "stripped",
    "Stripped labels faulted": "stripped",
    "Stripped labels let through": "stripped",
    "Swapped labels faulted": "swapped",
    "Swapped labels confirmed": "swapped",
}


def without_conversions(node: Node) -> Node:
    """A product or quotient without a constant that could be a conversion's factor."""
    match node:
        case Operation("*" | "/", (rest, Number(factor, None))) if factor in FACTORS:
            return rest
    return node


def with_last_operator_swapped(equation: Equation) -> Equation:
    """A wrong equation, if the label ends in one of the four operations."""
    match equation.right:
        case Operation(operator, arguments) if operator in SWAPS:
            return Equation(equation.left, Operation(SWAPS[operator], arguments))
    return equation


def has_answer_of(check: UnitCheck, label: Equation) -> bool:
    """Whether a repaired equation gives the label's answer."""
    try:
        return answer_of(check.equation) == answer_of(label)
    except EquationError:
        return False


def outcomes(problem: Problem, label: Equation) -> Iterator[tuple[str, str]]:
    """Each row of the table that a problem counts toward, with the equation or answer at issue."""
    reading = read(problem.text)
    asked = asked_for(reading)
    check = check_units(label, reading, asked)
    shown = format_equation(check.equation)
    yield "labels", shown
    if check.fault:
        yield "Right labels faulted", f"{shown}: {check.fault}"
    if check.is_repaired and not has_answer_of(check, label):
        yield "Right labels changed", shown
    if check.is_confirmed:
        yield "Right labels confirmed", shown
    if is_impossible(label, reading, asked):
        yield "Right labels called impossible", shown
    if problem.answer is not None:
        yield "numbers", shown
        answer = written(problem.answer, check.unit, asked)
        yield "Numbers written with a unit" if check.unit else "Numbers written bare", answer
        if asked.is_count:
            yield "counts", shown
            if problem.answer.denominator != 1:
                yield "Counts whose right answer is not whole", answer

    if (stripped := label.map_sides(lambda side: rewrite(side, without_conversions))) != label:
        after = check_units(stripped, reading, asked)
        yield "stripped", shown
        if after.is_repaired:
            is_right = has_answer_of(after, label) or _is_same_amount(after, check, problem)
            yield "Stripped labels repaired" + ("" if is_right else " wrongly"), format_equation(after.equation)
        else:
            yield "Stripped labels faulted" if after.fault else "Stripped labels let through", shown
    if (swapped := with_last_operator_swapped(label)) != label:
        after = check_units(swapped, reading, asked)
        yield "swapped", shown
        if after.fault or after.is_confirmed:
            yield "Swapped labels faulted" if after.fault else "Swapped labels confirmed", format_equation(swapped)


def _is_same_amount(after: UnitCheck, before: UnitCheck, problem: Problem) -> bool:
    """A question that names no unit may be answered in either: 350 pence is 3.50 pounds."""
    asked, number = asked_for(read(problem.text)), answer_of(after.equation).number
    if number is None or problem.answer is None:
        return False
    return written(number, after.unit, asked) == written(problem.answer, before.unit, asked)


def microseconds_a_node(problems: list[Problem]) -> float:
    """The time that checking a label takes, with the problem's share of setting up, for ten candidates."""
    seconds = nodes = 0.0
    for problem in problems:
        reading = read(problem.text)
        asked, start = asked_for(reading), time.process_time()
        for equation in [problem.equation, with_last_operator_swapped(problem.equation)] * 5:
            check_units(equation, reading, asked)
            nodes += len(list(equation.nodes()))
        seconds += time.process_time() - start
    return 1e6 * seconds / nodes


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="*", default=SOURCES, help="data sets, files or folders")
    parser.add_argument("--limit", type=int, default=3000, help="the rows to sample from each")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--show", action="append", default=[], help="list the problems behind a row of the table")
    arguments = parser.parse_args()
    columns: dict[str, Counter[str]] = {}
    timed: list[Problem] = []
    for source in arguments.data:
        rows = [problem for problem in load(source) if problem.equation]
        sample, _ = align_all(random.Random(arguments.seed).sample(rows, min(arguments.limit, len(rows))))
        counts = columns[Path(source).name] = Counter()
        timed += sample[:100]
        for problem in sample:
            for outcome, detail in outcomes(problem, problem.equation):
                counts[outcome] += 1
                if outcome in arguments.show:
                    print(f"{outcome}: {problem.text!r} || {format_equation(problem.equation)} -> {detail}")
    print(f"| | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for row, whole in SHARES.items():
        cells = [f"{c[row]} of {c[whole]} ({c[row] / max(c[whole], 1):.2%})" for c in columns.values()]
        print(f"| {row} | {' | '.join(cells)} |")
    print(f"\nChecking takes {microseconds_a_node(timed):.0f} microseconds a node.")


if __name__ == "__main__":
    main()
