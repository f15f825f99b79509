import pytest

from wordsums.datasets import align_all
from wordsums.datasets.corpus import labelled
from wordsums.datasets.incomplete import incomplete

NAMES = ["Ann", "Bea", "Cat", "Dee", "Eve", "Fay", "Gia", "Ida", "Joy", "Kim", "Lou", "Mae", "Nia", "Pam", "Rae", "Sue"]


def made_from(text, label):
    """The rows made from one story under many names, which differ in the rule that they draw."""
    rows, _ = align_all(labelled(text.replace("Ann", name), label, name, "story", "kind") for name in NAMES)
    return {row.text.replace(row.id, "Ann"): row for row in incomplete(rows)}


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("Ann's rug is 5 m long and 3 m wide. Find its area.", "5 * 3", "Ann's rug is 5 m long. Find its area."),
        (
            "Ann had $9. She lost half. How much is left?",
            "9 / 2",
            "Ann had some money. She lost half. How much is left?",
        ),
        ("Ann is 9. Bo is 4. Find the sum of their ages.", "9 + 4", "Ann is 9. Find the sum of their ages."),
        (
            "Ann has 9. Bo has 4 more than her. How many has Bo?",
            "9 + 4",
            "Ann has 9. Bo has more than her. How many has Bo?",
        ),
    ],
)
def test_a_row_without_a_needed_number_is_a_refusal(text, label, expected):
    rows = made_from(text, label)
    assert expected in rows
    assert {(row.refusal, row.equation, row.answer, row.story) for row in rows.values()} == {
        ("missing", None, None, "story")
    }


def test_a_row_without_an_unneeded_number_keeps_its_label():
    rows = made_from("Ann has 3 cats. If she loses the 4 best of her 9 pens, how many are left?", "9 - 4")
    assert rows
    for text, row in rows.items():
        assert "3" not in text
        assert (row.refusal, row.answer) == (None, 5)
        assert [number.index for number in row.equation.numbers] == [1, 0]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("A week has 7 days. How many days are in Ann's 3 weeks away?", "7 * 3"),
        ("Ann has 5 pens. The 5 pens are red. How many has she if she loses the 2 best?", "5 - 2"),
        ("Ann has 5 pens. How many hats has she?", "?missing"),
    ],
)
def test_a_number_that_a_reader_could_still_supply_stays(text, label):
    assert made_from(text, label) == {}


def test_a_recipe_draws_them_beside_the_whole_rows(tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")
    from wordsums.training.data.mixing import Mixer
    from wordsums.training.recipe import Recipe

    path = tmp_path / "rows.txt"
    path.write_text("S: Ann has 9 pens. She buys 4 pens.\nQ: How many has she now? || 9 + 4\n")
    data = [{"name": str(path)}, {"name": str(path), "incomplete": True}]
    recipe = Recipe(name="both", start_from="shipped", stages=[{"samples": 20, "data": data}])
    drawn = [row for _, batch in Mixer(recipe).batches(recipe.stages) for row in batch]
    assert {row.refusal for row in drawn} == {None, "missing"}
