"""Scoring, on model-written problems and made-up predictions."""

import json
from fractions import Fraction

import pytest

from wordsums.datasets import align_all
from wordsums.errors import FileError, UsageError
from wordsums.evaluation import Prediction, compare, read_predictions, same_equation, same_value, score
from wordsums.evaluation.metrics import calibration_error, mcnemar, paired_interval, rate, reliability
from wordsums.evaluation.probes import probe_problems, score_probes
from wordsums.evaluation.stored_variants import stored_variants
from wordsums.expression import parse_equation
from wordsums.problem import Problem

FIGS = Problem(
    "Ann has 31 figs and eats 14. How many are left?", parse_equation("31 - 14"), Fraction(17), "f", kind="a"
)
MUGS = Problem("Bo has 7 boxes of 15 mugs and 11 more. How many?", parse_equation("7*15+11"), Fraction(116), "m")
HARD = Problem("What is the 13th prime?", None, Fraction(41), "h", kind="a")
VAGUE = Problem("Ann has 31 figs. How many has Bo?", id="v", refusal="missing")


@pytest.mark.parametrize(
    ("answer", "expected", "is_same"),
    [
        ("7/2", "3.5", True),
        ("2/3", "0.67", True),
        ("2/3", "0.667", True),
        ("2/3", "0.6666666666666666", True),
        ("-2/3", "-0.67", True),
        ("2/3", "0.7", False),
        ("2/3", "0.66", False),
        ("0.67", "2/3", False),
        ("0.66667", "2/3", True),
        ("3.4", "3", False),
        ("100005", "100000", False),
        ("0.00001", "0", False),
        ("-17", "17", False),
    ],
)
def test_the_rule_for_values(answer, expected, is_same):
    assert same_value(Fraction(answer), Fraction(expected)) is is_same


def test_no_answer_matches_nothing():
    assert not same_value(None, None)
    assert not same_value(None, Fraction(0))


@pytest.mark.parametrize(
    ("text", "a", "b", "is_same"),
    [
        ("7 bags of 15 and 11", "7 * (15 + 11)", "11 * 7 + 7 * 15", True),
        ("31 and 14", "x = 31 - 14", "14 + x = 31", True),
        ("35% of 80", "0.35 * 80", "80 * 35 / 100", True),
        ("half of 18", "18 / 2", "x = 18 * (1/2)", True),
        ("4 baker's dozens", "4 * 13", "13 * 4", True),
        ("2 bags of 2", "2 + 2", "2 * 2", False),
        ("31, 14 and 17", "31 - 14", "17", False),
        ("31 and 14", "31 - 14", "14 - 31", False),
    ],
)
def test_the_rule_for_equations(text, a, b, is_same):
    assert same_equation(parse_equation(a), parse_equation(b), text) is is_same


@pytest.mark.parametrize(
    ("count", "rows", "interval"), [(81, 263, [25.53, 36.62]), (0, 20, [0, 16.11]), (29, 29, [88.3, 100])]
)
def test_wilson_intervals(count, rows, interval):
    assert rate([True] * count + [False] * (rows - count))["interval"] == pytest.approx(interval, abs=0.005)


def test_calibration_error_weighs_bins_by_their_rows():
    bins = reliability([(1.0, True), (0.9, True), (0.95, False), (0.95, False), (0.15, False)])
    assert bins == [{"rows": 1, "confidence": 15, "accuracy": 0}, {"rows": 4, "confidence": 95, "accuracy": 50}]
    assert calibration_error(bins) == (15 + 4 * 45) / 5


def test_the_paired_test():
    assert mcnemar(1, 9) == mcnemar(9, 1) == 2 * 11 / 1024
    assert mcnemar(0, 0) == mcnemar(5, 5) == 1
    assert mcnemar(2000, 3000) < 1e-40
    assert paired_interval(10, 30, 98) == pytest.approx([20 - 1.96 * 37**0.5, 20 + 1.96 * 37**0.5], abs=0.001)


def test_every_row_is_counted():
    scores = score(
        [
            Prediction.of(FIGS, {"status": "solved", "answer": 17, "equation": "x = 31 - 14", "confidence": 0.97}),
            Prediction.of(FIGS, {"status": "declined", "answer": 17}),
            Prediction.of(MUGS, {"status": "unsure", "answer": 116, "equation": "x = 116", "confidence": 0.55}),
            Prediction.of(HARD, {"status": "solved", "answer": 13, "confidence": 0.91}),
            Prediction.of(VAGUE, {"status": "solved", "answer": 31, "confidence": 0.92}),
            Prediction.of(VAGUE, {"status": "unsure", "answer": 31, "confidence": 0.15}),
        ]
    )

    def counts(rates):
        return {name: (rate["count"], rate["rows"]) for name, rate in rates.items()}

    assert (scores["rows"], scores["value_accuracy"], scores["equation_accuracy"]) == (6, 50, 25)
    assert (scores["declined"], scores["rows_without_equation"]) == (1, 1)
    assert [scores[key]["percent"] for key in ("unanswerable", "precision", "coverage")] == [50, 33.3333, 50]
    assert counts(scores["by_kind"]) == {"a": (1, 3)}
    assert counts(scores["by_operations"]) == {"1": (1, 2), "2": (1, 1), "no equation": (0, 1)}
    assert counts(scores["by_operator"]) == {"*": (1, 1), "+": (1, 1), "-": (1, 2)}
    curve = {p["threshold"]: (p["precision"]["percent"], p["coverage"]["percent"]) for p in scores["by_threshold"]}
    assert (curve[0], curve[0.5], curve[0.95], curve[0.99]) == ((40, 75), (50, 75), (100, 25), (None, 0))


def test_what_cannot_be_measured_is_null():
    assert score([Prediction.of(HARD, {"answer": 41})])["equation_accuracy"] is None
    scores = score([Prediction.of(VAGUE, {"status": "declined"})])
    assert (scores["value_accuracy"], scores["calibration_error"], scores["unanswerable"]["percent"]) == (
        None,
        None,
        100,
    )


def test_compare_pairs_rows_in_any_order():
    a = [Prediction.of(problem, {"answer": 17}) for problem in (FIGS, MUGS, HARD)]
    b = [Prediction.of(problem, {"answer": problem.answer}) for problem in (HARD, FIGS, MUGS)]
    result = compare(a, b)
    assert [result[key] for key in ("both_right", "only_a", "only_b", "both_wrong")] == [1, 0, 2, 0]
    assert (result["difference"], result["p_value"]) == (66.6667, 0.5)
    with pytest.raises(UsageError, match="they share 2"):
        compare(a, b[:2])


@pytest.mark.parametrize(
    ("name", "content", "outcomes"),
    [
        ("p.jsonl", '{"id": "m", "answer": 116}\n{"id": "f", "answer": "I cannot say"}', [False, True]),
        ("p.jsonl", '{"id": "m", "text": "masked", "equation": "+ * 7 15 11", "traversal": "pre"}', [False, True]),
        ("p.jsonl", json.dumps({"id": "m", "text": FIGS.text, "answer": "17 figs"}), [True, False]),
        ("p.jsonl", '{"equation": "31 - 14"}\n\n{"equation": "7 * <unk>"}\n', [True, False]),
        ("p.jsonl", '{"id": "f", "traversal": "pre", "equation": "x = 31 - 14", "steps": []}', [True, False]),
        ("p.json", '[{"answer": 17}, {"answer": null}]', [True, False]),
        ("p.csv", "ID,Answer,Confidence\nm,116,0.5\nf,17,\n", [True, True]),
    ],
)
def test_another_systems_predictions_find_their_problems(tmp_path, name, content, outcomes):
    (tmp_path / name).write_text(content)
    assert [prediction.is_right for prediction in read_predictions(tmp_path / name, [FIGS, MUGS])] == outcomes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"answer": 17}', "1 rows for 2 problems"),
        ('{"id": "z", "answer": 17}', "No row of"),
        ('{"id": "f", "guess": 17}', "holds no predictions"),
        ('{"id": "f", "answer": 17}\n{', "Line 2 is not valid JSON"),
        ('{"id": "f", "answer": 17, "confidence": 80}', "line 1: The confidence must be from 0 to 1"),
        ('{"id": "f", "answer": 17, "status": "fine"}', "line 1: The status must be"),
    ],
)
def test_a_bad_file_of_predictions_names_its_fault(tmp_path, content, message):
    (tmp_path / "p.jsonl").write_text(content)
    with pytest.raises(FileError, match=message):
        read_predictions(tmp_path / "p.jsonl", [FIGS, MUGS])


def test_only_rewordings_of_the_same_quantities_vote():
    rows = [
        ("Ann has 31 figs and eats 14. How many are left?", "1", "seed"),
        ("How many of 31 figs are left once fourteen are eaten?", "1", "variant"),
        ("Ann eats 14 figs and has 17 left. How many had she?", "1", "variant"),
        ("Ann has 31 figs, and then only 14. How many did she eat?", "1", "inverted"),
        ("Bo has 31 pens and buys 14. How many has he?", "2", "seed"),
        ("Cy has 3 hens and 4 ducks. How many birds?", "Cy has 3 hens and 4 ducks.", ""),
        ("Cy has 3 hens and 4 ducks. How many more ducks?", "Cy has 3 hens and 4 ducks.", ""),
    ]
    problems = [Problem(text, story=story, kind=kind) for text, story, kind in rows]
    assert stored_variants(problems) == [[rows[1][0]], [rows[0][0]], [], [], [], [], []]
    with pytest.raises(UsageError, match="no stored variants"):
        stored_variants(problems[1:])


def test_an_augmented_set_votes_within_each_question_of_a_story():
    story = "Cy has 3 hens and 4 ducks."
    questions = {"a": "How many birds?", "a~1": "Count his birds.", "b": "How many more ducks?", "b~1": "Compare."}
    problems = [Problem(f"{story} {question}", id=name, story=story) for name, question in questions.items()]
    assert stored_variants(problems) == [[problems[place].text] for place in (1, 0, 3, 2)]


def test_every_probe_fits_its_text_and_keeps_its_answer_unless_it_changes_numbers():
    problems = probe_problems()
    assert align_all(problems)[1] == {}
    for before, after in zip(problems[::2], problems[1::2], strict=True):
        assert before.text != after.text
        if before.kind == "inverse":
            assert before.answer in [number.value for number in after.equation.numbers]
            assert after.answer in [number.value for number in before.equation.numbers]
        else:
            assert (before.answer == after.answer) == (before.kind != "numbers")


def test_probes_single_out_the_change_that_breaks_a_solver():
    def answer(problem):
        return None if problem.kind == "grammar" and problem.id.endswith("after") else problem.answer

    probes = score_probes([Prediction.of(problem, {"answer": answer(problem)}) for problem in probe_problems()])
    assert len(probes) == 7
    assert {name for name, probe in probes.items() if probe["kept"]["percent"] < 100} == {"grammar"}
    assert probes["grammar"]["before"]["percent"] == 100
