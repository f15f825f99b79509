from collections import Counter
from pathlib import Path

import pytest

from wordsums.datasets import load
from wordsums.datasets.splits import away_from
from wordsums.solving.ranking import fault, sense
from wordsums.solving.screening import reason_to_decline, reason_to_decline_question
from wordsums.text import read
from wordsums.text.alignment import align
from wordsums.text.asked import asked_for
from wordsums.text.parts import split_parts

CORPUS = Path(__file__).parents[2] / "corpus"
FILES = sorted(CORPUS.rglob("*.txt"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_equation_fits_its_text_and_gives_a_sensible_answer(file):
    faults = {}
    for problem in load(file):
        if problem.equation:
            reading = read(problem.text)
            align(problem.equation, reading)
            faults[problem.id] = (
                reason_to_decline(reading)
                or reason_to_decline_question(reading)
                or split_parts(reading)
                or fault(sense(problem.answer, reading, asked_for(reading)))
            )
    assert {name: reason for name, reason in faults.items() if reason} == {}


def test_size_and_no_repeats():
    texts = Counter(problem.text for file in FILES for problem in load(file))
    assert len(texts) >= 20_000
    assert texts.most_common(1)[0][1] == 1


def test_nothing_is_near_a_test_set(public_data):
    problems = [problem for file in FILES for problem in load(file)]
    assert len(away_from(problems)) == len(problems)
