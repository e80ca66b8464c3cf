//! What can go wrong in finding, reading and compiling classes.

use std::io;
use std::path::{Path, PathBuf};
use thiserror::Error;

/// A class or jar that cannot be used. `file` is a path, or `lib.jar!/pkg/Name.class`.
#[derive(Clone, Debug, Error)]
pub enum ClassError {
    #[error("{file} is damaged: {cause}")]
    Malformed { file: String, cause: String },
    /// `message` is the JVM's.
    #[error("java.lang.UnsupportedClassVersionError: {message} (in {file})")]
    UnsupportedVersion { file: String, message: String },
    /// `message` is the JVM's.
    #[error("java.lang.NoClassDefFoundError: {message} (in {file})")]
    WrongName { file: String, message: String },
    #[error("java.lang.SecurityException: Prohibited package name: {package} (in {file})")]
    ProhibitedPackage { file: String, package: String },
    #[error("cannot read {file}: {cause}")]
    Unreadable { file: String, cause: String },
    #[error("cannot rewrite {file}: {cause}")]
    Unrewritable { file: String, cause: String },
}

impl ClassError {
    pub(crate) fn unreadable(file: &Path, cause: impl ToString) -> Self {
        Self::Unreadable { file: file.display().to_string(), cause: cause.to_string() }
    }
}

/// What is wrong with the bytes of a class file, before it is known which file they came from.
#[derive(Debug)]
pub(crate) struct Damage(pub String);

impl Damage {
    pub fn in_file(self, file: &str) -> ClassError {
        ClassError::Malformed { file: file.to_owned(), cause: self.0 }
    }
}

impl From<noak::error::DecodeError> for Damage {
    fn from(error: noak::error::DecodeError) -> Self {
        Self(error.to_string())
    }
}

/// Returns [`Damage`] with a formatted cause unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err($crate::error::Damage(format!($($cause)+)));
        }
    };
}
pub(crate) use require;

const JDK_REMEDY: &str = "Install a JDK from 17 to 25, and name its folder with --java-home or JAVA_HOME";

#[derive(Debug, Error)]
pub enum JdkError {
    #[error("no JDK found: JAVA_HOME is not set and there is no `java` on PATH. {JDK_REMEDY}")]
    NotFound,
    #[error("{home} (from {chosen_by}) is not a usable JDK: {cause}. {JDK_REMEDY}")]
    Unusable { home: PathBuf, chosen_by: &'static str, cause: String },
    #[error("{home} (from {chosen_by}) is Java {version}, which is too old. {JDK_REMEDY}")]
    TooOld { home: PathBuf, chosen_by: &'static str, version: String },
}

#[derive(Debug, Error)]
pub enum CompileError {
    /// The sources have errors, given in javac's words.
    #[error("{0}")]
    Rejected(String),
    #[error("javac did not finish within the time limit")]
    Timeout,
    /// javac could not do its job, which says nothing about the sources.
    #[error("{0}")]
    Failed(String),
}

impl From<ClassError> for CompileError {
    fn from(error: ClassError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl CompileError {
    pub(crate) fn in_cache(cache: &Path, error: io::Error) -> Self {
        Self::Failed(format!("cannot use {}: {error}. Set BEANPROOF_CACHE to a writable folder", cache.display()))
    }
}
