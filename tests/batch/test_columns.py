"""The columns that hold answers of every kind."""

from wordsums.batch.frames import solution_columns
from wordsums.batch.records import SHEET_COLUMNS, sheet_cells
from wordsums.expression import Answer
from wordsums.solving.solution import Solution

NEW = ["answer_kind", "value", "written", "option", "code"]
TIME = Solution("solved", result=Answer.from_value("time", "19:20"), written="7:20 pm", option="B", part_label="a")
WHOLE = Solution("unsure", code="parts_unsolved", parts=(TIME, Solution("declined", part_label="b")))


def test_sheets_and_frames_end_in_the_same_new_columns():
    solutions = [TIME.to_json(), WHOLE.to_json()]
    expected = [
        ["time", "19:20", "7:20 pm", "B", None],
        ["(a) time\n(b)", "(a) 19:20\n(b)", "(a) 7:20 pm\n(b)", "(a) B\n(b)", "parts_unsolved"],
    ]
    columns = solution_columns(solutions)
    assert list(SHEET_COLUMNS[-5:]) == list(columns)[-5:] == NEW
    assert [sheet_cells(solution)[-5:] for solution in solutions] == expected
    assert [[columns[name][row] for name in NEW] for row in range(2)] == expected
