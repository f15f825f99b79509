"""Words that change a number in a way that the reading leaves out."""

import re

from wordsums.text.digits import COUNTED_THINGS
from wordsums.text.numeral import Numeral
from wordsums.units.currencies import SIGNS

_VAGUE = re.compile(
    r"\b(?:a couple(?: of| more| (?:hundred|thousand|dozen))|umpteen|[zgj]a?z?illions?|baker's dozen|a (?:gross"
    r"|score) of(?= [a-z]+s\b)"
    r"|(?:a few|several) (?:dozen|hundred|thousand|million)|fourscore|threescore|factorial of)\b",
    re.IGNORECASE,
)
_CHANGES = re.compile(
    r"(?:[ -](?:gross(?! (?:pay|income|salary|weight|mass|profit|per|a|each))|score(?= (?:and|of|years|[a-z]+s)\b)"
    r"|grand(?= (?:a|an|on|in|for|to|and|per|each|from)\b|[.,?])|factorial|recurring|repeating|something|or so"
    r"|and a bit"
    r"|mil|quadrillion|milliard)|-odd|-?ish|-plus)\b",
    re.IGNORECASE,
)
_RANGE_CUE = re.compile(
    rf"\b(?:takes?|took|for|about|lasts?|needs?|costs?|weighs?|holds?|has|are|[a-z]+s) [{SIGNS}]?$", re.I
)
_NO_RANGE = re.compile(
    r"\b(?:ratios?|from|scale|odds|ages?|numbers|pages|grades|digits|integers|adds|rounds|years|classes)\b", re.I
)
_THING = re.compile(r" (?!is\b|was\b|as\b)[a-z]+s\b", re.IGNORECASE)
_DOTTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_COUNTED = re.compile(COUNTED_THINGS, re.IGNORECASE)


def find_doubt(plain: str, amounts: list[Numeral]) -> str | None:
    """Why the amounts may not be what the text means, if so."""
    if vague := _VAGUE.search(plain):
        return _unclear(vague[0])
    for amount, following in zip(amounts, [*amounts[1:], None], strict=False):
        written = plain[amount.start : amount.end]
        if change := _CHANGES.match(plain, amount.end):
            return _unclear(written + change[0])
        if following and _is_range(plain, amount, following):
            return f"{plain[amount.start : following.end]!r} is a range, not one number."
        if _DOTTED.fullmatch(written) and _may_be_thousands(plain, amount):
            return f"The point in {written!r} could mark decimals or thousands."
    return None


def _unclear(words: str) -> str:
    return f"It is not clear what number {words!r} stands for."


def _is_range(plain: str, low: Numeral, high: Numeral) -> bool:
    """Tell "takes 2 to 3 hours" from "a ratio of 2 to 3", "from 2 to 3 metres" and "gives 2 to 3 friends"."""
    before = plain[max(0, low.start - 40) : low.start]
    joint = plain[low.end : high.start].rstrip(SIGNS)
    is_joined = (joint in (" to ", "-") and low.value < high.value) or (joint == " or " and high.value == low.value + 1)
    is_given = re.search(r"\b(?:gives?|hands|sends|sells) $", before, re.IGNORECASE)
    is_placed = _RANGE_CUE.search(before) and not is_given and not _NO_RANGE.search(before)
    return bool(is_joined and is_placed and _THING.match(plain, high.end))


def _may_be_thousands(plain: str, amount: Numeral) -> bool:
    is_round_sum = plain[amount.start - 1 : amount.start] in list(SIGNS) and plain[amount.end - 1] == "0"
    return amount.value < 1000 and (is_round_sum or bool(_COUNTED.match(plain, amount.end)))
