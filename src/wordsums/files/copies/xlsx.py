"""A copy of an XLSX workbook with some cells set. Its XML is edited in place, so every other part stays as it is."""

import shutil
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO

from wordsums.files.archives import reading, related_part
from wordsums.files.copies.package import Package, to_bytes
from wordsums.files.copies.rewriting import NewCells
from wordsums.files.copies.sheet import SheetEdit
from wordsums.files.copies.styles import Styles
from wordsums.files.tables.xlsx import WHAT, sheet_parts


def rewrite_workbook(
    source: str | Path, file: IO[bytes], sheets: Iterable[NewCells], fills: Mapping[str, str] | None = None
) -> None:
    """Write the copy. `fills` gives the colour of a row's first new cell by what it says."""
    with zipfile.ZipFile(source) as archive:
        package = Package(archive)
        parts = {entry.get("name"): part for entry, part in sheet_parts(archive)}
        edits = {parts[new.table.dialect.sheet]: SheetEdit(new) for new in sheets}
        with reading(WHAT):
            styles = Styles(package, fills or {})
            for part, edit in edits.items():
                edit.plan(package, part, styles)
            if any(edit.replaces_formula for edit in edits.values()):
                _drop_calculation_order(package)
            _write(package, edits, file)


def _drop_calculation_order(package: Package) -> None:
    """Excel calls a workbook damaged if this optional part lists a cell that has no formula."""
    if part := related_part(package.archive, package.book, "calcChain"):
        package.dropped.add(part)
        folder, _, name = package.book.rpartition("/")
        for index in ("[Content_Types].xml", f"{folder}/_rels/{name}.rels"):
            for entry in package.edit(index).xpath(
                "*[contains(@PartName, 'calcChain') or contains(@Type, 'calcChain')]"
            ):
                entry.getparent().remove(entry)


def _write(package: Package, edits: Mapping[str, SheetEdit], file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as copy:
        for part in dict.fromkeys(package.archive.namelist()):
            if part in package.edited:
                copy.writestr(part, to_bytes(package.edited[part]))
            elif part not in package.dropped:
                with package.archive.open(part) as original, copy.open(part, "w") as written:
                    if part in edits:
                        written.writelines(edits[part].applied(original))
                    else:
                        shutil.copyfileobj(original, written)
