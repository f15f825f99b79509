"""Whether the words around a right number or name say something else than the question asks."""

import re

from wordsums.english.first_names import GENDERS
from wordsums.english.grammar import DETERMINERS, HELPERS, PREPOSITIONS
from wordsums.solving.comparing.match import SAME, Fit, Match, doubt
from wordsums.solving.comparing.target import Target
from wordsums.text.stated.amounts import WORD
from wordsums.text.stated.directions import CHANGES, are_opposed, comparison_in

TURNED = Match(Fit.DIFFERS, "has the comparison the wrong way round.")

_FOR_EACH = re.compile(r"(?:\b(?:each|apiece)|(?:\b(?:each|per|an?) |/)(?!half|quarter)[a-z]+)\W*$", re.IGNORECASE)
_ASKS_FOR_ONE = re.compile(r"\b(?:each|every|per|an?|one|1|apiece|average|mean|single|rate|speed|fast|\w+ly)\b")
_IN_ALL = re.compile(r"\b(?:altogether|in all|in total)\b", re.IGNORECASE)
_SAVING = re.compile(r"\d off\b|\b(?:sav(?:e[ds]?|ings?)|discount)\b(?!.*\bprice)", re.IGNORECASE)
_ASKS_THE_PRICE = re.compile(r"^(?!.*\b(?:sav|off\b|less\b|cheaper|reduc|the discount on)).*\b(?:price|pay|cost)\b")
_CHANGED_TO = re.compile(rf"\b(?:reduced|{'|'.join(CHANGES[0])}) to\b", re.IGNORECASE)
_NAME_WITHIN = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_WHO_IS_ASKED_ABOUT = re.compile(r"\b(?:does|did) (?:his|her|\w+'s) |\b(?:does|did|has|will|is|was) ([^\W\d]+)\b(?!')")
_LEFT = re.compile(r"\b(?:left(?:over)?|remain(?:s|ing)?)\b", re.IGNORECASE)
_UNTELLING = frozenset(f"{HELPERS}|{PREPOSITIONS}|{DETERMINERS}|s|of|there|he|she|they|it".split("|"))
_LONGEST_NAME = 3
_ASKS_WHAT_IS_LEFT = re.compile(r"\b(?:left\w*|remain\w*|now|still|have|has|more)\b")


def match_sense(text: str, target: Target) -> Match:
    """The best fit that an answer with our number can have, given what it says of that number."""
    question = target.wording.question
    if any(are_opposed(scale, text, question) for scale in CHANGES):
        return doubt("aside", "speaks of the opposite of what the question asks about.")
    if (match := _comparison(text, question)) is not None:
        return match
    other = _other_person(text, target) or _other_amount(text, target)
    return doubt("aside", f"speaks of {other}, and the question seems to ask about something else.") if other else SAME


def _other_amount(text: str, target: Target) -> str | None:
    """What an answer calls its number, if our equation and the question both point to something else."""
    question, operators = target.wording.question, set(target.operators)
    if not operators:
        return None
    is_rate = operators & {"/", "gcd"} or _FOR_EACH.search(target.unit_name or "") or _ASKS_FOR_ONE.search(question)
    is_for_our_unit = target.unit and re.search(rf"\d (?:an?|per|each) {target.unit.singular}\W*$", text)
    if _FOR_EACH.search(text) and (is_for_our_unit or not is_rate):
        return "an amount for each"
    if _IN_ALL.search(text) and target.division and "each" in question and not _IN_ALL.search(question):
        return "a total"
    if _LEFT.search(text) and not (operators & {"-", "%"} or _ASKS_WHAT_IS_LEFT.search(question)):
        return "what is left"
    if _SAVING.search(text) and _ASKS_THE_PRICE.search(question) and not re.search(r"\b(?:after|with)\b", text):
        return "a saving"
    if _CHANGED_TO.search(text) and re.search(r"\b(?:by how|discount|increase\?|decrease\?)", question):
        return "what something changed to"
    if "how many times" in question and comparison_in(text) and "times" not in text:
        return "a difference"
    return None


def _comparison(text: str, question: str) -> Match | None:
    """The fit of "Ann is 8 cm taller" to "How much taller is Bob than Ann?". None unless both compare alike."""
    said, asked = comparison_in(text), comparison_in(question)
    if not (said and asked and asked.other and said.scale == asked.scale):
        return None
    # "Were there on Monday than on Sunday" differ in one word on each side.
    first = set(WORD.findall(f"{asked.subject} {asked.rest}")) - set(WORD.findall(asked.other))
    second = set(WORD.findall(asked.other)) - set(WORD.findall(f"{asked.subject} {asked.rest}")) - _UNTELLING
    subject, other = set(WORD.findall(f"{said.subject} {said.rest}")), set(WORD.findall(said.other))
    is_swapped = bool(subject & second and not other & second)
    is_plain = not is_swapped or bool(other & first) or len(WORD.findall(asked.other)) <= _LONGEST_NAME
    if (said.is_up == asked.is_up) != is_swapped:
        return SAME
    return TURNED if is_plain and subject else doubt("aside", "may have the comparison the wrong way round.")


def _other_person(text: str, target: Target) -> str | None:
    """The person of the story with whom an answer begins, if the question is about somebody else."""
    plain, question = target.wording.reading.plain, target.wording.question
    people = {name.lower() for name in (*_NAME_WITHIN.findall(plain), *GENDERS.keys() & WORD.findall(plain))}
    said = re.match(r"([^\W\d]+) (?!and\b)[a-z]", text.lower())
    asked = _WHO_IS_ASKED_ABOUT.search(question)
    if not (said and asked and said[1] in people) or re.search(rf"\b{said[1]}\b(?!')", question):
        return None
    return said[1].capitalize() if asked[1] is None or asked[1] in people else None
