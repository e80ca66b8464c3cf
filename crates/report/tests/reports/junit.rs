//! JUnit XML, as a strict parser reads it.

use crate::runs::{against_baseline, hostile, ordinary};
use beanproof_report::{CheckDocument, junit_xml};

/// Each element with the tag, as the attributes and the tag of its first child.
fn elements(document: &CheckDocument, tag: &str, attributes: &[&str]) -> Vec<String> {
    let xml = junit_xml(document);
    let tree = roxmltree::Document::parse(&xml).unwrap();
    let described = tree.descendants().filter(|node| node.has_tag_name(tag)).map(|node| {
        let values = attributes.iter().map(|&name| node.attribute(name).unwrap());
        values.chain(node.first_element_child().map(|child| child.tag_name().name())).collect::<Vec<_>>().join(" ")
    });
    described.collect()
}

#[test]
fn classes_are_suites_and_methods_are_cases() {
    let suites = elements(&ordinary(), "testsuite", &["name", "tests", "failures", "skipped"]);
    assert_eq!(suites, ["app.Cart 3 2 0 testcase", "app.Till 2 0 1 testcase"]);
    let cases = elements(&ordinary(), "testcase", &["name"]);
    assert_eq!(cases, ["share(int,int) failure", "split(int) failure", "size()", "open()", "sum(int[]) skipped"]);
    assert_eq!(elements(&ordinary(), "skipped", &["message"]), ["timeout: the time limit ran out"]);
}

#[test]
fn a_method_is_skipped_only_if_all_its_findings_are_known() {
    assert_eq!(
        elements(&against_baseline(), "testcase", &["name"])[..2],
        ["share(int,int) skipped", "split(int) failure"]
    );
}

#[test]
fn any_text_leaves_it_well_formed() {
    let messages = elements(&hostile(), "failure", &["message"]);
    assert!(messages[0].contains(r#"<x-evil a="'">&amp; ]]> <!-- \u0000\u0001"#), "{messages:?}");
}
