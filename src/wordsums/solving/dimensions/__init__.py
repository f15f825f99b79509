"""Working an equation through with the units of its numbers."""

from wordsums.solving.dimensions.checking import UnitCheck, check_units

__all__ = ["UnitCheck", "check_units"]
