import json

import pytest

from wordsums.errors import FileError
from wordsums.files.journal import open_journal

RELEASED = {
    "batch": b'{"wordsums_partial": 1, "wordsums": "0.1.0", "input": "ab"}\n{"status": "solved"}\n',
    "augment": b'{"format version": 1, "data set": 7, "k": 2}\n{"rows": [], "reason": null}\n',
}


@pytest.mark.parametrize("content", RELEASED.values(), ids=RELEASED)
def test_both_released_formats_resume_after_their_last_whole_line(tmp_path, content):
    settings, result = map(json.loads, content.splitlines())
    (tmp_path / "out.partial").write_bytes(content + b'{"half')
    checked = []
    with open_journal(tmp_path / "out", settings, checked.append) as journal:
        journal.add({"next": 1})
        assert (checked, journal.count, list(journal.results())) == ([settings], 2, [result, {"next": 1}])
    assert not list(tmp_path.iterdir())


def test_one_command_leaves_the_other_s_work_alone(tmp_path):
    (tmp_path / "out.partial").write_bytes(RELEASED["batch"])
    with pytest.raises(FileError, match="in the way"), open_journal(tmp_path / "out", {"format version": 1}, print):
        pass
    assert (tmp_path / "out.partial").read_bytes() == RELEASED["batch"]


def test_a_second_run_on_the_same_output_is_refused_and_spoils_nothing(tmp_path):
    with open_journal(tmp_path / "out", {"version": 1}, print) as journal:
        journal.add({"first": 1})
        with pytest.raises(FileError, match="Another run"), open_journal(tmp_path / "out", {"version": 1}, print):
            pass
        assert (tmp_path / "out.partial").read_text() == '{"version": 1}\n{"first": 1}\n'
