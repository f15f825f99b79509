"""A labelled problem as a row of a table, and back. See "Your own files" in docs/data.md."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from wordsums.datasets.keys import key_fields, key_items, with_key, written_number
from wordsums.errors import UsageError
from wordsums.expression import (
    TRAVERSALS,
    Equation,
    Traversal,
    answer_of,
    from_symbols,
    to_symbols,
)
from wordsums.expression.numerals import exact_text, json_number
from wordsums.expression.parsing import tokenize
from wordsums.expression.printing import format_symbols
from wordsums.files import ANSWER_NAMES, EQUATION_NAMES, plain_name
from wordsums.files.tables.headings import find_column, is_blank
from wordsums.problem import REFUSALS, Problem

FORMAT_VERSION = 2
"""A row whose key is one number, or nothing, is still written in format 1."""

_LABELS = {"answer": ANSWER_NAMES, "equation": EQUATION_NAMES}
_SYNONYMS = {
    "id": ("id", "no", "number"),
    "story": ("seedid", "story"),
    "kind": ("kind", "type", "category", "topic", "trap", "fault"),
}


def to_record(problem: Problem, traversal: Traversal = "in") -> dict[str, Any]:
    """A problem as JSON values. The equation's symbols are separated by spaces."""
    symbols = to_symbols(problem.equation, traversal) if problem.equation else []
    record = {
        "id": problem.id,
        "text": problem.text,
        "equation": f"?{problem.refusal}" if problem.refusal else format_symbols(symbols) or None,
        "traversal": traversal,
        "answer": json_number(problem.answer),
        "exact": exact_text(problem.answer),
        "story": problem.story,
        "kind": problem.kind,
        "format_version": 1,
    }
    if problem.keys or problem.option or problem.parts:
        return record | key_fields(problem) | {"format_version": FORMAT_VERSION}
    return record


def from_record(text: str, fields: Mapping[str, Any]) -> Problem:
    """A problem from a row's `named` fields. Without a key, the equation gives it."""
    check_version(fields)
    name, story, kind = (str(fields.get(key, "")) for key in _SYNONYMS)
    for refusal in REFUSALS:
        if fields.get("equation") == f"?{refusal}":
            return Problem(text, id=name, story=story, kind=kind, refusal=refusal)
    problem = Problem(text, read_equation(fields), id=name, story=story, kind=kind)
    if (items := _stated_answers(fields)) is not None:
        return with_key(problem, answer_kind(fields), items)
    return problem.answered(answer_of(problem.equation)) if problem.equation else problem


def answer_kind(fields: Mapping[str, Any]) -> str:
    """The kind of a row's key."""
    return re.sub(r"[ /-]", "_", str(fields.get("answerkind", "number")).lower())


def _stated_answers(fields: Mapping[str, Any]) -> list[Any] | None:
    """The row's `key` list, unless its answer has been changed since that was written."""
    if "answer" not in fields:
        return key_items(fields.get("key"))
    if (items := key_items(fields["answer"])) is not None:
        return items
    if answer_kind(fields) != "number":
        return [fields["answer"]]
    answer, items = read_answer(fields), key_items(fields.get("key")) or []
    return items if answer in [written_number(item) for item in items] else [answer]


def named(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A row's filled cells, under plain headings, and under `answer`, `id` and so on where those have other names."""
    return {
        name: cell.strip() if isinstance(cell, str) else cell
        for name, column in columns_by_name(tuple(fields)).items()
        if not is_blank(cell := fields[column])
    }


@lru_cache(maxsize=64)
def columns_by_name(columns: Sequence[str]) -> dict[str, str]:
    """Which column `named` takes each field from."""
    found = {plain_name(column): column for column in reversed(columns)}
    for name, synonyms in _SYNONYMS.items():
        if present := [found[synonym] for synonym in synonyms if synonym in found]:
            found[name] = present[0]
    labels = {name: find_column(columns, synonyms, f"the heading {name!r}") for name, synonyms in _LABELS.items()}
    return found | {name: column for name, column in labels.items() if column}


def check_version(fields: Mapping[str, Any]) -> None:
    """Refuse a row that a later release wrote in a new format."""
    if (version := str(fields.get("formatversion", 1))) not in map(str, range(1, FORMAT_VERSION + 1)):
        raise UsageError(f"The row has format {version[:20]}: upgrade wordsums.")


def read_equation(fields: Mapping[str, Any]) -> Equation | None:
    """A row's equation, in the traversal that the row names."""
    traversal = fields.get("traversal", "in")
    if traversal not in TRAVERSALS:
        raise UsageError(f"The traversal must be one of {', '.join(TRAVERSALS)}, not {str(traversal)[:20]!r}.")
    if "equation" not in fields:
        return None
    written = str(fields["equation"])
    return from_symbols(tokenize(written.removeprefix("=") if traversal == "in" else written), traversal)


def read_answer(fields: Mapping[str, Any]) -> Fraction | None:
    """A row's answer. `exact` refines it, unless the answer has been changed since."""
    answer, exact = (written_number(fields[key]) if key in fields else None for key in ("answer", "exact"))
    if answer is not None and exact is not None and abs(answer - exact) <= abs(exact) / 10**12:
        return exact
    return answer
