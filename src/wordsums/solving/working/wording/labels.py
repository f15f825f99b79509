"""What a step finds, in the text's words. A step has no label unless the text leaves no doubt of it."""

import re
from collections.abc import Sequence

from wordsums.english.grammar import verbs
from wordsums.english.inflecting import singular
from wordsums.solving.working.board import Board, capital, in_prose
from wordsums.solving.working.story import Amount, Story
from wordsums.text import Quantity
from wordsums.text.measuring import Measure
from wordsums.units.table import CENTS, MONEY, YEARS

_NAME = r"(?!(?:The|That|This|There|He|She|It|They|If|In|On|Her|His|Each|Then|How|What|One|An?|We|You)\b)[A-Z][^\W\d_]+"
_SUBJECT = re.compile(rf"(?:^|\b(?:and|but|while) |, )({_NAME}) (?:[a-z]+ ){{1,2}}\W?$")
_COMPARISON = re.compile(
    r"(?: [a-z]+)?? (?:(?P<more>more|older|taller|longer|heavier|farther|further)"
    r"|(?P<less>fewer|less|younger|shorter|lighter))(?: [a-z]+){0,2} than "
    rf"(?P<other>{_NAME}(?![\w']| [A-Z]| and ))?"
)
_TIMES = re.compile(rf"(?: times)? as [a-z]+(?: [a-z]+){{0,2}} as (?P<other>{_NAME}(?![\w']| [A-Z]| and ))?")
_BUYING = r"costs?|buys?|bought|prices?|spends?|spent"
_EARNING = r"earn\w*|sells?|sold|sav\w+|paid|profit|los[est]+|gain\w*|depreciat\w+|worth"
_GAINS = {"find": "finding", "get": "getting", "receive": "receiving", "buy": "buying", "win": "winning"}
_GAINS |= {"earn": "earning", "pick": "picking", "collect": "collecting", "bake": "baking"}
_LOSSES = {"sell": "selling", "eat": "eating", "lose": "losing", "spend": "spending", "give": "giving away"}
_LOSSES |= {"use": "using", "pay": "paying", "donate": "donating", "remove": "removing", "withdraw": "withdrawing"}
_DEED = re.compile(r"([a-z]+)(?: away| up)?(?: another)? \W?$")
_CHARGES = "discount|tax|tip|commission|VAT|GST|profit|increase|deposit|interest"
_CHARGE = re.compile(rf"(?:%| per ?cent) (?:[a-z]+ )??({_CHARGES}|off)\b")
_CHARGE_BEFORE = re.compile(rf"\b({_CHARGES})(?: rate)? (?:of|is|at) $")
_ANGLE_FACTS = (
    (180, "triangle", "The angles of a triangle add up to 180°"),
    (180, "straight", "The angles on a straight line add up to 180°"),
    (180, r"supplement\w*", "Supplementary angles add up to 180°"),
    (90, r"complement\w*", "Complementary angles add up to 90°"),
    (90, r"right[ -]angle\w*|perpendicular", "A right angle is 90°"),
    (360, "quadrilateral", "The angles of a quadrilateral add up to 360°"),
    (360, "point|turn", "A full turn is 360°"),
)
_MOST_NAMED = 3


def compared(operator: str, change: Quantity, story: Story) -> tuple[str | None, str | None]:
    """Who is found from whom by an operator and the number of a sentence such as "Ann has 6 more than Bob"."""
    before, after = story.around(change)
    comparison = (_COMPARISON if operator in "+-" else _TIMES).match(after)
    if comparison is None or after.endswith("?"):
        return None, None
    subject = found[1] if (found := _SUBJECT.search(before)) else None
    is_forward = operator == ("*" if operator in "*/" else "+" if comparison["more"] else "-")
    return (subject, comparison["other"]) if is_forward else (comparison["other"], subject)


def people(operator: str, base: Amount, change: Amount, story: Story) -> tuple[str | None, str | None]:
    """Whose amount a step finds, and from whose. Both are None unless the step begins from that person's amount."""
    quantity = story.quantity(change.source)
    if quantity is None or not story.compares:
        return None, None
    sought, known = compared(operator, quantity, story)
    own = holder(base, story) if sought else None
    is_pronoun = known is None and re.match(r"(?:He|She|That is) ", story.around(quantity)[0])
    return (sought, own) if own and own != sought and (own == known or is_pronoun) else (None, None)


def holder(amount: Amount, story: Story) -> str | None:
    """Whose an amount is, if it follows a name and a verb, or was found for someone."""
    quantity = story.quantity(amount.source)
    found = _SUBJECT.search(story.around(quantity)[0]) if quantity else None
    return found[1] if found else amount.owner


def fact(amount: Amount, story: Story) -> str | None:
    """Why a step begins from a number of degrees that the text does not give."""
    if not amount.is_constant:
        return None
    facts = [fact for size, cue, fact in _ANGLE_FACTS if amount.value == size and story.says(cue)]
    return facts[0] if len(facts) == 1 and story.says("angles?|degrees") else None


def of_event(operator: str, operands: Sequence[Amount], board: Board) -> str | None:
    """The label of a step that follows what someone does, such as "After selling 9 buns"."""
    story, (start, change, *more) = board.story, operands
    deed, first = _deed(change, story), story.quantity(start.source)
    doing = (_GAINS if operator == "+" else _LOSSES).get(deed or "")
    if not doing or more or story.compares or start.is_constant or _deed(start, story) == deed:
        return None
    is_later = first is None or all(first.start < own.start for own in [story.quantity(change.source)] if own)
    is_spending = deed in ("buy", "get", "pick") and change.measure.unit in (MONEY, CENTS)
    is_backwards = story.asks("at first|start\\w*|beg[ia]n\\w*|before|originally|discount|sav\\w+") or story.says(
        "some|difference"
    )
    return f"After {doing} {board.full(change)}" if is_later and not (is_spending or is_backwards) else None


def _deed(amount: Amount, story: Story) -> str | None:
    quantity = story.quantity(amount.source)
    found = _DEED.search(story.around(quantity)[0][-30:]) if quantity and not quantity.measure.per else None
    return verbs()[found[1]].base if found and found[1] in verbs() else None


def of_sum(terms: Sequence[Amount], result: Measure, story: Story, *, is_term: bool) -> str | None:
    """The label of a sum that is surely a total. `is_term` if it is neither scaled nor last."""
    if story.compares or any(term.is_constant or term.value < 0 for term in terms):
        return None
    nouns = [term.measure.noun or "" for term in terms]
    if all(nouns) and len(set(nouns)) == len(nouns) <= _MOST_NAMED and all(term.source for term in terms):
        return capital(in_prose(nouns))
    is_spending = result.unit in (MONEY, CENTS) and story.says(_BUYING) and story.asks("change")
    if is_spending and not story.says("notes|bills|coins"):
        return "Total cost"
    return "Total" if is_term and all(term.source for term in terms) and not story.says("more|older|later") else None


def of_product(left: Amount, right: Amount, result: Measure, board: Board, *, is_factor: bool) -> str | None:
    """The label of an area, a volume, or so many equal groups."""
    story, unit = board.story, result.unit
    if unit and unit.measure in ("area", "volume") and all(_is_extent(side) for side in (left, right)):
        is_plain = not story.says(r"triang\w+|trapez\w+|circ\w+|radius|diameter|rhombus|kite|cylinder|cone|pyramid")
        return capital(unit.measure) if is_plain and story.says(unit.measure) else None
    for groups, each in ((left, right), (right, left)):
        is_each = (each.measure.unit, each.measure.noun) == (unit, result.noun) and (unit or result.noun)
        if not is_each or not story.quantity(groups.source) or not (groups.measure.noun or groups.measure.unit):
            continue
        is_sure = story.is_group(groups) or (each.measure.per and each.measure.per == groups.measure.unit)
        is_doubtful = is_factor or groups.measure.unit or unit not in (MONEY, CENTS)
        if groups.measure.per or groups.measure == result or (is_doubtful and not is_sure):
            continue
        if unit in (MONEY, CENTS) and each.source and story.says(_BUYING) and not story.says(_EARNING):
            return f"Cost for {board.full(groups)}"
        return f"{capital(result.noun)} for {board.full(groups)}" if result.noun else f"For {board.full(groups)}"
    return None


def _is_extent(side: Amount) -> bool:
    return side.measure.unit is not None and side.measure.unit.measure in ("length", "area") and not side.measure.per


def of_quotient(divisor: Amount, result: Measure, board: Board) -> str | None:
    """The label of a rate that a division finds."""
    if not result.per or result.per != divisor.measure.unit:
        return None
    return (
        "Speed"
        if result.unit and result.unit.measure == "length" and board.story.says("speed")
        else of_one(divisor, board)
    )


def of_percentage(rate: Amount, story: Story) -> str | None:
    """What the text calls a percentage, such as a discount or a tax."""
    quantity = story.quantity(rate.source)
    before, after = story.around(quantity) if quantity else ("", "")
    found = _CHARGE.match(after) or _CHARGE_BEFORE.search(before[-30:])
    if found and found[1] == "interest":
        return "Interest for 1 year" if quantity and quantity.measure.per == YEARS else None
    return found and capital(found[1].replace("off", "discount"))


def of_one(count: Amount, board: Board) -> str | None:
    """The label of a share for one of the things that an amount counts."""
    if count.measure.per or not (count.measure.noun or count.measure.unit):
        return None
    if count.measure.noun:
        return f"For 1 {singular(count.measure.noun)}"
    return f"For {board.full(Amount(count.value / count.value, count.measure))}"
