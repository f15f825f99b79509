"""Print the working for a sample of labelled problems, for a reader to judge, and say how long it took to write.

python benchmarks/working.py [SEED] [COUNT]
"""

import sys
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from wordsums.datasets.corpus import read_corpus
from wordsums.solving.candidates import candidates_of
from wordsums.solving.presenting import solution_from
from wordsums.solving.working.explaining import explain
from wordsums.text.asked import asked_for

PAPERS = Path(__file__).parents[1] / "corpus" / "school-papers"


def main(seed: int = 0, count: int = 200) -> None:
    """Take a problem from each of the files in turn."""
    rng, files = Random(seed), sorted(PAPERS.glob("*.txt"))
    rng.shuffle(files)
    labelled = [[problem for problem in read_corpus(file) if problem.equation] for file in files[:count]]
    topics = [problems for problems in labelled if problems]
    seconds, pictures = [], 0
    for place in range(count):
        problem = rng.choice(topics[place % len(topics)])
        solution = solution_from(problem.text, problem.equation)
        asked = asked_for(solution.reading)
        candidate = candidates_of(solution.tree, solution.reading, asked)[0]
        start = process_time()
        explain(candidate, solution.reading, asked, solution.written, solution.option)
        seconds.append(process_time() - start)
        pictures += solution.illustrated().picture is not None
        print(f"{place + 1}. {' '.join(problem.text.split())}\n   {' | '.join(line.text for line in solution.working)}")
    print(f"Working, hints and tags took {median(seconds) * 1000:.1f} ms at the median. {pictures} have a picture.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
