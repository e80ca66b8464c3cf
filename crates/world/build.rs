//! Compiles the stand-ins.

fn main() {
    // Concatenation by `invokedynamic` would take as long to set up as the JVM takes to start.
    beanproof_embed_java::embed("java", &["--release", "17", "-XDstringConcat=inline"]);
}
