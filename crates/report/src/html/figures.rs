//! The small displays that recur on the page.

use crate::text::percentage;
use crate::{Count, VerdictName};
use maud::{Markup, html};

pub fn badge(verdict: VerdictName, count: Option<usize>) -> Markup {
    html! { span class={ "badge " (verdict.name()) } { @if let Some(count) = count { (count) " " } (verdict.name()) } }
}

/// Says nothing that the figures beside it do not.
pub fn bar(count: Count) -> Markup {
    html! { @if let Some(width) = percentage(count) { span.bar { span style={ "width:" (width) } {} } } }
}

pub fn ratio(count: Count) -> Markup {
    html! { @if count.total == 0 { "–" } @else { (count.covered) "/" (count.total) } }
}
