"""Clock times, in digits and as they are spoken."""

import re
from collections.abc import Iterator
from fractions import Fraction

from wordsums.english.number_words import spelled_value
from wordsums.text.numeral import Numeral, mentions
from wordsums.text.phrases import MEASURE
from wordsums.units.currencies import SIGNS

_NOON, _DAY = 12 * 60, 24 * 60
_NAMED = {"noon": _NOON, "midday": _NOON, "midnight": 0}
_NAME = "|".join(_NAMED)
_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_HOUR = rf"(?:1[0-2]|0?[1-9]|{_UNITS}|ten|eleven|twelve)"
_TWO_FIGURES = rf"(?:(?:twenty|thirty|forty|fifty)(?:[ -](?:{_UNITS}))?|ten|eleven|twelve|[a-z]{{3,5}}teen)"
_MERIDIEM = r" ?(?P<meridiem>[ap])(?:\. ?m|m)\b"
_O_CLOCK = r" o' ?clock| oclock"
_START = rf"(?<![\w{SIGNS}/^])(?<!\d[.,:])"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_RELATIVE = _pattern(
    rf"{_START}(?:(?P<part>half|(?:a )?quarter)|(?P<count>\d\d?|{_TWO_FIGURES}|{_UNITS})(?P<unit> min(?:ute)?s?)?)"
    rf"[ -](?P<way>past|after|to|till|before)[ -](?P<hour>{_HOUR}|{_NAME})(?![.:,/]?\d)(?:\b|(?=[ap]m\b))"
)
_IN_FIGURES = _pattern(
    rf"{_START}(?P<hour>2[0-4]|[01]?\d)(?P<mark>[:.h ]?)(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(?![.:,/]?\d)"
)
_ON_THE_HOUR = _pattern(
    rf"{_START}(?P<hour>{_HOUR})(?:[ -](?P<minute>{_TWO_FIGURES})|[ -]oh?[ -](?P<few>{_UNITS}))?(?![.:,/]?\d)(?:\b"
    rf"|(?=[ap]\.?m\b))"
)
_BY_NAME = _pattern(rf"\b(?:(?:12(?:[:.]00)?|twelve)(?:{_O_CLOCK})? ?)?(?<![a-z])({_NAME})\b")

_SURELY_TIME = _pattern(rf"{_O_CLOCK}|{_MERIDIEM}")
_HALF_OF_DAY = _pattern(
    rf"(?:{_O_CLOCK})?(?:{_MERIDIEM}|(?: (?:in the|at|this|that|each|every|one|last|tomorrow|yesterday"
    r"|(?:on |the )?(?:[a-z]+day|next|following|same)) | to)(?P<period>morning|afternoon|evening|night)\b)"
)
_AT = _pattern(r"\b(?:at|until|till|by|it is|it's|it was|time is|shows|says|reads|before|after)(?: about| exactly)? $")
_CHANGES_BY = _pattern(r"\b(?:up|down|(?:in|de)creas\w+|reduc\w+|divid\w+|multipl\w+)(?: \w+)? by $")
_FROM = _pattern(r"\b(?:from|to|between|and) $|\d ?- ?$")
_UNTIL_TIME = _pattern(rf"(?: to | and | until | till | ?- ?){_HOUR}(?:[:.][0-5]\d)?(?:{_SURELY_TIME.pattern}| noon)")
_TO = _pattern(r"\bto $")
_UNTIL = _pattern(r" (?:to|until|till)\b")
_ENDS_PHRASE = _pattern(
    r"$|[.,?!;)]| ?- ?\d| (?:and|to|until|till|in|on|for|but|after|when|with|so|at|the|he|she|they|it|we|i)\b"
)
_AT_HOUR = _pattern(r"\b(?:at|until|till) $")
_GIVES_TIME = _pattern(r"\b(?:at|until|till|by) \d\d?(?::\d\d| ?[ap]\.?m\b)|\b(?:what time|half past|quarter past)\b")
_UNTIL_AMOUNT = _pattern(rf" (?:to|and) [\d.]+ {MEASURE}\b")
_NAMES_RATIO = _pattern(r" (?:scale|ratio|odds)\b")
_HOURS = _pattern(r" ?(?:h|hrs?|hours)\b")
_ABOUT_TIME = _pattern(
    r"\b(?:what time|the time|how long|minutes|o'clock|clock|when (?:does|did|will|do)|[ap]\.?m|past)\b|\d[ap]m"
)
_ABOUT_24_HOURS = _pattern(
    r"\b(?:12|24)[ -]?h(?:ou)?r?\b (?:clock|time|system)|(?<![\d.,])\b0\d[0-5]\d\b(?![.,]\d)|\bat [012]\d ?[0-5]\d ?h"
)
_ABOUT_RATIOS = _pattern(
    r"\b(?:ratios?|scale|proportion(?:al)?|simplif[a-z]+|simplest|lowest terms|equivalent|odds)\b"
    r"|\b(?:share|divide|split|mix)[a-z]{0,2}\b[^.?]{0,60} (?:in|as) \d+:"
    r"|: ?[\w?]{1,4} ?(?:=|::) ?[\w?]{1,4} ?:"
)


def find_times(text: str) -> list[Numeral]:
    """Every reading of a stretch of the text as a time. Where two overlap, the earlier and longer is the right one."""
    named = [
        Numeral(*match.span(), Fraction(_NAMED[match[1].casefold()]), "time", is_24_hour=True)
        for match in _BY_NAME.finditer(text)
    ]
    return [*named, *_relative(text), *_in_figures(text), *_on_the_hour(text)]


def _follows(cue: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(cue.search(match.string, max(0, match.start() - 20), match.start()))


def _precedes(cue: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(cue.match(match.string, match.end()))


def _value(words: str | None) -> Fraction:
    return spelled_value(words or "0") or Fraction(0)


def _time(match: re.Match[str], minutes: Fraction, shift: Fraction = Fraction(0)) -> Numeral:
    """The time at a match, on the 24-hour clock if the words beside it tell the half of the day."""
    hour = match["hour"].casefold()
    start = Fraction(_NAMED[hour]) if hour in _NAMED else _value(hour) * 60
    is_settled = hour in _NAMED or hour.startswith("0") or start > _NOON
    if not is_settled and (half := _HALF_OF_DAY.match(match.string, match.end())):
        word = (half["meridiem"] or half["period"]).lower()
        start %= _NOON
        is_late = start >= 5 * 60 if word == "night" else word in ("p", "afternoon", "evening")
        if half["period"] and word != "night":  # "quarter to twelve in the morning" is before noon
            start, shift = (start + shift) % _NOON, Fraction(0)
        start, is_settled = start + _NOON * is_late, True
    value = (start + minutes + shift) % _DAY
    return Numeral(*match.span(), value if is_settled or value >= 60 else value + _NOON, "time", is_settled)


def _relative(text: str) -> Iterator[Numeral]:
    """Such as "half past 3" and "ten to five", but not "five to ten days" or "20 minutes after 4 pm"."""
    for match in _RELATIVE.finditer(text):
        way, part = match["way"].lower(), (match["part"] or "").lower()
        minutes = Fraction(30 if part == "half" else 15) if part else _value(match["count"])
        ends = _precedes(_ENDS_PHRASE, match) or _precedes(_SURELY_TIME, match) or _precedes(_HALF_OF_DAY, match)
        if way == "past":
            is_time = minutes < 60
        elif part:
            is_time = part != "half" and (ends or _follows(_AT, match) or mentions(text, _ABOUT_TIME))
        elif match["unit"]:
            is_time = way in ("to", "till") and minutes < 30 and (ends or mentions(text, _ABOUT_TIME))
        else:
            is_placed = (
                _follows(_AT, match) or (_follows(_FROM, match) and _precedes(_UNTIL, match)) or _follows(_TO, match)
            )
            is_placed = is_placed or (not match["count"].isdigit() and not _follows(_FROM, match))
            is_about_time = mentions(text, _ABOUT_TIME) and not mentions(text, _ABOUT_RATIOS)
            is_time = minutes in (5, 10, 20, 25) and ends and is_placed and is_about_time
        if is_time:
            yield _time(match, Fraction(0), minutes if way in ("past", "after") else -minutes)


def _in_figures(text: str) -> Iterator[Numeral]:
    """Such as "7:45", "7.45 pm", "14h30" and "0930 hours", but not the ratio 3:10 or the price 7.45."""
    for match in _IN_FIGURES.finditer(text):
        mark, hour = match["mark"].lower(), match["hour"]
        is_placed = _follows(_AT, match) or _follows(_FROM, match)
        is_padded = len(hour) == 2 and hour.startswith("0")
        if (_precedes(_SURELY_TIME, match) and len(hour + mark) > 1) or (mark == "h" and len(hour) == 2):
            is_time = True
        elif mark == ":":
            is_timed = is_padded or (_follows(_AT, match) and not _precedes(_NAMES_RATIO, match))
            is_time = is_timed or not mentions(text, _ABOUT_RATIOS)
        elif mark == ".":
            is_alone = _precedes(_ENDS_PHRASE, match) and not _precedes(_UNTIL_AMOUNT, match)
            is_alone = is_alone and hour != "0" and mentions(text, _ABOUT_TIME)
            is_time = is_padded or (is_placed and (is_alone or _precedes(_HALF_OF_DAY, match)))
        elif len(hour) == 2 and mark != "h":
            has_unit = _precedes(_HOURS, match)
            is_alone = is_placed and _precedes(_ENDS_PHRASE, match)
            is_expected = is_padded or mentions(text, _ABOUT_24_HOURS)
            is_time = (has_unit and _follows(_AT, match)) or (is_expected and (has_unit or is_alone))
        else:
            is_time = False
        if is_time:
            yield _time(match, _value(match["minute"]) + _value(match["second"]) / 60)


def _on_the_hour(text: str) -> Iterator[Numeral]:
    """Such as "7 pm", "six o'clock", "at seven thirty" and the 9 of "from 9 to 11 am"."""
    for match in _ON_THE_HOUR.finditer(text):
        minutes = match["minute"] or match["few"]
        is_whole_phrase = _precedes(_HALF_OF_DAY, match) or (minutes and _precedes(_ENDS_PHRASE, match))
        is_whole_phrase = is_whole_phrase and not _follows(_CHANGES_BY, match)
        if (
            _precedes(_SURELY_TIME, match)
            or (is_whole_phrase and _follows(_AT, match))
            or (_follows(_AT_HOUR, match) and _precedes(_ENDS_PHRASE, match) and mentions(text, _GIVES_TIME))
            or (_follows(_FROM, match) and _precedes(_UNTIL_TIME, match))
        ):
            yield _time(match, _value(minutes))
