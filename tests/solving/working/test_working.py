from dataclasses import replace

import pytest

from wordsums.expression import parse_equation
from wordsums.solving.candidates import candidates_of
from wordsums.solving.presenting import present, solution_from
from wordsums.solving.solution import Solution
from wordsums.text import read
from wordsums.text.alignment import align
from wordsums.text.asked import asked_for

BUNS = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"
BOARDS = f"""
{BUNS} || 4 * 12 - 9
Buns for 4 trays: 4 × 12 = 48 buns
After selling 9: 48 − 9 = 39 buns
39 buns are left.

128 children go on a trip. A van holds 9 children. How many vans do they need? || ceil(128 / 9)
128 ÷ 9 = 14 remainder 2, so 15 vans are needed
They need 15 vans.

A path is 1.2 km long. Zoë has walked 450 m. How many metres are left? || 1.2 * 1000 - 450
1 km = 1,000 metres, so 1.2 km = 1,200 metres
1,200 − 450 = 750 metres
750 metres are left.

Ann and Bo share £60 in the ratio 2 : 3. How much does Ann get? || 60 / ((2 + 3) / 2)
2 + 3 = 5 parts
One part is £60 ÷ 5 = £12
2 parts are 2 × £12 = £24
Ann gets £24.

3 pens cost $6. How much do 7 pens cost? || 7 / 3 * 6
For 1 pen: $6 ÷ 3 = $2
For 7 pens: $2 × 7 = $14
7 pens cost $14.

A $40 coat has a 15% discount. What is the sale price? || 40 - 40 * 15 / 100
Discount: 15% of $40 = $40 ÷ 100 × 15 = $6
$40 − $6 = $34
The sale price is $34.

Maya has 24 stickers. Maya has 6 more than Leo. How many stickers do they have together? || 24 + 24 - 6
Leo: 24 − 6 = 18 stickers
24 + 18 = 42 stickers
They have 42 stickers together.

Mia ate 1/3 of a pie and Leo ate 1/4 of it. Who ate more? || greatest("Mia": [1/3], "Leo": [1/4])
With a common denominator, 1/3 = 4/12 and 1/4 = 3/12
1/3 is more than 1/4
Mia ate more.

A film starts at 6:45 pm and lasts 1 hour 35 minutes. When does it end? || clock(@18:45 + 1 * 60 + 35)
1 hour after 6:45 pm is 7:45 pm
To cross the hour, split 35 minutes into 15 and 20
15 minutes after 7:45 pm is 8:00 pm
20 minutes after 8:00 pm is 8:20 pm
It ends at 8:20 pm.

Raj had some figs. He ate 5 figs and has 7 left. How many figs did he have at first? || x - 5 = 7
7 + 5 = 12 figs
He had 12 figs at first.

Three times a number, plus 5, is 26. Find the number. || 3 * x + 5 = 26
Let x be the number.
3x + 5 = 26
3x = 26 − 5 = 21
x = 21 ÷ 3 = 7
The number is 7.

Solve 8a - 5 = 3a + 40. || 8 * x - 5 = 3 * x + 40
8a − 5 = 3a + 40
Take 3a from both sides: 5a − 5 = 40
5a = 40 + 5 = 45
a = 45 ÷ 5 = 9
The answer is 9.

There are 4 more cats than dogs, and 20 in all. How many dogs are there? || y = x + 4; x + y = 20
Let x be the number of dogs, and y the number of cats.
y = x + 4
x + y = 20
Put in y = x + 4: x + (x + 4) = 20
2x + 4 = 20
2x = 20 − 4 = 16
x = 16 ÷ 2 = 8
There are 8 dogs.

A spinner has a red sector of 90°. What is the probability that it misses red? || (360 - 90) / 360
360 − 90 = 270°
270 out of 360 is 270/360 = 3/4
The probability that it misses red is 3/4.

A quilt has 48 patches. Each patch is 5 cm by 4 cm. Find the total area. || 48 * 5 * 4
Area: 5 × 4 = 20 cm²
For 48 patches: 20 × 48 = 960 cm²
The total area is 960 cm².

Divide 100 by 6, to 2 decimal places. || places(100 / 6, 2)
100 ÷ 6 = 16.666…
16.666… rounded to 2 decimal places is 16.67
The answer is 16.67.

How much are 3 quarters and 2 nickels worth? || 3 * 25 + 2 * 5
Value of the quarters: 3 × 25 = 75 cents
Value of the nickels: 2 × 5 = 10 cents
75 cents + 10 cents = 85 cents
3 quarters and 2 nickels are worth 85 cents.
"""


@pytest.mark.parametrize("board", BOARDS.strip().split("\n\n"), ids=lambda board: board[:30])
def test_working_is_as_a_teacher_writes_it(solved, board):
    problem, *lines = board.splitlines()
    assert [line.text for line in solved(*problem.split(" || ")).working] == lines


@pytest.mark.parametrize(
    ("text", "label", "first_line"),
    [
        ("6 pumps empty a pool in 8 hours. How many hours do 16 pumps take?", "6 * 8 / 16", "6 × 8 = 48"),
        ("If 16 pupils share a gift, each pays $3. How many must share it to pay $2?", "16 * 3 / 2", "16 × $3 = $48"),
        (
            "Al saw 13 cats, and 1 more than twice as many birds as cats. How many birds?",
            "2 * 13 + 1",
            "2 × 13 = 26",
        ),
        (
            "Sol has 4 files, each with 9 pages. Every page has 6 cards. How many?",
            "4 * 9 * 6",
            "Pages for 4 files: 4 × 9 = 36 pages",
        ),
        ("A jar has 3 times as many beans as a bag of 27. How many are in the jar?", "27 * 3", "27 × 3 = 81"),
        ("No child of 44 lacks a badge. How many children have a badge?", "44", "44 children have a badge."),
        ("3 men mow a field in 8 hours. How many hours would one man take?", "3 * 8", "3 × 8 = 24 hours"),
        ("A plan costs $9 a month. What do 2 years cost?", "2 * 9 * 12", "2 × 9 = 18"),
        (
            "Al has 12 cats, 3 more than his dogs. How many dogs and fish are there, with 4 fish?",
            "12 - 3 + 4",
            "12 − 3 = 9",
        ),
    ],
)
def test_a_step_takes_no_label_or_unit_from_a_number_that_would_mislead(solved, text, label, first_line):
    assert solved(text, label).working[0].text == first_line


def test_the_last_sentence_does_not_answer_an_earlier_question(solved):
    text = "Bo earns $8 an hour, 6 hours a day, 5 days a week. How much does he earn in a day? And in a week?"
    assert "in a day" not in solved(text, "8 * 6 * 5").working[-1].text


def test_an_equation_whose_numbers_are_not_the_texts_is_still_worked():
    solution = solution_from(BUNS, parse_equation("48 - 9"))
    assert [line.text for line in solution.working] == ["48 − 9 = 39 buns", "39 buns are left."]


def test_a_rival_without_unknowns_is_the_one_that_is_worked():
    reading = read("Two bags hold 20 figs. One holds 4 more than the other. How many figs are in the smaller bag?")
    own, rival = (align(parse_equation(label), reading) for label in ("x + (x + 4) = 20", "(20 - 4) / (1 + 1)"))
    candidate = replace(candidates_of(own, reading, asked_for(reading))[0], rivals=(rival,))
    solution = present(candidate, reading, asked_for(reading))
    assert solution.working[0].text.startswith("20 − 4 = 16")
    assert solution.tree == own


def test_hints_go_from_the_question_to_the_last_step(solved):
    assert solved(f"It is 7 km to the shop. {BUNS}", "4 * 12 - 9").hints == (
        "Read the question again: “How many buns are left?”",
        "The numbers that matter are 4 trays, 12 buns and 9. You do not need 7 km.",
        "First, work out 4 × 12 (buns for 4 trays).",
        "Last, work out 48 − 9 (after selling 9).",
    )


@pytest.mark.parametrize(
    ("text", "label", "secret"),
    [
        ("36 figs are shared among 6 bags. How many figs are in each of the 6 bags?", "36 / 6", "6"),
        (
            "Mia has 2 bags of 5 figs and Leo has 9 figs. Who has more, Mia or Leo?",
            'greatest("Mia": 2 * 5, "Leo": 9)',
            "Mia",
        ),
        ("Which number is prime? A. 21 B. 23 C. 27", "those(prime, 21, 23, 27)", "23"),
        ("Write 0.75 as a fraction.", "0.75", "3/4"),
    ],
)
def test_no_hint_states_the_answer(solved, text, label, secret):
    hints = solved(text, label).hints
    assert len(hints) >= 3
    assert secret not in " ".join(hints)


@pytest.mark.parametrize(
    ("text", "label", "tags"),
    [
        ("Tom has 8 figs and eats 3. How many figs are left?", "8 - 3", ("change", 1, 1)),
        ("Tom has 58 figs and Ann has 23. How many more figs has Tom than Ann?", "58 - 23", ("comparison", 1, 2)),
        ("There are 6 bags of 7 figs. How many figs are there?", "6 * 7", ("equal-groups", 1, 3)),
        ("37 figs go into bags of 5. How many figs are left over?", "37 % 5", ("remainders", 1, 4)),
        ("Round 8,251 to the nearest hundred.", "round(8251, 100)", ("rounding", 1, 4)),
        ("Find 1/3 + 1/4.", "[1/3] + [1/4]", ("fractions", 1, 5)),
        ("What is 15% of 80?", "15 / 100 * 80", ("percents", 1, 6)),
        ("Solve 5t + 28 = 63.", "5 * x + 28 = 63", ("puzzles", 2, 7)),
    ],
)
def test_tags_follow_the_common_core(solved, text, label, tags):
    own = solved(text, label).tags
    assert (own.topic, own.steps, own.grade) == tags


def test_json_keeps_everything_and_an_older_form_still_opens(solved):
    solution = solved("There are 6 bags of 7 figs. How many figs are there?", "6 * 7")
    assert solution.to_json()["picture"] is None
    stored = solution.illustrated().to_json()
    assert Solution.from_json(stored).illustrated().to_json() == stored
    older = {name: value for name, value in stored.items() if name not in ("working", "hints", "tags", "picture")}
    assert Solution.from_json(older).working == ()
