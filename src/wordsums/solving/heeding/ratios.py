"""The order of a ratio's terms."""

import re

from wordsums.expression import Equation, Number, Operation
from wordsums.text import Reading
from wordsums.text.asked import Asked

_TERMS = re.compile(r"\bratio of ((?:[a-z]+ ){1,3}to [a-z ]+?)(?=[.,?]|$| in | at | as )", re.IGNORECASE)
_COUNTED = re.compile(r"(?: (?!(?:and|but|to|for|in|on|with|than)\b)[a-z]+){1,3}", re.IGNORECASE)


def with_terms_in_order(equation: Equation, reading: Reading, asked: Asked) -> Equation:
    """A ratio of the text's numbers in the order asked for, if each thing named stands after just one of them."""
    root = equation.right
    if not (isinstance(root, Operation) and root.operator == "ratio"):
        return equation
    counts = {term: _counted(term, reading) for term in root.arguments if isinstance(term, Number)}
    if len(counts) < len(root.arguments) or not (names := _TERMS.search(asked.question or "")):
        return equation
    named = [set(name.split()) - {"the"} for name in names[1].lower().split(" to ")]
    fitting = [[term for term, words in counts.items() if name <= words] for name in named]
    ordered = tuple(terms[0] for terms in fitting if len(terms) == 1)
    is_clear = len(named) == len(set(ordered)) == len(counts)
    return Equation(equation.left, Operation("ratio", ordered)) if is_clear else equation


def _counted(term: Number, reading: Reading) -> set[str]:
    """The words that say what a number counts."""
    if term.index is None:
        return set()
    words = _COUNTED.match(reading.plain, reading.quantities[term.index].plain_span[1])
    return set(words[0].lower().split()) if words else set()
