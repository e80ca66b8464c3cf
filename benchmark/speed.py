#!/usr/bin/env python3
"""Measures beanproof's speed and memory in one run, against the start of a plain JVM on the same machine."""

from __future__ import annotations

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

REPEATS = 3
BRANCHES = 12
EMPTY_PROGRAM = "public class Empty { public static void main(String[] args) {} }"


@dataclass(frozen=True)
class Run:
    """One line of a results file."""

    task: str
    property: str
    verdict: str
    expected: str
    peak_memory_bytes: int


def read_runs(results: Path) -> list[Run]:
    records = [json.loads(line) for line in results.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    if not records or any(record.get("version") != 1 for record in records):
        raise ValueError(f"{results} does not hold version 1 results of `beanproof bench`")
    return [Run(r["task"], r["property"], r["verdict"], r["expected"], r["peak_memory_bytes"]) for r in records]


def branching_program() -> str:
    """Each input is tested once, and every combination of outcomes is feasible."""
    tests = "".join(f"if (Verifier.nondetInt() > {n}) bits |= {1 << n};\n" for n in range(BRANCHES))
    return (
        "import org.sosy_lab.sv_benchmarks.Verifier;\n"
        "public class Main { public static void main(String[] args) {\n"
        f"int bits = 0;\n{tests}assert bits < {1 << BRANCHES};\n}} }}\n"
    )


class Meter:
    def __init__(self, beanproof: str, java_home: Path, scratch: Path) -> None:
        self.beanproof = beanproof
        self.java_home = java_home
        self.scratch = scratch
        (scratch / "Empty.java").write_text(EMPTY_PROGRAM, encoding="utf-8")
        subprocess.run([java_home / "bin/javac", scratch / "Empty.java"], check=True)

    def jvm_start(self) -> float:
        started = time.perf_counter()
        subprocess.run([self.java_home / "bin/java", "-ea", "-cp", self.scratch, "Empty"], check=True)
        return time.perf_counter() - started

    def verify(self, program: Path, checked: str) -> tuple[float, dict[str, Any]]:
        options = ["--json", "--jobs=1", f"--property={checked}", f"--java-home={self.java_home}"]
        started = time.perf_counter()
        done = subprocess.run([self.beanproof, "verify", *options, program], capture_output=True, check=False)
        seconds = time.perf_counter() - started
        if not done.stdout:
            raise ValueError(f"beanproof gave no answer for {program}: {done.stderr.decode(errors='replace')}")
        return seconds, json.loads(done.stdout)

    def verify_compiled(self, program: Path, checked: str) -> tuple[float, dict[str, Any]]:
        """The median time once the classes are in the cache. That includes reading the sources, to find them there."""
        self.verify(program, checked)
        return sorted((self.verify(program, checked) for _ in range(REPEATS)), key=lambda run: run[0])[REPEATS // 2]


def report_solved_runs(meter: Meter, sample: list[Run], benchmark: Path) -> None:
    starts, times = [], []
    for run in sample:
        seconds, answer = meter.verify_compiled(benchmark / f"{run.task}.yml", run.property)
        if answer["verdict"] != run.verdict:
            raise ValueError(f"{run.task} {run.property} is now {answer['verdict']}: the results are out of date")
        times.append(seconds)
        # Taken in turns, so that a change in the machine's load affects both alike.
        starts.append(meter.jvm_start())
    start, solved = statistics.median(starts), statistics.median(times)
    print(f"plain java -ea start: {start * 1000:.1f} ms")
    print(f"median solved run, of {len(sample)} sampled: {solved * 1000:.1f} ms, {solved / start:.2f} JVM starts")


def report_paths(meter: Meter) -> None:
    program = meter.scratch / "Main.java"
    program.write_text(branching_program(), encoding="utf-8")
    seconds, answer = meter.verify_compiled(program, "valid-assert")
    if answer["verdict"] != "safe":
        raise ValueError(f"the program with {1 << BRANCHES} paths is {answer['verdict']}: {answer['reasons']}")
    print(
        f"program with {1 << BRANCHES} paths: {seconds * 1000:.1f} ms, {(1 << BRANCHES) / seconds:.0f} paths a second"
        f" ({answer['stats']['paths']} followed one by one)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a results file of `beanproof bench`")
    parser.add_argument("benchmark", type=Path, help="the folder that holds the families of tasks")
    parser.add_argument("--beanproof", default="beanproof", help="the optimised binary (default: the one on PATH)")
    parser.add_argument("--java-home", type=Path, default=os.environ.get("JAVA_HOME") or None)
    parser.add_argument("--sample", type=int, default=100, help="how many solved runs to time (default: 100)")
    arguments = parser.parse_args()

    java = shutil.which("java")
    java_home = arguments.java_home or (java and Path(java).resolve().parent.parent)
    if not java_home:
        parser.error("no JDK found: pass --java-home")
    runs = read_runs(arguments.results)
    solved = sorted((run for run in runs if run.verdict == run.expected), key=lambda run: (run.task, run.property))
    if not solved or arguments.sample < 1:
        parser.error("there is no solved run to sample")
    sample = random.Random(0).sample(solved, min(arguments.sample, len(solved)))

    with tempfile.TemporaryDirectory() as scratch:
        meter = Meter(arguments.beanproof, Path(java_home), Path(scratch))
        report_solved_runs(meter, sample, arguments.benchmark)
        report_paths(meter)
    peaks = [run.peak_memory_bytes for run in runs if run.peak_memory_bytes]
    print(f"median peak memory, of the {len(peaks)} runs in the results: {statistics.median(peaks) / 1e6:.0f} MB")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
