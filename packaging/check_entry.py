"""Runs tasks through an unpacked archive, by our tool-info module and by BenchExec's own for SWAT.

It calls the modules as BenchExec does. BenchExec itself needs cgroups or namespaces, which a CI machine may lack.
"""

from __future__ import annotations

import subprocess
import sys
from importlib import import_module
from pathlib import Path

from benchexec.tools.template import BaseTool2
from benchexec.util import ProcessExitCode

VALID_ASSERT = "CHECK( init(Main.main()), LTL(G assert) )"
# The property, the body of main, and the result. A verdict of SWAT's in the program's text must not pass for one.
TASKS = [
    (VALID_ASSERT, "assert x / 2 < Integer.MAX_VALUE;", "true"),
    (VALID_ASSERT, 'assert x == 0 : "== ERROR-UNREACH-CALL";', "false"),
    (VALID_ASSERT, "assert x == OK;", "unknown"),
    (VALID_ASSERT, "} static { Integer.parseInt(null);", "unknown"),
    ("CHECK( init(Main.main()), LTL(G !deadlock) )", "", "unknown"),
]


def result_of(tool: BaseTool2, archive: str, formula: str, body: str) -> str:
    Path("a task").mkdir(exist_ok=True)
    Path("a task/Main.java").write_text(
        "public class Main { public static void main(String[] args) {\n"
        f"int x = org.sosy_lab.sv_benchmarks.Verifier.nondetInt(); {body} }} }}"
    )
    Path("property.prp").write_text(formula)
    task = BaseTool2.Task.with_files(["a task"], property_file="property.prp")
    executable = tool.executable(BaseTool2.ToolLocator(tool_directory=archive))
    command = tool.cmdline(executable, [], task, BaseTool2.ResourceLimits(cputime=900, memory=15 * 10**9, cpu_cores=4))
    ended = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    output = BaseTool2.RunOutput(ended.stdout.splitlines(keepends=True))
    return str(tool.determine_result(BaseTool2.Run(command, ProcessExitCode.create(ended.returncode), output, None)))


def main(archive: str) -> None:
    for module in ("toolinfo.beanproof", "benchexec.tools.swat"):
        for formula, body, expected in TASKS:
            result = result_of(import_module(module).Tool(), archive, formula, body)
            witnesses = len(list(Path().glob("witness.*")))
            if (result, witnesses) != (expected, 2 if expected == "false" else 0):
                sys.exit(f"{module} gives {result} and {witnesses} witnesses for `{body}`, and not {expected}")
        print(f"{module} gives the {len(TASKS)} expected results")


if __name__ == "__main__":
    main(sys.argv[1])
