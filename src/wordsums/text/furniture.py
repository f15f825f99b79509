"""What a worksheet puts around a problem: the pupil's name, marks, room for working, and answer lines."""

import re

from wordsums.text.sentences import is_question, sentences
from wordsums.text.tracked import PlainText, Span
from wordsums.units.currencies import SIGNS

_BLANK = re.compile(r"_(?: ?_)+|\.{5,}|\[ {0,9}\]")
_FIELD = r"(?:name|date|class|score|teacher|period|section|grade|roll no\.?|marks?)"
_ANSWER = r"(?:final )?(?:ans|answer)"
_NEW_SENTENCE = r"(?:^|(?<=[.?!_\])])|(?<=[.?!_\])] ))"
_CLUTTER = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        rf"\A(?:\s?{_FIELD} ?:? ?___(?: ?/ ?(?:\d+|___))*)+|^(?:(?:name|date) ?:? ?___ ?)+$",
        r"\A\s?(?:(?:name|date) ?:[^\n,|?]{0,60}\n(?=[^\n]{25}|(?:name|date) ?:))+",
        rf"{_NEW_SENTENCE}\((?:total[a-z \d]{{0,24}}:? ?)?\d\d? ?(?:marks?|points?|pts?)\)|\[\d\d? ?(?:marks?"
        rf"|points?|pts?|m)\]",
        r"\(\d\d? marks?\)\s?\Z|(?:(?<=[?_]\s)|(?<=\.\s))(?:\[\d\]|\(\d\)|\d marks?)\s?\Z",
        r"(?<=[\w?.]\s)\( ?\)\s?\Z",
        rf"{_NEW_SENTENCE}\(?(?:you must |please )?show (?:all )?(?:of )?(?:your|the) (?:work(?:ings?)?|method|steps)"
        r"(?: out| clearly| below| here)?(?:[.:!]\)?|\)|$)(?:\s?___)*",
        rf"{_NEW_SENTENCE}(?:working(?:s| out)?|work space|solution) ?:(?:(?:\s?___)+|$|(?= {_ANSWER}\b))",
        rf"{_NEW_SENTENCE}(?:choose|select|circle|tick|pick) the (?:correct|right|best) (?:answer|option)(?:[.:]|$)",
    )
]
_ANSWER_LINE = re.compile(
    rf"(?:(?P<named>\b{_ANSWER} ?[:.=]?\s?)|(?<=[?.]\s)|(?<=\?))"
    rf"(?P<line>(?:[{SIGNS}]|Rs\.?|R)? ?___(?: ?(?:___|[a-z°%¢][a-z²³/.]*(?![a-z²³/.)])"
    rf"|[:.](?= ?___))){{0,5}}(?:\s___)*)\.?"
    r"(?=\s?\Z|\n|\s\(?(?:[a-h]|[iv]{1,3}|\d)[).] )"
    rf"|(?:^|(?<=[?.] )){_ANSWER} ?[:=]\s?\Z",
    re.IGNORECASE | re.MULTILINE,
)
_LOOSE_SPACE = re.compile(r"\s{2,}")
_FILL_IN = re.compile(r"\b(?:fill in|complete)\b", re.IGNORECASE)
_PART_AHEAD = re.compile(r"\s?\Z|\s(?:\(?(?:[a-h]|[iv]{1,3}|\d)[).] |part )", re.IGNORECASE)


def without_furniture(lines: PlainText) -> tuple[PlainText, str]:
    """The problem alone, and the unit on its last answer line. A blank that is itself the question stays."""
    lines = lines.replace(_BLANK, "___")
    for pattern in _CLUTTER:
        lines = lines.replace(pattern, "").replace(_LOOSE_SPACE, lambda match: "\n" if "\n" in match[0] else " ")
    removed: list[tuple[Span, str]] = []
    unit, done = "", 0
    for match in _ANSWER_LINE.finditer(lines.text):
        if match["named"] or not match["line"] or _is_asked(lines.text[done : match.start()], match):
            removed.append((match.span(), ""))
            is_last = "?" not in lines.text[match.end() :]
            unit = " ".join((match["line"] or "").replace("___", " ").split()).strip(":. ") * is_last
            done = match.end()
    return lines.edit(removed), unit


def _is_asked(before: str, line: re.Match[str]) -> bool:
    """Whether a bare blank only answers the sentence before it."""
    last = [before[start:end] for start, end in sentences(before.replace("\n", " "))][-1:]
    if not last or not is_question(last[0]):
        return False
    return last[0].endswith("?") or bool(_PART_AHEAD.match(line.string, line.end()) and not _FILL_IN.search(last[0]))
