import pytest

from wordsums.text import read
from wordsums.text.parts import split_parts
from wordsums.text.sentences import is_question, question_of

STORY = "Al has 9 figs and 4 nuts."


@pytest.mark.parametrize(
    ("asking", "parts"),
    [
        ("How many figs? Is that even?", [(None, "How many figs?"), (None, "Is that even?")]),
        ("(a) How many figs? (b) Round your answer.", [("a", "How many figs?"), ("b", "Round your answer.")]),
        ("a. How many figs? b. He eats 2. How many now?", [("a", "How many figs?"), ("b", "How many now?")]),
        ("(i) How many figs? (ii) List them.", [("i", "How many figs?"), ("ii", "List them.")]),
        ("\nPart A\nHow many figs?\nPart B\nHow many nuts?", [("A", "How many figs?"), ("B", "How many nuts?")]),
        ("1) How many figs? 2) How many nuts?", [("1", "How many figs?"), ("2", "How many nuts?")]),
        ("How many are figs and how many are nuts?", [(None, "How many are figs"), (None, "how many are nuts?")]),
        ("Find (a) the total, and (b) the gap.", [("a", "Find the total"), ("b", "Find the gap.")]),
        (
            "a) Find (i) the total (ii) the gap. b) Double it.",
            [("a(i)", "Find the total"), ("a(ii)", "Find the gap."), ("b", "Double it.")],
        ),
        ("How many in all? Explain how you know.", []),
        ("How many in all? He has ___ in all. Express your answer in words.", []),
        ("He wonders how many he has. How many has he?", []),
        ("He buys a) 2 pears b) 3 plums. How many has he?", []),
    ],
)
def test_each_part_has_its_label_and_question(asking, parts):
    found = split_parts(read(f"{STORY} {asking}"))
    assert [(part.label, part.question) for part in found] == parts
    assert [question_of(read(part.text).body) for part in found] == [question for _, question in parts]


def test_a_part_sees_the_earlier_ones_and_no_later_one():
    text = "A box holds 6 eggs. (a) How many are in 7 boxes? Ans: ___ eggs (b) If 5 break, how many are left?"
    first, second = (read(part.text) for part in split_parts(read(text)))
    assert (first.plain, first.answer_line) == ("A box holds 6 eggs. (a) How many are in 7 boxes?", "eggs")
    assert (second.quantities, second.answer_line) == (read(text).quantities, "")
    assert first.quantities == second.quantities[:2]


def test_the_digits_of_marks_are_labels():
    reading = read(f"{STORY}\n1. How many figs?\n2. He eats 3. How many now?")
    assert [q.value for q in reading.quantities if q.kind == "amount"] == [9, 4, 3]


@pytest.mark.parametrize("marks", [("(a)", "(b)"), ("Part A\n", "Part B\n")])
def test_each_part_has_its_own_options(marks):
    text = "{}\n{} How many figs?\nA. 8\nB. 9\nC. 7\n{} How many nuts?\nA. 4\nB. 5".format(STORY, *marks)
    readings = [read(part.text) for part in split_parts(read(text))]
    assert [[option.text for option in reading.options] for reading in readings] == [["8", "9", "7"], ["4", "5"]]
    assert [q.value for q in readings[1].quantities] == [9, 4]


@pytest.mark.parametrize(
    ("sentence", "asks"),
    [
        ("Round off 4,736 to the nearest ten.", True),
        ("Put these in order: 4, 9, 2.", True),
        ("True or false: 9 is prime.", True),
        ("is 91 prime", True),
        ("Compare |-7| and 7.", True),
        ("Name | Age", False),
        ("4^2 + √49", True),
        ("√49", True),
        ("Square A has sides of 4 cm.", False),
        ("Round 2 has 16 teams.", False),
        ("When it rains, 4 stay at home.", False),
    ],
)
def test_ways_to_ask_on_a_paper(sentence, asks):
    assert is_question(sentence) == asks
