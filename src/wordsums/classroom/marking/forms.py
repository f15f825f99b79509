"""The columns of a sheet of responses, as Google Forms and Microsoft Forms export it, and the questions behind them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wordsums.classroom.checking.equations import problem_text
from wordsums.errors import FileError
from wordsums.files import plain_name
from wordsums.files.banks.item import Item
from wordsums.text.markup import to_plain

_OF_THE_FORM = re.compile(r"(?:Points|Feedback) - .*|.*\[(?:Score|Feedback)\]", re.IGNORECASE | re.DOTALL)
_NUMBER = r"(?:(?:q|qn|question|problem|no)\.? ?|#)?(\d{1,3})"
_NUMBERED = re.compile(rf"{_NUMBER}[.):]?(?: ?-? ?(?:answer|response))?|answer {_NUMBER}", re.IGNORECASE)
_OPENING_NUMBER = re.compile(rf"^{_NUMBER}[.):] ", re.IGNORECASE)
_ASKS = re.compile(r"[?=_+×÷]|\b(?:what|how|find|work out|calculate|write|round|list|solve|simplify)\b", re.IGNORECASE)
_HAS_NUMBER = re.compile(
    r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|half|hundred|many)\b", re.I
)
_PERSONAL = re.compile(
    r"\byour (?:\w+ )?(?:name|class|group|teacher|e-?mail)\b[^.]*$|\b(?:do|did) you (?:feel|find)\b"
    r"|^on a scale (?:of|from) [01] to"
    r"|\bthis (?:quiz|test|form|homework|worksheet)\b|^\D*\((?:e\.?g|for example)\b",
    re.IGNORECASE,
)
_VERSION = re.compile(r"Version ([A-Z])$")
_NAME = re.compile(r"\b(?:sur)?name\d?\b|\bwho are you\b|^(?:pupil|student|child)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Question:
    """A column of responses."""

    place: int
    heading: str
    items: dict[str, Item]
    """Its problem in each version of a worksheet, or under "" if there is only one."""


def questions_in(headings: Sequence[str], bank: Sequence[Item]) -> list[Question]:
    """The columns that hold responses. A heading is a problem, or the number of one in the bank."""
    by_wording = {_wording(text): item for item in bank for text in (item.text, problem_text(item))}
    questions = []
    for place, heading in enumerate(headings):
        if _OF_THE_FORM.fullmatch(heading):
            continue
        if numbered := _NUMBERED.fullmatch(heading):
            questions.append(Question(place, heading, _numbered(int(numbered[1] or numbered[2]), heading, bank)))
        elif heading and (item := by_wording.get(_wording(heading))):
            questions.append(Question(place, heading, {"": item}))
        elif _ASKS.search(heading) and _HAS_NUMBER.search(heading) and not _PERSONAL.search(heading):
            questions.append(Question(place, heading, {"": Item(heading)}))
    return questions


def version_column(headings: Sequence[str], questions: Sequence[Question]) -> int | None:
    """The column that says which version of a worksheet each pupil had, if that is needed."""
    if all("" in question.items for question in questions):
        return None
    for place, heading in enumerate(headings):
        if "version" in heading.lower() and not _OF_THE_FORM.fullmatch(heading):
            return place
    raise FileError('The worksheet has several versions. Add a column called "Version" with each pupil\'s letter.')


def name_columns(headings: Sequence[str], questions: Sequence[Question]) -> list[int]:
    """The columns that name a pupil: those that say so, or else an address."""
    taken = {question.place for question in questions}
    own = {
        at: heading for at, heading in enumerate(headings) if at not in taken and not _OF_THE_FORM.fullmatch(heading)
    }
    addresses = [at for at, heading in own.items() if plain_name(heading).startswith(("email", "username"))]
    return [at for at, heading in own.items() if _NAME.search(heading)] or addresses[:1]


def unmarked_headings(headings: Sequence[str], questions: Sequence[Question]) -> list[str]:
    """The headings that were not taken for questions, apart from the form's own scores."""
    taken = {question.place for question in questions}
    return [h for at, h in enumerate(headings) if h and at not in taken and not _OF_THE_FORM.fullmatch(h)]


def _numbered(number: int, heading: str, bank: Sequence[Item]) -> dict[str, Item]:
    if not bank:
        raise FileError(f"The column {heading!r} does not say what was asked. Give the questions with --bank.")
    versions: dict[str, list[Item]] = {}
    for item in bank:
        version = _VERSION.search(item.category)
        versions.setdefault(version[1] if version else "", []).append(item)
    if not 0 < number <= (count := min(map(len, versions.values()))):
        raise FileError(f"The sheet has a column {heading!r}, and the bank's questions run from 1 to {count}.")
    return {(label if len(versions) > 1 else ""): items[number - 1] for label, items in versions.items()}


def _wording(text: str) -> str:
    return " ".join(_OPENING_NUMBER.sub("", to_plain(text).text).casefold().rstrip(" ?.*").split())
