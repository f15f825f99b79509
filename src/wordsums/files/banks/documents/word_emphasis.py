"""Keys that a Word document gives only by how one option looks: bold, underlined, highlighted or coloured."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from wordsums.files.archives import attribute, local_name
from wordsums.files.banks.documents.word_lists import Lists
from wordsums.files.banks.item import LETTERS, Item
from wordsums.text.layout import lay_out
from wordsums.text.quantities import MAX_CHARACTERS

_Look = frozenset[str]
_SETTINGS = {"b": "val", "u": "val", "highlight": "val", "color": "val", "shd": "fill", "rStyle": "val"}
"""The elements of a font that can make text stand out, each with the attribute that says how."""
_PLAIN = ("0", "false", "off", "none", "auto", "000000", "FFFFFF")
_OPTION_LABEL = re.compile(r"(?<!\S)\(?([A-Ha-h])[.):]\s")
_STEM_END = 60
"""How many of a question's last letters and digits tell it from the others."""


@dataclass(slots=True)
class Options:
    """The looks of one question's options, and the end of the text before them."""

    before: str
    looks: list[_Look] = field(default_factory=list)

    @property
    def key(self) -> str:
        """The letter of the one option that has a look which all the others lack."""
        lone = [
            letter
            for letter, look in zip(LETTERS, self.looks, strict=False)
            if any(sum(setting in other for other in self.looks) == 1 for setting in look)
        ]
        return lone[0] if len(lone) == 1 else ""


def options_in(body: Any, lists: Lists) -> list[Options]:
    """Each run of lettered options in a document, in order."""
    found: list[Options] = []
    seen = ""
    for paragraph in body.iter("{*}p"):
        characters = [(character, _Look()) for character in f"{lists.label(paragraph)} "] + list(_characters(paragraph))
        text = "".join(character for character, _ in characters)
        labels = list(_OPTION_LABEL.finditer(text))
        for label, following in pairwise([*labels, None]):
            assert label is not None
            place, end = LETTERS.index(label[1].upper()), following.start() if following else len(text)
            if place == 0:
                found.append(Options((seen + _bare(text[: label.start()]))[-_STEM_END:]))
            if found and place == len(found[-1].looks):
                of_label = {f"label {setting}" for setting in characters[label.start(1)][1]}
                found[-1].looks.append(_shared_look(characters[label.end() : end]) | of_label)
        seen = (seen + _bare(text))[-_STEM_END:]
    return found


def with_emphasised_keys(items: Sequence[Item], options: Sequence[Options]) -> list[Item]:
    """The items, where each that has no key takes the letter of its option that stands out."""
    keyed, start = [], 0
    for item in items:
        stem, count = _stem_and_count(item)
        places = range(start, len(options) if count else 0)
        place = next((at for at in places if options[at].before.endswith(stem)), None)
        key = ""
        if place is not None:
            start, key = place + 1, options[place].key if len(options[place].looks) == count else ""
        keyed.append(replace(item, key=item.key or key))
    return keyed


def _stem_and_count(item: Item) -> tuple[str, int]:
    """The end of an item's question, and the number of its options."""
    if item.options or len(item.text) > MAX_CHARACTERS:
        return _bare(item.text)[-_STEM_END:], len(item.options)
    layout = lay_out(item.text)
    return _bare(item.text[: layout.options_start])[-_STEM_END:], len(layout.options)


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text))


def _characters(paragraph: Any) -> Iterator[tuple[str, _Look]]:
    for run in paragraph.iter("{*}r"):
        look = _Look(_settings(run))
        for child in run:
            name = local_name(child)
            text = (child.text or "") if name == "t" else " " if name in ("tab", "br", "cr") else ""
            yield from ((character, look) for character in text)


def _settings(run: Any) -> Iterator[str]:
    for element in run.iterfind("{*}rPr/*"):
        name = local_name(element)
        if name in _SETTINGS and (value := attribute(element, _SETTINGS[name])) not in _PLAIN:
            yield name if name == "b" else f"{name} {value}"


def _shared_look(characters: Sequence[tuple[str, _Look]]) -> _Look:
    looks = [look for character, look in characters if character not in " \xa0.,;"]
    return _Look.intersection(*looks) if looks else _Look()
