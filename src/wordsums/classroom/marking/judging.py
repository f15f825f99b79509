"""The mark that a response earns against one answer. It is stricter than the check of a key."""

import re
from dataclasses import replace
from itertools import pairwise

from wordsums.classroom.marking.diagnosing import Diagnoser
from wordsums.classroom.marking.marked import Marked, right, unmarked, wrong
from wordsums.classroom.marking.mistakes import Mistake
from wordsums.english.grammar import DETERMINERS, HELPERS, is_plural, words
from wordsums.errors import EquationError
from wordsums.expression import Number, Operation, evaluate, walk
from wordsums.expression.numerals import decimal_places
from wordsums.solving.comparing import Fit, Match, Target, compare
from wordsums.solving.comparing.match import SAME, Gap
from wordsums.text.stated.lines import Line, lines_of
from wordsums.text.stated.statement import DATE, Statement, read_statement
from wordsums.text.stated.sums import sides_of
from wordsums.units.table import DEGREES

_GIVES_UP = re.compile(
    r"\W*(?:(?:i )?(?:do ?n[o']?t|dont) (?:know|get it|understand)|(?:i'?m )?stuck|help"
    r"|idk|dunno|no idea|not sure|pass|skip(?:ped)?)?\W*",
    re.I,
)
_CONCLUDES = re.compile(
    r"(?P<working>.*\d.*? (?:is|are|was|equals|makes|gives|leaves|(?:up|down) to|(?:he|she|they|it) [a-z]+)) "
    r"(?P<amount>\W?\d[\d.,/]*\D*)",
    re.IGNORECASE,
)
_IS_LABELLED = re.compile(r"\W*(?:(?:the |my |final )?ans(?:wer)?)\b", re.IGNORECASE)
_NOT_NAMES = f"how|what|find|if|there|he|she|they|it|{DETERMINERS}|{HELPERS}".split("|")
_FAULTS: dict[Gap | None, Mistake] = {
    "unit": "wrong_unit",
    "no_unit": "wrong_unit",
    "noun": "wrong_unit",
    "other_unit": "unit_not_converted",
    "form": "wrong_form",
    "rounding": "rounding",
    "remainder": "remainder",
}


def judge(response: str, target: Target, diagnoser: Diagnoser) -> Marked:
    """Mark a response by its final answer, and look through its working for the first line that is wrong."""
    if _GIVES_UP.fullmatch(response) and not re.search("[<=>]", response):
        return wrong("no_answer")
    response = re.sub(r"^\s*=(?=.*=)", "", response)
    if target.unit == DEGREES:  # or the C of "7C" would be cents
        response = re.sub(r"(?<=\d) ?([CFcf])\b", lambda scale: f"°{scale[1].upper()}", response)
    lines = lines_of(response)
    answer, match = _final_answer(response, lines, target)
    if not match.fits and lines and _works_back(lines[-1], target):
        others = _final_answer(response, lines[:-1], target) if len(lines) > 1 else None
        answer, match = others if others and not lines[-2].calculation else (answer, SAME)
    if not match.fits and (checked := _before_check(lines, target)):
        answer, match = checked
    if _is_right(match, target):
        false = next((place for place, line in enumerate(lines) if not line.is_true), None)
        return right() if false is None else right(false + 1, lines[false].text)
    if match.gap == "unread" and answer.fault != DATE and (unfinished := _unfinished(answer, target)):
        return unfinished
    if target.answer.kind == "time" and re.fullmatch(r"\D*\d\d?[:.][6-9]\d\D*", answer.text):  # 3:75 for 4:15
        return wrong("unit_not_converted")
    if not _is_wrong(answer, match, target):
        return unmarked(match.sentence("The response"))
    fault = "wrong_unit" if match.gap == "unknown_unit" else _FAULTS.get(match.gap)
    mistake, place = diagnoser.diagnose(answer, lines, fault)
    return wrong(mistake) if place is None else wrong(mistake, place + 1, lines[place].text)


def _final_answer(response: str, lines: list[Line], target: Target) -> tuple[Statement, Match]:
    """The line that says "answer", or else the last that can be read. An answer may also head its working."""
    own = [line for line in lines if not line.is_aside] or lines
    texts = [line.text for line in reversed(own) if _IS_LABELLED.match(line.text)]
    if target.answer.kind == "list" and not any(line.calculation for line in lines):
        texts.append(", ".join(line.text.rstrip(",") for line in own))
    is_headed = len(own) > 1 and "=" not in own[0].text and all(line.calculation for line in own[1:])
    if is_headed and compare(read_statement(own[0].text), target).fits:
        texts.append(own[0].text)
    for text in [*texts, *(line.text for line in reversed(own)), response]:
        statement = read_statement(text)
        match = compare(statement, target)
        if match.gap != "unread" or (target.answer.numbers and re.search(r"\d", text)):
            break
    if clause := _asked_clause(own, target) or (match.gap == "unread" and own and _conclusion(own[-1], target)):
        return read_statement(clause), compare(read_statement(clause), target)
    if match.gap == "unread" and len(own) > 1 and (whole := compare(read_statement(response), target)).fits:
        return read_statement(response), whole
    return statement, match


def _conclusion(line: Line, target: Target) -> str | None:
    """The amount that ends a line of working with words, as in "7 x 9 = 63 he saves $63" and "48 - 9 is 39"."""
    found = _CONCLUDES.fullmatch(line.text)
    if not found or re.search(r"\b(?:or|not|than|left over)\b|\d\D* and \D*\d", found["working"].rpartition("=")[2]):
        return None
    is_worked = re.search(r"\d ?[-+×x*/÷] ?\W?\d", found["working"])
    return found["amount"] if is_worked or compare(read_statement(found["amount"]), target).fits else None


def _asked_clause(lines: list[Line], target: Target) -> str | None:
    """Of results for several people or things, as in "Tia 20, Max 25", the one that the question is about."""
    if target.answer.number is None or not lines or lines[-1].calculation:
        return None
    question = words((target.wording.asked.question or "").rpartition(", ")[2])
    names = {name.lower() for name in re.findall(r"[A-Z][a-z]+", target.text) if name.lower() not in _NOT_NAMES}
    things = {word for word in target.wording.words if is_plural(word)}
    clauses = [clause for line in lines[-2:] for clause in re.split(r", | and ", line.text) if re.search(r"\d", clause)]
    for subjects in (names, things):
        own = [subjects.intersection(words(clause)) for clause in clauses]
        asked = [clause for clause, told in zip(clauses, own, strict=True) if told.intersection(question)]
        if len(asked) == 1 < len(clauses) and all(own) and len(subjects.intersection(question)) == 1:
            return asked[0]
    return None


def _works_back(line: Line, target: Target) -> bool:
    """Whether a line leads from our answer back to a number of the problem, as `16 + 29 = 45` does for 45 - 16."""
    given = target.wording.values
    numbers = {node.value for node in walk(line.calculation) if isinstance(node, Number)} if line.calculation else set()
    return line.is_true and line.value in given and numbers - given == {target.answer.number}


def _before_check(lines: list[Line], target: Target) -> tuple[Statement, Match] | None:
    """Our answer in an earlier line, if only true lines follow it and they end at a number of the problem."""
    if not lines or lines[-1].value not in target.wording.values:
        return None
    for line, following in reversed(list(pairwise(lines))):
        if not (following.calculation and following.is_true):
            return None
        if (match := compare(statement := read_statement(line.text), target)).fits:
            return statement, match
    return None


def _is_right(match: Match, target: Target) -> bool:
    """A word that we do not know costs no mark, and a bare division may end in a remainder."""
    is_bare_division = target.division and target.division[0] == "/" and not target.unit_name
    if match.fits:
        return match.gap is None or (match.gap == "remainder" and bool(is_bare_division))
    return match.gap == "word"


def _is_wrong(answer: Statement, match: Match, target: Target) -> bool:
    """Teachers differ on how roughly an endless decimal may be given, and on the sign of a loss."""
    if match.gap == "rounding" and target.answer.number is not None:
        is_endless = decimal_places(target.answer.number) is None and not target.wording.asked.wants_fraction
        return not (is_endless and any(amount.places for amount in answer.amounts))
    if match.gap == "sign":
        return target.unit == DEGREES
    named = target.wording.asked.named
    if match.gap == "unknown_unit" and named and named.noun:  # "8 ml" for a number of 250 ml glasses
        return True
    return match.fit == Fit.DIFFERS or match.gap in _FAULTS


def _unfinished(answer: Statement, target: Target) -> Marked | None:
    """The mark for a calculation that was set up and not worked out."""
    sides = sides_of(answer.text.rstrip("=? "))
    if len(sides) != 1 or not isinstance(sides[0], Operation) or target.answer.number is None:
        return None
    try:
        is_apt = evaluate(sides[0]) == target.answer.number
    except EquationError:
        return None
    if is_apt and re.search(r"\b(?:expression|number sentence|calculation)\b", target.wording.question):
        return right()
    return replace(wrong("step_left_out" if is_apt else None), note="The calculation is not worked out.")
