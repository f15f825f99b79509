"""New numbers keep keys right and stories possible. Every problem here is model-written."""

import re
from fractions import Fraction
from itertools import pairwise

import pytest

from wordsums.text import read
from wordsums.variants import fresh_version, vary

GYM = "A gym charges $12 a month. How much for 2 years?"


def numbers(variant):
    return [quantity.value for quantity in read(variant.text).quantities]


def fresh(text, equation):
    found = [fresh_version(text, equation, seed=seed, far=seed > 2) for seed in range(6)]
    assert all(found)
    return found


def every_version(text, equation):
    return [*fresh(text, equation), *vary(text, 6, equation=equation, kinds=["numbers"])]


@pytest.mark.parametrize(
    ("text", "equation", "key"),
    [
        (GYM, "12 * 2 * 12", lambda fee, years: fee * years * 12),
        (
            "Ben is 7. He reads 5 pages a day. How many pages does he read in 3 weeks?",
            "5 * 7 * 3",
            lambda age, pages, weeks: pages * 7 * weeks,
        ),
        (
            "Lunch costs $5 each day from Monday to Friday. What does it cost for 3 weeks?",
            "5 * 5 * 3",
            lambda price, weeks: price * 5 * weeks,
        ),
        (
            "Ben has $5. The bus costs $2 every weekday. How much does he pay in 3 weeks?",
            "2 * 5 * 3",
            lambda has, fare, weeks: fare * 5 * weeks,
        ),
        ("Ben is 5. How many arms do 3 starfish have?", "3 * 5", lambda age, starfish: starfish * 5),
        (
            "Ann and 4 friends share $400. Each spends $5. How much has each left?",
            "400 / 5 - 5",
            lambda friends, money, spent: money / (friends + 1) - spent,
        ),
        ("I have 4 cows and 6 hens. How many legs have they?", "4 * 4 + 6 * 2", lambda cows, hens: 4 * cows + 2 * hens),
        ("A square has sides of 4 cm. What is its perimeter?", "4 * 4", lambda side: 4 * side),
        ("A square has sides of 5 cm. What is its area?", "5 * 5", lambda side: side * side),
        ("Jo has 24 figs and eats 1/4 of them. How many are left?", "24 / 4 * 3", lambda n, part: n * (1 - part)),
    ],
)
def test_a_constant_does_not_change_with_a_given_that_equals_it(text, equation, key):
    for variant in every_version(text, equation):
        assert variant.answer == key(*numbers(variant))


def test_units_free_a_given_from_its_equal_constant():
    assert {numbers(variant)[0] for variant in fresh(GYM, "12 * 2 * 12")} - {12}
    assert numbers(fresh_version(GYM, "12 * 2 * 12", seed=0, keep=[12]))[0] == 12


def test_a_constant_is_not_asked_for():
    text = "Ben is 7. He reads 5 pages a day. How many pages does he read in 3 weeks?"
    assert all(variant.answer != 7 for variant in vary(text, 6, equation="5 * 7 * 3", kinds=["inverted"]))


@pytest.mark.parametrize(
    ("text", "equation", "is_possible"),
    [
        (
            "A tank has 50 fish. 60% are red and 30% are blue. How many more are red than blue?",
            "50 * (60 - 30) / 100",
            lambda fish, red, blue: red + blue <= 100 and fish * red % 100 == fish * blue % 100 == 0,
        ),
        (
            "24 pupils sit in 4 equal groups. Each pupil gets 3 pencils. How many pencils are needed?",
            "24 * 3",
            lambda pupils, groups, pencils: pupils % groups == 0,
        ),
        (
            "A right triangle has sides of 6 cm, 8 cm and 10 cm. What is its perimeter?",
            "6 + 8 + 10",
            lambda a, b, c: a * a + b * b == c * c,
        ),
        (
            "Of 30 pupils, 16 walk and 12 cycle. What fraction walk or cycle?",
            "(16 + 12) / 30",
            lambda pupils, walk, cycle: walk + cycle < pupils,
        ),
        ("A toy costs $13. Ben hands over $20. How much does he get back?", "20 - 13", lambda cost, note: note == 20),
        (
            "Tom is 9 years old. His mother is 3 times as old. How old is she?",
            "9 * 3",
            lambda age, times: 18 <= age * times - age <= 50,
        ),
        (
            "A pole is 5 feet 9 inches tall. How many inches is that?",
            "5 * 12 + 9",
            lambda feet, inches: inches < 12,
        ),
    ],
)
def test_the_story_stays_possible(text, equation, is_possible):
    for variant in every_version(text, equation):
        assert is_possible(*numbers(variant)), variant.text


@pytest.mark.parametrize("equation", ["next(13, 17, 21, 25)", "25 + (17 - 13)"])
def test_a_sequence_keeps_its_rule(equation):
    for variant in every_version("What comes next in the pattern 13, 17, 21, 25?", equation):
        assert len({b - a for a, b in pairwise([*numbers(variant), variant.answer])}) == 1


def test_fractions_change_and_keep_a_shared_denominator():
    for variant in fresh("Sam ate 2/7 of a pie and Jo ate 3/7. What fraction did they eat?", "2/7 + 3/7"):
        first, second = numbers(variant)
        assert (first, second) != (Fraction(2, 7), Fraction(3, 7))
        assert len(set(re.findall(r"/(\d+)", variant.text))) == 1
        assert variant.answer == first + second < 1


def test_a_fraction_in_words_stays_in_words():
    variants = fresh("Two thirds of the 27 pupils walk to school. How many walk?", "27 * 2/3")
    assert len({numbers(variant)[0] for variant in variants}) > 1
    for variant in variants:
        share, pupils = numbers(variant)
        assert re.match(r"[A-Z][a-z]+ [a-z]+s of the \d+ pupils", variant.text)
        assert variant.answer == share * pupils


def test_clock_times_change_and_keep_their_form():
    variants = fresh("A film starts at 6:45 pm and lasts 35 minutes. When does it end?", "clock(@18:45 + 35)")
    assert len({numbers(variant)[0] for variant in variants}) > 1
    for variant in variants:
        hour, minute, length = map(int, re.search(r"(\d+):(\d[05]) pm and lasts (\d+)", variant.text).groups())
        assert variant.result.numbers == ((hour + 12) * 60 + minute + length,)


def test_the_answer_to_a_choice_is_not_always_the_same():
    variants = fresh("Omar has 23 stickers. Felix has 17. Who has more?", 'greatest("Omar": 23, "Felix": 17)')
    assert {variant.text.startswith(variant.result.words) for variant in variants} == {True, False}


def test_a_time_on_the_24_hour_clock_still_shows_that_it_is():
    for variant in fresh("A ferry leaves at 13:05 and takes 50 minutes. When does it arrive?", "clock(@13:05 + 50)"):
        assert read(variant.text).quantities[0].is_24_hour


def test_a_negative_number_gets_another():
    variants = fresh("A diver is at -120 m and sinks 45 m more. Where is she now?", "-120 - 45")
    assert len({numbers(variant)[0] for variant in variants}) > 2
    for variant in variants:
        depth, sunk = numbers(variant)
        assert variant.answer == depth - sunk < depth < 0


def test_dates_change_in_the_text_and_the_equation_together():
    text = "Sam's trip starts on July 21st and ends on August 3rd. How many days later is that?"
    for variant in fresh(text, 'days("July 21st", "August 3rd")'):
        start, end = numbers(variant)
        assert (start, end) != (21, 3)
        assert variant.answer == 31 - start + end
        assert not re.search(r"(?<!1)(?:1(?!st|\d)|2(?!nd|\d)|3(?!rd))|1\d(?!th)", variant.text)


def test_years_change_and_stay_in_the_past():
    for variant in fresh("Kim's gran was born in 1924. How old was she in 2020?", "2020 - 1924"):
        born, then = numbers(variant)
        assert then < 2020
        assert variant.answer == then - born <= 100


def test_a_date_that_is_a_fact_stays():
    assert not fresh_version("Mozart was born in 1756 and died in 1791. How long did he live?", "1791 - 1756", seed=0)
    variants = fresh("Christmas is on 25 December. What is the date 10 days later?", 'date("25 December", 10)')
    assert {numbers(variant)[0] for variant in variants} == {25}


def test_a_probability_gets_new_counts():
    text = "A bag has 5 red, 3 blue and 4 green beads. One is picked. What is the probability that it is blue?"
    for variant in fresh(text, "3 / (5 + 3 + 4)"):
        red, blue, green, _ = numbers(variant)
        assert variant.answer == blue / (red + blue + green)


def test_new_numbers_round_up_as_well_as_down():
    variants = fresh("Round 47,362 to the nearest thousand.", "round(47362, 1000)")
    assert {variant.answer > numbers(variant)[0] for variant in variants} == {True, False}


def test_what_is_left_of_a_whole_gets_new_counts():
    text = "A pizza is cut into 8 slices. Leo eats 3 slices and Mia eats 2. What fraction is left?"
    variants = fresh(text, "(8 - 3 - 2) / 8")
    assert {numbers(variant)[0] for variant in variants} - {8}
    for variant in variants:
        slices, *eaten = numbers(variant)
        assert 0 < variant.answer == 1 - sum(eaten) / slices


def test_a_night_stays_about_as_long_and_a_rate_stays_per_hundred():
    for variant in fresh("Sam sleeps from 9:30 pm to 6:45 am. How long does he sleep?", "until(@21:30, @6:45)"):
        assert 6 * 60 < variant.answer < 12 * 60
    for variant in fresh("A car uses 6 litres per 100 km. How many litres does it use for 350 km?", "6 * 350 / 100"):
        assert "per 100 km" in variant.text


def test_a_year_to_come_stays_in_the_future():
    assert all(one.answer > 2027 for one in fresh("Omar was born in 2009. In what year will he be 18?", "2009 + 18"))


def test_a_missing_item_of_a_mean_gets_new_numbers():
    text = "The mean of five numbers is 14. Four of them are 10, 12, 17 and 19. What is the fifth?"
    for variant in fresh(text, "5 * 14 - (10 + 12 + 17 + 19)"):
        count, mean, _, *known = numbers(variant)[:7]
        assert count == 5
        assert variant.answer == 5 * mean - sum(known)
