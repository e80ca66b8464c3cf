"""What a campaign has found so far. A file of JSON lines keeps it, so that the campaign can go on later."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from claims import LATE
from tools import Program

ANSWERS = ("safe", "no proof", "timeout", "fault")


@dataclass(frozen=True)
class Entry:
    name: str
    # `holds` or `fails` if a real JVM has shown it, `disputed` for a mutant that fails only outside confinement,
    # `original` for a program to mutate, and otherwise why it is unused.
    truth: str
    # What `--proofs-only` said, if it was asked.
    answer: str | None = None
    # The first inputs on which a generated program fails.
    inputs: list[int] | None = None
    # What `beanproof replay` said of a disputed mutant.
    objection: str | None = None

    def is_wrong(self) -> bool:
        return (self.truth, self.answer) == ("fails", "safe")

    def alarm(self) -> str | None:
        if self.truth == "disputed":
            return f"DISPUTED ({self.objection}; the prover says {self.answer})"
        return "WRONG SAFE" if self.is_wrong() else "FAULT" if self.answer == "fault" else None


class Ledger:
    def __init__(self, file: Path | None) -> None:
        self.file = file
        lines = file.read_text(encoding="utf-8").splitlines() if file and file.exists() else []
        self.entries = {entry.name: entry for entry in (Entry(**json.loads(line)) for line in lines)}
        self.answered = Counter(entry.truth for entry in self.entries.values() if entry.answer)

    def add(self, program: Program, entry: Entry) -> None:
        self.entries[entry.name] = entry
        self.answered[entry.truth] += entry.answer is not None
        if self.file:
            with self.file.open("a", encoding="utf-8") as file:
                print(json.dumps(asdict(entry)), file=file)
        if title := entry.alarm():
            print(f"{title}: {entry.name}, {program.property}, inputs {entry.inputs}\n{program.listing()}", flush=True)

    def wrong(self) -> list[str]:
        return [entry.name for entry in self.entries.values() if entry.is_wrong()]

    def disputed(self) -> list[str]:
        return [entry.name for entry in self.entries.values() if entry.truth == "disputed"]

    def summary(self) -> str:
        entries = self.entries.values()
        counts = Counter((entry.truth, entry.answer) for entry in entries)
        lines = [f"{'':10}{'programs':>10}" + "".join(f"{answer:>16}" for answer in ANSWERS)]
        for truth in sorted(+self.answered):
            cells = "".join(f"{counts[truth, answer]:16}" for answer in ANSWERS)
            lines.append(f"{truth:10}{self.answered[truth]:10}{cells}")
        lines += [f"unused, {truth}: {count}" for (truth, answer), count in counts.items() if answer is None]
        late = sum(entry.inputs[0] >= LATE for entry in entries if entry.inputs)
        lines.append(f"generated programs that fail only from a size of {LATE} up: {late}")
        lines += [f"not confirmed on the confined JVM: {name}" for name in self.disputed()]
        return "\n".join([*lines, f"wrong SAFE: {len(self.wrong())}", *self.wrong()])
