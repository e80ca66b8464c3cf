//! Compiling, its cache, and the `Verifier` that sources are compiled against.

use crate::project::{Project, default_jdk, java, jdks};
use beanproof_classes::{ClassPath, CompileError, Jdk, compile_in, write_verifier_classes};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, thread};

fn compile(project: &Project, jdk: &Jdk, sources: &[PathBuf], class_path: &[PathBuf]) -> Result<PathBuf, CompileError> {
    compile_in(&project.path("the cache"), jdk, sources, class_path, Instant::now() + Duration::from_secs(300))
}

/// Succeeds only if javac is not needed.
fn cached(project: &Project, sources: &[PathBuf], class_path: &[PathBuf]) -> Result<PathBuf, CompileError> {
    compile_in(&project.path("the cache"), &default_jdk(), sources, class_path, Instant::now())
}

const USES_VERIFIER: &str = r#"import org.sosy_lab.sv_benchmarks.*;
public class Main extends InputSource {
    public long nextBits(char type) { return type == 'F' ? 0x80000000L : -1; }
    public String nextString() { return "é"; }
    public void assumptionFailed() { System.out.print("pruned "); }
    public static void main(String[] args) {
        current = new Main();
        Verifier.assume(true);
        Verifier.assume(false);
        String s = Verifier.nondetString();
        System.out.print(Verifier.nondetFloat() + " " + (int) Verifier.nondetChar() + " " + Verifier.nondetDouble() + " "
            + (s != "é") + " " + (int) s.charAt(0) + " " + Verifier.nondetObject(Byte.class, Verifier::nondetByte));
    }
}"#;

#[test]
fn compiles_from_odd_paths_against_our_verifier() {
    for jdk in jdks() {
        let project = Project::new();
        let main = project.write("it's \"é\" #1 \\n\n$x/Main.java", USES_VERIFIER.replace('\n', "\r\n"));
        let sources = [
            main.clone(),
            main,
            project.write("common/Verifier.java", "// a; b\r\n/* c; */ package org.sosy_lab . sv_benchmarks; broken"),
            project
                .write("own/Verifier.java", "package own; // package org.sosy_lab.sv_benchmarks;\nclass Verifier {}"),
            project.write("module-info.java", "module app {}"),
        ];
        let classes = compile(&project, &jdk, &sources, &[]).unwrap();
        let path = ClassPath::new(jdk.clone(), Vec::new()).unwrap();
        assert_eq!(path.class_names(&classes).unwrap(), ["Main".into(), "own/Verifier".into()]);
        write_verifier_classes(&project.path("verifier")).unwrap();
        assert_eq!(java(&jdk, &[classes, project.path("verifier")], "Main"), "pruned -0.0 65535 NaN true 233 -1");
    }
}

#[test]
fn the_cache_goes_by_content_and_repairs_itself() {
    let (project, jdk) = (Project::new(), default_jdk());
    let library =
        |value| [project.javac(&jdk, 17, &[("Lib", &format!("class Lib {{ static final int N = {value}; }}"))])];
    let text = "class Main { public static void main(String[] args) { System.out.print(Lib.N); } }";
    let (sources, class_path) = ([project.write("a/Main.java", text)], library(1));
    let build = || compile(&project, &jdk, &sources, &class_path).unwrap();
    let race = || {
        let (first, second) = thread::scope(|scope| {
            let other = scope.spawn(build);
            (build(), other.join().unwrap())
        });
        assert_eq!(first, second);
        first
    };
    let classes = race();
    assert_eq!(cached(&project, &[project.write("moved/Main.java", text)], &class_path).unwrap(), classes);
    for changed in [project.write("a/Renamed.java", text), project.write("b/Main.java", format!("\n{text}"))] {
        assert!(matches!(cached(&project, &[changed], &class_path), Err(CompileError::Timeout)));
    }

    let archives = || {
        let files = walkdir::WalkDir::new(project.path("the cache/javac")).min_depth(2);
        files.into_iter().map(|file| file.unwrap().into_path()).collect::<Vec<_>>()
    };
    for archive in archives() {
        fs::remove_file(&archive).unwrap();
        fs::write(archive, "junk").unwrap();
    }
    fs::write(classes.join("Main.class"), "junk").unwrap();
    assert_eq!(java(&jdk, &[race()], "Main"), "1");
    assert!(!archives().is_empty() && archives().iter().all(|archive| archive.metadata().unwrap().len() > 4));
    fs::remove_file(classes.join("Main.class")).unwrap();
    assert_eq!(java(&jdk, &[build()], "Main"), "1");
    library(2);
    assert_eq!(java(&jdk, &[build()], "Main"), "2");
}

#[test]
fn no_damaged_entry_is_used() {
    let (project, jdk) = (Project::new(), default_jdk());
    let sources =
        ["one", "other"].map(|name| [project.write(&format!("{name}/A.java"), format!("class A {{ int {name}; }}"))]);
    let [entry, other] = sources.each_ref().map(|sources| compile(&project, &jdk, sources, &[]).unwrap().join("../"));
    let [entry, other] = [entry, other].map(|folder| folder.canonicalize().unwrap());
    let is_used = || cached(&project, &sources[0], &[]).is_ok();
    for name in ["classes/A.class", "digest"] {
        let (file, intact) = (entry.join(name), fs::read(entry.join(name)).unwrap());
        let mut flipped = intact.clone();
        flipped[intact.len() / 2] ^= 1;
        for damaged in [Vec::new(), intact[..intact.len() - 1].into(), flipped, fs::read(other.join(name)).unwrap()] {
            fs::write(&file, damaged).unwrap();
            assert!(!is_used(), "{name}");
        }
        fs::write(&file, intact).unwrap();
        assert!(is_used());
    }
    fs::remove_dir_all(&entry).unwrap();
    fs::rename(&other, &entry).unwrap();
    assert!(!is_used(), "the whole of another entry");
    fs::remove_dir_all(&entry).unwrap();
    std::os::unix::fs::symlink("absent", &entry).unwrap();
    assert_eq!(compile(&project, &jdk, &sources[0], &[]).unwrap(), entry.join("classes"));
}

#[test]
fn failures_are_told_apart() {
    let (project, jdk) = (Project::new(), default_jdk());
    // A source on the class path is not part of the key, so it must not be compiled.
    project.write("lib/Lib.java", "class Lib {}");
    let sources = [project.write("Main.java", "class Main {\n Lib field; }")];
    let error = compile(&project, &jdk, &sources, &[project.path("lib")]).unwrap_err();
    assert!(
        matches!(&error, CompileError::Rejected(words) if words.contains("Main.java:2: error: cannot find symbol")),
        "{error}"
    );

    let error = compile(&project, &jdk, &[project.path("Gone.java")], &[]).unwrap_err();
    assert!(matches!(&error, CompileError::Failed(cause) if cause.contains("Gone.java")), "{error}");
    let error = compile_in(&sources[0], &jdk, &sources, &[], Instant::now()).unwrap_err();
    assert!(matches!(&error, CompileError::Failed(cause) if cause.contains("BEANPROOF_CACHE")), "{error}");
}
