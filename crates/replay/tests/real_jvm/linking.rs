//! Whether a program starts.

use crate::fixture::{PASSED, Program, jdks, message};
use beanproof_contract::Property::ValidAssert;
use beanproof_replay::{LinkFailure, Replay};
use std::fs;

#[track_caller]
fn start_failure(program: &Program, main_class: &str) -> String {
    match program.start(main_class).link(&[]) {
        Err(LinkFailure::Start(message)) => message,
        other => panic!("expected a failure to start, got {other:?}"),
    }
}

const HIERARCHY: &str = "
    class A {} class B extends A {} class Optional {}
    class Main { static void take(A a) {} public static void main(String[] args) { take(new B()); } }
    class Other { A convert(B b) { return b; } }
    class TakesOptional { public TakesOptional(Optional unused) {} }
    class ConvertsOptional { Exception convert(Missing e) { return e; } } class Missing extends Exception {}
    class Exits { static { System.exit(0); } }
    class Plain { public static void main(String[] args) {} }";

#[test]
fn verify_errors_come_in_the_words_of_the_jvm() {
    for mut program in Program::on_each_jdk(HIERARCHY) {
        assert_eq!(program.start("Main").link(&["Other".into()]), Ok(()));
        program.entries.splice(0..0, Program::compile(&program.jdk, "class B {}").entries);
        assert!(start_failure(&program, "Main").starts_with("java.lang.VerifyError: Bad type on operand stack"));
        assert!(matches!(program.replay("Main", &[], ValidAssert), Replay::Unavailable(why) if why.contains("Verify")));

        let mut jvm = program.start("Plain");
        let Err(LinkFailure::Later { class, message }) = jvm.link(&["A".into(), "Other".into()]) else { panic!() };
        assert_eq!(&*class, "Other");
        assert!(message.starts_with("java.lang.VerifyError: Bad return type"), "{message}");
        assert_eq!(jvm.replay(&[], ValidAssert), PASSED);
    }
}

#[test]
fn linking_initializes_nothing() {
    for program in Program::on_each_jdk(HIERARCHY) {
        assert_eq!(program.start("Plain").link(&["Exits".into(), "java/util/ArrayList".into()]), Ok(()));
    }
}

#[test]
fn missing_and_damaged_classes() {
    for mut program in Program::on_each_jdk(HIERARCHY) {
        let copy = tempfile::tempdir().unwrap();
        for class in ["Plain.class", "TakesOptional.class", "ConvertsOptional.class"] {
            fs::copy(program.entries[0].join(class), copy.path().join(class)).unwrap();
        }
        program.entries = vec![copy.path().into()];
        assert_eq!(start_failure(&program, "Main"), "java.lang.ClassNotFoundException: Main");
        let mut jvm = program.start("Plain");
        assert_eq!(jvm.link(&["TakesOptional".into()]), Ok(()), "only verification may need a class");
        let message = "java.lang.NoClassDefFoundError: Missing".into();
        let class = "ConvertsOptional";
        assert_eq!(jvm.link(&[class.into()]), Err(LinkFailure::Later { class: class.into(), message }));

        let file = copy.path().join("Plain.class");
        let mut bytes = fs::read(&file).unwrap();
        fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
        assert_eq!(start_failure(&program, "Plain"), "java.lang.ClassFormatError: Truncated class file");
        bytes[7] += 1;
        fs::write(&file, bytes).unwrap();
        assert!(start_failure(&program, "Plain").contains("compiled by a more recent version"));
    }
}

#[test]
fn main_methods_are_chosen_as_the_launcher_chooses() {
    let shapes = [
        ("Classic", "class # { public static void main(String... a) { @ } }"),
        ("NoMain", "class # {}"),
        ("Inherits", "class # extends Classic {}"),
        ("Initialized", "class # extends Classic { static { if (true) { @ } } }"),
        ("Instance", "class # { public void main(String[] a) { @ } }"),
        ("NoArguments", "class # { static void main() { @ } }"),
        ("Both", "class # extends NoArguments { void main(String[] a) { @ } }"),
        ("Private", "class # { private static void main(String[] a) { @ } }"),
        ("ReturnsInt", "class # { public static int main(String[] a) { @ } }"),
        ("FallsBack", "class # extends ReturnsInt { void main() { @ } }"),
        ("Abstract", "abstract class # { void main() { @ } }"),
        ("Hidden", "class # { private #() {} void main() { @ } }"),
        ("Static", "interface # { static void main(String[] a) { @ } }"),
        ("NotInherited", "class # implements Static {}"),
        ("Default", "interface # { default void main() { @ } }"),
        ("FromDefault", "class # implements Default {}"),
    ];
    let expand =
        |(name, shape): (&str, &str)| shape.replace('@', r#"throw new AssertionError("ran #");"#).replace('#', name);
    for jdk in jdks() {
        let program = Program::compile(&jdk, &shapes.map(expand).concat());
        for (name, _) in shapes {
            let launcher_said = String::from_utf8(program.run_unconfined(name, &[]).stderr).unwrap();
            let mut jvm = program.start(name);
            match jvm.link(&[]) {
                Ok(()) => assert!(launcher_said.contains(&message(jvm.replay(&[], ValidAssert))), "{name}"),
                Err(LinkFailure::Start(_)) => assert!(launcher_said.starts_with("Error"), "{name}: {launcher_said}"),
                Err(other) => panic!("{name}: {other:?}"),
            }
        }
        assert_eq!(start_failure(&program, "NoMain"), "Main method not found in class NoMain");
    }
}
