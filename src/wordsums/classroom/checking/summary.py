"""What a check of a whole bank found."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from wordsums.classroom.checking.verdicts import FORMAT_VERSION, OUTCOMES, Outcome, Verdict
from wordsums.files.banks.item import Item
from wordsums.files.banks.layout import Skipped


@dataclass
class Summary:
    """What a check found."""

    counts: Counter[Outcome] = field(default_factory=Counter)
    findings: list[tuple[Item, Verdict]] = field(default_factory=list)
    """Items to look at, the likeliest errors first: disagreements, keys unlike an unsure answer, then warnings."""
    not_checked: list[Skipped] = field(default_factory=list)
    """Each sheet, section or column that was not checked, with the reason."""
    written_key: list[tuple[Item, Verdict]] = field(default_factory=list)
    """The items of a bank or a section that has no keys, in order. A verdict's `answer` is the key that we offer."""
    notes: list[str] = field(default_factory=list)
    """What was assumed in reading the bank."""

    @property
    def is_complete(self) -> bool:
        """Whether nothing that may hold questions was left unchecked."""
        return not any(skipped.may_hold_questions for skipped in self.not_checked)

    def to_json(self) -> dict[str, Any]:
        """Its JSON form."""
        counts: dict[str, int] = {outcome: self.counts[outcome] for outcome in OUTCOMES}
        return {
            "total": self.counts.total(),
            **counts,
            "findings": [_item_json(*found) for found in self.findings],
            "not_checked": [asdict(skipped) for skipped in self.not_checked],
            "written_key": [_item_json(*written) for written in self.written_key],
            "notes": self.notes,
            "format_version": FORMAT_VERSION,
        }


def _item_json(item: Item, verdict: Verdict) -> dict[str, Any]:
    where = {"place": item.place, "name": item.name, "id_number": item.id_number, "category": item.category}
    return {**where, "text": item.text, "key": item.key, **verdict.to_json()}
