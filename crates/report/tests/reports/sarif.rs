//! What code scanning needs of the SARIF log.

use crate::runs::{against_baseline, at, hostile, ordinary, write_source};
use beanproof_report::{CheckDocument, Sources, sarif};
use serde_json::{Value, json};

fn run(document: &CheckDocument, sources: &Sources) -> Value {
    serde_json::from_str::<Value>(&sarif(document, sources)).unwrap()["runs"][0].take()
}

fn place(result: &Value) -> &Value {
    &result["locations"][0]["physicalLocation"]
}

#[test]
fn findings_are_results_and_unknown_methods_are_notifications() {
    let run = run(&ordinary(), &Sources::default());
    let [result] = &run["results"].as_array().unwrap()[..] else { panic!("{run:#}") };
    assert_eq!(place(result), &json!({"artifactLocation": {"uri": "app/Cart.java"}, "region": {"startLine": 9}}));
    assert_eq!(&result["stacks"][0]["frames"][0]["location"]["physicalLocation"], place(result));
    assert_eq!(result["partialFingerprints"], json!({"beanproof/v1": "f00d"}));
    assert!(result["message"]["text"].as_str().unwrap().contains("new Cart().share(41, 0);"), "{result:#}");
    assert_eq!(result.get("baselineState"), None);
    assert_eq!(run["invocations"][0]["toolExecutionNotifications"][0]["descriptor"]["id"], "timeout");
}

#[test]
fn each_result_has_its_rule_and_its_baseline_state() {
    let run = run(&against_baseline(), &Sources::default());
    for (index, state) in ["unchanged", "new"].into_iter().enumerate() {
        let result = &run["results"][index];
        let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
        assert_eq!((&rule["id"], &result["baselineState"]), (&result["ruleId"], &json!(state)));
    }
}

#[test]
fn a_source_is_relative_only_below_the_working_directory() {
    let uri = |folder: tempfile::TempDir| {
        let run = run(&ordinary(), &write_source(&folder.path().join("a b#é")));
        place(&run["results"][0])["artifactLocation"]["uri"].as_str().unwrap().to_owned()
    };
    let below = uri(tempfile::Builder::new().prefix("sources").tempdir_in(".").unwrap());
    let outside = uri(tempfile::tempdir().unwrap());
    assert!(below.starts_with("sources") && below.ends_with("/a%20b%23%C3%A9/app/Cart.java"), "{below}");
    assert!(outside.starts_with("file:///") && outside.ends_with("/a%20b%23%C3%A9/app/Cart.java"), "{outside}");
}

#[test]
fn a_finding_without_a_place_is_put_at_its_method_and_line_0_has_no_region() {
    let mut document = ordinary();
    document.findings[0].violation.location = None;
    document.methods[0].location = at(0);
    let run = run(&document, &Sources::default());
    assert_eq!(place(&run["results"][0]), &json!({"artifactLocation": {"uri": "app/Cart.java"}}));
}

#[test]
fn the_programs_text_makes_no_placeholder_no_link_and_no_broken_uri() {
    let result = &run(&hostile(), &Sources::default())["results"][1];
    assert!(result["message"]["text"].as_str().unwrap().contains(r"{{0}} \[a\](b)"), "{result:#}");
    let uri = place(result)["artifactLocation"]["uri"].as_str().unwrap();
    assert!(uri.chars().all(|character| character.is_ascii_alphanumeric() || "%/-".contains(character)), "{uri}");
}
