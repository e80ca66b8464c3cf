//! Compiles the harness that runs inside the confined JVM.

fn main() {
    const VERIFIER_SOURCES: &str = "../classes/java";
    println!("cargo::rerun-if-changed={VERIFIER_SOURCES}");
    // Concatenation by `invokedynamic` would take as long to set up as the JVM takes to start.
    let args = ["--release", "17", "-XDstringConcat=inline", "-sourcepath", VERIFIER_SOURCES, "-implicit:none"];
    beanproof_embed_java::embed("java", &args);
}
