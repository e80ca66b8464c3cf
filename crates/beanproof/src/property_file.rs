//! Reads a property from its name or from an SV-COMP `.prp` file.

use anyhow::Context;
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
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let formula = text.trim_start_matches('\u{feff}').trim();
    Ok(match formula.split_whitespace().collect::<String>().as_str() {
        "CHECK(init(Main.main()),LTL(Gassert))" => Requested::Supported(Property::ValidAssert),
        "CHECK(init(Main.main()),LTL(G!uncaught(java.lang.RuntimeException)))" => {
            Requested::Supported(Property::NoRuntimeException)
        }
        _ => Requested::Unsupported(formula.to_owned()),
    })
}

/// The requested properties that can be checked, and why the rest cannot.
pub fn select(requested: &[Requested]) -> (Option<Properties>, Option<Reason>) {
    let is_requested = |property: &Property| requested.contains(&Requested::Supported(*property));
    let properties = Property::ALL.into_iter().filter(is_requested).map(Properties::Only);
    let unsupported = requested.iter().find_map(|property| match property {
        Requested::Supported(_) => None,
        Requested::Unsupported(formula) => Some(Reason::new(
            ReasonCode::UnsupportedProperty,
            format!("beanproof does not check the property `{}`", abridge(formula, 200)),
        )),
    });
    (properties.reduce(|_, _| Properties::Both), unsupported)
}
