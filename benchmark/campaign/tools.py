"""The two judges of a program: a real JVM, and beanproof. Both work on the program that was compiled last."""

from __future__ import annotations

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from generator import OTHER_INPUTS, SIZES

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent.parent
FAILURES = {"valid-assert": "java.lang.AssertionError", "no-runtime-exception": "java.lang.RuntimeException"}
PROPERTIES = tuple(FAILURES)
JVM_OPTIONS = ("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-StackTraceInThrowable")
# The prover's limit may be shorter than a JVM's start on a busy machine.
SECONDS_TO_REPLAY = 20


@dataclass(frozen=True)
class Program:
    name: str
    # The text of each file, by its relative path.
    sources: dict[str, str]
    property: str
    # Only the generator's programs are known to do no I/O, so only they may run outside beanproof's confinement.
    is_generated: bool = False

    def listing(self) -> str:
        return "\n".join(f"// {file}\n{source}" for file, source in self.sources.items())


class Tools:
    def __init__(self, beanproof: str, timeout: float, scratch: Path) -> None:
        self.beanproof, self.timeout, self.scratch = beanproof, timeout, scratch
        self.classes = scratch / "program" / "classes"
        self.program: Program | None = None
        verifier = sorted((REPOSITORY / "crates/classes/java").rglob("*.java"))
        javac = ["javac", *(f"-J{option}" for option in JVM_OPTIONS[:3]), "-Xlint:all", "-Werror"]
        subprocess.run([*javac, "-d", scratch / "workshop", HERE / "Workshop.java", *verifier], check=True)
        self.jvm = self.start_jvm()

    def start_jvm(self) -> subprocess.Popen[str]:
        limits = map(str, SIZES + OTHER_INPUTS)
        command = ["java", *JVM_OPTIONS, "-cp", str(self.scratch / "workshop"), "Workshop", *limits]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def close(self) -> None:
        self.jvm.communicate()

    def ask(self, *words: object) -> Any:
        assert self.jvm.stdin and self.jvm.stdout
        print(*words, sep="\t", file=self.jvm.stdin, flush=True)
        return json.loads(self.jvm.stdout.readline())

    def compile(self, program: Program) -> bool:
        shutil.rmtree(self.classes.parent, ignore_errors=True)
        self.classes.mkdir(parents=True)
        files = [self.classes.parent / "sources" / file for file in program.sources]
        for file, source in zip(files, program.sources.values()):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(source, encoding="utf-8")
        self.program = program if self.ask("compile", self.classes, *files) else None
        return self.program is not None

    def exhaust(self) -> dict[str, Any]:
        """Runs the program on all inputs. The outcome is `holds`, `fails`, `endless` or `exhausted`."""
        assert self.program and self.program.is_generated
        answer: dict[str, Any] = self.ask("run", self.classes, FAILURES[self.program.property])
        if answer["outcome"] == "endless":
            self.close()
            self.jvm = self.start_jvm()
        return answer

    def run_beanproof(self, *arguments: str | Path) -> Any:
        assert self.program
        run = subprocess.run([self.beanproof, *arguments, "--json", self.classes], capture_output=True, check=False)
        if run.returncode not in (0, 1, 3):
            raise SystemExit(f"beanproof ended with status {run.returncode} on {self.program.name}: {run.stderr!r}")
        return json.loads(run.stdout)

    def objection(self, inputs: list[int]) -> str | None:
        """Why the confined JVM does not confirm that the program fails on `inputs`. `None` if it does."""
        assert self.program
        typed = [
            {"type": "boolean" if isinstance(value, bool) else "int", "java": json.dumps(value)} for value in inputs
        ]
        claim = self.scratch / "claim.json"
        claim.write_text(json.dumps({"violation": {"property": self.program.property, "inputs": typed}}), "utf-8")
        answer = self.run_beanproof("replay", claim, f"--timeout={SECONDS_TO_REPLAY}")
        return None if answer["outcome"] == "confirmed" else str(answer["message"])

    def verify(self, *options: str) -> str:
        """The verdict, or for `unknown` one of `no proof`, `timeout` and `fault`."""
        assert self.program
        limits = ("--jobs=1", f"--timeout={self.timeout}")
        answer = self.run_beanproof("verify", *limits, "--property", self.program.property, *options)
        if answer["verdict"] != "unknown":
            return str(answer["verdict"])
        codes = {reason["code"] for reason in answer["reasons"]}
        # A divergence is a failure that the machine missed and a sampled replay showed.
        return "fault" if codes & {"internal_error", "divergence"} else "timeout" if "timeout" in codes else "no proof"

    def prove(self) -> str:
        return self.verify("--proofs-only")
