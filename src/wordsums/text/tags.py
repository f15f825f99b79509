"""HTML and MathML, as the lines of text and the TeX that they stand for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html.parser import HTMLParser

from wordsums.text.tracked import PlainText, Span

_BLOCKS = {"p", "div", "br", "li", "ul", "ol", "blockquote", "hr", "html", "body", "table", "caption", "tr"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_CELLS = {"td", "th"}
_INLINE = {"span", "b", "i", "u", "em", "strong", "font", "a", "small", "big", "mark", "o:p", "nobr"}
_INLINE |= {"thead", "tbody", "tfoot", "colgroup", "col"}
_TOKENS = {"mn", "mi", "mo", "mtext"}
_MATHML = dict.fromkeys([*_TOKENS, "math", "mrow", "mstyle", "mpadded", "semantics", "msup"], ("", ""))
_MATHML |= {"mfrac": (r"\frac", ""), "mroot": (r"\root", ""), "msqrt": (r"\sqrt{", "}"), "mfenced": ("(", ")")}
_MATHML |= {"mspace": (" ", ""), "annotation": ("", "")}
"""What opens and closes each element."""
_NUMBERINGS = {"1": "123456789", "a": "abcdefgh", "A": "ABCDEFGH"}
_TAG = re.compile(r"<(?:/?[a-z]|!--)[^<>]*>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Tag:
    name: str
    opens: bool
    closes: bool
    numbering: str = "1"


class _TagReader(HTMLParser):
    """Reads one tag at a time, so that a stray "<" in a sum cannot swallow the text after it."""

    tag: _Tag | None = None

    def read(self, source: str) -> _Tag | None:
        self.reset()
        self.tag = None
        self.feed(source)
        return self.tag

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_inequality = any(value is None and name != "nowrap" for name, value in attrs)  # a<b and c>d
        self.tag = None if is_inequality else _Tag(tag, True, False, dict(attrs).get("type") or "1")

    def handle_endtag(self, tag: str) -> None:
        self.tag = _Tag(tag, opens=self.tag is not None, closes=True)

    def handle_comment(self, data: str) -> None:
        self.tag = _Tag("span", opens=True, closes=True)


class _Layout:
    """What each tag stands for, given the tags before it."""

    def __init__(self) -> None:
        self._maths: list[str] = []
        self._children: list[int] = []
        self._in_row = self._in_cell = False
        self._cells = 0
        self._labels: list[Iterator[str]] = []

    def hides(self, text: str) -> bool:
        """Whether the text before the next tag is not shown."""
        if self._maths:
            return self._maths[-1] == "annotation" or (text.isspace() and self._maths[-1] not in _TOKENS)
        return self._in_row and not self._in_cell and text.isspace()

    def text_of(self, tag: _Tag) -> str | None:
        """None for a tag that is not known, which stays in the text."""
        if (name := tag.name.rpartition(":")[2]) in _MATHML:
            return (self._open(name) if tag.opens else "") + (self._close(name) if tag.closes else "")
        if tag.name in _CELLS:
            self._in_cell = not tag.closes
            self._cells += tag.opens
            return " | " if tag.opens and self._cells > 1 else ""
        if tag.name in ("tr", "table"):
            self._in_row, self._in_cell, self._cells = tag.name == "tr" and tag.opens, False, 0
        if tag.name in ("ol", "ul"):
            labels = _NUMBERINGS.get(tag.numbering, "") if tag.name == "ol" else ""
            self._labels = [*self._labels, iter(labels)] if tag.opens else self._labels[:-1]
        if tag.name == "li" and tag.opens and self._labels and (label := next(self._labels[-1], None)):
            return f"\n({label}) "
        if tag.name in _BLOCKS:
            return " " if self._in_cell else "\n"
        return "" if tag.name in _INLINE else None

    def _open(self, name: str) -> str:
        if self._children:
            self._children[-1] += 1
        opening = self._brackets()[0] + _MATHML[name][0]
        self._maths.append(name)
        self._children.append(0)
        return opening

    def _close(self, name: str) -> str:
        if self._maths[-1:] != [name]:
            return ""
        del self._maths[-1], self._children[-1]
        return _MATHML[name][1] + self._brackets()[1]

    def _brackets(self) -> tuple[str, str]:
        """What goes around the latest child of the open element."""
        match self._maths[-1:], self._children[-1:]:
            case ["mfrac" | "mroot"], _:
                return "{", "}"
            case ["msup"], [2]:
                return "^{", "}"
            case ["mfenced"], [place] if place > 1:
                return ", ", ""
        return "", ""


def without_tags(source: PlainText) -> PlainText:
    """Blocks and a table's rows become lines, cells are set apart by bars, and MathML becomes TeX."""
    reader, layout = _TagReader(), _Layout()
    edits: list[tuple[Span, str]] = []
    done = 0
    for match in _TAG.finditer(source.text):
        if layout.hides(source.text[done : match.start()]):
            edits.append(((done, match.start()), ""))
        if (tag := reader.read(match[0])) and (text := layout.text_of(tag)) is not None:
            edits.append((match.span(), text))
        done = match.end()
    return source.edit(edits)
