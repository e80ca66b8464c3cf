"""The baseline: each method gets plain random arguments for as long as beanproof took on it."""

from __future__ import annotations

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from jvm import Jvm, rows_in

# A small heap makes a call that asks for a huge array fail at once. The safepoints let a JVM exit while a call spins.
JVM_OPTIONS = ("-Xmx128m", "-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000")
SPARE_SECONDS = 60


@dataclass(frozen=True)
class Budget:
    method: str
    seconds: float


@dataclass
class Tally:
    calls: int = 0
    seconds: float = 0
    hangs: int = 0
    # The methods that did not get their time, each with the reason.
    problems: list[str] = field(default_factory=list)


def spend(jvm: Jvm, budgets: list[Budget], seed: str) -> Tally:
    """Works through the budgets, with a new JVM after each call that hangs. The time to start one is not charged."""
    tally, seeds, left = Tally(), random.Random(seed), list(budgets)
    while left:
        folder = jvm.new_folder()
        plan, log = folder / "plan.tsv", folder / "log.tsv"
        plan.write_text("".join(f"{budget.method}\t{budget.seconds}\n" for budget in left), encoding="utf-8")
        timeout = 2 * sum(budget.seconds for budget in left) + SPARE_SECONDS
        ending = jvm.run([*JVM_OPTIONS, "RandomCalls", plan, log, seeds.getrandbits(63)], [], timeout)
        for outcome, calls, seconds in rows_in(log):
            budget = left.pop(0)
            tally.calls += int(calls)
            tally.seconds += float(seconds)
            if outcome == "hung":
                tally.hangs += 1
                if float(seconds) < budget.seconds:
                    left.insert(0, Budget(budget.method, budget.seconds - float(seconds)))
                break
            if outcome != "done":
                tally.problems.append(f"{budget.method}: {outcome}")
        else:
            if left:
                tally.problems.append(f"{left.pop(0).method}: the JVM ended ({ending})")
    return tally


def call_at_random(jvm: Jvm, budgets: list[Budget], seed: int, jobs: int) -> bool:
    """Says whether every method got its time. If not, the figure is too low."""
    with ThreadPoolExecutor(jobs) as pool:
        tallies = list(pool.map(lambda job: spend(jvm, budgets[job::jobs], f"{seed}/{job}"), range(jobs)))
    calls, seconds = sum(tally.calls for tally in tallies), sum(tally.seconds for tally in tallies)
    print(f"random: {calls} calls in {seconds:.1f} s, of which {sum(tally.hangs for tally in tallies)} hung")
    problems = sorted(problem for tally in tallies for problem in tally.problems)
    for problem in problems:
        print(f"  {problem}")
    return not problems
