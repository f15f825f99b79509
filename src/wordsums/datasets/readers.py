"""One reader for each published format. A label that cannot be parsed is left out; its row is not."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any

from defusedxml import ElementTree

from wordsums.datasets.algebra import algebra_problem
from wordsums.datasets.asdiv_keys import asdiv_keys
from wordsums.datasets.chains import worked_equation
from wordsums.datasets.programs import program_equation
from wordsums.errors import EquationError
from wordsums.expression import Equation, evaluate, format_number, from_symbols, parse_equation
from wordsums.expression.parsing import tokenize
from wordsums.problem import Problem

FAULTS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, SyntaxError, csv.Error)
"""What a reader raises on a file that is not in its format."""

_MISSPELT_KINDS = {"Common-Divison": "Common-Division", "Substraction": "Subtraction"}
_PARAMAWPS_SEEDS = 10000
_PREAMBLE = re.compile(r"^(?:``` *|(?:Student|Result|Q\d+|[^:.?]*\b(?:[Qq]uestions?|programs?)\b[^:.?]{0,30}): +)+")


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def _equation(text: str) -> Equation | None:
    try:
        return parse_equation(re.sub(r"\b(?:number|hours|miles)\b", "x", text))
    except EquationError:
        return None


def _answer(value: object) -> Fraction | None:
    try:
        return Fraction(str(value).replace(",", "").strip())
    except ValueError:
        return None


def svamp(path: Path) -> Iterator[Problem]:
    """SVAMP.json."""
    for row in _json(path):
        text = f"{row['Body'].strip()} {row['Question'].strip()}"
        kind = _MISSPELT_KINDS.get(row["Type"], row["Type"])
        yield Problem(text, _equation(row["Equation"]), _answer(row["Answer"]), row["ID"], kind=kind)


def placeholder_csv(*paths: Path) -> Iterator[Problem]:
    """Patel et al.'s tables, with `number0`, `number1`... put back as values."""
    for path in paths:
        for place, row in enumerate(csv.DictReader(_lines(path))):
            values = [format_number(Fraction(value)) for value in row["Numbers"].split()]
            text, prefix = (_fill_in(row[column], values) for column in ("Question", "Equation"))
            try:
                equation = from_symbols(tokenize(prefix), "pre")
            except EquationError:
                equation = None
            name = f"{path.parent.name}-{path.stem}-{place}"
            yield Problem(text, equation, _answer(row["Answer"]), name, kind=row.get("Type", ""))


def _fill_in(text: str, values: list[str]) -> str:
    return re.sub(r"number(\d+)", lambda match: values[int(match[1])], text)


def mawps(path: Path) -> Iterator[Problem]:
    """MWPToolkit's JSON."""
    for row in _json(path):
        yield Problem(row["original_text"].strip(), _equation(row["equation"]), _answer(row["ans"]), str(row["id"]))


def mawps_single(path: Path) -> Iterator[Problem]:
    """The JSON of the original MAWPS repository, which CogComp's set shares."""
    for row in _json(path):
        equation, answer = _equation(row["lEquations"][0]), _answer(row["lSolutions"][0])
        yield Problem(row["sQuestion"].strip(), equation, answer, str(row["iIndex"]))


def cogcomp(path: Path, new_ids: Path) -> Iterator[Problem]:
    """CogComp's rewrites, without the rows that MAWPS has."""
    new = set(new_ids.read_text(encoding="utf-8").split())
    return (problem for problem in mawps_single(path) if problem.id in new)


def paramawps(*paths: Path) -> Iterator[Problem]:
    """Official splits, or the rebuild in JSON Lines. A row's story is its seed's id."""
    files = (map(json.loads, _lines(path)) if path.suffix == ".jsonl" else _json(path) for path in paths)
    for row in chain.from_iterable(files):
        text, answer = row.get("original_text") or row["text"], row.get("ans", row.get("answer"))
        seed = row["id"] % _PARAMAWPS_SEEDS
        kind = "seed" if seed == row["id"] else "variant"
        yield Problem(text.strip(), _equation(row["equation"]), _answer(answer), str(row["id"]), str(seed), kind)


def mwptoolkit(path: Path) -> Iterator[Problem]:
    """MWPToolkit's JSON, read as ParaMAWPS if its ids are those of seeds and their variants."""
    ids = {row["id"] for row in _json(path)}
    variants = [name for name in ids if isinstance(name, int) and name >= _PARAMAWPS_SEEDS]
    has_seeds = sum(name % _PARAMAWPS_SEEDS in ids for name in variants) > len(ids) / 2
    return paramawps(path) if has_seeds else mawps(path)


def asdiv(path: Path, *folds: Path) -> Iterator[Problem]:
    """ASDiv's rows; with fold files, only those that they list."""
    wanted = {name for fold in folds for name in fold.read_text(encoding="utf-8").split()}
    for row in ElementTree.parse(path).iter("Problem"):
        fields = {child.tag: (child.text or "").strip() for child in row}
        if folds and row.attrib["ID"] not in wanted:
            continue
        kind = _MISSPELT_KINDS.get(fields["Solution-Type"], fields["Solution-Type"])
        problem = Problem(f"{fields['Body']} {fields['Question']}", id=row.attrib["ID"], kind=kind)
        if (answer := _answer(re.sub(r"\([^()]*\)$", "", fields["Answer"]))) is not None:
            yield replace(problem, equation=_asdiv_equation(fields["Formula"], answer), answer=answer)
        else:
            keys = asdiv_keys(fields["Answer"], kind)
            yield replace(problem, answer=keys[0].number, keys=keys)


def _asdiv_equation(formula: str, answer: Fraction) -> Equation | None:
    if division := re.fullmatch(r"(\d+)/(\d+)=(\d+) r(\d+)", formula):
        a, b, quotient, remainder = map(int, division.groups())
        forms = {remainder: f"{a} % {b}", quotient + 1: f"ceil({a} / {b})", quotient: f"floor({a} / {b})"}
        return _equation(forms.get(int(answer), ""))
    expression, _, result = formula.partition("=")
    return _equation(expression) if _answer(result) == answer else None


def gsm8k(path: Path, is_wanted: Callable[[str], bool] = lambda _: True) -> Iterator[Problem]:
    """GSM8K's JSON Lines. Chaining the steps is slow, so a question that is not wanted gets no label."""
    for place, row in enumerate(map(json.loads, _lines(path))):
        text = row["question"].strip()
        yield _worked_problem(text, row["answer"], place) if is_wanted(text) else Problem(text)


def gsm8k_aug(path: Path) -> Iterator[Problem]:
    """GSM8K-Aug's `question||steps #### answer` lines."""
    for place, line in enumerate(_lines(path)):
        question, _, working = line.partition("||")
        yield _worked_problem(question, working, place)


def _worked_problem(question: str, working: str, place: int) -> Problem:
    answer = _answer(working.rpartition("####")[2])
    return Problem(question.strip(), worked_equation(question, working, answer), answer, str(place))


def tinygsm(*paths: Path) -> Iterator[Problem]:
    """TinyGSM's questions, with their programs' answers. One whose programs disagree is left out."""
    programs: dict[str, list[Equation | None]] = {}
    for row in (row for path in paths for row in _json(path)):
        question = _PREAMBLE.sub("", row["user"]).strip()
        programs.setdefault(question, []).append(program_equation(question, row["assistant"]))
    for place, (question, equations) in enumerate(programs.items()):
        answer, *others = {evaluate(equation.right) if equation else None for equation in equations}
        if not others:
            yield Problem(question, equations[0], answer, str(place))


def algebra(*paths: Path) -> Iterator[Problem]:
    """MWPToolkit's ALG514 or DRAW. A row's kind is its published split: `train`, `valid` or `test`."""
    for path in paths:
        side = path.stem.removesuffix("set")
        for place, row in enumerate(_json(path)):
            text = row["original_text"].replace("-LRB-", "(").replace("-RRB-", ")").strip()
            problem = algebra_problem(text, row["equation"], [Fraction(str(value)) for value in row["ans"]])
            yield replace(problem, id=f"{side}-{place}", kind=side)
