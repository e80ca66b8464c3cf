//! Wrong calls, broken set-ups and damaged files.

use crate::project::*;

#[test]
fn wrong_calls() {
    let project = Project::with_main(HOLDS);
    project.write("empty/notes.txt", "").write("broken.yml", "input_files: [");
    project.write("gone.yml", "format_version: 2.0\ninput_files: [absent/]");
    project.write("c.yml", "format_version: '2.0'\ninput_files: a.c\noptions:\n  language: C");
    for (arguments, cause) in [
        ("Absent.java", "cannot read Absent.java"),
        ("empty", "no .java or .class file in empty"),
        ("empty/notes.txt", "notes.txt is not a .java"),
        ("broken.yml", "broken.yml is not an SV-COMP task"),
        ("gone.yml", "in gone.yml: cannot read absent"),
        ("c.yml", "its language is C"),
        ("gone.yml Main.java", "must be the only input"),
        ("Main.java --class-path absent.jar", "absent.jar"),
        ("Main.java --property valid-asert", "valid-assert"),
        ("Main.java --timeout 0", "above 0"),
        ("Main.java --memory lots", "500M"),
        ("Main.java --stats absent/stats.json", "cannot write absent/stats.json"),
        ("Main.java --java-home empty", "Install a JDK"),
    ] {
        project.verify(arguments).assert_wrong_call(cause);
    }
}

#[test]
fn no_jdk() {
    let project = Project::with_main(HOLDS);
    Outcome::of(project.command("verify Main.java").env_remove("JAVA_HOME").env("PATH", project.path("")))
        .assert_wrong_call("--java-home");
}

#[test]
fn no_solver() {
    let project = Project::with_main(HOLDS);
    Outcome::of(project.command("verify Main.java").env("BEANPROOF_Z3", project.path("absent")))
        .assert_wrong_call("BEANPROOF_Z3");
}

#[test]
fn a_damaged_class_file_is_named_even_if_unused() {
    let project = Project::new();
    project.write("Main.java", plain_class("Main", "") + "class Unused {}").jdk_tool("javac -d out Main.java");
    project.edit("out/Unused.class", |bytes| bytes.truncate(bytes.len() / 2));
    for input in ["out", "out/Unused.class"] {
        project.verify(input).assert_unknown("no_trace", "Unused.class is damaged");
    }
    project.write("out/Main.class", "").verify("out").assert_unknown("no_trace", "Main.class is damaged");
}

#[test]
fn a_damaged_jar_is_named() {
    let project = Project::new();
    project.write("Main.java", plain_class("Main", "")).jdk_tool("javac Main.java").jdk_tool("jar cf a.jar Main.class");
    project.edit("a.jar", |bytes| bytes.truncate(bytes.len() / 2));
    for arguments in ["a.jar", "Main.java --class-path a.jar"] {
        project.verify(arguments).assert_unknown("no_trace", "a.jar is damaged");
    }
}
