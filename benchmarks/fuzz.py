"""Fuzz one parser with atheris: `python benchmarks/fuzz.py keys -max_total_time=150`. Flags go to libFuzzer.

A finding is a broken property, an error that is not one of ours, or an input that takes seconds.
"""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import atheris

with atheris.instrument_imports(include=["wordsums"]):
    from wordsums import EquationError, FileError, UnreadableError, expression
    from wordsums.classroom.checking.parts import split_key
    from wordsums.expression.normal import normal_form
    from wordsums.files.banks.gift import format_gift, parse_gift
    from wordsums.solving import screening
    from wordsums.text import read
    from wordsums.text.asked import asked_for
    from wordsums.text.parts import split_parts
    from wordsums.text.stated.statement import read_statement


def quantities(text: str) -> None:
    """Quantities are in order, lie where they say, and can be printed; all that reads a text accepts it."""
    try:
        reading = read(text)
    except UnreadableError:
        return
    for quantity in reading.quantities:
        assert quantity.text and quantity.text == text[quantity.start : quantity.end]
        expression.format_number(quantity.value)
        float(quantity.value)
    assert all(a.plain_span[1] <= b.plain_span[0] for a, b in pairwise(reading.quantities))
    if not screening.reason_to_decline(reading):
        for own in [read(part.text) for part in split_parts(reading)] or [reading]:
            screening.reason_to_decline_question(own)
            asked_for(own)


def equations(text: str) -> None:
    """An equation survives each traversal and printing, and its roots satisfy it."""
    try:
        equation = expression.parse_equation(text)
        normal_form(equation)
        roots = expression.solve(equation)
    except EquationError:
        return
    for root in roots:
        assert expression.evaluate(equation.left, root) == expression.evaluate(equation.right, root)
        assert expression.steps(equation, root)
    for traversal in expression.TRAVERSALS:
        if len(symbols := expression.to_symbols(equation, traversal)) <= expression.tree.MAX_SYMBOLS:
            assert expression.from_symbols(symbols, traversal) == equation
    try:
        assert expression.solve(expression.parse_equation(expression.format_equation(equation))) == roots
    except EquationError as error:
        assert "more than" in str(error)  # printing can add brackets and digits


def keys(text: str) -> None:
    """A key has readings or a fault, and splits into as many parts as were asked for."""
    for decimal_comma in (False, True):
        key = read_statement(text, decimal_comma=decimal_comma)
        assert bool(key.amounts) != bool(key.fault)
    if parts := split_key(text, 2):
        assert len(parts[0]) == 2


def gift(text: str) -> None:
    """Any text gives items, and what has been written once reads back the same ever after."""
    items = [item for item in parse_gift(text) if not item.fault]
    with suppress(FileError):
        written = format_gift(items)
        again = list(parse_gift(written))
        assert len(again) == len(items)
        assert format_gift(again) == written


class Target(NamedTuple):
    """A property, inputs to start from, and pieces to splice in, since patterns show the fuzzer no coverage."""

    check: Callable[[str], None]
    seeds: list[str]
    pieces: str


_NUMBERS = (
    "0|1|12|2019|1,000|2.50|3/4|1/0|1 1/2|3:45|-|½|²|₂|٣|①|ﷺ|a thırd|MİLLION|%|$|£| |.|,|one|two|twenty|hundred"
    "|thousand|trillion|lakh|dozen|half|third|sixths|quarters|second| and a | of |twice|minus |point|st|th|pm|May|k"
    f"|&#49;|&#0;|<sup>|</sup>|<b>|\\frac|{{|}}|{'9' * 29}"
)
TARGETS = {
    "quantities": Target(
        quantities,
        [
            "Q1. Ann has two and a half dozen eggs, $1,200.50 and 3 1/2 kg. How many eggs has she?",
            "On 3 May 2019 at 4:30 pm Room 12 was -3°C. (a) What is 15% of 80? (b) Find $\\frac{1}{2}$ of it.",
        ],
        f"{_NUMBERS}|?|(a) |(b) |How many |What is | and how much |___| o'clock|If ",
    ),
    "equations": Target(
        equations,
        ["x = 4 * 12 - 9", "5x = x + 52", "x * (x + 1) = 6", "ceil(7 / 2) % gcd(4, 6) - [3/8]", "12 / (x - 1) = -4"],
        f"x|=|+|-|*|/|%|(|)|,|0|1|2|.5|[1/3]|[-2/1]|floor(|lcm(|(x-1)|*x|/x|0*|×|{'9' * 30}",
    ),
    "keys": Target(
        keys,
        ["$4.50", "7 r 2", "1 h 30 min", "3/4 or 0.75", "39 (48 - 9)", "1.200,5 ± 0.1", "a) 3; b) 2e3", "2 pounds 5p"],
        f"{_NUMBERS}| or | (|)|=|±| r | left|e99| kg| g| h| min|cm2| out of |####|'|a) |;",
    ),
    "gift": Target(
        gift,
        [
            "$CATEGORY: a/b\n\n::T::[html]<p>Add 2 and 3.</p> {#=5:0.1 =%50%4..6 ####Answer: 5 pens}",
            "// note\nPick {~1 =2#yes ~%100%3} now\n\nSay {=3/4 =three*}\n\nTrue? {T}",
        ],
        f"{_NUMBERS}|\n|\n\n|\r|::|=|~|#|####|\\|\\n|%100%|..|:|->|*|//|$CATEGORY:|[plain]|[html]|Answer: |Step 1: ",
    ),
}


def main() -> None:
    """Fuzz until libFuzzer's limit, or the first finding."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    arguments, flags = parser.parse_known_args()
    target = TARGETS[arguments.target]
    pieces = target.pieces.split("|")

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        rng = random.Random(seed)
        if rng.random() < 0.3:
            return atheris.Mutate(data, most)
        start = rng.randint(0, len(data))
        added = "".join(rng.choices(pieces, k=rng.randint(1, 3))) * rng.choice([1] * 40 + [2, 10, 200])
        return (data[:start] + added.encode() + data[start + rng.choice([0, 0, 1, 3]) :])[:most]

    def check(data: bytes) -> None:
        try:
            target.check(text := data.decode(errors="ignore"))
        except Exception:
            print(f"The input: {json.dumps(text)}", file=sys.stderr)
            raise

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(target.seeds):
            Path(corpus, str(number)).write_text(seed, encoding="utf-8")
        defaults = ["-seed=1", "-max_len=2000", "-len_control=1000", "-timeout=5", f"-artifact_prefix={corpus}/"]
        atheris.Setup([sys.argv[0], corpus, *defaults, *flags], check, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
