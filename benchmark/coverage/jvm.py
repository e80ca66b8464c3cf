"""Starts the Java programs of this folder, with JaCoCo's agent on the measured classes."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

HERE = Path(__file__).resolve().parent
DEBIAN = Path("/usr/share/java")
# Each jar's manifest names the jars that it needs in turn.
JUNIT = [DEBIAN / f"junit-{part}.jar" for part in ("jupiter-api", "jupiter-engine", "platform-launcher")]
JACOCO = [DEBIAN / "org.jacoco.core.jar", DEBIAN / "asm-all.jar"]
AGENT_WRAPPER = DEBIAN / "org.jacoco.agent.jar"


def joined(paths: Iterable[Path]) -> str:
    return os.pathsep.join(map(str, paths))


def rows_in(log: Path) -> list[list[str]]:
    """The Java programs answer in files of tab-separated lines, because the jar's code may print."""
    lines = log.read_text(encoding="utf-8").split("\n") if log.exists() else []
    return [line.split("\t") for line in lines[:-1]]


class Jvm:
    def __init__(self, jar: Path, libraries: Sequence[Path], classes: Sequence[str], scratch: Path) -> None:
        self.jar, self.classes, self.scratch = jar.resolve(), classes, scratch
        self.subject = [self.jar, *(library.resolve() for library in libraries)]
        if missing := [path for path in (*JUNIT, *JACOCO, AGENT_WRAPPER) if not path.exists()]:
            sys.exit(f"{missing[0]} is missing: install junit5 and libjacoco-java")
        with ZipFile(self.jar) as archive:
            entries = set(archive.namelist())
        if absent := [name for name in classes if name.replace(".", "/") + ".class" not in entries]:
            sys.exit(f"{jar} has no class {absent[0]}")
        with ZipFile(AGENT_WRAPPER) as wrapper:
            self.agent = Path(wrapper.extract("jacocoagent.jar", scratch))
        self.programs = self.new_folder()
        self.probes = self.new_folder()
        # Debian's manifests name some jars that do not exist, which is all that `path` would warn of.
        javac = ["javac", "-Xlint:all,-path", "-Werror", "-cp", joined([*JUNIT, *JACOCO, self.agent])]
        subprocess.run([*javac, "-d", self.programs, *sorted(HERE.glob("*.java"))], check=True)

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def run(self, words: Sequence[object], class_path: Sequence[Path], timeout: float) -> str:
        """Runs the jar's code with `java WORDS`, and says how that JVM ended."""
        folder = self.new_folder()
        command = ["java", "-ea", "-XX:+UseSerialGC", f"-Djava.io.tmpdir={folder}", "-Dfile.encoding=UTF-8"]
        command += ["-Duser.language=en", "-Duser.country=US"]
        if self.classes:
            includes = ":".join(f"{name}:{name}$*" for name in self.classes)
            command.append(f"-javaagent:{self.agent}=destfile={self.probes / folder.name},includes={includes}")
        command += ["-cp", joined([*self.subject, *class_path, self.programs]), *map(str, words)]
        errors, nothing = folder.with_suffix(".errors"), subprocess.DEVNULL
        with errors.open("wb") as file:
            try:
                done = subprocess.run(
                    command, cwd=folder, stdin=nothing, stdout=nothing, stderr=file, timeout=timeout, check=False
                )
            except subprocess.TimeoutExpired:
                return f"killed after {timeout:.0f} s"
        with errors.open(encoding="utf-8", errors="replace") as text:
            return f"exit status {done.returncode} {text.readline().strip()}".strip()

    def count_branches(self) -> list[list[str]]:
        """The rows of Branches.java, for all runs so far."""
        command = ["java", "-cp", joined([*JACOCO, self.programs]), "Branches", str(self.jar), str(self.probes)]
        output = subprocess.check_output([*command, *self.classes], encoding="utf-8")
        return [line.split("\t") for line in output.splitlines()]
