//! What the JVM is asked without running the program.

use crate::fixture::{PASSED, Program, budget, string};
use beanproof_contract::Property::ValidAssert;
use beanproof_lang::{MathClass, MathFn};
use beanproof_replay::{LinkFailure, RealJvm};
use std::time::Duration;

const INTERNS: &str = "class Main { public static void main(String[] args) {
    String input = Verifier.nondetString();
    assert input.intern() == input;
} }";

fn is_pooled(jvm: &mut RealJvm, text: &str) -> bool {
    jvm.is_pooled(&text.encode_utf16().collect::<Vec<_>>()).unwrap()
}

#[test]
fn asking_about_the_pool_changes_neither_answers_nor_replays() {
    for program in Program::on_each_jdk(INTERNS) {
        let mut jvm = program.start("Main");
        for _ in 0..2 {
            for text in ["", "main", "UTF-8", "Main", "Main.java"] {
                assert!(is_pooled(&mut jvm, text), "{text}");
            }
            assert!(!is_pooled(&mut jvm, "no JVM pools this"));
            assert_eq!(jvm.is_pooled(&[0xd800, 0, 0xd800]), Ok(false));
        }
        assert_eq!(jvm.replay(&[string("no JVM pools this")], ValidAssert), PASSED);
        assert_ne!(jvm.replay(&[string("main")], ValidAssert), PASSED);
    }
}

#[test]
fn math_gives_the_bits_that_a_program_gets() {
    let classes = [MathClass::Math, MathClass::StrictMath];
    let samples = [[0.7391, -2.5], [41.17, 0.3], [-0.0, f64::INFINITY]];
    let mut calls = Vec::new();
    for (function, _) in MathFn::NAMED {
        calls.extend(classes.iter().flat_map(|&class| samples.iter().map(move |args| (class, function, args))));
    }
    let statements = calls.iter().map(|(class, function, args)| {
        let args: Vec<_> =
            args[..function.arity()].iter().map(|x| format!("d({}L)", x.to_bits().cast_signed())).collect();
        format!("print({class:?}.{}({}));", function.java_name(), args.join(","))
    });
    let source = format!(
        "class Main {{ static double d(long bits) {{ return Double.longBitsToDouble(bits); }}
         static void print(double x) {{ System.out.println(Double.doubleToRawLongBits(x)); }}
         public static void main(String[] args) {{ {} }} }}",
        statements.collect::<String>()
    );
    for program in Program::on_each_jdk(&source) {
        let printed = String::from_utf8(program.run_unconfined("Main", &[]).stdout).unwrap();
        let mut jvm = program.start("Main");
        let answers = calls.iter().map(|&(class, function, args)| {
            jvm.math(class, function, &args[..function.arity()]).unwrap().to_bits().cast_signed().to_string()
        });
        assert_eq!(answers.collect::<Vec<_>>(), printed.lines().collect::<Vec<_>>());
        assert!(jvm.math(MathClass::Math, MathFn::Pow, &[1.0]).is_err());
    }
}

#[test]
fn locale_and_charset_are_fixed() {
    for program in Program::on_each_jdk(INTERNS) {
        let mut jvm = program.start("Main");
        for (key, value) in [
            ("user.language", Some("en")),
            ("user.country", Some("US")),
            ("file.encoding", Some("UTF-8")),
            ("java.version", Some(program.jdk.version())),
            ("java.class.path", program.entries[0].to_str()),
            ("no.such.key", None),
            ("", None),
        ] {
            assert_eq!(jvm.system_property(key).unwrap().as_deref(), value, "{key}");
        }
    }
}

#[test]
fn a_spent_budget_is_no_evidence() {
    for program in Program::on_each_jdk(INTERNS) {
        let outcome = program.start_with("Main", budget(Duration::ZERO)).link(&[]);
        assert_eq!(outcome, Err(LinkFailure::Unavailable("the JVM ran out of time".into())));
    }
}
