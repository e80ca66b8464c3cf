//! Finds a class by name where the JVM's application class loader would, and refuses what it would refuse.

use crate::descriptor::is_class_name;
use crate::entry::Entry;
use crate::typing::Superclasses;
use crate::{ClassError, ClassFile, Jdk, MethodPattern, Name, marks, verifier_classes};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fmt, fs};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Jdk,
    /// The program, its libraries, and [`verifier_classes`].
    Program,
}

pub struct ClassPath {
    jdk: Arc<Jdk>,
    entries: Vec<PathBuf>,
    pub(crate) search_order: Vec<Entry>,
    /// Present if marks and stubs are at work.
    stubs: Option<Vec<MethodPattern>>,
    pub(crate) superclasses: Superclasses,
}

impl ClassPath {
    /// Opens the folders and jars in `entries` and those that their manifests name. As with `java -cp`, one that does
    /// not exist is skipped. A damaged jar is an error.
    pub fn new(jdk: Arc<Jdk>, entries: Vec<PathBuf>) -> Result<Self, ClassError> {
        let search_order = Entry::search_order(&entries, jdk.feature_version())?;
        Ok(Self { jdk, entries, search_order, stubs: None, superclasses: Superclasses::default() })
    }

    /// Makes the program's classes take an input for what is marked `@Symbolic`, and for each result of `stubs`.
    pub fn with_marks(self, stubs: Vec<MethodPattern>) -> Self {
        Self { stubs: Some(stubs), ..self }
    }

    pub fn stubs(&self) -> &[MethodPattern] {
        self.stubs.as_deref().unwrap_or_default()
    }

    pub fn jdk(&self) -> &Arc<Jdk> {
        &self.jdk
    }

    /// As given to [`Self::new`].
    pub fn entries(&self) -> &[PathBuf] {
        &self.entries
    }

    /// The folders and jars that are searched, in order, with those that manifests name.
    pub fn searched(&self) -> impl Iterator<Item = &Path> {
        self.search_order.iter().map(Entry::path)
    }

    /// Parses the class with this internal name, anew on each call. A package of a JDK module is looked up in that
    /// module only, and [`verifier_classes`] hide the program's copies.
    pub fn load(&self, name: &str) -> Result<Option<(ClassFile, Origin)>, ClassError> {
        if !is_class_name(name) {
            return Ok(None);
        }
        let package = name.rsplit_once('/').map_or("", |(package, _)| package);
        if let Some(module) = self.jdk.find_module(package)? {
            let path = format!("{name}.class");
            let Some(bytes) = self.jdk.image().resource(&module, &path)? else { return Ok(None) };
            return Ok(Some((ClassFile::parse_file(bytes, format!("jrt:/{module}/{path}"))?, Origin::Jdk)));
        }
        if let Some(&(_, bytes)) = verifier_classes().iter().find(|(own, _)| *own == name) {
            return Ok(Some((ClassFile::parse(bytes)?, Origin::Program)));
        }
        let Some((bytes, file)) = self.find(&format!("{name}.class"))? else { return Ok(None) };
        if name.starts_with("java/") {
            return Err(ClassError::ProhibitedPackage { file, package: package.replace('/', ".") });
        }
        let release = self.jdk.feature_version();
        if let Some(message) = version_complaint(name, &bytes, release) {
            return Err(ClassError::UnsupportedVersion { file, message });
        }
        let class = ClassFile::parse_file(bytes.into(), file.clone())?;
        if &*class.name != name {
            return Err(ClassError::WrongName { file, message: format!("{name} (wrong name: {})", class.name) });
        }
        let marked = self.marked(&class)?.map(|bytes| ClassFile::parse_file(bytes.into(), file)).transpose()?;
        Ok(Some((marked.unwrap_or(class), Origin::Program)))
    }

    fn marked(&self, class: &ClassFile) -> Result<Option<Vec<u8>>, ClassError> {
        self.stubs.as_ref().map_or(Ok(None), |stubs| marks::apply(class, stubs))
    }

    /// The class file that the folders and jars hold under this name, unchecked.
    pub fn program_bytes(&self, name: &str) -> Result<Option<Vec<u8>>, ClassError> {
        if !is_class_name(name) {
            return Ok(None);
        }
        let Some((bytes, file)) = self.find(&format!("{name}.class"))? else { return Ok(None) };
        // Whether a class that does not parse is damaged is for the JVM to say.
        let Ok(class) = ClassFile::parse_file(bytes.clone().into(), file) else { return Ok(Some(bytes)) };
        Ok(Some(self.marked(&class)?.unwrap_or(bytes)))
    }

    /// The sorted internal names of the classes in one folder or jar, going by the paths of its files.
    pub fn class_names(&self, entry: &Path) -> Result<Vec<Name>, ClassError> {
        match self.search_order.iter().find(|open| open.path() == entry) {
            Some(open) => open.class_names(),
            None => Entry::open(entry, self.jdk.feature_version())?.class_names(),
        }
    }

    /// The content of the file at this relative path in the first folder or jar that has one.
    pub fn resource(&self, file: &str) -> Result<Option<Vec<u8>>, ClassError> {
        Ok(self.find(file)?.map(|(bytes, _)| bytes))
    }

    fn find(&self, file: &str) -> Result<Option<(Vec<u8>, String)>, ClassError> {
        self.search_order.iter().find_map(|entry| entry.read(file).transpose()).transpose()
    }
}

impl fmt::Debug for ClassPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("ClassPath").field("jdk", &self.jdk).field("entries", &self.entries).finish()
    }
}

/// What HotSpot says of a class file version that it does not accept (JVMS 4.1).
fn version_complaint(name: &str, bytes: &[u8], release: u32) -> Option<String> {
    const FIRST_MAJOR: u32 = 45;
    const FIRST_MAJOR_WITH_PREVIEWS: u32 = 56;
    const PREVIEW: u16 = u16::MAX;
    let &[0xCA, 0xFE, 0xBA, 0xBE, minor_high, minor_low, major_high, major_low, ..] = bytes else { return None };
    let minor = u16::from_be_bytes([minor_high, minor_low]);
    let major = u32::from(u16::from_be_bytes([major_high, major_low]));
    let newest = release.saturating_add(FIRST_MAJOR - 1);
    let version = format!("(class file version {major}.{minor})");
    Some(if major < FIRST_MAJOR {
        format!("{name} {version} was compiled with an invalid major version")
    } else if major > newest {
        format!(
            "{name} has been compiled by a more recent version of the Java Runtime {version}, this version of the \
             Java Runtime only recognizes class file versions up to {newest}.0"
        )
    } else if major < FIRST_MAJOR_WITH_PREVIEWS || minor == 0 {
        return None;
    } else if minor != PREVIEW {
        format!("{name} {version} was compiled with an invalid non-zero minor version")
    } else if major == newest {
        format!("Preview features are not enabled for {name} {version}. Try running with '--enable-preview'")
    } else {
        format!(
            "{name} {version} was compiled with preview features that are unsupported. This version of the Java \
             Runtime only recognizes preview features for class file version {newest}.{PREVIEW}"
        )
    })
}

/// Splits a class path as `java -cp` does: an empty part is the current folder, and `dir/*` is the jars in `dir`.
/// The JVM leaves the order of those open; here they are sorted.
pub fn split_class_path(text: &str) -> Vec<PathBuf> {
    let mut entries = Vec::new();
    for part in env::split_paths(text) {
        match part.parent().filter(|_| part.ends_with("*") && !part.exists()) {
            Some(folder) => entries.extend(jars_in(or_current(folder))),
            None => entries.push(or_current(&part).to_owned()),
        }
    }
    entries
}

fn or_current(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

fn jars_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    let mut jars: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "jar" || end == "JAR")).collect();
    jars.sort();
    jars
}
