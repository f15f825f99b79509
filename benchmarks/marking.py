"""How often `wordsums mark` gives the teacher's mark and names the mistake. The figures are in docs/marking.md.

python benchmarks/marking.py
python benchmarks/marking.py benchmarks/cases/marking-working.jsonl
python benchmarks/marking.py --without-equations
"""

import argparse
import json
from functools import cache
from pathlib import Path

from wordsums import Solver
from wordsums.classroom import Item
from wordsums.classroom.marking.schemes import scheme_of
from wordsums.evaluation.metrics import rate

CASES = Path(__file__).with_name("cases") / "marking.jsonl"


def main() -> None:
    """Print the figures as JSON, with the rows that were missed."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES, help="responses with their marks and mistakes")
    parser.add_argument("--without-equations", action="store_true", help="mark against the solver's own answers")
    parser.add_argument("--model", type=Path, help="a model folder")
    arguments = parser.parse_args()
    solver = Solver(arguments.model) if arguments.without_equations else None
    scheme = cache(lambda text, equation: scheme_of(Item(text, equation=None if solver else equation), solver))
    rows = [json.loads(line) for line in arguments.cases.read_text(encoding="utf-8").splitlines()]
    pairs = [(row, scheme(row["text"], row["equation"]).mark(row["response"])) for row in rows]
    figures = {
        "rows": len(rows),
        "teachers_mark": rate(marked.mark == row["mark"] for row, marked in pairs),
        "opposite_mark": rate({marked.mark, row["mark"]} == {"right", "wrong"} for row, marked in pairs),
        "mistakes_named": rate(marked.mistake == row["mistake"] for row, marked in pairs if row["mistake"]),
        "missed": [
            row | {"we_say": [marked.mark, marked.mistake, marked.note]}
            for row, marked in pairs
            if marked.mark != row["mark"] or row["mistake"] not in (None, marked.mistake)
        ],
    }
    print(json.dumps(figures, indent=2, ensure_ascii=False))


if __name__ == "__main__":
    main()
