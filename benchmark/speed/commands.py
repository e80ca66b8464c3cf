"""Each way of calling beanproof, on a small input and a large one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from table import Row, duration, slowdown
from timing import Command, in_turns
from workshop import EXAMPLES, SAFE, UNKNOWN, VIOLATION, Workshop

MANY = 10_000


def against_jvm_start(shop: Workshop, work: str, command: Command, at_most: float | None = None) -> Row:
    own, start = in_turns(15, command, shop.jvm_start)
    return slowdown(work, own.seconds, "`java -ea`", start.seconds, at_most)


def packed(shop: Workshop, classes: Path) -> Path:
    jar = classes.with_suffix(".jar")
    shop.jdk("jar", "cf", jar, "-C", classes, ".").run()
    return jar


def small_inputs(shop: Workshop) -> Iterator[Row]:
    safe, failing, pages = (
        shop.compile(name, [EXAMPLES / f"{name}.java"]) for name in ["MidpointFixed", "Midpoint", "Pages"]
    )
    yield against_jvm_start(shop, "A small proof, from classes", shop.verify(safe), at_most=2.5)
    yield against_jvm_start(shop, "The same from a jar", shop.verify(packed(shop, safe)))
    witness = shop.scratch / "small.graphml"
    violation = shop.verify(failing, "--witness", witness, status=VIOLATION)
    yield against_jvm_start(shop, "A small violation, with its witness", violation)
    yield against_jvm_start(shop, "`replay` of that witness", shop.beanproof("replay", witness, failing))
    check = shop.beanproof("check", pages, statuses=[VIOLATION])
    yield against_jvm_start(shop, "`check` of a small class", check)


def large_inputs(shop: Workshop) -> Iterator[Row]:
    classes = shop.many_classes(MANY)
    own, loose = in_turns(3, shop.verify(packed(shop, classes)), shop.verify(classes))
    yield slowdown(f"A jar of {MANY:,} classes", own.seconds, "a folder", loose.seconds)

    deep, result = shop.sized("Depth", MANY), shop.scratch / "deep.json"
    witnesses = [shop.scratch / "deep.graphml", shop.scratch / "deep.yml"]
    shop.verify(deep, "--stats", result, *(f"--witness={file}" for file in witnesses), status=VIOLATION).run()
    for file in [result, *witnesses]:
        replay = shop.beanproof("replay", file, deep)
        yield against_jvm_start(shop, f"`replay` of {MANY:,} inputs from `{file.suffix}`", replay)

    reports = [f"--report={shop.scratch}/report.{kind}" for kind in ["html", "sarif", "xml"]]
    outputs = [*reports, f"--tests={shop.scratch}/tests"]
    plain, writing = in_turns(3, shop.beanproof("check", classes), shop.beanproof("check", classes, *outputs))
    yield slowdown(f"`check` of {MANY:,} methods, with tests and reports", writing.seconds, "without", plain.seconds)


def library(shop: Workshop, jar: Path) -> Iterator[Row]:
    check = shop.beanproof("check", jar, "--timeout=1", statuses=[SAFE, VIOLATION, UNKNOWN])
    one, two = in_turns(1, replace(check, cores=1), replace(check, cores=2))
    work, one_core = f"`check` of {jar.name} on two cores", f"one core: {duration(one.seconds)}"
    yield Row(work, duration(two.seconds), one_core, one.seconds / two.seconds, at_least=1.7)
