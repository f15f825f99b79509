"""An empty number line for elapsed time, with a jump to each whole hour that a pupil counts by."""

from fractions import Fraction
from itertools import accumulate, pairwise

from wordsums.expression import Node, Number, Operation, evaluate
from wordsums.expression.functions.times import DAY, until
from wordsums.solving.working.board import Board
from wordsums.solving.working.methods import times
from wordsums.solving.working.pictures import svg

_MARGIN, _LINE, _HEIGHT = 50, 70, 108


def number_line(board: Board, root: Node) -> str | None:
    """The number line of an arranged tree that finds a duration, or a time that is one duration away."""
    match root:
        case Operation("until", (Number(start, is_time=True), Number(end, is_time=True))):
            stops = times.stops(int(start), int(start + until(start, end)))
            names = [board.time(Fraction(stop)) for stop in stops]
            jumps = [times.duration(late - early) for early, late in pairwise(stops)] if len(stops) > 2 else ["?"]
            return _draw(f"A number line from {names[0]} to {names[-1]}.", stops, names, jumps)
        case Operation("clock", (Operation("+" | "-" as sign, (Number(start, is_time=True), change)),)):
            minutes = _minutes(change)
            if minutes is None or not 0 < minutes < DAY:
                return None
            stops = times.stops_from(int(start), minutes if sign == "+" else -minutes)
            names = [board.time(Fraction(stop)) for stop in stops[:-1]] + ["?"]
            jumps = [f"{'+' if sign == '+' else '−'} {times.duration(abs(b - a))}" for a, b in pairwise(stops)]
            title = f"A number line that counts {'on' if sign == '+' else 'back'} from {names[0]} to an unknown time."
            return _draw(title, stops, names, jumps)
    return None


def _minutes(change: Node) -> int | None:
    """A duration that the text gives in one piece."""
    if isinstance(change, Operation) and change.operator == "span":
        change = change.arguments[0]
    elif not isinstance(change, Number) or change.is_time:
        return None
    minutes = evaluate(change)
    return minutes.numerator if minutes.denominator == 1 else None


def _draw(title: str, stops: list[int], names: list[str], jumps: list[str]) -> str:
    """Longer jumps are drawn longer, but not to scale, so that a jump of a few minutes has room for its words."""
    lengths = [abs(b - a) for a, b in pairwise(stops)]
    shares = [1 / len(lengths) * 0.7 + 0.3 * length / sum(lengths) for length in lengths]
    is_back = stops[-1] < stops[0]
    places = [
        _MARGIN + (svg.WIDTH - 2 * _MARGIN) * (1 - at if is_back else at) for at in accumulate(shares, initial=0.0)
    ]
    elements = [svg.path(f"M16 {_LINE}H{svg.WIDTH - 16}")]
    for x, name in zip(places, names, strict=True):
        elements += [svg.path(f"M{x:.1f} {_LINE - 5}v12"), svg.text(x, _LINE + 25, name)]
    for (start, end), jump in zip(pairwise(places), jumps, strict=True):
        middle, way = (start + end) / 2, -1 if is_back else 1
        arc = f"M{start:.1f} {_LINE - 8}C{start + 20 * way:.1f} 24 {end - 20 * way:.1f} 24 {end:.1f} {_LINE - 8}"
        head = f"m{-9 * way} -6l{9 * way} 6l0 -11"
        elements += [svg.path(arc + head), svg.text(middle, 25, jump)]
    return svg.picture(title, _HEIGHT, elements)
