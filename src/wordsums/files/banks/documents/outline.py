"""A document's lines, gathered into questions."""

import re
from dataclasses import dataclass, field

from wordsums.files.banks.documents.lines import Label, answer_in, is_heading, is_instruction, is_lettered, label_of
from wordsums.files.banks.item import Item
from wordsums.files.wording import asks, is_problem, looks_like_problem

SHARED_STORY = re.compile(r"\bquestions (\d{1,3}) ?(?:[-–]|to|and|&) ?(\d{1,3})\b", re.IGNORECASE)

_UNNUMBERED = re.compile(r"(?:q|question|problem) ?[:.]\s*(.*)", re.IGNORECASE)
_EXPLANATION = re.compile(r"(?:explanation|working|workings|solution|method|hint|feedback|note)s? ?:", re.IGNORECASE)
_ROOM_FOR_WORKING = re.compile(r"(?:(?:show )?(?:your )?work(?:ings?)?(?: out)?|method|explanation) ?:?[ _]*", re.I)
_FOLLOW_UP = re.compile(
    r"\(?(?:(?:give|write|round|express|leave) (?:your|the) answer|round to|show|explain|use|take)\b", re.I
)
_MOST_WORDS_OF_AN_ANSWER = 4


@dataclass(slots=True)
class Entry:
    """A question, or a passage that may turn out to be none."""

    place: str
    heading: str
    number: str | None = None
    style: str = ""
    lines: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    """What its answer lines state."""
    listed_key: str = ""
    """What the key at the end states."""
    item: Item | None = None
    """What a table's row gave."""

    @property
    def text(self) -> str:
        """Its lines as one text."""
        return self.item.text if self.item else "\n".join(self.lines).strip()


class Outline:
    """Takes a document's lines in order, and gathers them into `entries`."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.heading = ""
        self._open: Entry | None = None
        self._count = self._inner_count = 0
        self._has_asked = self._is_after_gap = self._is_explaining = False

    def close(self) -> None:
        """End the question that is being read."""
        self._open = None

    def add_data(self, lines: list[str], place: str) -> None:
        """Add a table of figures to the question that is being read."""
        (self._open if self._open and not self._open.keys else self._start(place)).lines += lines

    def add(self, line: str, place: str, *, is_styled: bool = False, following: str = "") -> None:
        """Take the next line. `is_styled` says that it is styled as a heading."""
        if not line:
            self._is_after_gap, self._is_explaining = True, False
            return
        label = label_of(line)
        if label and is_styled and label.rest and not is_problem(label.rest):
            label = Label(label.number, label.style, "") if label.style[:1] in "qp" else None
        if label and self._starts_question(label):
            self._count = label.count
            self._write(self._start(place, label), label.rest)
        elif label and self._open:
            self._inner_count = 0 if label.has_part else label.count
            self._write(self._open, label.rest if label.has_part else line)
        elif not self._takes_answer(line, following) and not self._is_instruction(line):
            self._add_plain(line, place, is_styled, following)
        self._is_after_gap = False

    def _start(self, place: str, label: Label | None = None) -> Entry:
        self._open = Entry(place, self.heading, label.number if label else None, label.style if label else "")
        self._inner_count, self._has_asked, self._is_explaining = 0, False, False
        self.entries.append(self._open)
        return self._open

    def _write(self, entry: Entry, line: str) -> None:
        entry.lines.append(line)
        self._has_asked = self._has_asked or "?" in line or (not line.endswith(":") and asks(line))

    def _starts_question(self, label: Label) -> bool:
        """A number may also start an option, a part, or a line that wrapped just before `9. How many...`."""
        entry = self._open
        if entry is None:
            return True
        if label.has_part and label.number == entry.number:
            return False
        is_worded = looks_like_problem(label.rest) or is_problem(label.rest) or not label.rest
        if self._inner_count and label.count == self._inner_count + 1:
            return is_worded and label.style == entry.style
        if label.count == self._count + 1 and entry.number is not None:
            return True
        if not self._has_asked and not self._is_after_gap and re.search(r"\d.*\b[a-z]+,?$", entry.text[-200:]):
            return entry.number is None and label.count == self._count + 1
        if entry.number is None:
            return is_worded or not self._has_asked
        return is_worded and (label.style == entry.style or self._has_asked)

    def _is_instruction(self, line: str) -> bool:
        """Inside a question, a line such as `Marks: 12, 15, 18` is data."""
        most_numbers = 1 if self._has_asked else 0
        is_data = self._open and ":" in line and len(re.findall(r"\d+", line)) > most_numbers
        return is_instruction(line) and not is_data

    def _takes_answer(self, line: str, following: str) -> bool:
        if not (entry := self._open):
            return False
        is_legend = line.lower().startswith("key") and (not self._has_asked or {":", "="} <= set(line))
        answer = None if is_legend else answer_in(line)
        if re.match(r"A ?:", line) and not re.search(r"\bB ?:", f"{line} {following}"):
            answer = answer_in("Answer" + line[1:])
        elif re.match(r"solution ?:", line, re.IGNORECASE) and not entry.keys and not answer_in(following):
            answer = answer_in("Answer:" + line.partition(":")[2])
        if answer is not None:
            entry.keys.append(answer)
            return True
        is_awaited = entry.keys[-1:] == [""] and len(line.split()) <= _MOST_WORDS_OF_AN_ANSWER and not is_heading(line)
        if is_awaited and "__" not in line:
            entry.keys[-1:] = [line, ""] if is_lettered(line) else [line]
        return is_awaited

    def _add_plain(self, line: str, place: str, is_styled: bool, following: str) -> None:
        entry = self._open
        is_done = entry is None or self._has_asked or bool(entry.keys)
        is_wrapped = following[:1].islower() and not is_lettered(following)
        if marked := _UNNUMBERED.fullmatch(line):
            self._write(self._start(place), marked[1])
        elif SHARED_STORY.search(line) and is_done:
            self._start(place).lines.append(line)
        elif entry and is_done and not is_styled and _ROOM_FOR_WORKING.fullmatch(line):
            self._is_explaining = True
        elif (is_styled and not is_problem(line)) or (is_done and is_heading(line, following) and not is_wrapped):
            self.heading, self._open = line.rstrip(":"), None
        elif entry and is_done and (_EXPLANATION.match(line) or self._is_working(entry, line)):
            self._is_explaining = True
        elif entry and self._continues(entry, line):
            self._write(entry, line)
        else:
            self._write(self._start(place), line)

    def _is_working(self, entry: Entry, line: str) -> bool:
        """Whether a line shows how an answer was found."""
        if not self._is_explaining and (not entry.keys or self._is_after_gap):
            return False
        return bool(re.search(r"= ?\W?\d", line)) and not re.search(r"\?|__", line)

    def _continues(self, entry: Entry, line: str) -> bool:
        if entry.keys:
            return is_lettered(line)
        if not self._has_asked:
            is_title = self._is_after_gap and entry.number is None and not entry.text.endswith((".", ":"))
            return not is_title
        if is_lettered(line) or _FOLLOW_UP.match(line) or line[0].islower() or not re.search(r"\d", line):
            return True
        if entry.number is None:
            return not is_problem(line) and len(line.split()) <= _MOST_WORDS_OF_AN_ANSWER
        is_whole_problem = bool(re.match(r"\D*\d.*\. ", line.partition("?")[0])) and "?" in line
        return not is_whole_problem and not (self._is_after_gap and looks_like_problem(line))
