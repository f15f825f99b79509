"""An expression in the form that a school teaches.

Besides the label language's operators, the result has these, each of which is one idea on the board:

    add(a, b, ...)       a sum of several numbers
    compound(a, k, b)    a * k + b, for an amount in two units such as 1 hour 17 minutes
    percent_of(p, a)     p / 100 * a
    as_percent(a, b)     a / b * 100
    whole_from_percent(p, a)    a / p * 100
    fraction_of(f, a)    f * a
    whole_of(f, a)       a / f
    span(a)              a duration in hours and minutes, which is counted on from a clock time as it stands
    share(a, p, n)       a / p * n, where p counts the parts of a ratio
    unitary(a, b, c)     a / b * c
    round_up(a, b), round_down(a, b)    a quotient made whole
"""

from functools import partial

from wordsums.expression import Node, Operation, evaluate
from wordsums.expression.tree import binary
from wordsums.solving.working.arranging.chains import terms_of
from wordsums.solving.working.arranging.products import arranged_product
from wordsums.solving.working.arranging.sums import arranged_sum
from wordsums.solving.working.story import Story

__all__ = ["arranged"]


def arranged(node: Node, story: Story) -> Node:
    """A tree without unknowns, rearranged. Its value is the same."""
    arrange = partial(arranged, story=story)
    match node:
        case Operation("+" | "-"):
            return arranged_sum(terms_of(node), story, arrange)
        case Operation("*" | "/"):
            return arranged_product(node, story, arrange)
        case Operation("ceil" | "floor" as way, (Operation("/", (top, bottom)),)) if (
            evaluate(top) > 0 < evaluate(bottom)
        ):
            return binary("round_up" if way == "ceil" else "round_down", arrange(top), arrange(bottom))
        case Operation(operator, arguments):
            return Operation(operator, tuple(arrange(argument) for argument in arguments))
    return node
