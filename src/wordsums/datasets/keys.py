"""A row's key: its right answers of any kind, its option, or its parts' keys. See "Your own files" in docs/data.md."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from wordsums.errors import UnreadableError, UsageError
from wordsums.expression import Answer
from wordsums.expression.answer import ANSWER_KINDS, AnswerKind
from wordsums.problem import Problem
from wordsums.text import Quantity, read

OPTION, PARTS = "option", "parts"

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,300}(?:/0*[1-9][0-9]{0,299}|(?:\.[0-9]{1,300})?(?:e[-+]?[0-9]{1,2})?)", re.I)
_YES_OR_NO = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}


def key_kind(problem: Problem) -> str | None:
    """A kind of answer, `option` or `parts`. None if the problem has no key."""
    if problem.parts or problem.option:
        return PARTS if problem.parts else OPTION
    return problem.right_answers[0].kind if problem.right_answers else None


def key_fields(problem: Problem) -> dict[str, Any]:
    """The key as JSON values."""
    values = [problem.option] if problem.option else [answer.value for answer in problem.right_answers]
    return {"answer_kind": key_kind(problem), "key": list(map(key_fields, problem.parts)) or values}


def key_text(problem: Problem) -> str:
    """The key, to show to a person."""
    if problem.parts:
        return "; ".join(map(key_text, problem.parts))
    return problem.option or " or ".join(answer.shown for answer in problem.right_answers) or "no answer"


def key_items(cell: object) -> list[Any] | None:
    """The items of a list, which a spreadsheet holds as JSON. None if the cell is one answer."""
    if isinstance(cell, str) and cell.startswith(('["', "[{", "[]")):
        try:
            cell = json.loads(cell)
        except (ValueError, RecursionError):
            raise UsageError(f"The key {str(cell)[:40]!r} starts as a JSON list, but is not one.") from None
    return cell if isinstance(cell, list) else None


def with_key(problem: Problem, kind: str, items: list[Any]) -> Problem:
    """The problem with these as its right answers, its option or its parts' keys."""
    if kind == PARTS:
        return replace(problem, parts=tuple(map(_part, items)))
    if kind == OPTION:
        if len(items) > 1:
            raise UsageError("A key may name one option only.")
        return replace(problem, option=option_label(items[0]) if items else None)
    for known in ANSWER_KINDS:
        if kind == known:
            keys = tuple(written_answer(known, item) for item in items)
            return problem.answered(keys[0]) if len(keys) == 1 else _with_keys(problem, keys)
    raise UsageError(f"The answer_kind must be one of {', '.join((*ANSWER_KINDS, OPTION, PARTS))}, not {kind[:20]!r}.")


def option_label(cell: object) -> str:
    """`B`, from `(b)` or `B.`."""
    return str(cell).strip("(). ").upper()


def written_answer(kind: AnswerKind, cell: object) -> Answer:
    """An answer in its plain form, or as people write one: `17 figs`, `Yes`, `3:30 p.m.`, `7 R2`."""
    if kind == "number":
        return Answer.of(written_number(cell))
    written = str(cell).strip()
    if kind == "time":
        written = re.sub(r"(?<=\d:\d\d):00", "", written)
        if (time := _only_quantity(written, "time")) is not None:
            return Answer("time", (time.value,), is_24_hour=time.is_24_hour)
    if kind == "yes_no":
        written = _YES_OR_NO.get(written.lower(), written)
    return Answer.from_value(kind, written if kind == "choice" else written.lower())


def written_number(cell: object) -> Fraction:
    """The one number that a cell holds."""
    if isinstance(cell, Fraction):
        return cell
    written = str(cell)
    if _PLAIN_NUMBER.fullmatch(written):
        return Fraction(written)
    if amount := _only_quantity(written, "amount"):
        return amount.value
    raise UsageError(
        f"The answer {written[:40]!r} is not one number. Name its kind in a column answer_kind, "
        "or leave it empty if the problem has no answer."
    )


def _only_quantity(written: str, kind: str) -> Quantity | None:
    try:
        reading = read(written)
    except UnreadableError:
        return None
    return reading.quantities[0] if not reading.fault and [q.kind for q in reading.quantities] == [kind] else None


def _with_keys(problem: Problem, keys: tuple[Answer, ...]) -> Problem:
    return replace(problem, answer=keys[0].number if keys else None, keys=keys)


def _part(fields: object) -> Problem:
    if not isinstance(fields, Mapping) or "key" not in fields or fields.get("answer_kind") == PARTS:
        raise UsageError("Each part's key must be an object with a key, and an answer_kind if it is not a number.")
    items = key_items(fields["key"])
    return with_key(
        Problem(""), str(fields.get("answer_kind") or "number"), [fields["key"]] if items is None else items
    )
