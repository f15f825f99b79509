"""Telling a document or an export from a table, and reading its questions."""

import re
import zipfile
from collections.abc import Iterator, Sequence

from wordsums.errors import FileError, UsageError
from wordsums.files.banks.documents.docx import docx_items
from wordsums.files.banks.documents.qti import package_items, qti_items
from wordsums.files.banks.documents.questions import items_in
from wordsums.files.banks.documents.text import is_laid_out, is_table, text_blocks
from wordsums.files.banks.gift import parse_gift
from wordsums.files.banks.item import Item
from wordsums.files.banks.layout import Layout, Remarks
from wordsums.files.banks.moodle_xml import parse_moodle_xml
from wordsums.files.decoding import encoding_of
from wordsums.files.sources import Source, naming
from wordsums.files.tables.dialect import DIALECTS
from wordsums.files.tables.opening import NO_SHEETS, column_list
from wordsums.files.tables.rows import Row

_SAMPLE = 2**16
_GIFT = re.compile(r"\{\s*[#=~]|^[ \t]*(?:::|\$CATEGORY:)", re.MULTILINE)


def document_items(
    source: Source, layout: Layout, remarks: Remarks, *, streams_lines: bool = False
) -> list[Item] | None:
    """The questions of a document or an export. None, with nothing read, if the file is a table.

    With `streams_lines`, text that has a problem on each line counts as a table.
    """
    form = source.kind if source.kind != "text" else _text_form(source, layout, streams_lines)
    if form not in ("docx", "qti", "xml", "gift", "prose"):
        return None
    if layout.sheet is not None:
        raise UsageError(NO_SHEETS)
    with naming(source.name):
        if form == "docx":
            return docx_items(zipfile.ZipFile(source.file), layout, remarks)
        if form == "qti":
            return package_items(zipfile.ZipFile(source.file), remarks)
        content = source.read_whole()
        if form == "xml":
            return list(
                qti_items(content, remarks) if b"<questestinterop" in source.sample else parse_moodle_xml(content)
            )
        text = _decoded(content, layout.encoding)
        return list(parse_gift(text)) if form == "gift" else items_in(text_blocks(text), layout, remarks, "line")


def item_rows(items: Sequence[Item]) -> Iterator[Row]:
    """Each item as a row that reads back as the same question. A field that no item uses is left out."""
    records = [_fields(item) for item in items]
    used = {"text"} | {name for record in records for name, value in record.items() if value}
    for number, record in enumerate(records, 1):
        yield Row(number, fields={name: value for name, value in record.items() if name in used})


def _fields(item: Item) -> dict[str, object]:
    return {
        "place": item.place,
        "name": item.name,
        "id number": item.id_number,
        "category": item.category,
        "text": item.text,
        "options": " | ".join(item.options),
        "answer": item.key,
        "also accepted": " | ".join(item.other_keys),
        "tolerance": float(item.tolerance) if item.tolerance else None,
        "equation": item.equation,
    }


def _text_form(source: Source, layout: Layout, streams_lines: bool) -> str:
    if source.extension in DIALECTS:
        return "table"
    sample = source.sample[:_SAMPLE]
    try:
        start = sample.decode(layout.encoding or encoding_of(sample), "replace").lstrip("\ufeff \t\r\n")
    except LookupError:
        return "table"  # whose reader says what is wrong with the encoding
    if source.extension == ".xml" or start.startswith(("<?xml", "<quiz", "<questestinterop")):
        return "xml"
    if source.extension == ".gift" or _GIFT.search(start):
        return "gift"
    if "\0" in start or is_table(start, column_list(layout.text_column)):
        return "table"
    return "table" if streams_lines and not is_laid_out(start) else "prose"


def _decoded(content: bytes, encoding: str | None) -> str:
    try:
        return content.decode(encoding or encoding_of(content)).removeprefix("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise FileError(f"The text cannot be decoded ({error}). Give its --encoding.") from None
