"""Variants of problems that are not plain arithmetic. Every problem here is model-written."""

import re

import pytest

from wordsums.text import read
from wordsums.text.parts import split_parts
from wordsums.variants import fresh_version, vary

WHO = "Omar has 23 stickers. Felix has 17 stickers. Who has more stickers?"
MORE = 'greatest("omar": 23, "Felix": 17)'


def test_new_names_reach_the_equation_and_the_answer():
    variants = vary(WHO, 3, equation=MORE, kinds=["names"])
    assert len(variants) == 3
    for variant in variants:
        assert (variant.to_json()["value"], variant.keeps_answer) == (variant.text.split()[0], False)


def test_vary_keeps_the_clock_time():
    text = "A film starts at 6:45 pm and lasts 35 minutes. When does it end?"
    (variant,) = vary(text, 1, equation="clock(@18:45 + 35)", kinds=["numbers"])
    minutes = int(re.search(r"(\d+) minutes", variant.text)[1])
    assert minutes != 35
    assert variant.result.numbers == (18 * 60 + 45 + minutes,)


def test_a_system_keeps_whole_unknowns():
    text = "Two numbers add up to 84, and differ by 18. Find the numbers."
    variants = vary(text, 4, equation="x + y = 84; x - y = 18; both(x, y)", kinds=["numbers"])
    assert len(variants) == 4
    for variant in variants:
        x, y = variant.result.numbers
        assert [int(n) for n in re.findall(r"\d+", variant.text)] == [x + y, x - y]
        assert x.denominator == 1


def test_a_precision_stays_and_a_sequence_is_left_alone():
    assert "nearest 100." in fresh_version("Round 8,251 to the nearest 100.", "round(8251, 100)", seed=0).text
    assert not vary("What comes next in 12, 15, 18?", 5, equation="next(12, 15, 18)")


def test_nothing_is_added_to_a_list():
    assert not vary(WHO, 3, equation=MORE, kinds=["distractor"])


@pytest.mark.parametrize("ending", ["\nA. 17\nB. 45\nC. 14", " (1) 17 (2) 45 (3) 14", "\nAns: ___ cm"])
def test_options_and_the_answer_lines_unit_are_kept(ending):
    original = read(f"Omar has 31 cm of tape. He uses 14 cm. How much is left?{ending}")
    variants = vary(original.text, 5, equation="31 - 14")
    assert variants
    for variant in variants:
        reading = read(variant.text)
        assert (reading.options, reading.answer_line) == (original.options, original.answer_line)
        assert variant.answer == 17 or not original.options


def test_a_question_about_its_options_is_left_alone():
    assert "options" in vary("Which number is prime? A. 21 B. 23 C. 27", 5).reason


def test_several_questions_keep_their_order_and_labels():
    text = "Omar has 31 figs. He eats 14. (a) How many are left? (b) If he buys 22, how many has he?"
    variants = vary(text, 6, equation="31 - 14 + 22")
    assert {variant.kind for variant in variants} == {"names", "distractor", "numbers"}
    assert all([part.label for part in split_parts(read(v.text))] == ["a", "b"] for v in variants)
