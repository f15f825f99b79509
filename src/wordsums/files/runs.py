"""Formatted text as plain text. A superscript is a power, and words that are struck out are not there."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal

Position = Literal["baseline", "superscript", "subscript", "struck"]
Run = tuple[str, Position]

_RAISED = str.maketrans("0123456789-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NO_POWER = {"st", "nd", "rd", "th", "°", "²", "³", "®", "™", "*", ".", ",", "?", ""}


def joined(runs: Iterable[Run]) -> str:
    """The text of some runs: `5` with a raised `2` is `5²`, and a raised `1`, `/` and a lowered `2` are `¹/₂`."""
    pieces = []
    for position, same in groupby((run for run in runs if run[0]), key=lambda run: run[1]):
        text = "".join(text for text, _ in same)
        if position == "superscript":
            pieces.append(text.replace(text.strip(), _raised(text.strip())))
        elif position != "struck":
            pieces.append(text.translate(_LOWERED) if position == "subscript" else text)
    return "".join(pieces)


def _raised(text: str) -> str:
    if text.lower() in _NO_POWER:
        return text
    if text in ("o", "O", "º"):
        return "°"
    return text.translate(_RAISED) if all(ord(letter) in _RAISED for letter in text) else f"^{{{text}}}"
