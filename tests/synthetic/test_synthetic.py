"""Stories to train on are well formed, reproducible and rightly labelled."""

import re
from functools import cache
from itertools import islice
from random import Random

import pytest

from wordsums.expression import answer_of, parse_equation
from wordsums.synthetic import FAMILIES, stories
from wordsums.text import read
from wordsums.text.alignment import align

each_family = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)


@cache
def samples(family):
    return [family.write(Random(f"{grade}/{index}"), grade) for grade in family.grades for index in range(2)]


@each_family
def test_every_label_aligns_with_its_text_and_keeps_its_answer(family):
    for story in samples(family):
        for question in story.questions:
            equation = parse_equation(question.equation)
            assert answer_of(align(equation, read(story.problem(question)))) == answer_of(equation), question


@each_family
def test_stories_have_several_different_questions(family):
    for story in samples(family):
        assert story.family == family.name
        assert 3 <= len(story.questions) <= 7
        assert len({question.equation for question in story.questions}) == len(story.questions)
        assert len({question.text for question in story.questions}) == len(story.questions)


@each_family
def test_texts_are_ready_to_print(family):
    for story in samples(family):
        for text in map(story.problem, story.questions):
            assert text.endswith((".", "?", "_", "=")), text
            assert not re.search(r"[][{}|#~!]|  |[^=] [.,?]|(^|\. )[a-z]{2}|\b([a-z]+) \2\b", text), text


def test_a_seed_fixes_the_stories():
    assert list(islice(stories(1), 20)) == list(islice(stories(1), 20))
    assert list(islice(stories(1), 20)) != list(islice(stories(2), 20))
