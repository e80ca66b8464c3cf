"""Times whole processes, in turns, so that a change in the machine's load affects each side alike."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    statuses: Sequence[int] = (0,)
    """Any other exit status ends the measurement, since a wrong answer can be very fast."""
    cores: int | None = None
    has_cold_cache: bool = False

    def run(self) -> Timing:
        def pin() -> None:
            os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: self.cores])

        with TemporaryDirectory() as cache:
            environment = os.environ | ({"BEANPROOF_CACHE": cache} if self.has_cold_cache else {})
            started = time.perf_counter()
            done = subprocess.run(
                self.words, capture_output=True, check=False, env=environment, preexec_fn=pin if self.cores else None
            )
            seconds = time.perf_counter() - started
        if done.returncode not in self.statuses:
            said = (done.stderr + done.stdout).decode(errors="replace")[:500]
            raise ValueError(f"`{' '.join(map(str, self.words))}` ended with status {done.returncode}: {said}")
        return Timing(seconds, done.stdout)


@dataclass(frozen=True)
class Timing:
    seconds: float
    output: bytes

    @property
    def stats(self) -> Any:
        return json.loads(self.output)["stats"]


def in_turns(repeats: int, *commands: Command) -> list[Timing]:
    """The median run of each command."""
    rounds = [[command.run() for command in commands] for _ in range(repeats)]
    return [sorted(runs, key=lambda run: run.seconds)[repeats // 2] for runs in zip(*rounds, strict=True)]


def median_seconds(timings: Sequence[Timing]) -> float:
    return statistics.median(timing.seconds for timing in timings)
