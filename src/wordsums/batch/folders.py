"""A partitioned data set in, a folder of partitions out. Workers read and write the files themselves."""

import hashlib
import json
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from wordsums.batch.job import Job, Tally
from wordsums.batch.parcel import Parcel
from wordsums.batch.partitions import JSON_LINES, PARQUET, Partition, partitions_of, solve_partition, tally_of
from wordsums.batch.pools import open_pool
from wordsums.errors import FileError, UsageError, require_extra
from wordsums.files import json_line
from wordsums.files.journal import open_locked
from wordsums.files.output import is_stream, writing_to
from wordsums.progress import OnProgress

log = logging.getLogger(__name__)

_FINGERPRINT = "_fingerprint"


def is_partitioned(job: Job) -> bool:
    """Whether a job reads a folder, or reads or writes Parquet."""
    return job.source.is_dir() or PARQUET in (job.source.suffix.lower(), job.target.suffix.lower())


def solve_folder(job: Job, on_progress: OnProgress) -> Tally:
    """Run a batch by partition. The output folder gets its name only when it is whole."""
    require_extra("cluster", "pyarrow")
    _check_paths(job)
    files = _files(job.source.absolute())
    partitions = [partition for path in files for partition in partitions_of(path, job.reading)]
    folder, digits = job.unfinished.absolute(), max(len(str(len(partitions))), 5)
    parts = [folder / f"part-{place:0{digits}}{job.target.suffix.lower()}" for place in range(len(partitions))]
    with _workplace(job, job.fingerprint(_digest(files))):
        tasks = [(partition, part) for partition, part in zip(partitions, parts, strict=True) if not part.exists()]
        done = len(parts) - len(tasks)
        if done:
            log.info(f"Resuming after {done:,} of {len(parts):,} partitions.")
        on_progress(done, len(parts))
        for count, _ in enumerate(_run(job, tasks), done + 1):
            on_progress(count, len(parts))
        tally = sum(map(tally_of, parts), Tally())
    return tally


def _run(job: Job, tasks: list[tuple[Partition, Path]]) -> Iterator[None]:
    solve = partial(solve_partition, Parcel.of(job.solver), job.reading, job.variants)
    workers = min(job.workers, len(tasks))
    if workers <= 1 and job.scheduler is None:
        yield from map(solve, tasks)
        return
    with open_pool(workers, job.scheduler) as pool:
        yield from pool.in_order(solve, tasks)


def _check_paths(job: Job) -> None:
    if is_stream(job.source):
        raise UsageError("Parquet output needs a file or a folder as its input, not a stream.")
    if job.target.suffix.lower() not in (PARQUET, JSON_LINES):
        raise UsageError("This input gives a folder of partitions: name it with --output NAME.parquet or NAME.jsonl.")
    if job.target.exists():
        raise FileError(f"{job.target} already exists, and partitions never replace anything. Choose another name.")
    if job.target.resolve().is_relative_to(job.source.resolve()):
        raise FileError(f"The output {job.target} is inside the input folder. Choose another place.")


def _files(source: Path) -> list[Path]:
    if not source.is_dir():
        return [source]
    names = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    shown = [name for name in names if not any(part.startswith((".", "_")) for part in name.parts)]
    files = [source / name for name in shown if name.suffix.lower() in (PARQUET, JSON_LINES)]
    if len({path.suffix.lower() for path in files}) != 1:
        raise FileError(f"The folder {source} must hold either {PARQUET} files or {JSON_LINES} files.")
    if len(files) < len(shown):
        log.warning(f"Leaving out files in {source} that are not {files[0].suffix}: {len(shown) - len(files):,}.")
    return sorted(files, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path)))


def _digest(files: list[Path]) -> str:
    """By name, size and time: reading a whole data set on one machine would defeat the purpose."""
    facts = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()


@contextmanager
def _workplace(job: Job, fingerprint: dict[str, Any]) -> Iterator[None]:
    """The folder of the partitions so far, which becomes the output when the block ends well."""
    folder, record = job.unfinished, job.unfinished / _FINGERPRINT
    if folder.exists() and not record.is_file() and (folder.is_file() or any(folder.iterdir())):
        raise FileError(f"{folder} is in the way. Move it.")
    with writing_to(folder):
        folder.mkdir(exist_ok=True)
    with open_locked(record, job.target) as file:
        file.seek(0)
        if job.restart:
            _remove(folder, "part-*")
        if any(folder.glob("part-*")):
            job.check_same(json.loads(file.read()), fingerprint)
        else:
            with writing_to(record):
                file.truncate()
                file.write(json_line(fingerprint))
                file.flush()
        yield
    with writing_to(job.target):
        _remove(folder, ".part-*.tmp")  # the drafts of workers that were killed
        folder.rename(job.target)
        (job.target / _FINGERPRINT).unlink()


def _remove(folder: Path, pattern: str) -> None:
    for path in folder.glob(pattern):
        path.unlink()
