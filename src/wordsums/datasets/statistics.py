"""What a data set is like, by the measures of the linguistic-variants thesis (its chapter 4)."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from random import Random
from statistics import fmean
from typing import Any

from wordsums.datasets.similarity import NearIndex
from wordsums.errors import UnreadableError
from wordsums.expression import Equation, Name, Number, to_symbols
from wordsums.hashing import fingerprint, masked_words
from wordsums.problem import Problem
from wordsums.text import read

_MOST_PAIRS = 20_000


def describe(problems: Sequence[Problem]) -> dict[str, Any]:
    """The statistics, as JSON values. Those of equations are over the rows that have one, as the labels write them."""
    given = [_given(problem.text) for problem in problems]
    labelled = [(p.equation, numbers) for p, numbers in zip(problems, given, strict=True) if p.equation]
    equations = [equation for equation, _ in labelled]
    templates = Counter(map(template, equations))
    words = [masked_words(problem.text) for problem in problems]
    operations = Counter(len(equation.operators) for equation in equations)
    return {
        "problems": len(problems),
        "with_equation": len(equations),
        "templates": len(templates),
        "mean_operators": _mean(operations.elements()),
        "mean_quantities": _mean(map(len, given)),
        "mean_numbers_in_equation": _mean(len(equation.numbers) for equation in equations),
        "with_constants": sum(_has_constant(equation, numbers) for equation, numbers in labelled),
        "mean_words": _mean(map(len, words)),
        "distinct_words": len({word for text in words for word in text}),
        "distinct_wordings": len({tuple(text) for text in words}),
        "lexical_overlap": _lexical_overlap(words),
        "template_overlap": _template_overlap(templates),
        "by_operations": {str(count): rows for count, rows in sorted(operations.items())},
        "by_operator": dict(sorted(Counter(name for e in equations for name in set(e.operators)).items())),
    }


def overlap(problems: Sequence[Problem], others: Sequence[Problem]) -> dict[str, int]:
    """How many problems are among the others: as they stand, with other numbers, or nearly. Each includes the last."""
    exact = {_wording(other.text) for other in others}
    masked = {wording for wording, _ in exact}
    index = NearIndex(other.text for other in others)
    return {
        "identical": sum(_wording(problem.text) in exact for problem in problems),
        "numbers_aside": sum(fingerprint(problem.text) in masked for problem in problems),
        "near": sum(fingerprint(problem.text) in masked or index.has_near(problem.text) for problem in problems),
    }


def subsets(name: str, problems: Sequence[Problem], by_kind: bool) -> dict[str, Sequence[Problem]]:
    """A data set under its name and, if asked, each kind of its rows."""
    kinds = sorted({problem.kind for problem in problems if problem.kind and by_kind})
    return {name: problems} | {f"{name}/{kind}": [p for p in problems if p.kind == kind] for kind in kinds}


def template(equation: Equation) -> str:
    """An equation in pre-order, with `N` for each number and `NAME` for each name."""
    masks: dict[type, str] = {Number: "N", Name: "NAME"}
    return " ".join(masks.get(type(symbol), str(symbol)) for symbol in to_symbols(equation, "pre"))


def _given(text: str) -> list[Number]:
    try:
        return read(text).operands
    except UnreadableError:
        return []


def _wording(text: str) -> tuple[int, tuple[Number, ...]]:
    return fingerprint(text), tuple(_given(text))


def _has_constant(equation: Equation, given: list[Number]) -> bool:
    return bool(
        {number.value for number in equation.numbers if not number.is_time} - {number.value for number in given}
    )


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(fmean(listed), 3) if listed else None


def _lexical_overlap(texts: Sequence[list[str]]) -> float | None:
    """The mean Jaccard index, in percent, of two texts' words and word pairs. A large set's pairs are sampled."""
    grams: list[set[object]] = [{*words, *pairwise(words)} for words in texts]
    pairs: Iterable[Sequence[set[object]]] = combinations(grams, 2)
    if math.comb(len(grams), 2) > _MOST_PAIRS:
        random = Random(0)
        pairs = (random.sample(grams, 2) for _ in range(_MOST_PAIRS))
    return _mean(100 * len(a & b) / (len(a | b) or 1) for a, b in pairs)


def _template_overlap(templates: Counter[str]) -> float | None:
    """The percentage of pairs of problems that share a template."""
    pairs = math.comb(templates.total(), 2)
    return round(100 * sum(math.comb(rows, 2) for rows in templates.values()) / pairs, 3) if pairs else None
