//! beanproof's own `Verifier` and its companions, which take the place of any copy that a program brings.

use std::path::Path;

/// The internal name and class file of `Verifier`, `ObjectFactory`, `InputSource` and `Symbolic`.
pub fn verifier_classes() -> &'static [(&'static str, &'static [u8])] {
    include!(concat!(env!("OUT_DIR"), "/classes.rs"))
}

/// Whether a source file declares one of [`verifier_classes`]. They are public, so the file is named after its class.
pub(crate) fn is_verifier_source(path: &Path, source: &[u8]) -> bool {
    let stem = path.file_stem().and_then(|stem| stem.to_str());
    verifier_classes().iter().filter_map(|(name, _)| name.rsplit_once('/')).any(|(package, class)| {
        stem == Some(class) && first_statement(source) == format!("package{}", package.replace('/', ".")).as_bytes()
    })
}

/// What comes before the first semicolon, without comments and white space.
fn first_statement(mut source: &[u8]) -> Vec<u8> {
    let mut statement = Vec::new();
    loop {
        source = match source {
            [] | [b';', ..] => return statement,
            [b'/', b'/', rest @ ..] => {
                &rest[rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len())..]
            }
            [b'/', b'*', rest @ ..] => {
                &rest[rest.windows(2).position(|end| end == b"*/").map_or(rest.len(), |end| end + 2)..]
            }
            [byte, rest @ ..] => {
                // What is not ASCII here is a byte order mark.
                statement.extend(byte.is_ascii_graphic().then_some(byte));
                rest
            }
        };
    }
}
