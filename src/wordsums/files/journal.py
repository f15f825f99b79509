"""The results so far, kept in `OUTPUT.partial` so that a run that is killed can resume.

The file is JSON Lines. Its first line holds the run's settings, the first of which is the format's version, and each
later line is one result.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import IO, Any

from wordsums.errors import FileError
from wordsums.files.output import is_stream, writing_to
from wordsums.files.tables.writing import json_line

Record = Mapping[str, Any]


def partial_path(output: str | Path) -> Path:
    """Where work is kept until an output is whole."""
    return Path(f"{output}.partial")


class Journal:
    """An open journal. `count` is the number of results that it holds."""

    def __init__(self, file: IO[bytes], path: Path) -> None:
        self._file = file
        self.path = path
        self.count = 0

    def add(self, result: Record) -> None:
        """Record the next result."""
        self._write(result)
        self.count += 1

    def results(self) -> Iterator[Record]:
        """All that were recorded."""
        self._file.seek(0)
        return map(json.loads, islice(self._file, 1, None))

    def begin(self, settings: Record, check_same: Callable[[Record], None], *, restart: bool) -> None:
        """Keep the whole results of an earlier run, if `check_same` accepts its settings, or else start afresh."""
        self._file.seek(0)
        first = self._file.readline()
        mark = json_line(settings).partition(b":")[0]
        if not (first.startswith(mark) or mark.startswith(first)):
            raise FileError(f"{self.path} is in the way: it is damaged, or this command did not write it. Move it.")
        end = len(first)
        while not restart and _is_whole(line := self._file.readline()):
            self.count += 1
            end += len(line)
        if self.count:
            check_same(json.loads(first) if _is_whole(first) else {})
        self._file.seek(end if self.count else 0)
        self._file.truncate()
        if not self.count:
            self._write(settings)

    def _write(self, record: Record) -> None:
        with writing_to(self.path):
            self._file.write(json_line(record))
            self._file.flush()


@contextmanager
def open_journal(
    output: str | Path, settings: Record, check_same: Callable[[Record], None], *, restart: bool = False
) -> Iterator[Journal]:
    """An output's journal, which is removed when the block ends well or if it holds nothing. A stream's is in memory.

    `check_same` is given the settings of the run that left results there, and raises if they cannot be used.
    """
    path = partial_path(output)
    if is_stream(output):
        journal = Journal(BytesIO(), path)
        journal.begin(settings, check_same, restart=restart)
        yield journal
        return
    is_needed = True
    try:
        with open_locked(path, output) as file:
            journal = Journal(file, path)
            journal.begin(settings, check_same, restart=restart)
            try:
                yield journal
                is_needed = False
            finally:
                is_needed = is_needed and journal.count > 0
    finally:
        if not is_needed:
            path.unlink(missing_ok=True)


@contextmanager
def open_locked(path: Path, output: str | Path) -> Iterator[IO[bytes]]:
    """A file to read and add to, whose lock keeps a second run from writing the same output."""
    with writing_to(path):
        file = path.open("a+b")
    try:
        _lock(file, output)
        yield file
    finally:
        with suppress(OSError):  # on a full disk, closing fails as the last write did
            file.close()


def _lock(file: IO[bytes], output: str | Path) -> None:
    import portalocker

    try:
        portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
    except portalocker.AlreadyLocked:
        raise FileError(f"Another run is already writing {output}.") from None
    except portalocker.LockException:  # some network file systems have no locks
        return


def _is_whole(line: bytes) -> bool:
    """A run that was killed may have left half a line."""
    try:
        return line.endswith(b"\n") and isinstance(json.loads(line), dict)
    except ValueError:
        return False
