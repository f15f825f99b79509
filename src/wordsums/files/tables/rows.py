"""A table's rows, and the sections that they lie in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from wordsums.files.tables import headings
from wordsums.files.tables.headings import is_blank


@dataclass(frozen=True, slots=True, eq=False)
class Section:
    """The rows under one header. A sheet has a new section wherever a new header follows its first."""

    columns: Sequence[str] = ()
    """Distinct names, in order."""
    text_columns: Sequence[str] = ()
    header: Sequence[Any] | None = None
    """The header's cells, if there is one."""
    sample: Sequence[Sequence[Any]] = ()
    """The cells of its first problems' rows."""
    has_cells: bool = True
    """False in JSON, whose fields have no letters."""
    fault: str | None = None
    """Why its problems cannot be found."""

    def find(self, names: Iterable[str], chosen: str | None = None, *, flag: str) -> str | None:
        """The column that the user chose with `flag`, by name, letter or number; else one of these names; else None."""
        if chosen is not None:
            return headings.chosen_column(self.columns, chosen, flag, self.text_columns, has_cells=self.has_cells)
        return headings.find_column([name for name in self.columns if name not in self.text_columns], names, flag)

    def values(self, column: str) -> list[Any]:
        """What a column holds in the sample, without its blanks."""
        place = self.columns.index(column)
        return [cells[place] for cells in self.sample if place < len(cells) and not is_blank(cells[place])]


@dataclass(frozen=True, slots=True)
class Row:
    """One row. A bad one has an `error`, and keeps what could be read of it."""

    line: int
    """From 1: the line on which it starts, its row in the sheet, or its place in a JSON list."""
    cells: Sequence[Any] = ()
    """As stored: text in CSV; numbers, dates and None too in a workbook. JSON has only `fields`."""
    fields: dict[str, Any] = field(default_factory=dict)
    """Its values by column name. Empty for a row that is not an item: a title, the header or a blank row."""
    error: str | None = None
    formats: Sequence[str] = ()
    """In a workbook, each cell's number format, such as `0%`."""
    section: Section | None = field(default=None, compare=False)
    """None above the table's first header."""
    is_header: bool = False
    whole_cells: Sequence[Any] = ()
    """Where tables stand side by side, the cells of them all. Those of the others are blank in `cells`."""

    @property
    def is_item(self) -> bool:
        """Whether it stands for a problem, readable or not."""
        return bool(self.fields or self.error)

    @property
    def is_filled(self) -> bool:
        """Whether it holds anything."""
        return self.is_item or not all(map(is_blank, self.cells))
