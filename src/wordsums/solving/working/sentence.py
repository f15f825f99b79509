"""The sentence that answers the question, in the question's own words where that is safe."""

import re

from wordsums.english.grammar import LINKS
from wordsums.expression import Answer
from wordsums.solving.working.board import capital, in_prose
from wordsums.solving.working.questions import SUBJECT, Frame, frame
from wordsums.solving.working.story import Story

_NAMED = re.compile(
    r"(?:what (?P<verb>is|was|are|were)|find|calculate|work out|determine) "
    r"(?P<name>(?:the|his|her|their|its|[A-Z][\w. ]+'s) .+)"
)
_MEASURED = re.compile(
    rf"how (?P<size>old|tall|long|wide|deep|high) (?P<verb>is|was) (?P<subject>{SUBJECT})(?P<now> now)?"
)
_UNSAFE = re.compile(
    rf"[,;:()_?=]|\b(?:{LINKS}|how|what|nearest|estimate|about|least|most|and (?:the|its)|I|my|me|these|this number)\b"
)
_IN_FORM = re.compile(r"\b(?:as|in|to) (?:an? )?(?:\w+ )?(?:form|terms|fraction|decimal|percent\w*|number|places?)$")
_MORE = re.compile(r"\b(?:more|fewer|less|extra|longer|farther|further)\b")
_LEAD_IN = re.compile(r"^.*, (?=how |what |find )", re.IGNORECASE)


def sentence(story: Story, answer: Answer, written: str, option: str | None) -> str:
    """The last line of the working."""
    question = _question(story)
    if answer.kind == "yes_no":
        truth = "true" if answer.words == "yes" else "false"
        statement = f"the statement is {truth}" if story.says("true or false") else f"the answer is {answer.words}"
    elif answer.kind == "list" and story.asks("and|each|numbers|both") and not story.asks("order|arrange|sort|list"):
        statement = f"the answers are {in_prose(written.split(', '))}"
    elif (
        answer.kind == "choice"
        and re.fullmatch(r"who [\w ]+", question)
        and written[0].isupper()
        and " or " not in question
    ):
        statement = written + question.removeprefix("who")
    else:
        statement = _statement(question, story, answer, written) or f"the answer is {written}"
    text = statement if statement.startswith(written) and answer.kind != "choice" else capital(statement)
    return f"{text} (option {option})." if option else text.removesuffix(".") + "."


def unknown_in_words(story: Story) -> str:
    """What `x` stands for."""
    question = _question(story)
    if _is_plain(question):
        if named := _NAMED.fullmatch(question):
            return named["name"]
        if (measured := _MEASURED.fullmatch(question)) and measured["size"] == "old":
            return (
                f"the age of {measured['subject']}{measured['now'] or ''}"
                if measured["subject"][0].isupper()
                else "the age"
            )
        own = frame(question)
        if own and own.asking == "how many" and own.things and not _MORE.search(own.things):
            clause = own.after if own.before.startswith("there") else f" that {own.before.strip()}{own.after}"
            return f"the number{'' if own.things.startswith(' of') else ' of'}{own.things}{clause}".replace("  ", " ")
    noun = story.asked.unit if question.startswith(("how many", "in how many", "after how many")) else None
    return f"the number of {noun} that we want to find" if noun else "the number that we want to find"


def _question(story: Story) -> str:
    """The question without its lead-in or its closing mark, and with a small first letter."""
    question = _LEAD_IN.sub("", story.asked.question or "").rstrip("?. ")
    return question[:1].lower() + question[1:]


def _is_plain(question: str) -> bool:
    return not _UNSAFE.search(question.removeprefix("at ").partition(" ")[2]) and not _IN_FORM.search(question)


def _statement(question: str, story: Story, answer: Answer, written: str) -> str | None:
    if answer.kind not in ("number", "ratio", "time") or not _is_plain(question):
        return None
    unit = story.asked.unit
    question = question.removesuffix(f" in {unit}")
    if named := _NAMED.fullmatch(question):
        name = named["name"]
        if "number of" in name and unit and unit in name:
            written = written.removesuffix(f" {unit}")
        is_clause = re.search(r" (?:is|was|will)\b", name) and not re.search(r"\b(?:that|probability|chance)\b", name)
        return None if is_clause else f"{name} {named['verb'] or 'is'} {written}"
    own = frame(question)
    if own and (answer.kind == "time") == own.asking.endswith(("time", "when")) and answer.kind != "ratio":
        is_odd = answer.number is not None and (answer.number <= 0 or (answer.number == 1 and own.asking == "how many"))
        amount = None if is_odd else _amount(own, story, written)
        return amount and own.before + amount + own.after
    measured = _MEASURED.fullmatch(question)
    if measured and answer.kind == "number":
        size = f" {measured['size']}" if written[-1].isalpha() else ""
        return f"{measured['subject']} {measured['verb']} {written}{size}{measured['now'] or ''}"
    return None


def _amount(own: Frame, story: Story, written: str) -> str | None:
    """The answer with the words of the question that say what it counts."""
    things = own.things
    if own.asking == "how many":
        number = re.match(r"[\d,./ ]*\d", written)
        return number[0] + things if number and things and not story.asked.larger else written
    if own.asking.startswith(("what fraction", "what percent")):
        return written + things if own.asking == "what fraction" or written.endswith("%") else None
    if own.asking != "how much":
        return None if things else written
    more = found[0] if (found := _MORE.search(things)) else ""
    stuff = things.replace(f" {more}", "", 1) if more else things
    if stuff in ("", " money", " time"):
        return f"{written} {more}".rstrip()
    if more or not re.fullmatch(r" (?!\w+er$)[a-z]+| (?:water|butter|paper|fertili[sz]er)", stuff):
        return f"{written} {more}{stuff}" if more and written[-1].isalpha() else None
    return f"{written} {'of' if written[-1].isalpha() and stuff != ' change' else 'in'}{stuff}"
