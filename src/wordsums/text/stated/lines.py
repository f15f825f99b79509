"""A typed answer's lines of working, and whether the arithmetic of each is true."""

import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from wordsums.errors import EquationError
from wordsums.expression import Equation, Node, Number, Operation, X, answer_of, evaluate, walk
from wordsums.expression.tree import has_unknown
from wordsums.text.markup import to_plain
from wordsums.text.stated.amounts import StatedAmount
from wordsums.text.stated.directions import COMPARATIVE
from wordsums.text.stated.statement import read_statement
from wordsums.text.stated.sums import expression_in, sides_of, with_signs
from wordsums.units.currencies import SIGN
from wordsums.units.measures import akin
from wordsums.units.scales import conversions
from wordsums.units.table import PERCENT, SPELLINGS

_SUM_AHEAD = rf"{SIGN}?\d[\d.,/]*[a-z%]* ?[-+×x*/÷] ?{SIGN}?\d[^=]*="
_RESULT_BEFORE_SUM = re.compile(rf"(= ?{SIGN}?[\d.,/]*\d(?: ?r ?\d+)?(?: ?[a-z%]{{1,12}})?)[,.]? (?={_SUM_AHEAD})")
_SENTENCE_BEFORE_SUM = re.compile(rf"((?<!tep)(?<=[a-z]) {SIGN}?[\d.,/]*\d[.,]) (?={_SUM_AHEAD})")
_BREAK = re.compile(r"\n|;|(?<=\D[.!]) |(?<=\d\.) (?=[A-Z])|,? (?:and )?(?:so|then|therefore|∴)\b,? | ?(?:->|=>|→) ?")
_BECAUSE = re.compile(r",? (?:because|becau?s|cause|since|cos|coz|cuz|bc|as)\b", re.IGNORECASE)
_CHECK = re.compile(r"\W*(?:to )?(?:check|inverse|proof)\b", re.IGNORECASE)
_LABEL = re.compile(r"^(?:(?:step )?\d\)|step \d[.:]?|[^\d=]*:(?!\d)) ?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    """One statement of a response."""

    text: str
    calculation: Node | None = None
    """What it works out, if it has the form "calculation = result"."""
    value: Fraction | None = None
    """What that truly comes to."""
    is_true: bool = True
    is_aside: bool = False
    """Whether it is a reason or a check, and so not the answer."""
    root: Fraction | None = None
    """What its unknown must be, if it is an equation such as `4x + 7 = 43`."""


def lines_of(response: str) -> list[Line]:
    """The statements of a response, which may stand on lines of their own or run on in one."""
    plain = "\n".join(to_plain(line).text for line in response.splitlines())
    plain = re.sub(rf"\b({COMPARATIVE}) then\b(?! ?\W?\d+ ?[-+×x*÷/])", r"\1 than", plain)
    plain = _SENTENCE_BEFORE_SUM.sub("\\1\n", _RESULT_BEFORE_SUM.sub("\\1\n", plain))
    lines = []
    for text in _BREAK.split(plain):
        for place, piece in enumerate(_BECAUSE.split(text, maxsplit=1)):
            if re.search(r"[^\s_=.-]", piece):
                lines.append(_line(piece.strip(), is_aside=bool(place or _CHECK.match(piece))))
    return lines


def _line(text: str, is_aside: bool) -> Line:
    if equation := _equation(_LABEL.sub("", text)):
        with suppress(EquationError):
            return Line(text, is_aside=is_aside, root=answer_of(equation).number)
        return Line(text, is_aside=is_aside)
    sides = with_signs(_LABEL.sub("", text)).split("=")
    steps = [(expression_in(left), left, right) for left, right in pairwise(sides)]
    worked = [(node, right) for node, left, right in steps if node and re.search(r"\d.*[-+×*/÷^]|√", left)]
    try:
        checked = [(node, evaluate(node), _gives(node, right)) for node, right in worked]
    except EquationError:
        checked = []
    if not checked:
        return Line(text, is_true=not _is_false_conversion(sides), is_aside=is_aside)
    node, value, is_true = next((step for step in checked if not step[2]), checked[-1])
    return Line(text, node, value, is_true, is_aside)


def _equation(text: str) -> Equation | None:
    """A line of algebra. A letter that is a unit's symbol, as in `5m + 3m = 8m`, is no unknown."""
    sides = sides_of(text)
    has_unit = any(letter.lower() in SPELLINGS for letter in re.findall(r"\d ?([a-zA-Z])", text))
    is_algebra = len(sides) == 2 and not has_unit and any(side != X and has_unknown(side) for side in sides)
    return Equation(*sides) if is_algebra else None


def _is_false_conversion(sides: list[str]) -> bool:
    """As `2.4 m = 24 cm` is."""
    amounts = [amount for side in sides for amount in read_statement(side).amounts[:1]]
    units = [amount.unit for amount in amounts if amount.unit]
    if len(units) != 2 or len(sides) != 2 or not any(c.is_exact for c in conversions(units)):
        return False
    return amounts[0].value * units[0].size != amounts[1].value * units[1].size


def _gives(calculation: Node, result: str) -> bool:
    """Whether a calculation comes to what follows its equals sign. Pupils run on, as in `4 × 12 = 48 - 9 = 39`."""
    value, amounts = evaluate(calculation), read_statement(result).amounts
    if amounts and result.strip().partition("/")[0] != str(value):
        return any(_is_result(amount, value) for amount in amounts)
    following = expression_in(result)
    if not isinstance(following, Operation):
        return True
    return value in (evaluate(following), next(node.value for node in walk(following) if isinstance(node, Number)))


def _is_result(amount: StatedAmount, value: Fraction) -> bool:
    """A result may be rounded, or be in another unit than the numbers before it."""
    if amount.remainder is not None:
        part = value - amount.value
        return 0 <= part < 1 and (amount.remainder / part).denominator == 1 if part else not amount.remainder
    sizes = [other.size / amount.unit.size for other in akin(amount.unit)] if amount.unit else []
    if amount.unit == PERCENT:
        sizes.append(Fraction(100))
    if any(amount.value == value * size for size in (Fraction(1), *sizes)):
        return True
    return amount.places is not None and abs(amount.value - value) < Fraction(1, 10**amount.places)
