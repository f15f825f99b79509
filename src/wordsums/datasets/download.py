"""Finding a data set's files: in the folder that `WORDSUMS_DATA` names, or else by download into the user's cache."""

import hashlib
import io
import logging
import os
import tomllib
from functools import cache
from pathlib import Path

from wordsums.errors import FileError
from wordsums.files.output import replacing, writing_to

BASE_URL = "https://raw.githubusercontent.com/"

log = logging.getLogger("wordsums")


@cache
def pinned_files() -> dict[str, dict[str, str]]:
    """Each downloadable file's `source`, and its `sha256` or `git_blob`, by its path in a data folder."""
    return tomllib.loads(Path(__file__).with_name("files.toml").read_text(encoding="utf-8"))


def data_folder() -> Path:
    """Where the data sets' files are kept."""
    import pooch

    return Path(os.environ.get("WORDSUMS_DATA") or pooch.os_cache("wordsums") / "data")


def fetch(name: str) -> Path:
    """The path of one file, downloading it first if need be. A `WORDSUMS_DATA` folder is never written to."""
    path = data_folder() / name
    if os.environ.get("WORDSUMS_DATA"):
        if not path.is_file():
            raise FileError(f"{path} is missing. Add it, or unset WORDSUMS_DATA to download it.")
        return path
    pin = pinned_files()[name]
    if not (path.is_file() and _matches(path.read_bytes(), pin)):
        content = _download(pin)
        with writing_to(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)
    return path


def _download(pin: dict[str, str]) -> bytes:
    import pooch

    url, received = BASE_URL + pin["source"], io.BytesIO()
    log.info("Downloading %s", url)
    try:
        pooch.HTTPDownloader()(url, received, None)
    except OSError as error:
        raise FileError(
            f"Cannot download {url} ({type(error).__name__}). To work offline, set WORDSUMS_DATA to a data folder."
        ) from None
    if not _matches(received.getvalue(), pin):
        raise FileError(f"The download of {url} does not match its checksum, so it was discarded.")
    return received.getvalue()


def _matches(content: bytes, pin: dict[str, str]) -> bool:
    if "git_blob" in pin:
        return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == pin["git_blob"]
    return hashlib.sha256(content).hexdigest() == pin["sha256"]
