//! Damaged class files and jars give errors, never panics or bodies that break the decoder's promises.

use crate::project::{Project, default_jdk};
use beanproof_classes::{ClassError, ClassFile, ClassPath, rewrite_assertions, verifier_classes};

fn mutate(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..bytes.len());
        match random.u8(..8) {
            0 => _ = bytes.remove(at),
            1 => bytes[at] = 0xFF,
            2 | 3 => bytes[at] = bytes[at].wrapping_add(1),
            _ => bytes[at] = random.u8(..),
        }
    }
    bytes
}

fn decode_all(bytes: &[u8]) -> Result<(), ClassError> {
    let class = ClassFile::parse(bytes.to_vec())?;
    for method in 0..class.methods.len() {
        let Some(code) = class.code(method)? else { continue };
        let length = code.instructions.len() as u32;
        assert!((0..length).flat_map(|pc| code.successors(pc)).all(|next| next < length));
        assert!(code.handlers.iter().all(|handler| handler.target < length && handler.covers.end <= length));
        assert!(code.lines.is_empty() || code.lines.len() == code.instructions.len());
    }
    if let Some(rewritten) = rewrite_assertions(bytes, "Failed")? {
        assert_eq!(ClassFile::parse(rewritten).unwrap().name, class.name);
    }
    Ok(())
}

#[test]
fn mutated_and_truncated_classes() {
    let project = Project::new();
    let sources = [("Shapes", include_str!("java/Shapes.java")), ("Switches", include_str!("java/Switches.java"))];
    project.javac(&default_jdk(), 17, &sources);
    let mut random = fastrand::Rng::with_seed(1);
    for name in ["Shapes", "Shapes$Point", "Switches"] {
        let bytes = project.read(&format!("out/{name}.class"));
        assert!((0..bytes.len()).all(|length| decode_all(&bytes[..length]).is_err()));
        assert!(decode_all(&[&bytes[..], &[0]].concat()).is_err());
        let accepted = (0..10_000).filter(|_| decode_all(&mutate(&bytes, &mut random)).is_ok()).count();
        assert!((500..9_000).contains(&accepted), "{accepted} mutants of {name} were accepted");
    }
}

#[test]
fn broken_bodies_are_named() {
    let project = Project::new();
    let source = "class A { static int f(int x) { return x == 0 ? 1000 : x; } }";
    project.javac(&default_jdk(), 17, &[("A", source)]);
    let bytes = project.read("out/A.class");
    // iload_0; ifne +9; sipush 1000; goto +4; iload_0; ireturn
    let body = [0x1A, 0x9A, 0, 9, 0x11, 0x03, 0xE8, 0xA7, 0, 4, 0x1A, 0xAC];
    let start = bytes.windows(body.len()).position(|window| window == body).unwrap();
    for (offset, value, cause) in
        [(3, 4, "no instruction starts"), (0, 0x1B, "local 1"), (0, 0x1E, "local 1"), (11, 0, "fall off")]
    {
        let mut broken = bytes.clone();
        broken[start + offset] = value;
        let message = decode_all(&broken).unwrap_err().to_string();
        assert!(message.contains("A.class") && message.contains("f(I)I") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_mutated_jar_is_named_or_gives_the_true_bytes() {
    let (project, jdk, bytes) = (Project::new(), default_jdk(), verifier_classes()[0].1);
    project.jar("lib.jar", &[("META-INF/MANIFEST.MF", b"Multi-Release: true\n"), ("A.class", bytes)]);
    let (jar, mut random, mut refused) = (project.read("lib.jar"), fastrand::Rng::with_seed(2), 0);
    for _ in 0..2_000 {
        let entries = vec![project.write("lib.jar", mutate(&jar, &mut random))];
        match ClassPath::new(jdk.clone(), entries).and_then(|path| path.program_bytes("A")) {
            Ok(found) => assert!(found.is_none_or(|found| found == bytes)),
            Err(error) => {
                assert!(error.to_string().contains("lib.jar"), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 1_000);
}
