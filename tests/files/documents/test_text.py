import io

import pytest

from wordsums.classroom import read_pasted
from wordsums.files import open_problems
from wordsums.files.banks.layout import Remarks

A = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"
B = "Tom has 15 pens and buys 27 more. How many pens has he now?"
C = "A rope is 24 m long. Dad cuts off 9.5 m. How long is the rope now?"
TOP = "Year 4 Maths: Week 3\nName: ________  Date: ________\nAnswer all the questions. Show your working.\n\n"
NUMBERED = f"1. {A}\n2. {B}\n3. {C}\n"

TYPED = {
    "answer lines": f"{TOP}1. {A}\nAnswer: 39\n\n2. {B}\nAns: 42\n\n3. {C}\nANSWER = 14.5 m.",
    "answers at the end of the line": f"1) {A} Answer: 39\n2) {B} (Answer: 42)\n3) {C} [Ans. 14.5 m]",
    "answers in brackets": f"(1) {A} (39)\n(2) {B} (42)\n(3) {C} (14.5 m)",
    "bare answers": f"Q1 {A} 39\nQ2 {B}\t42\nQ3 {C}\n14.5 m",
    "answers under their label": (
        f"Question 1\n{A}\nAnswer:\n39\nQuestion 2\n{B}\nAnswer:\n42\nQuestion 3\n{C}\nAnswer:\n14.5 m"
    ),
    "filled blanks": f"1.{A}\nAnswer: __39__\n2.{B}\nAnswer: __42__\n3.{C}\nAnswer: __14.5__ m",
    "explanations": (
        f"1. {A}\nAnswer: 39\n4 x 12 - 9 = 39\n2. {B}\nSolution: 15 + 27 = 42\nAnswer: 42\n3. {C}\nAnswer: 14.5 m"
    ),
    "no numbers": f"{TOP}{A}\nAnswer: 39\n{B}\nAnswer: 42\nWorking: 15 + 27 = 42\n{C}\nAnswer: 14.5 m",
    "Q and A": f"Q: {A}\nA: 39\nQ: {B}\nA: 42\n\nQ: {C}\nA: 14.5 m",
    "a key": f"{TOP}{NUMBERED}\nAnswer Key\n1. 39\n2. 42\n3. 14.5 m",
    "a key on one line": f"{NUMBERED}Answers: 1. 39  2. 42, 3. 14.5 m",
    "a key in columns": f"{NUMBERED}Week 3 - Answers\n1) 39\t3) 14.5 m\n2) 42",
    "a key with dashes": f"{NUMBERED}MARK SCHEME\n1 - 39 (2 marks)\n2 - 42 [1 mark]\n3 - 14.5 m",
    "a key without numbers": f"{NUMBERED}Answers\n39\n42\n14.5 m",
    "a key without a heading": f"{NUMBERED}\n\n1. 39\n2. 42\n3. 14.5 m",
    "a key that counts on": f"{NUMBERED}Answers\n4. 39\n5. 42\n6. 14.5 m",
    "a key that is a table": f"{NUMBERED}\nQuestion\tAnswer\tMarks\n1\t39\t2\n2\t42\t1\n3\t14.5 m\t1",
    "a key that repeats the questions": f"{NUMBERED}Teacher's answers\n1. {A} 39\n2. {B}\nAnswer: 42\n3. {C} 14.5 m",
    "sections": f"Section A\n1. {A}\n2. {B}\nSection B\n1. {C}\nAnswers\nSection A\n1. 39\n2. 42\nSection B\n1. 14.5 m",
    "parts of a paper": (
        f"Part A\n1. {A}\n2. {B}\nPart B: Multiplying by 10 and 100\n"
        f"1. {C}\nKey\nPart A\n1. 39\n2. 42\nPart B\n1. 14.5 m"
    ),
    "loose labels": f"1. {A} Ans- 39\n2. {B} Answer - 42\n3. {C}\nAnswer 14.5 m",
    "a list of answers": f"{NUMBERED}Answers: 39, 42, 14.5 m",
    "a footer": f"1. {A}\n2. {B}\nChallenge!\n3. {C}\nKey\n1. 39\n2. 42\n3. 14.5 m\nWell done.\n© Oak School 2025",
    "wide gaps": f"1. {A}{' ' * 50_000}Answer: 39\n2. {B}\nAnswer: 42\n3. {C}\nAnswer: 14.5 m",
    "two worksheets": f"Week 1\n1. {A}\n2. {B}\nAnswers\n1. 39\n2. 42\nWeek 2\n1. {C}\nAnswers\n1. 14.5 m",
    "numbered instructions": f"1. Use a pencil.\n2. Do not talk.\n\n{NUMBERED}Answers\n1. 39\n2. 42\n3. 14.5 m",
    "wrapped": f"{NUMBERED}Answers\n1. 39\n2. 42\n3. 14.5 m".replace("sells ", "sells\n").replace(
        "and buys", "and\nbuys"
    ),
    "Markdown": (
        f"# Sums\n\n**1.** {A}\n- **Answer:** 39\n\n---\n### Question 2\n"
        f"{B}\n**Answer: 42**\n\n3. {C}\n**Answer**: 14.5 m"
    ),
    "a Markdown table": (
        f"| No | Problem | Answer |\n|---|---|---|\n| 1 | {A} | 39 |\n| 2 | {B} | 42 |\n| 3 | {C} | 14.5 m |"
    ),
    "cells from a spreadsheet": f"Question\tAnswer\n{A}\t39\n{B}\t42\n{C}\t14.5 m",
    "cells without a header": f"{A}\t39\n{B}\t42\n{C}\t14.5 m",
    "numbered cells without a header": f"1\t{A}\t39\n2\t{B}\t42\n3\t{C}\t14.5 m",
}


def read(text):
    return [(" ".join(item.text.split()), item.key) for item in read_pasted(text)]


@pytest.mark.parametrize("name", TYPED)
def test_a_bank_as_teachers_type_it_gives_the_clean_result(name):
    items = read_pasted(TYPED[name], remarks=(remarks := Remarks()))
    assert [(" ".join(item.text.split()), item.key) for item in items] == [(A, "39"), (B, "42"), (C, "14.5 m")]
    assert not remarks.skipped


def test_aiken():
    first, second = read_pasted(f"{A}\nA. 13\nB. 39\nC. 49\nANSWER: A\n{B}\nA) 42\nB) 12\nANSWER: A\n")
    assert (first.text, first.options, first.key) == (A, ("13", "39", "49"), "A")
    assert (second.text, second.options, second.place) == (B, ("42", "12"), "line 6")


def test_a_starred_option_is_the_key():
    (item,) = read_pasted(f"1. {A}\na) 13\n*b) 39\nc) 49")
    assert (item.options, item.key) == (("13", "39", "49"), "B")


def test_a_key_of_letters():
    assert read(f"1. {A} A) 39 B) 4\n2. {B} A) 1 B) 42\nAnswer key: 1-A, 2-B") == [
        (f"{A} A) 39 B) 4", "A"),
        (f"{B} A) 1 B) 42", "B"),
    ]


@pytest.mark.parametrize("key", ["1. a) 12 b) 5", "1a) 12\n1b) 5", "1.\na) 12\nb) 5"])
def test_parts_stay_with_their_question(key):
    story = "Jo has 7 red pens and 5 blue pens.\na) How many pens has she?\nb) How many are blue?"
    assert read(f"1. {story}\n2. {B}\nAnswers\n{key}\n2. 42") == [(" ".join(story.split()), "a) 12 b) 5"), (B, "42")]


def test_numbered_options_are_no_questions():
    found = read(f"1. {A}\n1. 13\n2. 39\n3. 49\nAnswer: 2\n2. {B}\n1. 42\n2. 12\n3. 9\nAnswer: 1")
    assert found == [(f"{A} 1. 13 2. 39 3. 49", "2"), (f"{B} 1. 42 2. 12 3. 9", "1")]


@pytest.mark.parametrize("legend", ["Key: each star is 4 books", "Key\nOne star = 4 books"])
def test_a_pictograms_key_is_no_answer(legend):
    story = f"Here is a pictogram.\n{legend}\nJo has 3 stars. How many books has she?"
    assert read(f"1. {B}\n2. {story}\nAnswers\n1. 42\n2. 12") == [(B, "42"), (" ".join(story.split()), "12")]


def test_bare_sums():
    assert read("1. 7 x 8 = 56\n2. 9 + 4 = 13") == [("7 x 8 =", "56"), ("9 + 4 =", "13")]
    assert read("1. ___ + 3 = 10\n2. 7 x 8 = ___\nAnswers\n1. 7 + 3 = 10\n2. 7 x 8 = 56") == [
        ("___ + 3 = 10", "7"),
        ("7 x 8 = ___", "56"),
    ]


@pytest.mark.parametrize("ending", ["(2)", "[3]", "(10 marks)", "\nAnswer: ______ cm", "\nAnswer: £........"])
def test_marks_and_room_for_an_answer_are_no_key(ending):
    assert [key for _, key in read(f"1. {A} {ending}\n2. {B} {ending}")] == ["", ""]


def test_a_gap_in_the_key_shifts_no_answer():
    assert [key for _, key in read(f"{NUMBERED}Answers\n1. 39\n3. 14.5 m")] == ["39", "", "14.5 m"]


@pytest.mark.parametrize("text", [f"{NUMBERED}Answers\n39\n14.5 m", f"1. {A}\nPart B\n1. {B}\nAnswers\n1. 42"])
def test_a_key_that_cannot_be_matched_is_named_and_not_guessed(text):
    remarks = Remarks()
    assert not any(item.key for item in read_pasted(text, remarks=remarks))
    assert "which questions" in remarks.skipped[0].reason


def test_a_story_for_several_questions_goes_before_each():
    story = "A pen costs $2 and a ruler costs $3."
    found = read(
        f"1. {A}\nUse this for questions 2 and 3.\n{story}\n2. What do 4 pens cost?\n3. What do 5 rulers cost?"
    )
    assert [text for text, _ in found] == [A, f"{story} What do 4 pens cost?", f"{story} What do 5 rulers cost?"]


def texts(text, **options):
    with open_problems(io.BytesIO(text.encode()), name="problems.txt", **options) as table:
        return [" ".join(table.text(row).split()) for row in table]


@pytest.mark.parametrize("gap", [". \n", ".\n"])
def test_wrapped_problems_are_solved_whole(gap):
    wrapped = A.replace(". ", gap) + "\n\n" + B.replace("and ", "and\n")
    assert texts(wrapped) == [A, B]
    assert len(texts(wrapped, format="text")) == 4


def test_a_problem_on_each_line_stays_so():
    assert texts(f"{A}\nDraw a cat.\n{B}\n\n{C}") == [A, "Draw a cat.", B, C]


def test_options_are_solved_with_their_question():
    assert texts(f"{A}\nA. 13\nB. 39\nANSWER: A") == [f"{A} A) 13 B) 39"]
