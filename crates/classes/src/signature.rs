//! Generic signatures (JVMS 4.7.9.1).

use crate::{FieldType, Name};
use beanproof_lang::Primitive;

const DEEPEST_NESTING: u32 = 64;
const OBJECT: &str = "java/lang/Object";

/// A type as the source has it. A wildcard is read as its bound.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Primitive(Primitive),
    /// An internal name, and the type arguments.
    Class(Name, Vec<Type>),
    Array(Box<Type>),
    Variable(Name),
}

impl Type {
    pub fn raw(class: &str) -> Self {
        Self::Class(class.into(), Vec::new())
    }

    /// Reads a field's signature or descriptor.
    pub fn parse(mut text: &str) -> Option<Self> {
        read_type(&mut text, 0).filter(|_| text.is_empty())
    }

    /// A variable counts as `Object`.
    pub fn erased(&self) -> FieldType {
        match self {
            Self::Primitive(primitive) => FieldType::Primitive(*primitive),
            Self::Class(name, _) => FieldType::Reference(name.clone()),
            Self::Array(component) => FieldType::Reference(format!("[{}", component.erased().descriptor()).into()),
            Self::Variable(_) => FieldType::Reference(OBJECT.into()),
        }
    }

    /// Puts what `meaning` gives in place of each variable.
    pub fn substituted(&self, meaning: &impl Fn(&str) -> Self) -> Self {
        match self {
            Self::Primitive(_) => self.clone(),
            Self::Class(name, arguments) => {
                Self::Class(name.clone(), arguments.iter().map(|argument| argument.substituted(meaning)).collect())
            }
            Self::Array(component) => Self::Array(Box::new(component.substituted(meaning))),
            Self::Variable(name) => meaning(name),
        }
    }
}

impl From<&FieldType> for Type {
    fn from(erased: &FieldType) -> Self {
        match erased {
            FieldType::Primitive(primitive) => Self::Primitive(*primitive),
            FieldType::Reference(name) => match name.strip_prefix('[').and_then(FieldType::parse) {
                Some(component) => Self::Array(Box::new((&component).into())),
                None => Self::raw(name),
            },
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// Each type variable with its bounds.
    pub variables: Vec<(Name, Vec<Type>)>,
    /// A method's parameters, or a class's supertypes.
    pub types: Vec<Type>,
    /// `None` for a class, and for `void`.
    pub result: Option<Type>,
}

impl Signature {
    /// Reads the signature of a class, or the signature or descriptor of a method.
    pub fn parse(mut text: &str) -> Option<Self> {
        let (text, mut signature) = (&mut text, Self::default());
        if skip(text, '<') {
            while !skip(text, '>') {
                let name = text.split_once(':')?.0;
                *text = &text[name.len()..];
                let mut bounds = Vec::new();
                while skip(text, ':') {
                    if !text.starts_with(':') {
                        bounds.push(read_type(text, 0)?);
                    }
                }
                signature.variables.push((name.into(), bounds));
            }
        }
        let is_method = skip(text, '(');
        while !text.is_empty() && !skip(text, ')') {
            signature.types.push(read_type(text, 0)?);
        }
        if is_method && !skip(text, 'V') {
            signature.result = Some(read_type(text, 0)?);
        }
        Some(signature)
    }
}

fn skip(text: &mut &str, expected: char) -> bool {
    text.strip_prefix(expected).map(|rest| *text = rest).is_some()
}

fn identifier<'a>(text: &mut &'a str) -> Option<&'a str> {
    let (name, rest) = text.split_at(text.find(['<', '.', ';'])?);
    *text = rest;
    Some(name)
}

fn read_type(text: &mut &str, nesting: u32) -> Option<Type> {
    let letter = text.chars().next().filter(|_| nesting < DEEPEST_NESTING)?;
    *text = &text[letter.len_utf8()..];
    match letter {
        '*' => Some(Type::raw(OBJECT)),
        '+' | '-' => read_type(text, nesting + 1),
        '[' => Some(Type::Array(Box::new(read_type(text, nesting + 1)?))),
        'T' => identifier(text).filter(|_| skip(text, ';')).map(|name| Type::Variable(name.into())),
        'L' => {
            let mut name = String::new();
            loop {
                name += identifier(text)?;
                let mut arguments = Vec::new();
                if skip(text, '<') {
                    while !skip(text, '>') {
                        arguments.push(read_type(text, nesting + 1)?);
                    }
                }
                if !skip(text, '.') {
                    return skip(text, ';').then(|| Type::Class(name.into(), arguments));
                }
                name.push('$');
            }
        }
        _ => Primitive::from_descriptor(letter).map(Type::Primitive),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_variables_wildcards_and_inner_classes() {
        let text = "<T::Ljava/lang/Comparable<-TT;>;>([TT;La/B<*>.C<+La/D;>;J)TT;^La/E;";
        let signature = Signature::parse(text).unwrap();
        let variable = Type::Variable("T".into());
        let bound = Type::Class("java/lang/Comparable".into(), vec![variable.clone()]);
        assert_eq!(signature.variables, [("T".into(), vec![bound])]);
        let inner = Type::Class("a/B$C".into(), vec![Type::raw("a/D")]);
        assert_eq!(signature.types, [Type::Array(variable.clone().into()), inner, Type::Primitive(Primitive::Long)]);
        assert_eq!(signature.result, Some(variable));
        assert!(
            (1..text.find(')').unwrap()).all(|end| Signature::parse(&text[..end]).is_none_or(|s| s.result.is_none()))
        );
    }
}
