"""The work of an unfinished `augment`: a line with its settings, then a line for each seed that is done."""

import json
import logging
import os
from pathlib import Path
from typing import Any

from wordsums.errors import FileError
from wordsums.files import json_line
from wordsums.files.output import is_stream, writing_to

VERSION = 1

log = logging.getLogger("wordsums")


class Progress:
    """Kept in `OUTPUT.partial`, or only in memory if the output is a stream."""

    def __init__(self, output: str | Path, settings: dict[str, object]) -> None:
        self._path = None if is_stream(output) else Path(f"{output}.partial")
        self._settings = {"format version": VERSION, **settings}
        self.done: list[dict[str, Any]] = self._resume(self._path) if self._path and self._path.exists() else []

    def add(self, family: dict[str, Any]) -> None:
        """Record that one more seed is done."""
        if self._path:
            with writing_to(self._path), self._path.open("ab" if self.done else "wb") as file:
                file.write((b"" if self.done else json_line(self._settings)) + json_line(family))
        self.done.append(family)

    def finish(self) -> None:
        """Delete the file, once the output is whole."""
        if self._path:
            self._path.unlink(missing_ok=True)

    def _resume(self, path: Path) -> list[dict[str, Any]]:
        content = path.read_bytes()
        whole = content[: content.rfind(b"\n") + 1]  # a run that was killed may have left half a line
        if not content:
            return []
        try:
            settings, *families = map(json.loads, whole.splitlines())
            changed = [name for name, value in self._settings.items() if settings[name] != value]
            done = [{"rows": family["rows"], "reason": family["reason"]} for family in families]
        except (ValueError, LookupError, TypeError):
            raise FileError(f"{path} is damaged, or is not an unfinished run. Delete it to start afresh.") from None
        if changed:
            raise FileError(
                f"{path} holds an unfinished run that differs in: {', '.join(changed)}. "
                "Repeat that run's options to go on, or delete the file to start afresh."
            )
        os.truncate(path, len(whole))
        log.info("Going on from %s: %s seeds are done.", path, f"{len(done):,}")
        return done
