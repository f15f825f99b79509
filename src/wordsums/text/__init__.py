"""Reading a problem's text: markup, numbers, sentences and units."""

from wordsums.text.options import Option
from wordsums.text.quantities import Quantity, Reading, find_quantities, read

__all__ = ["Option", "Quantity", "Reading", "find_quantities", "read"]
