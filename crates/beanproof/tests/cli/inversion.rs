//! A small sample of the generated tasks of `docs/inversion.md`.

use crate::project::*;
use std::process::Command;

#[test]
fn finds_arguments_for_the_results_of_jdk_methods() {
    let project = Project::new();
    let generate = crate::project::repository("benchmark/invert/generate");
    let generated = Outcome::of(Command::new(generate).arg(project.path("tasks")).args(["1", "30"]));
    generated.assert_prints(0, &["30 tasks"]);
    project.run("bench tasks --timeout 10 --jobs 1").assert_prints(0, &["30 correct, 0 wrong, 0 unknown"]);
}
