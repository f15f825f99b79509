"""Rows of boxes with brackets, laid out as SVG."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Literal, NamedTuple

from wordsums.solving.working.pictures import svg

Shade = Literal["known", "asked", "plain", "gap"]

ONE = Fraction(1)
"""The size of each box where all are equal."""
MOST_BOXES = 12

_FILLS: dict[Shade, str] = {"known": "#cfe3f7", "asked": "#ffe2a8", "plain": "#fff", "gap": "#fff"}
_MARGIN, _BAR, _BRACKET, _BETWEEN = 14, 34, 32, 8


class Box(NamedTuple):
    """A part of a bar, whose width goes by `size`."""

    size: Fraction
    text: str = ""
    shade: Shade = "known"


class Bracket(NamedTuple):
    """Words about `length` boxes of a bar from the one at `start`, or about them all."""

    text: str
    start: int = 0
    length: int | None = None


class Bar(NamedTuple):
    """A row of boxes, perhaps with a name beside it and a bracket above or below."""

    boxes: Sequence[Box]
    name: str = ""
    above: Bracket | None = None
    below: Bracket | None = None


def draw_bars(title: str, bars: Sequence[Bar], total: str = "") -> str | None:
    """Bars, one under another, with their `total` at the right. There is no picture if the words do not fit."""
    left = _MARGIN + max(_room(bar.name) if bar.name else 0 for bar in bars)
    right = svg.WIDTH - _MARGIN - (_room(total) + 12 if total else 0)
    widths = _widths(bars, right - left)
    if widths is None:
        return None
    elements, y, tops = [], float(_MARGIN), []
    for bar in bars:
        edges = list(accumulate((widths[box.size] for box in bar.boxes), initial=left))
        if bar.above:
            y += _BRACKET - 4
            elements += _bracket(bar.above, edges, y - 4, -1)
        tops.append(y)
        if bar.name:
            elements.append(svg.text(left - 8, y + 22, bar.name, "end"))
        for box, x in zip(bar.boxes, edges, strict=False):
            elements.append(svg.box(x, y, widths[box.size], _BAR, _FILLS[box.shade], is_dashed=box.shade == "gap"))
            if box.text:
                elements.append(svg.text(x + widths[box.size] / 2, y + 22, box.text))
        y += _BAR
        if bar.below:
            elements += _bracket(bar.below, edges, y + 4, 1)
            y += _BRACKET - 4
        y += _BETWEEN
    if total:
        top, bottom = tops[0], tops[-1] + _BAR
        elements.append(svg.path(f"M{right + 6:.1f} {top}h6V{bottom}h-6"))
        elements.append(svg.text(right + 18, (top + bottom) / 2 + 5, total, "start"))
    return svg.picture(title, y - _BETWEEN + _MARGIN, elements)


def _room(words: str) -> float:
    return len(words) * svg.LETTER_WIDTH + 12


def _widths(bars: Sequence[Bar], room: float) -> dict[Fraction, float] | None:
    """The width for each size. It is in proportion, but no box is narrower than its words or than a smaller box."""
    boxes = [box for bar in bars for box in bar.boxes]
    least = {box.size: max(_room(own.text) for own in boxes if own.size <= box.size) for box in boxes}
    longest = max(sum(box.size for box in bar.boxes) for bar in bars)
    for shrinking in range(100, 30, -2):
        widths = {
            size: max(narrowest, float(size / longest) * room * shrinking / 100) for size, narrowest in least.items()
        }
        if all(sum(widths[box.size] for box in bar.boxes) <= room + 0.01 for bar in bars):
            return widths
    return None


def _bracket(bracket: Bracket, edges: list[float], y: float, down: int) -> list[str]:
    first, last = edges[bracket.start], edges[-1 if bracket.length is None else bracket.start + bracket.length]
    half = _room(bracket.text) / 2
    middle = min(max((first + last) / 2, half), svg.WIDTH - half)
    line = svg.path(f"M{first + 1:.1f} {y}v{6 * down}H{last - 1:.1f}v{-6 * down}")
    return [line, svg.text(middle, y + (22 if down > 0 else -12), bracket.text)]
