"""Numbers in words, and the words that belong to a number before them: "thirds", "and a half", "million"."""

import re
from fractions import Fraction

from wordsums.english.number_words import DENOMINATORS, DIGIT_WORDS, MULTIPLIERS, SCALES, spelled_numbers
from wordsums.errors import UnreadableError
from wordsums.expression.tree import MAX_DIGITS
from wordsums.text.numeral import Numeral, mentions
from wordsums.text.phrases import MEASURE
from wordsums.units.currencies import SIGNS

_PARTS = "|".join(DENOMINATORS)
_ARTICLE = re.compile(r"\ban?[ -]$", re.IGNORECASE)
_WORD = re.compile(rf"\b(?:{'|'.join(MULTIPLIERS)}|half|{_PARTS}|dozen|lakh|crore)\b", re.IGNORECASE)
_SCALE = re.compile(rf"(?:(?: of)? an?)?[ -]?(?!hundreds|thousands)({'|'.join(SCALES)})s?\b", re.IGNORECASE)
"""In "3 hundreds and 14 tens" the plurals name places, and the numbers are 3 and 14."""
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "bn": 10**9}
_MONEY_SCALE = re.compile(r"(k|m)\b", re.IGNORECASE)
_SHORT_SCALE = re.compile(
    r"(k(?! (?:run|race|walk|fun|road|charity|gold)\b)| ?[bm]n|(?-i:M)(?= [a-z]+s\b| people))\b", re.I
)
_OTHER_K = re.compile(r"=|(?<![\w'])k\b|\b(?:kobo|naira|simplify|expression|runs?|ran|race|kelvin)\b|₦", re.IGNORECASE)
_THE_RACE = re.compile(r"(?:\ba|\bthe|'s) $", re.IGNORECASE)
_POINT = re.compile(rf"(?<!the )(?<!\ba )\b(?:nought )?point((?: (?:{'|'.join(DIGIT_WORDS)})\b){{1,12}})", re.I)
_PART = re.compile(rf"[ -](half|halves|(?:{_PARTS})s?)\b", re.IGNORECASE)
_AND_PART = re.compile(rf"[ -]and[ -](?:(an?|one|two|three)[ -])?(half|(?:{_PARTS})s?)\b", re.IGNORECASE)
_OF_SOMETHING = re.compile(r" (?:of|as|the|that|more|less|full|cups?|pounds?|miles?|hours?|inch)\b", re.IGNORECASE)
_RANKED = re.compile(r"[ -](?:grade|graders?|place|class|year|floor|prize)\b", re.IGNORECASE)
_PERIOD = re.compile(r"\b(?:first|second|last|other|each|per|every|the|1st|2nd) $", re.IGNORECASE)
_COINS = re.compile(
    r"\b(?:dimes?|nickels?|penn(?:y|ies)|coins?|cents?|money|dollars?|quarters (?:do|does|did))\b|\$", re.I
)
_VERB = re.compile(r" (?:are|were|is|was|have|had|to)\b")
_SHARE_ENDS = re.compile(r" (?:and|on|in|off|away)\b|[.,?]", re.IGNORECASE)
_IN_SERIES = re.compile(r"\b(?:another|second)\b[^.]*$", re.IGNORECASE)
_SIZES = re.compile(rf"-{MEASURE}\b", re.IGNORECASE)


def in_words(text: str) -> list[Numeral]:
    """Every reading of some words of the text as a number. They may overlap."""
    return [
        *map(_from_point, _POINT.finditer(text)),
        *(Numeral(*span, value, "ordinal" if ranks else "words") for span, value, ranks in spelled_numbers(text)),
        *filter(None, map(_from_word, _WORD.finditer(text))),
    ]


def _from_point(match: re.Match[str]) -> Numeral:
    digits = "".join(str(DIGIT_WORDS[word]) for word in match[1].casefold().split())
    return Numeral(*match.span(), Fraction(f"0.{digits}"), "words")


def _from_word(match: re.Match[str]) -> Numeral | None:
    """A word that is a number by itself, or after "a"."""
    text, word, (start, end) = match.string, match[0].lower(), match.span()
    before = text[max(0, start - 40) : start]
    article = _ARTICLE.search(before)
    if word in MULTIPLIERS:
        is_name = re.match(r"[ -](?:decker|bed|room|cream|sided|check|jump|scoop)", text[end:], re.IGNORECASE)
        return None if is_name else Numeral(start, end, Fraction(MULTIPLIERS[word]), "multiplier")
    if word == "half":
        is_period = re.match(r"[ -]?(?:term|time|past)\b", text[end:], re.IGNORECASE) or _PERIOD.search(before)
        return None if is_period else Numeral(start, end, Fraction(1, 2), "fraction_words")
    if word in SCALES:
        return Numeral(start - 2 * bool(article), end, Fraction(SCALES[word]), "multiplier")
    if word == "quarter" and not article and _SIZES.match(text, end):
        return Numeral(start, end, Fraction(1, 4), "fraction_words")
    stands_alone = word != "quarter" and _SHARE_ENDS.match(text, end) and not _IN_SERIES.search(before)
    is_share = stands_alone or _OF_SOMETHING.match(text, end) or _VERB.match(text, end)
    if article and (is_share or (word == "quarter" and not mentions(text, _COINS))):
        return Numeral(start - len(article[0]), end, Fraction(1, DENOMINATORS[word]), "fraction_words")
    return None


def _denominator(word: str) -> int:
    return DENOMINATORS.get(word.lower().removesuffix("s"), 2)


def extended(text: str, numeral: Numeral) -> Numeral:
    """Take in what follows a number and belongs to it: "thirds", "and a half", "million", "dozen"."""
    if numeral.style in ("ordinal", "time", "date", "multiplier"):
        return numeral
    start, end, value, style = numeral.start, numeral.end, numeral.value, numeral.style
    if style in ("words", "digits") and (part := _PART.match(text, end)) and _is_fraction(numeral, part):
        end, value, style = part.end(), value / _denominator(part[1]), "fraction_words"
    elif value.denominator == 1 and (part := _AND_PART.match(text, end)) and not _are_coins(part, part[2]):
        count = {"two": 2, "three": 3}.get((part[1] or "").lower(), 1)
        if part[1] and not _RANKED.match(text, part.end()):
            end, value, style = part.end(), value + Fraction(count, _denominator(part[2])), "fraction_words"
    if style == "digits" and (scale_letters := _short_scale(text, numeral)):
        return Numeral(start, scale_letters.end(), value * _SHORT_SCALES[scale_letters[1].strip().lower()], "words")
    while (scale := _SCALE.match(text, end)) and (value < 1 or not scale[0].lower().startswith((" a", " of"))):
        end, value, style = scale.end(), value * SCALES[scale[1].lower()], "words"
        if value > 10**MAX_DIGITS:
            raise UnreadableError(f"The text has a number of more than {MAX_DIGITS} digits.")
    return Numeral(start, end, value, style)


def _short_scale(text: str, numeral: Numeral) -> re.Match[str] | None:
    """The letters of "$2m", "15k" and "2 bn", but not of "400m", "a 5k run" or "3k + 1 = 7"."""
    if text[numeral.start - 1 : numeral.start] in list(SIGNS) and (short := _MONEY_SCALE.match(text, numeral.end)):
        return short
    short = _SHORT_SCALE.match(text, numeral.end)
    is_race = _THE_RACE.search(text, max(0, numeral.start - 5), numeral.start) and numeral.value in (5, 10)
    return None if short and short[1] in "kK" and (is_race or mentions(text, _OTHER_K)) else short


def _are_coins(part: re.Match[str], word: str) -> bool:
    is_quarter = word.lower().startswith("quarter") and not part[0].startswith("-")
    return is_quarter and not _OF_SOMETHING.match(part.string, part.end()) and mentions(part.string, _COINS)


def _is_fraction(numeral: Numeral, part: re.Match[str]) -> bool:
    """Tell "three quarters of the pie" from "three quarters and a dime" and "two third graders"."""
    text, word = part.string, part[1].lower()
    if not 0 < numeral.value < _denominator(word) or _RANKED.match(text, part.end()) or _are_coins(part, word):
        return False
    is_of_something = bool(_OF_SOMETHING.match(text, part.end()))
    if numeral.style == "digits" or (word == "quarters" and part[0][0] == " "):
        return is_of_something
    return numeral.value == 1 or word.endswith("s") or is_of_something or part[0][0] == "-"
