//! Finds the source file that a location names, and its lines.

use beanproof_contract::Location;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The source files of a program.
#[derive(Debug, Default)]
pub struct Sources(pub Vec<PathBuf>);

/// The files by name, for the look-ups of one report. Each is read at most once.
pub(crate) struct SourceIndex<'a>(HashMap<&'a OsStr, Vec<SourceFile<'a>>>);

pub(crate) struct SourceFile<'a> {
    pub path: &'a Path,
    lines: OnceCell<Vec<String>>,
}

impl Sources {
    pub(crate) fn index(&self) -> SourceIndex<'_> {
        let mut by_name: HashMap<_, Vec<SourceFile>> = HashMap::new();
        for path in &self.0 {
            let namesakes = by_name.entry(path.file_name().unwrap_or_default()).or_default();
            if namesakes.iter().all(|file| file.path.as_os_str() != path.as_os_str()) {
                namesakes.push(SourceFile { path, lines: OnceCell::new() });
            }
        }
        SourceIndex(by_name)
    }
}

impl SourceIndex<'_> {
    /// The file at the path that a class file implies, if one file alone can be meant.
    pub fn find(&self, implied: &str) -> Option<&SourceFile<'_>> {
        let implied = Path::new(implied);
        let namesakes = self.0.get(implied.file_name()?)?;
        // javac does not need a file to lie in its package's folder, so its declaration is the second choice.
        let package = implied.parent()?.to_string_lossy().replace('/', ".");
        only(namesakes.iter().filter(|file| file.path.ends_with(implied)))
            .or_else(|| only(namesakes.iter().filter(|file| file.package().is_none_or(|declared| declared == package))))
    }

    /// The file whose path ends most like one that was written down in another folder.
    pub fn closest(&self, path: &str) -> Option<&SourceFile<'_>> {
        let path = Path::new(path);
        let pairs =
            |file: &SourceFile| file.path.iter().rev().zip(path.iter().rev()).take_while(|(a, b)| a == b).count();
        self.0.get(path.file_name()?)?.iter().max_by_key(|file| pairs(file))
    }

    /// The file and the text of the line.
    pub fn line(&self, location: &Location) -> Option<(&Path, &str)> {
        let file = self.find(&location.file)?;
        Some((file.path, file.line(location.line)?))
    }
}

impl SourceFile<'_> {
    /// Split as javac splits them. A file that cannot be read has none.
    pub fn lines(&self) -> &[String] {
        self.lines.get_or_init(|| {
            let bytes = std::fs::read(self.path).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
            text.trim_start_matches('\u{feff}').lines().map(str::to_owned).collect()
        })
    }

    pub fn line(&self, number: u32) -> Option<&str> {
        self.lines().get(usize::try_from(number).ok()?.checked_sub(1)?).map(String::as_str)
    }

    fn package(&self) -> Option<&str> {
        self.lines().iter().find_map(|line| Some(line.trim_start().strip_prefix("package ")?.split_once(';')?.0.trim()))
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
