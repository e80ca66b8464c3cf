//! Runs the examples of each page in order, in one folder. A block that no rule here covers fails the test.

use super::page::{Block, Page};
use super::shell::{STAND_INS, Shell};
use crate::project::*;
use serde_json::Value;

#[test]
fn each_example_runs_and_prints_what_is_shown() {
    for page in Page::all() {
        println!("{}", page.path);
        let (shell, mut printed) = (Shell::new(), String::new());
        for Block { language, text } in &page.blocks {
            match (&*page.path, &**language) {
                (_, "sh") if text.contains("[OPTIONS]") => assert_is_usage(text),
                (_, "sh") => printed += &shell.run(text),
                ("docs/install.md", "text") => assert_doctor_prints(text),
                // A diagram. `references.rs` compares the table below it with Cargo's graph.
                ("docs/architecture.md", "text") => {}
                (_, "text") => assert!(untimed(&printed).contains(&untimed(text)), "no\n{text}\nin\n{printed}"),
                ("README.md", "java") => _ = Project::with_main(text).verify("Main.java").assert_violation(),
                ("docs/architecture.md", "rust" | "java") => assert_is_quoted(&page, text),
                ("docs/verify.md", "json") => assert_verify_answers(text),
                ("docs/replay.md", "json") => {
                    shell.0.write("shown.json", text);
                    shell.run("beanproof replay shown.json examples/Midpoint.java");
                }
                ("docs/builds.md", "yaml") => run_workflow(&shell, text),
                // Only Gradle can read these, and it is not installed.
                ("docs/builds.md", "kotlin" | "groovy") => {}
                _ => panic!("nothing checks this `{language}` block of {}:\n{text}", page.path),
            }
        }
        // In a table, a call with arguments is an example too.
        let spans = page.rows.iter().flatten().flatten();
        for call in spans.filter(|span| span.starts_with("beanproof ") && span.split(' ').count() > 2) {
            shell.run(&for_each_shard(call));
        }
    }
}

#[test]
fn each_stand_in_is_needed() {
    let blocks: String = Page::all().into_iter().flat_map(|page| page.blocks).map(|block| block.text).collect();
    for stand_in in STAND_INS {
        assert!(blocks.contains(stand_in.command), "no example calls {} ({})", stand_in.command, stand_in.reason);
    }
}

/// Masks each number of seconds.
fn untimed(text: &str) -> String {
    let mut words: Vec<_> = text.split(' ').collect();
    for next in 1..words.len() {
        if words[next].split(|c: char| !c.is_alphabetic()).next() == Some("s") && words[next - 1].parse::<f64>().is_ok()
        {
            words[next - 1] = "_";
        }
    }
    words.join(" ")
}

/// The manual shows the first of eight shards, and the merge needs them all.
fn for_each_shard(call: &str) -> String {
    if !call.contains("--shard 1/8") {
        return call.into();
    }
    let call = call.replace("--shard 1/", "--shard $shard/").replace("shard-1.", "shard-$shard.");
    format!("for shard in 1 2 3 4 5 6 7 8; do {call}; done")
}

fn assert_is_usage(synopsis: &str) {
    let command = synopsis.split(' ').nth(1).unwrap();
    let help = Project::new().run(&format!("{command} --help")).stdout.replace(['<', '>'], "");
    assert!(help.contains(&format!("Usage: {synopsis}")), "{help}");
}

/// The page shows a machine without Z3. Versions and paths of what was found are that machine's.
fn assert_doctor_prints(shown: &str) {
    let project = Project::new();
    let jdk = beanproof_classes::Jdk::locate(None).unwrap();
    let mut doctor = project.command("doctor");
    let outcome = Outcome::of(doctor.env_remove("BEANPROOF_Z3").env("PATH", "").env("JAVA_HOME", jdk.home()));
    let portable = |text: &str| -> Vec<String> {
        let without_place = |line: &str| line.split('/').next().unwrap().replace(|c: char| !c.is_alphabetic(), "");
        text.lines().map(|line| if line.starts_with("ok") { without_place(line) } else { line.into() }).collect()
    };
    assert_eq!(portable(&outcome.stdout), portable(shown));
}

/// An excerpt must stand in a file that the page names, which the build compiles.
fn assert_is_quoted(page: &Page, excerpt: &str) {
    let unspaced = |text: &str| text.split_whitespace().collect::<String>();
    let mut files = page.spans.iter().filter_map(|span| std::fs::read_to_string(repository("crates").join(span)).ok());
    assert!(files.any(|source| unspaced(&source).contains(&unspaced(excerpt))), "no named file has:\n{excerpt}");
}

fn assert_verify_answers(shown: &str) {
    let project = Project::with_main("\n\nint x = Verifier.nondetInt();\n\n\nassert x + 1 > x;");
    let real = project.verify("Main.java --jobs 1").assert_violation();
    let mut shown: Value = serde_json::from_str(shown).unwrap();
    // These name the JDK.
    shown["assumptions"] = real["assumptions"].clone();
    assert!(is_part_of(&shown, &real), "{real:#}");
}

/// The real objects may have more fields.
fn is_part_of(shown: &Value, real: &Value) -> bool {
    match shown {
        Value::Object(fields) => {
            fields.iter().all(|(name, shown)| real.get(name).is_some_and(|real| is_part_of(shown, real)))
        }
        _ => shown == real,
    }
}

/// Runs the shell steps for each shard. The others are GitHub's actions, of which one uploads a file.
fn run_workflow(shell: &Shell, workflow: &str) {
    let workflow: Value = serde_saphyr::from_str(workflow).unwrap();
    let job = &workflow["jobs"]["check"];
    for shard in job["strategy"]["matrix"]["shard"].as_array().unwrap() {
        for step in job["steps"].as_array().unwrap() {
            if let Some(script) = step["run"].as_str() {
                let variables = step["env"].as_object().into_iter().flatten();
                let variables: String = variables.map(|(name, value)| format!("{name}='{value}'\n")).collect();
                shell.run(&(variables + &script.replace("${{ matrix.shard }}", &shard.to_string())));
            } else if let Some(file) = step["with"]["sarif_file"].as_str() {
                std::fs::remove_file(shell.0.path(file)).expect("an earlier step wrote it");
            }
        }
    }
}
