"""The runs of the SV-COMP benchmark that beanproof solves."""

from __future__ import annotations

import json
import random
import re
import statistics
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from table import Row, slowdown
from timing import Timing, in_turns, median_seconds
from workshop import REPOSITORY, SAFE, VIOLATION, Workshop

QUICK_SECONDS = 2


def sources_of(task: Path) -> list[Path]:
    listed = re.findall(r"^\s*- ([^:\s]+)\s*$", task.read_text(encoding="utf-8"), re.MULTILINE)
    inputs = [task.parent / name.strip("'\"") for name in listed]
    return [source for path in inputs for source in ([path] if path.is_file() else path.rglob("*.java"))]


def solved_runs(shop: Workshop, benchmark: Path, results: Path, sample_size: int) -> Iterator[Row]:
    labels = REPOSITORY / "benchmark/label-corrections.tsv"
    options = ["--timeout=10", "--jobs=1", "--parallel=2", f"--labels={labels}", f"--out={results}"]
    replace(shop.beanproof("bench", benchmark, *options), has_cold_cache=True).run()
    runs = [json.loads(line) for line in results.read_text(encoding="utf-8").splitlines()]
    solved = [run for run in runs if run["verdict"] == run["expected"]]
    quick = sum(run["wall_seconds"] <= QUICK_SECONDS for run in solved)
    work = f"Solved benchmark runs within {QUICK_SECONDS} s, `javac` included"
    yield Row(work, f"{quick:,}", f"solved: {len(solved):,}", 100 * quick / len(solved), "%", at_least=95)
    wall, inner = (
        statistics.median(run["wall_seconds"] for run in solved),
        statistics.median(run["phase_seconds"]["total"] for run in solved),
    )
    yield slowdown("The median of them, as `bench` times it", wall, "inside `verify`", inner)

    solved.sort(key=lambda run: (run["task"], run["property"]))
    timings: list[list[Timing]] = []
    for run in random.Random(0).sample(solved, min(sample_size, len(solved))):
        task, status = benchmark / f"{run['task']}.yml", SAFE if run["verdict"] == "safe" else VIOLATION
        verify = shop.verify(task, "--jobs=1", f"--property={run['property']}", status=status)
        javac = shop.jdk("javac", "-d", shop.scratch / "task", *sources_of(task))
        # The first run fills the cache, and is the slowest of the three.
        timings.append(in_turns(3, verify, shop.jvm_start) + in_turns(1, replace(verify, has_cold_cache=True), javac))
    warm, start, cold, alone = (median_seconds(column) for column in zip(*timings, strict=True))
    yield slowdown(f"The median of {len(timings)} solved runs, once compiled", warm, "`java -ea`", start, at_most=3)
    yield slowdown("The same from sources, with a cold cache", cold, "`javac`", alone, at_most=1.3)
