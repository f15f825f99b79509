"""The words of a typed answer or a question, apart from its numbers, and the clauses that only give context."""

import re
from contextlib import suppress

from wordsums.errors import UnreadableError
from wordsums.text.numeral import Numeral
from wordsums.text.numerals import find_numerals
from wordsums.text.stated.amounts import SIZES, WORD, amounts_at
from wordsums.units.currencies import CENT_SIGN, SIGNS, ends_in_sign

_TOKEN = re.compile(rf"#\d+|{WORD.pattern}|\?|[^ -~\w{SIGNS}{CENT_SIGN}…°×÷≈±→∴✓✔√]")
"""A word, an ordinal's value, a question mark, or a sign that has no place in a plain answer."""
_CONTRACTIONS = (
    (r"\b(?:can'?t|cannot)\b", "can not"),
    (r"\bwon't\b", "will not"),
    (r"\b(do|does|did|is|are|was|were|has|have|had|would|could|should)n'?t\b", r"\1 not"),
    (r"(?<=[a-z])'(?:s|ll|re|ve|d)\b", ""),
    (r"\bo'clock\b|\bi\.e\.?", ""),
    (r"\bin (?:all|total)\b", "altogether"),
    (r"\bper cent\b", "percent"),
)
_CONTEXT = re.compile(
    r"\b(?:if|because|since|given that|once|(?<!^)when|(?:after|before)(?= (?:\w+ing|he|she|they|it|the)\b)|which is"
    r"|(?:to the )?nearest)\b.*?(?:, |$)",
    re.IGNORECASE,
)


def numerals_in(text: str) -> list[Numeral]:
    """The numbers of a plain text, or none if they cannot be read."""
    with suppress(UnreadableError):
        return find_numerals(text)[0]
    return []


def words_around_numbers(text: str) -> list[str]:
    """A plain text's words in lower case, without its numbers and their units. An ordinal is kept, as `#2`."""
    text = re.sub(r"\bat first\b", "originally", text, flags=re.IGNORECASE)
    numerals = numerals_in(text)
    pieces = [text[: numerals[0].start] if numerals else text]
    ends = [*(numeral.start for numeral in numerals[1:]), len(text)]
    for numeral, amount, end in zip(numerals, amounts_at(text, numerals), ends, strict=False):
        after = text[numeral.end : end]
        has_sign = ends_in_sign(text[: numeral.start])
        if has_sign:
            pieces[-1] = re.sub(r"[A-Za-z]+\.? ?$", "", pieces[-1])
        if numeral.style == "ordinal":
            pieces.append(f"#{numeral.value} {after}")
        elif numeral.style == "multiplier":
            pieces.append(text[numeral.start : end])
        elif amount.unit and not has_sign:
            pieces.append(_after_unit(after, len(amount.words)))
        elif amount.words and amount.words[0].removesuffix("s") in SIZES:
            pieces.append(_after_unit(after, len(amount.words) - 1))
        else:
            pieces.append(after)
    spelt = " ".join(pieces).lower()
    for pattern, replacement in _CONTRACTIONS:
        spelt = re.sub(pattern, replacement, spelt)
    return _TOKEN.findall(spelt)


def without_context(text: str) -> str:
    """A sentence without its clauses such as "if he has 5" and "after selling 9"."""
    return _CONTEXT.sub(" ", text)


def _after_unit(text: str, count: int) -> str:
    """The end of a text, from the first of its last `count` words."""
    starts = [found.start() for found in _TOKEN.finditer(text) if found[0] != "?"]
    return text[starts[-min(count, len(starts))] :] if count and starts else "?" * ("?" in text)
