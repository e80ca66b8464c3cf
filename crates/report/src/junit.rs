//! The result of `check` as JUnit XML, in the form that Maven's Surefire writes and CI servers read.

use crate::text::{frame_lines, headline, outside_input_lines, printable, reason_line};
use crate::{CheckDocument, MethodEntry, VerdictName, ViolationEntry};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::collections::HashMap;
use std::io;

type Xml = Writer<Vec<u8>>;

struct Suite<'a> {
    class: &'a str,
    cases: Vec<(&'a MethodEntry, Outcome)>,
}

enum Outcome {
    Passed,
    Failed { exception: String, message: String, details: String },
    Skipped { message: String, details: String },
}

/// A suite for each class and a case for each method.
pub fn junit_xml(document: &CheckDocument) -> String {
    let findings = document.findings_by_method();
    let case = |method| (method, outcome(method, document, &findings));
    let suites = document.classes().map(|(class, methods)| Suite { class, cases: methods.iter().map(case).collect() });
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write_suites(&mut xml, &suites.collect::<Vec<_>>(), document.seconds).expect("writing to memory cannot fail");
    // XML 1.0 has no way to write most control characters, not even as references.
    printable(&String::from_utf8_lossy(xml.get_ref())) + "\n"
}

fn outcome(method: &MethodEntry, document: &CheckDocument, findings: &HashMap<&str, Vec<usize>>) -> Outcome {
    match method.result.verdict {
        VerdictName::Safe => Outcome::Passed,
        VerdictName::Unknown => {
            let reasons = &method.result.reasons;
            let lines = reasons.iter().map(|entry| format!("{}: {}", entry.reason.code.name(), reason_line(entry)));
            let help = reasons.first().map(|entry| format!("help: {}", entry.advice));
            let lines: Vec<String> = lines.chain(help).collect();
            Outcome::Skipped {
                message: lines.first().map_or("unknown", String::as_str).into(),
                details: lines.join("\n"),
            }
        }
        VerdictName::Violation => {
            let first = method.findings.first().or(method.result.violation.as_ref());
            let message = first.map_or("violation".into(), headline);
            let all = first.into_iter().chain(method.findings.iter().skip(1));
            let details = all.map(failure_text).collect::<Vec<_>>().join("\n\n");
            let indices = findings.get(method.method.as_str());
            if indices.is_some_and(|indices| indices.iter().all(|&index| document.findings[index].is_known())) {
                return Outcome::Skipped { message: format!("known to the baseline: {message}"), details };
            }
            Outcome::Failed {
                exception: first.map(|first| first.exception.clone()).unwrap_or_default(),
                message,
                details,
            }
        }
    }
}

/// Starts as a stack trace does, so that tools link its frames.
fn failure_text(violation: &ViolationEntry) -> String {
    let mut lines = vec![headline(violation)];
    lines.extend(frame_lines(&violation.frames).iter().map(|frame| format!("\tat {frame}")));
    lines.extend(violation.call.iter().map(|call| format!("call: {call}")));
    lines.extend(outside_input_lines(violation).iter().map(|input| format!("input: {input}")));
    lines.join("\n")
}

fn write_suites(xml: &mut Xml, suites: &[Suite], seconds: f64) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = totals("beanproof check", suites.iter().flat_map(|suite| &suite.cases), seconds);
    xml.create_element("testsuites")
        .with_attributes(all.iter().map(|(name, value)| (*name, value.as_str())))
        .write_inner_content(|xml| suites.iter().try_for_each(|suite| write_suite(xml, suite)))?;
    Ok(())
}

fn write_suite(xml: &mut Xml, Suite { class, cases }: &Suite) -> io::Result<()> {
    let totals = totals(class, cases.iter(), cases.iter().map(|(method, _)| seconds(method)).sum());
    xml.create_element("testsuite")
        .with_attributes(totals.iter().map(|(name, value)| (*name, value.as_str())))
        .write_inner_content(|xml| {
            cases.iter().try_for_each(|(method, outcome)| write_case(xml, class, method, outcome))
        })?;
    Ok(())
}

fn write_case(xml: &mut Xml, class: &str, method: &MethodEntry, outcome: &Outcome) -> io::Result<()> {
    let time = format!("{:.3}", seconds(method));
    let attributes = [("classname", class), ("name", method.signature()), ("time", &time)];
    let case = xml.create_element("testcase").with_attributes(attributes);
    let (tag, attributes, details) = match outcome {
        Outcome::Passed => return case.write_empty().map(drop),
        Outcome::Failed { exception, message, details } => {
            ("failure", vec![("message", message.as_str()), ("type", exception)], details)
        }
        Outcome::Skipped { message, details } => ("skipped", vec![("message", message.as_str())], details),
    };
    case.write_inner_content(|xml| {
        xml.create_element(tag).with_attributes(attributes).write_text_content(BytesText::new(details)).map(drop)
    })?;
    Ok(())
}

fn totals<'a>(
    name: &str,
    cases: impl Iterator<Item = &'a (&'a MethodEntry, Outcome)> + Clone,
    seconds: f64,
) -> [(&'static str, String); 6] {
    let count = |counts: fn(&Outcome) -> bool| cases.clone().filter(|(_, outcome)| counts(outcome)).count().to_string();
    [
        ("name", name.into()),
        ("tests", count(|_| true)),
        ("failures", count(|outcome| matches!(outcome, Outcome::Failed { .. }))),
        ("errors", "0".into()),
        ("skipped", count(|outcome| matches!(outcome, Outcome::Skipped { .. }))),
        ("time", format!("{seconds:.3}")),
    ]
}

fn seconds(method: &MethodEntry) -> f64 {
    method.result.stats.seconds.get("total").copied().unwrap_or_default()
}
