"""What fuzzing found, and the limits on input."""

import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from wordsums.files.banks.gift import format_gift, parse_gift
from wordsums.files.banks.reading import Item
from wordsums.text import read
from wordsums.text.parts import split_parts
from wordsums.text.sentences import is_direct_question, sentences
from wordsums.text.stated.statement import read_statement

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.mark.parametrize(
    ("text", "value"), [("2 MİLLION", 2_000_000), ("2 mıllıon", 2_000_000), ("a thırd of it", Fraction(1, 3))]
)
def test_a_number_word_with_a_turkish_i_is_read(text, value):
    assert [quantity.value for quantity in read(text).quantities] == [value]
    assert read_statement(text).amounts[0].value == value


def test_a_tex_command_with_a_turkish_i_is_not_taken_for_a_known_one():
    assert "cannot be read" in read("What is 2 \\tımes 3?").fault


@pytest.mark.parametrize("keys", [("2", "1/3"), ("1/3", "0.33")])
def test_a_tolerance_survives_rewriting_whichever_key_needs_it(keys):
    written = format_gift([Item("Q", keys[0], other_keys=keys[1:])])
    assert "=0.333333:0.005" in written
    assert format_gift(parse_gift(written)) == written


def test_a_huge_key_in_the_feedback_is_passed_over():
    (item,) = parse_gift(f"Q {{#1 ####Answer: 1 {'3:45 ' * 100_000}}}")
    assert item.key == "1"


def test_runs_that_made_patterns_backtrack_are_read_far_past_the_limit():
    assert sentences("?" * 200_000) == [(0, 200_000)]
    assert not is_direct_question("So " + "how " * 200_000)


def test_many_questions_each_keep_the_story():
    parts = split_parts(read("Ann has 5 figs. " + "What is left? " * 140))
    assert [read(part.text).plain for part in parts] == [
        "Ann has 5 figs." + " What is left?" * n for n in range(1, 141)
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on a process's memory")
def test_input_past_each_limit_is_refused_within_a_gigabyte(monkeypatch):
    pytest.importorskip("fastapi")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # NumPy reserves address space for each core
    run = subprocess.run([sys.executable, BENCHMARKS / "limits.py", "refusals"], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    replies = [row.split(" | ")[-1] for row in run.stdout.splitlines()[2:]]
    assert len(replies) >= 12
    for reply in replies:
        assert any(cause in reply for cause in ("the limit", "more than", "must be")), reply
