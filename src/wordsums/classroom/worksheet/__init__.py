"""Worksheets in several versions, whose keys rest on known equations. See docs/worksheets.md."""

from wordsums.classroom.worksheet.building import from_originals, from_topic
from wordsums.classroom.worksheet.model import Original, Worksheet
from wordsums.classroom.worksheet.plan import Plan
from wordsums.classroom.worksheet.saved import read_worksheet
from wordsums.classroom.worksheet.swapping import swapped
from wordsums.classroom.worksheet.vetting import vet_all
from wordsums.classroom.worksheet.writing import render, write

__all__ = [
    "Original",
    "Plan",
    "Worksheet",
    "from_originals",
    "from_topic",
    "read_worksheet",
    "render",
    "swapped",
    "vet_all",
    "write",
]
