"""Which of a teacher's problems have an equation that new keys may rest on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from wordsums.classroom.checking.choices import named_by_key, separate_options
from wordsums.classroom.checking.equations import bank_solution, contradiction, problem_text
from wordsums.classroom.checking.verdicts import check_item
from wordsums.classroom.worksheet.model import Original
from wordsums.classroom.worksheet.rekeying import stated_key
from wordsums.errors import EquationError
from wordsums.expression import (
    Equation,
    Node,
    Operation,
    evaluate,
    format_equation,
    format_expression,
    replace_numbers,
    solve,
)
from wordsums.expression.normal import NormalForm, normal_form
from wordsums.expression.tree import rewrite
from wordsums.files.banks.item import Item
from wordsums.progress import OnProgress, no_progress
from wordsums.solving.comparing.options import is_none_of_these
from wordsums.solving.solution import Solution
from wordsums.variants import Variant, fresh_version

if TYPE_CHECKING:
    from wordsums.solving.solver import Solver

_MISFIT = (
    "The equation cannot be used. Write the whole calculation on one line, with the problem's own numbers, "
    "as in 4 * 12 - 9."
)
_NO_METHOD = "We could not work this one out. Type its calculation to use it."
_PLEASE_CHECK = "Check that the equation is how you would work it out."
_BY_CHANCE = f"The equation fits the key, but with new numbers we would work it out differently. {_PLEASE_CHECK}"
_TRIAL_VERSIONS = 3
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
    original = _bare(item)
    if not original.text:
        return replace(original, reason=item.fault or "The text is empty.")
    solution = solver.solve(original.text)
    if solution.parts:
        return replace(original, reason="It asks several questions. Give each as a problem of its own.")
    vetted = _with_own_equation(item, solution) if item.equation else _with_solvers_equation(item, solution)
    vetted = replace(vetted, constants=_constants(solution), solver=solver)
    if vetted.basis == "solved" and _fails_with_other_numbers(vetted):
        return replace(vetted, basis="unconfirmed", reason=_BY_CHANCE)
    return vetted


def _with_own_equation(item: Item, solution: Solution) -> Original:
    if contradiction(item, solution) and (own := bank_solution(item)):
        reason = f"Its equation gives {own.written}, which contradicts our answer, {solution.written}."
        return replace(_bare(item), reason=reason)
    return vet_equation(item)


def _with_solvers_equation(item: Item, solution: Solution) -> Original:
    original = _bare(item)
    if solution.tree is None:
        return replace(original, reason=solution.reason)
    verdict = check_item(item, solution)
    if verdict.verdict == "disagrees" or verdict.is_suspect:
        reason = verdict.reason
        if solution.code == "low_confidence" and solution.reason:
            reason = reason.replace(solution.reason, "Type its calculation to use it.")
        return replace(original, reason=reason)
    original = vet_equation(replace(item, equation=solution.equation))
    if not original.is_trusted:
        return replace(original, reason=_NO_METHOD)
    is_unclear = verdict.verdict != "agrees" and item.key.strip() and solution.status == "solved"
    doubt = verdict.reason if is_unclear else _doubt(item, solution)
    return replace(original, basis="unconfirmed" if doubt else "solved", reason=doubt)


def consulted(original: Original) -> Original:
    """An original with the constants that its solver sees, and without that solver if the teacher has overruled it."""
    if original.solver is None:
        return original
    solution = original.solver.solve(original.text, variants=0)
    is_overruled = contradiction(Item(original.text, equation=original.equation), solution)
    constants = original.constants | _constants(solution)
    return replace(original, constants=constants, solver=None if is_overruled else original.solver)


def disputed(version: Variant, original: Original) -> bool:
    """Whether the solver, reading a new version afresh, is sure of another answer than its equation gives."""
    if original.solver is None or version.equation is None:
        return False
    item = Item(version.text, equation=format_equation(version.equation))
    return contradiction(item, original.solver.solve(version.text, variants=0)) is not None


def vet_equation(item: Item) -> Original:
    """An item with the teacher's own equation, which is trusted unless it misfits the text or contradicts the key."""
    original, own = _bare(item), bank_solution(item)
    if own is None or own.status != "solved":
        return replace(original, reason=own.reason if own else _MISFIT)
    if check_item(item, own).verdict == "disagrees":
        return replace(original, reason=f"Its equation gives {own.display}, but its key is {item.key}.")
    return replace(original, equation=own.equation, basis="given")


def _bare(item: Item) -> Original:
    return Original(problem_text(item), place=item.place, key=stated_key(item))


def _constants(solution: Solution) -> frozenset[Fraction]:
    """The text's values that the solver used as constants, and never by pointing at the text."""
    numbers = solution.tree.numbers if solution.tree else []
    unpointed = {n.value for n in numbers} - {n.value for n in numbers if n.index is not None}
    return frozenset(unpointed & {quantity.value for quantity in solution.quantities})


def _doubt(item: Item, solution: Solution) -> str | None:
    """Why the solver's equation needs the teacher's word, although no key contradicts it."""
    if not item.key.strip():
        return f"It has no key to compare with our answer, {solution.written}. {_PLEASE_CHECK}"
    item = separate_options(item)
    if item.options and any(is_none_of_these(item.options[place]) for place in named_by_key(item).places):
        return f"The key rules answers out, but does not give one. We get {solution.written}. {_PLEASE_CHECK}"
    if solution.status != "solved":
        return f"We get {solution.written}, but are not sure of the method. {_PLEASE_CHECK}"
    if solution.tree and (rival := _rival(solution)):
        ways = "More than one calculation gives"
        if all(one.is_isolated and set(one.operators) <= set(_OPERATORS) for one in (solution.tree, rival)):
            ways = f"Both {_as_at_school(solution.tree)} and {_as_at_school(rival)} give"
        return f"{ways} {solution.written} here, but only one would be right with new numbers. {_PLEASE_CHECK}"
    return None


def _as_at_school(equation: Equation) -> str:
    return format_expression(equation.right).replace(" * ", " × ").replace(" / ", " ÷ ").replace(" - ", " − ")


def _fails_with_other_numbers(original: Original) -> bool:
    """An equation can fit the key by chance. The solver then works the same problem differently with other numbers."""
    text, equation = original.text, original.equation or ""
    versions = (fresh_version(text, equation, seed=seed, keep=original.constants) for seed in range(_TRIAL_VERSIONS))
    return any(version and disputed(version, original) for version in versions)


def _rival(solution: Solution) -> Equation | None:
    """A different equation of the same value: one that the network proposed, or one that differs by an operator."""
    tree = solution.tree
    if tree is None:
        return None
    neighbours = [Equation(left, tree.right) for left in _with_another_operator(tree.left)]
    neighbours += [Equation(tree.left, right) for right in _with_another_operator(tree.right)]
    has_times = any(number.is_time for number in tree.numbers)
    for other in (*solution.rivals, *neighbours):
        if not has_times and any(number.is_time for number in other.numbers):
            continue  # midnight counts as 0, so it can be added to anything
        try:
            if solution.answer in solve(other) and _form(other, solution) != _form(tree, solution):
                return other
        except EquationError:
            continue
    return None


def _form(equation: Equation, solution: Solution) -> NormalForm:
    """What tells rivals apart. Rounding a whole result does not, as it stays whole, and nor do pointers at the text."""
    own = list(solution.tree.nodes()) if solution.tree else []
    given = {quantity.value for quantity in solution.quantities}

    def unrounded(node: Node) -> Node:
        match node:
            case Operation("floor" | "ceil", (inner,)) if inner in own and evaluate(inner).denominator == 1:
                return inner
        return node

    equation = equation.map_sides(lambda side: rewrite(side, unrounded))
    return normal_form(replace_numbers(equation, lambda n: replace(n, index=0) if n.value in given else n))


def _with_another_operator(node: Node) -> Iterator[Node]:
    if not isinstance(node, Operation):
        return
    if node.operator in _OPERATORS:
        yield from (Operation(other, node.arguments) for other in _OPERATORS if other != node.operator)
    for place, argument in enumerate(node.arguments):
        for changed in _with_another_operator(argument):
            yield Operation(node.operator, (*node.arguments[:place], changed, *node.arguments[place + 1 :]))
