"""The speed figures of docs/speed.md, as a Markdown table. Run it on an idle Linux machine."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from onnxruntime import InferenceSession

from wordsums import Problem, Solver
from wordsums.batch import solve_stream
from wordsums.datasets import load
from wordsums.evaluation import same_value
from wordsums.evaluation.metrics import rate
from wordsums.hashing import stable_hash

CORES = 2
_WARM_UP = 256
"""Solves that are not timed, while workers start."""
_COLD_RUNS = 5
# A process's peak memory starts from its parent's, so a small process in between runs the command and reports on it.
_REPORTER = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
sys.exit(status > 1)
"""

Rows = Iterator[tuple[str, str, str]]
"""Each measure, what was measured, and its target."""


def seconds(call: Callable[..., object], *arguments: object) -> float:
    """How long a call takes."""
    began = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - began


def command(*arguments: object) -> list[float]:
    """The wall time, processor time and peak megabytes of a `wordsums` command, with bytecode cached as by pip."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    run = [sys.executable, "-c", _REPORTER, sys.executable, "-m", "wordsums", *map(str, arguments)]
    return list(map(float, subprocess.check_output(run, env=environment).split()))


def repeated(texts: list[str], count: int) -> Iterator[str]:
    """So many texts, going round. Each round ends in other white space, so that no cache knows it."""
    for place in range(count):
        turn, own = divmod(place, len(texts))
        yield texts[own] + f"{turn:b}".replace("0", " ").replace("1", "\t")


@dataclass
class Bench:
    """One run's solver and problems. Each measure is a method."""

    options: Any
    _rates: dict[tuple[int, int], float] = field(default_factory=dict)

    @cached_property
    def solver(self) -> Solver:
        """The solver, warmed up."""
        solver = Solver(self.options.model)
        solver.solve_many(self.texts(len(self.problems))[-5:], variants=5)
        return solver

    @cached_property
    def problems(self) -> list[Problem]:
        """The problems in a fixed, mixed order."""
        return sorted(
            (p for p in load(self.options.dataset) if p.answer is not None), key=lambda p: stable_hash(p.text)
        )

    def texts(self, count: int) -> list[str]:
        """The first problems' texts."""
        return [problem.text for problem in self.problems[:count]]

    def solves_a_second(self, count: int, workers: int) -> float:
        """The steady rate on the first so many texts, without variants."""
        if (count, workers) not in self._rates:
            timed = 2 * self.options.rows
            texts = repeated(self.texts(count), _WARM_UP + timed)
            stream = solve_stream(self.solver, texts, variants=0, workers=workers)
            deque(islice(stream, _WARM_UP), maxlen=0)
            self._rates[count, workers] = timed / seconds(deque, islice(stream, timed), 0)
            stream.close()
        return self._rates[count, workers]

    def cold(self) -> Rows:
        """A new process for each command, with its files in the page cache."""
        solving = ["solve", *self.texts(1), "--model", self.solver.folder]
        for name, arguments, target in (("--help", ["--help"], 0.3), ("solve", solving, 1.2)):
            _, *runs = (command(*arguments) for _ in range(1 + _COLD_RUNS))
            yield f"Cold `wordsums {name}`", f"{median(run[0] for run in runs):.2f} s", f"{target} s"
        yield "Peak memory of that solve", f"{max(run[2] for run in runs):.0f} MB", "600 MB"

    def latency(self) -> Rows:
        """Each text goes to one and then the other."""
        from rivals import BareEncoder

        solver, encoder = self.solver, BareEncoder(threads=1)
        pairs = [(seconds(solver.solve, text, 0), encoder.seconds([text])) for text in self.texts(self.options.few)]
        ours, bare = (1000 * median(times) for times in zip(*pairs, strict=True))
        measured = f"{ours / bare:.2f} ({ours:.1f} ms against {bare:.1f})"
        yield "Median solve on one core, against the bare `roberta-base`", measured, "at most 0.6"

    def throughput(self) -> Rows:
        """Both use two cores."""
        from rivals import BareEncoder

        texts, ours = self.texts(self.options.rows), self.solves_a_second(self.options.rows, CORES)
        bare = len(texts) / BareEncoder(CORES).seconds(texts)
        measured = f"{ours / bare:.1f} times ({ours:.0f} against {bare:.1f})"
        yield "Solves a second on two cores, against the bare `roberta-base`", measured, "2.5 times; 2 without VNNI"

    def llm(self) -> Rows:
        """Both use two cores, and answer the same problems."""
        from rivals import LANGUAGE_MODEL, ask_language_model

        texts, name = self.texts(self.options.llm_rows), LANGUAGE_MODEL.partition("/")[2]
        ours = self.solves_a_second(len(texts), CORES)
        answers, taken = ask_language_model(texts, CORES, self.options.llm_dtype)
        measured = f"{ours * taken / len(texts):.0f} times ({ours:.0f} against {len(texts) / taken:.2f})"
        yield f"Solves a second on two cores, against {name}", measured, "30 times"
        own = [solution.answer for solution in self.solver.solve_many(texts, variants=0)]
        for who, given in (("wordsums", own), (name, answers)):
            right = rate(same_value(answer, p.answer) for answer, p in zip(given, self.problems, strict=False))
            low, high = right["interval"]
            yield f"Right on those {len(texts)}: {who}", f"{right['percent']:.0f}% ({low:.0f} to {high:.0f})", ""

    def outside(self) -> Rows:
        """From the text to the solution's JSON form."""
        solver, run, inside = self.solver, InferenceSession.run, [0.0]

        def timed_run(*arguments: Any) -> Any:
            began = time.perf_counter()
            outputs = run(*arguments)
            inside[0] += time.perf_counter() - began
            return outputs

        with patch.object(InferenceSession, "run", timed_run):
            whole = sum(seconds(lambda t: solver.solve(t, 0).to_json(), text) for text in self.texts(self.options.few))
        yield "Time outside ONNX Runtime", f"{1 - inside[0] / whole:.0%}", "under 25%"

    def workers(self) -> Rows:
        """One worker is the calling process."""
        one, two = (self.solves_a_second(self.options.rows, workers) for workers in (1, 2))
        yield "Two workers against one", f"{two / one:.2f} times ({two:.0f} a second against {one:.0f})", "1.8 times"

    def variants(self) -> Rows:
        """Making the variants is timed too. A space keeps the second solve from reusing the first one's reading."""
        solve, texts = self.solver.solve, self.texts(self.options.few)
        pairs = [(seconds(solve, text, 0), seconds(solve, f"{text} ", 5)) for text in texts]
        none, five = (1000 * sum(times) / len(texts) for times in zip(*pairs, strict=True))
        yield "Five variants against none", f"{five / none:.1f} times ({five:.0f} ms against {none:.0f})", "at most 5"

    def scale(self) -> Rows:
        """Whole commands, from JSON Lines to JSON Lines. Memory is that of the largest process."""
        counts, runs = (self.options.long_rows, self.options.long_rows // 10), []
        options = ["--model", self.solver.folder, "--variants", 0, "--workers", self.options.long_workers]
        for count in counts:
            with tempfile.TemporaryDirectory() as folder:
                source = Path(folder, "problems.jsonl")
                texts = repeated(self.texts(counts[1]), count)
                source.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
                wall, used, peak = command("solve", "-i", source, "-o", Path(folder, "solved.jsonl"), *options)
            runs.append((1000 * wall / count, 1000 * used / count, peak))
        names = [("time a row", "ms"), ("processor time a row", "ms"), ("peak memory", "MB")]
        for (name, unit), long, short in zip(names, *runs, strict=True):
            measured = f"{long / short - 1:+.0%} ({long:.1f} {unit} against {short:.1f})"
            yield f"{counts[0]:,} rows against {counts[1]:,}: {name}", measured, "within 20%"


USUAL = ["cold", "latency", "outside", "variants", "workers", "throughput", "llm"]


def hardware() -> str:
    """The processor, and the versions that matter."""
    facts = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    name = f"{facts.get('model name', platform.machine())} (family {facts.get('cpu family', 'unknown')})"
    vnni = "with" if "vnni" in facts.get("flags", "") else "without"
    libraries = f"ONNX Runtime {version('onnxruntime')}, PyTorch {version('torch')}"
    return f"{name}, {os.cpu_count()} cores, {vnni} VNNI; Python {platform.python_version()}, {libraries}"


def main() -> None:
    """Print each row as it is measured."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*USUAL, "scale"], default=USUAL, help="default: all but scale")
    parser.add_argument("--model")
    parser.add_argument("--dataset", default="svamp")
    parser.add_argument("--rows", type=int, default=512, help="problems for workers and throughput")
    parser.add_argument("--few", type=int, default=100, help="problems for latency, outside and variants")
    parser.add_argument("--llm-rows", type=int, default=64)
    parser.add_argument("--llm-dtype", default="bfloat16", help="float32 is faster on a processor without bfloat16")
    parser.add_argument("--long-rows", type=int, default=50_000)
    parser.add_argument("--long-workers", type=int, default=CORES)
    options = parser.parse_args()
    bench = Bench(options)
    print(f"{hardware()}. Problems: {options.dataset}.\n\n| Measure | Measured | Target |\n|---|---|---|")
    for name in options.only:
        for row in getattr(bench, name)():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
