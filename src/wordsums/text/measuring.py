"""What each number of a text measures or counts."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from wordsums.english.grammar import HELPERS, PREPOSITIONS, is_plural
from wordsums.text.mentions import Mention, mentions, money_name
from wordsums.text.numeral import Numeral
from wordsums.units.currencies import SIGN, ends_in_sign
from wordsums.units.scales import scale_of
from wordsums.units.table import MONEY, PERCENT, YEARS, Unit

MODIFIERS = "more|fewer|less|extra|total|additional|whole|full|complete|further|other|consecutive|straight|metric"
_BEFORE_UNIT = re.compile(rf"[ -]?(?:(?:{MODIFIERS}|school|working|work|equal) )?", re.IGNORECASE)
_SIGN_AFTER = re.compile(rf" ?{SIGN}(?! ?[-\d_?□]|\.\d)")
_PART_OF_UNIT = re.compile(r"(?: of)? (?:an?|one)[ -]| of ", re.IGNORECASE)
_PER = r"\b(?:per|an?|each|every|one|1)[ -](?:(?:single|whole|full|extra|additional|school|working) )?"
_BEFORE_RATE = re.compile(rf"\.? ?/ ?|(?:\.? (?!and |but |or |after |within )[a-z'-]+){{0,5}}?\.? {_PER}")
_NOT_A_RATE = re.compile(r" (?:ago|later|and a half)|(?: and)? \d+ ?(?:min|sec|g\b|gram|cm|ml|inch|ounce|oz)")
_BEFORE_PERIOD = re.compile(r"(?: (?!and |but |or )[a-z'-]+){0,3} ?", re.IGNORECASE)
_SETS_RATE = re.compile(r"(?:\b(?:each|every|per|one|1)|(?:^|[.?!] |\bif )(?:in )?an?) $", re.IGNORECASE)
_IN_LIST = re.compile(r",? (?:and|or|by|to|x|×) |, ")
_IN_COMPOUND = re.compile(r"\.?,? ?(?:and )?")
_ENDS_NOUN = re.compile(
    rf"(?:^| )(?:{HELPERS}|{PREPOSITIONS}|of|that|which|who|altogether|left|remains?|now|each|he|she|they|it|the|an?"
    r"|and|or|if|as|there|still|long|tall|old|away|plus|minus|equals|its|this|when|while|but|so|then|his|her|their"
    r"|my|our|your|after|before"
    r"|how|what|mrs|others|costs|weighs|gives|makes|takes|gets|means|holds|needs|becomes|ones|fives|tens|twenties|fifties"
    r"|hundreds|dozens?|times(?= as )"
    r"|\w{3,}ed(?! \w+s\b))\b.*",
    re.IGNORECASE,
)
_WORDS = re.compile(rf"(?: (?:{MODIFIERS}))*((?: [^\W\d_][\w'-]*){{1,4}})", re.IGNORECASE)
_OPENS_HEADING = re.compile(r"(?:\(|\bin )$")
_HEADS_LIST = re.compile(r"[),]?(?: (?:are|were))?:?\.? (?P<list>(?:-?[\d./]+(?: and |,? )){2,}(?:and )?-?[\d./]+)")
_INTEREST = re.compile(r"\binterest\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.?!] (?=[A-Z\d])")


@dataclass(frozen=True, slots=True)
class Measure:
    """What a number measures or counts: `unit` or `noun`, perhaps for each `per`. The text may give none."""

    unit: Unit | None = None
    name: str | None = None
    """The unit as an answer would have it, such as "km" or "dollars"."""
    noun: str | None = None
    per: Unit | None = None
    per_name: str | None = None
    continues: bool = False
    """Whether it finishes the amount before it, as 250 does in "3 kg 250 g"."""

    def without_rate(self) -> "Measure":
        """The unit or noun alone."""
        return Measure(self.unit, self.name, self.noun)


UNMEASURED = Measure()


def measures_of(plain: str, numerals: Sequence[Numeral]) -> list[Measure]:
    """The measure of each number of a text."""
    named = mentions(plain)
    starts = [mention.start for mention in named]
    measures, ends = [], []
    for numeral in numerals:
        following = named[bisect_left(starts, numeral.start) :][:3]
        measure, end = _own(plain, numeral, following)
        measures.append(_with_rate(plain, measure, end, following))
        ends.append(end)
    for left, right in reversed(list(pairwise(range(len(numerals))))):
        gap = plain[ends[left] : numerals[right].start]
        measures[left], measures[right] = _joined(measures[left], gap, measures[right])
    measures = _with_heading(plain, numerals, measures)
    if _INTEREST.search(plain) and all(mention.unit.measure != "time" for mention in named):
        is_yearly = any(mention.unit == YEARS for mention in named) and not any(measure.per for measure in measures)
        measures = [replace(m, per=YEARS) if is_yearly and m.unit == PERCENT else m for m in measures]
    return _with_sentence_rates(plain, numerals, measures)


def plural_noun(words: str) -> str | None:
    """The plural noun that some words begin with, with its adjectives."""
    kept = _ENDS_NOUN.sub("", words).lower().split()[:3]
    length = next((n for n, word in enumerate(kept, 1) if is_plural(word) or re.fullmatch(r"\w+men", word)), 0)
    return " ".join(kept[:length]) or None


def _own(plain: str, numeral: Numeral, following: Sequence[Mention]) -> tuple[Measure, int]:
    """The unit or noun that belongs to a number, and where the two end."""
    if numeral.style in ("time", "date", "ordinal"):
        return UNMEASURED, numeral.end
    has_sign = ends_in_sign(plain[: numeral.start]) or re.search(SIGN, plain[numeral.start : numeral.end])
    if following and not following[0].is_period:
        mention = following[0]
        gap = plain[numeral.end : mention.start]
        is_part = 0 < numeral.value < 1 and _PART_OF_UNIT.fullmatch(gap) and not mention.is_plural
        if (_BEFORE_UNIT.fullmatch(gap) or is_part) and (not has_sign or mention.unit == MONEY):
            return Measure(mention.unit, mention.name), max(mention.end, numeral.end)
    if has_sign or _SIGN_AFTER.match(plain, numeral.end):
        return Measure(MONEY, money_name(MONEY, plain)), numeral.end
    words = _WORDS.match(plain, numeral.end)
    return Measure(noun=plural_noun(words[1]) if words else None), numeral.end


def _with_rate(plain: str, measure: Measure, end: int, following: Sequence[Mention]) -> Measure:
    mention = next((mention for mention in following if mention.start >= end), None)
    if mention is None or mention.is_plural or mention.unit.measure == "share":
        return measure
    link = _BEFORE_PERIOD if mention.is_period else _BEFORE_RATE
    if not link.fullmatch(plain, end, mention.start) or _NOT_A_RATE.match(plain, mention.end):
        return measure
    return replace(measure, per=mention.unit, per_name=mention.name)


def _joined(left: Measure, gap: str, right: Measure) -> tuple[Measure, Measure]:
    """Two neighbours, if they share a unit, as in "3 by 5 m", or make one amount, as in "4 h 30 min"."""
    if left == UNMEASURED and right.unit and right.unit.measure not in ("money", "share") and _IN_LIST.fullmatch(gap):
        return replace(right, continues=False), right
    if left.unit and right.unit and left.unit.measure == right.unit.measure and _IN_COMPOUND.fullmatch(gap):
        is_listed = "," in gap and left.unit.measure not in ("time", "age")
        if left.unit.size > right.unit.size and not is_listed:
            return replace(left, per=right.per, per_name=right.per_name), replace(right, continues=True)
    return left, right


def _with_heading(plain: str, numerals: Sequence[Numeral], measures: list[Measure]) -> list[Measure]:
    """Give the numbers of a list the unit that heads it, as in "Heights (cm): 12, 15, 9"."""
    for mention in mentions(plain):
        heading = _HEADS_LIST.match(plain, mention.end)
        if heading and _OPENS_HEADING.search(plain, max(0, mention.start - 4), mention.start):
            for place, numeral in enumerate(numerals):
                if heading.start("list") <= numeral.start < heading.end() and measures[place] == UNMEASURED:
                    measures[place] = Measure(mention.unit, mention.name)
    return measures


def _with_sentence_rates(plain: str, numerals: Sequence[Numeral], measures: list[Measure]) -> list[Measure]:
    """Give a sentence's one amount the rate that opens it, as in "Each week she saves $5" or "A kilo costs $3"."""
    bounds = [0, *(boundary.end() for boundary in _SENTENCE_END.finditer(plain)), len(plain)]
    for start, end in pairwise(bounds):
        openers = [
            mention
            for mention in mentions(plain)
            if start <= mention.start < end
            and not mention.is_plural
            and (mention.is_period or _SETS_RATE.search(plain, max(0, mention.start - 10), mention.start))
        ]
        places = [place for place, n in enumerate(numerals) if start <= n.start < end and n.value != 1]
        if len(openers) != 1 or len(places) != 1:
            continue
        opener, measure = openers[0], measures[places[0]]
        is_open = not (measure.per or measure.continues) and opener.end < numerals[places[0]].start
        if is_open and not (measure.unit and _fits_in(opener.unit, measure.unit)):
            measures[places[0]] = replace(measure, per=opener.unit, per_name=opener.name)
    return measures


def _fits_in(unit: Unit, other: Unit) -> bool:
    """Whether a unit is no larger than another of its kind, so that "monthly over 4 years" is no rate."""
    own, others = scale_of(unit), scale_of(other)
    return own.dimension == others.dimension and own.size <= others.size
