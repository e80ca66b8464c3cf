//! The kinds of input, and the choice of main class and property.

use crate::project::*;

#[test]
fn classes_in_a_folder_in_a_jar_and_alone() {
    let project = Project::new();
    project.write("Main.java", format!("package app.core;\n{}", plain_class("Main", "assert args.length == 1;")));
    project.jdk_tool("javac -d out Main.java").jdk_tool("jar cf App.JAR -C out .");
    for input in ["out", "App.JAR", "out/app/core/Main.class"] {
        let answer = project.verify(input).assert_violation();
        assert_eq!(answer["violation"]["location"]["file"], "app/core/Main.java", "{input}");
    }
}

#[test]
fn sources_beside_classes_and_with_a_library() {
    let project = Project::new();
    project.write("Limit.java", "public class Limit { public static int get() { return 3; } }");
    project.jdk_tool("javac -d both Limit.java").jdk_tool("jar cf limit.jar -C both .");
    project.write("both/Main.java", class("Main", "assert Limit.get() == 3;"));
    project.verify("both").assert_safe();
    project.verify("both/Main.java --class-path limit.jar").assert_safe();
    project.verify("both/Main.java").assert_unknown("no_trace", "cannot find symbol");
}

#[test]
fn a_source_wins_over_its_stale_class() {
    let project = Project::new();
    project.write("Main.java", plain_class("Main", "")).jdk_tool("javac Main.java");
    project.write("Main.java", plain_class("Main", "assert false;"));
    project.verify(".").assert_violation();
}

#[test]
fn an_untidy_folder_is_read_like_a_tidy_one() {
    let project = Project::new();
    project.write("Main.JAVA", class("Main", "int x = \"one\";").replace('\n', "\r\n")).write("._Main.java", "\0");
    for (link, target) in [("LICENSE.txt", "absent"), (".#Main.java", "absent"), ("again", ".")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    project.verify(".").assert_unknown("no_trace", "Main.java:4: error: incompatible types");
    std::os::unix::fs::symlink("absent", project.path("Gone.java")).unwrap();
    project.verify(".").assert_wrong_call("Gone.java");
}

#[test]
fn files_as_people_save_them_give_the_clean_result_in_any_locale() {
    const FOLDER: &str = "./Aufgäben 題 1/";
    let body = "int größe = Verifier.nondetInt(); // Дасе ✅\nassert größe != \"é😀\".hashCode();";
    let task = "\u{feff}# Größe\nformat_version: '2.0'\ninput_files: ./my sourcés/\nproperties:\n\
                - property_file: ./é a.prp\n  expected_verdict: false\n";
    let project = Project::new();
    for (name, text) in [
        ("my sourcés/Main.java", class("Main", body)),
        ("é a.prp", format!("\u{feff}{VALID_ASSERT}")),
        ("é t.yml", task.into()),
    ] {
        project.write(&format!("{FOLDER}{name}"), text.replace('\n', "\r\n"));
    }
    let run = |line, paths: &[&str]| {
        let mut command = project.command(line);
        command.env("LANG", "C").env("LC_ALL", "C").env("BEANPROOF_CACHE", project.path("caché"));
        Outcome::of(command.args(paths.iter().map(|path| format!("{FOLDER}{path}"))))
    };
    for outcome in [run("verify --json", &["é t.yml"]), run("verify --json --property", &["é a.prp", "my sourcés//"])]
    {
        let violation = &outcome.assert_violation()["violation"];
        assert_eq!(violation["inputs"][0]["java"], (0xe9 * 31 * 31 + 0xd83d * 31 + 0xde00).to_string());
        assert_eq!(violation["location"], serde_json::json!({"file": "Main.java", "line": 5}));
    }
    run("check", &["my sourcés/"]).assert_prints(1, &["5 | assert größe != \"é😀\".hashCode();"]);
    run("bench --out out.jsonl", &[""]).assert_prints(0, &["Score: 1 of 1"]);
}

#[test]
fn the_choice_of_main_class() {
    let project = Project::new();
    project
        .write("Good.java", class("Good", HOLDS))
        .write("p/Bad.java", format!("package p;{}", class("Bad", OVERFLOWS)));
    project.verify(".").assert_wrong_call("--main:\n  Good\n  p.Bad");
    project.verify("Good.java").assert_safe();
    project.verify(". --main p.Bad").assert_violation();
    project.write("q/Main.java", format!("package q;{}", class("Main", HOLDS)));
    project.verify(".").assert_safe();
}

#[test]
fn properties_by_name_and_by_file() {
    let project = Project::with_main(DIVIDES_BY_ZERO);
    project.write("a.prp", VALID_ASSERT).write("b.prp", NO_RUNTIME_EXCEPTION.replace('\n', "\r\n"));
    for holds in ["valid-assert", "a.prp"] {
        project.verify(&format!("Main.java --property {holds}")).assert_safe();
    }
    for fails in ["Main.java", "Main.java --property no-runtime-exception", "Main.java --property b.prp"] {
        assert_eq!(project.verify(fails).assert_violation()["violation"]["inputs"][0]["java"], "7");
    }
}

#[test]
fn another_property_is_unknown() {
    let project = Project::with_main(HOLDS);
    project.write("other.prp", NO_DEADLOCK);
    project.verify("Main.java --property other.prp").assert_unknown("unsupported_property", "deadlock");
    project.write("other.prp", "\r\n");
    project.verify("Main.java --property other.prp").assert_unknown("unsupported_property", "file is empty");
}

#[test]
fn a_task_gives_its_properties_but_not_its_verdict() {
    let project = Project::with_main(DIVIDES_BY_ZERO);
    let task = "format_version: '2.0'\ninput_files: ../Main.java\nproperties:\n\
                - property_file: a.prp\n  expected_verdict: false\n";
    project.write("tasks/a.prp", VALID_ASSERT).write("tasks/t_false.yml", task.replace('\n', "\r\n"));
    project.verify("tasks/t_false.yml").assert_safe();
    project.verify("tasks/t_false.yml --property no-runtime-exception").assert_violation();
    project.write("tasks/b.prp", NO_DEADLOCK).write("tasks/two.yml", format!("{task}- property_file: b.prp\n"));
    project.verify("tasks/two.yml").assert_unknown("unsupported_property", "deadlock");
}

#[test]
fn the_programs_own_verifier_is_ignored() {
    let project = Project::with_main(OVERFLOWS);
    let own =
        "package org.sosy_lab.sv_benchmarks;\npublic class Verifier { public static int nondetInt() { return 0; } }";
    project.write("org/sosy_lab/sv_benchmarks/Verifier.java", own);
    project.verify(".").assert_violation();
    project.jdk_tool("javac -d out Main.java org/sosy_lab/sv_benchmarks/Verifier.java");
    project.verify("out").assert_violation();
}

#[test]
fn the_examples_get_the_verdicts_that_they_describe() {
    let verify = |name| {
        let example = repository(&format!("examples/{name}.java"));
        Outcome::of(Project::new().command("verify --json").arg(example))
    };
    verify("Midpoint").assert_violation();
    verify("MidpointFixed").assert_safe();
    assert_eq!(verify("Buckets").assert_violation()["violation"]["property"], "no-runtime-exception");
}
