//! Which methods to check.

use crate::shard::Shard;
use anyhow::{bail, ensure};
use beanproof_calls::{Catalog, Entry};
use beanproof_classes::{ClassError, MethodPattern, Name};
use beanproof_contract::{Location, Reason, ReasonCode, Report};
use beanproof_report::{Count, Document, MethodEntry};

const SHOWN_CANDIDATES: usize = 12;

pub struct Selection {
    pub methods: Vec<Entry>,
    /// One `UNKNOWN` for each class whose methods cannot be listed, so that none is passed over in silence.
    pub unloadable: Vec<MethodEntry>,
}

impl Selection {
    pub fn of(
        catalog: &Catalog,
        mut refused: Vec<(Name, ClassError)>,
        patterns: &[MethodPattern],
    ) -> anyhow::Result<Self> {
        let written = || catalog.inputs.iter().flat_map(|class| class.methods()).filter(Entry::is_written);
        let is_usual = |method: &Entry| !method.is_constructor() && method.is_exposed(catalog);
        let selects = |pattern: &MethodPattern, method: &Entry| {
            matches(pattern, method) && (pattern.names_a_method() || is_usual(method))
        };
        let methods: Vec<_> = match patterns {
            [] => written().filter(is_usual).collect(),
            _ => written().filter(|method| patterns.iter().any(|pattern| selects(pattern, method))).collect(),
        };
        let has_refused_class = |pattern: &MethodPattern| refused.iter().any(|(name, _)| pattern.matches_class(name));
        for pattern in patterns.iter().filter(|pattern| !has_refused_class(pattern)) {
            if !methods.iter().any(|method| selects(pattern, method)) {
                bail!("--method {pattern} matches no method of the inputs{}", hint(pattern, written()));
            }
        }
        refused.retain(|(name, _)| patterns.is_empty() || patterns.iter().any(|pattern| pattern.matches_class(name)));
        ensure!(
            !methods.is_empty() || !refused.is_empty(),
            "the inputs have no public method; name another with --method pkg.Class#name"
        );
        let unloadable = refused.into_iter().map(|(name, cause)| unloadable(&name, cause));
        Ok(Self { methods, unloadable: unloadable.collect() })
    }

    pub fn part(self, shard: Shard) -> Self {
        Self { methods: shard.select(self.methods).collect(), unloadable: shard.select(self.unloadable).collect() }
    }
}

fn matches(pattern: &MethodPattern, method: &Entry) -> bool {
    let info = method.info();
    pattern.matches(method.class.name(), &info.name, &info.descriptor, info.metadata.signature.as_deref())
}

/// The methods that may have been meant: those of that name in a class of that simple name, else those of the class.
fn hint(pattern: &MethodPattern, methods: impl Iterator<Item = Entry>) -> String {
    let written = pattern.to_string().to_lowercase();
    let start = written.split('(').next().unwrap_or_default().rsplit('.').next().unwrap_or_default().trim();
    let (class, _) = start.split_once('#').unwrap_or((start, ""));
    let ids: Vec<_> = methods.map(|method| method.id()).collect();
    let having = |part: String| {
        let has_part = |id: &&String| format!(".{}", id.to_lowercase().replace('$', ".")).contains(&part);
        let found: Vec<_> = ids.iter().filter(has_part).take(SHOWN_CANDIDATES).map(String::as_str).collect();
        (!found.is_empty()).then(|| format!("; there are, for example:\n  {}", found.join("\n  ")))
    };
    having(format!(".{start}(")).or_else(|| having(format!(".{class}#"))).unwrap_or_default()
}

fn unloadable(class: &str, cause: ClassError) -> MethodEntry {
    MethodEntry {
        method: format!("{}#*", class.replace('/', ".")),
        location: Location { file: format!("{class}.class"), line: 0 },
        result: Document::of_method(&Report::unknown(Reason::new(ReasonCode::Linkage, cause.to_string()))),
        findings: Vec::new(),
        branches: Count::default(),
    }
}
