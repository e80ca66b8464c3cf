//! Applies a file of corrections to the tasks' expected verdicts.

use super::suite::Run;
use crate::input_file::{DEFINITION_BYTES, read_text};
use crate::property_file;
use anyhow::{Context, bail};
use beanproof_contract::Property;
use beanproof_report::VerdictName;
use std::path::Path;

/// A correction for a task that is not among `runs` has no effect.
pub fn correct(runs: &mut [Run], path: &Path) -> anyhow::Result<()> {
    for (index, line) in read_text(path, DEFINITION_BYTES)?.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let correction = parse(line).with_context(|| format!("{}, line {}", path.display(), index + 1))?;
        if let Some((task, property, verdict)) = correction
            && let Some(run) = runs.iter_mut().find(|run| run.task == task && run.property == property)
        {
            run.expected = verdict;
        }
    }
    Ok(())
}

/// `None` for the header, a comment or an empty line.
fn parse(line: &str) -> anyhow::Result<Option<(&str, Property, VerdictName)>> {
    if line.trim().is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    let fields: Vec<&str> = line.split('\t').map(|field| field.trim().trim_matches('"')).collect();
    let [task, property, verdict, ..] = fields[..] else {
        bail!("expected a task, a property and a verdict, with tabs between them");
    };
    if task.eq_ignore_ascii_case("task") {
        return Ok(None);
    }
    let property = property_file::by_name(property)
        .with_context(|| format!("the property `{property}` is neither valid-assert nor no-runtime-exception"))?;
    let verdict = [VerdictName::Safe, VerdictName::Violation]
        .into_iter()
        .find(|known| known.name().eq_ignore_ascii_case(verdict))
        .with_context(|| format!("the verdict `{verdict}` is neither safe nor violation"))?;
    Ok(Some((task.strip_suffix(".yml").unwrap_or(task), property, verdict)))
}
