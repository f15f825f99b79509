import pytest

from wordsums.variants import vary

APPLES = "Tom has 12 apples in the bag. He gives 5 apples to Maria. How many apples does he have left?"


def test_errors_of_every_sort_keep_the_numbers_and_the_answer():
    variants = vary(APPLES, 30, equation="12 - 5", kinds=["grammar"])
    assert len({variant.text for variant in variants} - {APPLES}) == len(variants) > 10
    assert {(v.kind, v.keeps_answer, v.answer, v.origins) for v in variants} == {("grammar", True, 7, (0, 1))}
    for error in ("Tom have", "He give ", "12 apple ", "in bag", "How many apples he have"):
        assert any(error in variant.text for variant in variants), error


def test_errors_are_made_only_on_request_and_need_no_equation():
    assert "grammar" not in {variant.kind for variant in vary(APPLES, 12, equation="12 - 5")}
    assert len(vary(APPLES, 3, kinds=["grammar"])) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Tom cuts 4 m off a rope 3 times. How much did he cut?",
        "Each of 6 plants took 20 ms to scan. How long did that take?",
    ],
)
def test_a_word_that_holds_the_meaning_is_left_alone(text):
    assert vary(text, 5, kinds=["grammar"]) == []
