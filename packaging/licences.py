"""Collects the licences of everything that the packages hold apart from beanproof's own code."""

from __future__ import annotations

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 100


def cargo(root: Path, *arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=root, text=True)


def third_party_licences(root: Path) -> str:
    tree = cargo(root, "tree", "--package", "beanproof", "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo(root, "metadata", "--format-version", "1", "--filter-platform", "host-tuple"))
    parts = ["Z3, in the archive only: MIT", "The Rust standard library: MIT OR Apache-2.0"]
    users = defaultdict(list, {(root / "packaging/z3-licence.txt").read_text(encoding="utf-8"): ["Z3"]})
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            parts.append(f"{crate['name']} {crate['version']}: {crate['license']}, {crate['repository']}")
            # A crate may bring C code with a licence of its own.
            for file in sorted(Path(crate["manifest_path"]).parent.rglob("*")):
                if file.is_file() and LICENCE_FILE.match(file.name) and file.suffix != ".rs":
                    users[file.read_text(encoding="utf-8")].append(crate["name"])
    texts = (f"{RULE}\n{', '.join(dict.fromkeys(names))}\n{RULE}\n\n{text}" for text, names in users.items())
    return "\n".join(["beanproof's packages hold these works of others.\n", *parts, "", *texts])
