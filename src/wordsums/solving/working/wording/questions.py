"""A question as the statement that answers it, with a gap for the answer. Only plain questions are turned round."""

import re
from typing import NamedTuple

from wordsums.english.grammar import DETERMINERS, HELPERS, LINKS, PREPOSITIONS, is_plural, verbs
from wordsums.english.inflecting import third_person

_WORD = rf"(?!(?:{PREPOSITIONS}|{LINKS}|{HELPERS}|he|she|they|we|you|it|that|not|of|and|now|still)\b)[a-z][a-z-]*"
_PERSON = r"(?:(?:Mrs?|Ms|Miss|Dr)\.? )?[A-Z][^\W\d_]*(?:-[a-z]+)?(?: [A-Z][^\W\d_]*)?"
_SOMEONE = rf"he|she|they|it|we|you|{_PERSON}(?: and {_PERSON})?"
SUBJECT = rf"(?:{_SOMEONE}|(?:{DETERMINERS}|{_PERSON}'s|(?:the |all )?\d+)(?: {_WORD}){{1,3}}?)"
_SIZES = "old|tall|long|wide|deep|high"
_ASKING = (
    rf"(?P<asking>how many|how much|how far|how long|what fraction|what percent(?:age)?|(?:at )?what time|when|what)"
    rf"(?P<things>(?: {_WORD}){{0,4}}(?: of(?: {_WORD}){{1,3}})?(?: than(?: {_WORD}){{1,3}})?)"
)
NAMED = re.compile(
    r"(?:what (?P<verb>is|was|are|were)|find|calculate|work out|determine) "
    r"(?P<name>(?:the|his|her|their|its|[A-Z][\w. ]+'s) .+)"
)
"""A question that names what it asks for, such as "what is the total cost"."""
MEASURED = re.compile(rf"how (?P<size>{_SIZES}) (?P<verb>is|was) (?P<subject>{SUBJECT})(?P<now> now)?")
_LEAD_IN = re.compile(r"^.*, (?=how |what |find )", re.IGNORECASE)
_INVOLVED = re.compile(
    rf"[,;:()_?=]|\b(?:{LINKS}|how|what|nearest|estimate|about|least|most|and (?:the|its)|I|my|me|these|this number)\b"
    r"|\b(?:as|in|to) (?:an? )?(?:\w+ )?(?:form|terms|fraction|decimal|percent\w*|number|places?)$"
    rf"|^(?:is|was|are|were) .* (?:worth\b.*|{PREPOSITIONS}|of)$"
)
_INVERTED = re.compile(
    rf"{_ASKING} (?P<helper>do|does|did|will|can|must|would|should|could|has|have|had) "
    rf"(?P<subject>{SUBJECT}(?: each)?)(?P<adverb> still| now)?(?P<rest>(?: .+)?)"
)
_IN_ORDER = re.compile(rf"{_ASKING} (?P<verb>is|are|was|were|will|can|have been|has been)(?P<rest>(?: .+)?)")
_WITH_VERB = re.compile(r"(?P<asking>how many|how much)(?P<words>(?: [a-z-]+){1,5})(?P<rest>.*)")
_TAIL = re.compile(
    rf"(?: (?:{PREPOSITIONS}|left|now|altogether|together|away|back|each|every|this|last|next|yesterday|today|then|just"
    r"|after|before|originally|that (?:day|week|month|year)|an? (?:day|week|month|year|hour|minute))\b.*)?"
)
_STRANDED = re.compile(
    rf"\b(?:{PREPOSITIONS}|of|last|take)(?: (?:now|altogether|each \w+))?$|\b(?:for|with|on|to) (?:{PREPOSITIONS})\b"
    rf"|\b(?:{PREPOSITIONS}|of) in (?:all|total)$"
)
_STARTS_SUBJECT = re.compile(rf" (?:{DETERMINERS}|he|she|they|we|you|it|[A-Z\d$£€₹]\w*)(?!\w)")
_PARTICLE = re.compile(rf" (?:away|up|out|home|in(?=$| (?:{PREPOSITIONS})\b))\b(?! of)")
_PRICES = ("spend", "pay", "cost", "earn", "owe", "save", "weigh")


class Frame(NamedTuple):
    """The statement `before`, the answer, `after`. `things` are what the question counts, such as " more pens"."""

    opening: str
    things: str
    before: str
    after: str


def asking(question: str | None) -> str:
    """A question without its lead-in or its closing mark, and with a small first letter."""
    question = _LEAD_IN.sub("", question or "").rstrip("?. ").replace("hat's ", "hat is ")
    return question[:1].lower() + question[1:]


def is_plain(question: str) -> bool:
    """Whether what `asking` gave is one clause, with no instruction on the form of its answer."""
    return not _INVOLVED.search(question.removeprefix("at ").partition(" ")[2])


def frame(question: str) -> Frame | None:
    """The frame of a question as `asking` gives it."""
    if match := _INVERTED.fullmatch(question):
        return _inverted(match)
    if match := _IN_ORDER.fullmatch(question):
        return _in_order(match)
    match = _WITH_VERB.fullmatch(question)
    return _with_verb(match) if match and not re.search(rf"\b(?:{HELPERS})\b", question) else None


def _in_order(match: re.Match[str]) -> Frame | None:
    """Turn "How many pens are left" and "What fraction of the class are boys"."""
    opening, things, verb, rest = match.group("asking", "things", "verb", "rest")
    if not opening.startswith(("how m", "what f", "what p")) or _STARTS_SUBJECT.match(rest) or _STRANDED.search(rest):
        return None
    if rest.startswith(" there be") or (rest.startswith(" there") and verb != "will"):
        verb, rest = (f"{verb} be", rest[9:]) if rest.startswith(" there be") else (verb, rest[6:])
        return Frame(opening, things, f"there {verb} ", rest) if _TAIL.fullmatch(rest) else None
    if re.match(r" (?:in|on|at)\b", rest) and opening == "how many":
        return Frame(opening, things, f"there {verb} ", rest)
    is_clause = verb not in ("will", "can") or rest.startswith(" be ") or _is_base(rest.split()[0] if rest else "")
    return Frame(opening, things, "", f" {verb}{rest}") if rest and is_clause and " there" not in rest else None


def _with_verb(match: re.Match[str]) -> Frame | None:
    """Turn "How many birds flew away"."""
    words = match["words"].split()
    for place, word in enumerate(words):
        follows_noun = place > 0 and (is_plural(words[place - 1]) or match["asking"] == "how much")
        if word in verbs() and (follows_noun or (place == 0 and word == verbs()[word].past != verbs()[word].base)):
            things, after = ("".join(f" {own}" for own in part) for part in (words[:place], words[place:]))
            is_plain = re.fullmatch(rf"(?: {_WORD})*(?: of the(?: {_WORD})+)?", things) and word != "left"
            is_whole = not _STRANDED.search(after + match["rest"]) and (
                place > 0 or not is_plural(words[1:2][0] if words[1:] else "")
            )
            return Frame(match["asking"], things, "", after + match["rest"]) if is_plain and is_whole else None
    return None


def _inverted(match: re.Match[str]) -> Frame | None:
    """Turn "How many pens does Ann have left" and "When does the film end"."""
    opening, helper, subject, words = match["asking"], match["helper"], match["subject"], match["rest"].split()
    is_named = bool(re.fullmatch(rf"(?:{_SOMEONE})(?: each)?", subject))
    while words and not is_named and words[0] not in verbs() and re.fullmatch(_WORD, words[0]):
        subject += f" {words.pop(0)}"
    has_agreement = helper == "has" or subject in ("they", "we", "you") or (helper == "had" and is_named)
    if helper in ("have", "had") and not has_agreement:  # "How many children have a badge" is not inverted
        return None
    if helper.startswith("ha") and not words and not is_named and len(subject.split()) > 2:  # "has the tree grown"
        return None
    verb = _verb(helper, words, is_named=is_named)
    if verb is None:
        return None
    tail = "".join(f" {word}" for word in words[1:])
    link = _link(words[0] if words else "", tail)
    tail, adverb = tail.removeprefix(link), match["adverb"] or ""
    verb = verb.replace(" ", f"{adverb} ", 1) if " " in verb else f"{adverb} {verb}".lstrip()
    if opening.endswith(("time", "when")):
        is_simple = not (_STRANDED.search(tail) or re.search(r"\d|\bto \w+ ", tail))
        return Frame(opening, "", f"{subject} {verb}{link}{tail} at ", "") if is_simple else None
    is_stranded = _STRANDED.search(re.sub(r" (?:to (?:begin|start) with|left over)$", "", tail))
    base = words[0] if words else ""
    is_odd = (opening == "what" and base not in _PRICES) or (
        opening == "how long" and base not in ("take", "last", "spend")
    )
    is_odd = is_odd or any(map(_is_base, re.findall(r"\bthan ([a-z]+)", tail)))
    is_odd = is_odd or (
        base == "have" and link != "" and opening == "how much" and match["things"] not in ("", " more")
    )
    is_odd = is_odd or (base in ("have", "use") and tail.startswith(" to ") and not tail.endswith(" with") and not link)
    if is_stranded or is_odd or not _TAIL.fullmatch(tail):
        return None
    return Frame(opening, match["things"], f"{subject} {verb}{link} ", tail)


def _verb(helper: str, words: list[str], *, is_named: bool) -> str | None:
    """The verb as a statement has it. One that is not listed can be trusted only straight after a name."""
    word = words[0] if words else ""
    if helper in ("has", "have", "had"):
        is_participle = word == "left" or word.endswith("ed") or (word in verbs() and word == verbs()[word].past)
        if word in ("left", "now", "altogether", "in", ""):
            words.insert(0, helper)
            return helper
        return f"{helper} {word}" if is_participle else None
    is_listed = _is_base(word)
    if not is_listed and not (
        is_named and helper != "did" and re.fullmatch(rf"(?!be$|\w+ly$|then$|each$){_WORD}", word)
    ):
        return None
    if helper == "did":
        return verbs()[word].past
    return {"do": word, "does": third_person(word)}.get(helper, f"{helper} {word}")


def _link(verb: str, tail: str) -> str:
    """The words that stand between a verb and its object, as in "needs to buy" and "takes her"."""
    patterns = {"start": r" with\b", "end": r"(?: up)? with\b", "take": rf" (?:him|her|them|{_PERSON})\b"}
    patterns |= dict.fromkeys(("need", "have", "want"), r" to [a-z]+(?=$| (?:in|to|for|each|on) )")
    found = (verb in patterns and re.match(patterns[verb], tail)) or _PARTICLE.match(tail)
    return found[0] if found else ""


def _is_base(word: str) -> bool:
    return word in verbs() and verbs()[word].base == word
