//! Embeds the Java half of the machine.

fn main() {
    const STAND_IN_SOURCES: &str = "../world/java";
    println!("cargo::rerun-if-changed={STAND_IN_SOURCES}");
    beanproof_embed_java::embed("java", &["--release", "17", "-sourcepath", STAND_IN_SOURCES, "-implicit:none"]);
}
