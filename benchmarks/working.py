"""Print the working for 200 held-out problems that the solver reports as `solved`, for a reader to judge.

python benchmarks/working.py [DATASET...]
"""

import sys
from collections import Counter
from itertools import islice
from random import Random

from wordsums import Solver
from wordsums.datasets import load

SOURCES = ["corpus/school-papers:validation", "benchmarks/cases/curriculum.jsonl"]
COUNT = 200


def shuffled(source: str) -> list[str]:
    """A data set's problems in a seeded order, without those that are labelled as having no answer."""
    texts = [problem.text for problem in load(source) if problem.refusal is None]
    Random(0).shuffle(texts)
    return texts


def main(sources: list[str]) -> None:
    """Print each problem with its working, and then the counts that need no judging."""
    solver = Solver()
    solutions = ((text, solver.solve(text)) for source in sources for text in shuffled(source))
    solved = ((text, solution) for text, solution in solutions if solution.status == "solved" and solution.working)
    counts: Counter[str] = Counter()
    topics = set()
    for place, (text, solution) in enumerate(islice(solved, COUNT), 1):
        print(f"{place}. {' '.join(text.split())}\n   {' | '.join(line.text for line in solution.working)}")
        counts["with a picture"] += solution.illustrated().picture is not None
        counts["in the question's words"] += not solution.working[-1].text.startswith("The answer")
        topics.add(solution.tags.topic)
    print(f"{len(topics)} topics;", "; ".join(f"{count} {what}" for what, count in counts.items()))


if __name__ == "__main__":
    main(sys.argv[1:] or SOURCES)
