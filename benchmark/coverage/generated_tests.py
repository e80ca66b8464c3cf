"""Compiles and runs generated tests, and checks that exactly those of the findings fail."""

from __future__ import annotations

import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from jvm import JUNIT, Jvm, joined, rows_in

SECONDS_FOR_ALL_TESTS = 1800


@dataclass(frozen=True)
class Result:
    # `pkg.Class#method`, or the class alone if it failed as a whole.
    test: str
    # `passed`, `failed`, `skipped`, or `broken` if it timed out or ended the JVM.
    outcome: str
    detail: str

    def is_finding(self) -> bool:
        return "Finding" in self.test.partition("#")[2]

    def is_expected(self) -> bool:
        return self.outcome in ("skipped", "failed" if self.is_finding() else "passed")


def compile_tests(jvm: Jvm, sources: list[Path], classes: Path) -> list[Path]:
    """Returns the sources that compile, and prints the errors of the others."""
    javac = ["javac", "-J-Duser.language=en", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xmaxerrs", "1000"]
    javac += ["-cp", joined([*jvm.subject, *JUNIT]), "-d", str(classes)]
    while sources:
        done = subprocess.run([*javac, *sources], capture_output=True, encoding="utf-8", errors="replace", check=False)
        if done.returncode == 0:
            break
        print(done.stderr, end="")
        faulty = set(re.findall(r"^(.+\.java):\d+: error", done.stderr, re.MULTILINE))
        others = [source for source in sources if str(source) not in faulty]
        sources = others if len(others) < len(sources) else []
    return sources


def run_tests(jvm: Jvm, classes: Path) -> list[Result]:
    """A test may end the JVM, so new ones are started until every test has run."""
    log = jvm.scratch / "tests.tsv"
    log.touch()
    results: list[Result] = []
    while True:
        known = len(rows_in(log))
        ending = jvm.run(["-Xmx2g", "RunTests", classes, log], [classes, *JUNIT], SECONDS_FOR_ALL_TESTS)
        rows = rows_in(log)[known:]
        results += [Result(test, event, detail) for event, test, detail in rows if event not in ("started", "done")]
        event, test, _ = rows[-1] if rows else ("", "", "")
        if event == "done":
            return results
        if event != "started":
            return [*results, Result("the test run", "broken", ending)]
        results.append(Result(test, "broken", ending))


def judge_tests(jvm: Jvm, folder: Path) -> bool:
    sources = sorted(folder.resolve().rglob("*.java"))
    classes = jvm.new_folder()
    compiled = compile_tests(jvm, sources, classes)
    print(f"test files: {len(compiled)} of {len(sources)} compile")
    results = run_tests(jvm, classes)
    counts = Counter(result.outcome for result in results)
    print("tests:", ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("passed", "failed", "skipped", "broken")))
    findings = Counter(result.outcome for result in results if result.is_finding())
    print(f"tests of findings: {sum(findings.values())}, of which {findings['failed']} failed", end=" ")
    print(f"and {findings['skipped']} were skipped")
    unexpected = [result for result in results if not result.is_expected()]
    print(f"unexpected outcomes: {len(unexpected)}")
    for result in unexpected:
        print(f"  {result.outcome}: {result.test}  {result.detail}".rstrip())
    return bool(results) and len(compiled) == len(sources) and not unexpected
