"""Count and time variants by rule, and draw a sample to read.

Usage: python benchmarks/variant_quality.py [PROBLEMS.jsonl] [--seed N] [--sample N]
Each row of the file has a `text` and an `equation`.
"""

import argparse
import json
import statistics
import time
from itertools import zip_longest
from pathlib import Path
from random import Random

from wordsums.errors import EquationError
from wordsums.expression import parse_equation
from wordsums.variants import KINDS, Variant, vary

TYPED = Path(__file__).with_name("cases") / "typed.jsonl"
ENOUGH = 5


def timed(rows: list[dict[str, str]], kind: str, seed: int) -> tuple[list[tuple[str, Variant]], list[float]]:
    """One variant of a kind for each problem that has one, and the milliseconds that each took."""
    made, times = [], []
    for row in rows:
        start = time.process_time()
        for variant in vary(row["text"], 1, seed=seed, equation=row["equation"], kinds=[kind]):
            times.append(1000 * (time.process_time() - start))
            made.append((row["text"], variant))
    return made, times


def fits(row: dict[str, str]) -> bool:
    """Whether the row's equation can be tied to its text."""
    try:
        vary(row["text"], 0, equation=row["equation"])
    except EquationError:
        return False
    return True


def main() -> None:
    """Print the figures, then a sample that takes the kinds in turn."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, nargs="?", default=TYPED)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sample", type=int, default=200)
    arguments = parser.parse_args()
    seed = arguments.seed
    rows = [json.loads(line) for line in arguments.problems.read_text(encoding="utf-8").splitlines()]
    labelled = [row for row in rows if fits(row)]
    short = [row for row in labelled if len(parse_equation(row["equation"]).operators) <= 2]
    print(f"{len(rows)} problems; {len(labelled)} equations fit their text; {len(short)} have one or two steps")
    for name, chosen in (("all", labelled), ("one or two steps", short)):
        voting = sum(len(vary(row["text"], ENOUGH, seed=seed)) == ENOUGH for row in chosen)
        every = sum(len(vary(row["text"], ENOUGH, seed=seed, equation=row["equation"])) == ENOUGH for row in chosen)
        print(f"{ENOUGH} or more variants, {name}: {every} of {len(chosen)}; {voting} without the equation")
    pools = []
    for kind in KINDS:
        made, times = timed(labelled, kind, seed)
        if made:
            print(f"{kind}: {len(made)} problems; {statistics.mean(times):.1f} ms each, at most {max(times):.1f}")
        pools.append(Random(seed).sample(made, len(made)))
    in_turn = [pair for turn in zip_longest(*pools) for pair in turn if pair]
    for original, variant in sorted(in_turn[: arguments.sample], key=lambda pair: KINDS.index(pair[1].kind)):
        print(f"- {original}\n  {variant.kind}: {variant.text}  [{variant.to_json()['equation']}]")


if __name__ == "__main__":
    main()
