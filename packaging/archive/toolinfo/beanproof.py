"""BenchExec's tool-info module for beanproof."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any

from benchexec import result
from benchexec.tools.template import BaseTool2

MOST_THREADS = 4
# What is left of a limit is for starting, and for writing the answer.
SHARE_OF_LIMIT = 0.9
RESULTS = {"safe": result.RESULT_TRUE_PROP, "violation": result.RESULT_FALSE_PROP, "unknown": result.RESULT_UNKNOWN}


class Tool(BaseTool2):  # type: ignore[misc]
    """beanproof proves a Java program safe, or finds the inputs that break it."""

    REQUIRED_PATHS = ("z3",)

    def name(self) -> str:
        return "beanproof"

    def executable(self, tool_locator: BaseTool2.ToolLocator) -> str:
        return str(tool_locator.find_executable("beanproof"))

    def version(self, executable: str) -> str:
        return str(self._version_from_tool(executable, line_prefix="beanproof"))

    def cmdline(
        self, executable: str, options: list[str], task: BaseTool2.Task, rlimits: BaseTool2.ResourceLimits
    ) -> list[str]:
        defaults = limit_options(rlimits)
        if task.property_file:
            defaults.append(("--property", task.property_file))
        if os.access(os.curdir, os.W_OK):
            defaults += [("--witness", "witness.graphml"), ("--witness", "witness.yml")]
        given = {option.split("=")[0] for option in options}
        added = [f"{name}={value}" for name, value in defaults if name not in given]
        return [executable, "verify", "--json", *added, *options, *task.input_files]

    def determine_result(self, run: BaseTool2.Run) -> str:
        return str(RESULTS.get(answer_in(run.output).get("verdict", ""), result.RESULT_ERROR))

    def get_value_from_output(self, output: Iterable[str], identifier: str) -> str | None:
        """Gives the code of the first reason for `reason`, and otherwise a field of the result's `stats`."""
        answer = answer_in(output)
        if identifier == "reason":
            return next((str(reason["code"]) for reason in answer.get("reasons", [])), None)
        value = answer.get("stats", {}).get(identifier)
        return None if value is None else str(value)


def limit_options(rlimits: BaseTool2.ResourceLimits) -> list[tuple[str, str]]:
    """beanproof's limit is on wall time, in which each thread may use its core all the time."""
    threads = min(rlimits.cpu_cores or len(os.sched_getaffinity(0)), MOST_THREADS)
    seconds = [limit for limit in (rlimits.walltime, rlimits.cputime and rlimits.cputime / threads) if limit]
    options = [("--jobs", str(threads))]
    if seconds:
        options.append(("--timeout", f"{min(seconds) * SHARE_OF_LIMIT:g}"))
    if rlimits.memory:
        options.append(("--memory", str(int(rlimits.memory * SHARE_OF_LIMIT))))
    return options


def answer_in(output: Iterable[str]) -> dict[str, Any]:
    """Empty if the run was ended before its answer was whole."""
    try:
        return next((json.loads(line) for line in output if line.startswith('{"verdict":')), {})
    except json.JSONDecodeError:
        return {}
