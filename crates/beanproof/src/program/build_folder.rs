//! Finds what a Maven or Gradle build has left in a project folder. It goes by the tools' default layouts: no build file
//! is read, and no build is run.

use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const MAVEN_FILES: &[&str] = &["pom.xml"];
const GRADLE_FILES: &[&str] = &["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];
/// Folders that hold no module. Test fixtures below `src` are often whole projects, and `buildSrc` is the build itself.
const NO_MODULES: &[&str] = &["src", "target", "build", "node_modules", "buildSrc"];

// Places in a module. A `*` stands for any one name.
const CLASS_FOLDERS: &[&str] = &["target/classes", "build/classes/*/main"];
const RESOURCE_FOLDERS: &[&str] = &["build/resources/main"];
const DEPENDENCIES: &[&str] = &["target/dependency/*", "build/dependency/*"];
const SOURCE_ROOTS: &[&str] = &[
    "src/main/java",
    "target/generated-sources/*",
    "build/generated/sources/*/*/main",
    "build/generated/source/*/main/*",
];

/// The main code of a project and of all its modules. Each list is sorted.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct BuildFolder {
    /// The folders of classes to check. Each holds at least one class.
    pub classes: Vec<PathBuf>,
    /// Resource folders and dependency jars. They belong after `classes` on the class path, because a module's jar is
    /// among the dependencies of the modules that use it.
    pub libraries: Vec<PathBuf>,
    /// Source roots, for display only.
    pub sources: Vec<PathBuf>,
}

impl BuildFolder {
    /// `None` if the folder is no Maven or Gradle project, and an error if it is one that has not been built.
    pub fn find(folder: &Path) -> Result<Option<Self>> {
        let Some(command) = build_command(folder) else { return Ok(None) };
        let mut found = Self::default();
        // A Gradle module needs no build file of its own, so any folder may be one.
        for entry in WalkDir::new(folder).into_iter().filter_entry(may_be_module) {
            match entry {
                Ok(module) => found.add_module(module.path())?,
                // Such as a container's data folder, which no build of this user wrote.
                Err(error) if error.depth() > 0 && is_forbidden(&error) => {}
                Err(error) => return Err(error).with_context(|| format!("cannot search {}", folder.display())),
            }
        }
        if found.classes.is_empty() {
            bail!("the project in {} has no compiled classes: run `{command}` there first", folder.display());
        }
        found.classes.sort();
        found.libraries.sort();
        found.sources.sort();
        Ok(Some(found))
    }

    fn add_module(&mut self, module: &Path) -> Result<()> {
        for folder in folders_at(module, CLASS_FOLDERS)? {
            // Maven copies resources here too, even in a module that has no code.
            let list = if holds_a_class(&folder)? { &mut self.classes } else { &mut self.libraries };
            list.push(folder);
        }
        self.libraries.extend(folders_at(module, RESOURCE_FOLDERS)?);
        self.libraries.extend(paths_at(module, DEPENDENCIES)?.into_iter().filter(|path| is_file_of_type(path, "jar")));
        self.sources.extend(folders_at(module, SOURCE_ROOTS)?);
        Ok(())
    }
}

/// What compiles the project in this folder, if there is one.
fn build_command(folder: &Path) -> Option<&'static str> {
    [(MAVEN_FILES, "mvn compile"), (GRADLE_FILES, "gradle classes")]
        .into_iter()
        .find(|(files, _)| files.iter().any(|file| folder.join(file).is_file()))
        .map(|(_, command)| command)
}

fn may_be_module(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || (entry.file_type().is_dir() && !name.starts_with('.') && !NO_MODULES.contains(&&*name))
}

fn is_forbidden(error: &walkdir::Error) -> bool {
    error.io_error().is_some_and(|error| error.kind() == std::io::ErrorKind::PermissionDenied)
}

fn is_file_of_type(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension) && path.is_file()
}

fn holds_a_class(folder: &Path) -> Result<bool> {
    for entry in WalkDir::new(folder) {
        if is_file_of_type(entry.with_context(|| format!("cannot read {}", folder.display()))?.path(), "class") {
            return Ok(true);
        }
    }
    Ok(false)
}

fn folders_at(module: &Path, patterns: &[&str]) -> Result<Vec<PathBuf>> {
    Ok(paths_at(module, patterns)?.into_iter().filter(|path| path.is_dir()).collect())
}

/// The paths that the patterns stand for. They need not exist.
fn paths_at(module: &Path, patterns: &[&str]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for pattern in patterns {
        expand(module, &pattern.split('/').collect::<Vec<_>>(), &mut paths)?;
    }
    Ok(paths)
}

fn expand(start: &Path, names: &[&str], paths: &mut Vec<PathBuf>) -> Result<()> {
    match names {
        [] => paths.push(start.to_owned()),
        _ if !start.is_dir() => {}
        ["*", rest @ ..] => {
            let failure = || format!("cannot read {}", start.display());
            for entry in start.read_dir().with_context(failure)? {
                expand(&entry.with_context(failure)?.path(), rest, paths)?;
            }
        }
        [name, rest @ ..] => expand(&start.join(name), rest, paths)?,
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use tempfile::TempDir;

    /// Its name starts with a dot, which must not hide the project itself.
    fn project(files: &[&str]) -> TempDir {
        let root = TempDir::with_prefix(".project").unwrap();
        for file in files {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        root
    }

    fn assert_finds(root: &Path, classes: &[&str], libraries: &[&str], sources: &[&str]) {
        let below = |paths: &[&str]| paths.iter().map(|path| root.join(path)).collect();
        let expected = BuildFolder { classes: below(classes), libraries: below(libraries), sources: below(sources) };
        assert_eq!(BuildFolder::find(root).unwrap(), Some(expected));
    }

    #[test]
    fn a_project_has_a_build_file_at_its_top() {
        let root = project(&["Main.java", "target/classes/A.class", "inner/pom.xml"]);
        for path in ["", "Main.java", "absent"] {
            assert_eq!(BuildFolder::find(&root.path().join(path)).unwrap(), None, "{path}");
        }
    }

    #[test]
    fn maven_modules() {
        let root = project(&[
            "pom.xml",
            "web/target/classes/p/Web.class",
            "web/target/test-classes/p/WebTest.class",
            "web/target/dependency/z.jar",
            "web/target/dependency/a.jar",
            "web/target/dependency/bom.pom",
            "web/target/web.jar",
            "web/target/generated-sources/annotations/p/Made.java",
            "web/target/generated-test-sources/test-annotations/p/MadeTest.java",
            "web/src/main/java/p/Web.java",
            "web/src/test/java/p/WebTest.java",
            "libs/core/target/classes/p/Core.class",
            "texts/target/classes/messages.properties",
        ]);
        assert_finds(
            root.path(),
            &["libs/core/target/classes", "web/target/classes"],
            &["texts/target/classes", "web/target/dependency/a.jar", "web/target/dependency/z.jar"],
            &["web/src/main/java", "web/target/generated-sources/annotations"],
        );
    }

    #[test]
    fn gradle_modules_with_no_build_file_of_their_own() {
        let root = project(&[
            "settings.gradle.kts",
            "build/classes/java/main/Top.class",
            "app/build/classes/kotlin/main/K.class",
            "app/build/classes/java/main/J.class",
            "app/build/classes/java/test/JTest.class",
            "app/build/resources/main/a.txt",
            "app/build/resources/test/b.txt",
            "app/build/dependency/a.jar",
            "app/build/generated/sources/annotationProcessor/java/main/Made.java",
            "app/build/generated/sources/annotationProcessor/java/test/MadeTest.java",
            "app/build/generated/source/proto/main/java/Message.java",
        ]);
        assert_finds(
            root.path(),
            &["app/build/classes/java/main", "app/build/classes/kotlin/main", "build/classes/java/main"],
            &["app/build/dependency/a.jar", "app/build/resources/main"],
            &[
                "app/build/generated/source/proto/main/java",
                "app/build/generated/sources/annotationProcessor/java/main",
            ],
        );
    }

    #[test]
    fn fixtures_copies_and_build_logic_are_no_modules() {
        let root = project(&[
            "pom.xml",
            "target/classes/A.class",
            "src/it/sample/target/classes/B.class",
            "target/checkout/target/classes/B.class",
            "build/copy/target/classes/B.class",
            "buildSrc/build/classes/java/main/B.class",
            "node_modules/x/target/classes/B.class",
            ".worktree/target/classes/B.class",
        ]);
        assert_finds(root.path(), &["target/classes"], &[], &[]);
    }

    #[test]
    fn only_a_link_to_the_project_itself_is_followed() {
        let root = project(&["pom.xml", "core/target/classes/A.class"]);
        let link = root.path().join("again");
        std::os::unix::fs::symlink(root.path(), &link).unwrap();
        assert_finds(root.path(), &["core/target/classes"], &[], &[]);
        assert_finds(&link, &["core/target/classes"], &[], &[]);
    }

    #[test]
    fn an_unbuilt_project_is_told_what_to_run() {
        for (files, command) in [(MAVEN_FILES, "`mvn compile`"), (GRADLE_FILES, "`gradle classes`")] {
            for file in files {
                let root = project(&[file, "target/classes/a.txt", "target/test-classes/ATest.class"]);
                let error = BuildFolder::find(root.path()).unwrap_err().to_string();
                assert!(error.contains(command), "{file}: {error}");
            }
        }
    }
}
