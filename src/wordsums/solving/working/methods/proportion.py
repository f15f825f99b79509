"""The lines for percentages, fractions of an amount, ratios and the unitary method."""

from fractions import Fraction

from wordsums.expression import Answer
from wordsums.solving.working.board import Board
from wordsums.solving.working.methods.arithmetic import operate
from wordsums.solving.working.methods.goals import Goal, outcome, shown
from wordsums.solving.working.story import Amount
from wordsums.solving.working.wording import labels
from wordsums.text.measuring import UNMEASURED, Measure
from wordsums.units.table import PERCENT

_PERCENT = Measure(PERCENT, PERCENT.name)


def _part_of(board: Board, value: Fraction, whole: Amount, goal: Goal) -> Amount:
    """A part has the unit of its whole. It may count other things: "half as many cats" are not dogs."""
    is_doubtful = whole.is_obscure or (whole.measure.noun and board.story.compares)
    return outcome(board, value, None if is_doubtful else whole.measure, goal)


def _uncounted(part: Amount) -> Amount:
    """A part without its noun, since the whole of which 12 girls are a part is not of girls."""
    return part if part.measure.unit else part._replace(measure=UNMEASURED)


def percent_of(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write a percentage of an amount."""
    rate, whole = operands
    result = _part_of(board, rate.value * whole.value / 100, whole, goal)
    task = f"{board.number(rate)}% of {board.measured(whole)}"
    way = f"{board.priced(whole)} ÷ 100 × {board.number(rate)}"
    label = goal.label or labels.of_percentage(rate, board.story)
    if rate.value in (10, 20, 25, 50):
        way = f"{board.priced(whole)} ÷ {100 / rate.value}"
    board.write(f"{task} = {way} = {shown(board, result, goal)}", f"find {task}", "find the percentage", label)
    board.record("percent", operands, result.value)
    return result


def whole_from_percent(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write the whole of which a percentage is known, by way of 1%."""
    rate, part = operands
    result = _part_of(board, part.value / rate.value * 100, _uncounted(part), goal)
    board.note(f"{board.number(rate)}% is {board.measured(part)}")
    way = f"{board.priced(part)} ÷ {board.number(rate)} × 100"
    board.write(
        f"100% is {way} = {shown(board, result, goal)}", "find 1%, and then 100%", "scale up to the whole", goal.label
    )
    board.record("percent", operands, result.value)
    return result


def whole_of(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write the whole of which a fraction is known, by way of one of its parts."""
    fraction, part = operands
    top, bottom = fraction.value.as_integer_ratio()
    part = _uncounted(part)
    one = _part_of(board, part.value / top, part, Goal())
    result = _part_of(board, one.value * bottom, part, goal)
    board.note(f"{fraction.value} of the whole is {board.measured(part)}")
    if top > 1:
        division = f"{board.priced(part)} ÷ {top}"
        board.write(
            f"1/{bottom} is {division} = {board.measured(one)}", f"find 1/{bottom}: {division}", "find one part"
        )
    product = f"{board.priced(one)} × {bottom}"
    board.write(
        f"The whole is {product} = {board.full(result)}", f"find the whole: {product}", "find the whole", goal.label
    )
    board.record("whole_of", operands, result.value)
    return result


def as_percent(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write one amount as a percentage of another."""
    if operands[0].measure.unit == PERCENT and operands[1].value == 100:
        return operands[0]
    part, whole = map(board.number, operands)
    result = Amount(operands[0].value / operands[1].value * 100, _PERCENT)
    task = f"{part} as a percentage of {whole}"
    text = f"{part} ÷ {whole} × 100 = {shown(board, result, goal)}"
    board.write(text, f"write {task}", "divide, and multiply by 100", goal.label or task)
    board.record("percent", operands, result.value)
    return result


def fraction_of(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write a fraction of an amount: divide by the denominator, and multiply by the numerator."""
    fraction, whole = operands
    top, bottom = fraction.value.as_integer_ratio()
    result = _part_of(board, fraction.value * whole.value, whole, goal)
    task = f"{fraction.value} of {board.measured(whole)}"
    way = f"{board.priced(whole)} ÷ {bottom}" + (f" × {top}" if top > 1 else "")
    board.write(f"{task} = {way} = {board.full(result)}", f"find {task}", "find the fraction of the amount", goal.label)
    board.record("fraction_of", operands, result.value)
    return result


def share(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write a share in a ratio, by way of one part."""
    whole, parts, count = operands
    one = Amount(whole.value / parts.value, whole.measure if whole.measure.unit else UNMEASURED)
    if parts.value != 1:
        division = f"{board.priced(whole)} ÷ {board.number(parts)}"
        board.write(f"One part is {division} = {board.full(one)}", f"find one part: {division}", "find one part")
    result = outcome(board, one.value * count.value, one.measure, goal)
    if count.value != 1:
        many, product = f"{board.number(count)} parts", f"{board.number(count)} × {board.priced(one)}"
        text = f"{many} are {product} = {shown(board, result, goal)}"
        board.write(text, f"find {many}: {product}", "multiply by the number of parts", goal.label)
    board.record("ratio", operands, result.value)
    return result


def unitary(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write a proportion, by way of the amount for one."""
    whole, count, wanted = operands
    kinds = [(amount.measure.unit, amount.measure.noun) for amount in operands]
    is_like = kinds[1] == kinds[2] != kinds[0] and not wanted.measure.per
    is_silent = count.measure.noun and wanted.measure == UNMEASURED and whole.measure.unit and not board.story.compares
    is_direct = board.story.is_told_with(whole.source, count.source)
    label = labels.of_one(count, board) if board.infers_units and is_direct and (is_like or is_silent) else None
    if count.value == 1:
        return operate(board, "*", [whole, wanted], goal)
    each = Measure(whole.measure.unit, whole.measure.name, whole.measure.noun)
    one = operate(
        board, "/", [whole, count], Goal(each if label and each != UNMEASURED else None, label, is_factor=True)
    )
    if label:
        board.record("rate")
        goal = goal._replace(label=goal.label or f"For {board.full(wanted._replace(measure=count.measure))}")
        wanted = wanted._replace(measure=UNMEASURED)
    return operate(board, "*", [one, wanted], goal)


def ratio(board: Board, terms: list[Amount], answer: Answer) -> None:
    """Write a ratio, and put it in its lowest terms."""
    given, lowest = " : ".join(map(board.number, terms)), " : ".join(map(board.number, answer.numbers))
    board.write(f"The ratio is {given}", "write the amounts as a ratio, in the order of the question")
    scale = next((term.value / own for term, own in zip(terms, answer.numbers, strict=True) if own), Fraction(1))
    if scale != 1:
        way = (
            f"Multiply each side by {1 / scale}"
            if scale.numerator == 1
            else f"Divide each side by {board.number(scale)}"
        )
        board.write(f"{way}: {given} = {lowest}", "put the ratio in its simplest form")
    board.record("ratio", terms)
