//! A program that never starts is `UNKNOWN` with `no_trace`, and the message names the cause.

use crate::project::*;

#[test]
fn sources_that_do_not_compile() {
    Project::with_main("int x = \"one\";").verify("Main.java").assert_unknown("no_trace", "incompatible types");
}

#[test]
fn no_main_class() {
    let project = Project::new();
    project.write("Library.java", "class Library {}");
    project.verify("Library.java").assert_unknown("no_trace", "no class with a main method");
}

#[test]
fn a_named_main_class_that_is_missing() {
    Project::with_main(HOLDS).verify("Main.java --main Absent").assert_unknown("no_trace", "Absent");
}

#[test]
fn no_main_method() {
    let project = Project::new();
    project.write("Main.java", "public class Main { public static void main(int other) {} }");
    project.verify("Main.java").assert_unknown("no_trace", "Main method not found");
}

#[test]
fn a_class_too_new_for_the_jdk() {
    let project = Project::new();
    project.write("Main.java", plain_class("Main", "")).write("Other.java", plain_class("Other", ""));
    project.jdk_tool("javac -d out Main.java Other.java").edit("out/Main.class", |bytes| bytes[7] = 120);
    project.verify("out").assert_unknown("no_trace", "UnsupportedClassVersionError");
}

#[test]
fn a_class_outside_its_package_folder() {
    let project = Project::new();
    project.write("Main.java", format!("package app;{}", plain_class("Main", ""))).jdk_tool("javac Main.java");
    project.verify("Main.class").assert_unknown("no_trace", "app/Main.class");
    project.jdk_tool("jar cf flat.jar Main.class").verify("flat.jar").assert_unknown("no_trace", "wrong name");
}

#[test]
fn a_verify_error() {
    let project = Project::new();
    let main = plain_class("Main", "A a = new B(); a.run();");
    project.write("Main.java", format!("{main} class A {{ void run() {{}} }} class B extends A {{}}"));
    project.write("B.java", "class B {}").jdk_tool("javac -d out Main.java").jdk_tool("javac -d out B.java");
    project.verify("out").assert_unknown("no_trace", "VerifyError");
}

#[test]
fn an_initializer_that_always_throws() {
    let project = Project::new();
    let main = "public class Main { static int[] a = new int[-1]; public static void main(String[] args) {} }";
    project.write("Main.java", main).verify("Main.java").assert_unknown("no_trace", "NegativeArraySizeException");
}
