"""The shipped model, as users meet it."""

import json
import pickle
import shutil
import subprocess
import sys
from fractions import Fraction

import pytest

from wordsums import ModelError, Solver, UsageError
from wordsums.inference.folder import SHIPPED
from wordsums.inference.inputs import network_input
from wordsums.solving.writing import display
from wordsums.text import read
from wordsums.text.asked import asked_for

MUGS = "Nadia packs 7 boxes with 14 mugs in each. How many mugs does she pack?"


@pytest.fixture(scope="module")
def solver():
    return Solver()


def wordsums(*arguments):
    return subprocess.run([sys.executable, "-m", "wordsums", *arguments], capture_output=True, text=True, check=False)


def test_a_solution_has_its_working(solver):
    solution = solver.solve(MUGS).to_json()
    assert (solution["status"], solution["reason"]) == ("solved", None)
    assert (solution["answer"], solution["exact"], solution["unit"]) == (98, "98", "mugs")
    assert (solution["equation"], solution["steps"]) in [(f"x = {e}", [f"{e} = 98"]) for e in ("7 * 14", "14 * 7")]
    assert solution["quantities"][0] == {
        "text": "7",
        "start": 12,
        "end": 13,
        "value": "7",
        "kind": "amount",
        "used": True,
    }
    assert solver.threshold <= solution["confidence"] < 1


@pytest.mark.parametrize(
    "text",
    [
        "Q4. Nadia packs seven boxes with fourteen mugs in each.\nHow many mugs does she pack",
        "<p>Nadia packs <b>7</b>&nbsp;boxes  with 14.0 mugs in each .</p><p>How many mugs does she pack ?</p>",
        "Nadia packs $7$ boxes with １４mugs in each How many mugs does she pack?",
    ],
)
def test_spelling_and_markup_do_not_reach_the_network(solver, text):
    plain, dressed = (network_input(read(t), solver.proposer.tokenizer) for t in (MUGS, text))
    assert dressed.ids.tolist() == plain.ids.tolist()
    assert dressed.pooling.tolist() == plain.pooling.tolist()


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_capitals_change_nothing(solver, case):
    assert solver.solve(case(MUGS)).answer == 98


def test_a_solution_is_the_same_alone_in_a_batch_and_after_pickling(solver):
    batch = solver.solve_many(["What is 15% of 80?", MUGS, ""])
    assert batch[1] == solver.solve(MUGS) == pickle.loads(pickle.dumps(solver)).solve(MUGS)  # noqa: S301
    assert len(pickle.dumps(solver)) < 1000


@pytest.mark.parametrize("text", ["", "7 " * 5000, "\x00\x01\x02", "\ud800 5?", "¿Cuántos?", "?" * 2000])
def test_bad_text_is_declined_with_a_reason(solver, text):
    solution = solver.solve(text)
    assert (solution.status, solution.answer, solution.confidence) == ("declined", None, None)
    assert json.loads(json.dumps(solution.to_json()))["reason"]


@pytest.mark.parametrize(
    ("story", "number", "answer"),
    [
        ("Omar had {} marbles and lost 6 of them. How many marbles does he have now?", 20, 14),
        ("A box holds 8 pens. Lily buys {} boxes. How many pens does she buy?", 3, 24),
    ],
)
def test_a_problem_is_declined_until_its_missing_number_is_given(solver, story, number, answer):
    lacking = solver.solve(story.format("some"))
    assert (lacking.status, lacking.answer) == ("declined", None)
    assert "missing" in lacking.reason
    assert solver.solve(story.format(number)).answer == answer


def test_text_past_the_encoders_length_is_not_cut_short(solver):
    assert "tokens" in solver.solve("She has 5 and 3 " + "%&" * 900 + ". How many has she?").reason


def test_what_is_not_text_is_an_error(solver):
    assert solver.solve(None).status == "error"


def test_declined_text_still_lists_its_quantities(solver):
    assert [q.value for q in solver.solve("A hall has 40 chairs and 8 tables.").quantities] == [40, 8]


def test_parts_are_solved_over_the_shared_story(solver):
    text = "Ben has 15 stamps. Amy has 9 stamps. (a) How many stamps do they have in all? (b) How many more has Ben?"
    solution = solver.solve(text)
    assert (solution.answer, [part.answer for part in solution.parts]) == (None, [24, 6])
    assert all(text[q.start : q.end] == q.text for part in solution.parts for q in part.quantities)


def test_users_set_their_own_threshold():
    solution = Solver(threshold=1).solve(MUGS)
    assert (solution.status, solution.answer) == ("unsure", 98)
    assert "100%" in solution.reason


def test_explicit_variants_always_vote_and_repeat(solver):
    solution = solver.solve(MUGS, variants=3)
    assert (solution.answer, len(solution.votes), solution.votes[0].kind) == (98, 4, "original")
    assert solver.solve(MUGS, variants=3) == solution
    with pytest.raises(UsageError, match="between 0 and 100"):
        solver.solve(MUGS, variants=101)


@pytest.mark.parametrize(
    ("text", "value", "shown"),
    [
        ("A pen costs $2.50. How much do 5 cost?", "25/2", "12.50"),
        ("3 share $10. How much does each get?", "10/3", "about 3.33"),
        ("She ate 1/4 and 1/2 of it. How much is that?", "3/4", "3/4"),
        ("She ran 1 1/4 km twice. How far is that?", "5/2", "2 1/2"),
        ("She ran 1.25 km twice. How far is that?", "5/2", "2.5"),
    ],
)
def test_answers_read_as_people_write_them(text, value, shown):
    assert display(Fraction(value), asked_for(read(text))) == shown


def _flip_a_byte(path):
    with path.open("r+b") as file:
        byte = file.read(1)[0]
        file.seek(0)
        file.write(bytes([byte ^ 1]))


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("manifest.json", lambda path: path.unlink(), "not a model folder"),
        ("manifest.json", lambda path: path.write_text("[1"), "damaged: manifest.json"),
        ("manifest.json", lambda path: path.write_text('{"format_version": 99}'), "upgrade wordsums"),
        ("encoder.onnx", lambda path: path.unlink(), "encoder.onnx is missing"),
        ("tokenizer.json", lambda path: path.write_text("{}"), "tokenizer.json does not match"),
        ("weights-1.bin", _flip_a_byte, "weights-1.bin does not match"),
        ("calibration.json", lambda path: path.write_text("{"), "damaged: calibration.json"),
    ],
)
def test_a_damaged_model_folder_is_named(tmp_path, name, damage, message):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    damage(folder / name)
    with pytest.raises(ModelError, match=message):
        Solver(folder)
    shutil.rmtree(folder)


def test_the_shipped_files_are_within_their_limits():
    assert max(path.stat().st_size for path in SHIPPED.iterdir()) <= 50_000_000


def test_the_command_line_and_its_exit_status():
    solved, declined, failed = (
        wordsums("solve", MUGS),
        wordsums("solve", "Hi", "--json"),
        wordsums("solve", MUGS, "--model", "nowhere"),
    )
    assert (solved.returncode, declined.returncode, failed.returncode) == (0, 1, 2)
    assert "98 mugs" in solved.stdout
    assert json.loads(declined.stdout)["status"] == "declined"
    assert failed.stderr.startswith("Error: The model folder")


def test_solving_imports_nothing_heavy():
    script = f"import sys, wordsums; wordsums.Solver().solve({MUGS!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "onnxruntime" in modules
    assert not {"torch", "transformers", "sympy", "openpyxl", "matplotlib"} & set(modules)
