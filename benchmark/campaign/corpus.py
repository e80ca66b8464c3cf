"""Programs from files: folders with a `Main.java`, as in `tests/cases`, and SV-COMP tasks."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from pathlib import Path

from tools import PROPERTIES, Program


def read_sources(inputs: list[Path]) -> dict[str, str]:
    """The campaign has a `Verifier` of its own, so a copy is left out."""
    sources = {}
    for number, path in enumerate(inputs):
        for file in sorted(path.rglob("*.java")) if path.is_dir() else [path]:
            if file.suffix == ".java" and "sv_benchmarks" not in file.parts:
                name = file.relative_to(path) if path.is_dir() else file.name
                sources[f"{number}/{name}"] = file.read_text(encoding="utf-8", errors="replace")
    return sources


def inputs_of_task(task: Path) -> list[Path]:
    listed = re.search(r"^input_files:(.*?)^\w", task.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    names = re.findall(r"^\s*-\s*['\"]?([^'\"\n]+)", listed[1] if listed else "", re.MULTILINE)
    return [task.parent / name.strip() for name in names]


def programs_in(folder: Path, seed: int) -> Iterator[Program]:
    """Each program that takes inputs, with each property, in a seeded order."""
    tasks = {task: inputs_of_task(task) for task in sorted(folder.rglob("*.yml"))}
    found = tasks or {main.parent: [main.parent] for main in sorted(folder.rglob("Main.java"))}
    runs = [(place, name) for place in found for name in PROPERTIES]
    random.Random(seed).shuffle(runs)
    for place, name in runs:
        sources = read_sources(found[place])
        if any("Verifier.nondet" in source for source in sources.values()):
            yield Program(f"{place.relative_to(folder)} {name}", sources, name)
