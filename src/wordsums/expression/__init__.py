"""Equations as trees: parsing, printing, traversals, exact solving and steps."""

from wordsums.expression.answer import Answer
from wordsums.expression.evaluation import evaluate
from wordsums.expression.numerals import format_number
from wordsums.expression.parsing import parse_equation, parse_expression
from wordsums.expression.printing import format_equation, format_expression
from wordsums.expression.solving import answer_of, answers, root_of, solve
from wordsums.expression.steps import steps
from wordsums.expression.traversal import TRAVERSALS, Traversal, from_symbols, to_symbols
from wordsums.expression.tree import Equation, Name, Node, Number, Operation, Symbol, Unknown, X, replace_numbers, walk

__all__ = [
    "TRAVERSALS",
    "Answer",
    "Equation",
    "Name",
    "Node",
    "Number",
    "Operation",
    "Symbol",
    "Traversal",
    "Unknown",
    "X",
    "answer_of",
    "answers",
    "evaluate",
    "format_equation",
    "format_expression",
    "format_number",
    "from_symbols",
    "parse_equation",
    "parse_expression",
    "replace_numbers",
    "root_of",
    "solve",
    "steps",
    "to_symbols",
    "walk",
]
