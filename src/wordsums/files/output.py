"""Output files that appear whole or not at all."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from wordsums.errors import FileError
from wordsums.files.tables.dialect import STANDARD_STREAM


class WriteError(FileError):
    """Writing failed midway, as on a full disk or a closed pipe."""


def is_stream(path: str | Path) -> bool:
    """Whether a path is `-`, a pipe or a device, which can be neither replaced nor read twice."""
    path = Path(path)
    if str(path) == STANDARD_STREAM or path.parent in (Path("/dev"), Path("/dev/fd")):
        return True
    return path.exists() and not path.is_file() and not path.is_dir()


def check_output(path: str | Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse, before any work is done, an output that is an input, a folder, read-only or in no folder."""
    status = _status(path, sys.stdout)
    if status and stat.S_ISREG(status.st_mode):
        sources = filter(None, (_status(source, sys.stdin) for source in inputs))
        if any(os.path.samestat(status, source) for source in sources):
            name = "Standard output" if str(path) == STANDARD_STREAM else f"The output {path}"
            raise FileError(f"{name} is the input file. Choose another name.")
    if is_stream(path):
        return
    target = Path(path)
    if target.is_dir():
        raise FileError(f"Cannot write {path}: it is a folder.")
    if not target.resolve().parent.is_dir():
        raise FileError(f"Cannot write {path}: the folder {target.parent} does not exist.")
    if status and not os.access(target, os.W_OK):
        raise FileError(f"Cannot write {path}: it is read-only.")


def _status(path: str | Path, standard: IO[str]) -> os.stat_result | None:
    try:
        return os.fstat(standard.fileno()) if str(path) == STANDARD_STREAM else Path(path).stat()
    except (OSError, ValueError):
        return None


@contextmanager
def writing_to(path: str | Path) -> Iterator[None]:
    """Turn a failure to write, such as a full disk or a closed pipe, into a `WriteError`."""
    name = "standard output" if str(path) == STANDARD_STREAM else path
    try:
        yield
    except BrokenPipeError:
        raise WriteError(f"Cannot write {name}: the program reading it closed the pipe.") from None
    except OSError as error:
        raise WriteError(f"Cannot write {name}: {error.strerror or error}.") from None


@contextmanager
def atomic_output(path: str | Path, *, inputs: Iterable[str | Path] = ()) -> Iterator[IO[bytes]]:
    """A binary file that takes the place of `path` only if the block ends well. `-` is standard output."""
    check_output(path, inputs)
    with writing_to(path):
        if str(path) == STANDARD_STREAM:
            yield from _printing()
        elif is_stream(path):
            with Path(path).open("wb") as file:
                yield file
        else:
            with replacing(Path(path).resolve()) as file:
                yield file


def _printing() -> Iterator[IO[bytes]]:
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except OSError:
        with suppress(OSError):  # or Python would fail again at exit, on what is left in the buffer
            sys.stdout.close()
        raise


@contextmanager
def replacing(target: Path) -> Iterator[IO[bytes]]:
    """`atomic_output` for a file of our own: nothing is checked first, and a failure is an `OSError`."""
    with drafted(target) as draft, draft.open("xb") as file:
        if target.exists():
            shutil.copymode(target, draft)
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A path beside the target. What is written there replaces the target in one step, unless the writing fails."""
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
