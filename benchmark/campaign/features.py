"""The parts of Java that a generated program draws on. In a template, {x} is a place that holds an int, {e} an int
expression, {i} the innermost counter, {s} a small number and {l} a number of turns that only large inputs reach."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Feature:
    # The type and name of each variable, with its possible first values.
    variables: tuple[tuple[str, str, tuple[str, ...]], ...]
    # Places that hold an int, and that can always be read.
    places: tuple[str, ...] = ()
    # Other integers that can always be read.
    readings: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    statements: tuple[str, ...] = ()
    classes: str = ""
    # Ends each turn of an outermost loop.
    each_turn: str = ""
    # Conditions that `each_turn` keeps, and that other statements or a jump may break.
    relations: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stride:
    """A loop's variable {j}, which goes from `start` by `step` for `n` turns, or about as many."""

    kind: str
    start: str
    step: int
    # {end} is its value after `n` turns.
    tests: tuple[str, ...]


@dataclass(frozen=True)
class Function:
    """A recursive method {f} of `n` and `m` alone. The facts are about {r}, its result, and need not be true."""

    body: str
    facts: tuple[str, ...]


NODE = "static class Node { int v; Node next; Node(int v, Node next) { this.v = v; this.next = next; } }"
STEPS = """interface Step { int next(int x); }
static int calls;
static class Up implements Step { public int next(int x) { return x + 1; } }
static class Capped extends Up { public int next(int x) { return x < 40 ? super.next(x) : x; } }
static class Down implements Step { public int next(int x) { calls++; return x - 1; } }"""

INTEGERS = Feature(
    variables=(("int", "a", ("0", "0", "1", "m")), ("int", "b", ("0", "n", "5"))),
    places=("a", "b"),
    statements=(
        *("{x}++;", "{x}++;", "{x}--;", "{x} += {s};", "{x} = {e};", "{x} = {e};", "{x} = {s};", "{x} = -{x};"),
        *("if ({x} < {l}) {x}++;", "if (++{x} > {l}) {x} = 0;", "{x} = Math.max({x}, {e});", "{x} ^= 1;"),
        "{ int old = a; a = b; b = old; }",
    ),
)

FEATURES = {
    "wrapping": Feature(
        variables=(("long", "w", ("0", "Long.MAX_VALUE - 80")), ("byte", "y", ("0", "60"))),
        readings=("w", "y"),
        statements=("w++;", "y++;", "y += 2;", "{x} += 1 << 25;", "{x} *= 2;", "w += {e};", "{x} = (char) ({x} - 1);"),
    ),
    "floats": Feature(
        variables=(("double", "d", ("0.0", "1.0")), ("float", "f", ("0f", "16777150f", "1f"))),
        readings=("(long) d", "(long) f"),
        conditions=("d == d", "1 / d > 0", "f < f + 1", "d >= 0", "f <= Float.MAX_VALUE"),
        statements=("d += 0.5;", "d = -d;", "f++;", "f *= 4;", "d = f - f;", "d = 0.0;", "d /= 65536;"),
    ),
    "arrays": Feature(
        variables=(
            ("int[]", "xs", ("new int[n + 1]", "new int[n + 1]", "new int[3]", "new int[90]")),
            ("int[]", "ys", ("xs", "new int[2]", "m > 0 ? xs : new int[n + 1]")),
        ),
        places=("xs[0]", "ys[0]", "xs[xs.length - 1]"),
        readings=("xs[xs.length / 2]", "ys.length"),
        conditions=("xs == ys",),
        statements=(
            *(
                "xs[{i}] = {e};",
                "if ({i} < xs.length) xs[{i}] = {s};",
                "{x} = xs[{i}];",
                "ys = xs;",
                "ys = xs.clone();",
            ),
            *("if ({i} < ys.length) ys[{i}]++;", "{ int[] old = xs; xs = ys; ys = old; }", "ys = new int[{i} + 1];"),
            "System.arraycopy(xs, xs.length - 1, ys, 0, 1);",
        ),
    ),
    "grids": Feature(
        variables=(
            ("int[][]", "grid", ("new int[2][2]", "new int[n + 1][2]", "new int[2][n + 1]", "new int[n + 1][n + 1]")),
            ("int[]", "row", ("grid[0]", "new int[2]")),
        ),
        places=("grid[0][0]", "row[0]", "grid[grid.length - 1][0]"),
        readings=("grid[grid.length / 2].length",),
        conditions=("row == grid[0]", "grid[0] == grid[grid.length - 1]"),
        statements=(
            *("grid[{i}][0] = {e};", "grid[{i} & 1][0]++;", "if ({i} < grid.length) row = grid[{i}];"),
            *("grid[0] = row;", "if ({i} < grid.length) grid[{i}] = row;", "row = new int[1];", "row[{i}] = {s};"),
            "if ({i} < grid.length) grid[{i}][0]++;",
        ),
    ),
    "objects": Feature(
        variables=(
            ("Node", "p", ("new Node(0, null)",)),
            ("Node", "q", ("p", "new Node(0, null)", "new Node(1, p)", "m > 0 ? p : new Node(0, null)")),
        ),
        places=("p.v", "q.v"),
        conditions=("p == q", "p.next == null", "q.next == p"),
        statements=(
            *("q = p;", "q = new Node({e}, null);", "{ Node old = p; p = q; q = old; }", "p.next = q;"),
            *("q.next = null;", "q.next.v++;", "if (q.next != null) q = q.next;"),
        ),
        classes=NODE,
    ),
    "lists": Feature(
        variables=(("Node", "head", ("new Node(0, null)",)), ("Node", "at", ("head",))),
        places=("head.v", "at.v"),
        readings=("(head.next == null ? 0 : head.next.v)", "(at.next == null ? 0 : at.next.v)"),
        conditions=("head == at", "at.next == null", "head.next == at", "(at.next == null || at.next.next == null)"),
        statements=(
            *("head = new Node({e}, head);", "head = new Node({s}, head);", "at = at.next = new Node({e}, null);"),
            *("if (at.next != null) at = at.next;", "if (head.next != null) head = head.next;", "at = head;"),
            *("head.next.v = {s};", "at.next = head;", "{x} = at.next.next.v;"),
        ),
        classes=NODE,
    ),
    "object arrays": Feature(
        variables=(
            ("Node", "one", ("new Node(0, null)",)),
            ("Node[]", "nodes", ("new Node[n + 1]", "new Node[2]", "{one, new Node(1, null), one}")),
        ),
        places=("one.v",),
        readings=(
            "(nodes[0] == null ? 0 : nodes[0].v)",
            "(nodes[n % nodes.length] == null ? 0 : nodes[n % nodes.length].v)",
        ),
        conditions=("nodes[0] == one", "nodes[nodes.length - 1] == null", "nodes[nodes.length / 2] == nodes[0]"),
        statements=(
            *("if ({i} < nodes.length) nodes[{i}] = one;", "nodes[{i}] = new Node({e}, null);", "nodes[0] = null;"),
            *("nodes[{i} & 1].v++;", "one = new Node({s}, null);", "if (nodes[0] != null) one = nodes[0];"),
            "if ({i} < nodes.length && nodes[{i}] != null) nodes[{i}].v++;",
        ),
        classes=NODE,
    ),
    "collections": Feature(
        variables=(
            ("java.util.List<Integer>", "list", ("new java.util.ArrayList<>()", "new java.util.LinkedList<>()")),
        ),
        readings=("list.size()", "(list.isEmpty() ? 0 : list.get(0))"),
        statements=("list.add({e});", "list.add({s});", "if (!list.isEmpty()) list.remove(0);", "{x} = list.get({i});"),
    ),
    "strings": Feature(
        variables=(
            ("String", "s", ('""', '"a"')),
            ("String", "t", ("s", '"b"', "new String(s)")),
            ("StringBuilder", "text", ("new StringBuilder()",)),
        ),
        readings=("s.length()", "text.length()"),
        conditions=("s == t", 's == "a"', "s.equals(t)", "t.isEmpty()", 's.endsWith("b")'),
        statements=(
            *('s += "b";', "t = s;", 's = "a";', "t = new String(s);", "text.append('c');", "text.setLength(0);"),
            *(
                "s = s.substring(1);",
                "t = text.toString();",
                "{ String old = s; s = t; t = old; }",
                's = s.concat("");',
            ),
        ),
    ),
    "boxes": Feature(
        variables=(
            ("Integer", "u", ("0", "60", "200")),
            ("Integer", "v", ("u", "60")),
            ("Double", "r", ("0.0", "Double.NaN")),
            ("Double", "z", ("1.0", "Double.NaN")),
        ),
        readings=("(int) u", "(int) v"),
        conditions=("u == v", "u.equals(v)", "r == z", "u == Integer.valueOf(u.intValue())"),
        statements=("u++;", "v++;", "u++; v++;", "v = u;", "v = u + 0;", "u = {e};", "z = r;", "r = r + 1;"),
    ),
    "virtual calls": Feature(
        variables=(("Step", "step", ("new Up()", "new Capped()", "m > 1 ? new Down() : new Up()")),),
        readings=("calls",),
        conditions=("step instanceof Up",),
        statements=(
            *("{x} = step.next({x});", "{x} = step.next({x});", "step = new Down();", "step = new Capped();"),
            *("step = value -> value / 2;", "{x} = ((Up) step).next({e});"),
        ),
        classes=STEPS,
    ),
    "late inputs": Feature(
        variables=(),
        statements=(
            "if (asked < 1) { asked++; if (Verifier.nondetBoolean()) {x} = {e}; }",
            "if (asked < 1) { asked++; int more = Verifier.nondetInt(); Verifier.assume({range}); {x} += more; }",
        ),
        classes="static int asked;",
    ),
    "counters": Feature(
        variables=(("int", "up", ("0",)), ("int", "down", ("100",)), ("long", "far", ("Long.MAX_VALUE - 400",))),
        readings=("up", "down", "far"),
        statements=("up += 3; down -= 2; far += 5;", "if ({i} == {l}) up++;", "if (down < -{l}) down = 100;"),
        each_turn="up += 3; down -= 2; far += 5;",
        relations=(
            *("up == 3 * {i}", "down == 100 - 2 * {i}", "far == Long.MAX_VALUE - 400 + 5L * {i}", "far > 0"),
            *("up % 3 == 0", "(down & 1) == 0", "2 * up + 3 * down == 300"),
        ),
    ),
    "wrapping counters": Feature(
        variables=(("int", "edge", ("Integer.MAX_VALUE - 150",)), ("int", "big", ("0",)), ("byte", "tiny", ("0",))),
        readings=("edge", "big", "tiny"),
        statements=("edge += 2;", "if (edge < 0) edge = 1;", "if ({i} == {l}) big = 0;"),
        each_turn="edge += 2; big -= 30000000; tiny += 3;",
        relations=(
            *("edge == Integer.MAX_VALUE - 150 + 2 * {i}", "edge > 0", "(edge & 1) == 1", "big == -30000000 * {i}"),
            *("big == -30000000L * {i}", "big <= 0", "big % 3 == 0", "tiny == (byte) (3 * {i})", "tiny % 3 == 0"),
        ),
    ),
    "rotation": Feature(
        variables=(("int", "first", ("1",)), ("int", "second", ("2", "m + 3")), ("int", "third", ("7", "n + 7"))),
        readings=("first", "second", "third"),
        statements=(
            *("{ int old = first; first = second; second = old; }", "if ({i} == {l}) third = first;"),
            *("if ({i} > {l}) second--;", "{x} = first;"),
        ),
        each_turn="{ int old = first; first = second; second = third; third = old; }",
        relations=("first != second", "second != third", "first > 0", "first == 1 || second == 1 || third == 1"),
    ),
    "delays": Feature(
        variables=(("int", "now", ("0",)), ("int", "before", ("0",)), ("int", "earlier", ("0",))),
        readings=("now", "before", "earlier"),
        statements=("if ({i} == {l}) now = {e};", "now = {s};", "{ int old = now; now = before; before = old; }"),
        each_turn="earlier = before; before = now; now = 4 - now;",
        relations=("earlier == now || {i} < 2", "earlier <= 4", "earlier >= 0", "now + before == 4 || {i} == 0"),
    ),
    "linear relations": Feature(
        variables=(("int", "left", ("0",)), ("int", "right", ("0",)), ("int", "total", ("0", "0", "m"))),
        readings=("left", "right", "total"),
        statements=(
            *("left++; total++;", "right++; total += 2;", "left += 2; right--;", "left += {e}; total += {e};"),
            *("if ({i} == {l}) total++;", "if ({i} == {l}) right = left;", "left += 1 << 25; total += 1 << 25;"),
        ),
        each_turn="if ({x} {c} {e}) { left++; total++; } else { right++; total += 2; }",
        relations=(
            *("left + 2 * right == total", "left + 2 * right + m == total", "left + 2L * right == total"),
            *("left + right == {i}", "total - right == {i}", "left + right <= total"),
        ),
    ),
    "rings": Feature(
        variables=(
            ("int[]", "ring", ("new int[4]", "new int[70]", "new int[80]", "new int[m + 70]", "new int[n / 2 + 1]")),
            ("int", "write", ("0",)),
            ("int", "read", ("0",)),
        ),
        readings=("write", "read", "ring[0]"),
        statements=(
            *("ring[write] = {s};", "{x} = ring[read];", "read = (read + 1) % ring.length;", "read = write;"),
            *("if (--read < 0) read = ring.length - 1;", "if (++read > ring.length) read = 0;"),
            *("if ({i} == {l}) write++;", "read += 2; if (read == ring.length) read = 0;"),
        ),
        each_turn="ring[write] = 1; if (++write == ring.length) write = 0;",
        relations=("write < ring.length", "read < ring.length", "write == {i} % ring.length", "write == {i}"),
    ),
    "division": Feature(variables=(), statements=("{x} = 100 / ({i} - {l});", "{x} %= {l};", "{x} = {e} / {x};")),
}

STRIDES = (
    Stride("int", "0", 1, ("{j} != {end}",)),
    Stride("int", "0", 2, ("{j} != {end}", "{j} < {end}", "{j} < n")),
    Stride("int", "m", 3, ("{j} != {end}", "{j} < {end}", "{j} <= {end}")),
    Stride("int", "n", -1, ("{j} != {end}",)),
    Stride("int", "7", -3, ("{j} != {end}", "{j} > {end}")),
    Stride("int", "Integer.MAX_VALUE - 150", 2, ("{j} != {end}", "{j} < {end}", "{j} > 0 && {i} < n")),
    Stride("int", "0", 30000000, ("{j} != {end}",)),
    Stride("long", "0L", 3000000000, ("{j} != {end}", "{j} < {end}")),
    Stride("long", "Long.MIN_VALUE + 400", -5, ("{j} != {end}", "{j} > {end}")),
)

FUNCTIONS = (
    Function(
        "if (n > {l}) return n - {s};\nreturn {f}({f}(n + {s} + 1, m), m);",
        ("{r} == (n > {l} ? n - {s} : {l} + 1 - {s})", "{r} == {l} + 1 - {s}", "{r} >= n - {s}"),
    ),
    Function(
        "if (n > {l}) return n - {s};\nreturn {f}({f}(n + {s} + 2, m), m);",
        ("n > {l} || {r} <= {l} + 2 - {s}", "n > {l} || {r} == {l} + 1 - {s}", "n <= {l} || {r} == n - {s}"),
    ),
    Function(
        "if (n <= 0) return 0;\nint below = {f}(n - 1, m);\nreturn below < {l} ? below + 1 : below;",
        ("{r} == Math.min(n, {l})", "{r} == n", "{r} == n || {r} == {l}"),
    ),
    Function(
        "if (n <= 0) return m;\nif (n == {l}) return {f}(n - 1, m);\nreturn {f}(n - 1, m) + {s};",
        ("{r} == m + {s} * n", "{r} == m + {s} * (n < {l} ? n : n - 1)", "{r} <= m + {s} * n"),
    ),
    Function(
        "if (n <= 1) return n;\nif (n == {l}) return 1;\nreturn {f}(n - 2, m);",
        ("{r} == n % 2", "{r} == 0 || {r} == 1", "n >= {l} || {r} == (n & 1)"),
    ),
    Function(
        "if (n <= 1) return n;\nint half = n / 2;\nreturn {f}(half, m) + {f}(n - half, m) + (n == {l} ? m : 0);",
        ("{r} == n", "m != 0 || {r} == n", "n >= {l} || {r} == n", "m < 0 || {r} >= n"),
    ),
    Function(
        "if (n == 0) return m;\nif (n > {l}) return {f}(n - 2, m + 1);\nreturn {f}(n - 1, m + 1);",
        ("{r} == n + m", "{r} <= n + m", "n > {l} || {r} == n + m"),
    ),
)
