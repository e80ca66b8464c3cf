"""One row for each figure, as Markdown."""

from __future__ import annotations

from dataclasses import dataclass

HEADER = "| work | beanproof | baseline | figure | target |\n|---|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    work: str
    own: str
    baseline: str
    figure: float
    unit: str = "×"
    at_most: float | None = None
    at_least: float | None = None

    @property
    def is_missed(self) -> bool:
        return not (self.at_least or 0) <= self.figure <= (self.at_most or self.figure)

    def __str__(self) -> str:
        figure = f"{self.figure:,.0f}" if self.figure >= 1000 else f"{self.figure:.3g}"
        bound = f"≤ {self.at_most:,}" if self.at_most else f"≥ {self.at_least:,}" if self.at_least else ""
        target = bound + (", **missed**" if self.is_missed else "")
        return f"| {self.work} | {self.own} | {self.baseline} | {figure}{self.unit} | {target} |"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def slowdown(work: str, seconds: float, baseline: str, baseline_seconds: float, at_most: float | None = None) -> Row:
    named = f"{baseline}: {duration(baseline_seconds)}"
    return Row(work, duration(seconds), named, seconds / baseline_seconds, at_most=at_most)
