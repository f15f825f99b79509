from collections import Counter

import pytest

from wordsums.datasets import CATALOGUE, load
from wordsums.datasets.protocols import PROTOCOLS, SIDES
from wordsums.datasets.splits import with_stories
from wordsums.errors import UsageError


def ids(name):
    return [problem.id for problem in load(name)]


def stories(name, source):
    of = {problem.id: problem.story for problem in with_stories(source)}
    return {of[key] for key in ids(name)}


@pytest.mark.parametrize("name", ["mawps", "mawps-cv", "asdiv-a-cv", "paramawps-by-seed", "paramawps-by-row"])
def test_every_row_is_tested_once_and_is_on_one_side_of_a_fold(public_data, name):
    protocol = PROTOCOLS[name]
    everything = Counter(ids(protocol.source))
    assert everything.total() == CATALOGUE[protocol.source].rows
    assert Counter(key for fold in protocol.folds for key in ids(f"{fold}:test")) == everything
    assert Counter(key for side in SIDES for key in ids(f"{protocol.folds[2]}:{side}")) == everything


def test_svamp_is_only_tested_and_validation_shares_no_story_with_training(public_data):
    assert load("svamp-standard:test") == load("svamp-split-dev")
    assert sorted(ids("svamp-standard:train") + ids("svamp-standard:validation")) == sorted(ids("svamp-split-train"))
    train, validation = (stories(f"svamp-standard:{side}", "svamp-split-train") for side in SIDES[:2])
    assert validation and not train & validation


def test_only_the_split_by_row_puts_a_seed_on_both_sides(public_data):
    def shared(fold):
        return stories(f"{fold}:train", "paramawps") & stories(f"{fold}:test", "paramawps")

    assert not shared("paramawps-by-seed-fold1")
    assert len(shared("paramawps-by-row-fold1")) > 1000


def test_published_folds_are_kept(public_data):
    assert all(key.startswith("fold0-") for key in ids("asdiv-a-cv-fold1:test"))


@pytest.mark.parametrize("name", ["mawps-fold1", "svamp-standard:calibration"])
def test_a_fold_needs_one_of_its_sides(name):
    with pytest.raises(UsageError, match="Name one side of"):
        load(name)
