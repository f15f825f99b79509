import pytest

from wordsums.expression import parse_equation
from wordsums.solving.presenting import solution_from

SENTENCES = """
Jo is 9. How old will she be in 4 years? || 9 + 4 || She will be 13 years old in 4 years.
Jo is 150 cm and Al is 141 cm. How much taller is Jo than Al? || 150 - 141 || Jo is 9 cm taller than Al.
A cap cost $5 and now costs $8. By how much did the price go up? || 8 - 5 || The price went up by $3.
Jo has $9 and Al has $5. How many dollars more does Jo have than Al? || 9 - 5 || Jo has $4 more than Al.
Jo has $9. A cap costs $12. Does she have enough money? || 9 >= 12 || No, she does not have enough money.
Jo has 8 figs for 5 boys. Can every boy get 2 figs? || 8 >= 5 * 2 || The answer is no.
Jo has 8 figs and eats 7. How many figs are left? || 8 - 7 || 1 fig is left.
Jo has 8 pens. How many pens will she have if she buys 3 more? || 8 + 3 || She will have 11 pens if she buys 3 more.
Jo has 8 pens and gets 3 more. She has ___ pens now. || 8 + 3 || She has 11 pens now.
A meal is $7.35. The tip is 15%. How much is the tip, to the nearest cent? || places(7.35 * 15 / 100, 2) \
|| The tip is $1.10, to the nearest cent.
A shop has 3,874 books. To the nearest thousand, how many books does it own? || round(3874, 1000) \
|| To the nearest thousand, it owns 4,000 books.
Jo pays £624 in 12 parts. How much is each monthly payment? || 624 / 12 || Each monthly payment is £52.
A school has 549 pupils. What is that number rounded to the nearest hundred? || round(549, 100) \
|| That number is 500, rounded to the nearest hundred.
Ely is 4 km away and Rye is 9 km away. Which town is nearer? || least("Ely": 4, "Rye": 9) || Ely is nearer.
Each of 3 trips to town is $2. How much does the bus ride to town cost? || 2 || The answer is $2.
Put in order: 4,100, 1,400, 4,010 || ascending(4100, 1400, 4010) || The answer is 1,400; 4,010; 4,100.
"""
ANSWERS = """
A car goes 345 miles on 15 gallons. What is its rate in miles per gallon? || 345 / 15 || 23 miles per gallon
A car goes 360 miles on 15 gallons. Find its miles per gallon. || 360 / 15 || 24 miles per gallon
A trapezoid has bases of 6 cm and 10 cm, and a height of 5. Find its area. || (6 + 10) / 2 * 5 || 40 cm²
A hen house gives 96 eggs. How many dozen eggs is that? || 96 / 12 || 8 dozen eggs
A cube has a volume of 64 cubic inches. How long is an edge? || cbrt(64) || 4 inches
On a pie chart, the angle for chess is 90°. What fraction chose chess? || 90 / 360 || 1/4
A cat sleeps for 2/3 of the day. How much time does it sleep? || [2/3] * 24 || 16
Jo counts on by 100s from 240. What number does she reach after 4 jumps? || 240 + 4 * 100 || 640
Jo and Al earn $90 in all. Jo earns $10 more than Al. What does Al earn? || x + y = 90; y = x + 10 || $40
It was -6°C. It got 9 degrees warmer. What was the temperature then? || -6 + 9 || 3°C
9 pupils wore boots and hats, and 7 had boots only. How many wore boots? || 9 + 7 || 16
Maud is 9, and her father is a quarter of a century older. How old is he? || 9 + [1/4] * 100 || 34
Round 0.995 to two decimal places. || places(0.995, 2) || 1.00
"""
LINES = """
Each of the 4 classes has 15 children. Every child gets 2 figs. How many figs is that? || 4 * 15 * 2 || 4 × 15 = 60
There are 63 cooks. The number of guests is double that. How many people are there? || (63 * 2) * 3 || 63 × 2 = 126
A comet returns every 76 years. It came in 1986. In what year is it next due? || 1986 + 76 || 1986 + 76 = 2062
Posts stand every 3 m along 45 m, with one at each end. How many posts are there? || 45 / 3 + 1 || 45 ÷ 3 = 15
Jo has 5 boxes and 5 pens. Al has 27 pens. How many are there to pack? || 5 + 27 || 5 + 27 = 32
Each of 28 boys needs 9 inches of string. How many feet is that? || 28 * 9 / 12 || 28 × 9 = 252 inches
Jo saves 10% of $500 a year. How long until she has $200? || 200 / (500 * 10 / 100) || 10% of $500 = $500 ÷ 10 = $50
How many hours pass from 8:00 am to 3:00 pm? || until(@8:00, @15:00) / 60 || From 8:00 am to 3:00 pm is 7 hours
A man must average 70 mph over two trips. How far does he drive? || (70 * 5 - 10) / 2 || 70 × 5 = 350
A field is 20 m round. Its length is 2 m more than its width. Find the width. || 2 * (x + y) = 20; y = x + 2 \
|| Let x be the width, and y the length.
"""


def cases(table):
    return [line.split(" || ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(("text", "equation", "expected"), cases(SENTENCES))
def test_the_last_sentence_is_in_the_questions_words_where_that_is_safe(text, equation, expected):
    assert solution_from(text, parse_equation(equation)).working[-1].text == expected


@pytest.mark.parametrize(("text", "equation", "expected"), cases(ANSWERS))
def test_an_answer_has_its_true_unit_or_none(text, equation, expected):
    assert solution_from(text, parse_equation(equation)).written == expected


@pytest.mark.parametrize(("text", "equation", "expected"), cases(LINES))
def test_a_first_line_names_only_what_is_sure(text, equation, expected):
    assert solution_from(text, parse_equation(equation)).working[0].text == expected


@pytest.mark.parametrize("equation", ["91 % 7 == 0", "0 == 91 % 7"])
def test_a_remainder_is_not_compared_with_zero(equation):
    assert solution_from("Is 91 a multiple of 7?", parse_equation(equation)).working[1].text == "There is no remainder"
