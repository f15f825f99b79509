"""What the skimmer sees of a text: a bag of hashed cues."""

import re
import zlib
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from wordsums.english.grammar import COMMON_WORDS
from wordsums.text.sentences import question_of

_WORD = re.compile(r"(\d+/\d+)|(\d+:\d\d)|(\d*\.\d+)|(\d[\d,]*\d|\d)|[a-z]+|[^\w\s]")
_DIGITS = re.compile(r"\d+(?:,\d+)*(?:\.\d+)?")
_STEM, _ROOT = 5, 4
_MOST_NUMBERS, _MOST_COMPARED = 8, 4

Cues = NDArray[np.uint32]


def cues_in(text: str) -> Cues:
    """The hashes of a text's words, stems and pairs of words, and of how its question and its numbers are related."""
    asked = question_of(text) or text
    words, question = _words(text), _words(asked)
    cues = {
        *_with_pairs(words),
        *(f"? {cue}" for cue in _with_pairs(question)),
        *(f"{word[:_STEM]}-" for word in words if len(word) > _STEM),
        f"{min(sum(word.startswith('#') for word in words), _MOST_NUMBERS)} numbers",
        *_links(_words(text.replace(asked, " ")), question),
        *_sizes(text),
    }
    return np.sort(np.array([zlib.crc32(cue.encode(errors="replace")) for cue in cues], dtype=np.uint32))


def places_among(known: Cues, cues: Cues) -> NDArray[np.intp]:
    """Where cues stand in a sorted list of known ones. Others are left out."""
    places: NDArray[np.intp] = np.searchsorted(known, cues).clip(max=len(known) - 1)
    return places.compress(known[places] == cues)


def _words(text: str) -> list[str]:
    """Of a number, only its kind is kept: a fraction, a time, a decimal or a whole number."""
    return [f"#{word.lastindex}" if word.lastindex else word[0] for word in _WORD.finditer(text.lower())]


def _with_pairs(words: list[str]) -> list[str]:
    return [*words, *map(" ".join, pairwise(words))]


def _links(story: list[str], question: list[str]) -> Iterator[str]:
    """Where the story has what the question asks about, and where the question asks about what the story lacks."""
    if not story:
        return
    told = {word[:_ROOT] for word in story}
    subjects = {word for word in question if word.isalpha() and len(word) > 2 and word not in COMMON_WORDS}
    marked = [("OLD" if word[:_ROOT] in told else "NEW") if word in subjects else word for word in question]
    yield f"{min(marked.count('NEW'), 3)} new"
    yield from (f"?? {' '.join(marked[start : start + size])}" for size in (2, 3) for start in range(len(marked) - 1))

    roots = {word[:_ROOT] for word in subjects}
    marked = ["#" if word.startswith("#") else "ASKED" if word[:_ROOT] in roots else word for word in story]
    yield from (" ".join(pair) for pair in pairwise(marked) if "ASKED" in pair)
    counting = ["ASKED" in marked[place + 1 : place + 3] for place, word in enumerate(marked) if word == "#"]
    yield f"{min(sum(counting), _MOST_COMPARED)} of {min(len(counting), _MOST_COMPARED + 1)} asked"


def _sizes(text: str) -> Iterator[str]:
    """For each two of the first numbers: which is larger, whether by far, and whether the smaller divides it."""
    numbers = [float(digits.replace(",", "")) for digits in _DIGITS.findall(text)[:_MOST_COMPARED]]
    for (first, one), (second, other) in combinations(enumerate(numbers), 2):
        small, large = sorted((one, other))
        if small:
            yield f"{first} {second} of {len(numbers)}: {one > other} {large > 4 * small} {large % small == 0}"
