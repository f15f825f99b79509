"""The unit that a question names, the things that it counts, or else what its answer must measure."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wordsums.english.grammar import HELPERS, is_plural, words
from wordsums.text.measuring import MODIFIERS, Measure, plural_noun
from wordsums.text.mentions import Mention, mentions, money_name
from wordsums.text.quantities import Reading
from wordsums.units.currencies import SIGN, ends_in_sign
from wordsums.units.table import MONEY, PERCENT, SPELLINGS, american

_WHAT = (
    r"\b(?:what|find|calculate|work out|determine|give|state|estimate|write down)"
    r"(?:'s| is| was| will be| would be| are)?"
)
_NUMBER_OF = rf"(?:{_WHAT} (?:the )?|^the )(?:\w+ ){{0,2}}number of"
_HOW_MANY = rf"(?:\bhow many|{_NUMBER_OF}) (?:(?:{MODIFIERS}|of|the|his|her|their) )*"
_BLANK = r"(?:_{2,}|□|\.{4,}|= ?\?) ?"
_COUNTS = re.compile(rf"(?:{_HOW_MANY}|{_BLANK}(?:(?:{MODIFIERS}) )?(?=[a-z]))(.*)", re.IGNORECASE)
_ASKS_FOR_UNIT = re.compile(rf"(?:{_HOW_MANY}|{_BLANK}(?:(?:{MODIFIERS}) )?|\bwhat (?:fraction|part) of an? )$", re.I)
_PLURAL_NEXT = re.compile(r" [a-z]+s\b")
_IN_UNIT = re.compile(r"\b(?:in|into) $", re.IGNORECASE)
_CONVERTS_TO = re.compile(r"\b(?:convert|change|express|write|rewrite|turn|reduce)\b.* (?:to|as) $", re.IGNORECASE)
_AND = re.compile(rf" and |,? (?:and )?{_BLANK}")
_PER = re.compile(r" ?/ ?| (?:per|an?|each|every) |")
_FOR_EACH = re.compile(r"\b(?:per|an?|each|every|one|1) $", re.IGNORECASE)
_PERCENT = re.compile(
    r"\b(?:what|which) (?:is the |was the )?(?:per ?cent|%)|\b(?:as|to|into|in) (?:an? )?per ?cent|_ ?%"
    r"|^(?:what|find|calculate|work out)(?: is| was| will be)? "
    r"(?:(?:the|his|her|its|their|\w+'s) )?(?:(?!is |of )[a-z]+ ){0,2}"
    r"(?:per ?cent|%|(?:interest|discount|tax) rate|rate of (?:interest|discount|tax|profit|commission))",
    re.IGNORECASE,
)
_THE = rf"{_WHAT} (?:the |his |her |its |their )?(?:(?!of |in |for |at |per |to )[\w']+ ){{0,3}}?"
_MORE = "(?:much )?"
_CHANGE = r"(?<!net )(?<!overall )change(?! in (?!dollars|cents|pounds|pence))"
_MONEY_NOUNS = f"money|cost|price|{_CHANGE}|profit|loss|bill|interest|tax|fare|salary|wages?|pay|rent|earnings|savings"
_TIME = ("time", "age")
_CUES = {
    rf"\bhow {_MORE}(?:far(?! short)|fa?[ua]rther|tall|high|wide|deep|thick)"
    rf"|{_THE}(?:height|width|breadth|distance|perimeter|depth|radius|diameter|circumference)\b": ("length",),
    rf"\bhow {_MORE}(?:old|young|soon|earl|late)|\bhow much (?:\w+ )?time\b|{_THE}(?:time taken|age|duration)\b"
    rf"|\bhow {_MORE}long(?:er)? (?:\w+ ){{1,6}}(?:take|(?<!the )last|wait|spend)\b": _TIME,
    rf"\bhow {_MORE}(?:long|short)|{_THE}length\b": ("length", "time", "age"),
    rf"\bhow {_MORE}(?:heav|light)|\b(?:how much|what) (?:\w+ ){{1,8}}weigh\b|{_THE}(?:weight|mass)\b": ("mass",),
    rf"{_THE}area\b|\bhow much (?:\w+ ){{0,3}}area\b": ("area",),
    rf"{_THE}(?:volume|capacity)\b|\bhow much (?:\w+ ){{0,3}}volume\b": ("volume",),
    rf"\bhow fast\b|{_THE}speed\b": ("speed",),
    rf"{_THE}(?:temperature|angle)\b": ("degrees",),
    rf"\bhow much (?:more |less |extra )?(?:{_MONEY_NOUNS})\b|{_THE}(?:{_MONEY_NOUNS})\b(?! rate| per ?cent)": (
        "money",
    ),
}
_HOW_MUCH = re.compile(
    rf"\bhow much(?: more| less)?(?: (?:{HELPERS}|goes|remains|altogether|in all)\b|\?| .*\bmoney\b)", re.I
)
_PAYING = re.compile(r"\b(?:costs?|pay|paid|spend|spent|earn(?:ed)?|owe|charged?|worth)\b", re.IGNORECASE)
_HOW_MUCH_STUFF = re.compile(r"\bhow much\b", re.IGNORECASE)
_ALONG_THE_EDGE = re.compile(r"\b(?:a?round|along|fenc\w+|border|edg\w+|fram\w+|trim)\b", re.IGNORECASE)
_STUFF = {"volume", "mass", "area"}
_NOT_NOUNS = {"does", "has", "was", "his", "this", "its", "remains"}
_NO_UNIT = re.compile(
    r"\b(?:fraction|ratio|probability|what part|how many times|digit|unit (?:price|cost|rate))\b", re.IGNORECASE
)


def named_units(reading: Reading, start: int, asking: str) -> tuple[Measure | None, Measure | None]:
    """The unit that the question at `start` names, after the larger one if it names two, as in "hours and minutes"."""
    plain = reading.plain
    following = [mention for mention in mentions(plain) if mention.start >= start]
    is_counting = bool(re.search(r"\bhow many\b", asking, re.IGNORECASE))
    for place, mention in enumerate(following):
        before = plain[max(start, mention.start - 120) : mention.start]
        if mention.is_period or plain[mention.end : mention.end + 1] == "-":
            continue
        is_asked = _ASKS_FOR_UNIT.search(before) and not _describes_things(mention, plain)
        is_wanted = _IN_UNIT.search(before) or _CONVERTS_TO.search(before)
        is_when = mention.is_single and mention.unit.measure in ("time", "age")  # "in week 2"
        if is_asked or (is_wanted and not is_counting and not is_when):
            return _from(mention, following[place + 1 :], plain)
    if not is_counting and (_PERCENT.search(asking) or _PERCENT.search(plain[start:])):
        return None, Measure(PERCENT, PERCENT.name)
    if re.search(rf"{SIGN} ?{_BLANK}", plain[start:]) or ends_in_sign(reading.answer_line):
        return None, Measure(MONEY, money_name(MONEY, plain))
    return _on_answer_line(reading)


def _describes_things(mention: Mention, plain: str) -> bool:
    """Whether a unit is only a word of what is counted, as in "day tickets" and "litre bottles"."""
    following = _PLURAL_NEXT.match(plain, mention.end)
    is_singular = plain[mention.start : mention.end].lower() in (mention.unit.singular, american(mention.unit.singular))
    return bool(is_singular and following and plural_noun(following[0]))


def _on_answer_line(reading: Reading) -> tuple[Measure | None, Measure | None]:
    words = reading.answer_line.split()
    line = " ___ ".join(words) if all(word in SPELLINGS for word in words) else reading.answer_line
    text = f"{reading.plain} ___ {line}"
    found = [mention for mention in mentions(text) if mention.start > len(reading.plain)] if line else []
    return _from(found[0], found[1:], text) if found else (None, None)


def _from(first: Mention, others: Sequence[Mention], plain: str) -> tuple[Measure | None, Measure]:
    measure = Measure(first.unit, first.name)
    if not others:
        return None, measure
    second = others[0]
    if _AND.fullmatch(plain, first.end, second.start) and second.unit.size < first.unit.size:
        return measure, Measure(second.unit, second.name)
    if _PER.fullmatch(plain, first.end, second.start) and not second.is_plural:
        return None, replace(measure, per=second.unit, per_name=second.name)
    return None, measure


def period_asked(plain: str, start: int) -> Mention | None:
    """The unit for each of which the question at `start` asks, as in "How much does she earn in a week?"."""
    periods = [
        mention
        for mention in mentions(plain)
        if mention.start >= start
        and mention.is_single
        and (mention.is_period or _FOR_EACH.search(plain, max(start, mention.start - 7), mention.start))
    ]
    return periods[-1] if periods else None


def counted_noun(asking: str, given: Sequence[Measure]) -> tuple[bool, str | None]:
    """Whether a question counts things, and what they are if that is plain."""
    match = _COUNTS.search(asking)
    is_how_many = bool(re.search(r"\bhow many\b", asking, re.IGNORECASE))
    if not match:
        return is_how_many, None
    if re.match(r"(?:dozen|hundred|thousand|million|lakh)s?\b", match[1], re.IGNORECASE):
        return False, None
    phrase = re.sub(r"^[\d.,/]+[ -]?\w+ (?=\w+s\b)", "", match[1])  # the 250 ml of "How many 250 ml glasses"
    noun = plural_noun(re.sub(r"[^\w' -].*", "", phrase))
    if noun:
        is_one_of_several = re.match(rf"{re.escape(noun)}(?:, | and | or )", phrase, re.IGNORECASE)
        return True, None if is_one_of_several else noun
    if any(measure.unit and measure.unit.measure not in ("money", "share") for measure in given):
        return False, None  # "How many are left?" may be of miles
    nouns = {measure.noun for measure in given if measure.noun}
    is_implied = re.match(r"(?:are|were|is|does|do|did|will|has|have|had|remain|left|altogether|in all)\b", phrase)
    has_one_noun = len(nouns) == 1 and not any(measure.unit and measure.unit != PERCENT for measure in given)
    return is_how_many, nouns.pop() if is_how_many and is_implied and has_one_noun and names_nothing(asking) else None


def names_nothing(question: str) -> bool:
    """Whether a question leaves its things unsaid, as "How many are left?" does and "How many are girls?" does not."""
    asking = re.sub(r"^.*\b(?=how many|what )", "", question, flags=re.IGNORECASE)
    return not _NO_UNIT.search(asking) and not any(map(is_plural, set(words(asking)) - _NOT_NOUNS))


def measures_asked(asking: str, given: Sequence[Measure]) -> tuple[str, ...]:
    """What the answer to a question that names no unit may measure."""
    if _NO_UNIT.search(asking) or re.search(r", in [a-z]+s[,?]", asking):  # "How long is it, in pages?"
        return ()
    ends = {measures: match.end() for cue, measures in _CUES.items() if (match := re.search(cue, asking, re.I))}
    if ends:
        return _TIME if _TIME in ends else min(ends, key=ends.__getitem__)
    measured = {measure.unit.measure for measure in given if measure.unit} - {"share"}
    if _HOW_MUCH.search(asking):
        is_money = measured == {"money"} or ("money" in measured and _PAYING.search(asking))
        return ("money",) if is_money else ()
    if _HOW_MUCH_STUFF.search(asking) and "area" in measured and _ALONG_THE_EDGE.search(asking):
        return ("length",)
    return tuple(measured) if _HOW_MUCH_STUFF.search(asking) and len(measured) == 1 and measured <= _STUFF else ()
