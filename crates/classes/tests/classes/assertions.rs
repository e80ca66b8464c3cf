//! Assertion sites are found and rewritten in whatever shape javac gives them.

use crate::project::{Project, java, jdks};
use beanproof_classes::{ClassPath, Instruction, rewrite_assertions};

const REPLACEMENT: &str = "public class Failed extends AssertionError {
    private static final long serialVersionUID = 1;
    public Failed() {}
    public Failed(Object message) { super(message); }
    public Failed(int message) { super(message); }
    public Failed(long message) { super(message); }
    public Failed(double message) { super(message); }
}";

const REWRITTEN_OUTPUT: &str = "1 Failed null
2 Failed 2
3 Failed 3
4 Failed 4.5
5 Failed five
6 Failed java.lang.AssertionError: cause
7 Failed null
8 Failed 8
9 java.lang.AssertionError by hand
10 Failed null
";

/// javac drops the constructor call. Version 17 crashes on this.
const MESSAGE_NEVER_COMPLETES: &str = "public class Abrupt { public static void main(String[] args) {
    assert args.length == 0 : switch (args.length) { // site
        default -> { if (true) throw new IllegalStateException(); yield 1; }
    };
} }";

/// A loop of over 32 KiB makes javac use `goto_w` for every jump of the method.
fn huge_method() -> String {
    let padding = "x = x * 31 + 1000;".repeat(4500);
    format!(
        "public class Huge {{ public static void main(String[] args) {{}}
        static void run(int x) {{
            while (x > 0) {{
                assert x != 1 : x; // site
                {padding}
                assert x != 2; // site
            }}
            assert x > 3 || true;
            if (x == 4) throw new AssertionError();
            assert false; // site
            throw new AssertionError();
        }} }}"
    )
}

fn marked_lines(source: &str) -> Vec<u16> {
    let copies =
        |line: &str| line.split_once("// site").map_or(0, |(_, count)| count.replace(" x", "").parse().unwrap_or(1));
    (1..).zip(source.lines()).flat_map(|(number, line)| vec![number; copies(line)]).collect()
}

/// The line of each site's statement is that of its guard, since javac gives the `new` the condition's last line.
fn site_lines(path: &ClassPath, top_level: &str) -> Vec<u16> {
    let mut lines = Vec::new();
    for name in path.class_names(&path.entries()[0]).unwrap().iter().filter(|name| name.starts_with(top_level)) {
        let (class, _) = path.load(name).unwrap().unwrap();
        for code in (0..class.methods.len()).filter_map(|method| class.code(method).unwrap()) {
            let mut guards = Vec::new();
            for (instruction, &line) in code.instructions.iter().zip(&code.lines) {
                match *instruction {
                    Instruction::GetStatic(field) if code.fields[field as usize].name.starts_with("$assert") => {
                        guards.push(line);
                    }
                    Instruction::NewAssertionError(_) => lines.push(guards.pop().expect("a site without a guard")),
                    _ => {}
                }
            }
        }
    }
    lines.sort_unstable();
    lines
}

#[test]
fn sites_are_exactly_the_assert_statements_and_stay_verifiable_when_rewritten() {
    let huge = huge_method();
    let since_release = [
        (8, "Asserts", include_str!("java/Asserts.java")),
        (8, "Huge", &huge),
        (14, "Switches", include_str!("java/Switches.java")),
        (21, "Patterns", include_str!("java/Patterns.java")),
        (25, "Abrupt", MESSAGE_NEVER_COMPLETES),
    ];
    for (jdk, release) in jdks().iter().flat_map(|jdk| [(jdk, 8), (jdk, jdk.feature_version())]) {
        let sources: Vec<_> = since_release.iter().filter(|row| row.0 <= release).map(|row| (row.1, row.2)).collect();
        let project = Project::new();
        let out = project.javac(jdk, release, &[&sources[..], &[("Failed", REPLACEMENT)]].concat());
        let path = ClassPath::new(jdk.clone(), vec![out.clone()]).unwrap();
        for (name, source) in &sources {
            assert_eq!(site_lines(&path, name), marked_lines(source), "{name}, {jdk:?}, release {release}");
        }

        for name in path.class_names(&out).unwrap() {
            let rewritten = rewrite_assertions(&path.program_bytes(&name).unwrap().unwrap(), "Failed").unwrap();
            assert_eq!(rewritten.is_none(), ["Failed", "Asserts$1", "Patterns$Box"].contains(&&*name), "{name}");
            if let Some(bytes) = rewritten {
                project.write(&format!("out/{name}.class"), bytes);
            }
        }
        for (name, _) in &sources {
            assert_eq!(java(jdk, &[&out], name), if *name == "Asserts" { REWRITTEN_OUTPUT } else { "" });
        }
    }
}

#[test]
fn a_hand_written_throw_inside_an_assert_keeps_its_class() {
    let source = "public class Main { public static void main(String[] args) {
        for (int x = 0; x < 3; x++) try {
            assert switch (x) { case 0 -> throw new AssertionError(); default -> x > 5; }
                : switch (x) { case 1 -> throw new AssertionError(); default -> x; };
        } catch (AssertionError e) { System.out.print(e.getClass().getSimpleName() + ' '); }
    } }";
    for jdk in jdks() {
        let project = Project::new();
        let out = project.javac(&jdk, 17, &[("Main", source), ("Failed", REPLACEMENT)]);
        project
            .write("out/Main.class", rewrite_assertions(&project.read("out/Main.class"), "Failed").unwrap().unwrap());
        assert_eq!(java(&jdk, &[out], "Main"), "AssertionError AssertionError Failed ");
    }
}
