import json
from collections import defaultdict
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from wordsums import FileError, UsageError
from wordsums.cli import app
from wordsums.datasets import load
from wordsums.datasets.audit import audit
from wordsums.datasets.augment.augmenting import augment

CORPUS = "".join(
    f"S: Tom has {20 + n} apples. Maria has 6 apples.\n"
    f"Q: How many apples do they have in all? || {20 + n} + 6\n"
    f"Q: How many more apples does Tom have than Maria? || {20 + n} - 6\n"
    for n in range(8)
)


@pytest.fixture
def source(tmp_path):
    (tmp_path / "set.txt").write_text(CORPUS)
    return tmp_path / "set.txt"


def stop_after(count):
    seen = []

    def on_progress(done, total):
        seen.append(done)
        if done - seen[0] == count:
            raise KeyboardInterrupt

    return on_progress


@pytest.mark.parametrize("extension", ["jsonl", "json", "csv", "xlsx"])
def test_the_output_loads_with_every_seed_and_sound_labels(source, tmp_path, extension):
    summary = augment(source, tmp_path / f"out.{extension}", 5)
    rows = load(tmp_path / f"out.{extension}")
    seeds = [(row.id, row.text, row.equation, row.story) for row in rows if row.kind == "seed"]
    assert seeds == [(row.id, row.text, row.equation, row.story) for row in load(source)]
    assert len({row.id for row in rows}) == len(rows) == summary.rows.total() > 3 * len(seeds)
    assert audit(rows) == []


def test_a_story_and_its_variants_stay_in_the_source_s_split(source, tmp_path):
    output = tmp_path / "out.jsonl"
    augment(source, output, 2)
    records = [json.loads(line) for line in output.read_text().splitlines()]
    splits = defaultdict(set)
    for record in records:
        splits[record["story"]].add(record["split"])
    assert [len(sides) for sides in splits.values()] == [1] * 8
    train = [record for record in records if record["split"] == "train"]
    assert len(train) < len(records)
    assert [row.id for row in load(f"{output}:train")] == [record["id"] for record in train]
    assert {record["source_id"] for record in train} == {row.id for row in load(f"{source}:train")}


def test_a_run_that_is_stopped_twice_gives_the_same_file(source, tmp_path):
    output, partial = tmp_path / "out.jsonl", tmp_path / "out.jsonl.partial"
    augment(source, tmp_path / "whole.jsonl", 2)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            augment(source, output, 2, on_progress=stop_after(3))
        partial.write_bytes(partial.read_bytes() + b'{"rows": [{"id')
    assert not output.exists()
    left = []
    augment(source, output, 2, on_progress=lambda done, total: left.append(total - done))
    assert (left[0], partial.exists()) == (10, False)
    assert output.read_bytes() == (tmp_path / "whole.jsonl").read_bytes()


def test_another_run_s_work_is_neither_resumed_nor_lost(source, tmp_path):
    output, partial = tmp_path / "out.jsonl", tmp_path / "out.jsonl.partial"
    with pytest.raises(KeyboardInterrupt):
        augment(source, output, 2, on_progress=stop_after(1))
    work = partial.read_bytes()
    source.write_text(CORPUS.replace("Tom", "Sam"))
    with pytest.raises(FileError, match="differs in: data set, seed"):
        augment(source, output, 2, seed=1)
    assert partial.read_bytes() == work
    partial.write_text("My notes\n")
    with pytest.raises(FileError, match="damaged"):
        augment(source, output, 2)


def test_a_faulty_seed_is_kept_but_not_multiplied(tmp_path):
    text = "Tom has 12 apples. He gives 5 apples to Maria. How many apples does he have left?"
    labels = {"wrong": "12 - 5,8", "unfit": "77 - 5,72", "bare": ",", "answer": ",7"}
    rows = "".join(f"{name},{text},{label}\n" for name, label in labels.items())
    (tmp_path / "set.csv").write_text(f"id,text,equation,answer\n{rows}")
    result = CliRunner().invoke(app, ["data", "augment", f"{tmp_path}/set.csv", "--output", f"{tmp_path}/o.csv", "-k1"])
    written = load(tmp_path / "o.csv")
    assert [row.id for row in written] == [*labels, "answer~1"]
    assert written[-1].answer == Fraction(7)
    assert result.stderr.count("Seeds without variants") == 3


@pytest.mark.parametrize("options", [{"k": 0}, {"k": 101}, {"kinds": ["rhyme"]}])
def test_bad_options_leave_nothing_behind(source, tmp_path, options):
    with pytest.raises(UsageError):
        augment(source, tmp_path / "out.jsonl", **options)
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("split", ["", ":train"])
def test_the_source_is_never_overwritten(tmp_path, split):
    (tmp_path / "set.csv").write_text("text,equation\nWhat is 3 plus 4?,3 + 4\n")
    with pytest.raises(FileError, match="is the input"):
        augment(f"{tmp_path}/set.csv{split}", tmp_path / "set.csv")
