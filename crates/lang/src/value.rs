//! A value that a program takes as input.

use crate::Primitive;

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

/// The most units in one string literal. A class file allows 65,535 bytes, and a unit takes up to three.
const LITERAL_UNITS: usize = 20_000;

impl JavaValue {
    /// `None` for a string.
    pub fn primitive(&self) -> Option<Primitive> {
        Some(match self {
            Self::Boolean(_) => Primitive::Boolean,
            Self::Byte(_) => Primitive::Byte,
            Self::Char(_) => Primitive::Char,
            Self::Short(_) => Primitive::Short,
            Self::Int(_) => Primitive::Int,
            Self::Long(_) => Primitive::Long,
            Self::Float(_) => Primitive::Float,
            Self::Double(_) => Primitive::Double,
            Self::String(_) => return None,
        })
    }

    /// The type, as source code writes it.
    pub fn type_name(&self) -> &'static str {
        self.primitive().map_or("String", Primitive::keyword)
    }

    /// A Java 8 expression, in printable ASCII, that has this type and this value, bit for bit.
    pub fn java_expression(&self) -> String {
        match *self {
            Self::Boolean(value) => value.to_string(),
            Self::Byte(value) => format!("(byte) {value}"),
            Self::Char(unit) => quoted(&[unit], '\''),
            Self::Short(value) => format!("(short) {value}"),
            Self::Int(value) => value.to_string(),
            Self::Long(value) => format!("{value}L"),
            Self::Float(value) => match value.to_bits() {
                0x7f80_0000 => "Float.POSITIVE_INFINITY".into(),
                0xff80_0000 => "Float.NEGATIVE_INFINITY".into(),
                0x7fc0_0000 => "Float.NaN".into(),
                bits if value.is_nan() => format!("Float.intBitsToFloat({bits:#x})"),
                _ => format!("{value:?}f"),
            },
            Self::Double(value) => match value.to_bits() {
                0x7ff0_0000_0000_0000 => "Double.POSITIVE_INFINITY".into(),
                0xfff0_0000_0000_0000 => "Double.NEGATIVE_INFINITY".into(),
                0x7ff8_0000_0000_0000 => "Double.NaN".into(),
                bits if value.is_nan() => format!("Double.longBitsToDouble({bits:#x}L)"),
                _ => format!("{value:?}"),
            },
            Self::String(ref units) if units.len() <= LITERAL_UNITS => quoted(units, '"'),
            // javac would fold `+` into one constant, which is too long again.
            Self::String(ref units) => {
                let parts: Vec<String> = units.chunks(LITERAL_UNITS).map(|part| quoted(part, '"')).collect();
                format!("String.join(\"\", {})", parts.join(", "))
            }
        }
    }
}

/// javac translates `\uXXXX` before it reads tokens, so line ends, quotes and backslashes need their own escapes.
fn quoted(units: &[u16], quote: char) -> String {
    let mut literal = String::from(quote);
    let mut after_high_surrogate = false;
    for &unit in units {
        match u8::try_from(unit).map(char::from) {
            Ok('\n') => literal.push_str("\\n"),
            Ok('\r') => literal.push_str("\\r"),
            Ok('\t') => literal.push_str("\\t"),
            // javac 17 loses count of backslashes when it looks ahead for a low surrogate.
            Ok('\\') if after_high_surrogate => literal.push_str("\\134"),
            Ok(special) if special == quote || special == '\\' => literal.extend(['\\', special]),
            Ok(printable @ ' '..='~') => literal.push(printable),
            _ => literal.push_str(&format!("\\u{unit:04x}")),
        }
        after_high_surrogate = (0xd800..0xdc00).contains(&unit);
    }
    literal.push(quote);
    literal
}
