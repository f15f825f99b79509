"""Opening a user's file, and telling what kind of file it is."""

import io
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal

from wordsums.errors import FileError
from wordsums.files.archives import MAX_UNPACKED, reading
from wordsums.files.tables.dialect import STANDARD_STREAM

Kind = Literal["text", "xlsx", "ods", "xls", "docx", "qti"]
KIND_NAMES: dict[Kind, str] = {
    "xlsx": "XLSX workbook",
    "ods": "ODS workbook",
    "xls": "XLS workbook",
    "docx": "Word document",
    "qti": "QTI package",
}

_SAMPLE = 2**20
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_AS_DOCUMENT, _AS_TABLE = "Save it as DOCX or plain text.", "Save it as XLSX or CSV."
_AS_TEXT = "Copy its questions into a text file or a Word document."
_UNPACK = "Unpack it, and give one of its files."
_BY_START = {
    rb"%PDF": ("a PDF", _AS_TEXT),
    rb"\{\\rtf": ("rich text (RTF)", _AS_DOCUMENT),
    rb"PAR1": ("Parquet", _AS_TABLE),
    rb"\x1f\x8b": ("compressed with gzip, as a Moodle backup is", "Unpack it, or export the questions by themselves."),
    rb"Rar!\x1a|7z\xbc\xaf": ("a RAR or 7z archive", _UNPACK),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp(?:hei|mif|avi)": ("a picture", _AS_TEXT),
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)": ("a web page (HTML)", _AS_TEXT),
    rb"SQLite format": ("an SQLite database", _AS_TABLE),
}
_BY_PART = {
    "ppt/presentation.xml": ("a PowerPoint presentation", _AS_TEXT),
    "xl/workbook.bin": ("a binary Excel workbook (XLSB)", _AS_TABLE),
    "Index/Document.iwa": ("an Apple Pages, Numbers or Keynote file", "Export it as DOCX or XLSX."),
    "moodle_backup.xml": ("a Moodle backup", "Export the questions as Moodle XML or GIFT."),
    "h5p.json": ("an H5P package", _AS_TEXT),
}
_BY_MEDIA_TYPE = {
    b"opendocument.text": ("an OpenDocument text (ODT)", _AS_DOCUMENT),
    b"opendocument.presentation": ("an OpenDocument presentation (ODP)", _AS_TEXT),
    b"epub": ("an EPUB book", _AS_TEXT),
}
_BY_STREAM = {
    "EncryptedPackage": ("a password-protected Office file", "Save it without the password."),
    "WordDocument": ("an old Word document (DOC)", _AS_DOCUMENT),
    "PowerPoint Document": ("an old PowerPoint presentation (PPT)", _AS_TEXT),
}
_SHORTCUTS = (".gdoc", ".gsheet", ".gform")


@dataclass(frozen=True, slots=True)
class Source:
    """An open file, which nothing has been read from yet."""

    file: IO[bytes]
    name: str
    kind: Kind
    sample: bytes
    """How it starts."""

    @property
    def extension(self) -> str:
        """The end of its name in lower case, such as `.csv`."""
        return Path(self.name).suffix.lower()

    def read_whole(self) -> bytes:
        """All of it, unless that is past the limit."""
        size = 0
        if self.file.seekable():
            size = self.file.seek(0, io.SEEK_END)
            self.file.seek(0)
        if size > MAX_UNPACKED or len(content := self.file.read(MAX_UNPACKED + 1)) > MAX_UNPACKED:
            raise FileError(f"The file is past the limit of {MAX_UNPACKED / 1e6:.0f} MB.")
        return content


@contextmanager
def open_source(source: str | Path | IO[bytes], name: str | None = None) -> Iterator[Source]:
    """Open a path, `-` for standard input, or a binary stream. A kind of file that is not read is named and refused."""
    if isinstance(source, str | Path):
        name = name or ("standard input" if str(source) == STANDARD_STREAM else str(source))
    name = name or ""
    with ExitStack() as stack:
        with naming(name):
            buffered = _buffered(source, stack)
            sample = buffered.peek(_SAMPLE)
            must_seek = sample.startswith((_ZIP, _OLD_OFFICE)) and not buffered.seekable()
            file: IO[bytes] = io.BytesIO(buffered.read()) if must_seek else buffered
            kind = _kind(file, sample, Path(name).suffix.lower())
        yield Source(file, name, kind, sample)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before any error in reading it."""
    try:
        yield
    except OSError as error:
        raise FileError(f"Cannot read {name or 'the file'}: {error.strerror or error}.") from None
    except FileError as error:
        raise FileError(f"{name}: {error}" if name else str(error)) from None


def _buffered(source: Any, stack: ExitStack) -> io.BufferedReader:
    if isinstance(source, str | Path):
        source = sys.stdin.buffer if str(source) == STANDARD_STREAM else stack.enter_context(Path(source).open("rb"))  # noqa: SIM115
    file = io.BufferedReader(source if source.seekable() else getattr(source, "raw", source), _SAMPLE)
    stack.callback(file.detach)  # the caller's stream stays open
    return file


def _kind(file: IO[bytes], sample: bytes, extension: str) -> Kind:
    for start, unread in _BY_START.items():
        if re.match(start, sample, re.DOTALL):
            raise _refusal(*unread)
    if extension in _SHORTCUTS:
        raise _refusal("a link to a file in Google Drive", "Download that file as DOCX or XLSX.")
    if sample.startswith(_OLD_OFFICE):
        return _old_office_kind(sample)
    if not sample.startswith(_ZIP):
        return "text"
    what = "XLSX workbook" if extension == ".xlsx" else "Word document" if extension == ".docx" else "zip package"
    with reading(what), zipfile.ZipFile(file) as archive:
        return _package_kind(archive)


def _old_office_kind(sample: bytes) -> Kind:
    """These files list their streams by name. If the list lies past the sample, the reader of XLS decides."""
    if "Workbook\0".encode("utf-16-le") not in sample:
        for stream, unread in _BY_STREAM.items():
            if stream.encode("utf-16-le") in sample:
                raise _refusal(*unread)
    return "xls"


def _package_kind(archive: zipfile.ZipFile) -> Kind:
    parts = archive.namelist()
    for part, unread in _BY_PART.items():
        if part in parts:
            raise _refusal(*unread)
    if "mimetype" in parts:
        with archive.open("mimetype") as stored:
            media_type = stored.read(100)
        if b"opendocument.spreadsheet" in media_type:
            return "ods"
        for mark, unread in _BY_MEDIA_TYPE.items():
            if mark in media_type:
                raise _refusal(*unread)
    if any(part.startswith("word/") for part in parts):
        return "docx"
    if any(part.startswith("xl/") for part in parts):
        return "xlsx"
    if any(part.endswith("imsmanifest.xml") for part in parts):
        return "qti"
    raise _refusal("a zip archive of other files", _UNPACK)


def _refusal(what: str, advice: str) -> FileError:
    return FileError(f"This is {what}, which cannot be read. {advice}")
