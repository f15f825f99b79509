"""The sentence that answers the question, in the question's own words where that is safe."""

import re

from wordsums.english.grammar import HELPERS, PREPOSITIONS, is_plural
from wordsums.english.inflecting import third_person
from wordsums.english.tenses import is_past_form, pasts
from wordsums.expression import Answer
from wordsums.solving.working.board import capital, in_prose
from wordsums.solving.working.story import Story
from wordsums.solving.working.wording.filling import filled_frame
from wordsums.solving.working.wording.frames import frame
from wordsums.solving.working.wording.questions import NAMED, SOMEONE, Question, asking

_POLAR = re.compile(
    rf"(?P<helper>{HELPERS}) (?P<subject>{SOMEONE}|there|\W?\d[\d,./]*(?= an? | enough | prime| divisible)"
    r"|(?:the|his|her|their|each|every) [a-z]+(?= (?:have|get|be|fit|last|enough|make|hold|cost)\b))"
    r"(?P<rest> (?!and |of )[a-z].*)"
)
_WHICH = re.compile(
    r"(?:who|which(?: of (?:these|the following)(?: (?!is|has|was)[a-z]+s)?| (?!is |has |was |had |holds |costs )"
    r"[a-z]+)?)(?P<rest> (?P<verb>[a-z]+) [\w %/-]+?)(?:[,:] .*)?"
)
_BLANK = re.compile(r"(?P<before>[^_]*?)_{2,}(?P<after>[^_?]*)")


def sentence(story: Story, answer: Answer, written: str, option: str | None) -> str:
    """The last line of the working."""
    question, written = asking(story.asked.question), re.sub(r"(?<![\w])-(?=\W?\d)", "−", written)
    if answer.kind == "yes_no":
        truth = "true" if answer.words == "yes" else "false"
        polar = _polar(question, answer) or f"the answer is {answer.words}"
        statement = f"the statement is {truth}" if story.says("true or false") else polar
    elif written in ("<", ">", "="):
        statement = f"the sign {written} fits"
    elif answer.kind == "list" and len(answer.numbers) == 2 and not story.says("order|arrange|sort"):
        statement = f"the answers are {in_prose(re.split('[,;] ', written))}"
    else:
        article = "the " if answer.kind == "choice" and f" the {written}" in story.text and written.islower() else ""
        statement = _statement(question, story, answer, written) or f"the answer is {article}{written}"
    text = statement if statement.startswith(written) else capital(statement)
    return f"{text} (option {option})." if option else text.removesuffix(".") + "."


def _polar(question: Question, answer: Answer) -> str | None:
    """Turn "Does she have enough money"."""
    match = _POLAR.fullmatch(question.clause)
    if not match or not question.is_plain or re.search(r"\b(?:any|ever|still|right|correct|at least)\b", match["rest"]):
        return None
    helper, subject, rest = match["helper"], match["subject"], match["rest"] + question.ending
    verb = rest.split()[0]
    if (helper.startswith("ha") and not is_past_form(verb)) or (
        answer.words == "no" and re.match("each|every", subject)
    ):
        return None
    if answer.words == "no":
        return f"no, {subject} {'cannot' if helper == 'can' else f'{helper} not'}{rest}"
    if helper.startswith("d") and verb in pasts():
        inflected = {"do": verb, "does": third_person(verb), "did": pasts()[verb]}[helper]
        return f"yes, {subject} {inflected}{rest.removeprefix(f' {verb}')}"
    return f"yes, {subject} {helper}{rest}"


def _statement(question: Question, story: Story, answer: Answer, written: str) -> str | None:
    if story.asked.question and "?" in story.text.rpartition(story.asked.question)[2]:  # as in "And in a week?"
        return None
    if filled := _filled(story, answer, written):
        return filled
    if chosen := _chosen(question.clause, answer, written):
        return question.lead + chosen + question.ending
    unit = story.asked.unit
    clause = re.sub(r" in [a-z]+ per [a-z]+$", "", question.clause.removesuffix(f" in {unit}")).removesuffix(",")
    question = question._replace(clause=clause)
    if answer.kind == "quotient_remainder" or not question.is_plain:
        return None
    if question.is_rough and not written.startswith("about"):
        written = f"about {written}"
    statement = _named(question.clause, unit, answer, written)
    if statement is None and (own := frame(question.clause)):
        statement = filled_frame(own, story, answer, written)
    return statement and question.lead + statement + question.ending


def _filled(story: Story, answer: Answer, written: str) -> str | None:
    """A sentence with a blank, or one that stops at its verb, with the answer put in."""
    question = (story.asked.question or "").rstrip(".: ")
    match = _BLANK.fullmatch(f"{question} ___" if re.fullmatch(r"The .* (?:is|was)", question) else question)
    if (
        not match
        or answer.kind == "list"
        or not re.search(r"[a-z]{2} [a-z]{2}| = ", question)
        or re.search("[?:] ", question)
    ):
        return None
    before, after = match.group("before", "after")
    has_unit = re.match(rf" ?(?!(?:{PREPOSITIONS})\b)[a-zA-Z%°]", after) or re.search(r"(?:[$£€₹]|Rs\.?) ?$", before)
    digits = re.fullmatch(r"\D*?(−?\d[\d,./ :]*?)\D*", written) if has_unit or "=" in question else None
    is_in_two_units = has_unit and not digits
    return None if is_in_two_units or "about" in written else before + (digits[1] if digits else written) + after


def _chosen(clause: str, answer: Answer, written: str) -> str | None:
    """Turn "Who ate more" and "Which of these is prime"."""
    match = _WHICH.fullmatch(clause)
    is_name = answer.kind == "choice" and written[0].isupper()
    if not match or " or " in match["rest"] or not (is_name or (answer.kind == "number" and " of " in clause[:9])):
        return None
    verb = match["verb"]
    is_inverted = re.match(r" \w+ (?:he|she|they|it|you|[A-Z])| (?:do|did|will|should|can)\w* the", match["rest"])
    is_verb = clause.startswith("who ") or verb in ("is", "was", "has", "had", "holds", "costs") or is_past_form(verb)
    return written + match["rest"] if is_verb and not is_inverted else None


def _named(clause: str, unit: str | None, answer: Answer, written: str) -> str | None:
    """Turn "What is the total cost"."""
    named = NAMED.fullmatch(clause)
    if not named or re.search(rf" (?:worth\b.*|{PREPOSITIONS}|of)$", clause):
        return None
    name, verb = named["name"], named["verb"]
    if answer.kind == "list" and verb not in ("are", "were") and (verb or not any(map(is_plural, name.split()))):
        return None
    if "number of" in name and unit and unit in name:
        written = written.removesuffix(f" {unit}")
    is_clause = re.search(r" (?:is|was|will)\b", name) and not re.search(r"\b(?:that|probability|chance)\b", name)
    is_many = answer.kind == "list" or re.fullmatch(r".*(?:earnings|savings|wages|takings)(?: in .*)?", name)
    written = in_prose(re.split("[,;] ", written)) if answer.kind == "list" else written
    return None if is_clause else f"{name} {verb or ('are' if is_many else 'is')} {written}"
