//! Reads a property from its name or from an SV-COMP `.prp` file.

use crate::input_file::{DEFINITION_BYTES, read_text};
use beanproof_contract::{Properties, Property, Reason, ReasonCode};
use beanproof_report::abridge;
use std::path::Path;

/// A property that a user or a task asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Requested {
    Supported(Property),
    /// Holds the formula.
    Unsupported(String),
}

/// Reads the value of `--property`.
pub fn parse_option(text: &str) -> Result<Requested, String> {
    match by_name(text) {
        Some(property) => Ok(Requested::Supported(property)),
        None => read(Path::new(text))
            .map_err(|error| format!("expected valid-assert, no-runtime-exception or a .prp file ({error:#})")),
    }
}

pub fn by_name(name: &str) -> Option<Property> {
    Property::ALL.into_iter().find(|property| property.name().eq_ignore_ascii_case(name))
}

pub fn read(path: &Path) -> anyhow::Result<Requested> {
    let text = read_text(path, DEFINITION_BYTES)?;
    let formula = text.trim();
    Ok(Property::of_formula(formula).map_or_else(|| Requested::Unsupported(formula.into()), Requested::Supported))
}

/// The requested properties that can be checked, and why the rest cannot.
pub fn select(requested: &[Requested]) -> (Option<Properties>, Option<Reason>) {
    let is_requested = |property: &Property| requested.contains(&Requested::Supported(*property));
    let properties = Property::ALL.into_iter().filter(is_requested).map(Properties::Only);
    let unsupported = requested.iter().find_map(|property| match property {
        Requested::Supported(_) => None,
        Requested::Unsupported(formula) => Some(Reason::new(ReasonCode::UnsupportedProperty, unsupported(formula))),
    });
    (properties.reduce(|_, _| Properties::Both), unsupported)
}

/// For a command that cannot answer `UNKNOWN` to a property.
pub fn parse_supported(text: &str) -> Result<Property, String> {
    match parse_option(text)? {
        Requested::Supported(property) => Ok(property),
        Requested::Unsupported(formula) => Err(unsupported(&formula)),
    }
}

fn unsupported(formula: &str) -> String {
    if formula.is_empty() {
        return "the property file is empty".into();
    }
    format!("beanproof does not check the property `{}`", abridge(formula, 200))
}
