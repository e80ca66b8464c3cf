//! The source text of one test class.

use super::choice::Candidate;
use crate::check::findings::Finding;
use beanproof_calls::{Call, Catalog, Entry, Imports, Snippet};
use beanproof_classes::top_level;
use beanproof_lang::JavaValue;
use beanproof_replay::FAKES_SOURCE;
use std::collections::{BTreeSet, HashMap};

const FAKE: &str = "fake";

pub struct TestClass {
    package: String,
    imports: Imports,
    helpers: BTreeSet<&'static str>,
    /// How many tests have each stem.
    stems: HashMap<String, usize>,
    tests: Vec<String>,
}

impl TestClass {
    /// `class` is the one under test.
    pub fn new(catalog: &Catalog, class: &str) -> Self {
        let package = class.rsplit_once('/').map_or("", |(package, _)| package);
        let neighbours = catalog.inputs.iter().filter(|other| other.package() == package);
        let imports = Imports::new(package, neighbours.map(|neighbour| top_level(neighbour.name())));
        let (helpers, stems, tests) = Default::default();
        Self { package: package.replace('/', "."), imports, helpers, stems, tests }
    }

    pub fn add_finding(&mut self, finding: &Finding, method: &Entry) {
        let (violation, call) = (&finding.entry.violation, &finding.call);
        let place = violation.location.as_ref().map(|location| format!(" at {location}")).unwrap_or_default();
        let mut annotations = vec![("DisplayName", format!("must not throw {}{place}", violation.exception))];
        let own_inputs: Vec<_> = violation.inputs[call.names.len()..].iter().map(|input| &*input.java).collect();
        let is_callable = method.is_callable();
        if !is_callable {
            annotations.push(("Disabled", format!("no test can make the call {}", call.short_java())));
        } else if !own_inputs.is_empty() {
            let values = own_inputs.join(", ");
            annotations.push(("Disabled", format!("it fails if marks, stubs and the outside world give {values}")));
        } else if call.skips_a_method {
            annotations.push(("Disabled", "it would run a method that was a stub".into()));
        }
        self.add(call, "Finding", &annotations, |snippet| {
            if is_callable {
                snippet.make(call);
            }
        });
    }

    pub fn add_example(&mut self, Candidate { example, observed, .. }: &Candidate) {
        self.add(&example.call, "", &[], |snippet| snippet.expect(&example.call, observed));
    }

    fn add(&mut self, call: &Call, kind: &str, annotations: &[(&str, String)], fill: impl FnOnce(&mut Snippet)) {
        let mut lines = vec![format!("@{}", self.junit_name("Test"))];
        for (annotation, text) in annotations {
            let text = JavaValue::String(text.encode_utf16().collect()).java_expression();
            lines.push(format!("@{}({text})", self.junit_name(annotation)));
        }
        let name = self.fresh_name(&call.target.member.name, kind);
        let mut snippet = Snippet::new(&mut self.imports);
        fill(&mut snippet);
        let Snippet { statements, throws, helpers, .. } = snippet;
        let throws =
            throws.map(|thrown| format!(" throws {}", self.imports.class_name(&format!("java/lang/{thrown}"))));
        lines.push(format!("void {name}(){} {{", throws.unwrap_or_default()));
        lines.extend(statements.iter().map(|statement| format!("    {statement}")).chain(["}".into()]));
        self.tests.push(lines.iter().map(|line| format!("    {line}\n")).collect());
        self.helpers.extend(helpers);
    }

    fn junit_name(&mut self, simple: &str) -> String {
        self.imports.class_name(&format!("org/junit/jupiter/api/{simple}"))
    }

    /// No stem ends in a digit, so no two names are alike.
    fn fresh_name(&mut self, method: &str, kind: &str) -> String {
        let letters = method.chars().filter(char::is_ascii_alphanumeric).skip_while(char::is_ascii_digit);
        let mut stem = letters.collect::<String>() + kind;
        if !stem.ends_with(|letter: char| letter.is_ascii_alphabetic()) {
            stem += "Case";
        }
        let count = self.stems.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
        format!("{stem}{count}")
    }

    pub fn source(mut self, name: &str) -> String {
        if self.helpers.remove(FAKE) {
            let body = FAKES_SOURCE.split_once("{\n").and_then(|(_, rest)| rest.trim_end().strip_suffix('}'));
            self.tests.extend(body.map(str::to_owned));
        }
        let package = Some(&self.package).filter(|package| !package.is_empty());
        let assertion = |name| format!("import static org.junit.jupiter.api.Assertions.{name};\n");
        let suppress = self.imports.class_name("java/lang/SuppressWarnings");
        let paragraphs = [
            package.map(|package| format!("package {package};\n")).unwrap_or_default(),
            self.helpers.iter().map(assertion).collect(),
            self.imports.needed().iter().map(|class| format!("import {class};\n")).collect(),
            format!(
                "@{suppress}({{\"deprecation\", \"rawtypes\", \"unchecked\"}})\nclass {name} {{\n{}}}\n",
                self.tests.join("\n")
            ),
        ];
        paragraphs.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }
}
