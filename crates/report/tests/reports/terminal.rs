//! Results that are awkward to show.

use beanproof_contract::{Input, Location, Property, Report, StackFrame, Stats, Verdict, Violation};
use beanproof_lang::JavaValue;
use beanproof_report::{Document, Sources, render_verify};

fn violation(message: &str, inputs: Vec<JavaValue>) -> Report {
    let location = Location { file: "app/Main.java".into(), line: 7 };
    let violation = Violation {
        property: Property::ValidAssert,
        exception: "java.lang.AssertionError".into(),
        message: Some(message.into()),
        location: Some(location.clone()),
        frames: vec![StackFrame { method: "app.Main.main".into(), location: location.clone() }],
        inputs: inputs
            .into_iter()
            .map(|value| Input { value, location: Some(location.clone()), rank_on_line: 0, source: None })
            .collect(),
    };
    Report { verdict: Verdict::Violation(violation), assumptions: Vec::new(), stats: Stats::default() }
}

#[test]
fn long_inputs_are_abridged_for_people_only() {
    let long = JavaValue::String(vec![b'a'.into(); 5000]);
    let report = violation("", (1000..1099).map(JavaValue::Int).chain([long.clone()]).collect());

    let text = render_verify(&report, &Sources::default());
    assert!(text.contains("int 1009") && !text.contains("int 1010") && text.contains("int 1098"), "{text}");
    assert!(text.contains("80 more") && text.contains("(5002 characters)"), "{text}");

    let inputs = Document::from(&report).violation.unwrap().inputs;
    assert_eq!((inputs.len(), &inputs[99].java), (100, &long.java_expression()));
}

#[test]
fn the_programs_text_cannot_steer_the_terminal() {
    let text = render_verify(&violation("\u{1b}[2Jgone", Vec::new()), &Sources::default());
    assert!(text.contains("gone") && !text.contains("\u{1b}[2J"), "{text:?}");
}

#[test]
fn the_source_line_comes_from_the_right_package() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["other", "app"].map(|package| {
        let path = folder.path().join(package).join("Main.java");
        std::fs::create_dir(path.parent().unwrap()).unwrap();
        std::fs::write(&path, format!("{}\tassert é : \"in {package}\";\r\n", "\r\n".repeat(6))).unwrap();
        path
    });
    let text = render_verify(&violation("", Vec::new()), &Sources(paths.into()));
    assert!(text.contains("\"in app\";") && !text.contains("in other"), "{text}");
}
