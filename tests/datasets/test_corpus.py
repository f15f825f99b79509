from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from wordsums.datasets import load
from wordsums.datasets.splits import away_from
from wordsums.expression import answer_of
from wordsums.text import read
from wordsums.text.alignment import align

CORPUS = Path(__file__).parents[2] / "corpus"
FILES = sorted(CORPUS.rglob("*.txt"))
rows_of = cache(load)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_labels_fit_their_texts_and_keep_their_answers(file):
    """One row in ten. `benchmarks/check_corpus.py` takes them all, in a few minutes."""
    for problem in rows_of(file)[::10]:
        reading = read(problem.text)
        assert not reading.fault, problem.id
        if problem.equation:
            assert problem.accepts(answer_of(align(problem.equation, reading))), problem.id


def test_size_and_no_repeats():
    texts = Counter(problem.text for file in FILES for problem in rows_of(file))
    assert len(texts) >= 20_000
    assert texts.most_common(1)[0][1] == 1


def test_nothing_is_near_a_test_set(public_data):
    problems = [problem for file in FILES for problem in rows_of(file)]
    assert len(away_from(problems)) == len(problems)
