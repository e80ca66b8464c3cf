//! Finds the JDK and answers questions about it from its files, without starting it.

use crate::error::Damage;
use crate::image::Image;
use crate::{ClassError, JdkError, Name};
use noak::reader::Class;
use noak::reader::cpool::{Index, Package};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fmt, fs};

const OLDEST_FEATURE_VERSION: u32 = 17;
const BASE_MODULE: &str = "java.base";

pub struct Jdk {
    home: PathBuf,
    version: String,
    feature_version: u32,
    image: Image,
    modules: Mutex<FxHashMap<Name, Arc<Module>>>,
}

/// What a `module-info.class` says.
#[derive(Default)]
struct Module {
    /// The packages that are exported to everyone.
    exports: FxHashSet<Box<[u8]>>,
    /// As an incubator module does, it needs `--add-modules`.
    off_by_default: bool,
}

impl Jdk {
    /// The JDK at `java_home`, else at `JAVA_HOME`, else the one that the `java` on `PATH` belongs to.
    pub fn locate(java_home: Option<&Path>) -> Result<Arc<Self>, JdkError> {
        let (home, chosen_by) = match (java_home, env::var_os("JAVA_HOME").filter(|home| !home.is_empty())) {
            (Some(home), _) => (home.to_owned(), "--java-home"),
            (None, Some(home)) => (home.into(), "JAVA_HOME"),
            (None, None) => (home_on_path().ok_or(JdkError::NotFound)?, "the `java` on PATH"),
        };
        let unusable = |cause: String| JdkError::Unusable { home: home.clone(), chosen_by, cause };
        let resolved = fs::canonicalize(&home).map_err(|error| unusable(error.to_string()))?;
        let release = fs::read_to_string(resolved.join("release"))
            .map_err(|error| unusable(format!("cannot read its `release` file: {error}")))?;
        let (version, feature_version) =
            parse_version(&release).ok_or_else(|| unusable("its `release` file gives no JAVA_VERSION".into()))?;
        if feature_version < OLDEST_FEATURE_VERSION {
            return Err(JdkError::TooOld { home, chosen_by, version });
        }
        let image = Image::open(&resolved.join("lib/modules")).map_err(|error| unusable(error.to_string()))?;
        let jdk = Self { home: resolved, version, feature_version, image, modules: Mutex::default() };
        if !jdk.java().is_file() {
            return Err(unusable("it has no bin/java".into()));
        }
        Ok(Arc::new(jdk))
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn java(&self) -> PathBuf {
        self.tool("java")
    }

    pub fn tool(&self, name: &str) -> PathBuf {
        self.home.join("bin").join(format!("{name}{EXE_SUFFIX}"))
    }

    /// 17 for JDK 17.0.15.
    pub fn feature_version(&self) -> u32 {
        self.feature_version
    }

    /// `17.0.15`, the `java.version` property.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// `OpenJDK 17.0.15`.
    pub fn description(&self) -> String {
        format!("OpenJDK {}", self.version)
    }

    /// The module of a package such as `java/lang`. Incubator modules are absent, as on a JVM with default flags.
    pub fn module_of(&self, package: &str) -> Option<Name> {
        self.find_module(package).ok()?
    }

    /// Whether a JDK module exports `package` to everyone.
    pub fn exports(&self, package: &str) -> bool {
        let module = self.module_of(package).and_then(|module| self.module(&module).ok());
        module.is_some_and(|module| module.exports.contains(package.as_bytes()))
    }

    /// A file of a module, such as `java/lang/Object.class` of `java.base`.
    pub fn resource(&self, module: &str, path: &str) -> Option<Vec<u8>> {
        // These two hold the image's own index.
        if matches!(module, "modules" | "packages") {
            return None;
        }
        self.image.resource(module, path).ok()?.map(Cow::into_owned)
    }

    pub(crate) fn image(&self) -> &Image {
        &self.image
    }

    pub(crate) fn find_module(&self, package: &str) -> Result<Option<Name>, ClassError> {
        match self.image.module_of(package)? {
            Some(module) if &*module == BASE_MODULE || !self.module(&module)?.off_by_default => Ok(Some(module)),
            _ => Ok(None),
        }
    }

    fn module(&self, name: &Name) -> Result<Arc<Module>, ClassError> {
        let mut modules = self.modules.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(module) = modules.get(name) {
            return Ok(module.clone());
        }
        let bytes = self.image.resource(name, "module-info.class")?.unwrap_or_default();
        let module =
            parse_module(&bytes).map_err(|damage| damage.in_file(&format!("jrt:/{name}/module-info.class")))?;
        Ok(modules.entry(name.clone()).or_insert(Arc::new(module)).clone())
    }
}

impl fmt::Debug for Jdk {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} at {}", self.description(), self.home.display())
    }
}

fn home_on_path() -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let java =
        env::split_paths(&path).map(|folder| folder.join(format!("java{EXE_SUFFIX}"))).find(|java| java.is_file())?;
    Some(fs::canonicalize(java).ok()?.parent()?.parent()?.to_owned())
}

/// The version and its first number, which is 1 up to Java 8.
fn parse_version(release: &str) -> Option<(String, u32)> {
    let version = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?.trim().trim_matches('"');
    let feature = version.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()?;
    Some((version.to_owned(), feature))
}

fn parse_module(bytes: &[u8]) -> Result<Module, Damage> {
    const DO_NOT_RESOLVE_BY_DEFAULT: u8 = 0x01;
    let class = Class::new(bytes)?;
    let pool = class.pool();
    let mut module = Module::default();
    for attribute in class.attributes() {
        let attribute = attribute?;
        let name = pool.get(attribute.name())?.content.as_bytes();
        if let (b"ModuleResolution", [_, flags]) = (name, attribute.content()) {
            module.off_by_default = flags & DO_NOT_RESOLVE_BY_DEFAULT != 0;
        } else if name == b"Module" {
            let packages = unqualified_exports(attribute.content());
            for package in packages.ok_or_else(|| Damage("its Module attribute is cut short".into()))? {
                let package: &Package = pool.get(Index::new(package)?)?;
                module.exports.insert(pool.get(package.name)?.content.as_bytes().into());
            }
        }
    }
    Ok(module)
}

/// Pool indices of packages, from a `Module` attribute (JVMS 4.7.25). noak refuses a `requires` without a version.
fn unqualified_exports(attribute: &[u8]) -> Option<Vec<u16>> {
    // The module's name, flags and version come first.
    let mut words = attribute.as_chunks().0.iter().map(|&word| u16::from_be_bytes(word)).skip(3);
    let requires = usize::from(words.next()?);
    let mut packages = Vec::new();
    for _ in 0..words.nth(3 * requires)? {
        let (package, _flags, targets) = (words.next()?, words.next()?, words.next()?);
        match targets.checked_sub(1) {
            None => packages.push(package),
            Some(last) => _ = words.nth(last.into())?,
        }
    }
    Some(packages)
}
