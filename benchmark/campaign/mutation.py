"""Small changes to Java source: a constant, a comparison, a bound, a dropped guard."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from tools import Program

NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'', re.DOTALL)
# The JVM that lists a generated program's inputs relies on their ranges, on `while (true)` having an exit, and on a
# stride meeting its end.
SCAFFOLDING = re.compile(r"Verifier\.assume\([^)]*\)|if \(\+\+i\d+ >=|\bj\d+ = .*\n.*for \(; .*")
CHECK = re.compile(r"\bassert ([^;]*);|if (.*) throw new IllegalStateException")
COMPARISONS = {"<": ("<=",), "<=": ("<", "=="), ">": (">=",), ">=": (">", "=="), "==": ("!=", ">="), "!=": ("==", "<")}


def blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: " " * len(found[0]), text)


def closing(code: str, start: int) -> int:
    """Where the parenthesis that is open at `start` closes."""
    depth = 1
    for at in range(start, len(code)):
        depth += (code[at] == "(") - (code[at] == ")")
        if depth == 0:
            return at
    return len(code)


def edits(code: str) -> Iterator[tuple[int, int, str]]:
    """Each span of `code`, which has no comments or strings, with a text to put there."""
    for number in re.finditer(r"(?<![\w.])(?:0|[1-9]\d*)(?=[lL]?(?![\w.]))", code):
        for step in (-1, 1):
            yield number.start(), number.end(), str(int(number[0]) + step)
    for comparison in re.finditer(r"(?<![<>=!-])(?:[<>=!]=|(?<= )[<>](?= ))", code):
        for other in COMPARISONS[comparison[0]]:
            yield comparison.start(), comparison.end(), other
    for bound in re.finditer(r" [<>]=? [A-Za-z_][\w.]*(?=;|\))", code):
        for shift in (" + 1", " - 1"):
            yield bound.end(), bound.end(), shift
    for guard in re.finditer(r"\b(if|assume)\s*\(", code):
        for constant in ("true", "false") if guard[1] == "if" else ("true",):
            yield guard.end(), closing(code, guard.end()), constant


def is_near_a_check(code: str, at: int, checked: set[str]) -> bool:
    line = code[code.rfind("\n", 0, at) + 1 :].partition("\n")[0]
    return not checked.isdisjoint(re.findall(r"[a-z]\w*", line))


def mutants(program: Program) -> Iterator[Program]:
    """Every mutant, in a seeded order. Lines that name a checked variable go first. Some mutants do not compile."""
    changes = []
    for file, source in sorted(program.sources.items()):
        code = blank(NOT_CODE, source)
        code = blank(SCAFFOLDING, code) if program.is_generated else code
        checked = {name for check in CHECK.findall(code) for name in re.findall(r"[a-z]\w*", " ".join(check))}
        changes += [(is_near_a_check(code, edit[0], checked), file, *edit) for edit in edits(code)]
    random.Random(program.name).shuffle(changes)
    for _, file, start, end, text in sorted(changes, key=lambda change: not change[0]):
        source = program.sources[file]
        sources = {**program.sources, file: source[:start] + text + source[end:]}
        yield replace(program, name=f"{program.name} {file}@{start}-{end}={text.strip()}", sources=sources)
