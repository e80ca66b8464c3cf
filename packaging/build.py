"""Builds the wheel, and from its binary the archive that needs only a JDK. `scripts/package` runs this."""

from __future__ import annotations

import argparse
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from licences import third_party_licences

ROOT = Path(__file__).resolve().parent.parent
TOOLS = Path(sys.executable).parent
# maturin puts every LICENSE* file of the root into the wheel.
THIRD_PARTY = ROOT / "LICENSE-THIRD-PARTY.txt"
COMPLETIONS = {"bash": "beanproof.bash", "zsh": "_beanproof", "fish": "beanproof.fish"}


def build_wheel(profile: str, scratch: Path) -> Path:
    command = [str(TOOLS / "maturin"), "build", "--locked", "--profile", profile, "--out", str(scratch)]
    subprocess.run(command, cwd=ROOT, check=True)
    (wheel,) = scratch.glob("*.whl")
    return wheel


def lay_out_archive(wheel: Path, folder: Path) -> None:
    ignore = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(ROOT / "packaging/archive", folder, ignore=ignore)
    for name in ("docs", "examples"):
        shutil.copytree(ROOT / name, folder / name, ignore=ignore)
    for file in (ROOT / "LICENSE", THIRD_PARTY, TOOLS / "z3"):
        shutil.copy(file, folder)
    binary = folder / "beanproof"
    with ZipFile(wheel) as content:
        (name,) = (name for name in content.namelist() if name.endswith("/scripts/beanproof"))
        binary.write_bytes(content.read(name))
    binary.chmod(0o755)
    (folder / "completions").mkdir()
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_bytes(subprocess.check_output([binary, "completions", shell]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/package", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="the folder for both files")
    parser.add_argument("--profile", default="release", help="Cargo's profile")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    THIRD_PARTY.write_text(third_party_licences(ROOT), encoding="utf-8")
    with TemporaryDirectory() as scratch:
        wheel = build_wheel(options.profile, Path(scratch))
        lay_out_archive(wheel, Path(scratch, "beanproof"))
        version = wheel.name.split("-")[1]
        archive = options.out.resolve() / f"beanproof-{version}-linux-{platform.machine()}"
        print(shutil.copy(wheel, options.out))
        print(shutil.make_archive(str(archive), "zip", scratch, "beanproof"))


if __name__ == "__main__":
    main()
