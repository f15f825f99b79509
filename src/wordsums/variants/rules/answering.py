"""A question turned into the statement that answers it."""

import re
from fractions import Fraction

from wordsums.english.grammar import DETERMINERS, HELPERS, LINKS, is_plural, verbs
from wordsums.expression import format_number
from wordsums.expression.numerals import decimal_places
from wordsums.units.currencies import CENT_SIGN
from wordsums.units.patterns import AMOUNTS, CURRENCY, CURRENCY_NAMES, LENGTHS, SMALL_CHANGE, UNITS, WEIGHTS
from wordsums.variants.rules.clauses import SUBJECT, TAIL_WORDS, is_tail, tells_of_change
from wordsums.variants.rules.draft import MARK, Amount, Draft, capital, has

_COUNTED = rf"(?P<noun>(?: (?!(?:{HELPERS}|times|those|now|that)\b)[a-z-]+){{0,5}})"
_ABOUT_OBJECT = re.compile(
    rf"(?:How many{_COUNTED}|How much(?P<more> more| less)?(?P<stuff> [a-z]+)?|How (?P<far>far)|What) "
    r"(?P<helper>do|does|did|will|can|must|would) (?P<rest>.+)"
)
_ABOUT_SUBJECT = re.compile(rf"How many{_COUNTED} (?P<verb>are|were|will be|will there be)(?P<rest>(?: .+)?)")
_NAMED = re.compile(
    r"(?:What (is|was)|Find|Calculate|Work out) ((?:the|his|her|their|\w+'s)((?: [a-z]+){1,2}?)( of .+)?)"
)
_PRICES = ("spend", "pay", "cost", "earn", "owe")
_PAYMENTS = (*_PRICES, "have", "save", "make", "get", "receive", "need", "raise", "collect")
_JOURNEYS = ("walk", "run", "drive", "travel", "ride", "swim", "cycle", "hike", "jog", "fly", "go")
_WHEN = r"now|left|remain\w*|still|end|then|first|start|begin|beginning|originally|before|after|each|than|will|would"


def answer_stated(draft: Draft, answer: Fraction) -> Draft | None:
    """The draft with a statement of the answer in place of its last sentence, the question."""
    question, stop = draft.sentences[-1][:-1], draft.sentences[-1][-1]
    places = decimal_places(answer)
    if stop not in "?." or answer <= 1 or places is None or places > 2 or has(f"{LINKS}|not|about|percent", question):
        return None
    _, mark = draft.with_amount(Amount(answer, ""))
    rules = (_about_object, _about_subject, _about_measure, _about_named)
    statement = next(filter(None, (rule(question, mark, draft) for rule in rules)), None)
    if not statement:
        return None
    is_money = bool(re.search(CURRENCY + mark, statement))
    if places and not is_money and not has(UNITS, statement):
        return None
    if re.search(rf"\b(?:has|have|are) {CURRENCY}?{mark}", statement) and tells_of_change(draft):
        statement += "" if has(_WHEN, statement) else " now"
    written = format_number(answer, least_places=2 if is_money and places else 0)
    if any("," in amount.written for amount in draft.amounts):
        written = f"{int(answer):,}{written.removeprefix(str(int(answer)))}"
    stated, _ = draft.with_amount(Amount(answer, written))
    return stated.with_sentences((*draft.sentences[:-1], f"{capital(statement)}."))


def _money(mark: str, draft: Draft) -> str | None:
    """The answer in the story's one currency, unless the story also counts in cents or coins."""
    forms = {f"{sign}{mark}" for sign in re.findall(rf"{CURRENCY}|\bRs\.? ?", draft.masked)}
    forms = forms or {f"{mark} {word}" for word in re.findall(rf"{MARK} ({CURRENCY_NAMES})\b", draft.masked)}
    has_coins = draft.has(SMALL_CHANGE) or CENT_SIGN in draft.masked
    return forms.pop() if len(forms) == 1 and not has_coins else None


def _measure(mark: str, units: str, draft: Draft) -> str | None:
    """The answer in the story's one unit, if that is among some units."""
    found = set(re.findall(rf"\b(?:{UNITS})\b", draft.masked))
    is_plain = (
        not draft.has("square|cubic|area|per|in (?:what|which)|foot|inch|yard|mile|met(?:er|re)")
        and "²" not in draft.masked
    )
    return f"{mark} {found.pop()}" if len(found) == 1 and is_plain and has(units, "".join(found)) else None


def _about_object(question: str, mark: str, draft: Draft) -> str | None:
    """Answer "How many pens does Ann have left"."""
    match = _ABOUT_OBJECT.fullmatch(question)
    if not match:
        return None
    bases = "|".join(form for form, verb in verbs().items() if form == verb.base)
    clause = re.fullmatch(
        rf"({SUBJECT}(?: each)?)( still| now)? ({bases})( to (?:{bases})\b|(?<=end)(?: up)? with|(?<=start) with)?"
        rf"((?: (?:{TAIL_WORDS})\b.*)?)",
        match["rest"],
    )
    if not clause or not is_tail(clause[5]):
        return None
    subject, adverb, base, link, tail = clause.groups("")
    if link.startswith(" to ") and base not in ("need", "have", "want"):
        return None
    counted = _counted(match, mark, link[4:] if link.startswith(" to ") else base, draft)
    if not counted:
        return None
    form = dict(zip(("do", "does", "did"), verbs()[base], strict=True)).get(match["helper"])
    verb = f"{adverb} {form}" if form else f" {match['helper']}{adverb} {base}"
    return f"{subject}{verb}{link} {counted}{tail}"


def _counted(match: re.Match[str], mark: str, action: str, draft: Draft) -> str | None:
    """The answer with its noun, currency or unit."""
    more, stuff = match["more"] or "", match["stuff"] or ""
    if match["noun"] is not None:
        return mark + match["noun"]
    if match["far"]:
        return _measure(mark, LENGTHS, draft) if action in _JOURNEYS else None
    if action == "weigh" and not stuff:
        return (weight := _measure(mark, WEIGHTS, draft)) and weight + more
    if match[0].startswith("What") and action not in _PRICES:
        return None
    if stuff in (" money", " change") or (not stuff and (action in _PRICES or not draft.has(UNITS))):
        money = _money(mark, draft) if action in _PAYMENTS else None
        ending = " in change" if stuff == " change" else ""
        return money and money + more + ending
    is_measured = stuff and not more and re.search(rf"\b(?:{AMOUNTS}) of{stuff}\b", draft.masked)
    return (amount := _measure(mark, AMOUNTS, draft)) and f"{amount} of{stuff}" if is_measured else None


def _about_subject(question: str, mark: str, draft: Draft) -> str | None:
    """Answer "How many pens are left" or "How many birds flew away"."""
    if match := _ABOUT_SUBJECT.fullmatch(question):
        noun, verb, rest = match.groups()
        rest = rest.replace(" now there", " there now")
        if re.match(rf" (?:{DETERMINERS}|he|she|they|we|you|it|[A-Z]\w*)\b", rest) or has("than", noun):
            return None
        if verb == "will there be" or re.match(r" (?:there|left|in|on)\b", rest):
            rest = rest.removeprefix(" there")
            return f"there {verb.replace(' there', '')} {mark}{noun}{rest}" if is_tail(rest) else None
        return f"{mark}{noun} {verb}{rest}" if rest and not has("more|fewer", noun) else None
    for match in re.finditer(r" ([a-z]+)(?= ([a-z]+))", question):
        noun, verb = question[len("How many") : match.end()], verbs().get(match[2])
        if question.startswith("How many") and is_plural(match[1]) and len(noun.split()) <= 2:
            is_subject = verb and match[2] != verb.third and not has(HELPERS, question)
            return mark + question[len("How many") :] if is_subject and not has(f"more|fewer|{UNITS}", noun) else None
    return None


def _about_measure(question: str, mark: str, draft: Draft) -> str | None:
    """Answer "How old is Ann", "How tall is the tree" or "How much money is left"."""
    if match := re.fullmatch(rf"How (old|tall|long|wide|deep|high) (is|was) ({SUBJECT})( now)?", question):
        size, verb, subject, now = match.groups("")
        if size == "old":
            return None if draft.has("months|weeks|days") else f"{subject} {verb} {mark} years old{now}"
        return (length := _measure(mark, LENGTHS, draft)) and f"{subject} {verb} {length} {size}{now}"
    if match := re.fullmatch(r"How much money (is|was) (left|left over|raised|collected|spent)", question):
        return (money := _money(mark, draft)) and f"{money} {match[1]} {match[2]}"
    return None


def _about_named(question: str, mark: str, draft: Draft) -> str | None:
    """Answer "What is the total cost" or "Find the number of pens sold"."""
    match = _NAMED.fullmatch(question)
    if not match or re.search(r"[,;]| in (?:\w+s|k?[gm]|cm|ml)$", question):
        return None
    head = match[3].split()[-1]
    value = None
    if head == "number":
        value = mark
    elif head in ("cost", "price", "bill", "profit", "change", "salary", "fare"):
        value = _money(mark, draft)
    elif head in ("length", "height", "width", "distance", "perimeter", "weight", "mass"):
        value = _measure(mark, WEIGHTS if head in ("weight", "mass") else LENGTHS, draft)
    return value and f"{match[2]} {match[1] or 'is'} {value}"
