"""A question that is only a calculation or an equation, and so needs no network: `Solve 2(x - 3) = 14`."""

import re
from contextlib import suppress

from wordsums.errors import EquationError
from wordsums.expression import Equation, Node, Operation
from wordsums.expression.parsing import equation_of
from wordsums.expression.tree import binary
from wordsums.text.alignment import align
from wordsums.text.marks import part_marks
from wordsums.text.quantities import Reading
from wordsums.text.stated.sums import expression_in, with_signs

_FILLERS = """what what's whats is work out calculate evaluate compute simplify solve find determine complete fill in
write the value of for if when where then so and given that let suppose please does equal each following these this
missing number unknown blank box gap goes makes true equation expression sentence answer check"""
_FILLER = re.compile(
    r"\b(?:(?:(?:give|write) (?:your|the) answer )?(?:as an? (?:fraction|decimal|mixed number)"
    r"|in (?:its )?(?:simplest form|lowest terms))|^(?:add|subtract|multiply|divide)(?=[:.])"
    rf"|{'|'.join(sorted(_FILLERS.split(), key=len, reverse=True))})\b",
    re.IGNORECASE,
)
_BREAK = re.compile(r"[:;]|[.,](?!\d)|(?<=[\w)]) ?\?(?! ?[-+×÷*/=]|\d)")
_SYMBOLS = re.compile(r"[-+×÷*/^√()\[\]=<>_?\d.,A-Za-z ]+")
_READ_TWO_WAYS = [
    r"(?:÷ ?|/ |(?<!\d)/)[\w.]+ ?[(√]|[÷/] ?[\w.]+[A-Za-z]",  # 8 ÷ 2(2 + 2), 1/2x
    r"/[\w.]*/|\d/\d+\^|\^ ?-?\d+/",  # 12/4/3, 2/3^2, 2^3/4
    r"[A-Za-z] ?\d|_ ?(?:[^\W_]|\()|(?:[^\W_]|\)) ?[_?]|\?\w",  # x2, and a blank that may be a digit: 3_ + 4
]
_UNCLEAR = re.compile("|".join(_READ_TWO_WAYS))
_UNKNOWN = re.compile(r"[A-Za-z]|_+|\?")
_GIVEN = re.compile(r"([A-Za-z]) ?= ?(-?[\d.,]+(?:(?: \d+)?/\d+)?)")
_LONE_X = re.compile(r"(?<![A-Za-z])[xX](?![A-Za-z])")
_SIGNS = dict.fromkeys((">", "greater than", "more than", "bigger than", "larger than"), ">")
_SIGNS |= dict.fromkeys(("<", "less than", "smaller than"), "<") | dict.fromkeys(("=", "equal to", "the same as"), "==")
_YES_OR_NO = re.compile(
    rf"(?:is|true or false[:?]?) ([^a-z_?]+?) ?({'|'.join(_SIGNS)}) ?([^a-z_?]+?)[.?]?", re.IGNORECASE
)
_WHICH_SIGN = re.compile(r"(?=.*<)(?=.*>)\D*[.:] ([^A-Za-z_<>=]+) ___ ([^A-Za-z_<>=]+?)\.?")


def bare_equation(reading: Reading) -> Equation | None:
    """The aligned equation that a text spells out, if its other words change nothing. Of parts, the last counts."""
    text = reading.body.replace("²", "^2").replace("³", "^3")
    if marks := part_marks(text):
        text = f"{text[: marks[0].start]}: {text[marks[-1].end :]}"
    if reading.shows_options or reading.answer_line or re.search(r"\d-\d+/\d|%", text):
        return None
    signed = with_signs(text)
    if 0 < len(_LONE_X.findall(signed)) < len(_LONE_X.findall(text)):  # one x is a letter, and another may be a sign
        return None
    with suppress(EquationError):
        if compared := _YES_OR_NO.fullmatch(signed):
            root: Node | None = binary(_SIGNS[compared[2].lower()], _parsed(compared[1]), _parsed(compared[3]))
        elif compared := _WHICH_SIGN.fullmatch(signed):
            root = binary("compare", _parsed(compared[1]), _parsed(compared[2]))
        else:
            root = _calculation(signed)
        return align(equation_of(root), reading) if isinstance(root, Operation) else None
    return None


def _calculation(text: str) -> Node | None:
    """One expression or equation, with any values that are given to its letters put in."""
    text = re.sub(r"(=.*(?:[.,;]|so|then) [A-Za-z]) = ?(?:\?|___)\.?$", r"\1", text)  # a closing "x = ?" only asks
    pieces = [piece.strip() for part in _BREAK.split(text) for piece in _FILLER.split(part) if piece.strip(" ?")]
    if not all(map(_is_clear, pieces)):
        return None
    givens = [(given[1], given[2]) for given in map(_GIVEN.fullmatch, pieces) if given]
    asked = {piece for piece in pieces if len(piece) == 1 and piece.isalpha()}
    others = [piece for piece in pieces if piece not in asked and not _GIVEN.fullmatch(piece)]
    values = dict(givens)
    if len(others) != 1 or len(values) < len(givens) or not values.keys() <= set(others[0]):
        return None
    written = re.sub(r"=$", "= ?", "".join(f"({values[sign]})" if sign in values else sign for sign in others[0]))
    unknowns, sides = _UNKNOWN.findall(written), written.split("=")
    if len(sides) == 1:
        return None if unknowns or asked else _parsed(written)
    is_one_unknown = len({*unknowns, *asked}) == 1 and (unknowns[:1] == unknowns or unknowns[0].isalpha())
    return binary("=", *map(_parsed, sides)) if len(sides) == 2 and is_one_unknown else None


def _is_clear(piece: str) -> bool:
    return bool(_SYMBOLS.fullmatch(piece)) and not _UNCLEAR.search(piece)


def _parsed(side: str) -> Node:
    """One side as a tree. Its unknown is respelt first, so that `6k` is not six thousand."""
    rooted = re.sub(r"√([\d.,]+)(?![\d/^])", r"√(\1)", _UNKNOWN.sub("x", side)).replace("√", " sqrt")
    rooted = re.sub(r"-(?=[\d.,]+\^)", "- ", rooted)  # the power is of 3 in -3^2
    if not _is_clear(side) or (node := expression_in(rooted, has_unknown=True)) is None:
        raise EquationError("The text is no expression.")
    return node
