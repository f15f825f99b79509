"""What a question asks about, as the words with which an answer may say so."""

import re
from dataclasses import dataclass

from wordsums.english.calendar import MONTHS, WEEKDAYS
from wordsums.english.first_names import GENDERS
from wordsums.english.grammar import DETERMINERS, HELPERS, PREPOSITIONS, is_verb
from wordsums.english.synonyms import echoes, stem
from wordsums.solving.comparing.target import Target
from wordsums.text.stated.amounts import WORD
from wordsums.text.stated.clauses import without_context, words_around_numbers
from wordsums.text.stated.directions import comparison_in
from wordsums.units.table import DEGREES, SPELLINGS

HAVE = stem("have")
FILLERS = frozenset(
    f"""{HELPERS}|{DETERMINERS}|{PREPOSITIONS}|be|been|of|and|or|so|then|therefore|thus|as|there|i|you|we|he|she|it|they
    |him|them|me|us|all|just|only|exactly|about|approx|approximately|roughly|around|answer|ans|final|correct|accept
    |think|equal|equals|number|amount|value|unit|units|items|things|pieces|lots|groups|rounded|round|rounding|nearest
    |whole|dp|decimal|place|places|simplest|simplified|form|lowest|terms|because|since|if|when|which|after|before|once
    |out|up|down|plus|minus|add|divided|multiplied|x|r|rem|remainder|quotient|q|any|order|oe|cao|other|able|solution""".replace(
        "\n    ", ""
    ).split("|")
) - {"has", "have", "had", "than", "each", "every", "per", "another", "under", "off"}
"""Words that say nothing about what a number is the number of."""

_ASKING = frozenset(
    """how many much what who whom whose where calculate determine please
    money time kind express than each every per possible ? able""".split()  # noqa: SIM905
)
"""Words of a question that its answer need not repeat."""
_COMMAND = re.compile(r"(?:^|(?<=[.?,] )|(?<=and ))(?:find|work out|give|write|show|state|tell|list|put|use)\b")
_THING = re.compile(r"(?:^|[.?] )(?:An?|The) ([a-z]+)")
_TIMES_OF_DAY = ("am", "pm", "p", "m", "morning", "afternoon", "evening", "night", "noon", "time")
_TEMPERATURE_SCALES = ("c", "f", "celsius", "centigrade", "fahrenheit")
_PEOPLE = re.compile(r"\b(?:\w+[eo]rs|\w+ists|\w*men|boys|girls|adults|guests|friends|fans)$")
_NAME_WITHIN = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_TITLED = re.compile(r"\b(?:Mr|Mrs|Ms|Miss|Dr)\.? [A-Z][a-z]+")
_FOR_ONE = re.compile(r"\b(?:each|every|per|an?|one|1|apiece|average|mean|single|rate|speed|fast|\w+ly)\b")
_NOT_A_TOTAL = re.compile(r"\b(?:than|difference|mean|average|median|mode|range|each(?= \w+ (?:get|receive|have)))\b")


@dataclass(frozen=True, slots=True)
class Topic:
    """The words of a problem. All but `asked` and `people` are stems."""

    asked: list[str]
    """The words of the question that tell its answer from the story's other amounts."""
    echoes: frozenset[str]
    """The words that an answer may use in any way."""
    story: frozenset[str]
    people: frozenset[str]
    is_negative: bool


def topic_of(target: Target) -> Topic:
    """Sort a problem's words by whether its question is about them."""
    wording = target.wording
    plain = wording.reading.plain
    question = words_around_numbers(without_context(_COMMAND.sub("", wording.question)))
    names = [word for word in WORD.findall(plain) if word in GENDERS] + _NAME_WITHIN.findall(plain)
    people = frozenset(name.lower() for name in names if name not in (*WEEKDAYS, *MONTHS))
    own = {stem(word) for word in words_around_numbers(f"{target.unit_name or ''} {target.answer.words}")}
    asked = [word for word in question if word not in FILLERS | _ASKING and word not in SPELLINGS and word != "not"]
    allowed = own.union(*map(echoes, [*question, *_implied(target, question, people)]))
    story = frozenset().union(*(echoes(word) for word in wording.words))
    return Topic(asked, frozenset(allowed), story, people, "not" in question)


def _implied(target: Target, question: list[str], people: frozenset[str]) -> list[str]:
    """Words that the question lacks, and that can only mean what it asks about."""
    wording, operators = target.wording, set(target.operators)
    implied = [word for word in question if word in ("he", "she") for word in _meant_by(word, people)]
    implied += _TITLED.findall(wording.reading.plain)[0].lower().replace(".", "").split() if _is_sole(target) else []
    things = set(_THING.findall(wording.reading.plain))
    if len(things) == 1 and {"it", "its"} & set(question):
        implied += things
    if _FOR_ONE.search(wording.question):
        implied.append("every")
    if _FOR_ONE.search(wording.question) or target.division or "gcd" in operators:
        implied += ["each", "per", "apiece"]
    if target.answer.kind == "time":
        implied += _TIMES_OF_DAY
    if DEGREES in (target.unit, *wording.units):
        implied += _TEMPERATURE_SCALES
    if not _NOT_A_TOTAL.search(wording.question) and ("-" not in operators or {"left", "now"} & set(question)):
        implied.append("overall")
    actions = {stem(word): word for word in wording.words if is_verb(word) and word not in FILLERS}
    if len(actions) == 1 and "-" not in operators:
        implied += actions.values()
    if operators & {"%", "divmod", "floor"}:
        implied += ["left", "full", "complete"]
    is_rest = target.is_count and target.operators[:1] == ["-"] and not comparison_in(wording.question)
    if is_rest and not any(is_verb(word) and word not in FILLERS for word in question):
        implied.append("left")
    if re.search(r"\b(?:two|2)\b", wording.question):
        implied.append("both")
    if "ceil" in operators:
        implied.append("need")
    if target.is_count and _PEOPLE.search(target.unit_name or "others"):
        implied.append("people")
    return implied


def _meant_by(pronoun: str, people: frozenset[str]) -> list[str]:
    """The person whom a pronoun stands for, if it can be only one."""
    fitting = [name for name in people if GENDERS.get(name.capitalize()) in (pronoun, None)]
    return fitting if len(fitting) == 1 else []


def _is_sole(target: Target) -> bool:
    """Whether the question's "he" or "she" is the story's one person with a title, such as Mr Diaz."""
    titled = set(_TITLED.findall(target.wording.reading.plain))
    return len(titled) == 1 and bool(re.search(r"\bs?he\b", target.wording.question))
