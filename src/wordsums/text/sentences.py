"""Sentences of plain text, and which of them ask something."""

import re
from functools import lru_cache
from itertools import pairwise

from wordsums.text.marks import part_marks

_BOUNDARY = re.compile(
    r"(?<![.?!])[.?!]+[\"')]* +(?![-+×÷=/] )|(?<=[a-z]{2})[.?!](?=[A-Z][a-z])"
    r"|(?<=[a-z\d]) (?=(?:How|What|Which|Who|Find|Work out|Write|Calculate|Evaluate|Round|Arrange) )"
)
_TITLE = re.compile(r"\b(?:mrs?|ms|dr|mdm|st|mt|prof|rs|re|no|vs|approx|e\.g|i\.e|jr|sr|smt|shri)$", re.IGNORECASE)
_INITIAL = re.compile(r"(?<!°)\b[A-Z]$")
_OPENER = re.compile(r"(?:How|What|Find|Calculate|If|The|It|He|She|They|There|Each|[A-Z][a-z]+ [A-Z]\b)\b")
_SHORTENED = re.compile(r"\b(?:[ap]\.m|oz|lbs?|ft|in|yd|mi|sq|cu|min|hrs?|etc|k?[gm]|[cm]m|m?l)$", re.IGNORECASE)
_COMMAND = r"(?:find|calculate|work out|compute|determine|evaluate|solve|figure out|convert|express|simplify|estimate)"
_OPERATE = r"(?:add|subtract|multiply|divide|share|increase|decrease|deduct|take|double|triple|halve|change)"
_TASK = (
    r"(?:round|write|rewrite|list|order|arrange|sort|name|put|complete|continue|compare|tell|give|state|fill in|choose"
    r"|select|circle|tick|identify|reduce|count|true or false|check|decide|predict|extend|rank|approximate|correct"
    r"|record|substitute|replace|supply|cancel|resolve|decompose|factori[sz]e|break|show(?! your)|square|cube|required"
    r"|obtain|pick|classify|say|represent|rearrange|make|form|prepare"
    r"|turn|rename|extract|bring|raise|apply|perform|separate)"
)
_OPENS_QUESTION = r"(?:is|are|does|do|did|will|can|who|whose|which|when)"
_WAYS_TO_ASK = [
    rf"(?:^|[,:;)] |\bplease ){_TASK}\b(?! (?:\d[a-z]? (?:is|has|had)|of|is|was|has|[a-z] (?:is|has))\b|:? ?\| "
    rf"| ?:(?<!false:))",
    rf"^{_OPENS_QUESTION}\b.*[^.!]$|\btrue or false\b|^(?:use|translate)\b",
    rf"^(?:using|study|look at)\b.*\b(?:{_COMMAND}|write)\b",
    r"\b(?:which|who|when|was|is) (?:is|has|do|does|did|will|that|it)\b[^.]{0,60}[^.!]$",
    r"\?|_{2,}|\.{4,}|\bwhat(?:'?s)?\b",
    r"\bhow (?:m[a-z]{2,4}|long|far|old|tall|high|wide|deep|heavy|fast|big|often|do (?:you|i))\b",
    rf"(?:^|[,:;)] ?|\b(?:please|so) )(?:{_COMMAND}|{_OPERATE})\b|\b{_COMMAND} (?:the|his|her|its|their)\b",
    r"^from \S+ subtract\b|^(?:write|give|state) (?:the|.* (?:in|as an?) \w+\.?$)",
    r"(?:\b(?:is|are|was|be|equals|to)|=):?$",
    r"^(?:the )?(?:lcm|hcf|gc[fd]|sum|product|average|mean|perimeter|area|half|\w+ common \w+|[\d./]+%?) of .*\w$",
    r"^-?[\d\s.,()%/]+[-+*/x×÷^][^a-wyz]+$|^[(\d\s]*[√∛][^a-wyz]+$|^[\w.,-]+ (?:plus|minus|times|(?:divided"
    r"|multiplied) by) [\w.,-]+$",
]
_ASKING = re.compile("|".join(_WAYS_TO_ASK), re.IGNORECASE)
_DIRECT = re.compile(
    rf"^(?=.*\?[\"')]*$)(?:.*\b(?:how|what|who|which)\b|(?:{_OPENS_QUESTION}|was|were|has|have)\b(?! you\b))"
    rf"|^(?:how|what|{_COMMAND})\b|_{{2,}}",
    re.IGNORECASE,
)
_ABOUT_ANSWER = re.compile(
    r"\bhow (?:do|did|can) you (?:know|tell|check|work)|^\W*answer\b|^\w+ (?:your|the) answers?\b(?! to)", re.IGNORECASE
)
_AND_ASKS = re.compile(r"(?<= and )(?=how (?:many|much)\b|what (?:is|was|will)\b)", re.IGNORECASE)


def sentences(plain: str) -> list[tuple[int, int]]:
    """The span of each sentence, with its closing mark."""
    spans: list[tuple[int, int]] = []
    start = 0
    for boundary in _BOUNDARY.finditer(plain):
        before = plain[max(start, boundary.start() - 8) : boundary.start()]
        if boundary[0].startswith(".") and _is_abbreviation(before, plain[boundary.end() : boundary.end() + 20]):
            continue
        if boundary[0] == " " and plain[start : start + 3].lower() == "if ":
            continue
        spans.append((start, boundary.start() + len(boundary[0].rstrip())))
        start = boundary.end()
    return [*spans, (start, len(plain))] if plain[start:].strip() else spans


def _is_abbreviation(before: str, after: str) -> bool:
    if _INITIAL.search(before):
        return not _OPENER.match(after)
    return bool(_TITLE.search(before) or (_SHORTENED.search(before) and after[:1].islower()))


def is_question(sentence: str) -> bool:
    """Whether a sentence asks for something: by a question, a command such as "Find", or a blank."""
    return bool(_ASKING.search(sentence))


def is_direct_question(sentence: str) -> bool:
    """Whether it is beyond doubt a question of its own, unlike "He wonders how many are left." or "Can you help?"."""
    return bool(_DIRECT.search(sentence)) and not _ABOUT_ANSWER.search(sentence)


def clauses(sentence: str) -> list[tuple[int, int]]:
    """The span of each question in a sentence, which has two in "How many are red and how many are blue?"."""
    joints = [joint.start() for joint in _AND_ASKS.finditer(sentence) if is_question(sentence[: joint.start()])]
    return list(pairwise([0, *joints, len(sentence)]))


@lru_cache(maxsize=4)
def question_of(plain: str) -> str | None:
    """The problem's last question. A part that only finishes a stem, as in "Find (a) the sum", is joined to it."""
    marks = part_marks(plain)
    if not marks:
        return _last_question(plain)
    stem, part = plain[: marks[0].start].strip(), plain[marks[-1].end :]
    if (inner := part_marks(part)) and inner[0].label.lower() in ("i", "a"):
        stem, part = part[: inner[0].start].strip() or stem, part[inner[-1].end :]
    if outer := part_marks(stem):
        stem = stem[outer[-1].end :]
    own, lead = _last_question(part), _last_question(stem)
    if own and (not lead or is_direct_question(own) or own[0].isupper()):
        return own
    return f"{lead} {part}" if lead and stem.endswith(lead) else _last_question(plain)


def question_start(plain: str, question: str | None) -> int:
    """Where a question begins, or the text's end if there is none. Of a stem joined to a part, where the part does."""
    words = (question or "").split()
    starts = (plain.rfind(" ".join(words[first:])) for first in range(len(words)))
    return next((start for start in starts if start >= 0), len(plain))


def _last_question(plain: str) -> str | None:
    asking = [plain[start:end] for start, end in sentences(plain) if is_question(plain[start:end])]
    last = next(reversed([sentence for sentence in asking if is_direct_question(sentence)] or asking), None)
    return last and last[clauses(last)[-1][0] :]
