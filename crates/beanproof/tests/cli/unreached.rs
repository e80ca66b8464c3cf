//! The assertions that a `SAFE` names as reached by no execution. The programs mark their lines with `// dead`.

use crate::project::*;
use serde_json::{Value, json};

const BY_PATHS_AND_BY_PROOF: [&str; 2] = ["--jobs 1", "--proofs-only"];

fn dead_lines(file: &str, source: &str) -> Vec<Value> {
    let dead = (1..).zip(source.lines()).filter(|(_, line)| line.ends_with("// dead"));
    dead.map(|(line, _)| json!({"file": file, "line": line})).collect()
}

/// Gives how the last run was shown.
#[track_caller]
fn assert_names_the_dead(body: &str, others: &str, options: &[&str]) -> Value {
    let (project, source) = (Project::new(), class("Main", body) + others);
    project.write("Main.java", &source);
    let mut proof = Value::Null;
    for options in options {
        let answer = project.verify(&format!("Main.java {options}")).assert_safe();
        assert_eq!(answer["unreached_assertions"], json!(dead_lines("Main.java", &source)), "with {options}");
        proof = answer["proof"]["by"].clone();
    }
    proof
}

#[test]
fn in_dead_branches() {
    let body = "int x = Verifier.nondetInt(), y = Verifier.nondetInt();
        assert x == x;
        if (x > 5 && x < 3) assert false; // dead
        if (x < y && y < x) assert x != 7; // dead
        if (x > 0 && y > 0 && (long) x * y < 0) assert false : x; // dead
        if (x == 123456 && y == x + 1) assert y > x;
        if (x < y && y < x) {
            assert // dead
                x != 7;
        }
        if (x > 9) {
            assert
                x != 7 || y == 1;
            Verifier.assume(false);
            assert x == 0; // dead
        }";
    assert_names_the_dead(body, "", &BY_PATHS_AND_BY_PROOF);
}

#[test]
fn in_code_that_never_runs() {
    let body = "Runnable unused = () -> { assert args == null; }; // dead
        Runnable used = () -> { assert args != null; };
        used.run();
        new Used().run(1);";
    let others = "interface Checks {
            default void run(int x) { assert x > 0; }
            default void skip(int x) { assert x > 0; } // dead
        }
        class Used implements Checks { void skip() { assert false; } } // dead
        class NeverLoaded { static int x; static { assert x == 0; } } // dead";
    assert_names_the_dead(body, others, &BY_PATHS_AND_BY_PROOF);
}

#[test]
fn a_line_is_named_only_if_nothing_on_it_is_reached() {
    let body = "int x = Verifier.nondetInt();
        if (x > 5 && x < 3) assert false; else assert x == x;
        if (x > 5 && x < 3) { assert x == 1; assert x == 2; } // dead
        try { new Twice(); } finally { assert x == x; }";
    let others = "class Twice { int x; { assert x == 0; }\nTwice() {}\nTwice(int unused) {} }";
    assert_names_the_dead(body, others, &["--property valid-assert", "--property valid-assert --proofs-only"]);
}

#[test]
fn an_assertion_that_fails_is_reached() {
    let body = "if (Verifier.nondetBoolean()) {
            assert false;
            assert args == null; // dead
        }";
    let options = ["--property no-runtime-exception", "--property no-runtime-exception --proofs-only"];
    assert_names_the_dead(body, "", &options);
}

#[test]
fn under_invariants_and_summaries() {
    let body = "int n = Verifier.nondetInt(), i = 0;
        for (; i < n; i++) {
            if (i == 1_000_000_000) assert n > i;
            if (i < 0) assert n == 3; // dead
        }
        if (i < 0) assert false; // dead
        Down.from(n);";
    let others = "class Down { static void from(int n) { if (n > 0) count(n, 0); }
        static void count(int n, int depth) {
            if (depth == 5000) assert n >= 0;
            if (n < 0) assert depth == 1; // dead
            if (n > 0) count(n - 1, depth + 1);
        } }";
    assert_eq!(assert_names_the_dead(body, others, &["--proofs-only", "--jobs 4", "--jobs 1"]), "invariants");
}

/// Only the third strategy proves this, and the invariants of the others let `state` be 1.
#[test]
fn a_failed_proof_leaves_no_trace() {
    let body = "int state = 0;
        while (Verifier.nondetBoolean()) {
            if (state == 1) assert args != null; // dead
            assert state != 500;
            state = state == 0 ? 400 : state == 400 ? 900 : state == 900 ? 0 : 500;
        }";
    assert_names_the_dead(body, "", &["--proofs-only", "--jobs 4"]);
}

#[test]
fn the_first_thread_goes_without_proofs() {
    let body = "int sum = 0;
        for (int i = 0; i < 6_000_000; i++) sum += i & 1;
        assert sum == sum;
        int n = Verifier.nondetInt();
        for (int i = 0; i < n; i++) {
            if (i == 1_000_000_000) assert n > i;
            if (i < 0) assert n == 3; // dead
        }";
    assert_names_the_dead(body, "", &["--jobs 2"]);
}

#[test]
fn libraries_are_left_out_and_compiled_inputs_are_not() {
    let library =
        "package lib;\npublic class Lib { public static void run() {}\nvoid f(int x) { assert x > 0; } } // dead";
    let project = Project::with_main("lib.Lib.run();");
    project.write("Lib.java", library).jdk_tool("javac -d out Lib.java").jdk_tool("jar cf lib.jar -C out .");
    let unreached = |arguments| project.verify(arguments).assert_safe()["unreached_assertions"].clone();
    assert_eq!(unreached("Main.java --class-path lib.jar"), json!([]));
    assert_eq!(unreached("Main.java lib.jar"), json!(dead_lines("lib/Lib.java", library)));
    project
        .run("verify Main.java lib.jar")
        .assert_prints(0, &["no execution reaches the assertions at: lib/Lib.java:3"]);
    assert!(!project.run("verify Main.java --class-path lib.jar").stdout.contains("no execution reaches"));
}
