"""Teachers' work: checking a bank's answer keys, marking responses and, in `worksheet`, making more problems."""

from wordsums.classroom.checking.banks import check_bank
from wordsums.classroom.checking.equations import problem_text
from wordsums.classroom.checking.summary import Summary
from wordsums.classroom.checking.verdicts import Verdict, check_item
from wordsums.classroom.marking.files import mark_file
from wordsums.classroom.marking.marked import Marked
from wordsums.classroom.marking.schemes import mark_response
from wordsums.files.banks.reading import Item, Layout, read_bank, read_pasted, write_bank

__all__ = [
    "Item",
    "Layout",
    "Marked",
    "Summary",
    "Verdict",
    "check_bank",
    "check_item",
    "mark_file",
    "mark_response",
    "problem_text",
    "read_bank",
    "read_pasted",
    "write_bank",
]
