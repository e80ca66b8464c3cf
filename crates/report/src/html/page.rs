//! The frame of a page, which loads nothing and runs no script.
//! The templates escape all text; the style sheet alone is written as it is.

use crate::text::printable;
use maud::{DOCTYPE, Html, html};

/// Its id, its title, and its body if it has one.
pub type Section = (&'static str, &'static str, Option<Html>);

pub fn page(title: &str, header: Html, sections: impl IntoIterator<Item = Section>) -> String {
    let sections: Vec<_> = sections.into_iter().filter_map(|(id, title, body)| Some((id, title, body?))).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (Html::from_already_escaped_const(include_str!("page.css"))) }
            }
            body {
                nav {
                    a.brand href="#top" { "beanproof" }
                    @for (id, title, _) in &sections { a href={ "#" (id) } { (title) } }
                }
                main {
                    (header)
                    @for (id, title, body) in &sections { section id=(id) { h2 { (title) } (body) } }
                    footer { "Written by beanproof " (env!("CARGO_PKG_VERSION")) }
                }
            }
        }
    };
    printable(&page.into_string())
}
