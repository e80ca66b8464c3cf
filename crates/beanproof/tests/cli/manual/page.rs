//! The pages of the manual, reduced to the parts that can be checked.

use crate::project::repository;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::fs;

#[derive(Default)]
pub struct Page {
    /// From the repository's root.
    pub path: String,
    pub blocks: Vec<Block>,
    /// Each piece of inline code.
    pub spans: Vec<String>,
    /// The inline code in each cell of each row of the tables.
    pub rows: Vec<Vec<Vec<String>>>,
    pub links: Vec<String>,
    pub anchors: Vec<String>,
}

pub struct Block {
    pub language: String,
    pub text: String,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let docs = fs::read_dir(repository("docs")).unwrap();
        let mut paths: Vec<_> = docs.map(|file| format!("docs/{}", file.unwrap().file_name().display())).collect();
        paths.extend(["README.md", "tests/cases/README.md", "tests/methods/README.md"].map(String::from));
        paths.sort();
        paths.iter().map(|path| Self::read(path)).collect()
    }

    pub fn read(path: &str) -> Self {
        let markdown = fs::read_to_string(repository(path)).unwrap();
        let mut page = Self { path: path.into(), ..Self::default() };
        // What the present heading or block has held so far.
        let mut text = String::new();
        let (mut language, mut row, mut cell_start) = (String::new(), Vec::new(), 0);
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Text(more) => text += &more,
                Event::Code(span) => {
                    text += &span;
                    page.spans.push(span.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::Start(Tag::CodeBlock(kind)) => {
                    language = if let CodeBlockKind::Fenced(name) = kind { name.into_string() } else { String::new() };
                    text.clear();
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.push(Block { language: language.clone(), text: text.clone() })
                }
                Event::Start(Tag::TableCell) => cell_start = page.spans.len(),
                Event::End(TagEnd::TableCell) => row.push(page.spans[cell_start..].to_vec()),
                Event::End(TagEnd::TableHead | TagEnd::TableRow) => page.rows.push(std::mem::take(&mut row)),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string())
                }
                _ => {}
            }
        }
        page
    }
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-")
}
