//! Field and method descriptors (JVMS 4.3).

use crate::Name;
use beanproof_lang::Primitive;

const MAX_DIMENSIONS: usize = 255;
const MAX_PARAMETERS: usize = 255;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FieldType {
    Primitive(Primitive),
    /// An internal name: `java/lang/String` or `[I`.
    Reference(Name),
}

impl FieldType {
    pub fn parse(descriptor: &str) -> Option<Self> {
        is_field_descriptor(descriptor).then(|| Self::from_valid(descriptor))
    }

    #[inline]
    pub fn primitive(&self) -> Option<Primitive> {
        match self {
            Self::Primitive(primitive) => Some(*primitive),
            Self::Reference(_) => None,
        }
    }

    /// How many slots of a frame a value takes.
    pub fn slots(&self) -> usize {
        if matches!(self, Self::Primitive(primitive) if primitive.is_wide()) { 2 } else { 1 }
    }

    pub fn descriptor(&self) -> String {
        match self {
            Self::Primitive(primitive) => primitive.descriptor().to_string(),
            Self::Reference(name) if name.starts_with('[') => name.to_string(),
            Self::Reference(name) => format!("L{name};"),
        }
    }

    fn from_valid(descriptor: &str) -> Self {
        if let Some(primitive) = descriptor.chars().next().and_then(Primitive::from_descriptor) {
            return Self::Primitive(primitive);
        }
        let class = descriptor.strip_prefix('L').and_then(|rest| rest.strip_suffix(';'));
        Self::Reference(class.unwrap_or(descriptor).into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodType {
    pub parameters: Vec<FieldType>,
    /// `None` is `void`.
    pub result: Option<FieldType>,
}

impl MethodType {
    pub fn parse(descriptor: &str) -> Option<Self> {
        let mut parameters = Vec::new();
        let result = visit_parameters(descriptor, |parameter| parameters.push(FieldType::from_valid(parameter)))?;
        Some(Self { parameters, result: (result != "V").then(|| FieldType::from_valid(result)) })
    }

    /// The slots that the parameters take, without the receiver.
    pub fn parameter_slots(&self) -> usize {
        self.parameters.iter().map(FieldType::slots).sum()
    }
}

/// Whether `name` is the internal name of a class or interface, so not of an array. It is then safe as a relative path.
pub(crate) fn is_class_name(name: &str) -> bool {
    name.as_bytes()
        .split(|&byte| byte == b'/')
        .all(|part| !part.is_empty() && !part.iter().any(|byte| matches!(byte, b'.' | b';' | b'[')))
}

pub(crate) fn is_field_descriptor(descriptor: &str) -> bool {
    matches!(split_type(descriptor), Some((_, "")))
}

pub(crate) fn is_method_descriptor(descriptor: &str) -> bool {
    let mut parameters = 0;
    visit_parameters(descriptor, |_| parameters += 1).is_some() && parameters <= MAX_PARAMETERS
}

/// Returns the descriptor of the result, or `None` if any part is malformed.
fn visit_parameters(descriptor: &str, mut visit: impl FnMut(&str)) -> Option<&str> {
    let mut rest = descriptor.strip_prefix('(')?;
    loop {
        if let Some(result) = rest.strip_prefix(')') {
            return (result == "V" || is_field_descriptor(result)).then_some(result);
        }
        let (parameter, after) = split_type(rest)?;
        visit(parameter);
        rest = after;
    }
}

/// Splits one field descriptor off the front of `text`.
fn split_type(text: &str) -> Option<(&str, &str)> {
    let element = text.trim_start_matches('[');
    let dimensions = text.len() - element.len();
    let element_length = match element.chars().next()? {
        'L' => element.find(';').filter(|&end| is_class_name(&element[1..end]))? + 1,
        letter => Primitive::from_descriptor(letter).map(|_| 1)?,
    };
    (dimensions <= MAX_DIMENSIONS).then(|| text.split_at(dimensions + element_length))
}
