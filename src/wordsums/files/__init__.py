"""Users' tables, in and out.

    with open_table("bank.csv") as table:
        key = table.find(ANSWER_NAMES, flag="--key-column")
        for row in table:
            print(row.line, row.error or table.text(row), row.fields.get(key))

    with atomic_output("out.xlsx", inputs=["bank.csv"]) as file:
        write_rows(file, [["text", "answer"], ["=stays text", 4]], output_dialect("out.xlsx"))

To write a table back whole, give `write_rows` the cells of `table.every_row()` and `table.dialect`.
`open_problems` is `open_table` for documents and exports too.
"""

from wordsums.files.archives import MAX_UNPACKED
from wordsums.files.banks.problems import open_problems
from wordsums.files.output import atomic_output, check_output
from wordsums.files.tables.dialect import STANDARD_STREAM, Dialect, Format, output_dialect
from wordsums.files.tables.headings import ANSWER_NAMES, EQUATION_NAMES, TEXT_NAMES, plain_name
from wordsums.files.tables.opening import open_table
from wordsums.files.tables.rows import Row
from wordsums.files.tables.table import Table
from wordsums.files.tables.workbook import set_cell
from wordsums.files.tables.writing import json_line, write_records, write_rows

__all__ = [
    "ANSWER_NAMES",
    "EQUATION_NAMES",
    "MAX_UNPACKED",
    "STANDARD_STREAM",
    "TEXT_NAMES",
    "Dialect",
    "Format",
    "Row",
    "Table",
    "atomic_output",
    "check_output",
    "json_line",
    "open_problems",
    "open_table",
    "output_dialect",
    "plain_name",
    "set_cell",
    "write_records",
    "write_rows",
]
