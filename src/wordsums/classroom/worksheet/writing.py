"""A worksheet as a file, in each format."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Literal, get_args

from wordsums.classroom.worksheet.model import Worksheet
from wordsums.classroom.worksheet.paper import to_docx, to_html
from wordsums.errors import UsageError
from wordsums.expression import format_equation
from wordsums.files import atomic_output, output_dialect, write_rows
from wordsums.files.banks.reading import Item, format_gift, format_moodle_xml

Format = Literal["html", "docx", "csv", "xlsx", "gift", "xml"]
from wordsums.files.tables.delimited import no_date

_PAPER = {"html": to_html, "docx": to_docx}
_MOODLE = {"gift": format_gift, "xml": format_moodle_xml}
_COLUMNS = ("id", "category", "question", "answer", "equation", "steps")


def render(worksheet: Worksheet, format: Format, *, key: bool = False) -> bytes:
    """HTML and DOCX are the pupils' sheets, or else the `key`. The other formats are banks, and always hold keys."""
    if format in _PAPER:
        return _PAPER[format](worksheet, key)
    if format in _MOODLE:
        return _MOODLE[format](as_items(worksheet)).encode()
    rows = [(i.name, i.category, i.text, no_date(i.key), i.equation, "; ".join(i.steps)) for i in as_items(worksheet)]
    file = BytesIO()
    write_rows(file, [_COLUMNS, *rows], output_dialect(f"worksheet.{format}"))
    return file.getvalue()


def as_items(worksheet: Worksheet) -> Iterator[Item]:
    """Every version's problems as a bank. An unconfirmed equation is withheld, as a bank's equations are trusted."""
    folder = worksheet.title.replace("/", "//") or "Worksheet"
    for version in worksheet.versions:
        for number, exercise in enumerate(version.exercises, 1):
            name = f"{version.label}{number}"
            yield Item(
                exercise.text,
                exercise.key,
                equation=None if exercise.warning else format_equation(exercise.equation),
                steps=tuple(exercise.working),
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


def write(worksheet: Worksheet, path: str | Path) -> list[Path]:
    """Write a worksheet in the format of its extension, and return the files made."""
    paths = paths_of(Path(path))
    for target, is_key in zip(paths, (False, True), strict=False):
        with atomic_output(target) as file:
            file.write(render(worksheet, format_of(target), key=is_key))
    return paths
