"""The sentence that answers the question, in the question's own words where that is safe."""

import re

from wordsums.expression import Answer
from wordsums.solving.working.board import capital
from wordsums.solving.working.story import Story
from wordsums.solving.working.wording.questions import MEASURED, NAMED, SUBJECT, Frame, asking, frame, is_plain

_MORE = re.compile(r"\b(?:more|fewer|less|extra|longer|farther|further)\b")
_COMPARED = re.compile(
    rf"how much (?P<more>[a-z]+er|more expensive) (?P<verb>is|was) (?P<subject>{SUBJECT}) (?P<than>than .+)"
)


def sentence(story: Story, answer: Answer, written: str, option: str | None) -> str:
    """The last line of the working."""
    question = asking(story.asked.question)
    if answer.kind == "yes_no":
        truth = "true" if answer.words == "yes" else "false"
        statement = f"the statement is {truth}" if story.says("true or false") else f"the answer is {answer.words}"
    elif written in ("<", ">", "="):
        statement = f"the sign {written} fits"
    elif answer.kind == "list" and len(answer.numbers) == 2 and not story.says("order|arrange|sort"):
        statement = f"the answers are {written.replace(', ', ' and ')}"
    elif answer.kind == "choice" and written[0].isupper() and re.fullmatch(r"who (?!.* or )[\w ]+", question):
        statement = written + question.removeprefix("who")
    else:
        statement = _statement(question, story, answer, written) or f"the answer is {written}"
    text = statement if statement.startswith(written) else capital(statement)
    return f"{text} (option {option})." if option else text.removesuffix(".") + "."


def _statement(question: str, story: Story, answer: Answer, written: str) -> str | None:
    unit = story.asked.unit
    question = question.removesuffix(f" in {unit}").removesuffix(",")
    if answer.kind not in ("number", "ratio", "time") or not is_plain(question):
        return None
    if story.asked.question and "?" in story.text.rpartition(story.asked.question)[2]:  # as in "And in a week?"
        return None
    if named := NAMED.fullmatch(question):
        name = named["name"]
        if "number of" in name and unit and unit in name:
            written = written.removesuffix(f" {unit}")
        is_clause = re.search(r" (?:is|was|will)\b", name) and not re.search(r"\b(?:that|probability|chance)\b", name)
        return None if is_clause else f"{name} {named['verb'] or 'is'} {written}"
    if answer.kind == "number" and (measured := MEASURED.fullmatch(question)):
        size = f" {measured['size']}" if written[-1].isalpha() else ""
        if not size and measured["size"] != "old":
            return None
        return f"{measured['subject']} {measured['verb']} {written}{size}{measured['now'] or ''}"
    if answer.kind == "number" and (compared := _COMPARED.fullmatch(question)):
        return f"{compared['subject']} {compared['verb']} {written} {compared['more']} {compared['than']}"
    own = frame(question)
    if own is None or answer.kind == "ratio" or (answer.kind == "time") != own.opening.endswith(("time", "when")):
        return None
    is_odd = answer.number is not None and (answer.number <= 0 or (answer.number == 1 and own.opening == "how many"))
    amount = None if is_odd else _amount(own, story, written)
    return amount and own.before + amount + own.after


def _amount(own: Frame, story: Story, written: str) -> str | None:
    """The answer with the words of the question that say what it counts."""
    things = own.things
    if own.opening == "how many":
        number = re.match(r"(?:about )?[\d,./ ]*\d", written)
        return number[0] + things if number and things and not story.asked.larger else written
    if own.opening.startswith(("what fraction", "what percent")):
        return written + things if own.opening == "what fraction" or written.endswith("%") else None
    if own.opening != "how much":
        return None if things else written
    more = found[0] if (found := _MORE.search(things)) else ""
    stuff = things.replace(f" {more}", "", 1) if more else things
    if stuff in ("", " money", " time"):
        return None if re.fullmatch(r"[\d,./ ]+", written) else f"{written} {more}".rstrip()
    if more or not re.fullmatch(r" (?!\w+er$)[a-z]+| (?:water|butter|paper|fertili[sz]er)", stuff):
        return f"{written} {more}{stuff}" if more and written[-1].isalpha() else None
    if re.fullmatch(r"[\d,./ ]+", written):
        return None
    return f"{written} {'in' if story.asked.is_money or stuff == ' change' else 'of'}{stuff}"
