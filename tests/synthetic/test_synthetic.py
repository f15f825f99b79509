"""Generated stories are well formed, reproducible and answerable."""

import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

from wordsums.errors import UsageError
from wordsums.expression import parse_equation, solve
from wordsums.synthetic import FAMILIES, TOPICS, Family, Story, stories

each_family = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)


def samples(family: Family) -> list[Story]:
    return [family.write(Random(f"{grade}/{index}"), grade) for grade in family.grades for index in range(4)]


@each_family
def test_every_equation_has_one_positive_answer_in_whole_cents(family: Family) -> None:
    for story in samples(family):
        for question in story.questions:
            (answer,) = solve(parse_equation(question.equation))
            assert answer > 0, question
            assert (answer * (100 if re.search(r"[$£€]|dollars", story.text) else 1)).denominator == 1, question


@each_family
def test_stories_have_several_different_questions(family: Family) -> None:
    for story in samples(family):
        assert story.family == family.name
        assert 3 <= len(story.questions) <= 7
        assert len({question.equation for question in story.questions}) == len(story.questions)
        assert len({question.text for question in story.questions}) == len(story.questions)


@each_family
def test_texts_are_ready_to_print(family: Family) -> None:
    for story in samples(family):
        for text in (story.text, *(question.text for question in story.questions)):
            assert text.endswith((".", "?")), text
            assert not re.search(r"[][{}|#~]|  | [.,?]|(^|\. )[a-z]|\b(\w+) \2\b", text), text


def test_a_seed_fixes_the_stories() -> None:
    assert list(islice(stories(1), 20)) == list(islice(stories(1), 20))
    assert list(islice(stories(1), 20)) != list(islice(stories(2), 20))


@pytest.mark.parametrize("topic", TOPICS)
def test_a_topic_draws_on_its_own_families(topic: str) -> None:
    names = {family.name for family in FAMILIES if family.topic == topic}
    assert {story.family for story in islice(stories(0, topic=topic), 10)} <= names


def test_first_graders_add_and_subtract_within_twenty() -> None:
    for story in islice(stories(0, grade=1), 60):
        for question in story.questions:
            assert not set("*/%") & set(question.equation)
            assert solve(parse_equation(question.equation))[0] <= 20


def test_most_unfiltered_stories_are_whole_number_arithmetic() -> None:
    topics = {family.name: family.topic for family in FAMILIES}
    counts = Counter(topics[story.family] for story in islice(stories(0), 400))
    assert 0.6 < sum(counts[topic] for topic in ("change", "comparison", "part-whole", "equal-groups")) / 400 < 0.8


def test_an_unknown_topic_lists_the_topics() -> None:
    with pytest.raises(UsageError, match="comparison"):
        stories(0, topic="calculus")


@pytest.mark.parametrize(("topic", "grade", "choices"), [("percents", 1, "5, 6, 7, 8"), (None, 0, "1, 2, 3")])
def test_an_unsuitable_grade_lists_the_grades(topic: str | None, grade: int, choices: str) -> None:
    with pytest.raises(UsageError, match=choices):
        stories(0, topic=topic, grade=grade)
