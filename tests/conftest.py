import csv
import os
import threading
from dataclasses import replace

import pytest
from hypothesis import settings

from wordsums.classroom.checking.equations import bank_solution
from wordsums.files.banks.reading import Item
from wordsums.solving.solution import Solution

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture
def public_data():
    if not os.environ.get("WORDSUMS_DATA"):
        pytest.skip("needs the public data sets: set WORDSUMS_DATA to their folder")


class ScriptedSolver:
    """Solves the problems that it has been taught. A text that starts with "Wait" waits at the gate."""

    def __init__(self):
        self.solutions = {}
        self.gate = threading.Event()
        self.arrivals = threading.Semaphore(0)

    def teach(self, text, equation, status="solved", rivals=(), **others):
        own = bank_solution(Item(text, equation=equation))
        reason, confidence = (None, 0.97) if status == "solved" else ("The confidence is low.", 0.41)
        rivals = tuple(bank_solution(Item(text, equation=rival)).tree for rival in rivals)
        self.solutions[text] = replace(
            own, status=status, reason=reason, confidence=confidence, rivals=rivals, **others
        )
        return text

    def solve(self, text, variants=None):
        if text.startswith("Wait"):
            self.arrivals.release()
            assert self.gate.wait(60)
        return self.solutions.get(text, Solution("declined", "The text asks no question."))


@pytest.fixture
def solver():
    scripted = ScriptedSolver()
    yield scripted
    scripted.gate.set()


@pytest.fixture
def bank(tmp_path, solver):
    """A right key, a wrong key, a right key that the solver is unsure of, and a row that is no problem."""
    rows = [
        (solver.teach("Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?", "4 * 12 - 9"), "39"),
        (solver.teach("Tom has 15 pens and buys 27 more. How many pens has he now?", "15 + 27"), "32"),
        (solver.teach("Ana shares 56 figs among 8 friends. How many figs does each get?", "56 / 8", "unsure"), "7"),
        ("Draw a cat.", "1"),
    ]
    path = tmp_path / "bank.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("Question", "Answer"), *rows])
    return path
