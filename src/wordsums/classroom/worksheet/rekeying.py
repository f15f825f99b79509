"""A key that is put right, in the form that its bank uses. In multiple choice it must name an option."""

from dataclasses import replace

from wordsums.classroom.checking.choices import Numbering, named_by_key, separate_options
from wordsums.classroom.checking.equations import bank_solution
from wordsums.classroom.checking.verdicts import check_item
from wordsums.errors import UsageError
from wordsums.files.banks.item import LETTERS, Item
from wordsums.solving.comparing.options import is_none_of_these


def stated_key(item: Item) -> str:
    """The answer that a key gives: as typed, or the words of the one option that it names."""
    item = separate_options(item)
    if not item.options:
        return item.key
    places = named_by_key(item).places
    return item.options[places[0]] if len(places) == 1 and not is_none_of_these(item.options[places[0]]) else ""


def corrected_key(item: Item, answer: str, numbering: Numbering | None = None) -> str:
    """The key that gives an answer, which is that of the item's equation if it has one.

    Raises `UsageError` if the item has options and none of them is the answer.
    """
    options = separate_options(item).options
    if not options:
        return answer
    right = _right_option(item, answer)
    if right is None:
        raise UsageError(f"None of its options is {answer}. Correct the options in your bank.")
    letter = LETTERS[right]
    for old in named_by_key(replace(item, options=options), numbering).places:
        alike = dict(zip(_keys_for(old, options), _keys_for(right, options), strict=True)).get(item.key.strip(), letter)
        if named_by_key(replace(item, options=options, key=alike), numbering).places == (right,):
            return alike
    return letter


def _keys_for(place: int, options: tuple[str, ...]) -> list[str]:
    return [LETTERS[place], LETTERS[place].lower(), str(place + 1), str(place), options[place]]


def _right_option(item: Item, answer: str) -> int | None:
    options, own = separate_options(item).options, bank_solution(item)
    if own is None:
        return next(iter(named_by_key(Item("", answer, options), "value").places), None)
    verdicts = (check_item(replace(item, key=letter), own).verdict for letter in LETTERS[: len(options)])
    return next((place for place, verdict in enumerate(verdicts) if verdict == "agrees"), None)
