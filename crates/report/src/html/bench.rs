//! The page of a benchmark: its score by family and against time, what it lost, and what flipped.

use super::page::page;
use super::plot::Plot;
use crate::Table;
use maud::{Html, html};

pub struct BenchPage {
    pub score: String,
    /// The rest of the headline.
    pub counts: String,
    pub families: Table,
    pub plots: Vec<Plot>,
    pub losses: Table,
    pub wrong_verdicts: Vec<String>,
    pub crashes: Vec<String>,
    /// With a baseline: the totals, and the runs whose verdict differs from it.
    pub flips: Option<(String, Table)>,
}

impl BenchPage {
    pub fn html(&self) -> String {
        let flips = self.flips.as_ref().map(|(totals, flips)| {
            html! { p.quiet { (totals) } @if let Some(flips) = table(flips) { (flips) } }
        });
        let sections = [
            ("wrong", "Wrong verdicts", list(&self.wrong_verdicts)),
            ("crashes", "Crashes", list(&self.crashes)),
            ("families", "Score by family", table(&self.families)),
            ("time", "Score against time", Some(html! { @for plot in &self.plots { (plot.figure()) } })),
            ("flips", "Flips", flips),
            ("losses", "Lost points", table(&self.losses)),
        ];
        let header = html! { header { h1 { (self.score) } p.quiet { (self.counts) } } };
        page(&format!("beanproof bench: {}", self.score), header, sections)
    }
}

fn table(Table { header, rows }: &Table) -> Option<Html> {
    (!rows.is_empty()).then(|| {
        html! {
            .card.scores { table {
                tr { @for title in header { th { (title) } } }
                @for row in rows { tr { @for cell in row { td { (cell) } } } }
            } }
        }
    })
}

fn list(items: &[String]) -> Option<Html> {
    (!items.is_empty()).then(|| html! { ul.card.rows { @for item in items { li { code { (item) } } } } })
}
