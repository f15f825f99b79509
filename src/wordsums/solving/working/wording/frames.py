"""A question as the statement that answers it, with a gap for the answer. Only plain questions are turned round."""

import re
from typing import NamedTuple

from wordsums.english.grammar import DETERMINERS, HELPERS, LINKS, PREPOSITIONS, is_plural
from wordsums.english.inflecting import third_person
from wordsums.english.tenses import is_past_form, pasts
from wordsums.solving.working.wording.questions import ADVERBS, COUNTS, PERSON, SOMEONE, SUBJECT, WORD

_OPENING = (
    r"(?:(?P<place>for|in|by|after|on|at) )?(?P<opening>how many|how much|how far|how long|how|when"
    r"|what (?:fraction|part|per ?cent(?:age)?|time)|(?:what|which) (?:day|month|year|date)|what)"
)
_WITH_HELPER = re.compile(rf"{_OPENING}(?P<things>(?: \S+){{0,8}}?) (?P<helper>{HELPERS}|may)(?P<rest>(?: .+)?)")
_WITH_VERB = re.compile(rf"{_OPENING}(?P<rest> .+)")
_OF_SUBJECTS = re.compile(r"how m|what [fp]")
_NOT_THINGS = re.compile(rf"\b(?:{LINKS}|he|she|they|we|you|it|that(?! [a-zA-Z]+$))\b")
_IN_ALL = re.compile(r" (?:in total|in all|altogether|total$)")
_TAIL = re.compile(
    rf"(?: (?:{PREPOSITIONS}|{ADVERBS}|each(?! of| other)|every|(?:this|that|last|next|an?) "
    r"(?:day|night|week|month|year|hour|minute|morning|weekend|season|summer|time)|total$|a?round|up$)\b.*)?"
)
_STRANDED = re.compile(
    rf"(?<!left)(?<!to begin)(?<!to start) (?:{PREPOSITIONS}|of|last|take)"
    rf"(?: (?:now|altogether|each (?:day|week|month|year|time)|in (?:all|total)))?$"
    rf"|\b(?:for|with|on|to|into) (?:{PREPOSITIONS}|after|before)\b"
)
_HIDDEN_VERB = re.compile(r"(?<!\bto) (?:cost|take|weigh|have|hold|need|get|contain|make|be|is|are|was|were)\b")
_STARTS_SUBJECT = re.compile(rf" (?:{DETERMINERS}|{COUNTS}|he|she|they|we|you|it|[A-Z\d$£€₹]\w*)(?!\w)")
_ADVERB = re.compile(r"still|now|each|both|all|actually|already|then")
_PARTICLE = re.compile(rf" (?:away|up(?: with)?|out|home|in(?=$| (?:{PREPOSITIONS})\b))\b(?! of| to| the)")
_SOMEBODY = rf" (?:him|them|us|{PERSON}(?!['\w])|(?:her|(?:the|his|her|their) {WORD})(?=$| to | for | in ))"
_LINKS = {"start": r"(?: out| off)? with\b", "begin": r" with\b", "end": r"(?: up)? with\b", "come": r" to$"}
_LINKS |= dict.fromkeys(("take", "cost", "pay", "owe", "give", "charge", "lend"), _SOMEBODY)
_LINKS |= dict.fromkeys(
    ("need", "have", "want", "plan", "expect", "try"),
    r" to (?!win|pass|finish|go)[a-z]+(?=$| (?:in|to|for|each|on|per|after|before|every|from|at|altogether) )",
)
_SHORT_CLAUSE = 3
_SPENDING = ("spend", "pay", "cost", "earn", "owe", "save", "weigh", "hold", "charge", "receive", "measure", "come")


class Frame(NamedTuple):
    """The statement `before`, the answer, `after`. `things` are what the question counts, such as " more pens"."""

    opening: str
    things: str
    before: str
    after: str
    subject: str = ""
    """What the answer describes, if the verb is "to be" and nothing more."""


def frame(clause: str) -> Frame | None:
    """The frame of a question's clause."""
    match = _WITH_HELPER.fullmatch(clause)
    if match is None:
        return _with_verb(match) if (match := _WITH_VERB.fullmatch(clause)) else None
    place, opening, things, helper, rest = match.groups()
    words = things.split()
    if _NOT_THINGS.search(things) or any(is_past_form(word) and word != "cost" for word in words[1:][-1:]):
        return None
    in_all = found[0] if (found := _IN_ALL.search(things)) else ""
    things, rest = things.replace(in_all, "", 1), rest if rest.count(" ") > _SHORT_CLAUSE else rest + in_all
    if _STARTS_SUBJECT.match(rest) and (inverted := _inverted(place, opening, things, helper, rest.split())):
        return inverted
    return _in_order(opening, things, helper, rest) if not place and _OF_SUBJECTS.match(opening) else None


def _in_order(opening: str, things: str, helper: str, rest: str) -> Frame | None:
    """Turn "How many pens are left" and "What fraction of the class are boys"."""
    first = rest.split()[0] if rest else ""
    if there := re.match(r" there(?: be(?:en)?)?\b", rest):
        tail = rest[there.end() :]
        is_whole = _TAIL.fullmatch(tail) and not _STRANDED.search(tail)
        return Frame(opening, things, f"there {helper}{there[0].removeprefix(' there')} ", tail) if is_whole else None
    if helper in ("is", "are", "was", "were"):
        if first in ("in", "on", "at") and opening == "how many":
            return None if _STRANDED.search(rest) else Frame(opening, things, f"there {helper} ", rest)
        if things.endswith(
            (" long", " tall", " old", " wide", " deep", " high")
        ):  # "How many minutes long is practice"
            return None
        is_clause = not _STARTS_SUBJECT.match(rest) and not (is_plural(first) and re.search(r"ed \w+$|ing\b", rest))
    elif helper in ("has", "have", "had"):
        is_owned = helper == "have" and opening != "how much" and not any(map(is_past_form, rest.split()))
        is_clause = is_past_form(first) or first in ("been", "not") or is_owned
    else:
        is_clause = first == "not" or (not helper.startswith("d") and (first in ("be", "still") or first in pasts()))
    return Frame(opening, things, "", f" {helper}{rest}") if rest and is_clause and " there" not in rest else None


def _with_verb(match: re.Match[str]) -> Frame | None:
    """Turn "How many birds flew away"."""
    opening, words = match["opening"], match["rest"].split()
    if match["place"] or not _OF_SUBJECTS.match(opening):
        return None
    for place, word in enumerate(words):
        is_verb = is_past_form(word) or word in pasts() or word in ("remains", "goes", "passes")
        is_first = (
            place == 0 and not any(map(is_plural, words[1:2])) and (is_past_form(word) or word.startswith("remain"))
        )
        follows_noun = place > 0 and (any(map(is_plural, words[:place])) or opening == "how much")
        if is_verb and (is_first or follows_noun) and word != "left":
            things, after = ("".join(f" {own}" for own in part) for part in (words[:place], words[place:]))
            is_plain = re.fullmatch(rf"(?: {WORD})*(?: of(?: {WORD})+)?", things) and words[place - 1] not in (
                "the",
                "of",
            )
            return Frame(opening, things, "", after) if is_plain else None
    return None


def _inverted(place: str | None, opening: str, things: str, helper: str, words: list[str]) -> Frame | None:
    """Turn "How many pens does Ann have left", "How old is Ann" and "When does the film end"."""
    for length in range(1, len(words) + 1):
        subject = " ".join(words[:length])
        is_someone = bool(re.fullmatch(SOMEONE, subject))
        group = _verb_group(helper, words[length:], is_someone=is_someone) if SUBJECT.fullmatch(subject) else None
        if group is None or (not is_someone and _HIDDEN_VERB.search(group[2])):
            continue
        base, verb, tail = group
        if place or opening.endswith(("time", "when")) or (things == " times" and base != "be"):
            is_whole = not re.search(r" (?:for|with|to|into|of|from|at)$|\d", tail) and (base != "be" or tail)
            link = f"{place} " if place else "" if things else "at "
            if is_whole and (base != "be" or is_someone):
                return Frame(opening, things, f"{subject} {verb}{tail} {link}", "")
        if not (place or opening.endswith(("time", "when"))) and (own := _with_gap(opening, things, subject, group)):
            return own
    return None


def _with_gap(opening: str, things: str, subject: str, group: tuple[str, str, str]) -> Frame | None:
    """The frame in which the answer follows the verb."""
    base, verb, tail = group
    found = (base in _LINKS and re.match(_LINKS[base], tail)) or _PARTICLE.match(tail)
    link = found[0] if found else ""
    tail = tail.removeprefix(link)
    is_activity = base == "spend" and re.match(r" [a-z]+ing\b", tail)
    if _STRANDED.search(tail) or not (_TAIL.fullmatch(tail) or is_activity):
        return None
    if base == "be":
        is_described = opening in ("how", "how far", "how long") or re.search(r"er\b|old|tall| as |away|apart", things)
        is_odd = (re.fullmatch(r"he|she|they|we|you|I", subject) and not is_described) or things in (" more", " fewer")
        is_verb = (
            " " in subject and (is_past_form(last := subject.split()[-1]) or last.endswith("ing")) and last != "cost"
        )
        return None if is_odd or is_verb else Frame(opening, things, f"{subject} {verb} ", tail, subject)
    is_odd = opening == "how" or (opening == "what" and base not in (*_SPENDING, "worth"))
    is_odd = is_odd or any(word in pasts() for word in re.findall(r"\bthan ([a-z]+)", tail))
    is_odd = is_odd or (base == "have" and link != "" and opening == "how much" and things not in ("", " more"))
    is_odd = is_odd or (
        base in ("have", "use", "go") and tail.startswith(" to ") and not tail.endswith(" with") and not link
    )
    return None if is_odd else Frame(opening, things, f"{subject} {verb}{link} ", tail)


def _verb_group(helper: str, words: list[str], *, is_someone: bool) -> tuple[str, str, str] | None:
    """The main verb's base form, the verbs as a statement has them, and the words that follow."""
    adverb = f"{words[0]} " if words and _ADVERB.fullmatch(words[0]) and words[1:] else ""
    word, *rest = words[bool(adverb) :] or [""]
    tail = "".join(f" {own}" for own in rest)
    whole = f" {word}{tail}".rstrip()
    if helper in ("is", "are", "was", "were"):
        return _after_be(f"{helper} {adverb}".rstrip(), whole, is_someone=is_someone)
    if helper in ("has", "have", "had"):
        if is_past_form(word) and word != "left" and (is_someone or helper == "has"):
            return word, f"{helper} {adverb}{word}", tail
        return ("have", adverb + helper, whole) if is_someone else None
    if not helper.startswith("d") and word == "be":
        return _after_be(f"{helper} {adverb}be", tail, is_someone=is_someone)
    if word == "have" and rest and is_past_form(rest[0]) and rest[0] != "left" and not helper.startswith("d"):
        return rest[0], f"{helper} {adverb}have {rest[0]}", tail.removeprefix(f" {rest[0]}")
    is_unlisted_verb = is_someone and helper != "did" and re.fullmatch(rf"(?!\w+ly$){WORD}", word)
    if word not in pasts() and not is_unlisted_verb:
        return None
    forms = {"do": word, "does": third_person(word), "did": pasts().get(word, word)}
    return word, adverb + forms[helper] if helper in forms else f"{helper} {adverb}{word}", tail


def _after_be(verb: str, tail: str, *, is_someone: bool) -> tuple[str, str, str]:
    """A form of "to be" may lead on to another verb, as in "is worth", "is carrying" and "will be able to buy"."""
    others = r"| able to [a-z]+| paid| charged| left with| (?!during|remaining|going)[a-z]+ing" if is_someone else ""
    found = re.match(rf"(?: worth{others})\b", tail)
    return (found[0].split()[-1], verb + found[0], tail[found.end() :]) if found else ("be", verb, tail)
