"""The few SVG elements that the pictures are made of. Colours are attributes, so a picture needs no style sheet."""

from html import escape

WIDTH = 520
INK = "#1f2933"
LETTER_WIDTH = 8.2
"""A generous width for one character."""

_FONTS = "Arial, Liberation Sans, Helvetica, Noto Sans, DejaVu Sans, sans-serif"


def picture(title: str, height: float, elements: list[str]) -> str:
    """A whole picture, on white. `title` describes it to a screen reader."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:g}" width="{WIDTH}" height="{height:g}" '
        f'role="img" font-family="{_FONTS}" font-size="14"><title>{escape(title)}</title>'
        f'<rect width="{WIDTH}" height="{height:g}" rx="6" fill="#fff"/>{"".join(elements)}</svg>'
    )


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    """Words on the baseline `y`. A question mark is bold."""
    weight = ' font-weight="bold"' if words.startswith("?") else ""
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{INK}"{weight}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, fill: str, *, is_dashed: bool = False) -> str:
    """A rectangle with an outline."""
    dashes = ' stroke-dasharray="5 4"' if is_dashed else ""
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height}" fill="{fill}" stroke="{INK}"{dashes}/>'


def path(commands: str) -> str:
    """A line."""
    return f'<path d="{commands}" fill="none" stroke="{INK}" stroke-width="1.3"/>'
