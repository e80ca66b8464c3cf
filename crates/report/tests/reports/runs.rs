//! The results of made-up runs of `check`.

use beanproof_contract::{Location, Proof, Property, Reason, ReasonCode, Report, StackFrame, Stats};
use beanproof_report::*;
use std::path::Path;

pub const HOSTILE: &str =
    "</code></pre></title><x-evil a=\"'\">&amp; ]]> <!-- \0\u{1}\u{1b}[2J\u{9b}\u{202e}\u{ffff}\r\n{0} [a](b) é😀";
pub const FILE: &str = "app/Cart.java";

/// It has a BOM, three kinds of line end, and a byte that is not UTF-8.
const SOURCE: &[u8] = b"\xef\xbb\xbfpackage app;\r\n\
    // caf\xe9 <x-evil>\0\r\
    public class Cart {\n\
    \tpublic int share(int total, int people) {\r\n\
    \t\tint rest = total;\r\n\
    \t\tif (people < 0 && total > 0)\r\n\
    \t\t\treturn -1;\r\n\
    \t\tif (rest != total) rest++;\r\n\
    \t\treturn rest / people;\r\n\
    \t}\r\n\
    }";

pub fn write_source(folder: &Path) -> Sources {
    let path = folder.join(FILE);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, SOURCE).unwrap();
    Sources(vec![path])
}

pub fn at(line: u32) -> Location {
    Location { file: FILE.into(), line }
}

pub fn unknown(name: &str, code: ReasonCode, message: &str) -> MethodEntry {
    let result = Document::from(&Report::unknown(Reason::new(code, message)));
    MethodEntry { method: name.into(), location: at(5), result, findings: Vec::new(), branches: Count::default() }
}

fn decided(name: &str, violation: Option<&ViolationEntry>) -> MethodEntry {
    let result = Document {
        verdict: if violation.is_some() { VerdictName::Violation } else { VerdictName::Safe },
        violation: violation.cloned(),
        proof: violation.is_none().then_some(Proof::AllPaths),
        unreached_assertions: Vec::new(),
        reasons: Vec::new(),
        assumptions: vec!["OpenJDK 17".into()],
        stats: Stats::default(),
    };
    let findings = Vec::from_iter(violation.cloned());
    MethodEntry { method: name.into(), location: at(5), result, findings, branches: Count { covered: 1, total: 2 } }
}

/// Two methods that lead to one finding, two safe ones and an unknown one.
pub fn ordinary() -> CheckDocument {
    let input = |name: Option<&str>, java: &str| InputEntry {
        name: name.map(Into::into),
        type_name: "int".into(),
        java: java.into(),
        location: None,
        source: name.is_none().then(|| "the clock".into()),
    };
    let violation = ViolationEntry {
        property: Property::NoRuntimeException,
        exception: "java.lang.ArithmeticException".into(),
        message: Some("/ by zero".into()),
        location: Some(at(9)),
        inputs: vec![input(Some("total"), "41"), input(None, "77")],
        frames: vec![StackFrame { method: "app.Cart.share".into(), location: at(9) }],
        call: Some("new app.Cart().share(41, 0);".into()),
        short_call: Some("new Cart().share(41, 0);".into()),
    };
    let failing = ["app.Cart#share(int,int)", "app.Cart#split(int)"];
    let line = |line, status, covered, total| LineCoverage { line, status, branches: Count { covered, total } };
    let lines = vec![
        line(5, LineStatus::Covered, 0, 0),
        line(6, LineStatus::Covered, 3, 4),
        line(7, LineStatus::NotReached, 0, 0),
        line(8, LineStatus::Unreachable, 0, 2),
        line(9, LineStatus::Covered, 0, 0),
    ];
    CheckDocument {
        methods: vec![
            decided(failing[0], Some(&violation)),
            decided(failing[1], Some(&violation)),
            decided("app.Cart#size()", None),
            decided("app.Till#open()", None),
            unknown("app.Till#sum(int[])", ReasonCode::Timeout, "the time limit ran out"),
        ],
        findings: vec![FindingEntry {
            fingerprint: "f00d".into(),
            methods: failing.map(Into::into).into(),
            violation,
            is_new: None,
        }],
        coverage: Coverage {
            branches: Count { covered: 3, total: 6 },
            lines: Count { covered: 3, total: 5 },
            files: vec![FileCoverage { file: FILE.into(), lines }],
        },
        missing_classes: vec!["lib.Gone".into()],
        test_files: vec!["tests/app/CartTest.java".into()],
        seconds: 1.5,
        peak_memory_bytes: 1 << 28,
    }
}

/// The finding of [`ordinary`] is known, and its second method has a new one too.
pub fn against_baseline() -> CheckDocument {
    let mut document = ordinary();
    document.findings[0].is_new = Some(false);
    let mut new = FindingEntry { is_new: Some(true), ..document.findings[0].clone() };
    new.methods.remove(0);
    new.violation.exception = "java.lang.AssertionError".into();
    document.methods[1].findings.push(new.violation.clone());
    document.findings.push(new);
    document
}

/// [`ordinary`] with [`HOSTILE`] after every text but the source file's name, and with a file of that name.
pub fn hostile() -> CheckDocument {
    fn spoil(value: &mut serde_json::Value) {
        const KEPT: [&str; 6] = ["verdict", "property", "code", "status", "by", "file"];
        match value {
            serde_json::Value::String(text) => *text = format!("{HOSTILE}{text}{HOSTILE}"),
            serde_json::Value::Array(items) => items.iter_mut().for_each(spoil),
            serde_json::Value::Object(fields) => {
                fields.iter_mut().filter(|(key, _)| !KEPT.contains(&key.as_str())).for_each(|(_, value)| spoil(value))
            }
            _ => {}
        }
    }
    let mut json = serde_json::to_value(ordinary()).unwrap();
    spoil(&mut json);
    let mut document: CheckDocument = serde_json::from_value(json).unwrap();
    let mut elsewhere = document.findings[0].clone();
    elsewhere.violation.location = Some(Location { file: HOSTILE.into(), line: 0 });
    document.findings.push(elsewhere);
    document
}
