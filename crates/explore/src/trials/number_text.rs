//! Guesses at the number that a text stands for, and at texts that stand for a number.

use beanproof_lang::Primitive;
use beanproof_term::Const;
use fastrand::Rng;

/// Reads `units`, or a part of them, as a `primitive` in one of the ways that Java writes numbers.
pub fn parse(units: &[u16], primitive: Primitive, radix: u32, rng: &mut Rng) -> Option<Const> {
    let whole = String::from_utf16_lossy(units);
    let is_separator = |letter: char| !(letter.is_ascii_alphanumeric() || "+-.".contains(letter));
    let text = match rng.u8(..6) {
        0 => rng.choice(whole.split(is_separator).collect::<Vec<_>>())?,
        1 => whole.trim_matches(|letter: char| !letter.is_ascii_digit() && letter != '-'),
        _ => &whole,
    };
    match primitive {
        Primitive::Boolean => Some(Const::Int((text == "true").into())),
        Primitive::Char => rng.choice(units).map(|&unit| Const::Int(unit.into())),
        Primitive::Float => text.parse().ok().map(Const::Float).or_else(|| parse_hexadecimal(text)),
        Primitive::Double => text.parse().ok().map(Const::Double).or_else(|| parse_hexadecimal(text)),
        // Wide enough for an unsigned `long`, which the cast then wraps.
        _ => i128::from_str_radix(text, radix).ok().map(|number| Const::Long(number as i64)),
    }
}

/// The form of `Double.toHexString`, such as `-0x1.8p3`.
fn parse_hexadecimal(text: &str) -> Option<Const> {
    let (sign, magnitude) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let (digits, exponent) = magnitude.strip_prefix("0x")?.split_once('p')?;
    let (whole, fraction) = digits.split_once('.')?;
    let significand =
        u64::from_str_radix(&format!("{whole}{fraction}"), 16).ok()? as f64 / (4.0 * fraction.len() as f64).exp2();
    Some(Const::Double(sign * significand * exponent.parse::<f64>().ok()?.exp2()))
}

/// One of the texts that Java reads as `number`.
pub fn write(number: Const, radix: u32) -> Vec<u16> {
    let text = match number {
        Const::Float(value) => format!("{value:?}").replace("inf", "Infinity"),
        Const::Double(value) => format!("{value:?}").replace("inf", "Infinity"),
        integer => {
            let magnitudes = std::iter::successors(Some(integer.bits().unsigned_abs()), |rest| {
                Some(rest / u64::from(radix)).filter(|&rest| rest > 0)
            });
            let digits: Vec<char> =
                magnitudes.filter_map(|rest| char::from_digit((rest % u64::from(radix)) as u32, radix)).collect();
            (integer.bits() < 0).then_some('-').into_iter().chain(digits.into_iter().rev()).collect()
        }
    };
    text.encode_utf16().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reads(text: &[u16], primitive: Primitive, radix: u32, expected: Const) -> bool {
        (0..20).any(|seed| parse(text, primitive, radix, &mut Rng::with_seed(seed)) == Some(expected))
    }

    #[test]
    fn reads_back_what_it_writes() {
        for (number, radix) in [(0, 10), (i64::MIN, 2), (i64::MAX, 36), (-255, 16)] {
            assert!(reads(&write(Const::Long(number), radix), Primitive::Long, radix, Const::Long(number)));
        }
        for number in [-0.0, 1e300, 5e-324, f64::NEG_INFINITY].map(Const::Double) {
            assert!(reads(&write(number, 10), Primitive::Double, 10, number));
        }
    }

    #[test]
    fn reads_hexadecimal_floats() {
        assert_eq!(parse_hexadecimal("-0x1.8p3"), Some(Const::Double(-12.0)));
        assert_eq!(parse_hexadecimal("0x0.0000000000001p-1022"), Some(Const::Double(5e-324)));
    }
}
