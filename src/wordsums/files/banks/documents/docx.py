"""A Word document's questions, from its lines and tables as they are shown."""

import re
import zipfile
from collections.abc import Iterator
from typing import Any

from wordsums.files.archives import attribute, check_size, local_name, parse_xml, reading, related_part, unpacked_size
from wordsums.files.banks.documents.lines import Block, Grid
from wordsums.files.banks.documents.questions import items_in
from wordsums.files.banks.documents.word_emphasis import options_in, with_emphasised_keys
from wordsums.files.banks.documents.word_lists import Lists
from wordsums.files.banks.documents.word_maths import FRACTION_START, equation_text
from wordsums.files.banks.item import Item
from wordsums.files.banks.layout import Layout, Remarks
from wordsums.files.runs import Position, Run, joined

_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "instrText", "delText", "txbxContent"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOL_FONT = {"B4": "×", "B8": "÷", "2D": "-", "2B": "+", "3D": "=", "B0": "°", "70": "π", "A3": "≤", "B3": "≥"}
_PICTURE = "[image]"
_WIDEST_CELL = 63


def docx_items(archive: zipfile.ZipFile, layout: Layout, remarks: Remarks) -> list[Item]:
    """The document's questions, with automatic numbers written out and tracked changes accepted."""
    check_size(unpacked_size(archive))
    with reading("Word document"):
        main = related_part(archive, "", "officeDocument") or "word/document.xml"
        numbering, styles = (related_part(archive, main, kind) for kind in ("numbering", "styles"))
        designs = [parse_xml(archive.read(part)) if part else None for part in (numbering, styles)]
        body = parse_xml(archive.read(main))
        blocks = list(_blocks(body, Lists(*designs)))
    items = items_in(blocks, layout, remarks, "paragraph")
    if all(item.key for item in items):
        return items
    with reading("Word document"):
        keyed = with_emphasised_keys(items, options_in(body, Lists(*designs)))
    if keyed != items:
        remarks.notes.append("Where one option is bold, underlined, highlighted or coloured, it was read as the key.")
    return keyed


def _blocks(parent: Any, lists: Lists) -> Iterator[Block]:
    for child in parent:
        name = local_name(child)
        if name == "p":
            yield from _lines(child, lists)
            for box in _nearest(child, "txbxContent"):
                yield from _blocks(box, lists)
        elif name == "tbl":
            yield from filter(None, [_grid(child, lists)])
        elif name not in _UNSEEN:
            yield from _blocks(child, lists)


def _nearest(parent: Any, wanted: str) -> Iterator[Any]:
    """The descendants with a name, through whatever wraps them."""
    for child in parent:
        if local_name(child) == wanted:
            yield child
        elif local_name(child) not in _UNSEEN:
            yield from _nearest(child, wanted)


def _grid(table: Any, lists: Lists) -> Grid:
    rows = []
    for row in _nearest(table, "tr"):
        cells: list[str] = []
        for cell in _nearest(row, "tc"):
            span = min(int(attribute(cell.find("{*}tcPr/{*}gridSpan"), "val", "1")), _WIDEST_CELL)
            cells += ["\n".join(_cell_lines(cell, lists)).strip(), *[""] * (span - 1)]
        rows.append(cells)
    return [cells for cells in rows if any(cells)]


def _cell_lines(cell: Any, lists: Lists) -> Iterator[str]:
    for block in _blocks(cell, lists):
        yield from [block.removeprefix("# ")] if isinstance(block, str) else (" | ".join(row) for row in block)


def _lines(paragraph: Any, lists: Lists) -> list[str]:
    text = joined(_runs(paragraph, "baseline")).replace("\xa0", " ")
    text = re.sub(rf"(?<=\d){FRACTION_START}", " ", text).replace(FRACTION_START, "").strip()
    if not text and paragraph.find("{*}pPr/{*}rPr/{*}del") is not None:
        return []
    label = lists.label(paragraph)
    start = ("# " if text and lists.is_heading(paragraph) else "") + (f"{label}\t" if label else "")
    return [line.strip(" ") for line in (start + text).split("\n")]


def _runs(parent: Any, position: Position) -> Iterator[Run]:
    for child in parent:
        name = local_name(child)
        if name == "t":
            yield child.text or "", position
        elif name == "oMath":
            yield equation_text(child), position
        elif name in _CHARACTERS:
            yield _CHARACTERS[name], "baseline"
        elif name == "sym":
            is_known = attribute(child, "font") == "Symbol"
            yield _SYMBOL_FONT.get(attribute(child, "char")[-2:].upper(), _PICTURE) if is_known else "□", position
        elif name in ("object", "inline"):  # a picture that floats beside the text is more likely an ornament
            yield _PICTURE, "baseline"
        elif name not in _UNSEEN:
            yield from _runs(child, _position(child.find("{*}rPr")) if name == "r" else position)


def _position(font: Any) -> Position:
    if font is None:
        return "baseline"
    if any(attribute(line, "val") not in ("0", "false") for line in font.iter("{*}strike", "{*}dstrike")):
        return "struck"
    height = attribute(font.find("{*}vertAlign"), "val")
    return "superscript" if height == "superscript" else "subscript" if height == "subscript" else "baseline"
