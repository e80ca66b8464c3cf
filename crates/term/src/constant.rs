//! The sorts of terms, and their values.

use std::hash::{Hash, Hasher};

use beanproof_lang::Primitive;

/// The type of a term. `boolean`, `byte`, `char` and `short` values are `Int`s within their range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Bool,
    Int,
    Long,
    Float,
    Double,
    /// A total map from `Int` to the element type.
    Seq(Primitive),
}

impl Sort {
    /// The sort that holds values of `ty`.
    pub fn of(ty: Primitive) -> Self {
        match ty {
            Primitive::Long => Self::Long,
            Primitive::Float => Self::Float,
            Primitive::Double => Self::Double,
            _ => Self::Int,
        }
    }

    /// The type that has all the values of a number's sort.
    pub fn widest_type(self) -> Primitive {
        match self {
            Self::Long => Primitive::Long,
            Self::Float => Primitive::Float,
            Self::Double => Primitive::Double,
            _ => Primitive::Int,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Long)
    }

    pub fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    /// The width of a number.
    pub fn bits(self) -> u32 {
        if matches!(self, Self::Long | Self::Double) { 64 } else { 32 }
    }
}

/// A value. Floats are equal when their bits are.
#[derive(Clone, Copy, Debug)]
pub enum Const {
    Bool(bool),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
}

impl Const {
    pub fn zero(ty: Primitive) -> Self {
        Self::from_bits(Sort::of(ty), 0)
    }

    #[inline]
    pub fn sort(self) -> Sort {
        match self {
            Self::Bool(_) => Sort::Bool,
            Self::Int(_) => Sort::Int,
            Self::Long(_) => Sort::Long,
            Self::Float(_) => Sort::Float,
            Self::Double(_) => Sort::Double,
        }
    }

    /// An integer's value, a truth value as 0 or 1, or a float's raw bits, sign-extended.
    #[inline]
    pub fn bits(self) -> i64 {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value.into(),
            Self::Long(value) => value,
            Self::Float(value) => (value.to_bits() as i32).into(),
            Self::Double(value) => value.to_bits() as i64,
        }
    }

    /// The inverse of [`Const::bits`]. Bits that `sort` has no room for are dropped.
    #[inline]
    pub fn from_bits(sort: Sort, bits: i64) -> Self {
        match sort {
            Sort::Bool => Self::Bool(bits != 0),
            Sort::Int => Self::Int(bits as i32),
            Sort::Long => Self::Long(bits),
            Sort::Float => Self::Float(f32::from_bits(bits as u32)),
            Sort::Double => Self::Double(f64::from_bits(bits as u64)),
            Sort::Seq(element) => Self::from_bits(Sort::of(element), bits),
        }
    }

    /// The nearest `double`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Float(value) => value.into(),
            Self::Double(value) => value,
            _ => self.bits() as f64,
        }
    }

    pub fn is_true(self) -> bool {
        matches!(self, Self::Bool(true))
    }
}

impl PartialEq for Const {
    fn eq(&self, other: &Self) -> bool {
        self.sort() == other.sort() && self.bits() == other.bits()
    }
}

impl Eq for Const {}

impl Hash for Const {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        state.write_i64(self.bits());
    }
}
