//! What a slot, a field or an array cell holds.

use super::Ref;
use crate::proof::Choice;
use crate::stop::{Step, Stop};
use beanproof_classes::FieldType;
use beanproof_lang::Primitive;
use beanproof_term::{Const, Sort, Term, concrete};

/// A value stays concrete until an input reaches it. References are always concrete.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    /// An unset local, the second slot of a `long` or `double`, the result of a `void` method, or a field that may
    /// hold any reference.
    Void,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Ref(Ref),
    /// Never a constant, and never of the sort `Bool`.
    Symbolic(Term),
    /// One of several references. Only a field holds it, and only in a proof.
    Choice(Choice),
}

impl Value {
    pub const NULL: Self = Self::Ref(Ref::NULL);

    /// The default value of a primitive type, or of a reference type for `None`.
    pub fn zero(primitive: Option<Primitive>) -> Self {
        match primitive {
            None => Self::NULL,
            Some(Primitive::Long) => Self::Long(0),
            Some(Primitive::Float) => Self::Float(0.0),
            Some(Primitive::Double) => Self::Double(0.0),
            Some(_) => Self::Int(0),
        }
    }

    pub fn zero_of(field_type: &FieldType) -> Self {
        Self::zero(field_type.primitive())
    }

    #[inline]
    pub fn reference(self) -> Step<Ref> {
        match self {
            Self::Ref(reference) => Ok(reference),
            _ => Err(self.mismatch("a reference")),
        }
    }

    #[inline]
    pub fn constant(self) -> Option<Const> {
        match self {
            Self::Int(value) => Some(Const::Int(value)),
            Self::Long(value) => Some(Const::Long(value)),
            Self::Float(value) => Some(Const::Float(value)),
            Self::Double(value) => Some(Const::Double(value)),
            Self::Void | Self::Ref(_) | Self::Symbolic(_) | Self::Choice(_) => None,
        }
    }

    pub fn term(self) -> Step<Term> {
        match self {
            Self::Symbolic(term) => Ok(term),
            _ => self.constant().map(Term::constant).ok_or_else(|| self.mismatch("a number")),
        }
    }

    /// Whether both are the same constant, term or reference.
    pub fn is_identical(self, other: Self) -> bool {
        match (self, other) {
            (Self::Void, Self::Void) => true,
            (Self::Ref(one), Self::Ref(other)) => one == other,
            _ => self.term().is_ok_and(|one| other.term().is_ok_and(|other| one == other)),
        }
    }

    pub fn is_symbolic(self) -> bool {
        matches!(self, Self::Symbolic(_))
    }

    pub fn is_wide(self) -> bool {
        match self {
            Self::Long(_) | Self::Double(_) => true,
            Self::Symbolic(term) => matches!(term.sort(), Sort::Long | Sort::Double),
            _ => false,
        }
    }

    /// Java's cast.
    #[inline]
    pub fn convert(self, to: Primitive) -> Step<Self> {
        Ok(match self.constant() {
            Some(constant) => concrete::convert(constant, to).into(),
            None => self.term()?.convert(to).into(),
        })
    }

    /// What is left of this value once it is stored as a `primitive`, or as a reference for `None`.
    #[inline(always)]
    pub fn narrow(self, primitive: Option<Primitive>) -> Step<Self> {
        match (primitive, self) {
            (None | Some(Primitive::Int | Primitive::Long | Primitive::Float | Primitive::Double), _) => Ok(self),
            (Some(small), Self::Int(number)) => Ok(concrete::convert(Const::Int(number), small).into()),
            (Some(small), _) => self.convert(small),
        }
    }

    #[cold]
    pub fn mismatch(self, expected: &str) -> Stop {
        Stop::bug(format!("expected {expected}, found {self:?}"))
    }
}

impl From<Const> for Value {
    #[inline]
    fn from(constant: Const) -> Self {
        match constant {
            Const::Bool(value) => Self::Int(value.into()),
            Const::Int(value) => Self::Int(value),
            Const::Long(value) => Self::Long(value),
            Const::Float(value) => Self::Float(value),
            Const::Double(value) => Self::Double(value),
        }
    }
}

impl From<Term> for Value {
    fn from(term: Term) -> Self {
        match term.as_const() {
            Some(constant) => constant.into(),
            None if term.sort() == Sort::Bool => Self::Symbolic(term.ite(Term::int(1), Term::int(0))),
            None => Self::Symbolic(term),
        }
    }
}

impl From<Ref> for Value {
    fn from(reference: Ref) -> Self {
        Self::Ref(reference)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Int(value.into())
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Self {
        Self::Int(value)
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Long(value)
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Void
    }
}
