"""An equation's shape: what is left when the text's numbers and names, and the order of terms, are forgotten."""

from collections.abc import Iterator

from wordsums.expression.operators import FAMILY, OPERATORS
from wordsums.expression.tree import Equation, Name, Node, Number, Operation, Unknown


def shape_of(equation: Equation) -> str:
    """Both `6 * 4 / 2` and `9 / 2 * 5` have the shape `(*n*n/2)`, if their 2 is a constant. Lists have no length."""
    return _shape(equation.root)


def _shape(node: Node) -> str:
    match node:
        case Number(value, index):
            return "t" if node.is_time else str(value) if index is None else "n"
        case Unknown():
            return "x"
        case Name():
            return "w"
    if family := FAMILY.get(node.operator):
        return f"({''.join(sorted(_terms(node, family, is_inverse=False)))})"
    arguments = list(map(_shape, node.arguments))
    return f"{node.operator}({','.join(dict.fromkeys(arguments) if OPERATORS[node.operator].rest else arguments)})"


def _terms(node: Node, family: str, *, is_inverse: bool) -> Iterator[str]:
    if isinstance(node, Operation) and FAMILY.get(node.operator) == family:
        left, right = node.arguments
        yield from _terms(left, family, is_inverse=is_inverse)
        yield from _terms(right, family, is_inverse=is_inverse != (node.operator == family[1]))
    else:
        yield family[is_inverse] + _shape(node)
