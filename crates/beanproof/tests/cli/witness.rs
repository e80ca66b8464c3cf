//! Witnesses: as `verify` writes them, and as `replay` reads ours and those of other tools.

use crate::project::*;
use serde_json::Value;

const FILES: [&str; 3] = ["w.graphml", "w.yml", "result.json"];

fn violation(project: &Project) -> Value {
    project.verify("Main.java --witness w.graphml --witness w.yml --stats result.json").assert_violation()
}

/// Each file must give back the inputs and the failure that `verify` found.
#[track_caller]
fn assert_round_trip(body: &str, inputs: usize) {
    let project = Project::with_main(body);
    let result = violation(&project);
    assert_eq!(result["violation"]["inputs"].as_array().unwrap().len(), inputs, "{result}");
    for file in FILES {
        let outcome = project.run(&format!("replay --json {file} Main.java"));
        assert_eq!(outcome.status, Some(0), "{file}: {outcome:?}");
        assert_eq!(serde_json::from_str::<Value>(&outcome.stdout).unwrap()["violation"], result["violation"], "{file}");
    }
}

#[test]
fn every_input_type_comes_through_intact() {
    let body = r#"Verifier.assume(Verifier.nondetBoolean() && Verifier.nondetByte() == -128 && Verifier.nondetChar() == '\'');
        Verifier.assume(Verifier.nondetShort() == -300 && Verifier.nondetInt() == Integer.MIN_VALUE);
        Verifier.assume(Verifier.nondetLong() == Long.MIN_VALUE && Float.isNaN(Verifier.nondetFloat()));
        Verifier.assume(Double.doubleToRawLongBits(Verifier.nondetDouble()) == Long.MIN_VALUE);
        long made = Verifier.nondetObject(Long.class, () -> Verifier.nondetLong());
        assert !Verifier.nondetString().equals(" \"'<&]]>;: #\0\\\n\ud800x\udc00é ") || made != 5;"#;
    assert_round_trip(body, 10);
}

#[test]
fn values_from_the_world_keep_their_place_among_the_others() {
    let body = r#"try { int first = Verifier.nondetInt();
        String line = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine();
        if ("<a\";\0".equals(line) && first == 3 && Verifier.nondetLong() == 4) first /= System.nanoTime() == 5 ? 0 : 1;
        } catch (java.io.IOException closed) {}"#;
    assert_round_trip(body, 6);
}

#[test]
fn a_failure_without_inputs_has_a_witness() {
    assert_round_trip("assert false;", 0);
}

#[test]
fn harmless_inputs_and_other_targets_are_rejected() {
    let project = Project::with_main(OVERFLOWS);
    violation(&project);
    for (file, target) in [("w.graphml", ">5<"), ("w.yml", "line: 5")] {
        let witness = project.read(file);
        let replay = |text: String| project.write(file, text).run(&format!("replay {file} Main.java"));
        replay(witness.replace("2147483647", "0")).assert_prints(1, &["REJECTED", "do not violate"]);
        replay(witness.replace(target, &target.replace('5', "9"))).assert_prints(1, &["REJECTED", "Main.java:9"]);
        replay(format!("\u{feff}{}\r\n", witness.replace('\n', "\r\n"))).assert_prints(0, &["CONFIRMED"]);
        project
            .run(&format!("replay {file} Main.java --property no-runtime-exception"))
            .assert_prints(1, &["REJECTED"]);
    }
}

#[test]
fn a_waypoint_is_at_the_closing_parenthesis_of_the_call_that_ran() {
    let line = "assert (args.length > 0 ? Verifier.nondetInt() : Verifier.nondetInt()) != 7;";
    let project = Project::with_main(line);
    violation(&project);
    let witness = project.read("w.yml");
    let columns: Vec<_> = witness.lines().filter_map(|line| line.trim().strip_prefix("column: ")).collect();
    assert_eq!(columns, [&(line.find("))").unwrap() + 1).to_string(), "1"], "{witness}");
}

fn automaton(edges: &[(u32, &str)]) -> String {
    let edge = |(number, (line, assumption)): (usize, &(u32, &str))| {
        format!(
            "<edge source='{number}' target='{}'><data key='originfile'>/else/where/Main.java</data>\
             <data key='startline'>{line}</data><data key='assumption'>{assumption}</data></edge>",
            number + 1
        )
    };
    format!(
        "<graphml><graph><node id='0'><data key='entry'>true</data></node>\
         <node id='{}'><data key='violation'>true</data></node>{}</graph></graphml>",
        edges.len(),
        edges.iter().enumerate().map(edge).collect::<String>()
    )
}

#[test]
fn the_source_gives_the_types_that_another_tool_leaves_out() {
    let project =
        Project::with_main("long x = Verifier.nondetLong();\nlong y = x + 1;\nassert y != Verifier.nondetChar();");
    let witness = automaton(&[(4, "x = 64;"), (5, "y = 65;"), (6, "true"), (6, "\\result = 65;")]);
    project.write("w.graphml", witness).run("replay w.graphml Main.java").assert_prints(0, &["CONFIRMED"]);
}

#[test]
fn a_malformed_witness_is_a_wrong_call() {
    let project = Project::with_main(OVERFLOWS);
    violation(&project);
    let (graphml, yaml) = (project.read("w.graphml"), project.read("w.yml"));
    let fork = automaton(&[(4, "x = 1")]).replace("</graph>", "<edge source='0' target='0'/></graph>");
    for (file, text, cause) in [
        ("w.graphml", "", "it is empty"),
        ("w.graphml", &graphml[..graphml.find("<edge").unwrap()], "it is cut off"),
        ("w.graphml", "{}", "not well-formed XML"),
        ("w.graphml", "<graphml/>", "no <graph>"),
        ("w.graphml", &graphml.replace("violation_witness", "correctness_witness"), "it is a correctness_witness"),
        ("w.graphml", &graphml.replace("G assert", "G !deadlock"), "does not check its property"),
        ("w.graphml", &graphml.replace("target=\"n2\"", "target=\"n0\""), "no violation node follows"),
        ("w.graphml", &graphml.replace("2147483647", "2147483648"), "at Main.java:4 does not fix a value of type int"),
        ("w.graphml", &fork, "it branches"),
        ("w.yml", &yaml[..yaml.rfind("- segment").unwrap()], "no target waypoint"),
        ("w.yml", "format_version: '2.0'", "not a list of witness entries"),
        ("w.yml", "- entry_type: invariant_set", "no violation_sequence"),
        ("w.yml", &yaml.replace("== 2147483647", "> 0"), "does not fix a value"),
    ] {
        project.write(file, text).run(&format!("replay {file} Main.java")).assert_wrong_call(cause);
    }
}

#[test]
fn only_a_violation_leaves_a_witness() {
    let project = Project::with_main(HOLDS);
    project.write("w.yml", "an earlier witness").verify("Main.java --witness w.yml").assert_safe();
    assert!(!project.path("w.yml").exists());
    project.verify("Main.java --witness w.txt").assert_wrong_call(".graphml or .yml");
    project.verify("Main.java --witness absent/w.yml").assert_wrong_call("cannot write absent/w.yml");
    project
        .write("task.yml", "kept")
        .verify("task.yml --witness ./task.yml")
        .assert_wrong_call("would replace the input");
    assert_eq!(project.read("task.yml"), "kept");
}
