"""A language model's replies on disk: one small file each, named by a hash of its request."""

import hashlib
import json
import logging
from os import PathLike
from pathlib import Path

from wordsums.files.output import replacing

VERSION = 1

log = logging.getLogger("wordsums")


class ReplyCache:
    """Safe between threads and processes. A file that is damaged, or of another version, counts as missing."""

    def __init__(self, folder: str | PathLike[str] | bool) -> None:
        if folder is True:
            import pooch

            folder = Path(pooch.os_cache("wordsums")) / "llm"
        self.folder = None if folder is False else Path(folder).absolute()
        self._has_warned = False

    def get(self, request: object) -> tuple[str, bool] | None:
        """The stored reply's text, and whether it was cut short."""
        try:
            stored = json.loads(_path(self.folder, request).read_bytes()) if self.folder else None
        except (OSError, ValueError):
            return None
        match stored:
            case {"version": version, "text": str(text), "is_cut_short": bool(is_cut_short)} if version == VERSION:
                return text, is_cut_short
        return None

    def put(self, request: object, text: str, is_cut_short: bool) -> None:
        """Store a reply. If the folder cannot be written to, say so once and go on without."""
        if self.folder is None:
            return
        path = _path(self.folder, request)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            stored = {"version": VERSION, "text": text, "is_cut_short": is_cut_short}
            with replacing(path) as file:
                file.write(json.dumps(stored).encode())
        except OSError as error:
            if not self._has_warned:
                self._has_warned = True
                log.warning("Replies cannot be cached in %s: %s.", self.folder, error.strerror)


def _path(folder: Path, request: object) -> Path:
    name = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
    return folder / name[:2] / f"{name}.json"
