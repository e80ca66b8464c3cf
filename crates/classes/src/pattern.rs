//! How users name methods: `pkg.Class#name(int,String)`, `pkg.Class#name`, `pkg.Class` or `pkg.*`.

use crate::{MethodType, Signature, Type};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodPattern {
    text: String,
    /// With dots, also before a nested class. With a `*` at its end it stands for all that start so.
    class: String,
    name: Option<String>,
    parameters: Option<Vec<String>>,
}

impl MethodPattern {
    /// `class` is an internal name.
    pub fn matches_class(&self, class: &str) -> bool {
        let class = class.replace(['/', '$'], ".");
        self.class.strip_suffix('*').map_or(self.class == class, |start| class.starts_with(start))
    }

    pub fn names_a_method(&self) -> bool {
        self.name.is_some()
    }

    /// With the generic `signature`, a parameter's type may also be written as its type variable.
    pub fn matches(&self, class: &str, name: &str, descriptor: &str, signature: Option<&str>) -> bool {
        let has_parameters = |written: &Vec<String>| {
            [Some(descriptor), signature].into_iter().flatten().filter_map(Signature::parse).any(
                |Signature { types, .. }| {
                    types.len() == written.len()
                        && types.iter().zip(written).all(|(own, written)| is_written(own, written))
                },
            )
        };
        self.name.as_ref().map_or(!name.starts_with('<'), |own| own == name)
            && self.matches_class(class)
            && self.parameters.as_ref().is_none_or(has_parameters)
    }
}

fn is_written(own: &Type, written: &str) -> bool {
    let own = own.to_string().replace('$', ".");
    own.strip_suffix(written).is_some_and(|package| package.is_empty() || package.ends_with('.'))
}

/// Without type arguments, and with binary names: `java.util.Map$Entry[]`.
impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Primitive(primitive) => formatter.write_str(primitive.keyword()),
            Self::Class(name, _) | Self::Variable(name) => formatter.write_str(&name.replace('/', ".")),
            Self::Array(component) => write!(formatter, "{component}[]"),
        }
    }
}

/// `pkg.Class#name(int,java.lang.String)`, which as a pattern matches this method alone.
pub fn method_id(class: &str, name: &str, descriptor: &str) -> String {
    let parameters = MethodType::parse(descriptor).map_or(Vec::new(), |method| method.parameters);
    let parameters: Vec<String> = parameters.iter().map(|erased| Type::from(erased).to_string()).collect();
    format!("{}#{name}({})", class.replace('/', "."), parameters.join(","))
}

impl FromStr for MethodPattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORMS: &str = "expected pkg.Class#name(int,String), pkg.Class#name, pkg.Class or pkg.*";
        let compact: String = text.split_whitespace().collect();
        let (class, method) = compact.split_once('#').map_or((&*compact, None), |(class, rest)| (class, Some(rest)));
        let (name, parameters) = match method.and_then(|method| method.split_once('(')) {
            Some((name, rest)) => (Some(name), Some(parameter_list(rest.strip_suffix(')').ok_or(FORMS)?))),
            None => (method, None),
        };
        let stem = class.strip_suffix(".*").unwrap_or(class);
        let is_class =
            class == "*" || stem.split('.').all(|part| !part.is_empty() && !part.contains(['(', ')', '*', '/']));
        if !is_class || name.is_some_and(|name| name.is_empty() || name.contains(['#', ')', '.', '*'])) {
            return Err(FORMS);
        }
        let name = name.map(|name| if name == "new" { "<init>" } else { name }.to_owned());
        Ok(Self { text: text.trim().into(), class: class.replace('$', "."), name, parameters })
    }
}

fn parameter_list(text: &str) -> Vec<String> {
    let mut depth = 0;
    let is_outside_type_arguments = |letter: &char| {
        depth += i32::from(*letter == '<') - i32::from(*letter == '>');
        depth == 0 && *letter != '>'
    };
    let erased: String = text.chars().filter(is_outside_type_arguments).collect();
    erased.split_terminator(',').map(|written| written.replace("...", "[]").replace('$', ".")).collect()
}

impl fmt::Display for MethodPattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_matches_and_near_misses_do_not() {
        let (class, descriptor) = ("a/b/C$D", "(Ljava/util/Map;[Ljava/lang/Object;)V");
        let signature = Some("<T:Ljava/lang/Object;>(Ljava/util/Map<TT;TT;>;[TT;)V");
        let matches = |text: &str| text.parse::<MethodPattern>().unwrap().matches(class, "m", descriptor, signature);
        let id = method_id(class, "m", descriptor);
        for text in [&*id, "*", "a.*", "a.b.C.D", "a.b.C$D#m", "a.b.C.D#m(Map<T, T>, T...)", "a.b.C.D#m(Map,Object[])"]
        {
            assert!(matches(text), "{text}");
        }
        for text in ["a.bc.*", "a.b.C", "C.D", "a.b.C.D#n", "a.b.C.D#m()", "a.b.C.D#m(ap,Object[])", "a.b.C.D#m(Map,T)"]
        {
            assert!(!matches(text), "{text}");
        }
        for text in ["", "#m", "a.C#", "a.C#m(int", "a.C.m(int)", "a..C", "a.C*"] {
            assert!(text.parse::<MethodPattern>().is_err(), "{text}");
        }
    }
}
