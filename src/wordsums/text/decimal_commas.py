"""Numbers as much of Europe writes them: 4,5 for 4.5, and 1.200 for 1,200."""

import re
from collections.abc import Container

from wordsums.text.tracked import Span

_AMBIGUOUS = re.compile(r"(?<![\d,.])(?:\d+,\d{1,2}|\d+\.\d+[.,]\d+)(?![\d/]|[,.]\d)")
_LIST_GOES_ON = re.compile(r",? (?:and|or) \d|, \d|\)")


def unclear_number(text: str, settled: Container[Span]) -> str | None:
    """A complaint about the first number that a comma or a second point leaves unclear, outside the settled spans."""
    for match in _AMBIGUOUS.finditer(text):
        is_list = _LIST_GOES_ON.match(text, match.end()) and "." not in match[0]
        if not is_list and match.span() not in settled:
            return f"{match[0]!r} could be one number or two. Write decimals with a point, and lists with spaces."
    return None
