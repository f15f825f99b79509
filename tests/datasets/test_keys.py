"""Keys of every kind, in users' files and in ours. Every problem here is model-written."""

import json

import pytest
from typer.testing import CliRunner

from wordsums.cli import app
from wordsums.datasets import load
from wordsums.datasets.asdiv_keys import asdiv_keys
from wordsums.datasets.audit import audit
from wordsums.datasets.keys import key_text
from wordsums.errors import FileError
from wordsums.expression import TRAVERSALS

CORPUS = """S: Ann has 31 figs and Bo has 14. Ann leaves at 6:45 pm and walks for 35 minutes.
Q: Who has more? || greatest("Ann": 31, "Bo": 14)
Q: When does she arrive? || clock(@18:45 + 35)
Q: Has Bo more than Ann? || 14 > 31
Q: What is the ratio of their figs? || ratio(31, 14)
Q: Divide 31 by 14, with the remainder. || divmod(31, 14)
Q: List the factors of 14. || factors(14)
Q: Which two numbers have the sum 31 and the difference 14? || x + y = 31; x - y = 14; both(x, y)
Q: How many have they? || 31 + 14
Q: How many has Cy? || ?missing
"""
CASES = [
    {"text": "How long is 120 cm?", "trap": "unit", "key": ["120", "6/5"]},
    {"text": "Which is even? A. 3 B. 4 C. 5", "topic": "parity", "answer_kind": "option", "key": ["B"]},
    {
        "text": "(a) What is 3 + 4? (b) Is it odd?",
        "fault": "parts",
        "answer_kind": "parts",
        "key": [{"key": ["7"]}, {"answer_kind": "yes_no", "key": ["yes"]}],
    },
    {"text": "How old is the captain of 26 sheep?", "trap": "missing", "key": []},
]


def run(*arguments):
    result = CliRunner().invoke(app, ["data", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "mine.txt").write_text(CORPUS)
    return tmp_path / "mine.txt"


@pytest.mark.parametrize("traversal", TRAVERSALS)
@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx"])
def test_every_kind_of_label_survives_conversion(corpus, traversal, suffix):
    output = corpus.with_name(f"out.{suffix}")
    run("convert", corpus, "--output", output, "--traversal", traversal, "--keep-all")
    assert load(output) == load(corpus)


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_key_lists_options_and_parts_are_read_and_written(tmp_path, suffix):
    cases, output = tmp_path / "cases.jsonl", tmp_path / f"out.{suffix}"
    cases.write_text("\n".join(map(json.dumps, CASES)))
    expected = [("unit", "120 or 1.2"), ("parity", "B"), ("parts", "7; yes"), ("missing", "no answer")]
    assert [(problem.kind, key_text(problem)) for problem in load(cases)] == expected
    run("convert", cases, "--output", output, "--keep-all")
    assert load(output) == load(cases)


def test_only_a_row_that_needs_the_new_format_has_it(corpus):
    rows = json.loads(run("show", corpus, "--limit", 9, "--json"))
    assert [row["format_version"] for row in rows] == [2] * 7 + [1] * 2


@pytest.mark.parametrize(
    ("kind", "cell", "key"),
    [("time", "7:20 p.m.", "19:20"), ("Yes/No", "Yes", "yes"), ("quotient remainder", "7 R2", "7 r 2")],
)
def test_a_typed_answer_is_read_as_its_kind(tmp_path, kind, cell, key):
    (tmp_path / "mine.csv").write_text(f"text,Answer kind,answer\nWhat is it then?,{kind},{cell}\n")
    assert key_text(load(tmp_path / "mine.csv")[0]) == key


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"answer_kind": "colour", "key": ["red"]}, "answer_kind must be"),
        ({"answer_kind": "time", "key": ["soon"]}, "not an answer of the kind"),
        ({"answer_kind": "parts", "key": ["7"]}, "Each part"),
    ],
)
def test_a_bad_key_is_named(tmp_path, fields, cause):
    (tmp_path / "mine.jsonl").write_text(json.dumps({"text": "What is it then?", **fields}))
    with pytest.raises(FileError, match=cause):
        load(tmp_path / "mine.jsonl")


def test_the_other_commands_take_every_kind(corpus):
    assert "answer 19:20" in run("show", corpus)
    assert json.loads(run("stats", corpus, "--json"))[str(corpus)]["templates"] == 8
    run("augment", corpus, "--output", corpus.with_name("more.csv"))
    rows = load(corpus.with_name("more.csv"))
    assert len(rows) > 9
    assert audit(rows) == []


def test_the_audit_finds_a_wrong_choice(tmp_path):
    row = {"text": "Ann has 3 and Bo 4. Who has more?", "equation": 'greatest("Ann": 3, "Bo": 4)'}
    (tmp_path / "mine.jsonl").write_text(json.dumps(row | {"answer_kind": "choice", "key": ["Ann"]}))
    assert [finding.detail for finding in audit(load(tmp_path / "mine.jsonl"))] == ["The equation gives Bo."]


@pytest.mark.parametrize(
    ("written", "solution_type", "kind", "values"),
    [
        ("No", "Comparison", "yes_no", ["no"]),
        ("Ann's jar", "Comparison", "choice", ["Ann"]),
        ("4:15", "Ratio", "ratio", ["4:15"]),
        ("4:15 p.m.", "Addition", "time", ["16:15"]),
        ("4:15:27 p.m.", "Addition", "choice", ["4:15:27 p.m."]),
        ("7 r5", "Floor-Division", "quotient_remainder", ["7 r 5"]),
        ("-(2/7)", "Algebra-1", "number", ["-2/7"]),
        ("3; 17", "Algebra-2", "list", ["3, 17", "17, 3"]),
        ("3 (figs); 17 (plums)", "Algebra-2", "list", ["3, 17"]),
    ],
)
def test_asdiv_answers_that_are_no_plain_number(written, solution_type, kind, values):
    assert [(key.kind, key.value) for key in asdiv_keys(written, solution_type)] == [(kind, v) for v in values]
