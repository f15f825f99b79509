"""Typed or exported text to plain text, keeping track of where each character came from."""

import html
import re
import unicodedata

from wordsums.text.tags import without_tags
from wordsums.text.tracked import Pieces, PlainText, Replacement, Span
from wordsums.units.currencies import SIGNS
from wordsums.units.table import SPELLINGS

_TEX_WORDS = {"times": "×", "cdot": "×", "div": "÷", "pounds": "£", "euro": "€", "degree": "°", "quad": " "}
_TEX_WORDS |= {"left": "", "right": "", "displaystyle": "", "ldots": "...", "dots": "...", "square": "___", "pi": "π"}
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‘’‚′´`", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\u2061\u2064", "")
    | dict.fromkeys("□☐▢", "___")
    | {"—": " - ", "º": "°", "\u2062": "×", "∶": ":"}
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉"
_LENGTHS = "|".join(word for word, unit in SPELLINGS.items() if unit.measure == "length" and word.isalpha())
_LENGTH_UNIT = rf"(?<![a-z])(?:{_LENGTHS}|units?|(?<=/)s)"
_GROUP = r"\{\s*([^{}]{1,80}?)\s*\}"


def _follows_digit(match: re.Match[str]) -> bool:
    return match.string[match.start() - 1 : match.start()].isdecimal()


def _character(match: re.Match[str]) -> str:
    character = match[0]
    if character in _RAISED + _LOWERED + "⁻ⁿ":
        return character
    if ord(character) not in _LOOK_ALIKES:
        if character.isdecimal():
            return str(int(character))
        is_vulgar = unicodedata.name(character, "").startswith("VULGAR FRACTION")
        character = " " * (is_vulgar and _follows_digit(match)) + unicodedata.normalize("NFKC", character)
    return character.translate(_LOOK_ALIKES)


def _fraction(match: re.Match[str]) -> str:
    top, bottom = (unicodedata.normalize("NFKC", part) for part in match.groups() if part)
    return " " * _follows_digit(match) + f"{top}/{bottom}"


def _term(match: re.Match[str], group: int) -> list[str | Span]:
    """A group of the match, in brackets unless it is one number, letter or blank."""
    is_single = re.fullmatch(r"-?[\d.,]+|\d*[a-z]|[_?]+|\([^()]*\)", match[group], re.IGNORECASE)
    return [match.span(group)] if is_single else ["(", match.span(group), ")"]


def _quotient(match: re.Match[str]) -> Pieces:
    if match[1].isdecimal() and match[2].isdecimal():
        return _fraction(match)
    return [" " * _follows_digit(match), *_term(match, 1), "/", *_term(match, 2)]


def _power(match: re.Match[str]) -> Pieces:
    return ["^", *_term(match, 1)]


def _raised(match: re.Match[str]) -> str:
    return "^" + unicodedata.normalize("NFKC", match[0]).replace("−", "-")


def _rules(*rules: tuple[str, Replacement]) -> list[tuple[re.Pattern[str], Replacement]]:
    return [(re.compile(pattern, re.IGNORECASE), replacement) for pattern, replacement in rules]


_NESTING = _rules(
    (rf"\\[dt]?frac\s*{_GROUP}\s*{_GROUP}", _quotient),
    (rf"\^\s*{_GROUP}", _power),
    (rf"\\sqrt\s*{_GROUP}", lambda match: ["√", *_term(match, 1)]),
    (rf"\\sqrt\[3\]{_GROUP}", lambda match: ["∛", *_term(match, 1)]),
    (rf"\\root{_GROUP}\{{([23])\}}", lambda match: ["√" if match[2] == "2" else "∛", *_term(match, 1)]),
)
_MOST_NESTED = 3
_RULES = [
    *_rules(
        (r"<sup>(\d+)</sup>\s*(?:/|⁄|&frasl;)\s*<sub>(\d+)</sub>", _fraction),
        (r"<sup>(st|nd|rd|th)</sup>", r"\1"),
        (r"(?<=\d)<sup>[o°]</sup>", "°"),
        (r"<sup>([^<]{1,20})</sup>", _power),
        (r"&#?\w{1,14};", lambda match: html.unescape(match[0])),
        # A pair of dollar signs is TeX only around a command or a bare sum; otherwise it is money.
        (
            r"(?<![\\\w])\$(?=(?:[^$a-z]{0,20}\\[a-z%][^$]{0,60}|[\d.,/ +*=-]{0,20}\d"
            r"|[\w(). +*=-]{1,20}\^[^$]{0,20}[\d}])"
            r"\$(?!\.?\d))|\$\$",
            "\ue000",
        ),
        (r"(?<=\ue000)([^$\ue000]{1,80})\$", lambda match: [match.span(1)]),
        (r"\ue000|\\[()\[\]!]", ""),
        (r"\\(?:text|textbf|textit|mathrm|mathbf|mbox)\s*\{([^{}]*)\}", r"\1"),
        (r"\\[dt]?frac\s*(?:\{\s*(\d+)\s*\}|(\d))\s*(?:\{\s*(\d+)\s*\}|(\d))", _fraction),
        (r"\^\s*\{?(?:\\circ|°)\}?", "°"),
        (rf"\\((?a:{'|'.join(_TEX_WORDS)}))(?![a-z])", lambda match: _TEX_WORDS[match[1].lower()]),
        (r"\\([%$&_])|\{(,)\}", r"\1\2"),
        (r"\\[,;: ]|\\\\", " "),
    ),
    *_NESTING * _MOST_NESTED,
    *_rules(
        (rf"(?<![{_RAISED}])([{_RAISED}]+)[/⁄]([{_LOWERED}]+)", _fraction),
        (r"[^\x00-\x7f]", _character),
        (
            rf"({_LENGTH_UNIT}[²³])(?![{_RAISED}])|⁻?[{_RAISED}ⁿ]+",
            lambda match: [match.span()] if match[1] else _raised(match),
        ),
        (r"(?<=[\d)])(?:\*\*| \*\* | ?\^ ?)(?=-?\d)", "^"),
        (r"(?:√ ?|\bsqrt ?)(?:\((\d[\d.,]*)\)|(?=[\d(]))", lambda match: ["√", match.span(1)] if match[1] else "√"),
        (rf"({_LENGTH_UNIT})\^([23])(?!\d)", lambda match: match[1] + _RAISED[int(match[2])]),
        (r"(?:(?<=\d)|(?<=\d ))(?-i:([mck]?m))([23])\b(?![.,]\d)", lambda match: match[1] + _RAISED[int(match[2])]),
    ),
]
_SPACING = _rules(
    (r"\s{2,}|[^\S ]", " "),
    # Spacing as in tokenised data sets: "Cindy 's $ 1.54 ."
    (rf"^ | $| (?=[.,?!;%](?: |$)|'s\b|n't\b)|(?<=[{SIGNS}]) (?=\.?\d)", ""),
)

_PICTURE = re.compile(
    r"<(?:img|svg|figure|canvas)\b|\\includegraphics|@@PLUGINFILE@@|!\[[^\]]*\]\(|\[(?:image|asy)", re.I
)
_NOTATION = re.compile(
    rf"[∜∫∑∞±{_LOWERED}]\S{{0,8}}|\\[a-z]+|<(?:m[a-z]{{3,12}}|su[bp])\b|"
    r"\bsqrt\b|\b\d+(?:\.\d+)?e[+-]?\d+\b|\d[\u0305\u0307]"
    r"|\d\.\d+\.\.\.|\b\d+!(?= ?[?=+*/×÷])",
    re.IGNORECASE,
)


def without_markup(text: str) -> PlainText:
    """Remove HTML, MathML and TeX, and settle quotes, dashes, digits, powers and roots to one form each."""
    return _apply(_RULES, without_tags(PlainText.of(text)))


def evenly_spaced(plain: PlainText) -> PlainText:
    """On one line, with one space between words."""
    return _apply(_SPACING, plain)


def to_plain(text: str) -> PlainText:
    """A text without its markup, on one line."""
    return evenly_spaced(without_markup(text))


def _apply(rules: list[tuple[re.Pattern[str], Replacement]], plain: PlainText) -> PlainText:
    for pattern, replacement in rules:
        plain = plain.replace(pattern, replacement)
    return plain


def unreadable_notation(plain: str) -> str | None:
    """Why plain text cannot be trusted to say what the original did, if so."""
    if _PICTURE.search(plain):
        return "The problem needs a picture, and pictures cannot be read."
    if found := _NOTATION.search(plain):
        return f"The notation {found[0].rstrip('.,?')!r} cannot be read."
    return None
