//! Reads an input value back from its Java expression.

use crate::JavaValue;

impl JavaValue {
    /// The inverse of [`Self::type_name`] and [`Self::java_expression`]. A cast or a suffix may be left out.
    pub fn parse(type_name: &str, expression: &str) -> Option<Self> {
        let text = expression.trim();
        let without_cast = |cast| text.strip_prefix(cast).unwrap_or(text).trim_start();
        Some(match type_name {
            "boolean" => Self::Boolean(text.parse().ok()?),
            "byte" => Self::Byte(without_cast("(byte)").parse().ok()?),
            "short" => Self::Short(without_cast("(short)").parse().ok()?),
            "int" => Self::Int(text.parse().ok()?),
            "long" => Self::Long(without_suffix(text, 'L').parse().ok()?),
            "float" => Self::Float(match text {
                "Float.POSITIVE_INFINITY" => f32::INFINITY,
                "Float.NEGATIVE_INFINITY" => f32::NEG_INFINITY,
                "Float.NaN" => f32::from_bits(0x7fc0_0000),
                _ => match arguments(text, "Float.intBitsToFloat") {
                    Some(bits) => f32::from_bits(hexadecimal(bits)?.try_into().ok()?),
                    None => without_suffix(text, 'F').parse().ok().filter(|value: &f32| value.is_finite())?,
                },
            }),
            "double" => Self::Double(match text {
                "Double.POSITIVE_INFINITY" => f64::INFINITY,
                "Double.NEGATIVE_INFINITY" => f64::NEG_INFINITY,
                "Double.NaN" => f64::from_bits(0x7ff8_0000_0000_0000),
                _ => match arguments(text, "Double.longBitsToDouble") {
                    Some(bits) => f64::from_bits(hexadecimal(without_suffix(bits, 'L'))?),
                    None => without_suffix(text, 'D').parse().ok().filter(|value: &f64| value.is_finite())?,
                },
            }),
            "char" => match literal(text, '\'')? {
                (units, "") if units.len() == 1 => Self::Char(units[0]),
                _ => return None,
            },
            "String" => Self::String(string(text)?),
            _ => return None,
        })
    }
}

fn without_suffix(text: &str, letter: char) -> &str {
    text.strip_suffix([letter, letter.to_ascii_lowercase()]).unwrap_or(text)
}

fn arguments<'a>(text: &'a str, method: &str) -> Option<&'a str> {
    text.strip_prefix(method)?.strip_prefix('(')?.strip_suffix(')')
}

fn hexadecimal(text: &str) -> Option<u64> {
    digits(text.strip_prefix("0x")?, 16)
}

fn digits(text: &str, radix: u32) -> Option<u64> {
    u64::from_str_radix(text, radix).ok().filter(|_| !text.starts_with('+'))
}

/// One literal, or several that are joined with nothing between them.
fn string(text: &str) -> Option<Vec<u16>> {
    let joined = arguments(text, "String.join").filter(|parts| parts.starts_with("\"\","));
    let (mut units, mut rest) = literal(joined.unwrap_or(text), '"')?;
    while joined.is_some() && !rest.is_empty() {
        let (part, after) = literal(rest.strip_prefix(',')?.trim_start(), '"')?;
        units.extend(part);
        rest = after;
    }
    rest.is_empty().then_some(units)
}

/// The units of the literal that `text` starts with, and what follows it.
fn literal(text: &str, quote: char) -> Option<(Vec<u16>, &str)> {
    let (mut units, mut rest) = (Vec::new(), text.strip_prefix(quote)?);
    loop {
        let (plain, special) = rest.split_at(rest.find([quote, '\\'])?);
        units.extend(plain.encode_utf16());
        let Some(escaped) = special.strip_prefix('\\') else { return Some((units, &special[1..])) };
        let (unit, length) = escape(escaped)?;
        units.push(unit);
        rest = &escaped[length..];
    }
}

/// The unit that a backslash before `text` stands for, and how much of `text` that takes.
fn escape(text: &str) -> Option<(u16, usize)> {
    let unit = match *text.as_bytes().first()? {
        b'u' => return Some((digits(text.get(1..5)?, 16)? as u16, 5)),
        first @ b'0'..=b'7' => {
            let longest = if first <= b'3' { 3 } else { 2 };
            let length = text.bytes().take(longest).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
            return Some((digits(&text[..length], 8)? as u16, length));
        }
        b'b' => 0x08,
        b'f' => 0x0c,
        b'n' => b'\n',
        b'r' => b'\r',
        b's' => b' ',
        b't' => b'\t',
        itself @ (b'"' | b'\'' | b'\\') => itself,
        _ => return None,
    };
    Some((unit.into(), 1))
}
