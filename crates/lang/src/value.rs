//! A value that a program takes as input.

/// The result of one `Verifier.nondet` call.
#[derive(Clone, Debug, PartialEq)]
pub enum JavaValue {
    Boolean(bool),
    Byte(i8),
    Char(u16),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// UTF-16 units, which need not be well formed.
    String(Vec<u16>),
}
