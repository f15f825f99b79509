"""The command line with a solver that adds up a text's numbers. FAULT names what goes wrong at the text `250`."""

import multiprocessing
import os
import re
import resource
import signal
from fractions import Fraction

import wordsums.solving.solver
from wordsums.cli import main
from wordsums.expression import Answer
from wordsums.solving.solution import Solution

FAULT = os.environ.get("FAULT")


class Adder:
    threshold = rule = rephraser = None

    def __init__(self, model=None, **options):
        pass

    def solve(self, text, variants=None):
        if text == "250":
            leader = multiprocessing.parent_process() or multiprocessing.current_process()
            if FAULT == "kill":
                os.kill(leader.pid, signal.SIGKILL)
            elif FAULT == "worker":
                os.kill(os.getpid(), signal.SIGKILL)
            elif FAULT == "terminate":
                os.kill(leader.pid, signal.SIGTERM)
            elif FAULT == "interrupt":
                os.killpg(leader.pid, signal.SIGINT)
        return Solution("solved", result=Answer.of(Fraction(sum(map(int, re.findall(r"\d+", text))))))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs start with Ctrl-C ignored
    if FAULT == "disk":
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
    wordsums.solving.solver.Solver = Adder
    main()
