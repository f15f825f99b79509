"""The styles of the cells that a copy adds. They set their own colours, so that they are readable in any sheet."""

from collections.abc import Mapping
from typing import Any

from wordsums.files.archives import attribute, related_part
from wordsums.files.copies.package import Package, add_child

_HEADING_FILL = "E7E6E6"


class Styles:
    """Adds styles to a workbook as they are asked for. In a workbook that has no styles, all are the default."""

    def __init__(self, package: Package, fills: Mapping[str, str]) -> None:
        part = related_part(package.archive, package.book, "styles")
        self._root = package.edit(part) if part else None
        self._fills = fills
        self._made: dict[tuple[str | None, bool], int] = {}

    def of(self, value: Any, *, is_heading: bool) -> int:
        """The number of the style for a cell with this value."""
        look = (_HEADING_FILL if is_heading else self._fills.get(value), is_heading)
        if look not in self._made:
            has_lists = all(self._list(name) is not None for name in ("fonts", "fills", "cellXfs"))
            self._made[look] = self._add_style(*look) if has_lists else 0
        return self._made[look]

    def _list(self, name: str) -> Any:
        return None if self._root is None else self._root.find(f"{{*}}{name}")

    def _add(self, name: str, tag: str, **attributes: object) -> tuple[Any, int]:
        entries = self._list(name)
        entry = add_child(entries, tag, **attributes)
        entries.set("count", str(len(entries)))
        return entry, len(entries) - 1

    def _add_style(self, colour: str | None, is_bold: bool) -> int:
        font, fill = self._add_font(is_bold), self._add_fill(colour) if colour else 0
        applied = dict.fromkeys(("applyFont", "applyFill", "applyAlignment"), 1)
        style, number = self._add("cellXfs", "xf", numFmtId=0, fontId=font, fillId=fill, borderId=0, **applied)
        add_child(style, "alignment", vertical="top", wrapText=1)
        return number

    def _add_font(self, is_bold: bool) -> int:
        usual = self._list("fonts")
        size, name = attribute(usual.find("*/{*}sz"), "val", "11"), attribute(usual.find("*/{*}name"), "val", "Calibri")
        font, number = self._add("fonts", "font")
        if is_bold:
            add_child(font, "b")
        add_child(font, "sz", val=size)
        add_child(font, "color", rgb="FF000000")
        add_child(font, "name", val=name)
        return number

    def _add_fill(self, colour: str) -> int:
        while len(self._list("fills")) < 2:  # Excel ignores what the first two say
            add_child(self._add("fills", "fill")[0], "patternFill", patternType="none")
        fill, number = self._add("fills", "fill")
        add_child(add_child(fill, "patternFill", patternType="solid"), "fgColor", rgb=f"FF{colour}")
        return number
