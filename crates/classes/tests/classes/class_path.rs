//! The class path finds and refuses what a real JVM does.

use crate::project::{Project, default_jdk, java, jdks};
use beanproof_classes::{ClassError, ClassPath, Origin, split_class_path, verifier_classes};
use std::path::PathBuf;

const MAIN: &str = r#"public class Main { public static void main(String[] args) { System.out.print("copy-0"); } }"#;
const MANIFEST: &str = "META-INF/MANIFEST.MF";

fn copy_number(bytes: &[u8]) -> usize {
    bytes.windows(5).position(|window| window == b"copy-").unwrap() + 5
}

#[test]
fn picks_the_copy_that_the_jvm_picks() {
    let (project, jdk) = (Project::new(), default_jdk());
    project.javac(&jdk, 8, &[("Main", MAIN)]);
    let copy = |number: u8| {
        let mut bytes = project.read("out/Main.class");
        let at = copy_number(&bytes);
        bytes[at] += number;
        bytes
    };
    let versioned = |name, manifest: &[u8]| {
        let [old, fitting, future] = [9, 11, 99].map(|release| format!("META-INF/versions/{release}/Main.class"));
        project.jar(
            name,
            &[
                (MANIFEST, manifest),
                ("Main.class", &copy(1)),
                (&old, &copy(2)),
                (&fitting, &copy(3)),
                (&future, &copy(4)),
            ],
        )
    };
    project.jar("my lib/b.jar", &[("Main.class", &copy(5))]);
    project.write("app/classes/Main.class", copy(6));
    let linking = |name, manifest: &str| project.jar(name, &[(MANIFEST, manifest.as_bytes())]);
    let cases = [
        (versioned("multi.jar", b"multi-release: TRUE\r\n"), 3),
        (versioned("single.jar", b"Manifest-Version: 1.0\n\nName: x\nMulti-Release: true\n"), 1),
        (linking("app/a.jar", "Class-Path: a.jar gone.jar ../my%20l\r\n ib/b.jar classes/\r\n"), 5),
        (linking("app/folder.jar", "Class-Path: classes/ a.jar\n"), 6),
        (linking("app/no-slash.jar", "Class-Path: classes\n"), 0),
        (linking("app/no-break.jar", "Class-Path: classes/"), 0),
        (project.path("missing"), 0),
    ];
    for (entry, expected) in cases {
        let entries = vec![entry, project.path("out")];
        assert_eq!(java(&jdk, &entries, "Main"), format!("copy-{expected}"), "{entries:?}");
        let path = ClassPath::new(jdk.clone(), entries).unwrap();
        assert!(path.program_bytes("Main").unwrap() == Some(copy(expected)), "{path:?}");
    }
    let path = ClassPath::new(jdk, Vec::new()).unwrap();
    assert_eq!(path.class_names(&project.path("multi.jar")).unwrap(), ["Main".into()]);
}

#[test]
fn refuses_in_the_words_of_the_jvm() {
    let project = Project::new();
    project.javac(&default_jdk(), 8, &[("Main", MAIN)]);
    let bytes = project.read("out/Main.class");
    for jdk in jdks() {
        let newest = jdk.feature_version() as u16 + 44;
        let cases = [
            ("Main", newest + 1, 0),
            ("Main", newest, u16::MAX),
            ("Main", 58, u16::MAX),
            ("Main", 58, 1),
            ("Main", 44, 0),
            ("p/Other", 52, 0),
            ("java/own/Main", 52, 0),
        ];
        for (name, major, minor) in cases {
            project.write(
                &format!("bad/{name}.class"),
                [&bytes[..4], &minor.to_be_bytes(), &major.to_be_bytes(), &bytes[8..]].concat(),
            );
            let path = ClassPath::new(jdk.clone(), vec![project.path("bad")]).unwrap();
            let message = path.load(name).unwrap_err().to_string();
            let (words, file) = message.rsplit_once(" (in ").unwrap();
            let real = java(&jdk, path.entries(), &name.replace('/', "."));
            assert!(real.contains(words) && file.contains(&format!("{name}.class")), "{message}\n{real}");
        }
    }
}

#[test]
fn the_jdk_and_our_verifier_hide_the_programs_classes() {
    let project = Project::new();
    let verifier = "org/sosy_lab/sv_benchmarks/Verifier";
    for name in [
        "classes/java/lang/String",
        "classes/javax/net/Mine",
        &format!("classes/{verifier}"),
        "Outside",
        "classes/Junk",
    ] {
        project.write(&format!("{name}.class"), "junk");
    }
    let path = ClassPath::new(default_jdk(), vec![project.path("classes")]).unwrap();
    assert_eq!(path.load("java/lang/String").unwrap().unwrap().1, Origin::Jdk);
    let (class, origin) = path.load(verifier).unwrap().unwrap();
    assert_eq!((origin, verifier_classes().len()), (Origin::Program, 4));
    assert!(class.methods.iter().all(|method| &*method.name != "<clinit>"));
    let absolute = project.path("Outside");
    for absent in ["javax/net/Mine", "../Outside", absolute.to_str().unwrap(), "", "[I", "a\0b", &"a".repeat(5000)] {
        assert!(path.load(absent).unwrap().is_none(), "{absent}");
    }
    assert!(
        matches!(path.load("Junk"), Err(ClassError::Malformed { file, .. }) if file.ends_with("classes/Junk.class"))
    );
}

#[test]
fn splits_and_expands_wildcards() {
    let project = Project::new();
    let [b, a, ..] = ["lib/b.JAR", "lib/a.jar", "lib/c.zip", "lib/deeper/d.jar"].map(|name| project.write(name, ""));
    let text = format!("x::{}:{}", project.path("lib/*").display(), project.path("gone/*").display());
    assert_eq!(split_class_path(&text), [PathBuf::from("x"), ".".into(), a, b]);
}
