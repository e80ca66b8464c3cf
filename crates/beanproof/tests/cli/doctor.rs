//! What helps to set beanproof up: `doctor`, completions, and the cache of a user without a home.

use crate::project::*;
use std::os::unix::fs::PermissionsExt;

#[test]
fn doctor_shows_what_it_found_and_the_remedy_for_the_rest() {
    let project = Project::new();
    project.run("doctor").assert_prints(0, &["ok JDK: OpenJDK", "ok solver: Z3 ", "a confined JVM has answered"]);
    project.run("doctor --java-home .").assert_prints(2, &["MISSING JDK", "JAVA_HOME", "ok solver"]);
    let with = |name, value| Outcome::of(project.command("doctor").env(name, value));
    with("BEANPROOF_Z3", project.script("z3", "exit 1")).assert_prints(2, &["MISSING solver", "pip install"]);
    with("BEANPROOF_CACHE", project.path("z3/below")).assert_prints(2, &["MISSING cache", "set BEANPROOF_CACHE"]);
    with("TMPDIR", project.path("absent")).assert_prints(2, &["MISSING confinement", "TMPDIR"]);
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        Project::new().run(&format!("completions {shell}")).assert_prints(0, &["witness", "doctor"]);
    }
}

#[test]
fn without_a_home_the_cache_is_a_folder_that_is_private() {
    let project = Project::new();
    project.write("a file", "").write("tmp/.keep", "");
    let mut doctor = project.command("doctor");
    doctor.env_remove("BEANPROOF_CACHE").env_remove("XDG_CACHE_HOME");
    doctor.env("HOME", project.path("a file")).env("TMPDIR", project.path("tmp"));
    let outcome = Outcome::of(&mut doctor);
    outcome.assert_prints(0, &["tmp/beanproof-cache-"]);
    let folder = outcome.stdout.split_once("cache: ").unwrap().1.trim_end();
    std::fs::set_permissions(folder, PermissionsExt::from_mode(0o777)).unwrap();
    Outcome::of(&mut doctor).assert_prints(2, &["MISSING cache"]);
}
