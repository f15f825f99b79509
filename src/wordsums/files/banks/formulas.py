"""Saving a changed workbook with its formulas' saved values, which openpyxl drops and many viewers need."""

import datetime
import io
import re
import zipfile
from collections.abc import Mapping
from contextlib import closing
from html import escape
from typing import IO, Any

from wordsums.files.tables.workbook import open_workbook, save_workbook

_EMPTY_FORMULA = re.compile(r'<c r="([A-Z]+\d+)"([^>]*)>(<f[^>]*/>|<f[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)</c>')


def save_keeping_values(workbook: Any, original: IO[bytes], file: IO[bytes]) -> None:
    """Save a workbook that was opened from `original`, and whose formulas have not moved."""
    draft = io.BytesIO()
    save_workbook(workbook, draft)
    titles = {page.path.lstrip("/"): page.title for page in workbook.worksheets}
    with (
        closing(open_workbook(original, values_only=True)) as values,
        zipfile.ZipFile(draft) as written,
        zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in written.namelist():
            content = written.read(name)
            if name in titles and _EMPTY_FORMULA.search(xml := content.decode()):
                content = _with_values(xml, _saved_values(values[titles[name]]), workbook.epoch).encode()
            archive.writestr(name, content)
    file.write(result.getvalue())


def _saved_values(page: Any) -> dict[str, Any]:
    page.reset_dimensions()
    return {cell.coordinate: cell for row in page.iter_rows() for cell in row if cell.value is not None}


def _with_values(xml: str, saved: Mapping[str, Any], epoch: datetime.datetime) -> str:
    from openpyxl.utils.datetime import to_excel

    def filled(found: re.Match[str]) -> str:
        if (cell := saved.get(found[1])) is None:
            return found[0]
        kind = {"s": "str", "d": "n"}.get(cell.data_type, cell.data_type)
        value = int(cell.value) if kind == "b" else cell.value
        if cell.data_type == "d":
            value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
        attributes = re.sub(r' t="\w+"', "", found[2])
        return f'<c r="{found[1]}"{attributes} t="{kind}">{found[3]}<v>{escape(str(value))}</v></c>'

    return _EMPTY_FORMULA.sub(filled, xml)
