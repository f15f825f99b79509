"""Check the labels of corpus files against their texts. Usage: python benchmarks/check_corpus.py [--drop] FILE..."""

import argparse
from pathlib import Path

from wordsums.datasets.corpus import labelled, text_of
from wordsums.errors import EquationError, WordsumsError
from wordsums.expression import answer_of
from wordsums.text import read
from wordsums.text.alignment import align


def check(story: str, line: str) -> None:
    """Raise an error that says why a question cannot be learnt from, if it cannot."""
    question, _, label = line.removeprefix("Q:").rpartition("||")
    problem = labelled(text_of(story, question.strip()), label.strip(), "", "", "")
    reading = read(problem.text)
    if reading.fault:
        raise EquationError(reading.fault)
    if problem.equation:
        answer_of(align(problem.equation, reading))


def main() -> None:
    """Print each faulty question."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--drop", action="store_true", help="delete the faulty questions")
    arguments = parser.parse_args()
    for path in arguments.files:
        story, lines, kept = "", path.read_text(encoding="utf-8").splitlines(keepends=True), []
        for number, line in enumerate(lines, 1):
            try:
                if line.startswith("S:"):
                    story = line.removeprefix("S:").strip()
                elif line.strip():
                    check(story, line)
                kept.append(line)
            except WordsumsError as error:
                print(f"{path.name}:{number}: {error}")
        print(f"{path.name}: {sum(line.startswith('Q:') for line in lines)} questions, {len(lines) - len(kept)} faults")
        if arguments.drop:
            path.write_text("".join(kept), encoding="utf-8")


if __name__ == "__main__":
    main()
