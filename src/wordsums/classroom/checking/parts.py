"""Problems with several questions: each part's text, and each part's share of a key or a response."""

import re

from wordsums.errors import UnreadableError
from wordsums.solving.solution import Solution
from wordsums.text import read
from wordsums.text.parts import split_parts

_PART_MARK = re.compile(
    r"(?:^|(?<=[\s,;]))(?:part )?\(?([a-h]|i{1,3}|iv|vi?|[1-8](?=\)))(?:\)|[.:](?=\s)| ?=)\s*", re.IGNORECASE
)
_SEPARATORS = (r"[;|\n]", r",\s+(?:and )?| and | & ", r" / ", r",", r" ?r(?:em(?:ainder)?)?\.? ?(?=\d)")


def split_key(typed: str, count: int) -> tuple[list[str], bool] | None:
    """The keys of `count` parts, and whether letters say which is which. None if there are not that many."""
    before, *marked = _PART_MARK.split(typed.strip())
    if len(marked) == 2 * count and not before:
        by_letter = sorted(zip(marked[::2], marked[1::2], strict=True), key=lambda pair: pair[0].lower())
        return [piece.strip(" ,;\r\n") for _, piece in by_letter], True
    for separator in _SEPARATORS:
        pieces = [piece.strip() for piece in re.split(separator, typed, flags=re.IGNORECASE) if piece.strip()]
        if len(pieces) == count:
            return pieces, False
    return None


def part_texts(text: str, solution: Solution) -> list[str]:
    """The text that each part of a solution answers."""
    try:
        texts = [part.text for part in split_parts(read(text))]
    except UnreadableError:
        texts = []
    return texts if len(texts) == len(solution.parts) else [part.question or "" for part in solution.parts]
