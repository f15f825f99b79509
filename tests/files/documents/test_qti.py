import zipfile
from fractions import Fraction

import pytest
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from wordsums import FileError
from wordsums.classroom import read_bank

QUIZ = r"""Quiz title: Week 3

Text: Answer them all.

Title: Buns
1. Ines bakes 4 trays of 12 buns and sells 9. How many are left?
= 39

2. What is $\frac{1}{3}$ of 8?
= 2.67 +- 0.01

3. What is about a tenth of 395?
= [39, 40]

4. What is 6 x 7?
a) 13
... Not the sum.
*b) 42

5. Which equal a half?
[*] 0.5
[ ] 0.2
[*] 2/4

6. What is 3 + 9?
* 12
* twelve

7. Explain.
____
"""


@pytest.fixture
def package(tmp_path):
    QTI(Quiz(QUIZ, config=Config())).save(tmp_path / "quiz.zip")
    return tmp_path / "quiz.zip"


def test_a_package_as_canvas_imports_it(package):
    exact, margin, span, choice, several, short, essay = read_bank(package)
    assert (exact.key, exact.tolerance, exact.label) == ("39", None, "question 1 (Buns; Week 3)")
    assert (margin.text, margin.key, margin.tolerance) == ("What is 1/3 of 8?", "2.67", Fraction("0.01"))
    assert (span.key, span.tolerance) == ("39.5", 0.5)
    assert (choice.text, choice.options, choice.key) == ("What is 6 x 7?", ("13", "42"), "B")
    assert several.key == "A, C"
    assert (short.key, short.other_keys) == ("12", ("twelve",))
    assert "essay" in essay.fault


def test_the_quiz_is_read_out_of_its_package_too(package, tmp_path):
    with zipfile.ZipFile(package) as archive:
        (quiz,) = [content for content in map(archive.read, archive.namelist()) if b"<questestinterop" in content]
    (tmp_path / "quiz.xml").write_bytes(quiz)
    assert read_bank(tmp_path / "quiz.xml") == read_bank(package)


def test_a_later_version_is_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "quiz.zip", "w") as archive:
        archive.writestr("imsmanifest.xml", "<manifest/>")
        archive.writestr("item.xml", "<assessmentItem/>")
    with pytest.raises(FileError, match="QTI 2"):
        read_bank(tmp_path / "quiz.zip")
