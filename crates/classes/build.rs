//! Compiles beanproof's own `Verifier` and its companions.

fn main() {
    beanproof_embed_java::embed("java", &["--release", "8"]);
}
