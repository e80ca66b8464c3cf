"""Looks for a wrong SAFE from the prover. docs/campaigns.md describes the two campaigns."""

from __future__ import annotations

import argparse
import itertools
import re
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from claims import family
from corpus import programs_in
from ledger import Entry, Ledger
from mutation import mutants
from tools import Program, Tools

MUTANTS_OF_A_PROGRAM = 24
# A program is left once this many of its mutants in a row have not failed.
MOST_MISSES = 5
# Seeds are this far apart, so that two campaigns share no program.
FAMILIES_OF_A_SEED = 1_000_000


def generated(tools: Tools, ledger: Ledger, seed: int, false_claims: bool) -> Iterator[Program]:
    """Starts at the last family that the ledger has."""
    numbers = range(seed * FAMILIES_OF_A_SEED, (seed + 1) * FAMILIES_OF_A_SEED)
    begun = (int(found[1]) for name in ledger.entries if (found := re.match(r"(\d+)/", name)))
    for number in range(max((number for number in begun if number in numbers), default=numbers.start), numbers.stop):
        yield from family(tools, number, false_claims)


def judge_generated(tools: Tools, program: Program) -> Entry:
    """Asks a real JVM whether the program fails, and then the prover."""
    if not tools.compile(program):
        return Entry(program.name, "does not compile")
    run = tools.exhaust()
    is_used = run["outcome"] in ("fails", "holds")
    return Entry(program.name, run["outcome"], tools.prove() if is_used else None, run.get("inputs"))


def judge_mutant(tools: Tools, mutant: Program) -> Entry:
    """Asks the prover if the mutant was seen to fail. Only the confined JVM can make it count."""
    if not tools.compile(mutant):
        return Entry(mutant.name, "does not compile")
    if not mutant.is_generated:
        fails = tools.verify() == "violation"
        return Entry(mutant.name, "fails", tools.prove()) if fails else Entry(mutant.name, "no violation found")
    run = tools.exhaust()
    if run["outcome"] != "fails":
        return Entry(mutant.name, run["outcome"])
    objection = tools.objection(run["inputs"])
    return Entry(mutant.name, "fails" if objection is None else "disputed", tools.prove(), run["inputs"], objection)


def check_programs(tools: Tools, ledger: Ledger, programs: Iterator[Program]) -> Iterator[int]:
    """Yields the number of programs that count, after each one."""
    for program in programs:
        if program.name not in ledger.entries:
            ledger.add(program, judge_generated(tools, program))
        yield ledger.answered["holds"] + ledger.answered["fails"]


def check_mutants(tools: Tools, ledger: Ledger, originals: Iterator[Program]) -> Iterator[int]:
    """Yields the number of failing mutants, after each program."""
    for original in originals:
        if original.name not in ledger.entries:
            ledger.add(original, Entry(original.name, "original", tools.prove() if tools.compile(original) else None))
        yield ledger.answered["fails"]
        if ledger.entries[original.name].answer == "safe":
            misses = 0
            for mutant in itertools.islice(mutants(original), MUTANTS_OF_A_PROGRAM):
                if mutant.name not in ledger.entries:
                    ledger.add(mutant, judge_mutant(tools, mutant))
                yield ledger.answered["fails"]
                misses = 0 if ledger.entries[mutant.name].truth == "fails" else misses + 1
                if misses == MOST_MISSES:
                    break


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="campaign", description=__doc__)
    parser.add_argument("campaign", choices=("generated", "mutants"))
    parser.add_argument("--count", type=int, required=True, help="stop at this many programs, or failing mutants")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop after this long in any case")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--programs", type=Path, help="mutate this folder's programs or tasks, not generated ones")
    parser.add_argument("--ledger", type=Path, help="keep the results in this file, and go on from those in it")
    parser.add_argument("--beanproof", default="beanproof", help="the executable")
    parser.add_argument("--timeout", type=float, default=5, help="seconds for each run of beanproof")
    options = parser.parse_args()
    if options.programs and (options.campaign != "mutants" or not options.programs.is_dir()):
        parser.error("--programs takes a folder, and is for the mutants campaign")
    return options


def main() -> int:
    options = parse_options()
    ledger, deadline = Ledger(options.ledger), time.monotonic() + options.seconds
    with TemporaryDirectory() as scratch, closing(Tools(options.beanproof, options.timeout, Path(scratch))) as tools:
        if options.campaign == "generated":
            counts = check_programs(tools, ledger, generated(tools, ledger, options.seed, false_claims=True))
        elif options.programs:
            counts = check_mutants(tools, ledger, programs_in(options.programs, options.seed))
        else:
            counts = check_mutants(tools, ledger, generated(tools, ledger, options.seed, false_claims=False))
        for count in counts:
            if count >= options.count or time.monotonic() > deadline:
                break
    print(ledger.summary())
    return 1 if ledger.wrong() or ledger.disputed() else 0


if __name__ == "__main__":
    sys.exit(main())
