"""Working on an uploaded bank, which exists only while its request lasts."""

import json
import re
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import asdict
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from starlette.exceptions import HTTPException

from wordsums.errors import WordsumsError
from wordsums.files.banks.layout import Layout, Skipped
from wordsums.files.tables.dialect import DIALECTS
from wordsums.progress import OnProgress
from wordsums.web import requests
from wordsums.web.failures import FieldError, json_response
from wordsums.web.lanes import Lane, ProgressEvent

LINES = "application/x-ndjson"
FILE = "application/octet-stream"

_LONGEST_STEM = 100
_FLAG = re.compile(r"--(text-column|key-column|option-column|equation-column|sheet|encoding)\b")


@contextmanager
def stored(bank: requests.Bank) -> Iterator[tuple[Path, Layout]]:
    """The bank in a folder of its own. Of the name that it came with, only the extension is used."""
    extension = re.search(r"\.\w{1,8}$", bank.file.filename or "", re.ASCII)
    with TemporaryDirectory(prefix="wordsums-") as folder:
        path = Path(folder, "bank" + (extension[0].lower() if extension else ""))
        path.write_bytes(bank.file.file.read())
        try:
            yield path, _layout(bank)
        except FieldError:
            raise
        except WordsumsError as error:
            message = str(error).replace(str(path), "The file").replace(folder, "")
            flag = _FLAG.search(message)
            raise FieldError(_field_of(flag) if flag else "file", without_flags(message)) from error


def _layout(bank: requests.Bank) -> Layout:
    return Layout(
        text_column=bank.text_column or None,
        key_column=bank.key_column or None,
        option_columns=[name.strip() for name in (bank.option_columns or "").split(",") if name.strip()],
        equation_column=bank.equation_column or None,
        sheet=bank.sheet or None,
        encoding=bank.encoding or None,
    )


def _field_of(flag: re.Match[str]) -> str:
    return "option_columns" if flag[1] == "option-column" else flag[1].replace("-", "_")


def without_flags(message: str) -> str:
    """The command line's message, with an upload's fields in place of its flags."""
    message = message.replace("s --encoding", "s encoding in --encoding").replace("give --", "fill in --")
    return _FLAG.sub(lambda flag: f"{'the' if flag.start() else 'The'} field {_field_of(flag)}", message)


def skipped_json(parts: Iterable[Skipped]) -> list[dict[str, Any]]:
    """The parts of a bank that were left out, each with its reason."""
    return [asdict(part) | {"reason": without_flags(part.reason)} for part in parts]


def copy_of(path: Path, label: str) -> Path:
    """Where to write a changed bank: in its own format if that is a table's, and otherwise as a workbook."""
    return path.with_name(label + (path.suffix if path.suffix in DIALECTS else ".xlsx"))


def name_for(bank: requests.Bank, copy: Path) -> str:
    """What the user should call a changed bank, such as `term 2-checked.csv`."""
    stem = re.sub(r"[^\w -]", "_", PureWindowsPath(bank.file.filename or "bank").stem)
    return f"{stem[:_LONGEST_STEM]}-{copy.name}"


def attachment(content: bytes, name: str) -> Response:
    """A file to save, which no browser will show as a page."""
    disposition = (
        f"attachment; filename*=UTF-8''{quote(name)}" if quote(name) != name else f'attachment; filename="{name}"'
    )
    return Response(content, media_type=FILE, headers={"Content-Disposition": disposition})


async def answer(
    request: Request, lane: Lane, bank: requests.Bank, work: Callable[[OnProgress], dict[str, Any]]
) -> Response:
    """The work's result as JSON, or after lines of progress if the request asks for them."""
    if not bank.progress:
        return json_response(await lane.run(request, work))
    events = lane.follow(request, work)
    # Until the first event, a failure can still have its own status.
    return StreamingResponse(_lines(await anext(events), events), media_type=LINES)


async def _lines(first: ProgressEvent | dict[str, Any], rest: AsyncGenerator[Any]) -> AsyncIterator[str]:
    async with aclosing(rest):
        try:
            yield _line(first)
            async for event in rest:
                yield _line(event)
        except FieldError as error:
            yield _line({"detail": str(error), "field": error.field})
        except HTTPException as error:
            yield _line({"detail": error.detail, "field": None})


def _line(event: ProgressEvent | dict[str, Any]) -> str:
    return json.dumps({"progress": asdict(event)} if isinstance(event, ProgressEvent) else event) + "\n"
