"""Runs the tests that `beanproof check` wrote, or plain random calls, and has JaCoCo measure their branch coverage.

It needs Debian's junit5 and libjacoco-java. The jar's code runs unconfined, in a scratch folder. The exit status is 1 if
a test does not compile, or if the failing tests are not exactly those of the findings.
"""

from __future__ import annotations

import argparse
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from branches import print_coverage
from generated_tests import judge_tests
from jvm import Jvm
from random_calls import Budget, call_at_random


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="coverage", description=__doc__)
    parser.add_argument("jar", type=Path)
    parser.add_argument("classes", nargs="*", help="the classes to measure, each with its nested classes")
    parser.add_argument("--class-path", default="", help="the jar's libraries, separated by colons")
    parser.add_argument("--tests", type=Path, help="the folder that `check --tests` wrote")
    parser.add_argument("--stats", type=Path, help="the file that `check --stats` wrote")
    parser.add_argument("--random", action="store_true", help="measure random calls, for as long as `check` took")
    parser.add_argument("--seed", type=int, default=0, help="of the random calls")
    parser.add_argument("--jobs", type=int, default=2, help="JVMs that make random calls at a time")
    parser.add_argument("--missed", type=int, default=0, metavar="N", help="list the N methods that miss most branches")
    options = parser.parse_intermixed_args()
    if options.random and not (options.stats and options.classes):
        parser.error("--random needs --stats and classes")
    if not options.random and not options.tests:
        parser.error("give --tests or --random")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    options.libraries = [Path(entry) for entry in options.class_path.split(os.pathsep) if entry]
    for path in (options.jar, options.tests, options.stats, *options.libraries):
        if path and not path.exists():
            parser.error(f"{path} does not exist")
    return options


def budgets_in(stats: Path) -> list[Budget]:
    methods = json.loads(stats.read_text(encoding="utf-8"))["methods"]
    return [Budget(entry["method"], entry["stats"]["seconds"]["total"]) for entry in methods]


def main() -> int:
    options = parse_options()
    budgets = budgets_in(options.stats) if options.stats else []
    if budgets:
        print(f"beanproof: {len(budgets)} methods in {sum(budget.seconds for budget in budgets):.1f} s")
    with TemporaryDirectory(prefix="beanproof-coverage-") as scratch:
        jvm = Jvm(options.jar, options.libraries, options.classes, Path(scratch))
        if options.random:
            is_sound = call_at_random(jvm, budgets, options.seed, options.jobs)
        else:
            is_sound = judge_tests(jvm, options.tests)
        if options.classes:
            print_coverage(jvm, options.missed)
    return 0 if is_sound else 1


if __name__ == "__main__":
    sys.exit(main())
