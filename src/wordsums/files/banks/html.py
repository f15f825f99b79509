"""The text of a question that Moodle holds as HTML."""

import warnings
from collections.abc import Iterator
from html import escape
from typing import Any

from wordsums.text.markup import to_plain
from wordsums.text.quantities import MAX_CHARACTERS

_HIDDEN = {"style", "script"}
_PICTURES = {"img", "svg", "canvas", "video", "object"}
_MEANINGFUL = {"sup", "sub", "table", "math"}
"""Tags that stay in the text, for the solver's reader to turn into notation or to decline."""
_LINES = ("p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
_BREAKS = dict.fromkeys(_LINES, "\n") | {"td": " ", "th": " "}


def from_html(html: str) -> str:
    """HTML as lines of text. Pictures, powers and tables leave a mark, because a problem means less without them."""
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # about text that looks like a file's name or a URL
        document = BeautifulSoup(html, "html.parser")
    lines = "".join(_pieces(document)).splitlines()
    if sum(map(len, lines)) <= 10 * MAX_CHARACTERS:
        lines = [to_plain(line).text for line in lines]
    return "\n".join(line for line in lines if line.strip())


def _pieces(document: Any) -> Iterator[str]:
    """The text in reading order, still escaped. It keeps its own stack, as unclosed tags can nest very deeply."""
    from bs4.element import PreformattedString, Tag

    waiting = [document]
    while waiting:
        node = waiting.pop()
        if type(node) is str:
            yield node
        elif isinstance(node, PreformattedString):  # a comment or a declaration
            continue
        elif not isinstance(node, Tag):
            yield escape(node, quote=False)
        elif node.name in _PICTURES:
            yield "[image]"
        elif node.name in _MEANINGFUL:
            waiting += [f"</{node.name}>", *reversed(node.contents), f"<{node.name}>"]
        elif node.name not in _HIDDEN:
            gap = _BREAKS.get(node.name, "")
            waiting += [gap, *reversed(node.contents), gap]
