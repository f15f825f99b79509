"""Words that point one way or the other, such as "more" and "fewer", or "profit" and "loss"."""

import re
from dataclasses import dataclass

Scale = tuple[str, str]
"""Patterns for the words that point up, and for those that point down."""

COMPARISONS: tuple[Scale, ...] = (
    (
        r"more|most|(?:great|bigg|larg|high|tall|long|heavi|wid|deep|f[au]rth|dear|old)(?:er|est)",
        r"less|least|(?:few|small|low|short|light|narrow|shallow|near|clos|cheap|young)(?:er|est)",
    ),
    (r"(?:fast|quick)(?:er|est)", r"slow(?:er|est)"),
    (r"lat(?:er|est)", r"earli(?:er|est)"),
    (r"(?:warm|hott)(?:er|est)", r"(?:cold|cool)(?:er|est)"),
    (r"better|best", r"worse|worst"),
)
CHANGES: tuple[Scale, ...] = (
    (
        r"increase[ds]?|rises?|rose|growth|(?:go|goes|went) up",
        r"(?:go|goes|went) down|decrease[ds]?|f[ae]lls?|drop(?:s|ped)?|reduction",
    ),
    (r"profit|gain(?:s|ed)?", r"loss|loses?|lost"),
    (r"late", r"early"),
)
COMPARATIVE = "|".join(words for scale in COMPARISONS for words in scale)

_COMPARISON = re.compile(rf"(.*?)(?<!\bat )\b({COMPARATIVE})\b(.*?)(?:\bthan\b([^.?,;(]*).*)?", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Comparison:
    """A sentence such as "Mia has more stickers than Leo", in lower case."""

    subject: str
    """What comes before the comparing word."""
    scale: Scale
    is_up: bool
    rest: str
    """What follows that word, up to any "than"."""
    other: str
    """What follows "than"."""


def comparison_in(text: str) -> Comparison | None:
    """The first comparison that a text makes."""
    if not (found := _COMPARISON.fullmatch(text.lower())):
        return None
    scale = next(scale for scale in COMPARISONS if re.fullmatch("|".join(scale), found[2]))
    return Comparison(found[1], scale, bool(re.fullmatch(scale[0], found[2])), found[3], found[4] or "")


def are_opposed(scale: Scale, text: str, other: str) -> bool:
    """Whether one text points only up a scale, and the other only down it."""
    ways = [[bool(re.search(rf"\b(?:{way})\b", words, re.IGNORECASE)) for way in scale] for words in (text, other)]
    return sorted(ways) == [[False, True], [True, False]]
