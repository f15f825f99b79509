"""What an item's key states, by itself or by the option that it names, and how that fits our answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordsums.classroom.checking.choices import Numbering, named_by_key
from wordsums.files.banks.item import LETTERS, Item
from wordsums.solving.comparing import Fit, Match, Target, compare
from wordsums.solving.comparing.match import DIFFERS, SAME, best, doubt
from wordsums.solving.comparing.options import is_none_of_these, match_option, right_options
from wordsums.text.stated.statement import read_statement

_LONGEST_SHOWN = 60


@dataclass(frozen=True, slots=True)
class KeyMatch:
    """A key's fit to an answer."""

    match: Match
    stated: str
    """What the key states, such as `£60` or `option B (39)`."""
    note: str = ""
    """A sentence on the item's options or its other keys."""


def match_key(item: Item, target: Target, numbering: Numbering | None = None) -> KeyMatch:
    """The fit of the key of an item whose options are apart from its text."""
    if item.options and item.key.strip():
        return _by_option(item, target, numbering)
    keys = [item.key, *item.other_keys]
    matches = [_by_value(key, item, target) for key in keys]
    match = best(matches)
    wrong = [key for key, own in zip(keys, matches, strict=True) if own.fit == Fit.DIFFERS]
    if match.fit and wrong:
        return KeyMatch(DIFFERS, short(wrong[0]), "It is one of several answers that earn full credit.")
    stated = short(keys[matches.index(match)])
    is_sentence = stated[:1].isalpha() and stated.count(" ") > 2
    return KeyMatch(match, f'"{stated}"' if is_sentence else stated)


def short(text: str) -> str:
    """A text on one line, cut to a length that suits a message."""
    text = " ".join(text.split()).rstrip(".")
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."


def _by_value(key: str, item: Item, target: Target) -> Match:
    statement = read_statement(key, decimal_comma=item.decimal_comma)
    if item.tolerance:
        amounts = tuple(replace(amount, tolerance=item.tolerance) for amount in statement.amounts)
        statement = replace(statement, amounts=amounts)
    return compare(statement, target)


def _by_option(item: Item, target: Target, numbering: Numbering | None) -> KeyMatch:
    matches = [match_option(option, target, decimal_comma=item.decimal_comma) for option in item.options]
    right = right_options(item.options, matches)
    is_open = any(match.fit == Fit.DOUBTFUL for match in matches)
    note = f"The right option is {_options(right, item)}." if right else "" if is_open else "No option is right."
    choice = named_by_key(item, numbering)
    if not choice.places:
        return _stray(item, target, note, has_right_option=bool(right) or is_open)
    stated = f"option {_options(choice.places, item, ' or ' if choice.is_ambiguous else ' and ')}"
    wrong = [place for place in choice.places if place not in right]
    if not wrong:
        also = f"More than one option is right: {_options(right, item)}." if len(right) > len(choice.places) else ""
        own = matches[choice.places[0]]
        return KeyMatch(own if own.fits else SAME, stated, also)
    if choice.is_ambiguous and len(wrong) < len(choice.places):
        return KeyMatch(doubt("unread", f"is ambiguous: it could mean {stated}."), stated)
    keyed = matches[wrong[0]]
    if not right and is_none_of_these(item.options[wrong[0]]):
        return KeyMatch(doubt("unread", f"is {stated}, and we cannot rule out the other options."), stated)
    if keyed.fit == Fit.DOUBTFUL and (not right or keyed.gap == "unread"):
        return KeyMatch(replace(keyed, remark=f"is {stated}, which {keyed.remark}"), stated)
    return KeyMatch(DIFFERS if keyed.fit else keyed, f"option {_options(wrong, item)}", note)


def _stray(item: Item, target: Target, note: str, *, has_right_option: bool) -> KeyMatch:
    """A key that names no option may still be the answer."""
    match, stated = _by_value(item.key, item, target), short(item.key)
    if match.gap == "unread":
        return KeyMatch(doubt("unread", f"{stated} names none of the options."), stated)
    if match.fits and not has_right_option:
        return KeyMatch(DIFFERS, f"{stated}, which no option gives", note)
    return KeyMatch(match, stated, "" if match.fit else note)


def _options(places: Sequence[int], item: Item, joint: str = " and ") -> str:
    return joint.join(f"{LETTERS[place]} ({short(item.options[place])})" for place in places)
