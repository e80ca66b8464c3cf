//! The names by which one source file calls classes.

use beanproof_classes::{FieldType, Type, top_level};
use std::collections::BTreeMap;

pub struct Imports {
    /// `None` if every name is qualified.
    package: Option<String>,
    /// The top-level class that each simple name stands for.
    meanings: BTreeMap<String, String>,
}

fn split(class: &str) -> (&str, &str) {
    class.rsplit_once('/').unwrap_or(("", class))
}

impl Imports {
    /// For a file in `package`, whose classes are `neighbours`. All names are internal ones.
    pub fn new<'a>(package: &str, neighbours: impl IntoIterator<Item = &'a str>) -> Self {
        let meanings = neighbours.into_iter().map(|class| (split(class).1.to_owned(), class.to_owned())).collect();
        Self { package: Some(package.into()), meanings }
    }

    pub fn qualifying() -> Self {
        Self { package: None, meanings: BTreeMap::new() }
    }

    pub fn class_name(&mut self, class: &str) -> String {
        let (top_level, nested) = class.split_at(top_level(class).len());
        let (package, simple) = split(top_level);
        let is_short = (self.package.is_some() || package == "java/lang")
            && *self.meanings.entry(simple.into()).or_insert_with(|| top_level.into()) == *top_level;
        let start = if is_short { simple.into() } else { top_level.replace('/', ".") };
        start + &nested.replace('$', ".")
    }

    pub fn type_name(&mut self, erased: &FieldType) -> String {
        self.name_of(&erased.into())
    }

    fn name_of(&mut self, named: &Type) -> String {
        match named {
            Type::Class(class, _) => self.class_name(class),
            Type::Array(component) => self.name_of(component) + "[]",
            other => other.to_string(),
        }
    }

    /// The qualified names that need an `import`, sorted.
    pub fn needed(&self) -> Vec<String> {
        let is_at_hand = |class: &str| split(class).0 == "java/lang" || Some(split(class).0) == self.package.as_deref();
        let mut needed: Vec<_> =
            self.meanings.values().filter(|class| !is_at_hand(class)).map(|class| class.replace('/', ".")).collect();
        needed.sort();
        needed
    }
}
