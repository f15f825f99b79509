import csv
import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest

from wordsums.classroom.checking.equations import bank_solution
from wordsums.files.banks.reading import Item
from wordsums.solving.solution import Solution
from wordsums.web import create_app
from wordsums.web.server import address_of, listen, server_for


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


@contextmanager
def _serving(app):
    server = server_for(app)
    with listen("127.0.0.1", 0) as listener:
        address = address_of(listener)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join(30)


@pytest.fixture
def serving():
    return _serving


@pytest.fixture
def app(solver):
    return create_app(solver)


@pytest.fixture
def address(app, solver):
    with _serving(app) as address:
        yield address
        solver.gate.set()
