//! What is fuzzed. A panic is a finding.
//!
//! `crates/beanproof/tests/fuzz_targets.rs` includes this module too, so that it is linted and run with each change.

mod classes;
/// The root of the crate must import it, since the task reader looks for it there.
#[allow(dead_code)]
#[path = "../../../crates/beanproof/src/input_file.rs"]
pub mod input_file;
pub mod interpreter;
mod text;

use beanproof_classes::Jdk;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

/// `None` if the input is refused.
pub type Target = fn(&[u8]) -> Option<()>;

pub const TARGETS: [(&str, Target); 11] = [
    ("interpreter", interpreter::run),
    ("class", classes::class),
    ("jar", classes::jar),
    ("signature", classes::signature),
    ("graphml", text::graphml),
    ("yaml", text::yaml),
    ("result", text::result),
    ("value", text::value),
    ("task", text::task),
    ("solver", text::solver),
    ("wire", text::wire),
];

static JDK: LazyLock<Arc<Jdk>> = LazyLock::new(|| Jdk::locate(None).expect("there is a JDK"));

/// For the readers that take a path.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().expect("there is a temporary folder"))
    }

    fn folder(&self) -> PathBuf {
        self.0.path().into()
    }

    /// `None` if the name does not suit the file system. It must not lead upwards.
    fn write(&self, name: &str, content: &[u8]) -> Option<PathBuf> {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent()?).and_then(|()| std::fs::write(&path, content)).ok()?;
        Some(path)
    }
}
