"""`wordsums reproduce`, on thirty made-up problems in place of every public set."""

import json
import re
import runpy
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from typer.testing import CliRunner

from wordsums.cli import app
from wordsums.datasets import protocols
from wordsums.datasets.corpus import labelled
from wordsums.errors import FileError, RecipeError, UsageError
from wordsums.reproduction import running
from wordsums.reproduction.experiments import Conditions, FoldJob
from wordsums.reproduction.floors import constant_guess, without_question
from wordsums.reproduction.pairs import pairs_table
from wordsums.reproduction.results import FORMAT_VERSION, Result, Training, read_results
from wordsums.reproduction.summary import lines
from wordsums.reproduction.tables import TABLES

REPOSITORY = Path(__file__).parents[2]
RESULTS = Path("runs/reproduction/results.jsonl")
TINY = ["--recipe", "mmtm-scratch", "--set", "decoder_rate=0.01", "--samples", "96", "--folds", "1"]


def problem(n):
    verb, sign = ("finds", "+") if n < 10 else ("eats", "-")
    seed, name = n // 2, "Ann" if n % 2 else "Mary"
    text = f"{name} has {seed + 40} figs. She {verb} {seed + 2} figs. How many figs does she have now?"
    return labelled(text, f"{seed + 40} {sign} {seed + 2}", str(n), str(seed), "")


PROBLEMS = tuple(map(problem, range(30)))


@pytest.fixture(autouse=True)
def made_up_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(protocols, "read_public", lambda _: PROBLEMS)
    monkeypatch.setattr(protocols, "with_stories", lambda _: PROBLEMS)
    monkeypatch.setattr(protocols, "_VALIDATION_PERCENT", 50)


@pytest.fixture
def training():
    pytest.importorskip("wordsums.training.loop", reason="needs the train extra", exc_type=ImportError)


def reproduce(*arguments):
    return CliRunner().invoke(app, ["reproduce", *arguments], catch_exceptions=False)


def saved(result):
    return [json.loads(line) for line in (RESULTS.parent / result.predictions).read_text().splitlines()]


def made(table, *, row=0, right=0, marks="", seed=0, conditions=None, samples=1000, has_levelled=False):
    job = FoldJob(
        experiment=TABLES[table].rows[row].experiment, conditions=conditions or Conditions(), fold=1, seed=seed
    )
    spent = Training(
        samples=samples, planned_samples=1000, seconds=1, validation_accuracy=None, has_levelled=has_levelled
    )
    rest = {"recipe_checksum": None, "equation_accuracy": None, "predictions": "", "marks": marks}
    return Result(format_version=FORMAT_VERSION, job=job, training=spent, right={"All": (right, 1000)}, **rest)


def test_a_table_pools_its_folds_and_resumes_where_it_stopped(monkeypatch):
    calls = []

    def interrupted(training, test):
        calls.append(test)
        if len(calls) == 3:
            raise FileError("The power failed.")
        return constant_guess(training, test)

    monkeypatch.setattr(running, "constant_guess", interrupted)
    with pytest.raises(FileError):
        reproduce("floors", "--row", "constant-mawps")
    assert [result.job.fold for result in read_results(RESULTS)] == [1, 2]
    shown = reproduce("floors", "--row", "constant-mawps").stdout
    assert len(calls) == 6
    assert re.search(r"Constant, mawps +- +66\.7 +5 of 5 folds; 30 rows", shown)
    assert re.search(r"Constant, mawps-cv +- +not run", reproduce("floors", "--show").stdout)


def test_seeds_give_a_mean_and_spread_without_one_that_lacks_a_fold():
    table = TABLES["thesis-5.12"]

    def result(seed, fold, right):
        job = FoldJob(experiment=table.rows[0].experiment, conditions=Conditions(minutes=2), fold=fold, seed=seed)
        empty = dict.fromkeys(["recipe_checksum", "training", "equation_accuracy"])
        return Result(format_version=1, job=job, right={"All": (right, 10)}, predictions="", **empty)

    results = [result(0, 1, 2), result(0, 2, 4), result(1, 1, 4), result(1, 2, 6), result(2, 1, 10)]
    [line] = lines(table, table.rows[:1], results)
    assert (line.claim(), line.ours()) == ("74.1", "40.0 ± 14.1")
    assert (line.claim("Fold 3"), line.ours("Fold 3"), line.ours("Fold 2")) == ("76.5", "not run", "50.0 ± 14.1")
    assert line.options() == "--row without-vm --minutes 2 --folds 2 --seeds 2"


@pytest.mark.parametrize(
    ("samples", "right", "share", "verdict"),
    [
        (1000, 210, "100%", "Reproduced"),
        (1000, 400, "100%", "Reproduced"),
        (31, 210, "3.1%", "Reproduced"),
        (1000, 196, "100%", "Not reproduced"),
        (31, 196, "3.1%", "Too short to tell"),
    ],
)
def test_only_a_whole_schedule_counts_against_a_claim(samples, right, share, verdict):
    line = line_of("mmtm-1", made("mmtm-1", right=right, samples=samples))
    assert (line.claim(), line.written_share(), line.verdict()) == ("24.2", share, verdict)


def line_of(name, *results):
    return lines(TABLES[name], TABLES[name].rows, results)[0]


def test_a_run_that_levelled_off_gives_a_verdict_and_a_stand_in_does_not():
    levelled = made("mmtm-1", right=196, samples=400, has_levelled=True)
    assert line_of("mmtm-1", levelled).written_share() == "40%, levelled off"
    assert line_of("mmtm-1", levelled).verdict() == "Not reproduced"
    stand_in = made("mmtm-1", right=196, conditions=Conditions(recipe="mine.toml"))
    assert line_of("mmtm-1", stand_in).verdict() == "Not reached by a stand-in"


def test_a_result_of_earlier_settings_is_marked_and_run_again():
    reproduce("floors", "--row", "constant-svamp-standard")
    RESULTS.write_text(RESULTS.read_text().replace('"format_version":2', '"format_version":1'))
    assert "svamp-standard (settings of 0.1.0)" in reproduce("floors", "--show").stdout
    assert "0.1.0" not in reproduce("floors", "--row", "constant-svamp-standard").stdout


def test_a_pair_is_tested_for_each_seed_that_both_rows_had_under_the_same_conditions():
    table = TABLES["mmtm-decoders"]
    results = [
        made(table.name, row=0, marks="1100000000"),
        made(table.name, row=1, marks="1011111100"),
        made(table.name, row=0, marks="1111111111", seed=1),
        made(table.name, row=1, marks="0000000000", conditions=Conditions(minutes=1)),
    ]
    _, [*counts, difference, p_value] = pairs_table(lines(table, table.rows, results))
    assert counts == ["One decoder", "Three decoders", "0", "10", "1", "6"]
    assert difference.startswith("+50.0") and p_value == "0.12"


def test_the_sweep_is_drawn_with_a_curve_for_each_series():
    pytest.importorskip("matplotlib", reason="needs the plots extra")
    from wordsums.reproduction.sweep_plot import sweep_figure

    table = TABLES["mmtm-sweep"]
    results = [made(table.name, row=row, right=100 + row) for row in (1, 0, 15)]
    [axes] = sweep_figure(lines(table, table.rows, results)).axes
    drawn = {curve.get_label(): curve.get_xydata().tolist() for curve in axes.lines}
    assert drawn == {"MMTM (S) 1L": [[32, 10.0], [64, 10.1]], "MMTM (R) 2L": [[32, 11.5]]}
    with pytest.raises(UsageError, match="No row of the sweep"):
        reproduce(table.name, "--show", "--plot", "sweep.png")


def test_rows_share_a_model_and_their_predictions_can_be_compared(training):
    reproduce("thesis-5.12", "--row", "*-by-seed", *TINY)
    alone, voted = read_results(RESULTS)
    assert len(list(RESULTS.with_name("models").iterdir())) == 1
    assert alone.training == voted.training and alone.training.samples == 96
    assert [len(row["votes"]) for row in saved(alone)] == [0] * 6
    assert [len(row["votes"]) for row in saved(voted)] == [2] * 6
    files = [str(RESULTS.parent / result.predictions) for result in (alone, voted)]
    assert json.loads(CliRunner().invoke(app, ["compare", *files, "--json"]).stdout)["rows"] == 6


def test_variants_are_trained_on_and_vote(training):
    reproduce("thesis-5.11", "--row", "k-5", *TINY, "--limit", "2")
    [result] = read_results(RESULTS)
    [varied] = RESULTS.with_name("data").iterdir()
    rows = [json.loads(line) for line in varied.read_text().splitlines()]
    seeds = {p.id for p in protocols.read_fold("mawps-fold1", "train")}
    assert {row["id"].partition("~")[0] for row in rows} == seeds and len(rows) == 6 * len(seeds)
    assert [len(row["votes"]) for row in saved(result)] == [6, 6]
    [history] = RESULTS.parent.glob("models/*/history.json")
    assert json.loads(history.read_text())["recipe"]["validation_voters"] == 5


def test_a_changed_recipe_is_run_again(training):
    for width in (16, 32):
        Path("mine.toml").write_text(f'extends = "mmtm-scratch"\n[decoder]\nfeed_forward = {width}\n')
        ran = reproduce("protocols", "--row", "mawps", "--recipe", "mine.toml", *TINY[2:], "--limit", "1")
        assert "fold 1, seed 0" in ran.stderr
    assert len(read_results(RESULTS)) == 1


def test_a_bad_key_stops_a_table_before_any_row_runs(training):
    with pytest.raises(RecipeError, match="batch_sise"):
        reproduce("floors", "--row", "*-mawps", "--row", "*-tuned", "--set", "batch_sise=3")
    assert not RESULTS.exists()


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_row_has_its_own_name_a_recipe_and_all_its_claims(training, table):
    from wordsums.reproduction.networks import recipe_of

    assert len({row.name for row in table.rows}) == len(table.rows)
    for row in table.rows:
        assert len(row.claims) in (0, 1 + len(table.parts))
        if row.experiment.is_trained:
            [job] = running.jobs_of(row, Conditions(), 1, 1)
            recipe = recipe_of(job)
            assert recipe.keep == "best" and [source.name for source in recipe.validation] == [job.data("validation")]


def test_mmtm_cohort_claims_add_up_to_its_full_set():
    for row in TABLES["mmtm-1"].rows:
        full, one, two, *by_type = row.claims
        assert (762 * one + 238 * two) / 1000 == pytest.approx(full, abs=0.15), row.label
        assert sum(n * claim for n, claim in zip((195, 531, 108, 166), by_type, strict=True)) / 1000 == pytest.approx(
            full, abs=0.15
        ), row.label


def test_the_constant_guess_comes_from_training_and_needs_enough_numbers():
    test = [
        labelled("Bo has 9 pens and gets 4. How many now?", "9 + 4", "", "", ""),
        labelled("How many days are in 3 weeks?", "3 * 7", "", "", ""),
    ]
    assert [guess.answer for guess in constant_guess(PROBLEMS, test)] == [5, None]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Bo has 9 pens. He loses 4. How many are left?", "Bo has 9 pens. He loses 4."),
        ("Bo has 9 pens. If he loses 4 How many are left?", "Bo has 9 pens. If he loses 4"),
        ("Find the cost. A pen is $2 and Bo buys 4.", "A pen is $2 and Bo buys 4."),
    ],
)
def test_a_question_is_removed(text, left):
    assert without_question(text) == left


class Replier(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request["messages"])
        a, b = map(int, re.findall(r"\d+", text := request["messages"][-1]["content"]))
        reply = f"Answer: 1? No.\n**Answer:** {a - b}.0 figs" if "eats" in text else f"She has {a + b}."
        body = json.dumps({"choices": [{"message": {"content": reply}}]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def test_zero_shot_asks_for_the_whole_set_and_counts_only_the_asked_form():
    pytest.importorskip("openai", reason="needs the llm extra")
    with ThreadingHTTPServer(("127.0.0.1", 0), Replier) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        shown = reproduce("thesis-5.10", "--row", "*-mawps", "--llm-url", url, "--llm-model", "stub", "--llm-no-cache")
        server.shutdown()
    assert sorted(user["content"] for _, user in server.requests) == sorted(p.text for p in PROBLEMS)
    assert all("Answer: [ANS]" in task["content"] for task, _ in server.requests)
    assert re.search(r"Any model, MAWPS \(run with stub\) +- +66\.7 .*--llm-model stub", shown.stdout)
    assert re.search(r"gpt-3.5-turbo, MAWPS +80.3 +not run", shown.stdout)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mmtm-3"], "The tables are: mmtm-1"),
        (["mmtm-1", "--row", "gts"], "Its rows are: seq2seq-s"),
        (["thesis-5.10"], "--llm-url"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(UsageError, match=message):
        reproduce(*arguments)


@pytest.mark.parametrize(
    ("line", "message"),
    [('{"format_version": 3}', "upgrade"), ("[1", "not a result"), ('{"format_version": 1}', "not a result. job")],
)
def test_a_bad_results_file_is_named(line, message):
    RESULTS.parent.mkdir(parents=True)
    RESULTS.write_text(line)
    with pytest.raises(FileError, match=f"line 1, .*{message}"):
        reproduce("floors", "--show")


def test_the_reproduction_page_is_current():
    script = runpy.run_path(str(REPOSITORY / "benchmarks/reproduction/page.py"))
    assert script["render"]() == script["PAGE"].read_text(encoding="utf-8"), "run benchmarks/reproduction/page.py"


def test_no_recipe_has_changed_under_a_result_that_the_page_shows_as_current(training, monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    results = read_results(REPOSITORY / "benchmarks/reproduction/results.jsonl")
    for result in results:
        assert result.format_version < FORMAT_VERSION or running.result_of(result.job, results), result.job


def test_every_long_run_has_a_recipe(training, monkeypatch):
    from wordsums.reproduction.networks import recipe_of

    monkeypatch.chdir(REPOSITORY)
    steps = runpy.run_path("benchmarks/reproduction/long_runs.py")["STEPS"]
    recipes = {name: [recipe_of(job) for _, job in steps[name].jobs()] for name in steps.keys() - {"floor"}}
    assert [len(recipes[name]) for name in ("others", "vote", "decoders", "mmtm")] == [5, 4, 6, 2]
    one, three = (recipe.model_dump() for recipe in recipes["decoders"][::3])
    assert [key for key in one if one[key] != three[key]] == ["decoder"]


def test_the_reproduction_page_names_every_row_whether_it_was_run_or_not():
    page = (REPOSITORY / "docs/reproduction.md").read_text(encoding="utf-8")
    for name, table in TABLES.items():
        command = re.escape(f"wordsums reproduce {name} --row ")
        for row in table.rows:
            assert re.search(rf"{command}({row.name}[ `]|NAME.*`{row.name}`)", page), (name, row.name)
