"""Readers, users' files and the data command. Every problem here is model-written."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest
from openpyxl import Workbook
from typer.testing import CliRunner

from wordsums.cli import app
from wordsums.datasets import CATALOGUE, load, readers
from wordsums.datasets.statistics import describe, overlap
from wordsums.errors import FileError, UsageError
from wordsums.expression import format_equation, parse_equation
from wordsums.problem import Problem

BODY, QUESTION = "Ann has 31 figs and eats 14.", "How many are left?"
TEXT = f"{BODY} {QUESTION}"
WORKING = "She has <<31-14=17>>17 left.\n#### 17"


def toolkit_row(name, text=TEXT, equation="x=31-14", answer=17.0):
    return {"id": name, "original_text": text, "segmented_text": text, "equation": equation, "ans": answer}


def asdiv(*rows):
    problems = "".join(
        f'<Problem ID="p{place}"><Body>{BODY}</Body><Question>{QUESTION}</Question><Answer>{answer}</Answer>'
        f"<Solution-Type>Substraction</Solution-Type><Formula>{formula}</Formula></Problem>\r\n"
        for place, (formula, answer) in enumerate(rows)
    )
    return f"<Corpus><ProblemSet>{problems}</ProblemSet></Corpus>"


SAME_PROBLEM = {
    "svamp.json": json.dumps(
        [{"ID": "a", "Body": BODY, "Question": QUESTION, "Equation": "( 31.0 - 14.0 )", "Answer": 17.0, "Type": "S"}]
    ),
    "mawps.json": json.dumps([toolkit_row(1, equation="X=31-14", answer="17")]),
    "single.json": json.dumps([{"iIndex": 1, "sQuestion": TEXT, "lEquations": ["31-14=x"], "lSolutions": ["17"]}]),
    "dev.csv": "Question,Numbers,Equation,Answer\n"
    f"Ann has number0 figs and eats number1. {QUESTION},31.0 14.0,- number0 number1,17.0\n",
    "asdiv.xml": asdiv(("31-14=17", "17 (figs)")),
    "gsm8k.jsonl": json.dumps({"question": TEXT, "answer": WORKING}),
    "aug.txt": f"{TEXT}||<<31-14=17>> #### 17\n",
    "corpus.txt": f"\nS: {BODY}\nQ: {QUESTION} || 31 - 14\n",
    "mine.jsonl": json.dumps({"text": TEXT, "equation": "x = 31 - 14", "answer": 17}),
    "mine.json": json.dumps([{"Problem": TEXT, "Formula": "31 − 14"}]),
    "mine.csv": f"\ufeffWeek 3\n\nNo;QUESTION;Number sentence;Correct answer\n1;{TEXT};31-14;17 figs\n;;;\n",
    "mine.tsv": f"story\tquestion\tequation\n{BODY}\t{QUESTION}\t=31-14\n",
}


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def run(*arguments):
    return CliRunner().invoke(app, ["data", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("name", SAME_PROBLEM)
def test_every_format_gives_the_same_problem(saved, name):
    (problem,) = load(saved(name, SAME_PROBLEM[name]))
    assert (problem.text, problem.equation, problem.answer) == (TEXT, parse_equation("31 - 14"), 17)


def test_a_published_row_outlives_its_malformed_equation(saved):
    (problem,) = load(saved("set.json", json.dumps([toolkit_row(1, equation="X=0.32=0.21")])))
    assert (problem.equation, problem.answer) == (None, 17)


def test_paramawps_rows_carry_their_seed(saved):
    problems = load(saved("set.json", json.dumps([toolkit_row(name) for name in (7, 10007, 20007)])))
    assert [(p.story, p.kind) for p in problems] == [("7", "seed"), ("7", "variant"), ("7", "variant")]


def test_an_asdiv_remainder_follows_the_answer(saved):
    problems = load(saved("set.xml", asdiv(*(("31/14=2 r3", answer) for answer in (2, 3)), ("31/4=7 r3", 3))))
    assert [format_equation(p.equation) for p in problems] == ["x = floor(31 / 14)", "x = ceil(31 / 14)", "x = 31 % 4"]
    assert problems[0].kind == "Subtraction"


@pytest.mark.parametrize(
    ("steps", "equation"),
    [
        ("<<31-14=17>> <<17*100=1700>>", parse_equation("(31 - 14) * 100")),
        ("<<31-14=17>> <<31*2=62>>", None),
        ("", None),
    ],
)
def test_worked_steps_chain_only_if_all_are_used(saved, steps, equation):
    (problem,) = load(saved("set.jsonl", json.dumps({"question": TEXT, "answer": f"{steps}\n#### 1,700"})))
    assert (problem.equation, problem.answer) == (equation, 1700)


def test_cogcomp_keeps_only_its_new_rows(saved):
    rows = [{"iIndex": name, "sQuestion": TEXT, "lEquations": ["31-14"], "lSolutions": [17]} for name in (1, 2)]
    assert [p.id for p in readers.cogcomp(saved("all.json", json.dumps(rows)), saved("new.txt", "2\n"))] == ["2"]


@pytest.mark.parametrize("name", ["svamp", "mawps", "asdiv-a", "paramawps-valid", "cogcomp"])
def test_a_public_set_has_the_listed_number_of_rows(public_data, name):
    assert len(load(name)) == CATALOGUE[name].rows


def test_either_label_may_be_missing(saved):
    rows = [
        {"text": TEXT, "answer": 17, "id": "a", "seed_id": 4, "Type": "easy"},
        {"text": TEXT, "equation": "x + 14 = 31", "story": "figs"},
        {"text": TEXT},
        {"text": TEXT, "equation": "?missing"},
    ]
    assert load(saved("set.jsonl", "\n".join(map(json.dumps, rows)))) == [
        Problem(TEXT, None, Fraction(17), "a", "4", "easy"),
        Problem(TEXT, parse_equation("x + 14 = 31"), Fraction(17), "2", "figs"),
        Problem(TEXT, id="3"),
        Problem(TEXT, id="4", refusal="missing"),
    ]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("$4.50", "4.5"),
        ("4,5", "4.5"),
        ("7/2", "3.5"),
        ("2 1/2", "2.5"),
        ("-3", "-3"),
        ("1e-05", "1/100000"),
        ("0", "0"),
    ],
)
def test_answers_are_read_as_people_write_them(saved, cell, value):
    assert load(saved("set.csv", f"text;answer\n{TEXT};{cell}\n"))[0].answer == Fraction(value)


def test_a_cell_shown_as_a_percentage_is_that_percentage(tmp_path):
    workbook = Workbook()
    for row in (["Question", "Key"], [TEXT, 0.07], [TEXT, 0.07]):
        workbook.active.append(row)
    workbook.active["B2"].number_format = "0%"
    workbook.save(tmp_path / "set.xlsx")
    assert [problem.answer for problem in load(tmp_path / "set.xlsx")] == [7, Fraction("0.07")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", f"text,answer\n{TEXT},17\n{TEXT},Ann\n", "line 3: The answer 'Ann' is not one number"),
        ("a.csv", f"text,answer\n{TEXT},7 r 2\n", "line 2: .* not one number"),
        ("a.csv", f"text,answer\n{TEXT},1e999999999\n", "line 2: .* not one number"),
        ("a.csv", f"text;answer\n{TEXT};1,250\n", "line 2: .* decimals or thousands"),
        ("a.csv", f"text,equation\n{TEXT},31 -\n", "line 2: The equation ends"),
        ("a.csv", f"text,equation\n{TEXT},31 / 0\n", "line 2: .* divides by zero"),
        ("a.csv", f"text,equation,traversal\n{TEXT},31,up\n", "line 2: The traversal"),
        ("a.csv", "text,answer\n,17\n", "line 2: .* text is empty"),
        ("a.csv", f"text,key,result\n{TEXT},1,2\n", "Both 'key' and 'result'"),
        ("a.csv", "a,b\n1,2\n", "No column is called text.* with headings such as"),
        ("a.csv", "", "holds no problems"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "Line 2 is not valid JSON"),
        ("a.jsonl", '{"text": "a", "format_version": 3}', "upgrade wordsums"),
        ("a.json", json.dumps([toolkit_row(1), {"id": 2}]), "the field 'original_text' is missing"),
        ("a.xml", "<a>", "does not keep to the format"),
        ("a.txt", "S: Ann has 3 figs.\nHow many?", "line 2: expected"),
        ("a.txt", b"S: Ann has \xff figs.", "does not keep to the format"),
    ],
)
def test_a_bad_file_names_its_fault(saved, name, content, message):
    with pytest.raises(FileError, match=message):
        load(saved(name, content))


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(FileError, match=r"neither a file nor a data set.*svamp, "):
        load("swamp")


AWKWARD = """\
S: =1+1 Ann has 31 figs and eats 1/3 of 14.
Q: How many are left? || 31 - 14 * [1/3]
Q: How many has Bo? || ?missing
S: It is -4 degrees, and 9 degrees warmer by noon.
Q: What is it at noon? || -4 + 9
Q: Which number, times 9, is itself less 4? || 9 * x = x - 4
Q: How many nines fit in 100? || floor(100 / 9) + gcd(9, 6)
"""


@pytest.mark.parametrize("extension", ["jsonl", "csv", "xlsx"])
@pytest.mark.parametrize("traversal", ["pre", "in", "post"])
def test_a_converted_set_reads_back_unchanged(saved, tmp_path, extension, traversal):
    source, output = saved("set.txt", AWKWARD), tmp_path / f"out.{extension}"
    run("convert", source, "--output", output, "--traversal", traversal, "--keep-all")
    assert load(output) == load(source)


def test_convert_aligns_and_says_what_it_dropped(saved, tmp_path):
    source = saved("set.csv", f"text,equation,answer\nWhat is 35% of 80?,0.35*80,28\n{TEXT},31+14,17\n")
    result = run("convert", source, "--output", tmp_path / "out.jsonl", "--traversal", "post")
    assert "Wrote 1 of 2 rows" in result.stderr
    assert "1 dropped: the equation does not give the answer" in result.stderr
    assert json.loads((tmp_path / "out.jsonl").read_text())["equation"] == "35 100 / 80 *"


def test_convert_never_writes_over_its_input(saved):
    source = saved("set.jsonl", SAME_PROBLEM["mine.jsonl"])
    for name in (source, f"{source}:train"):
        with pytest.raises(FileError, match="is the input file"):
            run("convert", name, "--output", source)


def test_an_edited_answer_outranks_its_stale_exact_form(saved):
    assert load(saved("set.csv", f"text,answer,exact\n{TEXT},17,1/3\n"))[0].answer == 17


def test_show_finds_a_row_by_id(saved):
    source = saved("set.txt", AWKWARD)
    assert "x = -4 + 9; answer 5" in run("show", source, "--id", "set:5").stdout
    assert len(json.loads(run("show", source, "--limit", 2, "--json").stdout)) == 2
    with pytest.raises(UsageError, match="no row with the id"):
        run("show", source, "--id", "none")


def test_statistics_follow_their_definitions():
    rows = [("Add 3 and 14", "3 + 14"), ("Add 15 and 17", "15 + 17"), ("Legs 19 hens", "19 * 2")]
    problems = [Problem(text, parse_equation(equation)) for text, equation in rows]
    statistics = describe(problems)
    assert (statistics["templates"], statistics["with_constants"], statistics["distinct_wordings"]) == (2, 1, 2)
    assert (statistics["mean_operators"], statistics["mean_quantities"]) == (1, 1.667)
    assert statistics["template_overlap"] == 33.333
    assert statistics["lexical_overlap"] == 40  # the three pairs share 6 of 6, 1 of 10 and 1 of 10
    assert statistics["by_operator"] == {"*": 1, "+": 2}


def test_overlap_is_counted_at_three_strengths():
    original = Problem(TEXT)
    texts = [TEXT.upper(), TEXT.replace("31", "52"), TEXT.replace("Ann", "Bo"), "What is 3 times 8?"]
    counts = overlap([replace(original, text=text) for text in texts], [original])
    assert counts == {"identical": 1, "numbers_aside": 2, "near": 3}


def test_stats_sets_subsets_side_by_side(saved):
    source = saved("set.csv", f"text,equation,kind\n{TEXT},31-14,a\n{TEXT},31+14,b\n{TEXT},,b\n")
    rows = [line.split() for line in run("stats", source, "--by-kind", "--against", source).stdout.splitlines()]
    assert ["problems", "3", "1", "2"] in rows
    assert ["by", "operator:", "+", "1", "0", "1"] in rows
