"""From a problem as it stands on the page to one line of plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from wordsums.text.furniture import without_furniture
from wordsums.text.marks import part_marks
from wordsums.text.markup import evenly_spaced, without_markup
from wordsums.text.options import Offer, Option, find_options, needs_options
from wordsums.text.phrases import in_usual_order
from wordsums.text.sentences import is_question
from wordsums.text.tracked import Pieces, PlainText, Span
from wordsums.units.currencies import SIGNS

_SPACE = re.compile(r"\s{2,}|[^\S ]")
_LINE_END = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")
_TABLE_RULE = re.compile(r"^[|+][-=:|+ ]{3,}$\n?|^[-=]{3,}$\n?|^\| (?=.* \|$)|(?<= )\|$|^[•·▪●◦*] (?=\w)", re.MULTILINE)
_BREAK = re.compile(r"\n")
_NEXT_NUMBER = re.compile(rf"-?[{SIGNS}]?\d")
_FRACTION = re.compile(r"\d+/")
_UNFINISHED = re.compile(
    r"(?:\b(?:an?|the|of|and|or|to|in|at|for|with|by|from|than|is|are|was|were|has|have|had|many|much)|[=+×÷(-])$"
)
_GOES_ON = re.compile(r"[a-z]+(?:[.,?!]| [a-z]+)|[=+×÷)]")
_NEXT_TERM = re.compile(r"[-+x×÷] ?[\d,.]+")
_MARK_ALONE = re.compile(r"(?:part \w|question \d+|\(?\w\))", re.IGNORECASE)
_WORDS_IN_FULL_LINE = 7


@dataclass(frozen=True, slots=True)
class Layout:
    """A problem on one line, and what was taken off it."""

    plain: PlainText
    options: tuple[Option, ...]
    shows_options: bool
    answer_line: str
    options_start: int
    """Where the options begin in the text as given, or its length."""


def lay_out(text: str) -> Layout:
    """Take the markup, the worksheet's furniture and the options off a text, and join its lines."""
    lines, answer_line = without_furniture(_in_lines(text))
    lines = lines.edit(_earlier_options(lines.text))
    offer = find_options(lines.text)
    if offer is None:
        return Layout(_on_one_line(lines), (), False, answer_line, len(text))
    shown = _as_list(lines.text, offer)
    ending = (offer.stem_end, len(lines.text)), shown
    start = lines.origins[offer.stem_end][0]
    return Layout(_on_one_line(lines.edit([ending])), offer.options, bool(shown), answer_line, start)


def _in_lines(text: str) -> PlainText:
    """With one space or one line break between words."""
    return without_markup(text).replace(_SPACE, _gap).replace(_TABLE_RULE, "").replace(_SPACE, _gap)


def _gap(space: re.Match[str]) -> str:
    """Numbers that stand in columns get a comma between them."""
    text, (start, end) = space.string, space.span()
    if _LINE_END.search(space[0]):
        return "\n"
    is_mixed_number = space[0] == "  " and _FRACTION.match(text, end)
    is_column = text[start - 1 : start].isdigit() and _NEXT_NUMBER.match(text, end) and not is_mixed_number
    return ", " if is_column else " "


def _earlier_options(lines: str) -> Iterator[tuple[Span, Pieces]]:
    """Edits that take the options off each part but the last."""
    for mark, following in pairwise(part_marks(lines)):
        offer = find_options(lines[: following.start].rstrip()) if "?" in lines[mark.end : following.start] else None
        if offer and offer.stem_end > mark.end:
            shown = _as_list(lines, offer)
            yield (offer.stem_end, following.start), [*shown, ". "] if shown else " "


def _as_list(lines: str, offer: Offer) -> Pieces:
    """The options without their labels if the question needs them, and otherwise nothing."""
    if not needs_options(_on_one_line(PlainText.of(lines[: offer.stem_end])).text):
        return ""
    pieces: list[str | Span] = [piece for span in offer.spans for piece in ("; ", span)]
    return [" " if lines[offer.stem_end - 1] in ".?:" else ": ", *pieces[1:]]


def _on_one_line(lines: PlainText) -> PlainText:
    return in_usual_order(evenly_spaced(lines.replace(_BREAK, _joint)))


def _joint(line_break: re.Match[str]) -> str:
    """What stands for a line break: a space inside a sentence or after a stop, and otherwise a stop."""
    text, place = line_break.string, line_break.start()
    line = text[text.rfind("\n", 0, place) + 1 : place].strip()
    following = text[place + 1 : place + 200].lstrip().partition("\n")[0]
    if not line or not following or line.rstrip("\"')")[-1:] in list(".?!:;,"):
        return " "
    if _MARK_ALONE.fullmatch(line):
        return " " if line.endswith(")") else ": "
    if all("=" in side and "___" in side for side in (line, following)):
        return ". "
    if line[-1].isdigit() and _NEXT_NUMBER.match(following):
        return "; "
    if _NEXT_TERM.fullmatch(following) and not re.search("[a-z]{2}", line):  # a sum set out in a column
        return " "
    words = len(line.split())
    if _UNFINISHED.search(line) or (words > 2 and _GOES_ON.match(following)):
        return " "
    if following[0].isupper() and is_question(following.partition(". ")[0]):
        return ". "
    return " " if words >= _WORDS_IN_FULL_LINE and line[-1].isalpha() and not re.search(r"[|:]", line) else "; "
