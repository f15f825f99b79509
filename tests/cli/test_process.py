"""The command as a real process: what it leaves behind, what it prints, and how it stops."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import Workbook

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

STAND_IN = [sys.executable, str(Path(__file__).parents[1] / "batch" / "fake_wordsums.py")]
PROBLEM = "Łucja has 12 figs and eats 5. How many are left?"
BANK = [("question", "answer"), *((str(number), str(number)) for number in range(2000))]
IN_WORKERS = f"""
from functools import partial
from wordsums import Solver
from wordsums.batch.parcel import Parcel
from wordsums.batch.pools import open_pool
from wordsums.batch.stream import solve_chunk

with open_pool(1, None) as pool:
    print(*pool.in_order(partial(solve_chunk, Parcel.of(Solver()), 0), [[{PROBLEM!r}]]))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder is also the home and the place of temporary files, as on a machine that is new to us."""
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "TMPDIR", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)


def run(*command, **environment):
    return subprocess.run(command, env=os.environ | environment, capture_output=True, encoding="utf-8", timeout=120)


def left_behind():
    return sorted(str(path) for path in Path().rglob("*"))


def write_bank(name):
    if name.endswith(".csv"):
        Path(name).write_text("\n".join(map(",".join, BANK)))
        return
    workbook = Workbook()
    for row in BANK:
        workbook.active.append(row)
    workbook.save(name)


@pytest.mark.parametrize("arguments", [["-m", "wordsums", "solve", PROBLEM], ["-c", IN_WORKERS]], ids=["cli", "pool"])
def test_solving_leaves_no_file(arguments):
    result = run(sys.executable, *arguments)
    assert (result.stderr, bool(result.stdout), left_behind()) == ("", True, [])


def test_telemetry_is_switched_off_in_a_program_that_imported_onnx_runtime_first(monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")  # so that this test itself reports nothing
    from wordsums import Solver

    calls = []
    monkeypatch.setattr("onnxruntime.disable_telemetry_events", lambda: calls.append("off"))
    Solver()
    assert calls


def test_redirected_output_keeps_every_character_under_windows_encoding():
    result = run(*STAND_IN, "vary", PROBLEM, "--kind", "order", PYTHONIOENCODING="cp1252")
    assert (result.returncode, "Łucja" in result.stdout) == (0, True)
    result = run(*STAND_IN, "check", "−Łucja.csv", PYTHONIOENCODING="cp1252")
    assert (result.returncode, "−Łucja.csv" in result.stderr) == (2, True)


@pytest.mark.parametrize("output", ["out.csv", "out.xlsx"])
def test_a_terminated_check_leaves_no_file(output):
    write_bank("bank.csv")
    result = run(*STAND_IN, "check", "bank.csv", "-o", output, "--workers", "1", FAULT="terminate")
    assert (result.returncode, result.stderr, left_behind()) == (143, "", ["bank.csv"])


@pytest.mark.parametrize(
    ("command", "bank"),
    [
        ("check bank.csv --workers 1 -o out.csv", "bank.csv"),
        ("check bank.csv --workers 1 -o out.xlsx", "bank.csv"),
        ("check bank.xlsx --workers 1 -o out.xlsx", "bank.xlsx"),
        ("worksheet --topic money --grade 3 -n 100 -o out.xlsx", "bank.csv"),
        ("worksheet --topic money --grade 3 -o out.docx", "bank.csv"),
    ],
)
def test_a_full_disk_ends_in_one_line_and_leaves_no_file(command, bank):
    write_bank(bank)
    result = run(*STAND_IN, *command.split(), FAULT="disk")
    assert (result.returncode, left_behind()) == (2, [bank])
    [line] = result.stderr.splitlines()
    assert line.startswith("Error: Cannot write")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_workbook_on_a_full_disk_ends_in_one_line():
    write_bank("bank.csv")
    Path("out.xlsx").symlink_to("/dev/full")
    result = run(*STAND_IN, "check", "bank.csv", "--workers", "1", "-o", "out.xlsx")
    assert result.stderr == "Error: Cannot write out.xlsx: No space left on device.\n"
