"""Reasons to decline a text, or to doubt any answer to it, that show before the network reads it."""

import re

from wordsums.english.calendar import MONTHS, WEEKDAYS
from wordsums.english.grammar import COMMON_WORDS, HELPERS
from wordsums.solving import reasons
from wordsums.solving.reasons import Reason
from wordsums.text import Reading
from wordsums.text.sentences import question_of, question_start

_LEAST_ENGLISH = 0.14
_PICTURE_WORD = (
    r"(?:picture|diagram|figure|image|(?:bar |pie |line |tally )?(?:graph|chart)|pictogra(?:m|ph)|number line)"
)
_PICTURE = re.compile(
    rf"\b(?:look at|use|using|study|see|refer to|shown (?:in|on)|according to) (?:the|this) (?:\w+ )?{_PICTURE_WORD}\b"
    rf"|\b{_PICTURE_WORD} (?:below|above)\b|\bshaded (?:part|region|area) (?:below|above|shown)",
    re.IGNORECASE,
)
_ASKED_ABOUT = re.compile(rf"\b(?:{HELPERS}) (?:M[rs]s?\.? |Miss |Dr\.? )?([A-Z][^\W\dA-Z]{{2,}})\b")
_EXPLAIN = re.compile(r"\b(?:explain|describe|justify|prove|draw)\b", re.IGNORECASE)


def reason_to_decline(reading: Reading) -> Reason | None:
    """Why the text as a whole cannot be solved, if that is plain."""
    if not reading.body:
        return reasons.EMPTY
    if _PICTURE.search(reading.body) or reading.fault == reasons.NEEDS_PICTURE.text:
        return reasons.NEEDS_PICTURE
    if reading.fault:
        return reasons.unreadable(reading.fault)
    return None if _is_english(reading.body) else reasons.NOT_ENGLISH


def reason_to_decline_question(reading: Reading) -> Reason | None:
    """Why a text's last question cannot be answered, if that is plain. A note such as "96 hours in days" may ask."""
    if question_of(reading.body) or reading.options:
        return None
    if reading.body.endswith((".", "!")):
        return reasons.REFUSED["not_number"] if _EXPLAIN.search(reading.body) else reasons.NO_QUESTION
    return None if reading.all_operands else reasons.NO_QUESTION


def reason_to_doubt(reading: Reading) -> Reason | None:
    """Why even the right equation may not give the answer that the text wants."""
    if reading.doubt:
        return reasons.unclear_number(reading.doubt)
    if (question := question_of(reading.body)) is None:
        return None if reading.options else reasons.UNCLEAR_QUESTION
    name = _stranger(question, reading)
    return reasons.stranger(name) if name else None


def _stranger(question: str, reading: Reading) -> str | None:
    """Who a question with no number of its own asks about, if the story never names them."""
    asked_about, start = _ASKED_ABOUT.search(question), question_start(reading.plain, question)
    if not asked_about or start <= 0 or any(q.plain_span[0] >= start and q.value != 1 for q in reading.quantities):
        return None
    name = asked_about[1]
    is_known = name.lower() in reading.plain[:start].lower() or name in (*MONTHS, *WEEKDAYS)
    return None if is_known else name


def _is_english(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_]+(?:'s)?", text.lower()) if word != "x"]
    letters = "".join(words)
    if sum(letter > "\u024f" for letter in letters) > len(letters) / 3:
        return False
    return len(words) < 6 or sum(word in COMMON_WORDS for word in words) >= _LEAST_ENGLISH * len(words)
