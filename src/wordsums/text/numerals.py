"""Numbers as people write them in plain text: digits, words, and phrases that join the two."""

import re
from dataclasses import replace
from fractions import Fraction

from wordsums.english.number_words import DENOMINATORS, DIGIT_WORDS, MULTIPLIERS, SCALES, spelled_numbers
from wordsums.errors import UnreadableError
from wordsums.expression.tree import MAX_DIGITS
from wordsums.text.numeral import Numeral, mentions
from wordsums.text.phrases import MEASURE
from wordsums.text.times import find_times

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
# "3 250-page books" and "3 250 ml cans" are three things, not 3,250.
_SIZES_THINGS = r"-[a-z]|\ ?(?:m?l|k?g|[ck]?m|dollar|rupee|pound|gram|page)\ (?!less|plus|across|this)[a-z]{3,}s\b"
COUNTED_THINGS = (
    rf"[ ](?!(?:{MEASURE}|is|was|has|as|does|plus|minus|times|less|equals|gives|makes|rounds|lies|becomes)\b)"
    r"(?:[a-z]+s|people|children|men|women)\b"
)
"""What follows a number that can only be whole, so that "1.200 seats" are 1,200."""
_DIGITS = re.compile(
    rf"""
    (?P<date>\d{{1,2}}(?P<mark>[/.-])\d{{1,2}}(?P=mark)\d{{4}}\b | \d{{1,2}}/\d{{1,2}}/\d\d\b | \d{{4}}-\d\d-\d\d\b
      | {_DAY}(?:st|nd|rd|th)\ (?:of\ )?{_MONTH}(?:,?\ \d{{4}}\b)?
      | (?:(?<=\bon\ )|(?<=\bby\ )|(?<=\bfrom\ )|(?<=\bto\ )){_DAY}\ {_MONTH}(?:,?\ \d{{4}}\b)?
      | {_DAY}\ {_MONTH},?\ \d{{4}}\b
      | (?:(?<=\bon\ )|(?<=\bby\ )|(?<=\bfrom\ )|(?<=\buntil\ )|(?<=\bto\ ))
        {_MONTH}\.?\ {_DAY}(?:st|nd|rd|th)?\b(?![.,]\d)(?:,?\ \d{{4}}\b)?
      | \b{_MONTH}\.?\ {_DAY}(?:(?:st|nd|rd|th)\b(?:,?\ \d{{4}}\b)?|,\ \d{{4}}\b))
    | (?P<exponent>(?<=\^)\d+(?:\.\d+)?)
    | (?P<dotted>(?<![\d.,])[1-9]\d{{0,2}}
        (?:(?:\.\d{{3}}){{2,}}(?![.,]?\d)|\.\d\d0(?={COUNTED_THINGS})))
    | (?:(?P<whole>\d+)(?:\ and\ (?=\d/\d\b)|[ -]))?(?P<top>\d+)/(?P<bottom>\d+)
        (?!\.?\d|,\d{{3}}\b|\^)(?:(?:th|rd)s?\b)?
    | (?P<ordinal>\d+)(?:st|nd|rd|th)\b
    | (?P<decimal>
        (?:(?<!\d,)(?:[1-9]\d{{0,2}}(?:,\d{{3}})+ | [1-9]\d?(?:,\d\d)+,\d{{3}})(?!,?\d)
          | [1-9]\d{{0,2}}(?:\ \d{{3}})+(?![\d/]|,\d|{_SIZES_THINGS}) | \d+)(?:\.\d+)?
        | (?<![\w.?!)])\.\d+)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_AMBIGUOUS = re.compile(r"(?<![\d,.])(?:\d+,\d{1,2}|\d+\.\d+[.,]\d+)(?![\d/]|[,.]\d)")
_PARTS = "|".join(DENOMINATORS)
_ARTICLE = re.compile(r"\ban?[ -]$", re.IGNORECASE)
_WORD = re.compile(rf"\b(?:{'|'.join(MULTIPLIERS)}|half|{_PARTS}|dozen|lakh|crore)\b", re.IGNORECASE)
_SCALE = re.compile(rf"(?:(?: of)? an?)?[ -]?({'|'.join(SCALES)})s?\b", re.IGNORECASE)
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "bn": 10**9}
_MONEY_SCALE = re.compile(r"(k|m)\b", re.IGNORECASE)
_SHORT_SCALE = re.compile(
    r"(k(?! (?:run|race|walk|fun|road|charity|gold)\b)| ?[bm]n|(?-i:M)(?= [a-z]+s\b| people))\b", re.I
)
_OTHER_K = re.compile(r"=|(?<![\w'])k\b|\b(?:kobo|naira|simplify|expression|runs?|ran|race|kelvin)\b|₦", re.IGNORECASE)
_THE_RACE = re.compile(r"(?:\ba|\bthe|'s) $", re.IGNORECASE)
_POINT = re.compile(rf"(?<!the )(?<!\ba )\b(?:nought )?point((?: (?:{'|'.join(DIGIT_WORDS)})\b){{1,12}})", re.I)
_IN_YEAR = re.compile(r"\b(?:in|since|year|until|by|from|to|of|and|is|was) $", re.IGNORECASE)
_PART = re.compile(rf"[ -](half|halves|(?:{_PARTS})s?)\b", re.IGNORECASE)
_AND_PART = re.compile(rf"[ -]and[ -](?:(an?|one|two|three)[ -])?(half|(?:{_PARTS})s?)\b", re.IGNORECASE)
_OF_SOMETHING = re.compile(r" (?:of|as|the|that|more|less|full|cups?|pounds?|miles?|hours?|inch)\b", re.IGNORECASE)
_RANKED = re.compile(r"[ -](?:grade|graders?|place|class|year|floor|prize)\b", re.IGNORECASE)
_PERIOD = re.compile(r"\b(?:first|second|last|other|each|per|every|the|1st|2nd) $", re.IGNORECASE)
_COINS = re.compile(
    r"\b(?:dimes?|nickels?|penn(?:y|ies)|coins?|cents?|money|dollars?|quarters (?:do|does|did))\b|\$", re.I
)
_TURKISH_I = str.maketrans("İı", "Ii")
"""Patterns that ignore case take these for an i, and `str.lower` does not."""
_MINUS = re.compile(r"(?:(?:^|(?<=[ (=:\[+*×÷,|<>^/{]))-[$£€₹]?|(?<=[$£€₹])-|\b(?:negative|minus) )$", re.IGNORECASE)
_SIGN_PLACE = re.compile(r"(?:^|\b(?:is|was|to|of|at|from|and|be|by|reached|reads|shows|showed|than) )$", re.IGNORECASE)


def find_numerals(text: str) -> tuple[list[Numeral], str | None]:
    """Every number in plain text, in order, and a complaint if one of them cannot be read safely."""
    text = text.translate(_TURKISH_I)
    faults: list[str] = []
    starts = find_times(text)
    starts += [numeral for match in _DIGITS.finditer(text) for numeral in _from_digits(match, faults)]
    starts += [_from_point(match) for match in _POINT.finditer(text)]
    starts += [Numeral(*span, value, "ordinal" if ranks else "words") for span, value, ranks in spelled_numbers(text)]
    starts += [numeral for match in _WORD.finditer(text) if (numeral := _from_word(match))]
    numerals: list[Numeral] = []
    for numeral in sorted(
        starts, key=lambda n: (n.start, n.style != "date", n.style != "time", n.style == "ordinal", -n.end)
    ):
        previous = numerals[-1] if numerals else None
        if previous and numeral.start < previous.end:
            continue
        numeral = _extend(text, numeral)
        if previous and _continues(text, previous, numeral):
            numerals[-1] = replace(previous, end=numeral.end, value=previous.value + numeral.value)
        elif previous and _ends_year(text, previous, numeral):
            numerals[-1] = replace(previous, end=numeral.end, value=previous.value * 100 + numeral.value)
        else:
            numerals.append(_signed(text, numeral, previous))
    whole = {(n.start, n.end) for n in numerals}
    for match in _AMBIGUOUS.finditer(text):
        is_list = re.match(r",? (?:and|or) \d|, \d|\)", text[match.end() :]) and "." not in match[0]
        if not is_list and match.span() not in whole:
            faults.append(
                f"{match[0]!r} could be one number or two. Write decimals with a point, and lists with spaces."
            )
    return numerals, next(iter(faults), None)


def _exact(digits: str) -> Fraction:
    digits = digits.replace(",", "").replace(" ", "")
    if len(digits.replace(".", "")) > MAX_DIGITS:
        raise UnreadableError(f"The text has a number of more than {MAX_DIGITS} digits.")
    return Fraction(digits)


def _from_digits(match: re.Match[str], faults: list[str]) -> list[Numeral]:
    start, end = match.span()

    def separately() -> list[Numeral]:
        pieces = re.finditer(r"\d+", match[0])
        return [Numeral(start + m.start(), start + m.end(), _exact(m[0]), "digits") for m in pieces]

    if match["date"]:
        return [Numeral(start, end, separately()[0].value, "date")]
    if match["dotted"]:
        return [Numeral(start, end, _exact(match[0].replace(".", "")), "digits")]
    if match["ordinal"]:
        return [Numeral(start, end, _exact(match["ordinal"]), "ordinal")]
    if match["decimal"] or match["exponent"]:
        return [Numeral(start, end, _exact(match[0]), "digits")]
    if not _exact(match["bottom"]):
        faults.append(f"{match[0]!r} divides by zero.")
        return separately()
    part = _exact(match["top"]) / _exact(match["bottom"])
    if match["whole"] and part >= 1:
        return [separately()[0], Numeral(match.start("top"), end, part, "fraction")]
    return [Numeral(start, end, _exact(match["whole"] or "0") + part, "fraction")]


def _from_point(match: re.Match[str]) -> Numeral:
    digits = "".join(str(DIGIT_WORDS[word]) for word in match[1].casefold().split())
    return Numeral(*match.span(), Fraction(f"0.{digits}"), "words")


def _from_word(match: re.Match[str]) -> Numeral | None:
    """A word that is a number by itself, or after "a"."""
    text, word, (start, end) = match.string, match[0].lower(), match.span()
    before = text[max(0, start - 10) : start]
    article = _ARTICLE.search(before)
    if word in MULTIPLIERS:
        is_name = re.match(r"[ -](?:decker|bed|room|cream|sided|check|jump|scoop)", text[end:], re.IGNORECASE)
        return None if is_name else Numeral(start, end, Fraction(MULTIPLIERS[word]), "multiplier")
    if word == "half":
        is_period = re.match(r"[ -]?(?:term|time|past)\b", text[end:], re.IGNORECASE) or _PERIOD.search(before)
        return None if is_period else Numeral(start, end, Fraction(1, 2), "fraction_words")
    if word in SCALES:
        return Numeral(start - 2 * bool(article), end, Fraction(SCALES[word]), "multiplier")
    is_share = _OF_SOMETHING.match(text, end) or re.match(r" (?:are|were|is|was|have|had|to)\b", text[end:])
    if article and (is_share or (word == "quarter" and not mentions(text, _COINS))):
        return Numeral(start - len(article[0]), end, Fraction(1, DENOMINATORS[word]), "fraction_words")
    return None


def _denominator(word: str) -> int:
    return DENOMINATORS.get(word.lower().removesuffix("s"), 2)


def _extend(text: str, numeral: Numeral) -> Numeral:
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
    if text[numeral.start - 1 : numeral.start] in list("$£€₹") and (short := _MONEY_SCALE.match(text, numeral.end)):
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


def _continues(text: str, previous: Numeral, numeral: Numeral) -> bool:
    """Whether a number finishes the one before it, as in "seven thousand, four hundred" and "2 lakh 50 thousand"."""
    scale = text[previous.start : previous.end].rsplit(" ", 1)[-1].lower().removesuffix("s")
    gap = text[previous.end : numeral.start]
    is_joined = numeral.style == "words" and gap in (" ", ", ") and SCALES.get(scale, 0) >= 1000
    return is_joined and numeral.value < SCALES[scale]


def _ends_year(text: str, previous: Numeral, numeral: Numeral) -> bool:
    """Whether two numbers are the halves of "in nineteen fifty two"."""
    gap = text[previous.end : numeral.start].lower()
    is_rest = numeral.value in range(10, 100) if gap in (" ", "-") else gap == " oh " and numeral.value in range(10)
    is_century = previous.style == numeral.style == "words" and previous.value in range(15, 21)
    return is_century and is_rest and bool(_IN_YEAR.search(text, max(0, previous.start - 8), previous.start))


def _signed(text: str, numeral: Numeral, previous: Numeral | None) -> Numeral:
    sign = _MINUS.search(text, max(0, numeral.start - 10), numeral.start)
    if not sign or numeral.style in ("ordinal", "time", "date", "multiplier"):
        return numeral
    is_subtraction = previous is not None and text[previous.end : sign.start()].strip() in ("", ")")
    if sign[0].lower() == "minus ":
        is_subtraction = not _SIGN_PLACE.search(text, max(0, sign.start() - 10), sign.start())
    return numeral if is_subtraction else replace(numeral, start=sign.start(), value=-numeral.value)
