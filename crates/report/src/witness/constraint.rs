//! The expression that fixes the result of one call, in the form that each format's validators take.

use beanproof_lang::JavaValue;

pub const RESULT: &str = "\\result";

/// The literal has the value's own type.
pub fn for_yaml(value: &JavaValue) -> String {
    let literal = value.java_expression();
    match value {
        JavaValue::String(_) => format!("{RESULT}.equals({literal})"),
        JavaValue::Float(number) if number.is_nan() => compared("Float", &literal),
        JavaValue::Double(number) if number.is_nan() => compared("Double", &literal),
        _ => format!("{RESULT} == {literal}"),
    }
}

/// wit4java cuts the value's text out with a pattern, and gives it to `Long.parseLong` and the like.
pub fn for_graphml(value: &JavaValue) -> String {
    let literal = value.java_expression();
    let floating = |class: &str, digits: String| match literal.contains("BitsTo") {
        true => compared(class, &literal),
        false => compared(class, &format!("{class}.parse{class}(\"{}\")", digits.replace("inf", "Infinity"))),
    };
    match *value {
        JavaValue::Boolean(_) | JavaValue::Int(_) => for_yaml(value),
        JavaValue::Byte(number) => format!("{RESULT} == {number}"),
        JavaValue::Char(number) => format!("{RESULT} == {number}"),
        JavaValue::Short(number) => format!("{RESULT} == {number}"),
        JavaValue::Long(number) => format!("{RESULT} == {number}"),
        JavaValue::Float(number) => floating("Float", format!("{number:?}")),
        JavaValue::Double(number) => floating("Double", format!("{number:?}")),
        // It gives these two texts a meaning of their own, and a semicolon ends an assumption.
        JavaValue::String(_) => match literal.as_str() {
            "\"null\"" | "\"Double.NaN\"" => {
                format!("{RESULT}.equals(\"\\u{:04x}{})", literal.as_bytes()[1], &literal[2..])
            }
            _ => for_yaml(value).replace(';', "\\u003b"),
        },
    }
}

/// Unlike `==`, this holds for NaN and tells the two zeros apart.
fn compared(class: &str, literal: &str) -> String {
    format!("{class}.compare({RESULT}, {literal}) == 0")
}

pub fn is_trivial(constraint: &str) -> bool {
    matches!(bare(constraint), "" | "true")
}

fn bare(constraint: &str) -> &str {
    constraint.trim().trim_end_matches(';').trim_end()
}

/// The value that `constraint` fixes, as one of `types`. Without any, it has the type of its literal.
pub fn value(constraint: &str, types: &[&str]) -> Option<JavaValue> {
    let literal = literal(bare(constraint))?;
    let own = type_of_literal(literal);
    let preferred = (types.is_empty() || types.contains(&own)).then_some(own);
    preferred.into_iter().chain(types.iter().copied()).find_map(|type_name| parse(type_name, literal))
}

fn literal(constraint: &str) -> Option<&str> {
    let before_text = constraint.split(['"', '\'']).next()?;
    let after = |mark: &str| before_text.find(mark).map(|start| constraint[start + mark.len()..].trim());
    if before_text.contains(['!', '<', '>']) {
        None
    } else if let Some(arguments) = after(".compare(") {
        Some(arguments.strip_suffix(") == 0")?.split_once(',')?.1.trim())
    } else if let Some(argument) = after(".equals(") {
        argument.strip_suffix(')')
    } else {
        after("==").or_else(|| after("=")).or_else(|| parsed_digits(constraint).map(|_| constraint))
    }
}

/// The text in `Double.parseDouble("...")` or `Float.parseFloat("...")`.
fn parsed_digits(literal: &str) -> Option<&str> {
    ["Double.parseDouble(\"", "Float.parseFloat(\""]
        .iter()
        .find_map(|call| literal.strip_prefix(call))?
        .strip_suffix("\")")
}

fn type_of_literal(literal: &str) -> &'static str {
    let starts = [
        ("\"", "String"),
        ("String.", "String"),
        ("'", "char"),
        ("(byte)", "byte"),
        ("(short)", "short"),
        ("true", "boolean"),
        ("false", "boolean"),
        ("Float.", "float"),
        ("Double.", "double"),
    ];
    match starts.into_iter().find(|(start, _)| literal.starts_with(start)) {
        Some((_, type_name)) => type_name,
        None if literal.ends_with(['f', 'F']) => "float",
        None if literal.parse::<i32>().is_ok() => "int",
        None if literal.trim_end_matches(['l', 'L']).parse::<i64>().is_ok() => "long",
        None => "double",
    }
}

/// Other tools write a `char` or a `boolean` as a number.
fn parse(type_name: &str, literal: &str) -> Option<JavaValue> {
    let digits = parsed_digits(literal).unwrap_or(literal);
    JavaValue::parse(type_name, literal).or_else(|| match (type_name, literal) {
        ("boolean", "0" | "1") => Some(JavaValue::Boolean(literal == "1")),
        ("char", _) => literal.parse().ok().map(JavaValue::Char),
        ("float", _) => digits.parse().ok().map(JavaValue::Float),
        ("double", _) => digits.parse().ok().map(JavaValue::Double),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use JavaValue::*;

    fn text(text: &str) -> JavaValue {
        String(text.encode_utf16().collect())
    }

    #[test]
    fn every_value_reads_back_to_the_bit() {
        let floats = [0.0, -0.0, 1e10, f32::MIN, 1e-45, f32::NEG_INFINITY, f32::NAN, f32::from_bits(0xffc0_0001)];
        let doubles = [-0.0, 0.1, 1e300, 5e-324, f64::INFINITY, f64::NAN, f64::from_bits(0x7ff8_0000_0000_0001)];
        let texts = ["", "null", "Double.NaN", "a = b;", "\\;", "x.equals(\"\") == 0", "Double.compare(a, b)", "\0<\n"];
        let others = [Boolean(true), Byte(-128), Char(b'='.into()), Char(0xffff), Short(-1), Int(i32::MIN), Long(5)];
        let long_texts = [String(vec![0xd800, b';'.into(), 0xdc00]), String(vec![b';'.into(); 50_000])];
        let values = [&floats.map(Float)[..], &doubles.map(Double), &texts.map(text), &others, &long_texts].concat();
        for original in values {
            let expression = |value: Option<JavaValue>| value.map(|value| value.java_expression());
            let (yaml, graphml) = (for_yaml(&original), for_graphml(&original));
            assert_eq!(expression(value(&yaml, &[])), Some(original.java_expression()), "{yaml}");
            assert_eq!(expression(value(&graphml, &[original.type_name()])), Some(original.java_expression()));
            assert!(!graphml.contains(';'), "{graphml}");
        }
    }

    #[test]
    fn the_forms_of_other_tools() {
        assert_eq!(value("x = 5;", &["long"]), Some(Long(5)));
        assert_eq!(value("\\result = 1;", &["boolean"]), Some(Boolean(true)));
        assert_eq!(value("\\result == 7", &["boolean", "int"]), Some(Int(7)));
        assert_eq!(value("Double.parseDouble(\"1.0E10\")", &[]), Some(Double(1e10)));
        assert_eq!(value("s.equals(\"a\");", &["String"]), Some(text("a")));
        for open in ["\\result >= 5", "\\result != 5", "!s.equals(\"a\")", "\\result == 300", "\\result == x"] {
            assert_eq!(value(open, &["byte", "String"]), None, "{open}");
        }
    }
}
