"""Answers in words, whose number or name is right, and whose other words may not be."""

from dataclasses import replace
from pathlib import Path

import pytest

from wordsums.classroom import Item, check_item, mark_response
from wordsums.expression import parse_equation
from wordsums.solving.presenting import solution_from

PENS = ("A pen costs £1.35. How much do 4 pens cost?", "1.35 * 4")
WAGE = ("A worker earns $15 an hour. How much does she earn in 8 hours?", "15 * 8")
SWEETS = ("24 sweets are shared by 6 children. How many sweets does each child get?", "24 / 6")
VANS = ("A van holds 9 people. How many vans do 128 people need?", "ceil(128 / 9)")
EGGS = ("Eggs are packed 6 to a box. How many eggs are left over from 50 eggs?", "50 % 6")
BIKE = ("Raj buys a bike for $120 and sells it for $150. What is his profit?", "150 - 120")
SALE = ("A shirt costs $40 and is 25% off. What is the sale price?", "40 - 40 * 25 / 100")
TIMES = ("Ann has 8 pens. Bob has 24 pens. How many times as many pens does Bob have as Ann?", "24 / 8")
MARBLES = ("Zed has 14 marbles. Quinlan has 5 more than Zed. How many marbles does Quinlan have?", "14 + 5")
BROTHER = ("Mia has 14 marbles. Her brother has 5 more. How many marbles does her brother have?", "14 + 5")
TALLER = ("Ann is 142 cm tall and Bob is 150 cm tall. How much taller is Bob than Ann?", "150 - 142")
GIRLS = ("There are 18 girls and 12 boys in a class. How many more girls than boys are there?", "18 - 12")
COLD = ("It was 3°C and the temperature fell by 8 degrees. What is the temperature now?", "3 - 8")
STICKERS = ("Mia has 23 stickers. Leo has 17 stickers. Who has more stickers?", 'greatest("Mia": 23, "Leo": 17)')
SHOPS = ("Shop A sells a pen for $3, and Shop B for $2. Which shop is cheaper?", 'least("Shop A": 3, "Shop B": 2)')
RICHER = ("Mia has $18. Leo has $25 and spends $4. Who has more left?", 'greatest("Mia": 18, "Leo": 25 - 4)')
BOOKS = ("Zara has $20. Books cost $6.75 each. Does she have enough to buy 3 books?", "20 >= 3 * 6.75")
SEVENS = ("Is 91 divisible by 7?", "91 % 7 == 0")
BEADS = ("A box has 12 red beads and 18 blue beads. What is the ratio of red beads to blue beads?", "ratio(12, 18)")
ORDER = ("Put these in order, smallest first: 0.7, 0.07, 0.65.", "ascending(0.7, 0.07, 0.65)")

KEYS = [
    (PENS, "agrees", "£5.40 altogether"),
    (PENS, "cannot_tell", "£5.40 each|£5.40 per pen|£5.40 left"),
    (WAGE, "cannot_tell", "$120 an hour|$120/hr"),
    (SWEETS, "agrees", "4 each|4 sweets per child|Each child gets 4"),
    (SWEETS, "cannot_tell", "4 children|4 sweets altogether"),
    (VANS, "agrees", "14 r 2, so 15 vans|15 (round up)"),
    (VANS, "cannot_tell", "15 people"),
    (EGGS, "cannot_tell", "2 boxes"),
    (BIKE, "agrees", "a profit of $30"),
    (BIKE, "cannot_tell", "a loss of $30"),
    (SALE, "agrees", "Sale price = $30"),
    (SALE, "cannot_tell", "$30 off|You save $30"),
    (TIMES, "agrees", "3 times as many|3 times more"),
    (TIMES, "cannot_tell", "3 more|3 pens"),
    (MARBLES, "agrees", "Quinlan has 19 marbles"),
    (MARBLES, "cannot_tell", "Zed has 19 marbles"),
    (BROTHER, "agrees", "Mia's brother has 19"),
    (BROTHER, "cannot_tell", "Mia has 19"),
    (TALLER, "agrees", "Bob is 8 cm taller|8 cm taller than Ann"),
    (TALLER, "disagrees", "Ann is 8 cm taller|Bob is 8 cm shorter"),
    (GIRLS, "agrees", "6 more|6 more girls than boys|6 fewer boys"),
    (GIRLS, "disagrees", "6 more boys|6 more boys than girls"),
    (GIRLS, "cannot_tell", "6 boys"),
    (COLD, "agrees", "-5°C|5 degrees below zero"),
    (COLD, "disagrees", "-5°F|5°C|5 degrees above zero"),
    (STICKERS, "agrees", "Mia has more than Leo|Leo has fewer than Mia|Mia, by 6|Mia has 6 more"),
    (STICKERS, "disagrees", "Leo has more than Mia|Mia has fewer|Mia has less than Leo"),
    (STICKERS, "cannot_tell", "Mia has 23 more|Mia, by 17|Mia spent less"),
    (SHOPS, "disagrees", "Shop B is dearer|Shop B is more expensive"),
    (BOOKS, "agrees", "Not enough|She does not have enough|No, she is 25c short|No, she can only buy 2"),
    (BOOKS, "disagrees", "Enough|She has enough|She can afford them"),
    (BOOKS, "cannot_tell", "No, she has $0.25 left over|No, she needs $3 more|No problem, she has enough"),
    (SEVENS, "agrees", "Yes, 7 x 13 = 91"),
    (BEADS, "agrees", "2 red to 3 blue|red : blue = 2 : 3"),
    (BEADS, "disagrees", "2 blue to 3 red|blue : red = 2 : 3"),
    (BEADS, "cannot_tell", "3 blue to 2 red"),
    (ORDER, "agrees", ".07, .65, .7|0.07 < 0.65 < 0.7"),
    (ORDER, "disagrees", "0.07 > 0.65 > 0.7"),
]
RESPONSES = [
    (RICHER, "right", "leo he has 21 dollars left"),
    (STICKERS, "right", "mia has more then leo"),
    (STICKERS, "wrong", "leo has more then mia|Mia has less"),
    (TALLER, "wrong", "ann is 8cm taller than bob"),
    (BOOKS, "right", "she doesnt have enough|she has almost enough"),
    (BEADS, "wrong", "2 blue : 3 red"),
    (ORDER, "right", ".07 .65 .7"),
]


def cases(table):
    return [
        pytest.param(*problem, typed, result, id=typed) for problem, result, row in table for typed in row.split("|")
    ]


@pytest.mark.parametrize(("text", "equation", "key", "expected"), cases(KEYS))
def test_a_keys_words_count(text, equation, key, expected):
    solution = replace(solution_from(text, parse_equation(equation)), confidence=0.97)
    verdict = check_item(Item(text, key), solution)
    assert verdict.verdict == expected, verdict.reason


@pytest.mark.parametrize(("text", "equation", "response", "expected"), cases(RESPONSES))
def test_a_responses_words_count(text, equation, response, expected):
    assert mark_response(text, response, equation=equation).mark == expected


TYPED = [block.splitlines() for block in Path(__file__).with_name("sentence_keys.txt").read_text("utf-8").split("\n\n")]
"""Model-written problems with their equations, each above a line of right keys and a line of wrong ones."""


@pytest.mark.parametrize(("problem", "right", "wrong"), TYPED, ids=[block[0].partition(" ## ")[2] for block in TYPED])
def test_only_a_sentence_that_answers_the_question_agrees(problem, right, wrong):
    text, equation = problem.split(" ## ")
    solution = replace(solution_from(text, parse_equation(equation)), status="solved", confidence=0.97)
    right, wrong = right[2:].split(" | "), wrong[2:].split(" | ")
    assert [key for key in right + wrong if check_item(Item(text, key), solution).verdict == "agrees"] == right
