"""Record what the shipped model says of problems on which it has a clear margin. The tests hold it to that.

Run it whenever the weights change. A few answers in a thousand differ between processors, but not these.
"""

import json
from pathlib import Path

from wordsums import Solution, Solver
from wordsums.datasets import load

CASES = Path(__file__).with_name("cases")
REFERENCE = Path(__file__).parents[1] / "tests" / "solving" / "reference.json"
_CLEAR_CONFIDENCE, _CLEAR_SHARE = 0.96, 0.02


def is_clear(solution: Solution) -> bool:
    """Whether the answer is solved by a wide margin."""
    has_rival = any(other.share > _CLEAR_SHARE for other in solution.alternatives)
    return solution.status == "solved" and (solution.confidence or 0) >= _CLEAR_CONFIDENCE and not has_rival


def main() -> None:
    """Write the reference file."""
    solver = Solver()
    problems = [*load(CASES / "typed.jsonl"), *load(CASES / "curriculum.jsonl")]
    solutions = {problem.text: solver.solve(problem.text, variants=0) for problem in problems}
    outputs = {text: solution.value for text, solution in solutions.items() if is_clear(solution)}
    reference = {"checksum": solver.proposer.manifest.checksum, "values": outputs}
    REFERENCE.write_text(json.dumps(reference, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    print(f"{len(outputs)} of {len(problems)} problems have a clear margin.")


if __name__ == "__main__":
    main()
