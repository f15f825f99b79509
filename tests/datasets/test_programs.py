"""TinyGSM's format, on model-written problems."""

import json

import pytest

from wordsums.datasets import readers
from wordsums.datasets.programs import program_equation
from wordsums.expression import format_equation

BOXES = "Ann packs 30 figs, 6 to a box. How many boxes does she fill?"


def program(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return f'Here it is.\n```python\ndef problem() -> int:\n    """\n    Return the boxes.\n    """\n{body}```'


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        (["figs = 30  # all of them", "figs /= 6", "return figs"], "x = 30 / 6"),
        (["return int(30 // 6)"], "x = 30 / 6"),
        (["return 30 // 7"], None),
        (["return 30 / 7"], None),
        (["return 6 - 30"], None),
        (["return 5"], None),
        (["size = 6  # assume six", "return 30 / size"], None),
        (["n = 0", "for _ in range(5):", "    n += 1", "return n + 0"], None),
        (["return len(open('figs').read()) + 1"], None),
    ],
)
def test_only_plain_and_plausible_programs_give_labels(lines, label):
    equation = program_equation(BOXES, program(*lines))
    assert (equation and format_equation(equation)) == label


@pytest.mark.parametrize(("other", "kept"), [("return 30 // 6", [(BOXES, 5)]), ("return 30 - 6", [])])
def test_a_repeated_question_is_kept_once_if_its_programs_agree(tmp_path, other, kept):
    for name, question, line in (("a", f"Student: {BOXES}", "return 30 / 6"), ("b", BOXES, other)):
        (tmp_path / name).write_text(json.dumps([{"user": question, "assistant": program(line)}]))
    assert [(p.text, p.answer) for p in readers.tinygsm(tmp_path / "a", tmp_path / "b")] == kept
