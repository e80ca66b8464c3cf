//! The inputs of a violation are plain, whatever the search first found.

use crate::project::*;

/// The inputs as Java expressions.
fn inputs_of(body: &str) -> Vec<String> {
    let answer = Project::with_main(body).verify("Main.java").assert_violation();
    let inputs = answer["violation"]["inputs"].as_array().unwrap();
    inputs.iter().map(|input| input["java"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn numbers_move_towards_zero() {
    let body =
        "long n = Verifier.nondetLong();\nint any = Verifier.nondetInt();\nassert (n | any) < 0 || n / 1000 < 7;";
    assert_eq!(inputs_of(body), ["7000L", "0"]);
}

#[test]
fn floats_are_round() {
    assert_eq!(inputs_of("double x = Verifier.nondetDouble();\nassert !(x * x > 50 && x > 0 && x < 20);"), ["10.0"]);
}

#[test]
fn strings_are_short_and_printable() {
    let body =
        "String s = Verifier.nondetString();\nassert s.indexOf('#', 2) < 0 || s.charAt(0) == 0 || s.charAt(1) == 0;";
    assert_eq!(inputs_of(body), ["\"aa#\""]);
}

#[test]
fn arrays_are_short() {
    let body = "int[] cells = new int[Verifier.nondetInt() & 63];\n\
                for (int i = 0; i < cells.length; i++) cells[i] = Verifier.nondetInt();\n\
                int key = Verifier.nondetInt();\n\
                for (int i = 2; i < cells.length; i++) assert key != 99 || cells[i] != 5;";
    assert_eq!(inputs_of(body), ["3", "0", "0", "5", "99"]);
}
