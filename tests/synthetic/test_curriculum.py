"""Problems for pupils keep to their grade, level and region. The limits here are the standards', not the code's."""

import re
from fractions import Fraction
from functools import cache
from itertools import cycle, islice
from random import Random

import pytest

from wordsums.errors import UsageError
from wordsums.expression import parse_equation
from wordsums.synthetic import FAMILIES, TOPICS, grades_of
from wordsums.synthetic.curriculum import LEVELS, Course, values_of
from wordsums.synthetic.drawing import course_for, problems, versions_from
from wordsums.synthetic.regions import REGIONS

FIRST_GRADE_OF = {"round": 3, "until": 3, "%": 4, "ceil": 4, "factors": 4, "places": 5, "sqrt": 8, ";": 8}
FIRST_GRADE_OF |= dict.fromkeys(("gcd", "lcm", "mean", "median", "ratio", "^"), 6)
RELEASED_GRADES = {
    **dict.fromkeys(("change", "part-whole"), (1, 5)),
    **dict.fromkeys(("equal-groups", "money"), (2, 6)),
    **dict.fromkeys(("percents", "ratio", "averages"), (5, 8)),
    **dict.fromkeys(("units", "geometry"), (3, 7)),
    **dict.fromkeys(("fractions", "factors"), (4, 7)),
    **{"comparison": (1, 6), "remainders": (3, 6), "rates": (4, 8), "puzzles": (3, 8)},
}
each_family = pytest.mark.parametrize("family", [f for f in FAMILIES if f.topic], ids=lambda family: family.name)


@cache
def samples(family):
    """Two versions of a problem at each grade and level, through the regions in turn."""
    regions = cycle(REGIONS.values())
    courses = [Course(grade, level, next(regions)) for grade in family.grades for level in LEVELS]
    return [(course, drawn) for course in courses for drawn in islice(versions_from(family, course, Random(1)), 2)]


def firsts(course, topic, count):
    return [next(versions) for versions in islice(problems(course, topic, 0), count)]


@each_family
def test_every_family_keeps_to_the_skills_and_numbers_of_each_of_its_grades(family):
    assert {course.grade for course, _ in samples(family)} == set(family.grades)
    for course, (text, equation, *_) in samples(family):
        grade, operators, values = course.grade, equation.operators, values_of(equation)
        assert all(FIRST_GRADE_OF.get(operator, 1) <= grade for operator in operators), text
        assert grade >= 6 or min(values) >= 0, text
        assert grade >= 4 or not re.search(r"\d\.\d", text), text
        assert grade >= 3 or not re.search(r"\d/\d", text), text
        assert grade >= 6 or not re.search("%|percent", text), text
        if family.topic in ("place-value", "comparing", "sequences", "rounding"):
            assert max(values) <= {1: 120, 2: 1000, 3: 1000}.get(grade, 10**6), text
        elif family.topic != "time":
            assert max(values) <= {1: 20, 2: 100, 3: 1000}.get(grade, 10**6), text
            assert grade >= 3 or not {"*", "/"} & set(operators), text
            assert grade >= 3 or sum(operator in "+-" for operator in operators) <= 2, text


@each_family
def test_every_family_keeps_to_its_region(family):
    for course, (text, *_) in samples(family):
        region = course.region
        assert set(re.findall("[$£€₹]", text)) <= {region.currency.sign}, text
        assert not re.search(r"dollars|pounds? (?:bill|note)|rupees|euros", text), text
        assert {int(note) for note in re.findall(r"(\d+) (?:bill|note)\b", text)} <= set(region.notes), text
        prices = re.findall(r"[$£€₹][\d,]*\d(\.\d\d)?(?!\d| bill| note)", text)
        assert len(set(map(bool, prices))) <= 1, text
        foreign = r"\b(?:miles?|feet|inches|yards?|pounds|gallons|(?:kilo|centi)?meters?|liters?|favorite|bill)\b"
        assert not re.search(r"metre|litre|favourite" if region.name == "us" else foreign, text), text


@pytest.mark.parametrize(
    ("grade", "topic", "text", "equation"),
    [
        (2, "change", "6 bags of 7. How many?", "6 * 7"),
        (7, "change", "19 and 8. How many?", "19 + 8"),
        (3, "equal-groups", "14 bags of 7. How many?", "14 * 7"),
        (1, "change", "9 less 3, and then 4 more. How many?", "9 - 3 + 4"),
        (2, "change", "40 cats, 9 dogs and 30 more cats. How many cats?", "40 + 30"),
        (4, "remainders", "200 in bags of 13. How many are left?", "200 % 13"),
    ],
)
def test_a_problem_above_or_below_a_grade_does_not_suit_it(grade, topic, text, equation):
    assert not Course(grade, "harder").suits(topic, text, parse_equation(equation))


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_has_problems_at_every_level_of_its_grades(topic):
    regions = cycle(REGIONS.values())
    for grade in grades_of(topic):
        for level in LEVELS:
            assert len(firsts(Course(grade, level, next(regions)), topic, 2)) == 2, (grade, level)


def test_levels_differ_in_steps_and_numbers():
    easier, core, harder = (
        [sum(one.difficulty[part] for one in firsts(Course(3, level), "change", 12)) for part in (0, 1)]
        for level in LEVELS
    )
    assert easier[0] < core[0] <= harder[0]
    assert easier[1] < core[1] < harder[1]


def test_averages_never_asks_for_a_total():
    assert not any(re.search("in all|altogether|total", one.text) for one in firsts(Course(6), "averages", 20))


def test_a_problems_versions_are_solved_in_the_same_way():
    for versions in islice(problems(Course(4), None, 0), 12):
        first, second = islice(versions, 2)
        assert first.equation.operators == second.equation.operators


def test_tax_is_at_a_rate_that_the_region_has():
    texts = [one.text for one in firsts(Course(7, region=REGIONS["uk"]), "percents", 40) if "VAT" in one.text]
    assert {Fraction(rate) for text in texts for rate in re.findall(r"(\d+)%", text)} == {20}


@pytest.mark.parametrize(("topic", "grades"), RELEASED_GRADES.items())
def test_released_topics_take_their_released_grades(topic, grades):
    assert all(abs(course_for(topic, grade).grade - grade) <= 1 for grade in range(grades[0], grades[1] + 1))


@pytest.mark.parametrize(("topic", "grade", "choices"), [("percents", 1, "6, 7"), (None, 0, "1, 2"), ("x", 1, "money")])
def test_an_unsuitable_topic_or_grade_lists_the_choices(topic, grade, choices):
    with pytest.raises(UsageError, match=choices):
        course_for(topic, grade)
