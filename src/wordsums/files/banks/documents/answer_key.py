"""The key at the end of a document, and which question each of its answers belongs to."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from wordsums.files.banks.documents.lines import Grid, answer_in, is_heading, is_instruction, is_lettered, label_of
from wordsums.files.banks.documents.outline import Entry
from wordsums.files.banks.layout import Remarks, Skipped
from wordsums.files.tables.headings import names_keys
from wordsums.files.wording import is_problem, looks_like_problem

_NEXT_ANSWER = re.compile(
    r"(?P<gap>\s*[,;|]\s*|\s+)(?=(?:Q|\()?(?P<number>\d{1,3})(?:\) ?|[.:]\s|\.(?=[A-H]\b)|[-=](?=[A-H]\b)))"
)
_LOOSE_LABEL = re.compile(r"(\d{1,3})(?: [-–—=] | ?[-=](?=[A-H]\b)| +)(?![-+×x*÷/=] )(\S.*)")
_MARKS = re.compile(r"\s*[(\[]\d\d? ?(?:marks?|points?|pts?)[)\]]$", re.IGNORECASE)
_CELL_LABEL = re.compile(r"(?:Q|Question )?\(?(\d{1,3}(?: ?\(?[a-h])?)[.)]?", re.IGNORECASE)
_SAME_START = 25


class AnswerKey:
    """Takes the lines and tables under a heading such as `Answers`, for the `questions` before it."""

    def __init__(self, questions: Sequence[Entry], heading: str) -> None:
        self._questions = [entry for entry in questions if entry.number or entry.item or is_problem(entry.text)]
        self._starts = {entry.text[:_SAME_START] for entry in self._questions}
        self._answers: list[Entry] = []
        self.heading = heading

    def is_ended_by(self, line: str) -> bool:
        """Whether a line starts a new question, as on a second worksheet."""
        text = label.rest if (label := label_of(line)) else line
        if text[:_SAME_START] in self._starts or any(text in entry.text for entry in self._questions if "?" in text):
            return False
        is_complete = len(self._answers) >= len(self._questions)
        return looks_like_problem(text) and ("?" in text or (is_complete and label is not None))

    def add(self, line: str, place: str, *, is_styled: bool = False, following: str = "") -> None:
        """Take the next line, which may hold several answers."""
        if label_of(line) is None and (loose := _LOOSE_LABEL.fullmatch(line)) and self._is_next(loose[1]):
            line = f"{loose[1]}. {loose[2]}"
        while label := label_of(line):
            first, rest = _first_answer(label.rest, label.count)
            if self._answers and label.has_part and label.number == self._answers[-1].number:
                self._answers[-1].lines.append(first)
            else:
                self._answers.append(Entry(place, self.heading, label.number, lines=[first]))
            line = re.sub(r"^(\d+)[-=]", r"\1. ", rest)
        if not line or is_instruction(line):
            return
        last = self._answers[-1] if self._answers else None
        may_be_heading = label_of(following) if last is None else last.number and last.text
        if is_styled or (may_be_heading and is_heading(line, following)):
            self.heading = line.rstrip(":")
        elif last is None or not (last.number or is_lettered(line) or answer_in(line)):
            self._answers.append(Entry(place, self.heading, lines=[line]))
        elif not last.text or re.search(r"[\d?]", line) or is_lettered(line) or answer_in(line):
            last.lines.append(line)

    def give_out(self, remarks: Remarks) -> None:
        """Give each question its answer. Where that cannot be done safely, say so."""
        questions = [run for run in _runs(self._questions) if any(is_problem(entry.text) for entry in run)]
        answers = _runs(self._answers)
        given = set()
        for question, answer in (pair for runs in _paired(questions, answers) for pair in _matched(*runs)):
            given.add(id(answer))
            question.listed_key = _stated(answer, question)
        left = [answer for answer in self._answers if id(answer) not in given]
        if left := [answer for answer in left if answer.number or re.search(r"\d", answer.text)]:
            reason = "It cannot be told which questions they belong to. Number the questions and the key alike."
            remarks.skipped.append(Skipped(f"{len(left)} of the key's answers, from {left[0].place}", reason))

    def _is_next(self, number: str) -> bool:
        """Whether a number with only a space or a dash after it is a label, and not the start of `1 kg`."""
        last = self._answers[-1] if self._answers else None
        if last is None:
            return number == "1" and any(entry.number for entry in self._questions)
        return bool(last.text) and last.number == str(int(number) - 1)


def key_table_lines(grid: Grid) -> list[str] | None:
    """A table of numbers and answers, down or across, as lines such as `3. 42`. None if it is no such table."""
    for rows in (grid, [list(column) for column in zip(*grid, strict=False)]):
        keys = [place for place, cell in enumerate(rows[0]) if names_keys(cell)]
        body = rows[1:] if keys or not re.search(r"\d", "".join(rows[0])) else rows
        places = [(0, keys[0])] if len(keys) == 1 else [(key - 1, key) for key in keys or range(1, len(rows[0]), 2)]
        pairs = [(row[label], row[key]) for label, key in places for row in body if len(row) > key and row[label]]
        labels = [found[1] for label, _ in pairs if (found := _CELL_LABEL.fullmatch(label))]
        counts = [int(re.split(r"\D", label)[0]) for label in labels]
        is_counted = len(set(counts)) > 1 and max(counts) - min(counts) < len(counts)
        if pairs and len(labels) == len(pairs) and (keys or is_counted):
            return [f"{label}) {answer}" for label, (_, answer) in zip(labels, pairs, strict=True)]
    return None


def _first_answer(text: str, count: int) -> tuple[str, str]:
    """Split `39  2. 42` before its next label."""
    for found in _NEXT_ANSWER.finditer(text):
        is_in_columns = "\t" in found["gap"] or "  " in found["gap"]
        is_sum = text[: found.start()].endswith(tuple("=+-×x*÷/")) or text.count("(", 0, found.start()) > text.count(
            ")", 0, found.start()
        )
        if found.start() and not is_sum and (int(found["number"]) == count + 1 or is_in_columns):
            return text[: found.start()], text[found.end() :]
    return text, ""


def _runs(entries: Sequence[Entry]) -> list[list[Entry]]:
    """A list for each time that the numbering starts again. Entries without a number count only if all are so."""
    runs: list[list[Entry]] = []
    seen: set[str] = set()
    for entry in entries:
        if entry.number and (not runs or entry.number in seen):
            runs.append([])
            seen = set()
        if entry.number:
            runs[-1].append(entry)
            seen.add(entry.number)
    unnumbered = [entry for entry in entries if not entry.number]
    return runs or ([unnumbered] if unnumbered else [])


def _paired(questions: list[list[Entry]], answers: list[list[Entry]]) -> list[tuple[list[Entry], list[Entry]]]:
    unanswered = [run for run in questions if not any(entry.keys or (entry.item and entry.item.key) for entry in run)]
    for runs in (questions, unanswered):
        if len(runs) == len(answers):
            return list(zip(runs, answers, strict=True))
    pairs = [([run for run in questions if _are_alike(run[0].heading, key[0].heading)], key) for key in answers]
    return [(runs[0], key) for runs, key in pairs if len(runs) == 1]


def _are_alike(heading: str, other: str) -> bool:
    shorter, longer = sorted((re.findall(r"\w+", text.lower()) for text in (heading, other)), key=len)
    return bool(shorter) and longer[: len(shorter)] == shorter


def _matched(questions: list[Entry], answers: list[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """By number; or in order, if there are as many of each and the key has no numbers or counts on from the last."""
    by_number = {answer.number: answer for answer in answers if answer.number}
    if any(question.number in by_number for question in questions):
        yield from ((question, by_number[question.number]) for question in questions if question.number in by_number)
    elif len(questions) == len(answers):
        yield from zip(questions, answers, strict=True)


def _stated(answer: Entry, question: Entry) -> str:
    """An answer without its marks, and without the question if the key repeats that."""
    if stated := list(filter(None, map(answer_in, answer.lines))):
        return "; ".join(stated)
    words, asked = _MARKS.sub("", answer.text).split(), question.text.split()
    before = list(takewhile(lambda word: "__" not in word, asked))
    after = asked[len(before) + 1 :]
    if words[: len(before)] == before:
        words = words[len(before) :]
        if re.search(r"\d", "".join(after)) and words[-len(after) :] == after:
            words = words[: -len(after)]
    return " ".join(words)
