"""The corpus format: an `S:` line with a story, then `Q: question || equation` lines."""

import re
from collections.abc import Iterator
from pathlib import Path

from wordsums.errors import EquationError, FileError
from wordsums.expression import answer_of, parse_equation
from wordsums.problem import REFUSALS, Problem

_LINE_BREAK = re.compile(r" ?\\n ?")


def read_corpus(path: Path) -> Iterator[Problem]:
    """The problems of one corpus file, or of every `.txt` file in a folder."""
    for file in sorted(path.glob("*.txt")) if path.is_dir() else [path]:
        story = group = ""
        for number, line in enumerate(file.read_text(encoding="utf-8-sig").splitlines(), 1):
            if line.startswith("S:"):
                story = group = line[2:].strip()
            elif line.startswith("Q:") and "||" in line:
                question, label = (part.strip() for part in line[2:].rsplit("||", 1))
                group = group or question
                kind = re.sub(r"-\d+$", "", file.stem)
                try:
                    yield labelled(text_of(story, question), label, f"{file.stem}:{number}", group, kind)
                except EquationError as error:
                    raise FileError(f"{file}, line {number}: {error}") from None
            elif line.strip():
                raise FileError(f"{file}, line {number}: expected 'S: story' or 'Q: question || equation'.")


def text_of(story: str, question: str) -> str:
    """A problem's text. In the files, a backslash and an n stand for a line break."""
    return _LINE_BREAK.sub("\n", f"{story} {question}".strip())


def labelled(text: str, label: str, name: str, story: str, kind: str) -> Problem:
    """A problem from its label: an equation, whose largest root is the answer, or a refusal such as `?missing`."""
    for refusal in REFUSALS:
        if label == f"?{refusal}":
            return Problem(text, id=name, story=story, kind=kind, refusal=refusal)
    equation = parse_equation(label)
    return Problem(text, equation, id=name, story=story, kind=kind).answered(answer_of(equation))
