import pytest

from wordsums.text import Option, read
from wordsums.text.parts import split_parts

STORY = "A tray holds 9 buns. How many do 4 hold?"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Scores\n48\n720\nWhat is the total?", "Scores; 48; 720. What is the total?"),
        ("Boys   3   150\nGirls\t5\t170", "Boys 3, 150; Girls 5, 170"),
        ("Toy shop\nball 15p\nkite 32p", "Toy shop; ball 15p; kite 32p"),
        ("Tom has\n12 figs and he eats 5\nof them.", "Tom has 12 figs and he eats 5 of them."),
        ("Work out:\n  345\n+ 128\n-----", "Work out: 345 + 128"),
        ("| Day | Sold |\n|---|---|\n| Mon | 48 |\n| Tue | 720 |", "Day | Sold; Mon | 48; Tue | 720"),
        (
            "<table><tr>\n<td><p>Mon</p></td> <td>48</td></tr><tr><td>720</td><td>3</td></tr></table>",
            "Mon | 48; 720 | 3",
        ),
    ],
)
def test_lines_are_joined_without_joining_their_numbers(text, plain):
    assert read(text).plain == plain


@pytest.mark.parametrize(
    ("page", "unit"),
    [
        ("{} ________", ""),
        ("{} $______", "$"),
        ("{}\n.......... cm²", "cm²"),
        ("{} Answer: ___ h ___ min", "h min"),
        ("Name: ______\n{}\nWorking: ______ Ans: ______ buns [2 marks]", "buns"),
        ("Name: ________ Date: ________\n{} Show your work. (3 marks)", ""),
        ("Name: Tom\nDate: 12/03/2024\n{}\nAnswer:", ""),
    ],
)
def test_what_a_worksheet_adds_is_taken_off(page, unit):
    reading = read(page.format(STORY))
    assert (reading.plain, reading.answer_line) == (STORY, unit)
    assert [q.text for q in reading.quantities] == ["9", "4"]


@pytest.mark.parametrize(
    "text",
    [
        "Mia had 9 figs and ate 2. ___ are left.",
        "What comes next? 2, 4, 6, ___, ___",
        "Write the missing number. ___ + 5 = 9",
        "He scored a try (5 points) and a goal (3 points). How many points is that?",
    ],
)
def test_what_belongs_to_the_problem_stays(text):
    assert read(text).plain == text


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        (" A. 13 B. 32 C. 36 D. 45", "A B C D"),
        (" (a) 13 (b) 32 (c) 36 (d) 45", "A B C D"),
        ("\nA) 13\nB) 32\nC) 36\nD) 45\nAnswer: ____", "A B C D"),
        ("\nA 13\nB 32\nC 36\nD 45 [1 mark]", "A B C D"),
        ("\nA. 13    C. 36\nB. 32    D. 45", "A B C D"),
        (" Circle the correct answer. (1) 13 (2) 32 (3) 36 (4) 45 ( )", "1 2 3 4"),
        (" F. 13 G. 32 H. 36 J. 45", "F G H J"),
        (" (i) 13 (ii) 32 (iii) 36 (iv) 45", "I II III IV"),
        (" Options: 13, 32, 36 or 45", "A B C D"),
        ("\n○ 13\n○ 32\n○ 36\n○ 45", "A B C D"),
        ('<ol type="A"><li>13</li><li>32</li><li>36</li><li>45</li></ol>', "A B C D"),
    ],
)
def test_options_are_taken_off(options, labels):
    reading = read(STORY + options)
    assert reading.options == tuple(map(Option, labels.split(), ["13", "32", "36", "45"]))
    assert (reading.plain, reading.shows_options, split_parts(reading)) == (STORY, False, [])


def test_a_question_about_its_options_keeps_them_as_a_list():
    reading = read("Which number is prime? A. 21 B. 23 C. 27")
    assert (reading.plain, reading.shows_options) == ("Which number is prime? 21; 23; 27", True)
    assert [q.text for q in reading.quantities] == ["21", "23", "27"]


def test_number_sentences_about_a_story_are_not_shown():
    reading = read("Al has 4 bags of 9. Which number sentence shows the total? A. 4 + 9 = ? B. 4 × 9 = ?")
    assert [option.text for option in reading.options] == ["4 + 9 = ?", "4 × 9 = ?"]
    assert [q.value for q in reading.quantities] == [4, 9]


@pytest.mark.parametrize(
    "text",
    [
        "How many seats are there? Bus A: 30 seats, Bus B: 40 seats",
        "What is a + b? a = 5, b = 7",
        "Find 10% of (a) 50 (b) 80",
        "Round each number to the nearest 10. a) 47 b) 82 c) 15",
        "Tom bought a) a pen for $2 b) a book for $5. How much did he spend?",
    ],
)
def test_other_lettered_things_are_not_options(text):
    assert (read(text).options, read(text).plain) == ((), text)
