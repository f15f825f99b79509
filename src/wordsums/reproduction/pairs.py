"""Paired tests between rows of a table that were tested on the same problems."""

from collections.abc import Iterator, Sequence

from wordsums.evaluation.metrics import mcnemar, paired_interval
from wordsums.reproduction.results import Result
from wordsums.reproduction.summary import Line

_HEADER = ["A", "B", "Seed", "Rows", "Only A right", "Only B right", "B less A (95% interval)", "p (McNemar)"]


def pairs_table(found: Sequence[Line]) -> list[list[str]]:
    """A header, then a test for each seed of each of the table's pairs. It is empty if no pair has been run."""
    rows = [
        [a.label, b.label, str(seed), *_tested(outcomes)]
        for a in found
        for b in found
        if (a.row.label, b.row.label) in a.table.pairs
        for seed in sorted({result.job.seed for result in a.results})
        if (outcomes := list(_outcomes(a.results, b.results, seed)))
    ]
    return [_HEADER, *rows] if rows else []


def _outcomes(a: Sequence[Result], b: Sequence[Result], seed: int) -> Iterator[str]:
    """Both marks for each problem that the two solved under the same conditions, such as "01" where only B is right."""
    for first in a:
        for second in b:
            is_paired = second.job.model_copy(update={"experiment": first.job.experiment}) == first.job
            if is_paired and first.job.seed == seed and first.marks and second.marks:
                yield from (own + other for own, other in zip(first.marks, second.marks, strict=True))


def _tested(outcomes: list[str]) -> list[str]:
    rows, only_a, only_b = len(outcomes), outcomes.count("10"), outcomes.count("01")
    low, high = paired_interval(only_a, only_b, rows)
    difference = f"{100 * (only_b - only_a) / rows:+.1f} ({low:+.1f} to {high:+.1f})"
    return [f"{rows:,}", str(only_a), str(only_b), difference, f"{mcnemar(only_a, only_b):.2g}"]
