"""How time grows up to each limit on input, and how quickly input past it is refused under a 1 GB cap on memory."""

import argparse
import resource
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook
from starlette.testclient import TestClient

from wordsums import Solver, WordsumsError
from wordsums.classroom.worksheet import Plan, from_topic
from wordsums.classroom.worksheet.plan import MAX_PROBLEMS, MAX_VERSIONS
from wordsums.expression import parse_equation, solve
from wordsums.expression.tree import MAX_DEPTH, MAX_DIGITS, MAX_SYMBOLS
from wordsums.files import open_table
from wordsums.files.archives import MAX_UNPACKED
from wordsums.files.banks.reading import read_bank
from wordsums.solving.solver import MAX_VARIANTS
from wordsums.text.parts import MAX_PARTS
from wordsums.text.quantities import MAX_CHARACTERS, MAX_QUANTITIES
from wordsums.web import create_app
from wordsums.web.guard import MAX_BODY

CAP = 10**9
PROBLEM = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"
STORY = "The baker puts the warm buns on the long shelf by the door. "
AWKWARD = ["?", "How ", "3:45 ", "a quarter ", "²", "_", "1,", "ﷺ"]
"""What a text is filled with to trip up patterns. Fuzzing found most of these."""
_LEAST_SECONDS = 0.2

Call = Callable[[], object]


class Limit(NamedTuple):
    """`prepare(size)` makes the input, untimed, and returns the call that reads it. `past` is a size to be refused."""

    name: str
    most: int
    past: int
    prepare: Callable[[int], Call]


def limits(solver: Solver, folder: Path) -> Iterator[Limit]:
    """Every limit, with inputs that press on it."""
    leads = cycle(range(100, 1000))  # no text repeats, so that no cache helps
    client = TestClient(create_app(solver), base_url="http://localhost")

    def solving(text: str, variants: int = 0) -> Call:
        def call() -> str | None:
            solution = solver.solve(f"{next(leads)}) {text}", variants)
            return solution.reason if solution.status == "declined" else None

        return call

    def filled(piece: str, size: int) -> Call:
        room = size - len(f"100)  {PROBLEM}")
        return solving(f"{(piece * (room // len(piece) + 1))[:room]} {PROBLEM}")

    def posting(size: int) -> Call:
        body = f'{{"text": "{PROBLEM}"}}'.ljust(size)
        return lambda: client.post("/api/solve", content=body, headers={"Content-Type": "application/json"}).text

    def equation(text: str) -> Call:
        return lambda: solve(parse_equation(text))

    def sums(size: int) -> Call:
        return equation(" + ".join(["2 * 3 * 4 * 5"] * (size // 8)))

    def counting(size: int) -> Call:
        return solving(f"Ines sells {', '.join(map(str, range(2, size + 1)))} buns. How many does she sell in all?")

    def long_number(size: int) -> Call:
        return solving(PROBLEM.replace("12", "7" * size))

    yield Limit("Characters of a story", MAX_CHARACTERS, 50_000_000, partial(filled, STORY))
    for piece in AWKWARD:
        yield Limit(f"Characters, all `{piece.strip()}`", MAX_CHARACTERS, MAX_CHARACTERS + 1, partial(filled, piece))
    yield Limit("Quantities", MAX_QUANTITIES, 380, counting)
    yield Limit("Questions", MAX_PARTS, 120, lambda size: solving(PROBLEM + " How many now?" * (size - 1)))
    yield Limit("Digits", MAX_DIGITS, 1900, long_number)
    yield Limit("Symbols of an equation", MAX_SYMBOLS, 10_000_000, sums)
    yield Limit("Levels of an equation", MAX_DEPTH, 45, lambda size: equation("(1 + " * size + "1" + ")" * size))
    yield Limit("Bytes of an HTTP body", MAX_BODY, 5 * MAX_BODY, posting)
    yield Limit("Bytes of a workbook, unpacked", MAX_UNPACKED, MAX_UNPACKED + 10**6, partial(workbook, folder))
    yield Limit("Bytes of an XML file", MAX_UNPACKED, MAX_UNPACKED + 10**6, partial(xml_bank, folder))
    yield Limit("Variants", MAX_VARIANTS, 10**9, partial(solving, PROBLEM))
    yield Limit("Worksheet problems", MAX_PROBLEMS, 10**9, lambda size: lambda: from_topic(Plan(size)))
    yield Limit("Worksheet versions", MAX_VERSIONS, 10**9, lambda size: lambda: from_topic(Plan(versions=size)))


def _repeated(opening: str, item: str, closing: str, size: int) -> Iterator[bytes]:
    yield opening.encode()
    yield from islice(cycle([item.encode()]), (size - len(opening + closing)) // len(item))
    yield closing.encode()


def workbook(folder: Path, size: int) -> Call:
    """Read a workbook that has a long problem in each row."""
    blank, path, sheet = BytesIO(), folder / "bank.xlsx", "xl/worksheets/sheet1.xml"
    Workbook().save(blank)
    row = '<row><c t="inlineStr"><is><t>{}</t></is></c></row>'.format
    opening = f'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>{row("text")}'
    with zipfile.ZipFile(blank) as parts, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in set(parts.namelist()) - {sheet}:
            size -= len(content := parts.read(name))
            archive.writestr(name, content)
        with archive.open(sheet, "w") as file:
            file.writelines(_repeated(opening, row(STORY * 30 + PROBLEM), "</sheetData></worksheet>", size))

    def call() -> int:
        with open_table(path) as table:
            return sum(1 for _ in table)

    return call


def xml_bank(folder: Path, size: int) -> Call:
    """Read a Moodle XML file of long problems."""
    path = folder / "bank.xml"
    question = (
        f'<question type="numerical"><questiontext format="plain_text"><text>{STORY * 30}{PROBLEM}</text>'
        '</questiontext><answer fraction="100"><text>39</text></answer></question>'
    )
    with path.open("wb") as file:
        file.writelines(_repeated("<quiz>", question, "</quiz>", size))
    return lambda: len(read_bank(path))


def milliseconds(call: Call) -> float:
    """A call's mean processor time. A quick one is repeated, and its first run is left out."""
    times: list[float] = []
    while sum(times) < _LEAST_SECONDS or (len(times) == 1 and times[0] < 1):
        began = time.process_time()
        call()
        times.append(time.process_time() - began)
    times = times[1:] or times
    return 1000 * sum(times) / len(times)


def show_growth(cases: list[Limit]) -> None:
    """Time that is linear in the size grows 4 times, or less where a fixed cost counts."""
    print("| Input | Limit | At a quarter, ms | At the limit, ms | Growth |\n|---|---|---|---|---|")
    for limit in cases:
        quarter, whole = (milliseconds(limit.prepare(size)) for size in (-(-limit.most // 4), limit.most))
        print(f"| {limit.name} | {limit.most:,} | {quarter:,.2f} | {whole:,.2f} | {whole / quarter:.1f} |", flush=True)


def show_refusals(cases: list[Limit]) -> None:
    """The cap is on the address space, and lasts until the process ends."""
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    print("| Input | Size | Time, ms | Reply |\n|---|---|---|---|")
    for limit in cases:
        call = limit.prepare(limit.past)
        began = time.process_time()
        try:
            reply = call()
        except WordsumsError as error:
            reply = str(error)
        print(f"| {limit.name} | {limit.past:,} | {1000 * (time.process_time() - began):.1f} | {reply} |", flush=True)


def main() -> None:
    """Print a Markdown table."""
    tables = {"growth": show_growth, "refusals": show_refusals}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tables[arguments.table](list(limits(Solver(arguments.model), Path(folder))))


if __name__ == "__main__":
    main()
