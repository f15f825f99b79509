"""The answer in the gap of a question's frame, with the words that say what it counts."""

import re

from wordsums.english.grammar import is_plural
from wordsums.english.tenses import is_past_form, pasts
from wordsums.expression import Answer
from wordsums.solving.working.story import Story
from wordsums.solving.working.wording.frames import Frame

_NUMBER = re.compile(r"(?:about )?−?[\d,./ ]*\d")
_MORE = re.compile(r" (?:more|fewer|less|extra|longer|farther|further)\b")
_DEGREE = re.compile(r" (?!(?:wat|butt|pap|fertili[sz]|pow[d]?|lumb|timb|copp)er)[a-z]+er\b.*| more expensive.*")
_SIZES = (" old", " tall", " wide", " deep", " high", " thick")


def filled_frame(own: Frame, story: Story, answer: Answer, written: str) -> str | None:
    """The statement with an answer in it, unless the answer is not of the kind that the question asks for."""
    amount = _amount(own, story, answer, written)
    return amount and _agreeing(own, answer, amount)


def _amount(own: Frame, story: Story, answer: Answer, written: str) -> str | None:
    """The answer with the words of the question that say what it counts."""
    opening, things = own.opening, own.things
    if opening.endswith(("day", "month", "year", "date")):
        return None if things or not own.before.endswith((" on ", " in ")) else written
    if opening.endswith(("time", "when")) or answer.number is None:
        return written if answer.kind == "time" and opening.endswith(("time", "when")) and not things else None
    has_unit = not _NUMBER.fullmatch(written)
    if answer.number < 0 and opening != "what":
        return None
    if opening == "how many":
        return _counted(things, story, answer, written)
    if opening.startswith(("what fr", "what pa", "what pe")):
        is_apt = written.endswith("%") if opening.startswith("what pe") else not has_unit
        return written + things if is_apt and things[:4] in ("", " of ") else None
    if opening == "how much":
        return _measured(own, story, written) if has_unit else None
    if opening == "what":
        return None if things else written
    if opening == "how":
        is_size = things in _SIZES and (has_unit or things == " old")
        return written + things * has_unit if is_size else written if things in (" big", " large", " heavy") else None
    if not has_unit or things not in ("", " apart", " away"):
        return None
    is_long = opening == "how long" and own.subject and own.subject != "it"
    return f"{written} long" if is_long else written + things


def _counted(things: str, story: Story, answer: Answer, written: str) -> str | None:
    number = _NUMBER.match(written)
    if not things or story.asked.larger:
        return written
    if not number:  # an amount of money, whose sign stands for its unit
        rest = things.replace(f" {story.asked.unit}", "", 1)
        return written + rest if not rest or _MORE.match(rest) else None
    if things[1].isdigit() or things.startswith((" dozen", " hundred", " thousand", " million")):
        return None
    if answer.number != 1 or things.startswith(" of "):
        return number[0] + things
    plural, one = f" {story.asked.unit}", written.removeprefix(number[0])
    return number[0] + things.replace(plural, one, 1) if plural in things and one else None


def _measured(own: Frame, story: Story, written: str) -> str | None:
    """An answer to "how much", with what it is an amount of."""
    things = own.things.removeprefix(" total")
    if own.subject and _DEGREE.fullmatch(things):
        return written + things
    more = found[0] if (found := _MORE.search(things)) else ""
    stuff = things.replace(more, "", 1)
    if stuff in ("", " money", " time", " cash", " weight", " distance"):
        return written + more
    if more or _DEGREE.fullmatch(stuff) or own.subject:
        return written + more + stuff if more and written[-1].isalpha() else None
    if stuff.startswith((" of ", " a ", " an ", " per ", " each ")):
        return written + stuff
    is_money = story.asked.is_money or not written.removeprefix("about ")[0].isdigit() or stuff == " change"
    return f"{written} {'in' if is_money else 'of'}{stuff}"


def _agreeing(own: Frame, answer: Answer, amount: str) -> str | None:
    """The statement, with a singular verb if its subject is one thing."""
    statement = own.before + amount + own.after
    is_subject = not own.before or own.before.startswith("there ")
    if answer.number != 1 or own.opening != "how many" or not is_subject:
        return statement
    verb = (own.before or f"it{own.after}").split()[1]
    singular = {"are": "is", "were": "was", "have": "has", "remain": "remains"}.get(verb)
    is_same = verb in ("will", "can") or (is_past_form(verb) and verb not in pasts())
    if singular and not is_plural(own.after.rpartition(" ")[2]):
        return statement.replace(f" {verb}", f" {singular}", 1)
    return statement if is_same else None
