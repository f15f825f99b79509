"""Delete the corpus's questions that are near a row of the given test sets, without showing them."""

import re
import sys
from pathlib import Path

from wordsums.datasets import load
from wordsums.datasets.similarity import NearIndex

CORPUS = Path(__file__).parent.parent / "corpus"


def main(test_sets: list[str]) -> None:
    """Rewrite each file that has such a question."""
    index = NearIndex(problem.text for name in test_sets for problem in load(name))
    for file in sorted(CORPUS.rglob("*.txt")):
        if near := {int(problem.id.rpartition(":")[2]) for problem in load(file) if index.has_near(problem.text)}:
            lines = enumerate(file.read_text(encoding="utf-8").splitlines(keepends=True), 1)
            kept = "".join(line for number, line in lines if number not in near)
            file.write_text(re.sub(r"(?m)^S:.*\n(?:\n|\Z)", "", kept), encoding="utf-8")
            print(f"{file.name}: {len(near)} deleted")


if __name__ == "__main__":
    main(sys.argv[1:])
