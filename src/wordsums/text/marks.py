"""The marks of a problem's parts: (a), b., (iii), "Part A:" and 2)."""

import re
from dataclasses import dataclass

_LABEL = r"[a-h]|i{1,3}|iv|vi{0,3}|[1-9]"
_MARK = re.compile(
    rf"(?:(?<![^\s.?:;,])(?:\((?P<bracketed>{_LABEL})\)|(?P<closed>{_LABEL})\)|part \(?(?P<named>{_LABEL})\b(?:\)"
    rf"|[:.]| -)?)"
    rf"|(?:^|(?<=[.?!:;] )|(?<=\n))(?P<dotted>{_LABEL})\.(?= ))\s?",
    re.IGNORECASE,
)
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"]
_SERIES = (list("abcdefgh"), list("ABCDEFGH"), _ROMAN, [numeral.upper() for numeral in _ROMAN], list("123456789"))


@dataclass(frozen=True, slots=True)
class Mark:
    """A part's label, and the span of its mark in plain text."""

    label: str
    start: int
    end: int


def part_marks(plain: str, body_start: int = 0) -> list[Mark]:
    """The marks of the outermost series, which begins at its first label and may have just one."""
    found = [match for match in _MARK.finditer(plain, body_start) if _is_mark(match)]
    named = [match for match in found if match["named"]]
    runs = [run for matches in (named, found) for series in _SERIES if (run := _run(matches, series))]
    return min(runs, key=lambda run: (len(run) == 1, run[0].start), default=[])


def _run(matches: list[re.Match[str]], series: list[str]) -> list[Mark]:
    marks: list[Mark] = []
    for match in matches:
        if series[len(marks) : len(marks) + 1] == [label := match[match.lastgroup or 0]]:
            marks.append(Mark(label, *match.span()))
    return marks


def _is_mark(match: re.Match[str]) -> bool:
    """Tell a mark from the end of "(3 + 1)", and from the numbers of "Score: 1. Tom" and "Part 1 has 20 pages"."""
    text = match.string
    before, after = text[max(0, match.start() - 40) : match.start()], text[match.end() : match.end() + 1]
    if match["closed"] and before.rfind("(") > before.rfind(")"):
        return False
    stop = "." if before.endswith("\n") else before.strip()[-1:]
    if match["named"]:
        return stop in ".?!:;" and after[:1].isupper()
    if not match[match.lastgroup or 0].isdigit():
        return True
    if match["dotted"]:
        return after.isalpha() and (stop in ".?!" or before.endswith(("following: ", "questions: ")))
    return after.isalnum() or stop in ".?!:;"
