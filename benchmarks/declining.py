"""What becomes of problems that have no answer, by the reason why, and how many that have one are declined."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from wordsums import Solver
from wordsums.datasets import load

HELD_OUT = Path(__file__).with_name("unanswerable.txt")
STATUSES = ("declined", "unsure", "solved")


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="*", default=[HELD_OUT], help="data sets or files")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    solver = Solver(arguments.model)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source in arguments.data:
        for problem in load(source):
            counts[problem.refusal or "answerable"][solver.solve(problem.text).status] += 1
    print(f"| Label | Rows | {' | '.join(STATUSES)} |\n|---|---|---|---|---|")
    for label, statuses in sorted(counts.items()):
        print(f"| {label} | {statuses.total()} | {' | '.join(str(statuses[status]) for status in STATUSES)} |")


if __name__ == "__main__":
    main()
