"""Which of a teacher's problems have an equation that new keys may rest on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from wordsums.classroom.checking.choices import named_by_key, separate_options
from wordsums.classroom.checking.equations import bank_solution, contradiction, problem_text
from wordsums.classroom.checking.verdicts import check_item
from wordsums.classroom.worksheet.model import Original
from wordsums.errors import EquationError
from wordsums.expression import Equation, Node, Operation, evaluate, format_equation, solve
from wordsums.expression.normal import NormalForm, normal_form
from wordsums.expression.tree import rewrite
from wordsums.files.banks.item import Item
from wordsums.progress import OnProgress, no_progress
from wordsums.solving.comparing.options import is_none_of_these
from wordsums.solving.solution import Solution

if TYPE_CHECKING:
    from wordsums.solving.solver import Solver

_MISFIT = "Its equation cannot be used: it must be one equation, over the text's own numbers, with one answer."
_OPERATORS = ("+", "-", "*", "/")


def vet_all(items: Sequence[Item], solver: "Solver", on_progress: OnProgress = no_progress) -> list[Original]:
    """Vet a bank's items in order."""
    originals = []
    for item in items:
        originals.append(vet(item, solver))
        on_progress(len(originals), len(items))
    return originals


def vet(item: Item, solver: "Solver") -> Original:
    """An item as an original. It is trusted with its own equation, or with a sure one that its key bears out."""
    if item.equation:
        clash = contradiction(item, solver.solve(problem_text(item)))
        return replace(_bare(item), reason=clash) if clash else vet_equation(item)
    original = _bare(item)
    if not original.text:
        return replace(original, reason=item.fault or "The text is empty.")
    solution = solver.solve(original.text)
    if solution.parts:
        return replace(original, reason="It asks several questions. Give each as a problem of its own.")
    if solution.tree is None:
        return replace(original, reason=solution.reason)
    verdict = check_item(item, solution)
    if verdict.verdict == "disagrees" or verdict.is_suspect:
        return replace(original, reason=verdict.reason)
    original = vet_equation(replace(item, equation=solution.equation))
    if not original.is_trusted:
        return replace(original, reason=solution.reason or "The solver found no equation that fits the text.")
    doubt = verdict.reason if verdict.verdict != "agrees" and item.key.strip() else _doubt(item, solution)
    return replace(original, basis="unconfirmed" if doubt else "solved", reason=doubt)


def vet_equation(item: Item) -> Original:
    """An item with the teacher's own equation, which is trusted unless it misfits the text or contradicts the key."""
    original, own = _bare(item), bank_solution(item)
    if own is None or own.status != "solved":
        return replace(original, reason=own.reason if own else _MISFIT)
    if check_item(item, own).verdict == "disagrees":
        return replace(original, reason=f"Its equation gives {own.display}, but its key is {item.key}.")
    return replace(original, equation=own.equation, basis="given")


def _bare(item: Item) -> Original:
    return Original(problem_text(item), place=item.place, key="" if separate_options(item).options else item.key)


def _doubt(item: Item, solution: Solution) -> str | None:
    """Why the solver's equation needs the teacher's word, although no key contradicts it."""
    if not item.key.strip():
        return "There is no key to test the solver's equation against."
    item = separate_options(item)
    if item.options and any(is_none_of_these(item.options[place]) for place in named_by_key(item).places):
        return "The key rules answers out, but does not give one."
    if solution.status != "solved":
        return "The key fits the solver's best guess, but the solver is not sure of it."
    if rival := _rival(solution):
        return f"{format_equation(rival)} gives the same answer here, but would not with other numbers."
    return None


def _rival(solution: Solution) -> Equation | None:
    """A different equation of the same value: one that the network proposed, or one that differs by an operator."""
    tree = solution.tree
    if tree is None:
        return None
    neighbours = [Equation(left, tree.right) for left in _with_another_operator(tree.left)]
    neighbours += [Equation(tree.left, right) for right in _with_another_operator(tree.right)]
    for other in (*solution.rivals, *neighbours):
        try:
            if solution.answer in solve(other) and _form(other, tree) != _form(tree, tree):
                return other
        except EquationError:
            continue
    return None


def _form(equation: Equation, own: Equation) -> NormalForm:
    """New numbers keep our whole results whole, so rounding one of them makes no difference."""

    def unrounded(node: Node) -> Node:
        match node:
            case Operation("floor" | "ceil", (inner,)) if inner in own.nodes() and evaluate(inner).denominator == 1:
                return inner
        return node

    return normal_form(equation.map_sides(lambda side: rewrite(side, unrounded)))


def _with_another_operator(node: Node) -> Iterator[Node]:
    if not isinstance(node, Operation):
        return
    if node.operator in _OPERATORS:
        yield from (Operation(other, node.arguments) for other in _OPERATORS if other != node.operator)
    for place, argument in enumerate(node.arguments):
        for changed in _with_another_operator(argument):
            yield Operation(node.operator, (*node.arguments[:place], changed, *node.arguments[place + 1 :]))
