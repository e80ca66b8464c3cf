//! Runs each target of the fuzzer on its seeds, and on a few mutants of them.

#[path = "../../../fuzz/src/targets/mod.rs"]
mod targets;

use beanproof_classes::{Jdk, compile_in};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{fs, thread};
use targets::{TARGETS, input_file};

const MUTANTS: usize = 100;
const PATIENCE: Duration = Duration::from_secs(120);

fn compile(scratch: &Path, source: PathBuf) -> PathBuf {
    compile_in(scratch, &Jdk::locate(None).unwrap(), &[source], &[], Instant::now() + PATIENCE).unwrap()
}

#[test]
fn seeds_are_accepted_and_mutants_cause_no_panic() {
    let (seeds, scratch) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz/seeds"), tempfile::tempdir().unwrap());
    let (classes, jar) = (compile(scratch.path(), seeds.join("Main.java")), scratch.path().join("main.jar"));
    let mut packing = Command::new(Jdk::locate(None).unwrap().tool("jar"));
    assert!(packing.arg("cf").arg(&jar).arg("Main.class").current_dir(&classes).status().unwrap().success());

    for (name, target) in TARGETS {
        let inputs = match name {
            "class" | "interpreter" => vec![fs::read(classes.join("Main.class")).unwrap()],
            "jar" => vec![fs::read(&jar).unwrap()],
            "wire" => vec![b"\0\0\0\x08D\x01\0\0\0\x01\0a".to_vec()],
            _ => fs::read_dir(seeds.join(name)).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap()).collect(),
        };
        for input in inputs {
            assert!(target(&input).is_some(), "{name} refuses a seed");
            let mut random = fastrand::Rng::with_seed(1);
            for _ in 0..MUTANTS {
                let mut mutant = input.clone();
                mutant[random.usize(..input.len())] ^= 1 << random.u8(..8);
                target(&mutant);
            }
        }
    }
}

/// javac and the JVM walk each way, so the interfaces get their parents after compiling, and only the interpreter runs.
#[test]
fn interfaces_with_a_trillion_ways_to_the_top() {
    const LEVELS: usize = 40;
    let mut source = "class Main { public static void main(String[] args) { new Leaf().x++; } }
        class Base { int x; } class Leaf extends Base implements L00 {} interface Lxx {} interface Rxx {}"
        .to_owned();
    let interfaces = (0..=LEVELS).flat_map(|level| ['L', 'R'].map(|side| (level, format!("{side}{level:02}"))));
    source.extend(interfaces.clone().map(|(_, name)| format!("interface {name} extends Lxx, Rxx {{}}")));
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("Main.java"), source).unwrap();
    let classes = compile(scratch.path(), scratch.path().join("Main.java"));
    let read = |name: &str| fs::read(classes.join(name).with_extension("class")).unwrap();

    let mut program = ["Main", "Base", "Leaf", "Lxx", "Rxx"].map(read).concat();
    for (level, name) in interfaces {
        let mut bytes = read(&name);
        while let Some(at) = bytes.windows(2).position(|part| part == b"xx").filter(|_| level < LEVELS) {
            bytes[at..][..2].copy_from_slice(format!("{:02}", level + 1).as_bytes());
        }
        program.extend(bytes);
    }
    let (sender, outcome) = mpsc::channel();
    thread::spawn(move || sender.send(targets::interpreter::run(&program)));
    assert_eq!(outcome.recv_timeout(PATIENCE), Ok(Some(())));
}
