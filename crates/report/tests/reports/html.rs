//! The page, as text and as a browser reads it.

use crate::runs::{against_baseline, at, hostile, ordinary, write_source};
use beanproof_report::{Sources, html};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

/// The document that Chromium builds from the page, or `None` if there is no Chromium and none is demanded.
fn dom_in_chromium(page: &str, folder: &Path) -> Option<String> {
    let file = folder.join("report.html");
    std::fs::write(&file, page).unwrap();
    let is_root = file.metadata().unwrap().uid() == 0;
    let output = Command::new(std::env::var_os("BEANPROOF_TEST_CHROMIUM").unwrap_or("chromium".into()))
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
        // Chromium does not start as root with its sandbox.
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.join("profile").display()))
        .arg(&file)
        .output();
    let is_demanded = ["CI", "BEANPROOF_TEST_ALL"].iter().any(|name| std::env::var_os(name).is_some());
    if !is_demanded && output.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return None;
    }
    let output = output.expect("put chromium on PATH, or name it in BEANPROOF_TEST_CHROMIUM");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8(output.stdout).unwrap())
}

#[test]
fn in_chromium_the_programs_text_is_text_and_the_lines_are_marked() {
    let folder = tempfile::tempdir().unwrap();
    let Some(dom) = dom_in_chromium(&html(&hostile(), &write_source(folder.path())), folder.path()) else {
        // The harness would hide what `eprintln!` writes.
        return std::io::Write::write_all(&mut std::io::stderr(), b"skipped: no Chromium was found\n").unwrap();
    };
    assert!(!dom.contains("<x-evil") && !dom.contains("<!--") && dom.contains("&lt;x-evil"), "{dom}");
    let marks = [
        (5, "covered", "✓"),
        (6, "partly", "◐"),
        (7, "not-reached", "○"),
        (8, "unreachable", "∅"),
        (9, "failing", "✗"),
    ];
    for (line, class, symbol) in marks {
        let (_, row) = dom.split_once(&format!("-{line}\" class=\"{class}\">")).expect(class);
        assert!(row.split_once("</div>").unwrap().0.contains(symbol), "{class}");
    }
    assert!(dom.contains("<code>package app;</code>") && dom.contains("caf\u{fffd} &lt;x-evil&gt;\\u0000<"), "{dom}");
}

#[test]
fn every_link_leads_to_one_place_on_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let mut document = against_baseline();
    document.findings[1].violation.location = Some(at(500));
    document.methods[2].location = at(0);
    let page = html(&document, &write_source(folder.path()));
    let targets = page.split("href=\"").skip(1).map(|rest| rest.split_once('"').unwrap().0);
    for target in targets.filter(|&target| target != "#top") {
        assert_eq!(page.matches(&format!(" id=\"{}\"", target.strip_prefix('#').unwrap())).count(), 1, "{target}");
    }
    assert!(page.contains("href=\"#f1-9\"") && page.contains("marks may be misplaced"), "{page}");
    assert!(page.find("id=\"finding-2\"") < page.find("id=\"finding-1\""), "the new finding comes first");
}

#[test]
fn without_sources_the_files_keep_their_figures() {
    let page = html(&ordinary(), &Sources::default());
    assert!(page.contains("lines 3/5") && page.contains("branches 3/6") && !page.contains("#f1-"), "{page}");
}
