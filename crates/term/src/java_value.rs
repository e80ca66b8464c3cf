//! Between constants and the values that a program takes as input.

use crate::{Const, concrete};
use beanproof_lang::{JavaValue, Primitive};

impl Const {
    /// `None` for a string.
    pub fn of_value(value: &JavaValue) -> Option<Self> {
        Some(match *value {
            JavaValue::Boolean(value) => Self::Int(value.into()),
            JavaValue::Byte(value) => Self::Int(value.into()),
            JavaValue::Char(value) => Self::Int(value.into()),
            JavaValue::Short(value) => Self::Int(value.into()),
            JavaValue::Int(value) => Self::Int(value),
            JavaValue::Long(value) => Self::Long(value),
            JavaValue::Float(value) => Self::Float(value),
            JavaValue::Double(value) => Self::Double(value),
            JavaValue::String(_) => return None,
        })
    }

    /// This number, cast to `ty`.
    pub fn to_value(self, ty: Primitive) -> JavaValue {
        let cast = concrete::convert(self, ty);
        match (ty, cast) {
            (_, Self::Float(value)) => JavaValue::Float(value),
            (_, Self::Double(value)) => JavaValue::Double(value),
            (Primitive::Boolean, _) => JavaValue::Boolean(cast.bits() != 0),
            (Primitive::Byte, _) => JavaValue::Byte(cast.bits() as i8),
            (Primitive::Char, _) => JavaValue::Char(cast.bits() as u16),
            (Primitive::Short, _) => JavaValue::Short(cast.bits() as i16),
            (Primitive::Int, _) => JavaValue::Int(cast.bits() as i32),
            _ => JavaValue::Long(cast.bits()),
        }
    }
}
