//! Compiles the harness that runs inside the confined JVM.

fn main() {
    const SOURCES: [&str; 2] = ["../classes/java", "../world/java"];
    SOURCES.iter().for_each(|folder| println!("cargo::rerun-if-changed={folder}"));
    // Concatenation by `invokedynamic` would take as long to set up as the JVM takes to start.
    let args = ["--release", "17", "-XDstringConcat=inline", "-sourcepath", &SOURCES.join(":"), "-implicit:none"];
    beanproof_embed_java::embed("java", &args);
}
