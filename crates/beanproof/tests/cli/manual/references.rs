//! The pages, files, options and crates that the manual names are those that there are.

use super::page::Page;
use crate::project::*;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

#[test]
fn links_lead_to_files_and_headings() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { (&page.path).into() } else { Path::new(&page.path).with_file_name(file) };
            let target = target.to_str().unwrap();
            let has_heading = || Page::read(target).anchors.iter().any(|heading| heading == anchor);
            if !(repository(target).exists() && (anchor.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", page.path));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_each_page() {
    let links = Page::read("README.md").links;
    for page in Page::all() {
        assert!(page.path == "README.md" || links.contains(&page.path), "README.md has no link to {}", page.path);
    }
}

/// A path counts as ours if it starts with a folder of the repository, or with a crate's name.
#[test]
fn named_files_exist() {
    let mut missing = Vec::new();
    for page in Page::all() {
        for path in page.spans.iter().filter(|span| !span.contains([' ', '<', '*'])) {
            let Some((first, _)) = path.split_once('/') else { continue };
            let is_top = ["benchmark", "crates", "examples", "packaging", "scripts", "tests"].contains(&first);
            let root = repository(if is_top { "" } else { "crates" });
            if !first.is_empty() && root.join(first).is_dir() && !root.join(path).exists() {
                missing.push(format!("{}: {path}", page.path));
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

fn options_in<'a>(texts: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let words = texts.into_iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '-'));
    words.filter(|word| word.starts_with("--") && *word != "--help").collect()
}

#[test]
fn the_page_of_a_command_has_its_options_and_no_others() {
    for command in ["verify", "check", "bench", "replay"] {
        let help = Project::new().run(&format!("{command} --help")).stdout;
        let real = options_in(help.lines().filter_map(|line| line.split_whitespace().next()));
        let page = Page::read(&format!("docs/{command}.md"));
        let named =
            options_in(page.spans.iter().chain(page.blocks.iter().map(|block| &block.text)).map(|text| &**text));
        let listed = options_in(page.rows.iter().flat_map(|row| &row[0]).map(|span| &**span));
        assert!(real.is_subset(&named), "{} lacks {:?}", page.path, &real - &named);
        assert!(listed.is_subset(&real), "{command} lacks {:?}", &listed - &real);
    }
}

#[test]
fn the_table_of_crates_is_cargos_graph() {
    let page = Page::read("docs/architecture.md");
    for folder in fs::read_dir(repository("crates")).unwrap().map(Result::unwrap) {
        let name = folder.file_name().into_string().unwrap();
        let manifest = fs::read_to_string(folder.path().join("Cargo.toml")).unwrap();
        let dependencies =
            manifest.split("\n[").filter(|table| table.starts_with("dependencies]")).flat_map(str::lines);
        let used = dependencies.filter_map(|line| line.strip_prefix("beanproof-")?.split(['.', ' ']).next());
        let row = page.rows.iter().find(|row| row[0] == [&*name]).unwrap_or_else(|| panic!("no row for {name}"));
        let listed = row.last().unwrap().iter().map(String::as_str);
        assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(used), "what {name} uses");
    }
}
