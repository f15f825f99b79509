"""A document that was pasted, or saved as plain text or Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from wordsums.files.banks.documents.lines import Block, Grid, answer_in, key_heading, label_of, split_off_answer
from wordsums.files.tables.headings import HEAD_ROWS, header_score, names_keys
from wordsums.files.tables.opening import format_of
from wordsums.files.wording import asks, is_problem

_BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)([^*]+)\*\*")
_RULE = re.compile(r"[\s|:-]+")
_LINES_JUDGED = 4 * HEAD_ROWS


def text_blocks(text: str) -> Iterator[Block]:
    """A text's lines. Those of a table with a header become one block, and blank lines keep the count."""
    lines = map(_plain, text.splitlines())
    for has_cells, same in groupby(lines, key=lambda line: "\t" in line or line.startswith("|")):
        run = list(same)
        grid = _grid(run) if has_cells else []
        if len(grid) > 1 and (header_score(grid[0], ()) or any(map(names_keys, grid[0]))):
            yield grid
            yield from [""] * (len(run) - 1)
        else:
            yield from run


def is_table(start: str, chosen: list[str]) -> bool:
    """Whether a text that starts like this is JSON, or one table under a header."""
    lines = start.splitlines(keepends=True)[: 2 * HEAD_ROWS]
    above = list(takewhile(lambda line: not (is_problem(line) and "?" in line), lines))
    is_markdown = any(line.startswith("|") and _RULE.fullmatch(line) for line in lines)
    format = format_of(lines, None, chosen)
    return format != "text" and (
        format != "csv" or (not is_markdown and format_of(above, None, chosen) == "csv") or bool(chosen)
    )


def is_laid_out(start: str) -> bool:
    """Whether a text that starts like this has numbers, answers or wrapped lines, and so not a problem on each line."""
    lines = [_plain(line).removeprefix("# ") for line in start.splitlines()[:_LINES_JUDGED]]
    filled = list(filter(None, lines))
    if any(answer_in(split_off_answer(line)[-1]) or key_heading(line) is not None for line in filled):
        return True
    if {"1", "2"} <= {label.number for line in filled if (label := label_of(line))}:
        return True
    if 4 * sum(map(asks, filled)) > 3 * len(filled):
        return False
    is_cut = any(
        re.search(r"[\w,]$", line) and not asks(line) and after[:1].islower() for line, after in pairwise(lines)
    )
    paragraphs = [list(same) for is_filled, same in groupby(lines, key=bool) if is_filled]
    is_story_first = [asks(lines[-1]) and not any(map(asks, lines[:-1])) for lines in paragraphs if len(lines) > 1]
    return is_cut or (len(paragraphs) > 1 and bool(is_story_first) and all(is_story_first))


def _plain(line: str) -> str:
    """Without Markdown's bold type and bullets, and with one mark for any heading."""
    line = _BOLD.sub(r"\1", line.strip())
    return re.sub(r"^#{2,6} ", "# ", re.sub(r"^(?:[•▪●◦]\s*|- (?!\d))", "", line))


def _grid(lines: list[str]) -> Grid:
    rows = (line.strip("|").split("|") if line.startswith("|") else line.split("\t") for line in lines)
    return [[cell.strip() for cell in row] for row in rows if not _RULE.fullmatch("".join(row))]
