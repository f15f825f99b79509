"""Partitions, data frames, and a real Dask cluster of two worker processes on loopback."""

import json
import logging
import os
import signal
import socket
from dataclasses import replace
from pathlib import Path

import pytest

from wordsums import FileError, ModelError, Solver
from wordsums.batch import WorkerError, parcel, partitions, pools, solve_dataframe, solve_stream
from wordsums.batch.folders import solve_folder
from wordsums.batch.job import Job
from wordsums.batch.tables import solve_table

NEEDS = 'needs the cluster extra: pip install ".[cluster]"'
distributed = pytest.importorskip("distributed", reason=NEEDS)
dask_frames = pytest.importorskip("dask.dataframe", reason=NEEDS)
pandas = pytest.importorskip("pandas", reason=NEEDS)

TEXTS = [f"Nadia packs {boxes} boxes with 14 mugs in each. How many mugs does she pack?" for boxes in range(2, 50)]


@pytest.fixture(scope="module")
def solver():
    return Solver()


@pytest.fixture(scope="module")
def expected(solver):
    return [solution.to_json() for solution in solver.solve_many(TEXTS, variants=0)]


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for number in range(12):
        lines = [json.dumps({"text": text, "answer": number}) for text in TEXTS[4 * number : 4 * number + 4]]
        Path(f"in/{number}.jsonl").write_text("\n".join(lines) + "\n")
    Path("all.jsonl").write_text("".join(Path(f"in/{number}.jsonl").read_text() for number in range(12)))


def joined(folder):
    return "".join(path.read_text() for path in sorted(Path(folder).iterdir()))


def rows(expected):
    return [{"text": TEXTS[at], "input_answer": at // 4, **solution} for at, solution in enumerate(expected)]


def quiet(done, total):
    pass


def test_a_table_on_a_cluster_matches_one_machine(solver, client, expected):
    solve_table(
        Job(solver, Path("all.jsonl"), Path("out.jsonl"), variants=0, scheduler=client.scheduler.address), quiet
    )
    assert list(map(json.loads, Path("out.jsonl").read_text().splitlines())) == rows(expected)


def test_a_dask_frame_loads_the_model_once_a_worker(solver, client, expected):
    frame = pandas.DataFrame({"text": [*TEXTS[:11], None], "answer": range(12)}, index=[7] * 6 + list(range(6)))
    lazy = solve_dataframe(solver, dask_frames.from_pandas(frame, npartitions=6, sort=False), variants=0)
    solved = lazy.compute(scheduler=client)
    assert list(map(json.loads, solved["solution"][:11])) == expected[:11]
    assert solved["status"].iloc[-1] == "error"
    assert list(solved["input_answer"]) == list(range(12))
    assert max(client.run(lambda: parcel._load.cache_info().misses).values()) == 1


def test_partitions_survive_a_worker_killed_midway(solver, client, expected):
    victim = min(client.run(os.getpid).values())

    def kill(done, total):
        if done == 1:
            os.kill(victim, signal.SIGKILL)

    solve_folder(Job(solver, Path("in"), Path("out.jsonl"), variants=0, scheduler=client.scheduler.address), kill)
    assert list(map(json.loads, joined("out.jsonl").splitlines())) == rows(expected)
    assert len(list(Path("out.jsonl").iterdir())) == 12
    client.wait_for_workers(2, timeout=60)
    assert victim not in client.run(os.getpid).values()


def test_a_scheduler_that_is_not_there_is_named(solver, monkeypatch):
    monkeypatch.setattr(pools, "_CONNECTING_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(WorkerError, match="Cannot reach a Dask scheduler"):
            list(solve_stream(solver, TEXTS, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}"))


def test_a_worker_refuses_another_model(solver):
    with pytest.raises(ModelError, match="not the one"):
        replace(parcel.Parcel.of(solver), fingerprint="another").open()


def test_parquet_goes_in_and_out_by_partition(solver, expected, monkeypatch):
    monkeypatch.setattr(partitions, "_MAX_ROWS", 2)
    pandas.DataFrame({"Problem": TEXTS[:5], "answer": [1.5, None, 3, 4, 5]}).to_parquet("in.parquet", row_group_size=3)
    solve_folder(Job(solver, Path("in.parquet"), Path("out.parquet"), variants=0), quiet)
    solve_folder(Job(solver, Path("in.parquet"), Path("out.jsonl"), variants=0), quiet)
    solved = pandas.read_parquet("out.parquet")
    assert len(list(Path("out.parquet").iterdir())) == 3
    assert list(solved["Problem"]) == TEXTS[:5]
    assert list(map(json.loads, solved["solution"])) == expected[:5]
    assert [json.loads(line)["input_answer"] for line in joined("out.jsonl").splitlines()] == [1.5, None, 3, 4, 5]


def test_json_lines_with_a_bad_row_become_parquet(solver):
    Path("some.jsonl").write_text(f'{{"text": "{TEXTS[0]}", "id": 1}}\n{{oops\n{{"text": "\\ud800"}}\n')
    tally = solve_folder(Job(solver, Path("some.jsonl"), Path("out.parquet"), variants=0), quiet)
    assert (tally.total(), tally["error"]) == (3, 1)
    assert json.loads(pandas.read_parquet("out.parquet")["input"][0]) == {"text": TEXTS[0], "id": 1}


def test_partitions_resume_unless_something_changed(solver, expected):
    def stop(done, total):
        if done == 5:
            raise KeyboardInterrupt

    job = Job(solver, Path("in"), Path("out.jsonl"), variants=0)
    with pytest.raises(KeyboardInterrupt):
        solve_folder(job, stop)
    assert not job.target.exists()
    with pytest.raises(FileError, match="the options have changed"):
        solve_folder(replace(job, variants=1), quiet)
    seen = []
    solve_folder(job, lambda done, total: seen.append(done))
    assert seen == list(range(5, 13))
    assert list(map(json.loads, joined("out.jsonl").splitlines())) == rows(expected)
    with pytest.raises(FileError, match="already exists"):
        solve_folder(job, quiet)
