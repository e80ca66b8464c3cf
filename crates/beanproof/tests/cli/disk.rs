//! A disk that is full, and the kinds of file that a result can go to.

use crate::project::*;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{fs, io, thread};

const LIBRARY: &str = "public class Library { public static int share(int a, int b) { return a / b; } }";

/// Stands in for a full disk, which not every user can make.
fn with_largest_file(command: &mut Command, bytes: u64) -> &mut Command {
    let limit = libc::rlimit { rlim_cur: bytes, rlim_max: bytes };
    // SAFETY: the closure makes one system call, which is safe between `fork` and `exec`.
    unsafe {
        command.pre_exec(move || match libc::setrlimit(libc::RLIMIT_FSIZE, &limit) {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        })
    }
}

/// The line of a quick command that writes a result to the file that follows it, with exit status 1.
fn merge_into(project: &Project) -> &'static str {
    project.write("Library.java", LIBRARY).run("check Library.java --shard 1/1 --stats shard.json");
    "check --merge shard.json --stats"
}

#[test]
fn a_full_cache_is_no_compile_error_and_keeps_nothing() {
    let project = Project::with_main(&format!("assert \"{}\".isEmpty();", "x".repeat(60_000)));
    // The first stops our own writing, and the second javac's.
    for bytes in [10, 30_000] {
        let mut command = project.command("verify Main.java");
        let outcome = Outcome::of(with_largest_file(command.env("BEANPROOF_CACHE", project.path("cache")), bytes));
        outcome.assert_wrong_call("File too large");
        outcome.assert_wrong_call("BEANPROOF_CACHE");
        assert_eq!(project.path("cache/compiled").read_dir().unwrap().count(), 0);
    }
}

/// Unlike a limit on each file, this also keeps javac from saying what is wrong.
#[test]
fn a_cache_that_fills_up_at_any_point_is_named() {
    let project = Project::new();
    project.write("Main.java", plain_class("Main", "assert false;")).write("small/.keep", "");
    let on_small_disk = |pages: u32, line: &str| {
        let script = format!("mount -t tmpfs -o nr_blocks={pages} none small && exec \"$@\"");
        let mut command = Command::new("unshare");
        command.args(["-Urm", "sh", "-c", &script, "sh", env!("CARGO_BIN_EXE_beanproof")]).args(line.split(' '));
        Outcome::of(command.current_dir(project.path("")).env("BEANPROOF_CACHE", "small"))
    };
    if on_small_disk(1, "--version").status != Some(0) {
        return eprintln!("skipped: this user cannot mount a file system in a namespace");
    }
    let mut outcomes = (1..50).map(|pages| on_small_disk(pages, "verify --json Main.java"));
    let is_full = |outcome: &Outcome| outcome.status == Some(2) && outcome.stderr.contains("No space left on device");
    outcomes.find(|outcome| !is_full(outcome)).unwrap().assert_violation();
}

#[test]
fn a_result_that_does_not_fit_leaves_the_old_one() {
    let project = Project::new();
    let line = merge_into(&project);
    project.write("out/old.json", "old");
    for file in ["out/old.json", "out/new.json"] {
        let outcome = Outcome::of(with_largest_file(&mut project.command(&format!("{line} {file}")), 100));
        assert!(outcome.status == Some(2) && outcome.stderr.contains(&format!("cannot write {file}")), "{outcome:#?}");
    }
    assert_eq!((project.read("out/old.json"), project.path("out").read_dir().unwrap().count()), ("old".into(), 1));
}

#[test]
fn a_line_of_bench_that_does_not_fit_is_taken_back() {
    let project = crate::bench::benchmark();
    let outcome = Outcome::of(with_largest_file(&mut project.command("bench set --out out.jsonl"), 50));
    assert!(outcome.status == Some(2) && outcome.stderr.contains("cannot write out.jsonl"), "{outcome:#?}");
    assert_eq!(project.read("out.jsonl"), "");
}

#[test]
fn links_permissions_and_streams_are_respected() {
    let project = Project::new();
    let line = merge_into(&project);
    let write = |file: &str| project.run(&format!("{line} {file}")).assert_prints(1, &[]);
    write("plain.json");
    let result = project.read("plain.json");

    project.write("out/private.json", "old").write("first.json", "old");
    fs::set_permissions(project.path("out/private.json"), fs::Permissions::from_mode(0o640)).unwrap();
    fs::hard_link(project.path("first.json"), project.path("second.json")).unwrap();
    symlink("private.json", project.path("out/link")).unwrap();
    symlink("later.json", project.path("out/dangling")).unwrap();
    for (named, real) in
        [("out/link", "out/private.json"), ("out/dangling", "out/later.json"), ("first.json", "second.json")]
    {
        write(named);
        assert_eq!(project.read(real), result, "{named}");
    }
    let mode = |file| project.path(file).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("out/private.json"), mode("plain.json")], [0o640, mode("Library.java")]);

    assert!(Command::new("mkfifo").arg(project.path("fifo")).status().unwrap().success());
    thread::scope(|scope| {
        let reader = scope.spawn(|| project.read("fifo"));
        write("fifo");
        assert_eq!(reader.join().unwrap(), result);
    });
    let log = fs::File::create(project.path("log")).unwrap();
    Outcome::of(project.command(&format!("{line} /dev/stdout --json")).stdout(log));
    assert_eq!(project.read("log"), result.repeat(2));
}

#[test]
fn verify_writes_whole_files_and_through_links() {
    let project = Project::with_main(OVERFLOWS);
    symlink("real.graphml", project.path("link.graphml")).unwrap();
    project.verify("Main.java --witness link.graphml").assert_violation();
    assert!(project.read("real.graphml").contains("2147483647"));

    let mut command = project.command("verify Main.java --witness link.graphml --stats stats.json");
    Outcome::of(with_largest_file(&mut command, 100)).assert_wrong_call("cannot write stats.json");
    assert!(!project.path("stats.json").exists() && !project.path("real.graphml").exists());
}
