//! The small displays that recur on the page.

use crate::text::percentage;
use crate::{Count, VerdictName};
use maud::{Html, html};

pub fn badge(verdict: VerdictName, count: Option<usize>) -> Html {
    html! { span class={ "badge " (verdict.name()) } { @if let Some(count) = count { (count) " " } (verdict.name()) } }
}

/// Says nothing that the figures beside it do not.
pub fn bar(count: Count) -> Html {
    html! { @if let Some(width) = percentage(count) { span.bar { span style={ "width:" (width) } {} } } }
}

pub fn ratio(count: Count) -> Html {
    html! { @if count.total == 0 { "–" } @else { (count.covered) "/" (count.total) } }
}
