//! Finds the `Verifier` calls and the `assert` on one line of source. Columns count characters from 1.

const TYPES: [&str; 9] = ["boolean", "byte", "char", "short", "int", "long", "float", "double", "String"];
const PREFIX: &str = "nondet";

pub struct Call {
    pub type_name: &'static str,
    /// Of its closing parenthesis.
    pub column: usize,
}

/// `nondetInt` for `int`.
pub fn method_of_type(type_name: &str) -> String {
    format!("{PREFIX}{}{}", type_name[..1].to_uppercase(), &type_name[1..])
}

/// `int` for `nondetInt`, however that is qualified.
pub fn type_of_call(method: &str) -> Option<&'static str> {
    let name = method.rsplit_once(PREFIX)?.1.split(|letter: char| !letter.is_alphanumeric()).next()?;
    TYPES.into_iter().find(|type_name| type_name.eq_ignore_ascii_case(name))
}

pub fn calls(line: &str) -> Vec<Call> {
    let code = code_only(line);
    let call = |(start, _)| {
        let (name, rest) = code[start..].split_once('(')?;
        let type_name = type_of_call(name).filter(|type_name| method_of_type(type_name) == name.trim_end())?;
        let after = rest.trim_start().strip_prefix(')')?;
        Some(Call { type_name, column: code.len() - after.len() })
    };
    code.match_indices(PREFIX).filter_map(call).collect()
}

/// `None` unless the line has exactly one.
pub fn assert_column(line: &str) -> Option<usize> {
    let code = code_only(line);
    let words = code.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter));
    let mut found = words.filter(|&word| word == "assert").filter_map(|word| code.substr_range(word));
    Some(found.next().filter(|_| found.next().is_none())?.start + 1)
}

/// One ASCII character for each of the line's, with spaces for its literals and comments.
fn code_only(line: &str) -> String {
    let (mut code, mut rest) = (String::new(), line);
    while let Some(first) = rest.chars().next() {
        let hidden = match first {
            '"' | '\'' => literal_length(rest, first),
            _ if rest.starts_with("//") => rest.len(),
            _ if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => 0,
        };
        match hidden {
            0 => code.push(if first.is_ascii() { first } else { '_' }),
            _ => code.extend(rest[..hidden].chars().map(|_| ' ')),
        }
        rest = &rest[hidden.max(first.len_utf8())..];
    }
    code
}

fn literal_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = text[1..].find(|letter| {
        let is_end = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |end| end + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_and_comments_hold_no_code() {
        let line =
            r#"f("é\"nondetInt()", '"', /* nondetInt() */ nondetLong( ), nondetIntOr()); assert my_assert; // assert"#;
        let found: Vec<_> = calls(line).iter().map(|call| (call.type_name, call.column)).collect();
        assert_eq!(found, [("long", 56)]);
        assert_eq!(assert_column(line), Some(75));
        assert_eq!(assert_column("assert a; assert b;"), None);
    }
}
