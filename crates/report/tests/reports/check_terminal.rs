//! The summary of `check` on a terminal.

use crate::runs::{against_baseline, hostile, ordinary, unknown, write_source};
use beanproof_contract::ReasonCode;
use beanproof_report::{CheckDocument, Count, Sources, render_check};

fn unstyled(document: &CheckDocument, sources: &Sources) -> String {
    let text = format!("m{}", render_check(document, sources));
    text.split('\u{1b}').map(|styled| styled.split_once('m').unwrap().1).collect()
}

#[test]
fn a_run_is_told_in_order_and_each_thing_once() {
    let folder = tempfile::tempdir().unwrap();
    let text = unstyled(&ordinary(), &write_source(folder.path()));
    let parts = [
        "java.lang.ArithmeticException: / by zero",
        "return rest / people;",
        "new Cart().share(41, 0);",
        "int 77  (the clock)",
        "app.Cart.share(app/Cart.java:9)",
        "app.Cart#split(int)",
        "lib.Gone",
        "app.Till#sum(int[]): the time limit ran out",
        "raise --timeout",
        "OpenJDK 17",
        "CartTest.java",
        "branches 3/6 (50.0%), lines 3/5 (60.0%)",
        "2 VIOLATION, 1 UNKNOWN, 2 SAFE (5 methods, 1.50 s)\n",
    ];
    assert!(parts.iter().all(|part| text.matches(part).count() == 1), "{text}");
    assert!(parts.map(|part| text.find(part)).is_sorted() && !text.contains("int 41"), "{text}");
}

#[test]
fn known_findings_are_only_counted() {
    let text = unstyled(&against_baseline(), &Sources::default());
    assert!(text.contains("AssertionError") && !text.contains("ArithmeticException"), "{text}");
    assert!(text.contains("1 new, 1 known to the baseline"), "{text}");
}

#[test]
fn thousands_of_unknown_methods_take_a_few_lines() {
    let mut document = ordinary();
    document.methods.extend((0..5000).map(|n| unknown(&format!("big.Class#m{n}()"), ReasonCode::Bounded, "size 3")));
    document.coverage.lines = Count { covered: 99_999, total: 100_000 };
    let text = unstyled(&document, &Sources::default());
    assert!(text.lines().count() < 50 && text.contains("4997 more") && text.contains("(99.9%)"), "{text}");
    assert!(text.find("[bounded]: 5000 methods").unwrap() < text.find("[timeout]: 1 method ").unwrap(), "{text}");
}

#[test]
fn the_programs_text_cannot_steer_the_terminal() {
    let text = render_check(&hostile(), &Sources::default());
    assert!(!text.contains("\u{1b}[2J") && !text.contains(['\0', '\r', '\u{9b}', '\u{202e}']), "{text:?}");
}

#[test]
fn a_file_outside_its_packages_folder_is_known_by_its_declaration() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Cart.java");
    for (package, is_shown) in [("app", true), ("other", false)] {
        std::fs::write(&path, format!("package {package};{}ninth();", "\n".repeat(8))).unwrap();
        assert_eq!(unstyled(&ordinary(), &Sources(vec![path.clone()])).contains("ninth();"), is_shown, "{package}");
    }
}
