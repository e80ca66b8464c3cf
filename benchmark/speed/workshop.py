"""The tools under measurement, and the programs that they are measured on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from timing import Command

REPOSITORY = Path(__file__).resolve().parents[2]
PROGRAMS = Path(__file__).resolve().parent / "programs"
EXAMPLES = REPOSITORY / "examples"

SAFE, VIOLATION, UNKNOWN = 0, 1, 3


class Workshop:
    def __init__(self, beanproof: str, java_home: Path, scratch: Path) -> None:
        self.executable = beanproof
        self.java_home = java_home
        self.scratch = scratch
        empty = self.write("Empty", "public class Empty { public static void main(String[] args) {} }")
        self.jvm_start = self.jdk("java", "-ea", "-cp", self.compile("empty", [empty]), "Empty")

    def jdk(self, tool: str, *arguments: str | Path) -> Command:
        return Command([self.java_home / "bin" / tool, *arguments])

    def beanproof(self, command: str, *arguments: str | Path, statuses: Sequence[int] = (SAFE,)) -> Command:
        return Command([self.executable, command, f"--java-home={self.java_home}", *arguments], statuses)

    def verify(self, *arguments: str | Path, status: int = SAFE) -> Command:
        return self.beanproof("verify", "--json", "--timeout=600", *arguments, statuses=[status])

    def write(self, name: str, source: str) -> Path:
        path = self.scratch / f"{name}.java"
        path.write_text(source, encoding="utf-8")
        return path

    def compile(self, name: str, sources: Iterable[Path]) -> Path:
        verifier = ["-implicit:none", "-sourcepath", str(REPOSITORY / "crates/classes/java")]
        self.jdk("javac", "-g", "-d", self.scratch / name, *verifier, *sources).run()
        return self.scratch / name

    def sized(self, program: str, size: int) -> Path:
        """The classes of one of `programs/`."""
        constant = self.write("Size", f"class Size {{ static final int N = {size}; }}")
        return self.compile(f"{program}-{size}", [PROGRAMS / f"{program}.java", constant])

    def many_classes(self, count: int) -> Path:
        """A program that runs every one of its classes, each of which has one public method."""
        groups = [range(start, start + 100) for start in range(0, count, 100)]
        parts = [
            f"public class Group{group.start} {{\n"
            + "".join(f"public static class C{n} {{ public static int f(int x) {{ return x + 1; }} }}\n" for n in group)
            + f"static int all(int x) {{ {' '.join(f'x = C{n}.f(x);' for n in group)} return x; }} }}"
            for group in groups
        ]
        main = (
            "public class Main { public static void main(String[] args) {\n"
            "int first = org.sosy_lab.sv_benchmarks.Verifier.nondetInt(), x = first;\n"
            + "".join(f"x = Group{group.start}.all(x);\n" for group in groups)
            + f"assert x - first == {count}; }} }}"
        )
        sources = [self.write(f"Group{group.start}", part) for group, part in zip(groups, parts, strict=True)]
        return self.compile(f"classes-{count}", [*sources, self.write("Main", main)])
