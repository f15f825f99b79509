"""Reasons to decline a text, or to doubt any answer to it, that show before the network reads it."""

import re

from wordsums.problem import REFUSALS
from wordsums.text import Reading
from wordsums.text.sentences import question_of

_ENGLISH = frozenset(
    """the of and to is are was were has have had how many much what find each for with if he she it they his her their
    there does did do from than more left total at by on in per buys bought cost costs will you i that this then now
    all sum number add subtract multiply divide divided calculate work out times plus minus equals average percent
    get gets got gave gives needs need some into its between weigh weighs convert equally share what's
    would should could can take takes long one be been which when old make makes after before every same only both
    days hours minutes""".split()  # noqa: SIM905
)
_LEAST_ENGLISH = 0.14
_PICTURE_WORD = (
    r"(?:picture|diagram|figure|image|(?:bar |pie |line |tally )?(?:graph|chart)|pictogra(?:m|ph)|number line)"
)
_PICTURE = re.compile(
    rf"\b(?:look at|use|using|study|see|refer to|shown (?:in|on)|according to) (?:the|this) (?:\w+ )?{_PICTURE_WORD}\b"
    rf"|\b{_PICTURE_WORD} (?:below|above)\b|\bshaded (?:part|region|area) (?:below|above|shown)",
    re.IGNORECASE,
)
_WANTS_NUMBER = re.compile(
    r"\b(?:how|what|find|calculate|work out|figure out)\b|_{2,}"
    r"|\bwhich (?:number|floor|page|step|square|input|\w+ (?:is|was|will be) the first)\b",
    re.IGNORECASE,
)
_WANTS_WORDS = re.compile(
    r"(?:^|, )(?:who|whose|which|why|does|do|did|is|are|was|were|can|could|will|would|has|have|should)\b[^,]*\?",
    re.IGNORECASE,
)
_BEYOND = re.compile(
    r"\b(?:at )?what time (?:is|was|will|would|did|does|do|should|must)\b|\bplace value\b|\bprime factori[sz]ation\b"
    r"|\b(?:what|which) (?:day of the week|date)\b|\b(?:list|what are) (?:all )?the (?:\w+ )?(?:factors|multiples)\b",
    re.IGNORECASE,
)
_TRAILING_ASK = re.compile(r"\b(?:total|needed|(?:cost|price|weight|number|amount) (?:of|to|per))\b[^.]{0,40}$", re.I)
_EXPLAIN = re.compile(r"\b(?:explain|describe|justify|prove|draw)\b", re.IGNORECASE)
_ROUNDING = re.compile(r"\bnearest\b|\bestimate\b|\bdecimal places?\b|\bsignificant figures\b", re.IGNORECASE)


def reason_to_decline(reading: Reading) -> str | None:
    """Why the text as a whole cannot be solved, if that is plain."""
    if not reading.body:
        return "The text is empty."
    if reading.fault:
        return reading.fault
    if not _is_english(reading.body):
        return "This does not look like an English maths problem."
    if _PICTURE.search(reading.body):
        return "The problem needs a picture, and pictures cannot be read."
    return None


def reason_to_decline_question(reading: Reading) -> str | None:
    """Why a text's one question cannot be answered with a number, if that is plain."""
    question = question_of(reading.body)
    if question is None and reading.body.endswith((".", "!")):
        return REFUSALS["not_number"] if _EXPLAIN.search(reading.body) else "The text asks no question."
    if question is None and not _TRAILING_ASK.search(reading.body):
        return "The text asks no question."
    question = question or ""
    if _BEYOND.search(question):
        return REFUSALS["unsupported"]
    if _WANTS_WORDS.search(question) and not _WANTS_NUMBER.search(question):
        return REFUSALS["not_number"]
    if not reading.operands:
        return "The text gives no numbers to work with."
    return None


def reason_to_doubt(reading: Reading) -> str | None:
    """Why even the right equation may not give the answer that the text wants."""
    if _ROUNDING.search(reading.body):
        return "The problem asks for rounding or an estimate, and this is the exact value."
    return None if question_of(reading.body) else "It is not clear what the text asks."


def _is_english(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_]+(?:'s)?", text.lower()) if word != "x"]
    letters = "".join(words)
    if sum(letter > "\u024f" for letter in letters) > len(letters) / 3:
        return False
    return len(words) < 6 or sum(word in _ENGLISH for word in words) >= _LEAST_ENGLISH * len(words)
