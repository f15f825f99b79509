"""What a line of a document is: a numbered question, an answer, an option, a heading or an instruction."""

import re
from dataclasses import dataclass

from wordsums.files.wording import is_title

Grid = list[list[str]]
Block = str | Grid
"""A line, or a table's rows of cells. A line that is styled as a heading starts with `# `."""

_NUMBER = r"\d{1,3}(?:\.\d{1,2})?"
_LABEL = re.compile(
    rf"(?:(?:q|qn|question|problem|exercise|no)\.? ?#?(?P<named>{_NUMBER})|\(?(?P<bare>\d{{1,3}}|{_NUMBER}(?=[.)]?\t)))"
    r"(?: ?\(?(?P<part>[a-h])(?=[.)]))?"
    r"(?P<mark>[.):]{1,2}(?!\d)|\)|\t|(?(named)(?: [-–—]|(?= |$))|(?!)))\s*(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_ANSWER = r"(?:(?:correct|final|right) )?(?:answers?|ans|key|correct)"
_ANSWER_LINE = re.compile(
    rf"[(\[]?(?:{_ANSWER} ?(?:[:=]|[-–—] )|ans\.|ans(?:wer)? (?=\W?\d\S*(?: [a-z]+)?$)"
    r"|(?:the )?answer is\b|[→⇒]|=?>(?= ))\s*(.*)",
    re.I,
)
_ANSWER_AT_END = re.compile(
    rf"(?:(?<=[?._\])])\s*|\s\s+|\t|\s(?=[(\[]))(?:[-–—] )?(?=[(\[]?(?:{_ANSWER} ?(?:[:=]|[-–—] )|ans\.|→))", re.I
)
_BLANK = re.compile(r"__|\.{4}|……|\[ *\]")
_MARKS = re.compile(r"\(?\d+ (?:marks?|points?|pts?)\b|[(\[]\d[)\]]$", re.IGNORECASE)
_KEY_HEADING = re.compile(
    r"(?!(?:write|show|check|circle|give|put|round|explain|simplify|choose|tick|all|possible)\b)"
    r"(?:[^?_.]{0,50}?[ :(])??"
    r"(?:answers|answer (?:key|sheet)|mark(?:ing)? (?:scheme|key)|solutions|memo(?:randum)?|(?<![a-z] )key)\)?"
    r"(?: (?:to|for|and) [^?_.]{1,50}| ?[-–—(][^?_.]{0,50})?\s*(?:$|:\s*(?P<rest>.*))",
    re.IGNORECASE,
)
_LETTERED = re.compile(
    r"\*?\s?(?:\(?(?:[a-h]|[iv]{1,3})(?:\)|[.:](?!m\b))|part [a-h]\b|[A-H]\t|[○◯☐□]|\[[ *x]?\])", re.I
)
_INSTRUCTION = re.compile(
    r"(?:name|date|class|score|marks?|total(?: marks)?|time(?: allowed)?|instructions|directions) ?(?::|_|\.{4})"
    r"|(?:answer|attempt|solve|read|complete|work out|do)\b[^?\d]*(?:\d+ )?(?:word )?(?:questions?|problems?)\b[^?\d]*$"
    r"|you have \d+ minutes(?: to [^?\d]*)?\.?$|page \d+(?: of \d+)?$|(?:[-=*] ?){3,}$|```|©|copyright\b|www\.",
    re.IGNORECASE,
)
_NAMED_NUMBER = re.compile(r"\b[a-z]+ \d+[a-z]?\b(?= ?[-–—:(]|$)|^[a-z]+ \d+[a-z]?\b|\d+-\w+|\b20\d\d\b", re.IGNORECASE)
_IS_ANSWER = re.compile(r"(?:yes|no|true|false|[a-h])$|.*[=|\t]|rs\.? ?\d|options\b|choices\b", re.IGNORECASE)
_MOST_WORDS_OF_A_HEADING = 8


@dataclass(frozen=True, slots=True)
class Label:
    """The number that a line starts with."""

    number: str
    style: str
    """What stands around it, such as `Q0.`, which sets a list apart from a list inside it."""
    rest: str
    """The rest of the line, which starts with `a)` if the label was `3a)`."""
    has_part: bool = False

    @property
    def count(self) -> int:
        """Its place in its list."""
        return int(self.number.rpartition(".")[2])


def label_of(line: str) -> Label | None:
    """The label of a line such as `3. Tom has...`, `(3) Tom has...`, `Q3 Tom has...` or `Question 3`."""
    if not (found := _LABEL.fullmatch(line)):
        return None
    number = found["named"] or found["bare"]
    rest = f"{found['part']}) {found['rest']}" if found["part"] else found["rest"]
    style = line[: line.index(number)].lower() + found["mark"].strip()
    return Label(number, style, rest, has_part=bool(found["part"]))


def answer_in(line: str) -> str | None:
    """What a line such as `Answer: 39` states, which is empty if nothing follows. None if it is room for an answer."""
    if not (found := _ANSWER_LINE.fullmatch(line)):
        return None
    if _BLANK.search(found[1]) and not re.search(r"(?<![a-z])\d|_[A-H]_", _MARKS.sub("", found[1])):
        return None
    stated = found[1].rstrip(".").removesuffix(")" if line[0] == "(" else "]" if line[0] == "[" else "")
    return " ".join(stated.replace("_", " ").split())


def split_off_answer(line: str) -> list[str]:
    """A line, or its two parts if it ends in something like `Answer: 39`."""
    start = _ANSWER_AT_END.search(line)
    if start and start.start() and answer_in(line[start.end() :]):
        return [line[: start.start()], line[start.end() :]]
    return [line]


def key_heading(line: str) -> str | None:
    """What follows a heading such as `Answer key:` on its line. None for any other line."""
    found = _KEY_HEADING.fullmatch(line)
    if not found or _BLANK.search(rest := found["rest"] or ""):
        return None
    if rest and answer_in(line) and not re.match(r"\(?1[.)-] ?\S.*\s\(?2[.)-]", rest):
        return None  # the answers to one question
    return rest if label_of(rest) or re.match(r"1 ?[-=]", rest) else None if "=" in rest else ""


def is_lettered(line: str) -> bool:
    """Whether a line is a part of a question or an option, such as `b) 42`."""
    return bool(_LETTERED.match(line))


def is_instruction(line: str) -> bool:
    """Whether a line is meant for the whole paper, as `Name: ____` and `Answer all the questions.` are."""
    return bool(_INSTRUCTION.match(line))


def is_heading(line: str, following: str = "") -> bool:
    """Whether a line without any style reads as a heading. It may be long, or have figures, before a numbered line."""
    if line.endswith((".", ",")) or not line[:1].isupper() or not is_title(line) or _IS_ANSWER.match(line):
        return False
    if answer_in(line) is not None:
        return False
    if label_of(following) and (line.lower().startswith("part ") or not is_lettered(line)):
        return True
    is_short = len(line.split()) <= _MOST_WORDS_OF_A_HEADING
    return is_short and not is_lettered(line) and not re.search(r"\d", _NAMED_NUMBER.sub("", line))
