//! javac and the JVM, and our own parser, must read each value's expression back as the same type and bits.

use beanproof_lang::JavaValue::{self, *};
use std::process::Command;

/// Overloads, so that an expression of the wrong type prints the wrong name.
const PRINTERS: &str = r#"
  static void show(boolean v) { System.out.println("boolean " + v); }
  static void show(byte v) { System.out.println("byte " + v); }
  static void show(char v) { System.out.println("char " + (int) v); }
  static void show(short v) { System.out.println("short " + v); }
  static void show(int v) { System.out.println("int " + v); }
  static void show(long v) { System.out.println("long " + v); }
  static void show(float v) { System.out.println("float " + Float.floatToRawIntBits(v)); }
  static void show(double v) { System.out.println("double " + Double.doubleToRawLongBits(v)); }
  static void show(String v) { System.out.println("String " + java.util.Arrays.toString(v.chars().toArray())); }
"#;

fn as_printed(value: &JavaValue) -> std::string::String {
    let bits = match value {
        Boolean(v) => v.to_string(),
        Byte(v) => v.to_string(),
        Char(v) => v.to_string(),
        Short(v) => v.to_string(),
        Int(v) => v.to_string(),
        Long(v) => v.to_string(),
        Float(v) => v.to_bits().cast_signed().to_string(),
        Double(v) => v.to_bits().cast_signed().to_string(),
        String(units) => format!("{units:?}"),
    };
    format!("{} {bits}", value.type_name())
}

fn samples() -> Vec<JavaValue> {
    let mut values = vec![Boolean(true), Boolean(false), Byte(i8::MIN), Short(i16::MIN)];
    values.extend([Int(i32::MIN), Int(i32::MAX), Long(i64::MIN), Long(i64::MAX), Long(1)]);
    values.extend((0..=0x100).chain([0x2028, 0xd800, 0xdfff, 0xffff]).map(Char));
    for sign in [0, 1] {
        let floats = [0, 1, 0x3f80_0000, 0x7f7f_ffff, 0x7f80_0000, 0x7fc0_0000, 0x7fc0_0001];
        values.extend(floats.map(|bits: u32| Float(f32::from_bits(sign << 31 | bits))));
        let doubles = [0, 1, 0x3ff << 52, (0x7ff << 52) - 1, 0x7ff << 52, 0x7ff8 << 48, 0x7ff8 << 48 | 1];
        values.extend(doubles.map(|bits: u64| Double(f64::from_bits(u64::from(sign) << 63 | bits))));
    }
    for step in 1..300u64 {
        let bits = step.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        values.extend([Double(f64::from_bits(bits)), Float(f32::from_bits((bits >> 32) as u32))]);
    }
    let awkward = [0, 0x0a, 0x0d, 0x22, 0x27, 0x5c, 0x75, 0xd800, 0xdc00];
    for first in awkward {
        for second in awkward {
            values.extend(awkward.map(|third| String(vec![first, second, third])));
        }
    }
    values.extend(["", r"\u000a", r#""); System.exit(1); //"#].map(|text| String(text.encode_utf16().collect())));
    values.push(String((0..=u16::MAX).collect()));
    values
}

#[test]
fn the_jvm_reads_back_every_value() {
    let values = samples();
    let calls: Vec<_> = values.iter().map(|value| format!("show({});", value.java_expression())).collect();
    let source = format!("class Values {{ public static void main(String[] a) {{\n{}}}{PRINTERS}}}", calls.join("\n"));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Values.java");
    std::fs::write(&file, source).unwrap();

    let output = Command::new("java").arg(&file).output().expect("java is on PATH");

    assert!(output.status.success(), "{}", std::string::String::from_utf8_lossy(&output.stderr));
    let printed = std::string::String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.lines().count(), values.len());
    for (value, line) in values.iter().zip(printed.lines()) {
        assert_eq!(line, as_printed(value), "{}", value.java_expression());
    }
}

#[test]
fn the_parser_reads_back_every_value() {
    for value in samples() {
        let parsed = JavaValue::parse(value.type_name(), &value.java_expression());
        assert_eq!(parsed.as_ref().map(as_printed), Some(as_printed(&value)), "{}", value.java_expression());
    }
}

#[test]
fn the_parser_takes_what_a_person_may_write() {
    assert_eq!(JavaValue::parse("long", " 7 "), Some(Long(7)));
    assert_eq!(JavaValue::parse("byte", "-7"), Some(Byte(-7)));
    assert_eq!(JavaValue::parse("float", "2"), Some(Float(2.0)));
    assert_eq!(JavaValue::parse("String", r#""é\0\477\b""#), Some(String(vec![0xe9, 0, 0o47, 0x37, 8])));
}

#[test]
fn the_parser_refuses_what_is_no_value_of_the_type() {
    let refused: [(&str, &[&str]); 7] = [
        ("int", &["", "2147483648", "1L", "1 + 1", "true"]),
        ("byte", &["(byte) 128", "(short) 1"]),
        ("float", &["inf", "1e39f", "Float.intBitsToFloat(0x100000000)", "Double.NaN"]),
        ("double", &["NaN", "1.0f"]),
        ("char", &["''", "'ab'", "'😀'", "'a", "\"a\""]),
        ("String", &["null", "\"a", r#""a" + "b""#, r#""\u12""#, r#""\u+123""#, r#""\é""#, r#"String.join("-", "a")"#]),
        ("Object", &["null"]),
    ];
    for (type_name, expressions) in refused {
        for expression in expressions {
            assert_eq!(JavaValue::parse(type_name, expression), None, "{type_name} {expression}");
        }
    }
}
