"""The zip packages that Office, OpenDocument and QTI files are, and the XML inside them."""

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from urllib.parse import unquote

from wordsums.errors import FileError

MAX_UNPACKED = 200_000_000

_SAFELY = {"resolve_entities": False, "no_network": True, "remove_comments": True, "remove_pis": True}


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turn whatever a damaged package causes into a `FileError`. `what` is its kind, such as `Word document`."""
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, SyntaxError, LookupError, ValueError, RuntimeError) as error:
        raise FileError(f"This is not a readable {what} ({error}). Open it and save it again.") from None


def check_size(size: int) -> None:
    """Refuse a package that unpacks to this many bytes, if they are too many."""
    if size > MAX_UNPACKED:
        raise FileError(
            f"The file unpacks to a size past the limit of {MAX_UNPACKED / 1e6:.0f} MB. "
            "Split it, or save it as CSV, which has no limit."
        )


def unpacked_size(archive: zipfile.ZipFile) -> int:
    """How many bytes its parts hold."""
    return sum(member.file_size for member in archive.infolist())


def parse_xml(content: bytes) -> Any:
    """The root element. Entities are not expanded."""
    from lxml import etree

    return etree.fromstring(content, etree.XMLParser(**_SAFELY))


def stream_xml(part: IO[bytes], *tags: str) -> Iterator[Any]:
    """Each element with one of these tags, which is dropped from memory when the next is asked for."""
    from lxml import etree

    for _, element in etree.iterparse(part, tag=tags, **_SAFELY):
        yield element
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]


def local_name(element: Any) -> str:
    """An element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Any, name: str, default: str = "") -> str:
    """An attribute in any namespace, of an element that may be None."""
    pairs = () if element is None else element.items()
    return next((str(value) for key, value in pairs if key.rpartition("}")[2] == name), default)


def related(archive: zipfile.ZipFile, part: str, kind: str) -> dict[str, str]:
    """The parts of one kind, such as `worksheet`, that a part of an Office file refers to, by their ids."""
    folder, name = posixpath.split(part)
    index = posixpath.join(folder, "_rels", f"{name}.rels")
    if index not in archive.namelist():
        return {}
    links = [link for link in parse_xml(archive.read(index)) if link.get("Type", "").endswith(f"/{kind}")]
    paths = {link.get("Id"): posixpath.join("/", folder, unquote(link.get("Target", ""))) for link in links}
    return {link: posixpath.normpath(path).lstrip("/") for link, path in paths.items()}


def related_part(archive: zipfile.ZipFile, part: str, kind: str) -> str:
    """The one part of a kind, such as `styles`, that a part refers to. It is empty if there is none."""
    return next((path for path in related(archive, part, kind).values() if path in archive.namelist()), "")
