//! Class files that parse, but that a JVM refuses.

use crate::project::*;
use beanproof_classes::{Jdk, write_verifier_classes};
use serde_json::Value;
use std::process::Command;

const MUTANTS: usize = 30;

/// Prints the folders among its arguments whose `Main` the JVM links. It runs none of their code.
const LINK_EACH: &str = r#"class LinkEach { public static void main(String[] folders) throws Exception {
    for (String folder : folders) try {
        var path = new java.net.URL[] {new java.io.File(folder).toURI().toURL()};
        Class.forName("Main", false, new java.net.URLClassLoader(path)).getMethods();
        System.out.println(folder);
    } catch (LinkageError refused) {}
} }"#;

fn position(bytes: &[u8], part: &[u8]) -> usize {
    bytes.windows(part.len()).position(|window| window == part).unwrap()
}

fn compiled(source: &str) -> Project {
    let project = Project::new();
    write_verifier_classes(&project.path("verifier")).unwrap();
    project.write("Main.java", source).jdk_tool("javac -g:none -cp verifier -d out Main.java");
    project
}

#[track_caller]
fn assert_refused(answer: &Value) {
    let reasons = answer["reasons"].as_array().unwrap();
    assert!(reasons.iter().all(|reason| reason["code"] != "internal_error"), "{answer:#}");
    assert!(["no_trace", "linkage"].contains(&reasons[0]["code"].as_str().unwrap()), "{answer:#}");
}

#[test]
fn what_the_jvm_refuses_is_unknown_for_that_reason() {
    let project = compiled(include_str!("../../../../fuzz/seeds/Main.java"));
    project.verify("out").assert_safe();
    let (original, mut random) = (std::fs::read(project.path("out/Main.class")).unwrap(), fastrand::Rng::with_seed(7));
    // iconst_3; iand; istore_1
    let main = position(&original, b"\x06\x7E\x3C");
    let folders: Vec<_> = (0..MUTANTS).map(|number| format!("mutant{number}")).collect();
    for folder in &folders {
        let mut mutant = original.clone();
        // The neighbour of an opcode is mostly the same operation on another type.
        mutant[main + random.usize(..160)] ^= random.u8(1..4);
        project.write(&format!("{folder}/Main.class"), mutant);
    }
    let mut java = Command::new(Jdk::locate(None).unwrap().java());
    java.arg(project.write("LinkEach.java", LINK_EACH).path("LinkEach.java")).args(&folders);
    let linked = Outcome::of(java.current_dir(project.path("")));
    assert_eq!(linked.status, Some(0), "{linked:?}");

    let refused: Vec<_> = folders.iter().filter(|folder| linked.stdout.lines().all(|line| line != *folder)).collect();
    assert!(refused.len() > MUTANTS / 2, "{linked:?}");
    for folder in refused {
        let outcome = project.verify(folder);
        assert_eq!(outcome.status, Some(3), "{folder}: {outcome:?}");
        assert_refused(&serde_json::from_str(&outcome.stdout).unwrap());
    }
}

/// The field of the one class lies where the other has a field of another type.
#[test]
fn an_object_of_the_wrong_class_in_a_later_class() {
    let others = "class Aa { double d = org.sosy_lab.sv_benchmarks.Verifier.nondetDouble(); } class Bb { int i; }
        class Late { static int f(Aa a, Bb b, int x) { return b.i & x; } }";
    let project = compiled(&(class("Main", "Late.f(new Aa(), new Bb(), Verifier.nondetInt());") + others));
    project.edit("out/Late.class", |bytes| {
        // aload_1; getfield
        let load = position(bytes, b"\x2B\xB4");
        bytes[load] -= 1;
    });
    assert_refused(&project.verify("out").assert_unknown("linkage", "VerifyError"));
}

#[test]
fn a_class_that_extends_itself() {
    let project =
        compiled(&(plain_class("Main", "new Aa();") + "class Aa extends Bb {} class Bb extends Cc {} class Cc {}"));
    project.edit("out/Bb.class", |bytes| {
        let name = position(bytes, b"\0\x02Cc") + 2;
        bytes[name..][..2].copy_from_slice(b"Aa");
    });
    assert_refused(&project.verify("out").assert_unknown("linkage", "ClassCircularityError"));
}

/// The JVM links such a class, and throws a `BootstrapMethodError` at the call site.
#[test]
fn a_call_site_that_does_not_fit_its_target() {
    let body = "long first = Verifier.nondetLong(); double second = 0;
        try { java.util.function.DoubleSupplier sum = () -> first + second; sum.getAsDouble(); }
        catch (BootstrapMethodError refused) { assert false; }";
    let project = compiled(&class("Main", body));
    project.edit("out/Main.class", |bytes| {
        let captured = position(bytes, b"(JD)Ljava") + 1;
        bytes[captured..][..2].copy_from_slice(b"DJ");
        // lload_1; dload_3; invokedynamic
        let loads = position(bytes, b"\x1F\x29\xBA");
        bytes.swap(loads, loads + 1);
    });
    assert_refused(&project.verify("out").assert_unknown("linkage", "BootstrapMethodError"));
}
