"""Accuracy and time of voting, for each rule and number of variants. Every row counts."""

import argparse
import os
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

from wordsums import Problem, Solver
from wordsums.datasets import load
from wordsums.evaluation import same_value
from wordsums.evaluation.metrics import mcnemar, rate
from wordsums.hashing import stable_hash
from wordsums.solving.voting import RULES, vote
from wordsums.text import read

COUNTS = (5, 10, 15)


def measure(solver: Solver, problem: Problem) -> tuple[dict[tuple[int, str], bool], dict[int, float], bool]:
    """Whether each setting is right, the processor time of each count, and whether the first answer was unsure."""
    began = time.thread_time()
    first = solver.solve(problem.text, variants=0)
    seconds = dict.fromkeys((0, *COUNTS), time.thread_time() - began)
    answers = {(0, "none"): first.answer} | {(count, rule): first.answer for count in COUNTS for rule in RULES}
    if first.answer is not None:
        reading = read(problem.text)
        proposal = solver.propose(reading)
        # A smaller count takes the first of the largest count's variants, so that each is solved once.
        began = time.thread_time()
        voters = list(solver.voters(reading, max(COUNTS)))
        each = (time.thread_time() - began) / max(len(voters), 1)
        for count in COUNTS:
            seconds[count] += each * len(voters[:count])
            answers |= {(count, rule): vote(proposal, voters[:count], rule).winner.answer.number for rule in RULES}
    right = {key: answer is not None and same_value(answer, problem.answer) for key, answer in answers.items()}
    return right, seconds, first.status == "unsure"


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", nargs="?", default="validation")
    parser.add_argument("--rows", type=int, default=300)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    solver = Solver(arguments.model)
    problems = sorted((p for p in load(arguments.dataset) if p.answer is not None), key=lambda p: stable_hash(p.text))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        rows = list(pool.map(lambda problem: measure(solver, problem), problems[: arguments.rows]))

    print("| k | Rule | Right, % (95% interval) | Mended / broken | p | Voting only when unsure, % | ms a problem |")
    print("|---|---|---|---|---|---|---|")
    for key in rows[0][0]:
        pairs = [(right[0, "none"], right[key], is_unsure) for right, _, is_unsure in rows]
        overall = rate(after for _, after, _ in pairs)
        when_unsure = 100 * fmean(after if is_unsure else before for before, after, is_unsure in pairs)
        mended, broken = sum(after > before for before, after, _ in pairs), sum(a < b for b, a, _ in pairs)
        low, high = overall["interval"]
        print(
            f"| {key[0]} | {key[1]} | {overall['percent']:.1f} ({low:.1f} to {high:.1f}) | {mended} / {broken} "
            f"| {mcnemar(mended, broken):.2f} | {when_unsure:.1f} | {1000 * fmean(s[key[0]] for _, s, _ in rows):.0f} |"
        )


if __name__ == "__main__":
    main()
