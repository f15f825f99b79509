"""Sums with no story, in symbols and in words. They train the solver and are on no worksheet."""

from wordsums.errors import EquationError
from wordsums.expression import answer_of, parse_equation
from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.words import items

_QUESTIONS = 6
_WORK_OUT = (
    "[what is #?|work out #|calculate #|evaluate #|evaluate: #|simplify: #|find the value of #|# =|# = ?|# = ___]"
)

# In a pattern, A to E stand for numbers and P for a small power.
_WITH_BRACKETS = items(
    "A + B * C, A * B + C, A * B - C, A - B * C, A + B / C, A / B + C, A - B / C, A / B * C, A * B / C, A - B + C, "
    "A + B - C, A - B - C, (A + B) * C, A * (B + C), A * (B - C), (A - B) * C, (A + B) / C, (A - B) / C, A / (B + C), "
    "A / (B - C), A - (B + C), A - (B - C), A * B + C * D, A * B - C * D, A + B * C - D, A - B / C + D, A * B - C / D, "
    "(A + B) * (C - D), (A - B) * (C + D), A + B * (C - D), A * (B + C) - D, (A + B) / C + D, A - (B + C) / D, "
    "A / (B - C) * D, (A * B - C) / D, A + (B - C) * D - E, A * (B + (C - D) * E), (A + B * C) / (D - E)"
)
_WITH_POWERS = items(
    "A ^ P, A ^ P, A ^ P + B, A ^ P - B, A + B ^ P, A * B ^ P, A ^ P * B, A ^ P / B, A ^ P + B ^ 2, A ^ 2 - B ^ P, "
    "(A + B) ^ 2, (A - B) ^ P, A + B * C ^ 2, A * (B + C ^ 2), (A + B) ^ 2 - C, A ^ P - B * C, A - (B - C) ^ 2"
)
_ONE_OR_TWO_STEPS = items("A + B, A - B, A * B, A / B, A + B, A - B, A + B + C, A - B + C, A * B + C, A * B * C")
_IN_WORDS = {
    "A + B": "the sum of A and B|A plus B|the total of A and B|B more than A|A increased by B|B added to A",
    "A - B": "A minus B|A take away B|B less than A|A decreased by B|B subtracted from A|B fewer than A",
    "A * B": "the product of A and B|A times B|A multiplied by B|A lots of B|A groups of B",
    "A / B": "the quotient of A and B|A divided by B|A shared equally by B",
    "A ^ 2": "A squared|the square of A",
    "A ^ 3": "A cubed|the cube of A",
    "A ^ P": "A to the power of P|A raised to the power P",
    "A ^ 2 + B": "A squared plus B|B more than the square of A",
    "A ^ 2 - B ^ 2": "A squared minus B squared|the square of A minus the square of B",
    "A * B + C": "C more than the product of A and B|A times B plus C|the product of A and B, increased by C",
    "A * B - C": "C less than the product of A and B|A times B minus C|the product of A and B, decreased by C",
    "(A + B) * C": "the sum of A and B, multiplied by C|the result of adding A and B and then multiplying by C",
    "C * (A + B)": "C times the sum of A and B|the product of C and the sum of A and B",
    "C * (A - B)": "C times the difference of A and B",
    "(A + B) / C": "the sum of A and B, divided by C|the result of adding A and B and then dividing by C",
    "(A - B) / C": "the difference of A and B, divided by C",
    "A + B - C": "C less than the sum of A and B|A plus B minus C|the sum of A and B, decreased by C",
    "A / B + C": "C more than the quotient of A and B|A divided by B, plus C",
    "2 * (A + B)": "twice the sum of A and B",
}
_COMMANDS = {
    "A + B": "add A and B|add B to A|increase A by B",
    "A - B": "subtract B from A|take B [away|] from A|decrease A by B|from A, subtract B",
    "A * B": "multiply A by B|multiply A and B",
    "A / B": "divide A by B|how many times does B go into A",
    "(A + B) * C": "add A and B, then multiply by C",
    "(A - B) * C": "subtract B from A, then multiply by C",
    "A * B - C": "multiply A by B, then subtract C|subtract C from the product of A and B",
    "C - (A + B)": "subtract the sum of A and B from C",
    "A / B + C": "divide A by B, then add C",
}


def _draw(d: StoryBuilder, pattern: str, *, signed: bool = False) -> dict[str, int] | None:
    """Numbers for a pattern's letters that give a whole answer of a modest size."""
    most = d.pick([10, 12] if "^" in pattern else [10, 12, 20, 50, 99])
    for _ in range(30):
        values = dict(zip("ABCDE", d.rng.sample(range(2, most + 1), 5), strict=True)) | {"P": d.pick([2, 2, 3, 3, 4])}
        if "/" in pattern:
            values["A"] *= d.pick([values["B"], values["C"], 1])
        if signed:
            values |= {letter: -values[letter] for letter in d.some("AB", d.pick([1, 1, 2]))}
        try:
            (answer,) = answer_of(parse_equation(_label(pattern, values))).numbers
        except EquationError:
            continue
        if answer.denominator == 1 and (-1000 if signed else 0) <= answer <= 5000:
            return values
    return None


def _fill(pattern: str, values: dict[str, str]) -> str:
    return pattern.translate(str.maketrans(values))


def _label(pattern: str, values: dict[str, int]) -> str:
    return _fill(pattern, {letter: f"({value})" for letter, value in values.items()})


def _in_symbols(d: StoryBuilder, pattern: str, values: dict[str, int]) -> str:
    """A sum as one of several books would print it. A negative number after a sign is in brackets."""
    minus = d.pick(["-", "-", "−"])
    text = _fill(pattern, {letter: f"({n})" if n < 0 else str(n) for letter, n in values.items()})
    if text.startswith("(-") and "^" not in pattern and d.chance(0.7):
        text = text[1:].replace(")", "", 1)
    if d.chance(0.6):
        text = text.replace(" ^ 2", "²").replace(" ^ 3", "³")
    times = d.pick("××x*")
    return text.replace(" ^ ", "^").replace("*", times).replace("/", "÷").replace("-", minus)


def _pose_in_symbols(d: StoryBuilder, patterns: list[str], *, signed: bool = False) -> None:
    for pattern in d.some(patterns, _QUESTIONS):
        if values := _draw(d, pattern, signed=signed):
            d.pose(_label(pattern, values), _WORK_OUT.replace("#", _in_symbols(d, pattern, values)))


@family(None, 5, 7, weight=4)
def order_of_operations(d: StoryBuilder) -> None:
    """Several operations, with and without brackets."""
    _pose_in_symbols(d, _WITH_BRACKETS)


@family(None, 6, 8, weight=2)
def powers_and_roots(d: StoryBuilder) -> None:
    """Powers among other operations, and exact roots."""
    _pose_in_symbols(d, _WITH_POWERS)
    side, edge, extra = d.rng.randint(2, 20), d.rng.randint(2, 10), d.rng.randint(2, 30)
    d.pose(f"sqrt({side**2})", f"[what is|find|work out] [√{side**2}|the square root of {side**2}]")
    d.pose(f"sqrt({side**2}) + {extra}", _WORK_OUT.replace("#", f"√{side**2} + {extra}"))
    d.pose(f"cbrt({edge**3})", f"[what is|find] the cube root of {edge**3}")


@family(None, 7, 7, weight=3)
def signed_numbers(d: StoryBuilder) -> None:
    """Sums with negative numbers."""
    _pose_in_symbols(d, [*_ONE_OR_TWO_STEPS, *_WITH_BRACKETS[:3], "A * (B + C)", "A ^ 2 + B"], signed=True)


@family(None, 3, 7, weight=4)
def sums_in_words(d: StoryBuilder) -> None:
    """Sums that are put in words, whose numbers are often not in the order of the formula."""
    for table, frame in ((_IN_WORDS, "[what is|what is|find|work out|calculate] [#]"), (_COMMANDS, "[#]")):
        for pattern in d.some(list(table), _QUESTIONS // 2):
            if values := _draw(d, pattern, signed=d.grade == 7 and "^" not in pattern):
                sign = d.pick(["-", "-", "negative "])
                words = {letter: str(value).replace("-", sign) for letter, value in values.items()}
                d.pose(_label(pattern, values), frame.replace("#", _fill(table[pattern], words)))


@family(None, 4, 6, weight=2)
def sums_with_parts(d: StoryBuilder) -> None:
    """One operation on fractions or decimals, and a fraction or a percent of a number."""
    bottoms = d.rng.choices([2, 3, 4, 5, 6, 8, 10, 12], k=2)
    fractions = [d.fraction(bottom) for bottom in bottoms]
    decimals = [d.decimal(0, 20, d.pick([1, 2])) for _ in range(2)]
    for pair in (fractions, decimals):
        two, one = sorted(pair, key=lambda term: term.value)
        for sign, answer in (("+", one + two), ("-", one - two), ("×", one * two), ("÷", one / two)):
            if pair is fractions or (answer.value * 10**4).denominator == 1:
                d.pose(answer, _WORK_OUT.replace("#", f"{one} {sign} {two}"))
    whole, rate = d.given(bottoms[0] * d.rng.randint(2, 30)), d.percent(d.rng.randrange(5, 100, 5))
    d.pose(fractions[0] * whole, f"[what is|find|work out|calculate] {fractions[0]} of {whole}")
    d.pose(f"{int(rate)} / 100 * {int(whole)}", f"[what is|find|work out|calculate] {rate} of {whole}")
