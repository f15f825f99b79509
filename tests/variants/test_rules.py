import re
import subprocess
import sys
from fractions import Fraction
from itertools import islice

import pytest

from wordsums.english.first_names import EITHER, NAMES
from wordsums.errors import EquationError, UsageError
from wordsums.expression import format_equation, parse_equation, solve
from wordsums.synthetic import stories
from wordsums.text import read
from wordsums.variants import KINDS, VOTING_KINDS, fresh_version, vary
from wordsums.variants.rules.things import nouns

APPLES = "Tom has 12 apples. He gives 5 apples to Maria. How many apples does he have left?"


def texts(text, kind, equation=None, k=12):
    return [variant.text for variant in vary(text, k, equation=equation, kinds=[kind])]


def values(variant):
    return [quantity.value for quantity in read(variant.text).quantities]


def test_all_kinds_are_made_with_an_equation_and_only_voting_kinds_without():
    assert [variant.kind for variant in vary(APPLES, 5, equation="x = 12 - 5")] == list(KINDS)
    unlabelled = vary(APPLES, 15)
    assert len(unlabelled) == 15
    assert {variant.kind for variant in unlabelled} == set(VOTING_KINDS)
    assert all(v.keeps_answer and v.equation is None and v.answer is None for v in unlabelled)


def test_variants_are_seeded_and_distinct():
    first = vary(APPLES, 100, seed=3, equation="12 - 5")
    assert first == vary(APPLES, 100, seed=3, equation="12 - 5") != vary(APPLES, 100, seed=4, equation="12 - 5")
    assert len({APPLES, *(variant.text for variant in first)}) == 101


def test_json_form():
    (variant,) = vary("Ann pays $7 for 2 pens. How much does each pen cost?", 1, equation="7 / 2", kinds=["names"])
    expected = {"text": variant.text, "equation": "x = 7 / 2", "answer": 3.5, "kind": "names", "keeps_answer": True}
    assert variant.to_json() == expected


def test_labels_and_origins_hold_on_generated_problems():
    checked = 0
    for story in islice(stories(seed=1), 25):
        question = story.questions[0]
        if not parse_equation(question.equation).is_arithmetic:
            continue
        text = f"{story.text} {question.text}".strip()
        answer, old = solve(parse_equation(question.equation))[-1], read(text).quantities
        for variant in vary(text, 6, equation=question.equation):
            checked += 1
            new = values(variant)
            assert solve(parse_equation(format_equation(variant.equation)))[-1] == variant.answer
            assert all(n.index is None or new[n.index] == n.value for n in variant.equation.numbers)
            assert len(variant.origins) == len(new)
            if variant.keeps_answer:
                assert variant.answer == answer
                assert all(i is None or old[i].value == value for i, value in zip(variant.origins, new, strict=True))
                assert all(n.index is None or variant.origins[n.index] is not None for n in variant.equation.numbers)
    assert checked > 100


def test_origins_follow_equal_numbers_that_move_and_skip_the_item_number():
    text = "3. Ann has 4 pens. Ben has 4 pens. How many pens do they have in all?"
    moved = next(v for v in vary(text, 20, kinds=["order"]) if v.text.startswith("Ben has"))
    assert moved.origins == (2, 1)


def test_the_question_goes_first_with_its_person_named():
    found = texts("Tom has 12 apples. He eats 5. How many apples does he have left?", "order", k=20)
    assert "How many apples does Tom have left if he has 12 apples and he eats 5?" in found


def test_events_keep_their_order():
    found = texts("Ann had 9 pens. Then she lost 2. Then she found 4. How many pens has she now?", "order")
    assert found
    for text in found:
        assert text.index("9") < text.index("2") < text.index("4")


def test_names_keep_their_pronouns_and_things_their_articles():
    found = texts("Sara buys an apple for $2. She buys 4 more apples. How much does she pay?", "names")
    assert len(found) == 12
    for text in found:
        name, article, one, many = re.match(r"(\w+) buys (an?) (\w+) for \$2\. She buys 4 more (\w+)", text).groups()
        assert name in NAMES["she"] and name != "Sara"
        assert article == "a" and one != "apple" and many in (f"{one}s", f"{one}es")


@pytest.mark.parametrize("phrase", ["apple pies", "orange balloons", "pencil cases", "cups of orange juice"])
def test_a_noun_that_describes_another_is_left_alone(phrase):
    found = texts(f"Ben has 8 {phrase} and sells 3. How many {phrase} are left?", "names")
    assert found and all(text.count(phrase) == 2 for text in found)


def test_every_listed_plural_is_the_everyday_one():
    assert len(nouns()) > 100
    for one, many, group in nouns().values():
        is_regular = many in (f"{one}s", f"{one}es", f"{one[:-1]}ies") or (group.is_stuff and many == one)
        assert is_regular or many in ("geese", "children", "quizzes")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Ann found 9 seashells and lost 2 shells. How many shells are left?", "seashells and lost 2 shells"),
        ("Ann has 5 novels and 3 comics. How many books does she have?", "5 novels and 3 comics. How many books"),
        ("Ann has 5 red apples and 3 green apples. How many apples has she?", "5 red apples and 3 green"),
        ("Ann works 5 hours on Friday and 3 on Saturday. How long does she work at the weekend?", "on Friday"),
        ("Ann is in Team Blue. Team Blue has 8 players and gets 3 more. How many has it now?", "Team Blue has"),
    ],
)
def test_words_that_decide_what_is_counted_stay(text, kept):
    found = texts(text, "names")
    assert found and all(kept in text for text in found)


def test_a_new_thing_is_not_a_sort_of_another_in_the_story():
    found = texts("Ann has 9 cards and 4 stickers. She loses 2 cards. How many cards does she have?", "names")
    assert found and not any("postcards" in text for text in found)


def test_colours_and_days_change_together():
    text = "On Monday a stall sold 9 red kites and 4 blue kites. On Wednesday it sold 3 red kites. How many were red?"
    days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
    found = texts(text, "names")
    assert found
    for text in found:
        first, second = map(days.index, re.findall(r"\w+day", text))
        one, other, again, asked = re.findall(r"\w+(?= kites|\?)", text)
        assert second - first == 2 and first > 0
        assert "red" != one == again == asked != other


def test_a_name_for_either_sex_gets_another():
    found = texts("Ann gives Sam 4 coins. Sam had 5. How many coins does he have now?", "names")
    assert found and all(text.split()[0] in NAMES["she"] and text.split()[2] in EITHER for text in found)


def test_a_text_without_capitals_stays_without():
    variants = vary("tom has 9 coins and spends 4 how many does he have left", 5)
    assert len(variants) == 5 and all(variant.text.islower() for variant in variants)
    renamed = [variant.text for variant in variants if variant.kind == "names"]
    assert renamed and all(text.split()[0].title() in NAMES["he"] for text in renamed)


def test_a_story_in_one_sentence_gets_a_distractor_but_a_puzzle_does_not():
    assert texts("How much do 6 tickets cost if each ticket costs $4?", "distractor")
    assert not texts("What number is 7 less than 4 times the sum of 3 and 5?", "distractor")


def test_places_are_not_renamed():
    found = texts("Anna drives 40 km to Victoria and 15 km to Lake Clara. How far does Anna drive?", "names")
    assert found and all("Victoria" in text and "Lake Clara" in text and "Anna" not in text for text in found)


def test_a_distractor_adds_one_new_number_of_a_sort_that_is_not_asked_for():
    variants = vary("Ann is 9 years old. Ben is 3 years older. How old is Ben?", 15, kinds=["distractor"])
    assert variants
    for variant in variants:
        assert variant.origins.count(None) == 1
        assert values(variant)[variant.origins.index(None)] not in (9, 3)
        assert variant.text.count("years") == 2


def test_inverted_questions():
    found = {v.text: v.to_json()["equation"] for v in vary(APPLES, 5, equation="12 - 5", kinds=["inverted"])}
    assert found == {
        "Tom has some apples. He gives 5 apples to Maria. He has 7 apples left. "
        "How many apples did Tom have at the start?": "x = 7 + 5",
        "Tom has 12 apples. He gives some apples to Maria. He has 7 apples left. "
        "How many apples does he give to Maria?": "x = 12 - 7",
    }


def test_a_rounded_answer_is_not_inverted():
    text = "A van holds 8 people. There are 30 people. How many vans do they need?"
    assert vary(text, 5, equation="ceil(30 / 8)", kinds=["inverted"]).reason


def test_new_numbers_keep_whole_results_signs_and_digits():
    text = "Ben has 96 pens. He loses 12 and shares the rest among 7 friends. How many does each get?"
    variants = vary(text, 15, equation="(96 - 12) / 7", kinds=["numbers"])
    assert len(variants) == 15
    for variant in variants:
        had, lost, friends = values(variant)
        assert [len(str(value)) for value in (had, lost, friends)] == [2, 2, 1]
        assert variant.answer == (had - lost) / friends > 1 and variant.answer.denominator == 1
        assert not variant.keeps_answer and variant.answer != 12


def test_a_remainder_stays_a_remainder():
    text = "Ann packs 53 eggs in boxes of 6. How many are left over?"
    variants = vary(text, 15, equation="53 % 6", kinds=["numbers"])
    assert variants and all(variant.answer > 0 for variant in variants)


@pytest.mark.parametrize(
    ("text", "equation", "kept"),
    [
        ("There are 12 months in a year. How many months are in 6 years?", "12 * 6", "12 months"),
        ("A spider has 8 legs. How many legs do 5 spiders have?", "8 * 5", "8 legs"),
        ("Ben reads 7 pages a day for 3 weeks. How many pages is that?", "7 * 3 * 7", "7 pages"),
        ("Ann scored 70, 80 and 96 in 3 tests. What is her average?", "(70 + 80 + 96) / 3", "3 tests"),
        ("A cap costs $13. Ben pays with $20. What is his change?", "20 - 13", "$20"),
    ],
)
def test_facts_and_doubtful_numbers_stay(text, equation, kept):
    found = texts(text, "numbers", equation)
    assert found and all(kept in text for text in found)


def test_an_unused_total_still_adds_up():
    text = "Of 40 pupils, 25 are girls and 15 are boys. How many more girls than boys are there?"
    variants = vary(text, 5, equation="25 - 15", kinds=["numbers"])
    assert variants
    for variant in variants:
        total, girls, boys = values(variant)
        assert total == girls + boys


def test_new_numbers_are_written_as_the_old_were():
    text = "Five friends each pay $1,250.50 for an 8-day trip. How much is that for each day?"
    found = texts(text, "numbers", "5 * 1250.5 / 8")
    assert found
    assert all(re.match(r"[A-Z][a-z]+ friends each pay \$\d,\d{3}\.\d0 for (an 8|a [2-79])-day", t) for t in found)


def test_fresh_version():
    fresh = fresh_version(APPLES, "12 - 5", seed=1)
    had, gave = values(fresh)
    assert fresh.answer == had - gave != Fraction(7)
    assert "Tom" not in fresh.text
    assert fresh_version("A year has 12 months. How many months are in half a year?", "12 / 2", seed=1) is None


@pytest.mark.parametrize("text", ["", "Hello there.", "What is 3 + 4?", "What is 3e5 plus 2 apples?"])
def test_nothing_to_vary_gives_a_reason(text):
    variants = vary(text, 5)
    assert variants == [] and variants.reason


def test_bad_arguments():
    for k in (-1, 101):
        with pytest.raises(UsageError, match="0 to 100"):
            vary(APPLES, k)
    with pytest.raises(UsageError, match="'colour' is not a kind"):
        vary(APPLES, 5, kinds=["colour"])
    with pytest.raises(EquationError, match="77"):
        vary(APPLES, 5, equation="x = 77 - 5")
    with pytest.raises(EquationError, match="none of the text's numbers"):
        vary(APPLES, 5, equation="x = 3 + 4")
    assert "equation" in vary(APPLES, 5, kinds=["numbers"]).reason


def test_nothing_slow_is_imported():
    code = f"import sys, wordsums.variants as v; v.vary({APPLES!r}, 5); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "wordsums.variants" in loaded
    assert not {"sympy", "numpy", "onnxruntime", "wordsums.solving.solver"} & set(loaded)
