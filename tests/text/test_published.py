"""The input of the published solvers."""

import csv
import os
from fractions import Fraction
from pathlib import Path

import pytest

from wordsums.datasets import load
from wordsums.inference.folder import InputSettings
from wordsums.inference.inputs import encoder_text
from wordsums.text.published import read_as_published


def shown(text):
    return encoder_text(read_as_published(text), InputSettings(placeholder="number{}", as_published=True), "pre").text


@pytest.mark.parametrize(
    ("text", "values", "masked"),
    [
        ("Mrs. Ng has 2 dozen mp3 players , one each .", ["2"], "Mrs. Ng has number0 dozen mp3 players , one each ."),
        ("Al's 8th pen is $1,200.50.", ["1200.5"], "Al 's 8th pen is $ number0 ."),
        ("Add -3, .5 and 4-2.", ["-3", ".5", "4", "2"], "Add number0 , number1 and number2 - number3 ."),
    ],
)
def test_only_digits_are_masked_and_words_stay_as_they_are(text, values, masked):
    assert [operand.value for operand in read_as_published(text).operands] == list(map(Fraction, values))
    assert shown(text) == masked


def test_the_standard_split_is_shown_as_it_was_published(public_data):
    with Path(os.environ["WORDSUMS_DATA"], "svamp-split", "train.csv").open(encoding="utf-8") as file:
        published = [row["Question"] for row in csv.DictReader(file)]
    assert [shown(problem.text) for problem in load("svamp-split-train")[::20]] == published[::20]
