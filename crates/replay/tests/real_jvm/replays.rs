//! What a replay feeds to the program, and what it reports.

use crate::fixture::{PASSED, Program, failure, message, string};
use beanproof_contract::Property::{NoRuntimeException, ValidAssert};
use beanproof_contract::{Location, StackFrame};
use beanproof_lang::JavaValue::{self, Int};
use beanproof_replay::{Failure, Replay};

#[test]
fn a_caught_assertion_comes_with_its_own_frames() {
    let source = r#"package a.b; class Main {
        static void check(int x) { assert x != 7 : "x is " + x; }
        public static void main(String[] args) {
            try { List.of(Verifier.nondetInt()).forEach(Main::check); } catch (AssertionError ignored) {}
        } }"#;
    let frame = |method: &str, line| StackFrame {
        method: format!("a.b.Main.{method}"),
        location: Location { file: "a/b/Main.java".into(), line },
    };
    let expected = Replay::Failed(Failure {
        exception: "java.lang.AssertionError".into(),
        message: Some("x is 7".into()),
        frames: vec![frame("check", 2), frame("main", 4)],
        inputs_used: 1,
    });
    for program in Program::on_each_jdk(source) {
        let mut jvm = program.start("a/b/Main");
        jvm.link(&[]).unwrap();
        assert_eq!(jvm.replay(&[Int(7), Int(8)], ValidAssert), expected);
        assert_eq!(jvm.replay(&[Int(6)], ValidAssert), PASSED);
        assert_eq!(jvm.replay(&[Int(7)], NoRuntimeException), PASSED);
        assert_eq!(jvm.replay(&[Int(7)], ValidAssert), expected);
    }
}

#[test]
fn inputs_arrive_exactly() {
    let source = r#"class Main { public static void main(String[] args) {
        String seen = Verifier.nondetBoolean() + " " + Verifier.nondetByte() + " " + (int) Verifier.nondetChar() + " "
            + Verifier.nondetShort() + " " + Verifier.nondetInt() + " " + Verifier.nondetLong() + " "
            + Verifier.nondetFloat() + " " + Long.toHexString(Double.doubleToRawLongBits(Verifier.nondetDouble()));
        String odd = Verifier.nondetString(), empty = Verifier.nondetString(), longer = Verifier.nondetString();
        assert false : seen + " " + Arrays.toString(odd.chars().toArray()) + " " + (empty == "") + " " + longer.length();
    } }"#;
    let inputs = [
        JavaValue::Boolean(true),
        JavaValue::Byte(-128),
        JavaValue::Char(0xffff),
        JavaValue::Short(-2),
        Int(i32::MIN),
        JavaValue::Long(i64::MIN),
        JavaValue::Float(-0.0),
        JavaValue::Double(f64::from_bits(0x7ff8_0000_0000_0123)),
        JavaValue::String(vec![0xdc00, 0, 0xd800]),
        string(""),
        JavaValue::String(vec![120; 300_000]),
    ];
    for program in Program::on_each_jdk(source) {
        assert_eq!(
            message(program.replay("Main", &inputs, ValidAssert)),
            "true -128 65535 -2 -2147483648 -9223372036854775808 -0.0 7ff8000000000123 [56320, 0, 55296] false 300000"
        );
    }
}

/// Each case is the body of a `main`, with the outcomes for `valid-assert` and for `no-runtime-exception`.
fn check(cases: &[(&str, &str, &str)]) {
    let class = |(index, (body, ..)): (usize, &(&str, _, _))| {
        format!("class Case{index} {{ public static void main(String[] args) throws Throwable {{ {body} }} }}\n")
    };
    let shared = "class Main { static int recurse() { return recurse() + 1; }
        static RuntimeException boom() { throw new IllegalStateException(\"boom\"); }
        static void join(Thread thread) throws Exception { thread.start(); thread.join(); } }";
    let source = cases.iter().enumerate().map(class).collect::<String>() + shared;
    for program in Program::on_each_jdk(&source) {
        for (index, &(body, assertions, exceptions)) in cases.iter().enumerate() {
            for (property, expected) in [(ValidAssert, assertions), (NoRuntimeException, exceptions)] {
                let outcome = match program.replay(&format!("Case{index}"), &[Int(1)], property) {
                    Replay::Passed { stack_overflow } => if stack_overflow { "overflow" } else { "passed" }.into(),
                    replay => {
                        let Failure { exception, message, .. } = failure(replay);
                        format!("{}: {}", exception.trim_start_matches("java.lang."), message.unwrap_or_default())
                    }
                };
                assert_eq!(outcome, expected, "{property:?} on {:?}: {body}", program.jdk);
            }
        }
    }
}

const BOOM: &str = "IllegalStateException: boom";

#[test]
fn what_violates_each_property() {
    check(&[
        ("assert false;", "AssertionError: ", "passed"),
        ("assert false : 1.5f;", "AssertionError: 1.5", "passed"),
        ("assert false\n : String.valueOf(\n2);", "AssertionError: 2", "passed"),
        ("throw new AssertionError(\"thrown\");", "AssertionError: thrown", "passed"),
        ("try { throw new AssertionError(); } catch (Error e) {}", "passed", "passed"),
        ("assert false : Main.boom();", "AssertionError: ", BOOM),
        (
            "class C { static int f() { assert false : 2; return 1; } } assert false : C.f();",
            "AssertionError: ",
            "passed",
        ),
        ("Main.boom();", "passed", BOOM),
        ("throw new IOException();", "passed", "passed"),
        ("class C { static Object o = Main.boom(); } new C();", "passed", "passed"),
        ("class C { static { assert false : 'c'; } } new C();", "AssertionError: c", "passed"),
        ("Main.recurse();", "overflow", "overflow"),
        (
            "try { assert false; } catch (Error e) { throw new IllegalStateException(e.getClass().getName()); }",
            "AssertionError: ",
            "IllegalStateException: java.lang.AssertionError",
        ),
        ("throw new RuntimeException() { public String getMessage() { throw Main.boom(); } };", "passed", "Case13$1: "),
    ]);
}

#[test]
fn how_a_run_ends() {
    check(&[
        ("Verifier.assume(false); assert false; Main.boom();", "passed", "passed"),
        ("try { Verifier.nondetLong(); } finally { assert false; }", "passed", "passed"),
        ("Verifier.nondetInt(); Verifier.nondetInt(); Main.boom();", "passed", "passed"),
        ("System.exit(3); Main.boom();", "passed", "passed"),
        ("Runtime.getRuntime().halt(134); Main.boom();", "passed", "passed"),
        ("Runtime.getRuntime().addShutdownHook(new Thread(Main::boom)); System.exit(0);", "passed", BOOM),
        ("Runtime.getRuntime().addShutdownHook(new Thread(() -> { assert false; }));", "AssertionError: ", "passed"),
    ]);
}

#[test]
fn threads_and_their_handlers() {
    check(&[
        ("new Thread(Main::boom).start();", "passed", BOOM),
        ("new Thread(() -> { try { assert false : 1L; } catch (Error e) {} }).start();", "AssertionError: 1", "passed"),
        ("new Thread(Main::recurse).start();", "overflow", "overflow"),
        ("Thread.setDefaultUncaughtExceptionHandler((t, e) -> {}); Main.boom();", "passed", BOOM),
        ("var t = new Thread(Main::boom); t.setUncaughtExceptionHandler((u, e) -> {}); Main.join(t);", "passed", BOOM),
        (
            "Main.join(new Thread(new ThreadGroup(\"g\") { public void uncaughtException(Thread t, Throwable e) {} },
                Main::boom));",
            "passed",
            BOOM,
        ),
        (
            "Thread.setDefaultUncaughtExceptionHandler((t, e) -> { assert false : e.getMessage(); }); Main.boom();",
            "AssertionError: boom",
            BOOM,
        ),
        (
            "Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(),
            new IllegalStateException());",
            "passed",
            "passed",
        ),
    ]);
}

#[test]
fn the_program_sees_a_normal_jvm() {
    check(&[
        (
            "assert false : Thread.currentThread().getName() + args.length + Thread.activeCount();",
            "AssertionError: main01",
            "passed",
        ),
        ("assert false : System.in.read();", "AssertionError: -1", "passed"),
        (
            "System.out.write(new byte[] {0, 0, 0, 1, 'E'}); System.out.close(); System.err.close(); System.in.close();
             Thread.currentThread().interrupt(); Verifier.nondetInt(); Main.boom();",
            "passed",
            BOOM,
        ),
        (
            "assert Main.class.getResource(\"Main.class\") != null;
             assert Thread.currentThread().getContextClassLoader().loadClass(\"Main\") == Main.class;
             assert !String.class.desiredAssertionStatus();
             assert String.format(\"%,.1f\", 1234.5).equals(\"1,234.5\") && \"\\u00e9\".getBytes().length == 2;
             new java.security.SecureRandom().nextInt(); java.time.ZonedDateTime.now(); new java.sql.Date(0);
             java.util.stream.IntStream.range(0, 99).parallel().sum(); System.gc(); Main.boom();",
            "passed",
            BOOM,
        ),
        (
            "class Late {} class Dive { void go() { try { go(); } catch (StackOverflowError e) { new Late(); } } }
             try { new Dive().go(); } catch (LinkageError e) {} Main.boom();",
            "passed",
            BOOM,
        ),
    ]);
}
