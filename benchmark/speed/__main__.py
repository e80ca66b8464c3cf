"""Measures beanproof's speed, each figure beside its baseline, and prints a Markdown table.

The exit status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import itertools
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import commands
import engine
import svcomp
import table
from workshop import Workshop


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="speed", description=__doc__)
    parser.add_argument("--beanproof", default="beanproof", help="the optimised binary (default: the one on PATH)")
    parser.add_argument("--java-home", type=Path, default=os.environ.get("JAVA_HOME") or None)
    parser.add_argument("--library", type=Path, help="a jar to check whole")
    parser.add_argument("--benchmark", type=Path, help="the folder that holds SV-COMP's families of tasks")
    parser.add_argument("--out", type=Path, help="keeps the results of `beanproof bench`, and resumes from them")
    parser.add_argument("--sample", type=int, default=100, help="how many solved runs to time (default: 100)")
    options = parser.parse_args()
    java = shutil.which("java")
    options.java_home = options.java_home or (java and Path(java).resolve().parent.parent)
    if not options.java_home:
        parser.error("no JDK found: pass --java-home")
    if options.sample < 1:
        parser.error("--sample must be at least 1")
    return options


def main() -> int:
    options = parse_options()
    with TemporaryDirectory() as scratch:
        shop = Workshop(options.beanproof, options.java_home, Path(scratch))
        results = options.out or shop.scratch / "results.jsonl"
        rows = itertools.chain(
            svcomp.solved_runs(shop, options.benchmark, results, options.sample) if options.benchmark else [],
            commands.small_inputs(shop),
            engine.concrete_code(shop),
            engine.paths(shop),
            commands.library(shop, options.library) if options.library else [],
            engine.growth(shop),
            commands.large_inputs(shop),
        )
        print(table.HEADER, flush=True)
        has_missed = False
        for row in rows:
            print(row, flush=True)
            has_missed |= row.is_missed
    return int(has_missed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
