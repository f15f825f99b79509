"""Real processes, really killed."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

COMMAND = [sys.executable, str(Path(__file__).with_name("fake_wordsums.py")), "solve", "--input", "in.txt"]
ROWS = 400


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text("".join(f"{number}\n" for number in range(ROWS)))


def run(workers, fault=""):
    # Returns only once every worker has closed its copy of the pipes, so none is left behind.
    return subprocess.run(
        [*COMMAND, "--output", "out.jsonl", "--workers", str(workers)],
        env={**os.environ, "FAULT": fault},
        capture_output=True,
        text=True,
        start_new_session=True,
        timeout=120,
    )


@pytest.mark.parametrize(
    ("fault", "workers", "status", "message"),
    [
        ("kill", 2, -9, ""),
        ("worker", 2, 2, "A worker process died"),
        ("interrupt", 2, 130, "run the same command again"),
        ("terminate", 2, 143, ""),
        ("disk", 1, 2, "Cannot write out.jsonl.partial"),
    ],
)
def test_a_stopped_batch_resumes_with_every_row_once(fault, workers, status, message):
    Path("out.jsonl").write_text("earlier")
    stopped = run(workers, fault)
    assert stopped.returncode == status
    assert message in stopped.stderr
    assert "Traceback" not in stopped.stderr
    assert Path("out.jsonl").read_text() == "earlier"

    resumed = run(1)
    assert "Resuming after" in resumed.stderr
    rows = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    assert [(row["text"], row["answer"]) for row in rows] == [(str(number), number) for number in range(ROWS)]
    assert sorted(path.name for path in Path().iterdir()) == ["in.txt", "out.jsonl"]


def test_a_closed_pipe_ends_in_one_line():
    with subprocess.Popen([*COMMAND, "--workers", "1"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        message = process.stderr.read().decode()
    assert process.returncode == 2
    assert message == "Error: Cannot write standard output: the program reading it closed the pipe.\n"
