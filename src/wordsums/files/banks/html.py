"""The text of a question that Moodle holds as HTML."""

import warnings
from collections.abc import Iterator
from html import escape
from typing import Any

from wordsums.text.markup import to_plain
from wordsums.text.quantities import MAX_CHARACTERS

_HIDDEN = {"style", "script"}
_PICTURES = {"img", "svg", "canvas", "video", "object"}
_MEANINGFUL = {"sup", "sub", "math"}
"""Tags that stay in the text, for the solver's reader to turn into notation or to decline."""
_LINES = ("p", "div", "br", "li", "table", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
_CELLS = ["td", "th"]
_CELL_GAP = "\ue001"


def from_html(html: str) -> str:
    """HTML as lines of text. Pictures and powers leave a mark, and bars set a table's cells apart."""
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # about text that looks like a file's name or a URL
        document = BeautifulSoup(html, "html.parser")
    lines = " | ".join(map(str.strip, "".join(_pieces(document)).split(_CELL_GAP))).splitlines()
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
        elif tex := node.get("data-equation-content"):  # Canvas shows an equation as a picture
            yield escape(rf"\({tex}\)", quote=False)
        elif node.name in _PICTURES:
            yield "[image]"
        elif node.name in _MEANINGFUL:
            waiting += [f"</{node.name}>", *reversed(node.contents), f"<{node.name}>"]
        elif node.name in _CELLS:
            waiting += [*reversed(node.contents), _CELL_GAP if node.find_previous_sibling(_CELLS) else ""]
        elif node.name not in _HIDDEN:
            gap = "\n" if node.name in _LINES else ""
            waiting += [gap, *reversed(node.contents), gap]
