"""Teachers' work: checking a bank's answer keys and, in `worksheet`, making more problems like its own."""

from wordsums.classroom.checking.banks import check_bank
from wordsums.classroom.checking.equations import problem_text
from wordsums.classroom.checking.summary import Summary
from wordsums.classroom.checking.verdicts import Verdict, check_item
from wordsums.files.banks.reading import Item, Layout, read_bank, read_pasted, write_bank

__all__ = [
    "Item",
    "Layout",
    "Summary",
    "Verdict",
    "check_bank",
    "check_item",
    "problem_text",
    "read_bank",
    "read_pasted",
    "write_bank",
]
