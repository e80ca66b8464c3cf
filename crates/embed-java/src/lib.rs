//! Compiles a folder of Java from a build script, so that a crate can embed the classes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Compiles every `.java` file under `source_dir` and writes `$OUT_DIR/classes.rs`: an expression of type
/// `&[(&str, &[u8])]` that pairs each internal class name with its class file, sorted by name.
///
/// The compiler is the `javac` of `JAVA_HOME`, else the one on `PATH`. Its lints are on and show as Cargo
/// warnings. `javac_args` should fix the target, as `["--release", "8"]` does.
///
/// # Panics
///
/// If the sources cannot be compiled, which is how a build script fails.
pub fn embed(source_dir: impl AsRef<Path>, javac_args: &[&str]) {
    let source_dir = source_dir.as_ref();
    println!("cargo::rerun-if-changed={}", source_dir.display());
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("`embed` runs in a build script"));
    let classes = out_dir.join("classes");
    let written = compile(source_dir, javac_args, &classes)
        .and_then(|()| fs::write(out_dir.join("classes.rs"), include_table(&classes)?));
    if let Err(error) = written {
        panic!("cannot embed {}: {error}", source_dir.display());
    }
}

fn compile(source_dir: &Path, javac_args: &[&str], classes: &Path) -> io::Result<()> {
    // The class of a deleted source must not stay embedded.
    if classes.exists() {
        fs::remove_dir_all(classes)?;
    }
    fs::create_dir_all(classes)?;
    let javac = match env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Path::new(&home).join("bin/javac"),
        None => PathBuf::from("javac"),
    };
    let output = Command::new(&javac)
        .env_remove("CLASSPATH")
        .args(["-encoding", "UTF-8", "-proc:none", "-Xlint:all,-options"])
        .args(javac_args)
        .arg("-d")
        .arg(classes)
        .args(files_under(source_dir, "java")?)
        .output()
        .map_err(|error| {
            io::Error::other(format!(
                "cannot run {}: {error}. Install a JDK (17 or later) and set JAVA_HOME or PATH",
                javac.display()
            ))
        })?;
    let diagnostics = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        return Err(io::Error::other(format!("javac failed:\n{diagnostics}")));
    }
    for line in diagnostics.lines() {
        println!("cargo::warning={line}");
    }
    Ok(())
}

fn include_table(classes: &Path) -> io::Result<String> {
    let mut rows = Vec::new();
    for file in files_under(classes, "class")? {
        let relative = file.strip_prefix(classes).map_err(io::Error::other)?;
        let name = relative.with_extension("");
        rows.push((name.to_string_lossy().replace('\\', "/"), file));
    }
    rows.sort();
    let rows: String =
        rows.iter().map(|(name, file)| format!("    ({name:?}, include_bytes!({file:?}) as &[u8]),\n")).collect();
    Ok(format!("&[\n{rows}]\n"))
}

fn files_under(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path, extension)?);
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    Ok(files)
}
