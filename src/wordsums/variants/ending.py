"""What the plain text leaves off the end of a problem, which its variants must keep."""

from wordsums.text import Reading
from wordsums.units.currencies import SIGNS


def ending_of(reading: Reading) -> str:
    """The lines of its options, and its answer line if that names a unit."""
    lines = [f"({option.label}) {option.text}" for option in reading.options]
    if unit := reading.answer_line:
        lines.append(f"Answer: {unit}___" if unit in SIGNS else f"Answer: ___ {unit}")
    return "".join(f"\n{line}" for line in lines)
