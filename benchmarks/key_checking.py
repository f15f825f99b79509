"""How well `wordsums check` confirms right keys and finds wrong ones. The method is in docs/checking.md.

python benchmarks/key_checking.py benchmarks/cases/curriculum.jsonl --show
python benchmarks/key_checking.py svamp --sample 500
python benchmarks/key_checking.py --predictions runs/predictions/svamp_shipped.jsonl
python benchmarks/key_checking.py mawps paramawps-test --known-wrong
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

from key_slips import right_key, wrong_key

from wordsums import EquationError, Problem, Solution, Solver, UnreadableError, WordsumsError
from wordsums.batch import solve_stream
from wordsums.classroom import Item, Verdict, check_item, problem_text
from wordsums.datasets import load
from wordsums.datasets.labels import has_sound_label
from wordsums.evaluation.metrics import rate
from wordsums.evaluation.saved import read_predictions
from wordsums.hashing import fingerprint
from wordsums.inference.folder import SHIPPED, read_trained_on
from wordsums.text import read
from wordsums.text.alignment import align

WRONG_SHARE = Fraction(1, 5)
Solving = Callable[[Sequence[Problem]], list[Solution]]


def label_fault(problem: Problem) -> str | None:
    """What shows, with no model, that a row's label is wrong."""
    if problem.equation is None:
        return None
    if not has_sound_label(problem):
        return "its equation misses its answer"
    try:
        align(problem.equation, read(problem.text))
    except EquationError:
        return "its text lacks a number"
    except UnreadableError:
        return None
    return None


def judge(problem: Problem, solution: Solution, key: str | None = None) -> Verdict:
    """The verdict on a key, by default the label's. The label's equation is withheld."""
    return check_item(Item(problem.text, key or right_key(problem)), solution)


def planted(problems: Sequence[Problem], solving: Solving, trained: set[int], sample: int | None, seed: int) -> Any:
    """The figures for right keys, and for the same bank with a fifth of its keys made wrong."""
    random = Random(seed)
    rows = [p for p in problems if p.has_key and not p.refusal and not label_fault(p)]
    rows = random.sample(rows, min(sample or len(rows), len(rows)))
    pairs = list(zip(rows, solving(rows), strict=True))
    right = [(problem, right_key(problem), judge(problem, solution)) for problem, solution in pairs]
    count = round(len(rows) * WRONG_SHARE)  # the rows are shuffled, so the first fifth is a random one
    made = [(problem, *wrong_key(problem, rows, random), solution) for problem, solution in pairs[:count]]
    wrong = [(problem, key, judge(problem, solution, key)) for problem, _, key, solution in made]
    found = [(kind, verdict) for (_, kind, _, _), (_, _, verdict) in zip(made, wrong, strict=True)]
    false = [row for row in right if row[2].verdict == "disagrees"] + [r for r in wrong if r[2].verdict == "agrees"]
    return {
        "rows": len(rows),
        "trained_on": sum(fingerprint(problem.text) in trained for problem in rows),
        "right_keys_agree": rate(verdict.verdict == "agrees" for _, _, verdict in right),
        "wrong_keys_found": rate(verdict.verdict == "disagrees" for _, verdict in found),
        "wrong_keys_found_or_listed": rate(v.verdict == "disagrees" or v.is_suspect for _, v in found),
        "wrong_keys_passed": rate(verdict.verdict == "agrees" for _, verdict in found),
        "false_alarms": rate(verdict.verdict == "disagrees" for _, _, verdict in right[count:]),
        "found_by_slip": {
            kind: rate(verdict.verdict == "disagrees" for own, verdict in found if own == kind)
            for kind in sorted({kind for kind, _ in found})
        },
        "false_verdicts": [
            {"text": problem.text, "key": key, "reason": verdict.reason, "confidence": verdict.confidence}
            for problem, key, verdict in false
        ],
    }


def known_wrong(problems: Sequence[Problem], solving: Solving, trained: set[int], sample: int | None, seed: int) -> Any:
    """The verdicts on the labels that a program can show to be wrong."""
    rows = [problem for problem in problems if problem.answer is not None and label_fault(problem)]
    chosen = sorted(Random(seed).sample(range(len(rows)), min(sample or len(rows), len(rows))))
    checked = [rows[place] for place in chosen]
    results = [
        {
            "id": problem.id,
            "fault": label_fault(problem),
            "trained_on": fingerprint(problem.text) in trained,
            "verdict": judge(problem, solution).verdict,
        }
        for problem, solution in zip(checked, solving(checked), strict=True)
    ]
    groups: dict[str, Counter[str]] = {}
    for row in results:
        name = f"{row['fault']}; {'trained on' if row['trained_on'] else 'not trained on'}"
        groups.setdefault(name, Counter())[str(row["verdict"])] += 1
    return {
        "known_wrong": len(rows),
        "found": rate(row["verdict"] == "disagrees" for row in results),
        "verdicts": dict(sorted(groups.items())),
        "rows": results,
    }


def sources(arguments: argparse.Namespace) -> Iterator[tuple[str, Sequence[Problem], Solving]]:
    """Each set's name, its problems, and how to get their solutions."""
    for path in arguments.predictions:
        predictions = read_predictions(path)
        saved = {prediction.problem.text: prediction.fields for prediction in predictions}
        yield (
            path,
            [p.problem for p in predictions],
            lambda rows, saved=saved: [Solution.from_json(saved[p.text]) for p in rows],
        )
    for name in arguments.datasets:
        solver = Solver(arguments.model)

        def solving(rows: Sequence[Problem], solver: Solver = solver) -> list[Solution]:
            texts = [problem_text(Item(problem.text)) for problem in rows]
            return list(solve_stream(solver, texts, workers=arguments.workers))

        yield name, load(name), solving


def main() -> None:
    """Print the figures as JSON."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("datasets", nargs="*", help="labelled sets, by name or path; default: cases/typed.jsonl")
    parser.add_argument("--predictions", action="append", default=[], help="a file that `wordsums evaluate` saved")
    parser.add_argument("--known-wrong", action="store_true", help="check the sets' own wrong labels instead")
    parser.add_argument("--sample", type=int, help="how many rows of each set, drawn by the seed")
    parser.add_argument("--show", action="store_true", help="list each false verdict with its problem")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", type=Path, help="a model folder; with --predictions, the one that made them")
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    if not arguments.datasets and not arguments.predictions:
        arguments.datasets = [str(Path(__file__).with_name("cases") / "typed.jsonl")]
    measure, trained = known_wrong if arguments.known_wrong else planted, read_trained_on(arguments.model or SHIPPED)
    try:
        figures = {
            name: measure(problems, solving, trained, arguments.sample, arguments.seed)
            for name, problems, solving in sources(arguments)
        }
    except WordsumsError as error:
        sys.exit(f"Error: {error}")
    for own in () if arguments.show else figures.values():
        own.pop("false_verdicts", None)
    print(json.dumps(figures, indent=2, ensure_ascii=False))


if __name__ == "__main__":
    main()
