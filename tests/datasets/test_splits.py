import json
from collections import Counter, defaultdict

import pytest

from wordsums.datasets import load
from wordsums.datasets.similarity import NearIndex, closest, group_near
from wordsums.datasets.splits import split_of, thin, with_stories
from wordsums.errors import UsageError
from wordsums.hashing import fingerprint, stable_hash
from wordsums.problem import Problem

FIGS = "Ann has 31 figs in a basket and eats 14 of them. How many figs are left in the basket?"
BUSES = "A bus carries 40 people on each trip. How many people does it carry in 6 trips?"


def write_set(path, stories):
    rows = [{"text": f"Question {part} of {story}?", "story": story} for story in range(stories) for part in range(3)]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_the_hash_that_decides_every_split_never_changes():
    assert stable_hash("abc") == 0xBA7816BF8F01CFEA  # the start of SHA-256's published test value


def test_splits_share_out_every_row_and_keep_a_story_together(tmp_path):
    path = write_set(tmp_path / "set.jsonl", 60)
    splits = [load(f"{path}:{split}") for split in ("train", "validation", "calibration")]
    assert sorted(problem.text for split in splits for problem in split) == sorted(p.text for p in load(path))
    assert all(set(Counter(problem.story for problem in split).values()) == {3} for split in splits)
    with pytest.raises(UsageError, match="has no test rows"):
        load(f"{path}:test")


def test_adding_problems_moves_none(tmp_path):
    few, more = (load(f"{write_set(tmp_path / 'set.jsonl', stories)}:validation") for stories in (40, 80))
    assert few == more[: len(few)]


@pytest.mark.parametrize(
    ("name", "shares"),
    [
        ("gsm8k", {"train": 83, "test": 10, "validation": 3, "calibration": 4}),
        ("corpus", {"train": 95, "validation": 2, "calibration": 3}),
        ("mine.csv", {"train": 75, "validation": 10, "calibration": 15}),
    ],
)
def test_splits_have_their_stated_shares(name, shares):
    counts = Counter(split_of(Problem(f"story {number}"), name) for number in range(10_000))
    assert {split: count / 100 for split, count in counts.items()} == pytest.approx(shares, abs=1)


def test_near_duplicates_are_grouped():
    assert group_near([FIGS, BUSES, FIGS.replace("Ann", "Bo").replace("31", "52"), BUSES.lower()]) == [0, 1, 0, 1]
    assert not NearIndex([FIGS]).has_near(BUSES)


def test_a_fingerprint_ignores_only_numbers_case_and_punctuation():
    assert fingerprint(FIGS) == fingerprint(FIGS.upper().replace("31", "1,200").replace(".", " ."))
    assert fingerprint(FIGS) != fingerprint(FIGS.replace("eats", "buys"))


def test_a_rewrite_is_traced_to_its_source():
    assert list(closest(["Each bus trip takes 9 people.", "Bo fills a basket with figs."], [FIGS, BUSES])) == [1, 0]


def test_thinning_caps_each_story():
    problems = [
        Problem(f"{story} {part}", story=story) for story, parts in (("a", 5), ("b", 1)) for part in range(parts)
    ]
    assert Counter(problem.story for problem in thin(problems, 2)) == {"a": 2, "b": 1}


def test_no_mawps_wording_is_on_two_sides_nor_apart_from_its_rewrites(public_data):
    sides = defaultdict(set)
    for name in ("mawps", "cogcomp"):
        for problem in with_stories(name):
            sides[fingerprint(problem.text)].add(split_of(problem, name))
    assert {len(splits) for splits in sides.values()} == {1}
