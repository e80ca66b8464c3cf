"""Writes a random program with probes: places where a value can be watched, or a claim about it checked."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, replace

from features import FEATURES, FUNCTIONS, INTEGERS, STRIDES

# The first input bounds the loops. It goes past the 64 turns that the prover unrolls at most.
SIZES = (0, 100)
OTHER_INPUTS = (-1, 2)
CAUGHT = ("ArithmeticException", "IndexOutOfBoundsException", "NullPointerException", "IllegalArgumentException")
COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
PROBES_AT_A_SITE, RELATIONS_AT_A_SITE = 8, 3


@dataclass(frozen=True)
class Probe:
    site: int
    expression: str
    is_condition: bool
    # Whether it is a condition that ties changing values together.
    is_relation: bool = False


@dataclass(frozen=True)
class Skeleton:
    """A program in which the line `@N` stands for site N."""

    text: str
    probes: list[Probe]

    def filled(self, statements: dict[int, str]) -> str:
        lines, depth = [], 0
        for line in re.sub(r"@(\d+)", lambda site: statements.get(int(site[1]), ""), self.text).splitlines():
            depth -= line.startswith("}")
            lines += ["  " * depth + line] if line else []
            depth += line.endswith("{")
        return "\n".join(lines) + "\n"

    def watched(self) -> str:
        statements: dict[int, str] = {}
        for number, probe in enumerate(self.probes):
            value = f"{probe.expression} ? 1 : 0" if probe.is_condition else probe.expression
            statements[probe.site] = statements.get(probe.site, "") + f"Workshop.see({number}, {value});\n"
        return self.filled(statements)


@dataclass(frozen=True)
class Context:
    counters: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    depth: int = 0
    may_call: bool = False


def within(name: str, limits: tuple[int, int]) -> str:
    return f"{limits[0]} <= {name} && {name} <= {limits[1]}"


class Generator:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        # Few features in each program, so that they interact and a proof is within reach.
        self.special = [FEATURES[name] for name in rng.sample(sorted(FEATURES), rng.choice((0, 1, 1, 1, 2)))]
        features = [INTEGERS, *self.special]
        self.variables = [variable for feature in features for variable in feature.variables]
        self.statics = {name for _, name, _ in self.variables if rng.random() < 0.3}
        self.places = [place for feature in features for place in feature.places]
        self.readings = self.places + [reading for feature in features for reading in feature.readings]
        self.conditions = [condition for feature in features for condition in feature.conditions]
        self.relations = [relation for feature in features for relation in feature.relations]
        # What the parts of `main` have left in scope, for the sites of `main` to watch.
        self.results: list[str] = []
        self.facts: list[str] = []
        passed = [("int", "n"), ("int", "m")] + [(kind, name) for kind, name, _ in self.variables]
        passed = [(kind, name) for kind, name in passed if name not in self.statics]
        self.parameters = ", ".join(f"{kind} {name}" for kind, name in passed)
        self.arguments = ", ".join(name for _, name in passed)
        self.probes: list[Probe] = []
        self.methods: list[str] = []
        self.names = 0

    def skeleton(self) -> Skeleton:
        rng, context = self.rng, Context(may_call=True)
        forms = [self.loop] * 9 + [self.recursion] * 4 + [self.strided_loop] * 2 + [self.function]
        parts = [rng.choice(forms)(context) for _ in range(rng.choice((1, 1, 1, 2)))]
        classes = "\n".join(dict.fromkeys(feature.classes for feature in self.special))
        lines = ["import org.sosy_lab.sv_benchmarks.Verifier;", "public class Main {", classes]
        lines += [f"static {kind} {name};" for kind, name, _ in self.variables if name in self.statics]
        lines += [*self.methods, "public static void main(String[] args) {"]
        for name, limits in (("n", SIZES), ("m", OTHER_INPUTS)):
            lines.append(f"int {name} = Verifier.nondetInt(); Verifier.assume({within(name, limits)});")
        # One loaded class serves every execution, so `main` sets each static field.
        lines += [f"{name} = 0;" for name in re.findall(r"static int (\w+);", classes)]
        for kind, name, values in self.variables:
            value = re.sub(r"^\{", f"new {kind} {{", rng.choice(values))
            lines.append(f"{name} = {value};" if name in self.statics else f"{kind} {name} = {value};")
        return Skeleton("\n".join([*lines, *parts, self.site(context), "}", "}"]), self.probes)

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def site(self, context: Context) -> str:
        rng, site = self.rng, len(self.probes)
        # Only `main` makes calls.
        readings = self.readings + (self.results if context.may_call else [])
        relations = self.relations + (self.facts if context.may_call else [])
        for relation in rng.sample(relations, min(len(relations), RELATIONS_AT_A_SITE)):
            self.probes.append(Probe(site, f"({self.expand(relation, context)})", is_condition=True, is_relation=True))
        for _ in range(PROBES_AT_A_SITE):
            one, other = rng.choice(readings), rng.choice([*readings, *context.counters, "n"])
            kinds = [(one, False), (one, False), (f"{one} - {other}", False)]
            kinds += [(f"{one} {rng.choice(COMPARISONS)} {other}", True)] * 2
            kinds += [(rng.choice(self.conditions), True)] * 3 if self.conditions else []
            self.probes.append(Probe(site, *rng.choice(kinds)))
        return f"@{site}"

    def expand(self, template: str, context: Context, **given: str) -> str:
        rng, counter = self.rng, (context.counters or ("n",))[-1]
        other = rng.choice([*self.places, *self.places, counter, "m"])
        words = {
            "x": rng.choice(self.places),
            "e": rng.choice((other, other, f"({other} + 1)", f"({other} - 1)")),
            "i": counter,
            "s": str(rng.randint(1, 4)),
            "l": str(rng.choice((rng.randint(5, 64), rng.randint(66, 99), rng.randint(66, 99)))),
            "c": rng.choice(COMPARISONS),
            "range": within("more", OTHER_INPUTS),
            **given,
        }
        return re.sub(r"\{(\w+)\}", lambda hole: words[hole[1]], template)

    def condition(self, context: Context) -> str:
        late = ("{i} == {l}", "{i} == {l}", "{i} > {l}", "{x} == {l}", "{i} == {l} && m == 2", "n - {i} == {l}")
        any_time = ("{x} {c} {e}", "m {c} 1", "({i} & 1) == 0", "{x} < {l}", "{i} == n - 1")
        return self.expand(self.rng.choice([*late, *any_time, *self.conditions[:2]]), context)

    def simple(self, context: Context) -> str:
        feature = self.rng.choice([INTEGERS, *self.special, *self.special])
        return self.expand(self.rng.choice(feature.statements), context)

    def block(self, context: Context, most: int = 2) -> str:
        inner = replace(context, depth=context.depth + 1)
        return "\n".join(self.statement(inner) for _ in range(self.rng.randint(1, most)))

    def statement(self, context: Context) -> str:
        if context.depth > 2 or self.rng.random() < 0.3 * context.depth:
            return self.simple(context)
        forms = [self.branch] * 8 + [self.switch, self.handler, self.handler]
        forms += [self.jump] * 2 if context.labels else []
        forms += [self.loop] * 2 if len(context.counters) < 2 else []
        forms += [self.call] * 2 if context.may_call else []
        return self.rng.choice(forms)(context)

    def branch(self, context: Context) -> str:
        otherwise = f"}} else {{\n{self.block(context, 1)}\n" if self.rng.random() < 0.3 else ""
        return f"if ({self.condition(context)}) {{\n{self.block(context)}\n{otherwise}}}"

    def switch(self, context: Context) -> str:
        key, late = self.expand("{e}", context), self.expand("{l}", context)
        first, second, last = (self.simple(context) for _ in range(3))
        return f"switch ({key}) {{\ncase 1: {first}\ncase {late}: {second} break;\ndefault: {last}\n}}"

    def jump(self, context: Context) -> str:
        jump = f"{self.rng.choice(('break', 'continue'))} {self.rng.choice(context.labels)}"
        return f"if ({self.condition(context)}) {jump};"

    def handler(self, context: Context) -> str:
        thrown = f"if ({self.condition(context)}) throw new IllegalArgumentException();"
        body = [self.block(context), thrown, self.simple(context)]
        text = "try {\n" + "\n".join(body) + f"\n}} catch ({' | '.join(CAUGHT)} {self.name('e')}) {{\n"
        text += self.simple(context)
        # This must not throw, which would hide a failed assertion from the JVM that labels the program.
        if self.rng.random() < 0.4:
            text += f"\n}} finally {{\n{self.rng.choice(('a++;', 'b = a;', 'b--;'))}"
        return text + "\n}"

    def body(self, context: Context, counter: str, label: str) -> str:
        inner = replace(context, counters=(*context.counters, counter), labels=(*context.labels, label))
        endings = [] if context.counters else [self.expand(feature.each_turn, inner) for feature in self.special]
        return "\n".join([self.block(inner, 3), self.site(inner), *endings])

    def loop(self, context: Context) -> str:
        rng, i, label = self.rng, self.name("i"), self.name("loop")
        bound = rng.choice(("m", "3", context.counters[-1]) if context.counters else ("n",))
        body = self.body(context, i, label)
        return rng.choice(
            (
                f"{label}: for (int {i} = 0; {i} < {bound}; {i}++) {{\n{body}\n}}",
                f"{label}: for (int {i} = 0; {i} < {bound}; {i}++) {{\n{body}\n}}",
                f"{label}: for (int {i} = {bound}; {i} > 0; {i}--) {{\n{body}\n}}",
                f"int {i} = 0;\n{label}: do {{\n{body}\n}} while (++{i} < {bound});",
                f"int {i} = -1;\n{label}: while (true) {{\nif (++{i} >= {bound}) break;\n{body}\n}}",
            )
        )

    def strided_loop(self, context: Context) -> str:
        """The exit depends on one variable, and another counts the turns."""
        stride, i, j, label = self.rng.choice(STRIDES), self.name("i"), self.name("j"), self.name("loop")
        step = f"{stride.step}L" if stride.kind == "long" else str(stride.step)
        test = self.expand(self.rng.choice(stride.tests), context, i=i, j=j, end=f"{stride.start} + {step} * n")
        self.results += [i, j]
        self.facts += [f"{j} == {stride.start} + {step} * {i}", f"{i} <= n", f"{i} == {{i}}"]
        head = f"int {i} = 0;\n{stride.kind} {j} = {stride.start};\n{label}: for (; {test}; {j} += {step}, {i}++)"
        return f"{head} {{\n{self.body(context, i, label)}\n}}"

    def function(self, context: Context) -> str:
        function, method, result = self.rng.choice(FUNCTIONS), self.name("cases"), self.name("r")
        # One expansion, so that the facts have the constants of the body.
        body, *facts = self.expand("\0".join([function.body, *function.facts]), context, f=method, r=result).split("\0")
        self.methods.append(f"static int {method}(int n, int m) {{\n{body}\n}}")
        self.results.append(result)
        self.facts += facts
        return f"int {result} = {method}(n, m);"

    def invocation(self, method: str, counter: str, context: Context) -> str:
        use = self.rng.choice(("{x} = ", "{x} = ", "{x} += ", ""))
        return self.expand(f"{use}{method}({counter}, {self.arguments});", context)

    def define(self, method: str, body: list[str], context: Context) -> None:
        lines = [f"static int {method}(int k, {self.parameters}) {{", *body, self.expand("return {e};", context), "}"]
        self.methods.append("\n".join(lines))

    def call(self, context: Context) -> str:
        method, inner = self.name("helper"), Context(counters=("k",), depth=1)
        early = f"if ({self.condition(inner)}) {self.expand('return {e};', inner)}"
        self.define(method, [early, self.block(inner)], inner)
        return self.invocation(method, context.counters[-1], context)

    def recursion(self, context: Context) -> str:
        rng, inner = self.rng, Context(counters=("k",), depth=1)
        methods = [self.name("recurse") for _ in range(rng.choice((1, 1, 2)))]
        for method, callee in zip(methods, methods[1:] + methods[:1]):
            call = self.invocation(callee, "k - 1", inner)
            if rng.random() < 0.15:
                call = f"try {{\n{call}\n}} catch ({' | '.join(CAUGHT)} e) {{\n{self.simple(inner)}\n}}"
            body = [call, self.block(inner), self.site(inner)]
            rng.shuffle(body)
            self.define(method, [self.expand(f"if (k <= 0) return {rng.choice(('0', '{e}'))};", inner), *body], inner)
        return self.invocation(methods[0], "n", context)
