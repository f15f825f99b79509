"""Whether the numbers that come with a right answer are true: its working, its reasons, and the givens it repeats."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, pairwise, permutations

from wordsums.errors import EquationError
from wordsums.expression import Equation, Name, Node, Operation, X, evaluate, solve
from wordsums.expression.tree import has_unknown
from wordsums.solving.comparing.match import SAME, Match, doubt
from wordsums.solving.comparing.target import Target
from wordsums.text.numeral import Numeral
from wordsums.text.stated.amounts import SIZES, StatedAmount, amounts_at
from wordsums.text.stated.clauses import numerals_in, without_context
from wordsums.text.stated.directions import COMPARATIVE
from wordsums.text.stated.kinds import has_false_signs
from wordsums.text.stated.lines import lines_of
from wordsums.text.stated.statement import Statement, read_statement, respelt
from wordsums.text.stated.sums import sides_of, with_signs

_AFTER_MARGIN = re.compile(rf" ?(?:(?!is|are|was)[a-z¢%]+ )?(?:{COMPARATIVE}|short|left|spare|too|extra)\b", re.I)
_BEFORE_MARGIN = re.compile(r"\b(?:by|another) \W?$", re.IGNORECASE)
_SCALES = (Fraction(1), Fraction(100), Fraction(1, 100))
_CALCULATION = re.compile(r"[\d)%²³] ?(?:[a-z]+ )?(?:[+×*÷^]|- |/ ) ?\W{0,2}\d|\d\(|√")
_IN_BRACKETS = re.compile(r"([^()=]*\d[^()=]*?) ?\(([^()]*\d[^()]*)\)\.?")
_DASH_AFTER_WORDS = re.compile(r"^([A-Za-z ]{2,}) - ")
_BREAK = re.compile(r"[;,.] (?:(?:so|and|because) )?| (?:so|because) ")
_UNREACHED = "has a number that we do not reach."


def with_reasons(text: str, target: Target) -> Match:
    """The fit of a right answer in words, which is in doubt if it goes on to a number that we do not reach."""
    known = _reached(target)
    known |= _differences(known)
    root = target.equation.right if target.equation else None
    sides = root.arguments if isinstance(root, Operation) else ()
    margins = _differences(_values(map(_compared, sides)))
    numerals = numerals_in(text)
    if len(numerals) == 1 and target.answer.kind == "choice":
        known -= _values_of_unnamed(sides, text)

    def is_reached(numeral: Numeral) -> bool:
        after = _AFTER_MARGIN.match(text, numeral.end)
        is_what_is_compared = after and after[0].endswith("left") and "left" in target.wording.question
        is_margin = (after and not is_what_is_compared) or _BEFORE_MARGIN.search(text[: numeral.start])
        values = margins if margins and is_margin else known
        return numeral.style == "ordinal" or any(numeral.value * scale in values for scale in _SCALES)

    if all(map(is_reached, numerals)):
        return SAME
    return doubt("aside", "begins rightly, but goes on to a number that we do not reach.")


def unaccounted_numbers(statement: Statement, target: Target, is_ours: Callable[[str], bool]) -> str | None:
    """What is wrong with an answer's other numbers, as the rest of a sentence that begins "The key".

    `is_ours` says whether a piece of the text, by itself, states our answer.
    """
    text, is_worded = respelt(statement.text), target.answer.kind in ("yes_no", "choice")
    if len(numerals_in(text)) < (1 if is_worded else 2) and "=" not in text:
        return None
    text = with_signs(_DASH_AFTER_WORDS.sub(r"\1, ", text))
    if (bracketed := _IN_BRACKETS.fullmatch(text)) and _CALCULATION.search(bracketed[2]):
        text = f"{bracketed[2]} = {bracketed[1]}" if "=" not in bracketed[2] else f"{bracketed[1]}, {bracketed[2]}"
    if target.answer.kind == "list":
        lead_in = re.match(r"(.*)(?:[=:]| are )", text)
        return _UNREACHED if lead_in and _strays(lead_in[1], target) else None
    for clause in _BREAK.split(text) if is_worded or re.search(r"=| so ", text) else [text]:
        if not _is_true(clause, target, is_ours):
            return f'has working that does not hold: "{clause}".'
        is_worked = "=" in clause and (_CALCULATION.search(clause) or is_ours(clause) or _is_algebra(clause))
        if not (is_worked or _is_accounted_for(clause, target, is_ours)):
            return _UNREACHED
        if "=" not in clause and _is_for_other_givens(clause, target):
            return "gives its amount for other numbers than the question asks about."
    return None


def _is_for_other_givens(clause: str, target: Target) -> bool:
    """Whether an answer is said to be "for 4 people", and the question asks about 10, or about each."""
    statement, question = read_statement(without_context(clause)), target.wording.question
    if target.answer.number is None or statement.amounts:
        return False
    repeated = [a.value for a in statement.listed if a.value in target.wording.values - {target.answer.number}]
    asked = [numeral.value for numeral in numerals_in(question)]
    if asked:
        return repeated != [value for value in dict.fromkeys(asked) if value in repeated]
    return bool(repeated) and "each" in question and "each" not in clause.lower()


def _is_accounted_for(clause: str, target: Target, is_ours: Callable[[str], bool]) -> bool:
    """Whether a clause has only numbers that we reach, apart from the answer, which may be in any form."""
    strays, statement = _strays(clause, target), read_statement(clause)
    has_remainder = any(amount.remainder is not None for amount in statement.amounts)
    if not strays or has_remainder or target.answer.kind in ("yes_no", "choice") or not is_ours(clause):
        return not strays
    if statement.listed and target.answer.number is not None:
        has_our_value = any(amount.value == target.answer.number for amount in statement.listed)
        return len(strays) == 1 and strays[0] not in target.wording.values and not has_our_value
    return True


def _is_algebra(clause: str) -> bool:
    sides = sides_of(clause)
    has_unit = re.search(r"\d ?[ghlmps]\b", clause)
    return len(sides) == 2 and X not in sides and any(map(has_unknown, sides)) and not has_unit


def _is_true(clause: str, target: Target, is_ours: Callable[[str], bool]) -> bool:
    if _is_algebra(clause):
        with suppress(EquationError):
            return target.answer.number in solve(Equation(*sides_of(clause)))
        return False
    signed = re.sub(r"(?: is)? (?:less|smaller|fewer) than ", " < ", clause)
    if has_false_signs(re.sub(r"(?: is)? (?:more|greater|bigger) than ", " > ", signed)):
        return False
    if not all(line.is_true for line in lines_of(re.sub(r"(?<=\d)\(", " × (", clause))):
        return False
    if target.answer.kind == "quotient_remainder" and _CALCULATION.search(clause):
        return not _strays(clause, target)
    sides = [side for side in re.split("=| or ", clause) if numerals_in(side)]
    bare = [pair for pair in pairwise(sides) if not any(map(_CALCULATION.search, pair))]
    return all(all(map(is_ours, pair)) or _is_conversion(*pair) or _are_both_reached(pair, target) for pair in bare)


def _is_conversion(left: str, right: str) -> bool:
    """Whether two sides are one amount, as in `3 m = 300 cm` and `25% = 1/4`."""
    amounts = [amount for side in (left, right) for amount in read_statement(side).amounts[:1]]
    return len(amounts) == 2 and _size(amounts[0]) == _size(amounts[1])


def _are_both_reached(sides: tuple[str, str], target: Target) -> bool:
    """Whether the left side is a label with a number in it, as in `4 trays = 48 buns` and `Q = 7, R = 2`."""
    amounts = read_statement(sides[0]).amounts
    is_label = bool(amounts and (amounts[0].words or amounts[0].unit) and not _strays(sides[0], target))
    units = [amount.unit for side in sides for amount in read_statement(side).amounts[:1] if amount.unit]
    return is_label and (len(units) < 2 or units[0].measure != units[1].measure)


def _strays(text: str, target: Target) -> list[Fraction]:
    """The amounts that are neither a given with its own unit, nor a step on our way."""
    text = re.sub(r"(?<=\d) ?R(?=\d)", " r ", text)  # a remainder, and not so many rand
    numerals = [numeral for numeral in numerals_in(text) if numeral.style != "ordinal"]
    return [amount.value for amount in amounts_at(text, numerals) if not _is_reached(amount, target)]


def _is_reached(amount: StatedAmount, target: Target) -> bool:
    given = [(quantity.value, quantity.measure.unit) for quantity in target.wording.reading.quantities]
    steps = _reached(target) - target.wording.values | set(target.answer.numbers)
    if target.answer.kind in ("yes_no", "choice"):
        steps |= _differences(_reached(target)) | {numeral.value for numeral in numerals_in(target.answer.words)}
    if amount.words and amount.words[0].removesuffix("s") in SIZES:
        return False
    if amount.unit is None:
        return amount.value in steps | target.wording.values
    if amount.currencies and target.wording.currencies and amount.currencies.isdisjoint(target.wording.currencies):
        return False
    akin = {unit for unit in (*target.wording.units, target.unit) if unit and unit.measure == amount.unit.measure}
    if any(amount.value == value and unit in (None, amount.unit) for value, unit in given):
        return True
    if len(akin) > 1 and amount.unit.measure != "time":  # we cannot tell which unit a step is in
        sizes = {value * unit.size for value, unit in given if unit in akin}
        return _size(amount) in sizes | _differences(sizes) | {step * min(u.size for u in akin) for step in steps}
    if amount.unit.measure == "time" and amount.value in target.wording.values - steps:
        return False
    return any(_size(amount) == step * unit.size for step in steps for unit in akin)


def _size(amount: StatedAmount) -> Fraction:
    return amount.value * (amount.unit.size if amount.unit else 1)


def _reached(target: Target) -> set[Fraction]:
    """The givens, the value of each step, and the quotients and remainders of the givens."""
    given = target.wording.values
    divisions = {Fraction(part) for a, b in permutations(given, 2) if b for part in divmod(a, b)}
    return {*given, *_values(target.equation.nodes() if target.equation else ()), *divisions}


def _values_of_unnamed(sides: Iterable[Node], text: str) -> set[Fraction]:
    """The amounts that belong only to choices of which a text does not speak."""
    named: set[Fraction] = set()
    unnamed: set[Fraction] = set()
    for side in sides:
        if isinstance(side, Operation) and isinstance(name := side.arguments[0], Name):
            (named if name.text.lower() in text.lower() else unnamed).update(_values([_compared(side)]))
    return unnamed - named


def _compared(side: Node) -> Node:
    """A side of a comparison, without the name that it may have."""
    return side.arguments[-1] if isinstance(side, Operation) and side.operator == ":" else side


def _values(nodes: Iterable[Node]) -> set[Fraction]:
    values = set()
    for node in nodes:
        with suppress(EquationError):
            values.add(evaluate(node))
    return values


def _differences(values: Iterable[Fraction]) -> set[Fraction]:
    return {abs(a - b) for a, b in combinations(values, 2)}
