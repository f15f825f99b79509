"""Print the working for 200 held-out problems that the solver reports as `solved`, for a reader to judge.

python benchmarks/working.py [SAMPLE]

Samples 0, 1 and so on have no problem in common.
"""

import sys
from collections import Counter
from itertools import islice
from random import Random

from wordsums import Solver
from wordsums.datasets import load

SOURCES = ("corpus/school-papers:calibration", "gsm8k:validation")
COUNT = 200


def texts() -> list[str]:
    """The problems that have a label, in a seeded order."""
    found = [problem.text for source in SOURCES for problem in load(source) if problem.equation]
    Random(0).shuffle(found)
    return found


def main(sample: int = 0) -> None:
    """Print each problem with its working, and then the counts that need no judging."""
    solutions = ((text, solver.solve(text)) for solver in [Solver()] for text in texts())
    solved = ((text, solution) for text, solution in solutions if solution.status == "solved" and solution.working)
    counts: Counter[str] = Counter()
    topics = set()
    for place, (text, solution) in enumerate(islice(solved, sample * COUNT, (sample + 1) * COUNT), 1):
        print(f"{place}. {' '.join(text.split())}\n   {' | '.join(line.text for line in solution.working)}")
        counts["with a picture"] += solution.illustrated().picture is not None
        counts["in the question's words"] += not solution.working[-1].text.startswith("The answer")
        topics.add(solution.tags.topic)
    print(f"{len(topics)} topics;", "; ".join(f"{count} {what}" for what, count in counts.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
