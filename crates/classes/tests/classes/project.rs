//! A temporary folder in which a test writes, compiles and runs Java.

use beanproof_classes::{ClassFile, Code, Jdk};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

pub fn default_jdk() -> Arc<Jdk> {
    Jdk::locate(None).unwrap()
}

pub fn jdks() -> Vec<Arc<Jdk>> {
    let mut jdks = vec![default_jdk()];
    if let Some(homes) = env::var_os("BEANPROOF_TEST_JDKS") {
        jdks.extend(env::split_paths(&homes).map(|home| Jdk::locate(Some(&home)).unwrap()));
    }
    jdks
}

pub fn code_of(class: &ClassFile, method: &str) -> Code {
    class.code(class.methods.iter().position(|found| &*found.name == method).unwrap()).unwrap().unwrap()
}

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("a project ").unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, relative: &str) -> Vec<u8> {
        fs::read(self.path(relative)).unwrap()
    }

    pub fn jar(&self, relative: &str, files: &[(&str, &[u8])]) -> PathBuf {
        let path = self.write(relative, "");
        let mut jar = zip::ZipWriter::new(fs::File::create(&path).unwrap());
        for (name, content) in files {
            jar.start_file(*name, SimpleFileOptions::default()).unwrap();
            jar.write_all(content).unwrap();
        }
        jar.finish().unwrap();
        path
    }

    /// Compiles pairs of class name and source into `out`.
    pub fn javac(&self, jdk: &Jdk, release: u32, sources: &[(&str, &str)]) -> PathBuf {
        let output = Command::new(jdk.home().join("bin/javac"))
            .args([
                "-J-XX:TieredStopAtLevel=1",
                "-Xlint:all,-options",
                "-Werror",
                "--release",
                &release.to_string(),
                "-d",
            ])
            .arg(self.path("out"))
            .args(sources.iter().map(|(name, source)| self.write(&format!("src/{name}.java"), source)))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        self.path("out")
    }
}

/// What `java -ea` prints on both streams.
pub fn java(jdk: &Jdk, class_path: &[impl AsRef<Path>], main: &str) -> String {
    let class_path = env::join_paths(class_path.iter().map(AsRef::as_ref)).unwrap();
    let mut command = Command::new(jdk.java());
    let output =
        command.env_remove("JAVA_TOOL_OPTIONS").args(["-ea", "-cp"]).arg(class_path).arg(main).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}
