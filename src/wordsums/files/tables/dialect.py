"""How a table is stored."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wordsums.errors import UsageError

Format = Literal["text", "jsonl", "json", "csv", "xlsx", "ods", "xls", "docx"]
STANDARD_STREAM = "-"
"""The path that means standard input or standard output."""


@dataclass(frozen=True, slots=True)
class Dialect:
    """A format, with what is needed to write a table as it was found."""

    format: Format
    delimiter: str = ","
    encoding: str = "utf-8"
    newline: str = "\r\n"
    declares_delimiter: bool = False
    """Whether the first line is Excel's `sep=;`."""
    sheet: str | None = None

    @property
    def has_cells(self) -> bool:
        """Whether its rows are cells under a header, and not fields with names of their own."""
        return self.format not in ("text", "jsonl", "json")


DIALECTS = {
    ".jsonl": Dialect("jsonl"),
    ".ndjson": Dialect("jsonl"),
    ".json": Dialect("json"),
    ".csv": Dialect("csv", encoding="utf-8-sig"),  # Excel needs the mark to read UTF-8
    ".tsv": Dialect("csv", "\t", encoding="utf-8-sig"),
    ".xlsx": Dialect("xlsx"),
}


def output_dialect(path: str | Path) -> Dialect:
    """The dialect that an output file's extension picks. With no extension, as for `-`, it is JSON Lines."""
    extension = Path(path).suffix.lower() or ".jsonl"
    if extension not in DIALECTS:
        raise UsageError(f"Cannot write {path}: its name must end in one of {', '.join(DIALECTS)}.")
    return DIALECTS[extension]
