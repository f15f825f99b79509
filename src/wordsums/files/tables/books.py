"""A workbook's sheets as tables."""

import zipfile
from collections.abc import Sequence

from wordsums.errors import FileError
from wordsums.files.sources import Source
from wordsums.files.tables.dialect import Dialect
from wordsums.files.tables.headings import find_header, listed, place_of
from wordsums.files.tables.ods import ods_pages
from wordsums.files.tables.pages import Page
from wordsums.files.tables.table import Table, read_head
from wordsums.files.tables.xls import xls_pages
from wordsums.files.tables.xlsx import xlsx_pages
from wordsums.files.wording import is_problem

WORKBOOKS = ("xlsx", "ods", "xls")


def pages_of(source: Source) -> list[Page]:
    """The sheets of an XLSX, ODS or XLS workbook. They can be read for as long as the source is open."""
    if source.kind == "xls":
        pages = xls_pages(source.read_whole())
    else:
        pages = (ods_pages if source.kind == "ods" else xlsx_pages)(zipfile.ZipFile(source.file))
    if not pages:
        raise FileError("The workbook has no sheets.")
    return pages


def page_dialect(source: Source, page: Page) -> Dialect:
    """The dialect of a table on a sheet."""
    return Dialect(source.kind if source.kind in ("ods", "xls") else "xlsx", sheet=page.name)


def sheet_table(source: Source, sheet: str | None, chosen: Sequence[str]) -> Table:
    """The sheet with this name or number; else the first visible one with problems, or failing that with anything."""
    pages = pages_of(source)
    heads = {page.name: [row.cells for row in read_head(page.rows())] for page in pages if page.is_visible}
    headed = [name for name, head in heads.items() if find_header(head, chosen) is not None]
    asking = [name for name, head in heads.items() if any(is_problem(cell) for cells in head for cell in cells)]
    names = list(dict.fromkeys(headed + asking)) or [name for name, head in heads.items() if head]
    page = chosen_page(pages, sheet or (names[0] if names else "1"))
    table = Table(page.rows(), page_dialect(source, page), chosen)
    table.sheets = names
    return table


def chosen_page(pages: Sequence[Page], choice: str) -> Page:
    """The sheet that a user means by its name or number."""
    for page in pages:
        if page.name.strip().casefold() == choice.strip().casefold():
            return page
    place = place_of(choice) if choice.isdigit() else None
    if place is None or place >= len(pages):
        names = listed([page.name for page in pages])
        raise FileError(f"There is no sheet {choice!r} for --sheet. The sheets are: {names}.")
    return pages[place]
