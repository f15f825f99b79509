from fractions import Fraction

import pytest

from wordsums.datasets.corpus import labelled
from wordsums.reproduction.zero_shot import answer_in, zero_shot
from wordsums.variants.llm.chat import Reply


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (r"\boxed{12}", "12"),
        (r"Answer: $\boxed{12}$", "12"),
        (r"So she has \(\boxed{12 \text{ figs}}\), and \(x^{2}\) is not needed.", "12"),
        (r"Answer: \boxed{\frac{3}{4}}", "3/4"),
        (r"Answer: \boxed{1{,}200}", "1200"),
        (r"Answer: \(12\)", "12"),
        ("Answer:\n\\[\n12\n\\]", "12"),
        ("Answer: $$12$$", "12"),
        ("Answer: .5", "1/2"),
        ("Answer: −3", "-3"),
        ("Answer: [-3]", "-3"),
        ("Answer: 0", "0"),
        ("**Answer:** $1,234.50.", "1234.5"),
        ("Answer: *12*", "12"),
        ("Answer: Rs. 40", "40"),
        ("Answer: 3 1/2 cups", "7/2"),
        ("Answer: twelve", "12"),
        ("Answer: 25%", "25"),
        ("Answer: 17 - 5 = 12", "12"),
        ("Answer: 12, because 12 + 5 = 17", "12"),
        ("Answer: 12 figs in 3 bags", "12"),
        ("Answer: 1? No.\nFinal answer: 12\nThat took 2 steps.", "12"),
        ("Answer: 12 or 13", None),
        ("Answer: [ANS]", None),
        ("She has 12.", None),
        (r"<think>\boxed{12}</think>I cannot tell.", None),
    ],
)
def test_an_answer_is_read_however_it_is_written(text, answer):
    assert answer_in(Reply(text, False)) == (answer and Fraction(answer))


@pytest.mark.parametrize(("is_cut_short", "answer"), [(False, Fraction(1, 3)), (True, None)])
def test_a_reply_that_was_cut_short_is_no_answer(is_cut_short, answer):
    class Model:
        concurrency = 1

        def ask(self, *_):
            return Reply("Answer: 1/3", is_cut_short)

    problem = labelled("6 friends share 2 pies. How much does each get?", "2 / 6", "", "", "")
    [prediction] = zero_shot(Model(), [problem], 0)
    assert (prediction.answer, prediction.fields["is_cut_short"]) == (answer, is_cut_short)
