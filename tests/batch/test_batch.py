import copy
import csv
import json
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from wordsums import FileError, Solution, Solver, UsageError
from wordsums.batch import solve_stream, stream
from wordsums.batch.job import Job
from wordsums.batch.records import beside, sheet_cells
from wordsums.batch.tables import solve_table
from wordsums.cli import app
from wordsums.expression import Answer

TEXTS = [f"Nadia packs {boxes} boxes with 14 mugs in each. How many mugs does she pack?" for boxes in range(2, 8)]


class Echo:
    def solve(self, text, variants=None):
        return Solution("solved", result=Answer.of(Fraction(text)))


@pytest.fixture(scope="module")
def solver():
    return Solver()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, solver):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text("\n".join(TEXTS))


@pytest.fixture
def solve(monkeypatch, solver):
    monkeypatch.setattr("wordsums.solving.solver.Solver", lambda *_, **__: solver)
    return lambda *arguments, stdin=None: CliRunner().invoke(app, ["solve", *arguments], stdin, catch_exceptions=False)


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def test_a_stream_is_read_only_as_far_as_it_is_used():
    solutions = solve_stream(Echo(), map(str, count()))
    assert [solution.answer for solution in islice(solutions, 3)] == [0, 1, 2]


def test_a_small_input_starts_no_workers(monkeypatch):
    monkeypatch.delattr(stream, "open_pool")
    assert [solution.answer for solution in solve_stream(Echo(), ["1", "2"], workers=8)] == [1, 2]


def test_a_text_that_trips_the_solver_is_one_error():
    assert [solution.status for solution in solve_stream(Echo(), ["1", "x", "2"])] == ["solved", "error", "solved"]


def test_workers_change_no_solution_and_read_only_a_little_ahead(solver, monkeypatch):
    monkeypatch.setattr(stream, "_WORTH_WORKERS", 2)
    monkeypatch.setattr(stream, "_SOLVES_PER_TASK", 1)
    taken = count()
    solutions = solve_stream(solver, (TEXTS[place % len(TEXTS)] for place in taken), workers=2)
    assert list(islice(solutions, len(TEXTS))) == solver.solve_many(TEXTS)
    solutions.close()
    assert next(taken) < 20


def test_json_lines_keep_the_users_fields_and_survive_bad_rows(solve, solver):
    rows = [json.dumps({"id": 1, "text": TEXTS[0], "answer": "mine"}), "{oops", '{"text": null}', '{"text": ""}']
    Path("in.jsonl").write_text("\n".join(rows))
    result = solve("--input", "in.jsonl", "--output", "out.jsonl")
    first, *rest = read_lines("out.jsonl")
    assert first == {"id": 1, "text": TEXTS[0], "input_answer": "mine", **solver.solve(TEXTS[0]).to_json()}
    assert [row["status"] for row in rest] == ["error", "error", "declined"]
    assert rest[0]["input_line"] == "{oops"
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Line 2 is not valid JSON" in result.stderr


def test_a_kept_name_never_hides_another():
    assert beside({"answer": 1, "input_answer": 2}, {"answer": 3}) == {
        "input_input_answer": 1,
        "input_answer": 2,
        "answer": 3,
    }


def test_spreadsheets_get_every_column_of_every_row(solve, solver):
    rows = [{"question": TEXTS[0], "answer": "=1+1"}, {"question": TEXTS[1], "late": [1]}]
    Path("in.json").write_text(json.dumps(rows))
    solve("-i", "in.json", "-o", "out.csv")
    solve("-i", "in.json", "-o", "out.xlsx")
    header, first, second = csv.reader(Path("out.csv").read_text().splitlines())
    assert header[:5] == ["question", "input_answer", "late", "status", "answer"]
    assert (first[1], second[2]) == ("'=1+1", "[1]")
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert [cell.value for cell in sheet[1]] == header
    assert (sheet["B2"].value, sheet["B2"].data_type) == ("=1+1", "s")
    assert sheet["E2"].value == solver.solve(TEXTS[0]).to_json()["answer"]


def test_a_spreadsheet_shows_each_part_of_a_problem():
    parts = (Solution("solved", result=Answer.of(Fraction(3))), Solution("declined"))
    assert sheet_cells(Solution("unsure", parts=parts).to_json())[:2] == ["unsure", "(1) 3\n(2)"]


def test_standard_input_and_output(solve):
    solve("-i", "in.txt", "-o", "file.jsonl")
    solve("-i", "-", "-o", "piped.jsonl", stdin="\n".join(TEXTS))
    printed = solve("-i", "-", stdin="\n".join(TEXTS)).stdout
    assert printed == Path("piped.jsonl").read_text() == Path("file.jsonl").read_text()
    assert [row["text"] for row in read_lines("file.jsonl")] == TEXTS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a problem"),
        (["1 + 1?", "-i", "in.txt"], "either a problem"),
        (["1 + 1?", "-o", "out.csv"], "need --input"),
        (["-i", "in.txt", "-o", "out.pdf"], "must end in"),
        (["-i", "none.csv", "-o", "out.csv"], "Cannot read none.csv"),
        (["-i", "in.txt", "-o", "none/out.csv"], "does not exist"),
        (["-i", "in.txt", "-o", "."], "is a folder"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(solve, arguments, message):
    with pytest.raises((UsageError, FileError), match=message):
        solve(*arguments)
    assert [path.name for path in Path().iterdir()] == ["in.txt"]


@pytest.fixture
def stopped(solver):
    def stop(done, total):
        if done == 3:
            raise KeyboardInterrupt

    job = Job(solver, Path("in.txt"), Path("out.jsonl"))
    with pytest.raises(KeyboardInterrupt):
        solve_table(job, stop)
    return job


def test_resuming_drops_a_torn_line_and_solves_only_the_rest(stopped, solver):
    with stopped.unfinished.open("a") as journal:
        journal.write('{"status": "sol')
    seen = []
    assert solve_table(stopped, lambda done, total: seen.append(done)).total() == len(TEXTS)
    assert seen == [3, 4, 5, 6]
    assert read_lines("out.jsonl") == [{"text": text, **solver.solve(text).to_json()} for text in TEXTS]


@pytest.mark.parametrize("change", ["input", "model", "options"])
def test_resuming_is_refused_after_a_change(stopped, change):
    job = replace(stopped, solver=copy.copy(stopped.solver) if change == "model" else stopped.solver)
    if change == "input":
        Path("in.txt").write_text("\n".join(reversed(TEXTS)))
    elif change == "model":
        job.solver.calibration = job.solver.calibration.model_copy(update={"fitted_on": "other problems"})
    else:
        job = replace(job, variants=0)
    kept = job.unfinished.read_bytes()
    with pytest.raises(FileError, match=f"the {change} ha.*--restart"):
        solve_table(job, print)
    assert job.unfinished.read_bytes() == kept
    assert solve_table(replace(job, restart=True), print).total() == len(TEXTS)


def test_two_runs_cannot_write_one_output(stopped):
    with pytest.raises(FileError, match="Another run"):
        solve_table(stopped, lambda *_: solve_table(stopped, print))


def test_a_users_own_partial_file_is_left_alone(solver):
    Path("out.jsonl.partial").write_text("mine")
    with pytest.raises(FileError, match="in the way"):
        solve_table(Job(solver, Path("in.txt"), Path("out.jsonl"), restart=True), print)
    assert Path("out.jsonl.partial").read_text() == "mine"
