"""Turns what the probes saw on a real JVM into programs that are barely safe, or that barely fail."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass

from generator import Generator, Probe, Skeleton
from tools import PROPERTIES, Program, Tools

# A failure is late if it needs a first input of at least this.
LATE = 65
TRUE_CLAIMS, FALSE_CLAIMS = 2, 3


@dataclass(frozen=True)
class Claim:
    site: int
    condition: str
    # The least first input that may refute it. `None` if it always held.
    refuted_at: int | None


def claims_about(probe: Probe, steps: list[list[int]]) -> Iterator[Claim]:
    """`steps` has the first input, the low and the high value for each first input that widened the probe's range."""
    (_, first_low, first_high), (last_size, low, high) = steps[0], steps[-1]
    if probe.is_condition:
        if first_low == first_high:
            condition = probe.expression if first_low else f"!({probe.expression})"
            yield Claim(probe.site, condition, None if low == high else last_size)
        return
    for side, comparison, inwards in ((1, ">=", 1), (2, "<=", -1)):
        extreme = steps[-1][side]
        # The true bound, the one next to it, and those that the smaller inputs suggest.
        for bound in dict.fromkeys((extreme, extreme + inwards, steps[0][side], steps[len(steps) // 2][side])):
            refuted_at = next((step[0] for step in steps if (step[side] - bound) * inwards < 0), None)
            if abs(bound) < 2**63:
                literal = f"{bound}L" if abs(bound) >= 2**31 else str(bound)
                yield Claim(probe.site, f"{probe.expression} {comparison} {literal}", refuted_at)


def checked(skeleton: Skeleton, claim: Claim, rng: random.Random) -> tuple[str, str]:
    """The source with a check of `claim`, and the property that the check belongs to."""
    if rng.random() < 0.65:
        return skeleton.filled({claim.site: f"assert {claim.condition};"}), PROPERTIES[0]
    return skeleton.filled({claim.site: f"if (!({claim.condition})) throw new IllegalStateException();"}), PROPERTIES[1]


def family(tools: Tools, seed: int, false_claims: bool) -> Iterator[Program]:
    """The programs of one seed. They share a skeleton, and each checks another claim."""
    rng = random.Random(seed)
    skeleton = Generator(rng).skeleton()
    watched = Program(f"{seed}/watched", {"Main.java": skeleton.watched()}, PROPERTIES[0], is_generated=True)
    if not tools.compile(watched):
        raise SystemExit(f"the generator wrote a program that does not compile:\n{watched.listing()}")
    ranges = tools.exhaust().get("ranges", {})
    seen = (claims_about(skeleton.probes[int(number)], steps) for number, steps in ranges.items())
    claims = list(dict.fromkeys(claim for group in seen for claim in group))
    rng.shuffle(claims)
    false = sorted((claim for claim in claims if claim.refuted_at), key=lambda claim: -min(claim.refuted_at or 0, LATE))
    # A claim about a value that never changes asks nothing of an invariant.
    changing = {skeleton.probes[int(number)].expression for number, steps in ranges.items() if len(steps) > 1}
    changing |= {probe.expression for probe in skeleton.probes if probe.is_relation}
    true = [claim for claim in claims if claim.refuted_at is None]
    true.sort(key=lambda claim: not any(claim.condition.startswith(expression) for expression in changing))
    for number, claim in enumerate(true[:TRUE_CLAIMS] + false[: FALSE_CLAIMS if false_claims else 0]):
        source, checked_property = checked(skeleton, claim, rng)
        yield Program(f"{seed}/{number}", {"Main.java": source}, checked_property, is_generated=True)
    if rng.random() < 0.3:
        yield Program(f"{seed}/bare", {"Main.java": skeleton.filled({})}, PROPERTIES[1], is_generated=True)
