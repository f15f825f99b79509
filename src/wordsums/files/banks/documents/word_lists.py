"""Word's automatic numbering, which a document stores as rules and not as text."""

import re
from collections.abc import Iterator
from typing import Any

from wordsums.files.archives import attribute
from wordsums.files.banks.item import LETTERS

_LEVELS = 9
_LARGEST_ROMAN = 3999


class Lists:
    """Gives each paragraph its label. Paragraphs must be given in the document's order."""

    def __init__(self, numbering: Any, styles: Any) -> None:
        self._lists = _by_id(numbering, "num", "numId")
        self._designs = _by_id(numbering, "abstractNum", "abstractNumId")
        self._styles = _by_id(styles, "style", "styleId")
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def is_heading(self, paragraph: Any) -> bool:
        """Whether its style is a title's or a heading's."""
        style = self._styles.get(_value(paragraph, "pPr/pStyle"))
        return _value(style, "name").lower().startswith(("heading", "title", "subtitle"))

    def label(self, paragraph: Any) -> str:
        """Its label, such as `3.` or `b)`. It is empty for a bullet, and outside lists."""
        owners = list(self._with_styles(paragraph))
        name = next(filter(None, (_value(owner, "pPr/numPr/numId") for owner in owners)), "")
        depth = int(next(filter(None, (_value(owner, "pPr/numPr/ilvl") for owner in owners)), "0"))
        if name not in self._lists or not 0 <= depth < _LEVELS:
            return ""
        # Lists of one design share their count, unless one is told to start again.
        counts = self._counts.setdefault(_value(self._lists[name], "abstractNumId"), {})
        restart = _value(self._override(name, depth), "startOverride") if (name, depth) not in self._begun else ""
        self._begun.add((name, depth))
        counts[depth] = int(restart) if restart else counts.get(depth, self._start(name, depth) - 1) + 1
        for deeper in range(depth + 1, _LEVELS):
            counts.pop(deeper, None)

        def numeral(mark: re.Match[str]) -> str:
            shown = int(mark[1]) - 1
            return _numeral(counts.get(shown, self._start(name, shown)), _value(self._level(name, shown), "numFmt"))

        level = self._level(name, depth)
        is_shown = _value(level, "numFmt") not in ("bullet", "none")
        return re.sub(r"%([1-9])", numeral, _value(level, "lvlText")).strip() if is_shown else ""

    def _with_styles(self, paragraph: Any) -> Iterator[Any]:
        yield paragraph
        name, seen = _value(paragraph, "pPr/pStyle"), set()
        while name in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[name]
            name = _value(self._styles[name], "basedOn")

    def _override(self, name: str, depth: int) -> Any:
        return _by_id(self._lists[name], "lvlOverride", "ilvl").get(str(depth))

    def _level(self, name: str, depth: int) -> Any:
        design = self._designs.get(_value(self._lists[name], "abstractNumId"))
        if linked := _value(design, "numStyleLink"):
            design = next((other for other in self._designs.values() if _value(other, "styleLink") == linked), design)
        levels = _by_id(design, "lvl", "ilvl") | _by_id(self._override(name, depth), "lvl", "ilvl")
        return levels.get(str(depth))

    def _start(self, name: str, depth: int) -> int:
        return int(_value(self._level(name, depth), "start") or 1)


def _by_id(parent: Any, tag: str, key: str) -> dict[str, Any]:
    return {} if parent is None else {attribute(child, key): child for child in parent.iterfind(f"{{*}}{tag}")}


def _value(parent: Any, path: str) -> str:
    return "" if parent is None else attribute(parent.find("{*}" + path.replace("/", "/{*}")), "val")


def _numeral(count: int, style: str) -> str:
    import roman

    if style.endswith("Letter"):
        numeral = LETTERS[(count - 1) % len(LETTERS)]
    elif style.endswith("Roman") and 0 < count <= _LARGEST_ROMAN:
        numeral = roman.toRoman(count)
    else:
        return str(count)
    return numeral.lower() if style.startswith("lower") else numeral
