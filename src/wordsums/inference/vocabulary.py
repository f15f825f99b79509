"""What a decoder can write: fixed symbols, then constants, then pointers at the text's operands and at its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from wordsums.expression import Number
from wordsums.expression.operators import OPERATORS
from wordsums.expression.tree import UNKNOWNS
from wordsums.problem import REFUSALS

START, END = "<start>", "<end>"
SYMBOLS = (START, END, *OPERATORS, *UNKNOWNS, "(", ")", ",", *(f"?{refusal}" for refusal in REFUSALS))


@dataclass(frozen=True, slots=True)
class Word:
    """A pointer at a token of the text. Only a token that begins a word has that word's span in the plain text."""

    token: int
    span: tuple[int, int] | None


Written = Number | Word | str
"""One symbol of a decoder's."""


class Vocabulary:
    """The symbols that one model has for every problem."""

    def __init__(self, symbols: Sequence[str], constants: Sequence[Fraction]) -> None:
        self.constants = tuple(constants)
        self.fixed: list[Written] = [*symbols, *map(Number, constants)]
