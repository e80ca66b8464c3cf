"""Prints JaCoCo's branch counts."""

from __future__ import annotations

from dataclasses import dataclass

from jvm import Jvm


@dataclass(frozen=True)
class Method:
    measured_class: str
    name: str
    covered: int
    missed: int
    missed_lines: str


def print_share(label: str, methods: list[Method]) -> None:
    covered = sum(method.covered for method in methods)
    total = covered + sum(method.missed for method in methods)
    share = f"{covered / total:.2%}" if total else "-"
    print(f"{covered:6} of {total:6} branches {share:>8}  {label}")


def print_coverage(jvm: Jvm, most_listed: int) -> None:
    rows = jvm.count_branches()
    methods = [Method(owner, name, int(covered), int(missed), lines) for owner, name, covered, missed, lines in rows]
    for name in jvm.classes:
        print_share(name, [method for method in methods if method.measured_class == name])
    print_share("total", methods)
    incomplete = [method for method in methods if method.missed]
    for method in sorted(incomplete, key=lambda method: (-method.missed, method.name))[:most_listed]:
        print(f"{method.missed:6} of {method.covered + method.missed:6} missed  {method.name}  {method.missed_lines}")
