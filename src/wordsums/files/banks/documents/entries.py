"""A document's entries as items."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from wordsums.files.banks.documents.outline import SHARED_STORY, Entry
from wordsums.files.banks.item import LETTERS, Item
from wordsums.files.banks.layout import Remarks, Skipped
from wordsums.files.wording import is_problem
from wordsums.units.currencies import SIGNS

_AMOUNT = (
    rf"(?:-?[{SIGNS}]?\d[\d.,:/]*(?: \d+/\d+| r ?\d+)? ?(?:[%°½¼¾]|(?!marks?\b|points?\b|pts?\b)[a-z][a-z²³/.]*)?)"
)
_ANSWER = rf"(?:{_AMOUNT}(?: {_AMOUNT})?(?: (?!marks?\b|points?\b|pts?\b)[a-z]+)?|[Yy]es|[Nn]o)"
_TRAILING = re.compile(
    rf"(?:(?<=\?)\s*[-–—=,;|]?\s+|(?<=\?)[,;]|(?<=\.)\s+(?=[(\[])|\t\s*|\n|(?<=[\d)] =) )"
    rf"(?:(?P<bracket>[(\[])|_*)(?P<key>{_ANSWER})(?(bracket)[)\]]|_*)\.?\Z"
)
_OPTION = re.compile(
    r"(?P<star>\* ?)?\(?(?P<letter>[A-Ha-h])[.):]\s*(?P<text>.+?)(?P<tick>\s*(?:[*✓✔]|\((?i:correct)\)))?"
)
_ABOUT_THE_PAPER = re.compile(r"\A.*\b(?:answers|questions|problems)\b", re.IGNORECASE)
_MOST_MARKS = 6


def items_of(entries: Sequence[Entry], remarks: Remarks) -> list[Item]:
    """The entries that are questions, as items. A passage with figures that belongs to none is remarked on."""
    questions = _questions(entries, remarks)
    _take_trailing_answers([entry for entry in questions if not (entry.item or any(entry.keys) or entry.listed_key)])
    uses = Counter(entry.number for entry in questions)
    return [_item(entry, is_number_shared=uses[entry.number] > 1) for entry in questions]


def _questions(entries: Sequence[Entry], remarks: Remarks) -> list[Entry]:
    first = next((place for place, entry in enumerate(entries) if entry.item or is_problem(entry.text)), 0)
    # A numbered list of instructions may come before the questions, whose numbers then start again.
    start = first if first < len(entries) and entries[first].number == "1" else 0
    questions = []
    for place, entry in enumerate(entries):
        is_asked = "?" in entry.text or (is_problem(entry.text) and not _ABOUT_THE_PAPER.search(entry.text))
        if entry.item or any(entry.keys) or (entry.number and entry.text and place >= start) or is_asked:
            questions.append(entry)
        elif shared := SHARED_STORY.search(entry.text):
            _share_story(entry, entries[place + 1 :], int(shared[1]), int(shared[2]))
        elif len(re.findall(r"\d+", entry.text)) > 1 and (entry.text.endswith(".") or "|" in entry.text):
            reason = f"It has figures, but was not read as part of any question: {entry.text[:60]!r}."
            remarks.skipped.append(Skipped(entry.place, reason, may_hold_questions=False))
    return questions


def _share_story(story: Entry, later: Sequence[Entry], first: int, last: int) -> None:
    """Put a story that is headed `for questions 4 to 6` before each of them."""
    text = re.sub(rf"[^.:\n]{{0,100}}{SHARED_STORY.pattern}[^.:\n]*[.:]?", "", story.text, flags=re.IGNORECASE).strip()
    for entry in later[: max(last - first + 1, 0)]:
        entry.lines.insert(0, text)


def _take_trailing_answers(entries: Sequence[Entry]) -> None:
    """Take an answer without a label, as in `How many are left? (39)`, if most questions end in one."""
    found = [(entry, end) for entry in entries if (end := _trailing(entry.text))]
    are_marks = all(end["bracket"] and end["key"].isdecimal() and int(end["key"]) <= _MOST_MARKS for _, end in found)
    if 2 * len(found) > len(entries) and not are_marks:
        for entry, end in found:
            entry.lines, entry.keys = entry.text[: end.start()].split("\n"), [end["key"]]


def _trailing(text: str) -> re.Match[str] | None:
    end = _TRAILING.search(text, max(len(text) - 80, 0))
    if not end or re.search(r"(?:\s\(?[A-Ha-h]|\n\(?\d)[.)]\Z", text[: end.start()]):  # an option's label
        return None
    return end if is_problem(text[: end.start()]) else None


def _item(entry: Entry, *, is_number_shared: bool) -> Item:
    item = entry.item or Item(entry.text, "; ".join(filter(None, entry.keys)), place=entry.place)
    if entry.listed_key and item.key and entry.listed_key != item.key:
        warning = f"The answer beside it is {item.key[:40]}, and the key at the end says {entry.listed_key[:40]}."
        item = replace(item, other_keys=(entry.listed_key,), warning=warning)
    item = replace(item, key=item.key or entry.listed_key, category=item.category or entry.heading)
    if entry.item:
        return item
    if entry.number:
        item = replace(item, place=f"question {entry.number}" + (f", {entry.place}" if is_number_shared else ""))
    return _with_options(item)


def _with_options(item: Item) -> Item:
    """Lettered lines are options if the key is a letter or one of them is starred. Otherwise they may be parts."""
    lines = item.text.split("\n")
    options: list[re.Match[str]] = []
    while len(lines) > 1 and (option := _OPTION.fullmatch(lines[-1])):
        options.insert(0, option)
        lines.pop()
    letters = [option["letter"].upper() for option in options]
    starred = [option["letter"].upper() for option in options if option["star"] or option["tick"]]
    is_listed = len(options) > 1 and "".join(letters) == LETTERS[: len(options)]
    if not is_listed or not (starred or item.key.upper() in letters):
        return item
    texts = tuple(option["text"] for option in options)
    return replace(item, text="\n".join(lines), options=texts, key=item.key or ", ".join(starred))
