//! Embeds the Java half of the machine.

fn main() {
    beanproof_embed_java::embed("java", &["--release", "17"]);
}
