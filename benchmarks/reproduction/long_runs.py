"""Run the long experiments that have no result yet, in order, and bring docs/reproduction.md up to date after each.

Stop it at any time and run it again: training goes on from its last checkpoint.
"""

import argparse
import logging
import os
import runpy
from pathlib import Path
from typing import NamedTuple

import pooch

from wordsums.cli.progress import progress_bar
from wordsums.reproduction.experiments import Conditions, FoldJob, PaperRow
from wordsums.reproduction.results import read_results, store_result
from wordsums.reproduction.running import RESULTS, Runner, jobs_of, result_of
from wordsums.reproduction.tables import TABLES

HERE = Path(__file__).resolve().parent
STAND_IN = "benchmarks/reproduction/roberta-short.toml"
UNTIL_LEVEL = Conditions(overrides={"patience": 10})


class Step(NamedTuple):
    """Some rows of a table, on their first fold."""

    table: str
    rows: list[str]
    conditions: Conditions = Conditions()
    seeds: int = 1

    def jobs(self) -> list[tuple[PaperRow, FoldJob]]:
        """Each row's job for each seed."""
        rows = TABLES[self.table].matching(self.rows)
        return [(row, job) for row in rows for job in jobs_of(row, self.conditions, 1, self.seeds)]


STEPS = {
    "floor": Step("floors", ["constant-svamp-standard"]),
    "seq2seq": Step("mmtm-1", ["seq2seq-s"]),
    "dns": Step("thesis-5.1", ["dns-svamp"], UNTIL_LEVEL),
    "gts": Step("mmtm-1", ["gts-s"], UNTIL_LEVEL),
    "graph2tree": Step("mmtm-1", ["graph2tree-s"], UNTIL_LEVEL),
    "others": Step(
        "thesis-5.1",
        [f"{name}-svamp" for name in ("math-en", "group-att", "rnnencdec", "rnnvae", "transformer")],
        Conditions(minutes=15),
    ),
    "thesis": Step(
        "thesis-5.1", ["deberta-svamp"], Conditions(recipe=STAND_IN, samples=24000, overrides={"patience": 4})
    ),
    "vote": Step("thesis-5.11", ["k-0", "k-5*"], Conditions(recipe=STAND_IN, samples=11200)),
    "decoders": Step("mmtm-decoders", ["*"], seeds=3),
    "mmtm": Step("mmtm-1", ["mmtm-?"]),
}


def main() -> None:
    """Run the steps that are named, or else all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"Only these, of {', '.join(STEPS)}.")
    kept_in = pooch.os_cache("wordsums") / "reproduction"
    parser.add_argument("--output", type=Path, default=kept_in, help=f"Where models are kept (default: {kept_in}).")
    arguments = parser.parse_args()
    if unknown := set(arguments.steps) - STEPS.keys():
        parser.error(f"There is no step {min(unknown)}. The steps are: {', '.join(STEPS)}.")
    runner = Runner(arguments.output.resolve(), progress_bar)
    os.chdir(HERE.parent.parent)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the page's minutes are those of one core
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("wordsums").setLevel(logging.INFO)
    for name in arguments.steps or STEPS:
        for row, job in STEPS[name].jobs():
            if not result_of(job, read_results(HERE / RESULTS)):
                [result] = runner.run([(row, job)])
                store_result(HERE / RESULTS, result)
                runpy.run_path(str(HERE / "page.py"), run_name="__main__")


if __name__ == "__main__":
    main()
