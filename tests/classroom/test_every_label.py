"""Checking and marking, with each operator of the label language as the corpus uses it."""

from dataclasses import replace
from pathlib import Path

import pytest

from wordsums.classroom import Item, check_item, mark_response
from wordsums.datasets import load
from wordsums.expression import format_equation, parse_equation
from wordsums.solving.presenting import solution_from
from wordsums.text import read
from wordsums.text.parts import split_parts

CORPUS = Path(__file__).parents[2] / "corpus" / "school-papers"
TOPICS = ("calendar-11", "compare-11", "data-11", "factors-11", "place-value-11", "sequences-11", "time-11")


@pytest.mark.parametrize("topic", TOPICS)
def test_our_own_written_answer_is_never_called_wrong(topic):
    rows = [row for row in load(CORPUS / f"{topic}.txt") if row.equation and not split_parts(read(row.text))]
    examples = {frozenset(row.equation.operators): row for row in rows}.values()
    agreed = 0
    for row in examples:
        solution = solution_from(row.text, row.equation)
        verdict = check_item(Item(row.text, solution.written), solution).verdict
        assert verdict != "disagrees", row.id
        assert mark_response(row.text, solution.written, equation=format_equation(row.equation)).mark != "wrong", row.id
        agreed += verdict == "agrees"
    assert agreed > len(examples) * 0.8


@pytest.mark.parametrize(
    ("question", "label", "key", "verdict"),
    [
        ("Do they have 45 between them?", "23 + 17 >= 45", "no", "cannot_tell"),
        ("Who has more?", 'greatest("Ida": 23, "Jo": 17)', "Ida", "cannot_tell"),
        ("How many pens have they?", "23 + 17", "40", "agrees"),
    ],
)
def test_a_key_confirms_a_guess_only_if_it_could_hardly_match_by_chance(question, label, key, verdict):
    text = f"Ida has 23 pens and Jo has 17 pens. {question}"
    guess = replace(solution_from(text, parse_equation(label)), status="unsure", confidence=0.85)
    assert check_item(Item(text, key), guess).verdict == verdict
