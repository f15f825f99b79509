"""A given number hidden, and asked for."""

import re
from typing import NamedTuple

from wordsums.english.grammar import LINKS, SINGULAR_PRONOUNS, TIME_PHRASE, is_past, is_plural, is_verb, verbs, words
from wordsums.units.patterns import CURRENCY, TIME_UNITS, UNITS
from wordsums.variants.rules.clauses import SUBJECT, TAIL_WORDS, is_tail, tells_of_change
from wordsums.variants.rules.draft import MARK, Draft, capital, has, mark
from wordsums.variants.rules.order import lowered
from wordsums.variants.rules.people import people, pronouns_are_clear

_LEAD = rf"(?:(?P<when>{TIME_PHRASE})|then|later|next|now|after that),? "
_PARTICLES = r"away|up|out|back|off|him|her|them|(?!Ksh)[A-Z][a-z]{2,}"
_BEFORE = re.compile(
    rf"(?P<lead>{_LEAD})?(?:(?P<there>there)|(?P<subject>{SUBJECT}))(?: then| also| now| already)? (?P<verb>[a-z]+)"
    rf"(?P<particle> (?:{_PARTICLES}))? (?P<sign>{CURRENCY})?"
)
_AFTER = re.compile(
    rf"(?P<noun>(?: (?!(?:{TAIL_WORDS}|and)\b)[a-z-]+){{0,4}})(?P<tail>(?: .+?)??)"
    rf"(?P<rest>(?:,? and (?:then )?(?:{CURRENCY}?{MARK}|(?P<next>\w+) .*{MARK}).*)?)\."
)
_RATE = rf"(?:each|every|per) \w+|an? (?:{TIME_UNITS})"
_STATES = ("cost", "hold", "weigh", "contain")


class _Fact(NamedTuple):
    """A statement, taken apart around one of its numbers."""

    subject: str
    verb: str
    particle: str
    is_money: bool
    noun: str
    tail: str
    when: str

    @property
    def base(self) -> str:
        """The verb's plain form."""
        return verbs()[self.verb].base if self.subject != "there" else "be"

    @property
    def is_rate(self) -> bool:
        """Whether the number holds for each of several things."""
        return has("each|every", self.subject) or has(_RATE, re.split(MARK, self.tail)[0])

    @property
    def is_stock(self) -> bool:
        """Whether it says what there is at one time, which later events may change."""
        return self.base in ("have", "own", "be") and not self.is_rate


def asked_for(draft: Draft, amount: int) -> Draft | None:
    """The draft with one amount made vague, and a last sentence that asks for it."""
    place = next(place for place, sentence in enumerate(draft.sentences) if mark(amount) in sentence)
    sentence = lowered(draft.sentences[place], draft)
    if (
        sentence is None
        or place == len(draft.sentences) - 1
        or has(f"{LINKS}|times|not|only|as|respectively", sentence)
    ):
        return None
    sentence = re.sub(rf"another ({mark(amount)})(?! more)", r"\1 more", sentence)
    before, after = sentence.split(mark(amount))
    if not before:
        return _asked_as_subject(draft, place, after)
    fact = _fact(before, after)
    if not fact or not _is_clear(fact, draft, place):
        return None
    after = re.sub(rf" an? (?=(?:{TIME_UNITS})\b)", " each ", after) if fact.is_rate else after
    vague = re.sub(f"{CURRENCY}$", "", before) + _vague(fact) + after
    asked = draft.spliced(place, place + 1, capital(vague.replace("  ", " ")))
    return asked.with_sentences((*asked.sentences, _question(fact, draft, place)))


def named_as_unknown(draft: Draft, amount: int) -> Draft | None:
    """The draft with a letter for one amount, for a sentence that cannot be turned into a question."""
    place = next(place for place, sentence in enumerate(draft.sentences) if mark(amount) in sentence)
    sentence = draft.sentences[place]
    stands_free = re.search(rf"(?<!\b[Aa])(?<!\b[Aa]n) {CURRENCY}?{mark(amount)}(?![\w°-])", sentence)
    if not stands_free or draft.has("n") or draft.amounts[amount].value < 1:
        return None
    asked = draft.spliced(place, place + 1, sentence.replace(mark(amount), "n"))
    return asked.with_sentences((*asked.sentences, "What is the value of n?"))


def _fact(before: str, after: str) -> _Fact | None:
    left, right = _BEFORE.fullmatch(before), _AFTER.fullmatch(after)
    if not left or not right or re.match(r" (?:k?[mg]|[cm]m|m?l)\b", after):
        return None
    if left["verb"] not in (("are", "were") if left["there"] else verbs()):
        return None
    noun, tail, rest = right["noun"], right["tail"], right["rest"]
    goes_on = (
        not right["next"] or is_verb(right["next"]) or has("he|she|they", right["next"]) or not right["next"].islower()
    )
    if not is_tail(tail) or has("and|left|now", tail) or not goes_on or has("each|every|per|than|of them", rest):
        return None
    if re.match(r" each\b(?! [a-z])| each (?:to|for|in|on)\b", tail) or has("now", left["lead"] or ""):
        return None
    if left["particle"] and left["particle"].strip().istitle() and not (noun or left["sign"]):
        return None
    head = "".join(noun.partition(" of ")[0].split()[-1:])
    is_counted = is_plural(head) or has(UNITS, head) or noun in (" more", " of them") or (not noun and not rest)
    if (noun if left["sign"] else not is_counted) or any(
        is_verb(word) and not is_plural(word) for word in noun.split()[1:]
    ):
        return None
    subject = left["there"] or left["subject"]
    return _Fact(subject, left["verb"], left["particle"] or "", bool(left["sign"]), noun, tail, left["when"] or "")


def _is_clear(fact: _Fact, draft: Draft, place: int) -> bool:
    """Whether a question made from the fact could only mean that fact."""
    others = " ".join(draft.sentences[:place] + draft.sentences[place + 1 :])
    if re.search(MARK, fact.subject) or fact.subject == "it" or (fact.is_money and has("more|less|than", fact.tail)):
        return False
    if has(SINGULAR_PRONOUNS, fact.subject + fact.particle) and not pronouns_are_clear(draft):
        return False
    if has("than", fact.tail):
        return (
            bool(re.match(" (?:more|fewer) ", fact.noun))
            and not has(UNITS, fact.noun)
            and not (fact.is_stock and tells_of_change(draft))
        )
    if any(has(f"{noun}e?s", others) for noun in re.findall(r"\b(?:in|on|to|into) an? (\w+)", fact.tail)):
        return False  # "6 in a box" may be true of every box
    if has("fewer|less", fact.noun) or (fact.is_rate and has("more|of them", fact.noun)):
        return False
    if fact.is_stock and tells_of_change(draft):
        return place == 0 and not fact.when
    forms = "is|are|was|were" if fact.subject == "there" else "|".join(verbs()[fact.verb])
    rivals = re.findall(rf"(\w+) (?:then |also |will |can |to )?(?:{forms})\b", others)
    is_own_deed = fact.subject in people(draft.masked) and not has(f"{fact.subject}|he|she|and", " ".join(rivals))
    has_own_noun = bool(fact.noun) and not has(re.escape(fact.noun.strip()), others)
    has_own_tail = bool(fact.when) or (len(fact.tail.split()) > 1 and fact.tail not in others)
    head = re.escape(fact.subject.split()[-1])
    has_own_subject = " " in fact.subject and not has(f"{head}|he|she|it|they|and", " ".join(rivals))
    return not rivals or is_own_deed or has_own_noun or has_own_tail or has_own_subject or fact.is_rate


def _vague(fact: _Fact) -> str:
    """What stands in the number's place."""
    if has("than", fact.tail):
        return ""
    if fact.is_money:
        return "the same amount" if fact.is_rate else "a certain amount" if fact.base == "cost" else "some money"
    if fact.is_rate:
        return "the same number of" if fact.noun else "the same number"
    is_measure = has(UNITS, fact.noun) or (fact.base in _STATES and bool(fact.noun))
    return "a certain number of" if is_measure and "more" not in fact.noun else "some"


def _question(fact: _Fact, draft: Draft, place: int) -> str:
    subject, tail = fact.subject, re.sub(r" (?:equally|evenly)\b", "", fact.tail)
    is_any_one = fact.base in _STATES and not draft.has(f"it|the {re.escape(subject.split()[-1])}")
    if not fact.is_rate and not is_any_one:
        subject, tail = (re.sub(rf"\ban?\b(?! (?:{TIME_UNITS})\b)", "the", part) for part in (subject, tail))
    at_first = fact.is_stock and tells_of_change(draft)
    tail += f" {fact.when}" if fact.when else " at the start" if at_first else ""
    wanted = ("How much" if fact.base == "cost" else "How much money") if fact.is_money else f"How many{fact.noun}"
    if subject == "there":
        return f"{wanted} {'were' if at_first else fact.verb} there{tail}?"
    verb = verbs()[fact.verb]
    if verb.past == verb.base == fact.verb:
        is_many = has("they|we|you|I|and", subject) or is_plural(words(subject)[-1])
        helper = "do" if is_many and not is_past(" ".join(draft.sentences)) else "did"
    else:
        helper = "did" if at_first or fact.verb == verb.past else "does" if fact.verb == verb.third else "do"
    return f"{wanted} {helper} {subject} {verb.base}{fact.particle}{tail}?"


def _asked_as_subject(draft: Draft, place: int, after: str) -> Draft | None:
    """Hide the number of "5 more birds flew in"."""
    match = re.fullmatch(r"( more| of them|(?: more)? ([a-z]+)) ([a-z]+)((?: [A-Za-z]+)*)\.", after)
    if not match or match[3] not in verbs() or (match[2] and (not is_plural(match[2]) or has(UNITS, match[2]))):
        return None
    others = " ".join(draft.sentences[:place] + draft.sentences[place + 1 :])
    verb = verbs()[match[3]]
    if (
        has("|".join(verb), others)
        or match[3] == verb.third
        or verb.base in (*_STATES, "have", "make", "fill", "fit")
        or has("each|every|per|and|than|an?", after)
    ):
        return None
    asked = draft.spliced(place, place + 1, f"Some{after}")
    return asked.with_sentences((*asked.sentences, f"How many{after[:-1]}?"))
