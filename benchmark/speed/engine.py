"""The interpreter and the search, on programs of our own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from table import Row, duration, slowdown
from timing import in_turns
from workshop import SAFE, VIOLATION, Workshop

# Each takes `java -Xint` a second or two.
CONCRETE_ROUNDS = {"Containers": 100, "Strings": 150, "Arithmetic": 600, "Calls": 200}
PATH_BRANCHES = 19


def concrete_code(shop: Workshop) -> Iterator[Row]:
    for program, rounds in CONCRETE_ROUNDS.items():
        classes = shop.sized(program, rounds)
        interpreted = shop.jdk("java", "-ea", "-Xint", "-cp", classes, program)
        own, baseline = in_turns(5, shop.verify(classes, "--jobs=1"), interpreted)
        yield slowdown(f"Concrete code: {program.lower()}", own.seconds, "`java -Xint`", baseline.seconds, at_most=2)


def paths(shop: Workshop) -> Iterator[Row]:
    search = shop.verify(shop.sized("Paths", PATH_BRANCHES))
    one, two = in_turns(3, replace(search, cores=1), replace(search, cores=2))
    count = 1 << PATH_BRANCHES
    if {one.stats["paths"], two.stats["paths"]} != {count}:
        raise ValueError("a proof has ended the search before all its paths were listed")
    yield Row(f"{count:,} paths on one core", duration(one.seconds), "", count / one.seconds, "/s", at_least=20_000)
    one_core = f"one core: {duration(one.seconds)}"
    yield Row("The same on two cores", duration(two.seconds), one_core, one.seconds / two.seconds, at_least=1.7)


def growth(shop: Workshop) -> Iterator[Row]:
    dimensions: list[tuple[str, int, Callable[[int], Path], int]] = [
        ("branches on a path", 10_000, lambda size: shop.sized("Depth", size), VIOLATION),
        ("objects", 100_000, lambda size: shop.sized("Heap", size), SAFE),
        ("classes", 1_000, shop.many_classes, SAFE),
    ]
    for what, size, build, status in dimensions:
        small, large = in_turns(3, *(shop.verify(build(n), "--jobs=1", status=status) for n in [size, 10 * size]))
        yield slowdown(f"{10 * size:,} {what}", large.seconds, f"{size:,}", small.seconds, at_most=15)
        less, more = (run.stats["peak_memory_bytes"] / 1e6 for run in [small, large])
        yield Row("Its memory", f"{more:.0f} MB", f"{size:,}: {less:.0f} MB", more / less, at_most=15)
