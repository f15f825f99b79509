"""A worksheet as a file, in each format."""

import json
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from string import ascii_lowercase
from typing import Literal, get_args

from wordsums.classroom.worksheet.model import Worksheet
from wordsums.classroom.worksheet.paper import is_untouched_html, to_html
from wordsums.errors import FileError, UsageError
from wordsums.files import atomic_output, check_output, output_dialect, write_rows
from wordsums.files.banks.reading import Item, format_gift, format_moodle_xml
from wordsums.files.tables.delimited import no_date

Format = Literal["html", "docx", "csv", "xlsx", "gift", "xml", "json"]

_PAPER = ("html", "docx")
_MOODLE = {"gift": format_gift, "xml": format_moodle_xml}
_COLUMNS = ("id", "category", "question", "answer", "equation", "steps")


def render(worksheet: Worksheet, format: Format, *, key: bool = False) -> bytes:
    """HTML and DOCX are the pupils' sheets, or else the `key`. The other formats always hold keys."""
    if not worksheet.versions[0].exercises:
        raise UsageError("The worksheet has no problems, so there is nothing to print.")
    if format == "html":
        return to_html(worksheet, key)
    if format == "docx":
        from wordsums.classroom.worksheet.word import to_docx

        return to_docx(worksheet, key)
    if format == "json":
        return json.dumps(worksheet.to_json(), indent=2, ensure_ascii=False).encode() + b"\n"
    if format in _MOODLE:
        return _MOODLE[format](as_items(worksheet)).encode()
    file = BytesIO()
    write_rows(file, _table(list(as_items(worksheet))), output_dialect(f"worksheet.{format}"))
    return file.getvalue()


def _table(items: list[Item]) -> list[tuple[str | None, ...]]:
    count = max(len(item.options) for item in items)
    rows: list[tuple[str | None, ...]] = [(*_COLUMNS, *(f"option_{letter}" for letter in ascii_lowercase[:count]))]
    for item in items:
        options = (*map(no_date, item.options), *[None] * (count - len(item.options)))
        key, steps = no_date(item.key), "; ".join(item.steps)
        rows.append((item.name, item.category, item.text, key, item.equation, steps, *options))
    return rows


def as_items(worksheet: Worksheet) -> Iterator[Item]:
    """Every version's problems as a bank. An unconfirmed equation is withheld, as a bank's equations are trusted."""
    folder = worksheet.title.replace("/", "//") or "Worksheet"
    for version in worksheet.versions:
        for number, exercise in enumerate(version.exercises, 1):
            name = f"{version.label}{number}"
            yield Item(
                exercise.text,
                exercise.option or exercise.key,
                exercise.options,
                equation=None if exercise.warning else exercise.equation,
                steps=exercise.working,
                name=f"{name} (key to confirm)" if exercise.warning else name,
                category=f"{folder}/Version {version.label}",
            )


def format_of(path: Path) -> Format:
    """The format that a file's extension picks. Moodle's own GIFT files end in `.txt`."""
    extension = path.suffix.lower().removeprefix(".")
    formats: tuple[Format, ...] = get_args(Format)
    for format in formats:
        if format == {"txt": "gift", "htm": "html"}.get(extension, extension):
            return format
    raise UsageError(f"Cannot write {path}: its name must end in one of .{', .'.join(formats)}.")


def paths_of(path: Path) -> list[Path]:
    """The files that `write` makes: `sheet.html` comes with `sheet-key.html`."""
    return [path, path.with_stem(f"{path.stem}-key")] if format_of(path) in _PAPER else [path]


def check_paths(path: Path, inputs: Sequence[Path] = ()) -> list[Path]:
    """The files that `write` would make, if it may. Nobody named the key's file, so only our own is replaced."""
    paths = paths_of(path)
    for target in paths:
        check_output(target, inputs)
    for key in paths[1:]:
        if key.is_file() and not _is_untouched(key):
            raise FileError(
                f"The key would go into {key}, which wordsums did not make or which has been changed since. "
                "Move that file, or choose another name."
            )
    return paths


def _is_untouched(path: Path) -> bool:
    from wordsums.classroom.worksheet.word import is_untouched_docx

    try:
        content = path.read_bytes()
    except OSError:
        return False
    return is_untouched_html(content) if format_of(path) == "html" else is_untouched_docx(content)


def write(worksheet: Worksheet, path: str | Path) -> list[Path]:
    """Write a worksheet in the format of its extension, and return the files made."""
    paths = check_paths(Path(path))
    for target, is_key in zip(paths, (False, True), strict=False):
        with atomic_output(target) as file:
            file.write(render(worksheet, format_of(target), key=is_key))
    return paths
