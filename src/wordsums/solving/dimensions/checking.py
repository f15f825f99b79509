"""The verdict on an equation's units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordsums.expression import Equation, Node, Number, Operation, walk
from wordsums.solving.dimensions.lenient import PLAIN_CONSTANTS, LenientWorking
from wordsums.solving.dimensions.literal import Fault, LiteralWorking, MisfitError
from wordsums.solving.dimensions.naming import answer_unit
from wordsums.solving.dimensions.rules import ROUNDING
from wordsums.solving.dimensions.setting import Setting, setting_of
from wordsums.text import Quantity, Reading
from wordsums.text.asked import Asked
from wordsums.units.scales import scale_of

_LOOSELY = re.compile(r"\bhow (?:much )?(?:fa[rs]|high|short)", re.IGNORECASE)
"""These are asked of any measure, as in "How far above normal is her temperature?"."""


@dataclass(frozen=True, slots=True)
class UnitCheck:
    """What working an equation through with units shows. Where they cannot be worked out, it shows nothing."""

    equation: Equation
    """The equation as it came, or with the conversion that it lacked."""
    unit: str | None = None
    """The unit or noun of its answer, such as "km", "dollars" or "buns"."""
    fault: Fault | None = None
    is_repaired: bool = False
    is_confirmed: bool = False
    """Whether the units of `equation` were fully worked out, and fit the question."""


def check_units(equation: Equation, reading: Reading, asked: Asked) -> UnitCheck:
    """Check an aligned equation. It is faulted or repaired only if no fair reading of the text lets it stand."""
    check = _check_measures(equation, setting_of(reading, asked))
    return replace(check, unit=answer_unit(check.unit, equation, reading, asked))


def _check_measures(equation: Equation, setting: Setting) -> UnitCheck:
    reading, asked = setting.reading, setting.asked
    undecided = UnitCheck(equation, asked.unit)
    if not setting.is_checkable:
        return undecided
    root, numbers = equation.root, equation.numbers
    used = [reading.quantities[number.index] for number in numbers if number.index is not None]
    if _sums_another_measure(equation, used, setting):
        return replace(undecided, unit=None, fault="wrong_dimension")
    working = LiteralWorking(setting, used)
    try:
        repaired, unit = working.answer(root)
    except MisfitError as misfit:
        return _faulted(undecided, misfit.fault, setting, root)
    if not working.is_repaired:
        has_units = any(quantity.measure.unit or quantity.measure.per or quantity.kind == "time" for quantity in used)
        has_units = has_units or asked.form == "percent"
        return UnitCheck(equation, unit, is_confirmed=has_units and not working.has_guessed)
    if LenientWorking(setting, root, is_wide=False).fits():
        return undecided
    if working.has_guessed or not _is_plain(numbers, setting) or _rounds_midway(root):
        return _faulted(undecided, "unlike_units", setting, root)
    return UnitCheck(_with_root(equation, repaired), unit, is_repaired=True, is_confirmed=True)


def _sums_another_measure(equation: Equation, used: Sequence[Quantity], setting: Setting) -> bool:
    """Whether it adds up masses, say, where an age is asked for and the text has no unit of one."""
    asked = setting.asked
    if setting.targets or not asked.measures or not equation.is_isolated or _LOOSELY.search(asked.question or ""):
        return False
    measures = {quantity.measure.unit and quantity.measure.unit.measure for quantity in used}
    is_sum = set(equation.operators) <= {"+", "-"} and len(used) == len(equation.numbers)
    return is_sum and len(measures) == 1 and measures.isdisjoint({None, "share"})


def _faulted(undecided: UnitCheck, fault: Fault | None, setting: Setting, root: Node) -> UnitCheck:
    if fault is None or _mixes_systems(setting) or LenientWorking(setting, root, is_wide=True).fits():
        return undecided
    return UnitCheck(undecided.equation, undecided.unit, fault)


def _mixes_systems(setting: Setting) -> bool:
    """Whether the text has units such as miles and kilometres, between which it may convert in its own way."""
    systems = {(scale_of(unit).dimension, unit.system) for unit in setting.names if unit.measure not in ("time", "age")}
    return len(systems) > len({dimension for dimension, _ in systems})


def _is_plain(numbers: Sequence[Number], setting: Setting) -> bool:
    """Whether each constant's part is clear, and each amount such as "3 kg 250 g" is used whole or not at all."""
    factors = {conversion.factor for conversion in setting.conversions if conversion.is_exact}
    is_customary = any(unit.system == "customary" for unit in setting.names)
    plain = set(PLAIN_CONSTANTS) - ({3, 4} if is_customary else set())  # feet in a yard, quarts in a gallon
    if any(n.index is None and n.value not in (*plain, *factors) for n in numbers):
        return False
    values = {number.value for number in numbers if number.index is not None}
    shares = {(q.value, q.is_percent) for q in setting.reading.quantities if q.value in values}
    if len(shares) > len(values):
        return False  # the equation may point at 50% and mean the 50 trees
    used = {number.index for number in numbers}
    given = setting.asked.given
    return all((index in used) == (index - 1 in used) for index, measure in enumerate(given) if measure.continues)


def _rounds_midway(root: Node) -> bool:
    """Whether it rounds before its last step, in a unit that a repair could only guess."""
    return any(isinstance(node, Operation) and node.operator in ROUNDING and node is not root for node in walk(root))


def _with_root(equation: Equation, root: Node) -> Equation:
    is_two_sided = isinstance(root, Operation) and root.operator == "=" and equation.root != equation.right
    return Equation(*root.arguments) if is_two_sided and isinstance(root, Operation) else Equation(equation.left, root)
