//! Finding a JDK, and reading its image.

use crate::project::{Project, default_jdk, java, jdks};
use beanproof_classes::{ClassPath, Instruction, Jdk, JdkError, Origin};
use std::io::Read;

const LIST_BOOT_LAYER: &str = r#"public class Main { public static void main(String[] args) throws Exception {
    var out = new StringBuilder("version " + System.getProperty("java.version") + "\n");
    for (Module m : ModuleLayer.boot().modules())
        for (String p : m.getPackages()) out.append(p.replace('.', '/') + " " + m.getName() + " " + m.isExported(p) + "\n");
    try (var reader = java.lang.module.ModuleFinder.ofSystem().find("java.base").get().open()) {
        reader.list().filter(f -> f.contains("/") && f.endsWith(".class")).forEach(f -> out.append(f + "\n"));
    }
    System.out.print(out);
} }"#;

#[test]
fn agrees_with_the_jvm_on_every_package_and_decodes_all_of_java_base() {
    for jdk in jdks() {
        let project = Project::new();
        let listing = java(&jdk, &[project.javac(&jdk, 17, &[("Main", LIST_BOOT_LAYER)])], "Main");
        let path = ClassPath::new(jdk.clone(), Vec::new()).unwrap();
        let (mut packages, mut sites) = (0, 0);
        for line in listing.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["version", version] => assert_eq!(jdk.description(), format!("OpenJDK {version}")),
                [package, module, exported] => {
                    assert_eq!(jdk.module_of(package).as_deref(), Some(module), "{package}");
                    assert_eq!(jdk.exports(package).to_string(), exported, "{package}");
                    packages += 1;
                }
                _ => sites += count_sites(&path, line.strip_suffix(".class").unwrap()),
            }
        }
        assert!(packages > 300 && sites > 1_000, "{packages} packages, {sites} sites");
        for absent in ["", "java", "com/sun", "java.lang", "no/such", "jdk/incubator/vector"] {
            assert_eq!((jdk.module_of(absent), jdk.exports(absent)), (None, false), "{absent}");
        }
        assert!(jdk.resource("java.base", "java/lang/Object.class").unwrap().starts_with(&[0xCA, 0xFE]));
        assert_eq!(jdk.resource("java.sql", "java/lang/Object.class"), None);
    }
}

/// Each guard in the JDK has one site, unless it guards nothing, as in the initializer of an interface.
fn count_sites(path: &ClassPath, name: &str) -> usize {
    let (class, origin) = path.load(name).unwrap().unwrap();
    assert_eq!((&*class.name, origin), (name, Origin::Jdk));
    let mut total = 0;
    for (index, method) in class.methods.iter().enumerate() {
        let Some(code) = class.code(index).unwrap() else { continue };
        assert_eq!(path.check_types(&class, method, &code), Ok(()));
        let guards = (2..).zip(code.instructions.windows(2)).filter(|(next, pair)| {
            matches!(pair, [Instruction::GetStatic(field), Instruction::If(_, target)]
                if &*code.fields[*field as usize].name == "$assertionsDisabled" && target != next)
        });
        let sites = code.instructions.iter().filter(|found| matches!(found, Instruction::NewAssertionError(_))).count();
        assert_eq!(sites, guards.count(), "{name}.{}", method.name);
        total += sites;
    }
    total
}

#[test]
fn what_is_not_a_usable_jdk_is_refused_with_the_remedy() {
    let project = Project::new();
    project.write("8/release", "JAVA_VERSION=\"1.8.0_402\"\n");
    project.write("11/release", "JAVA_VERSION=\"11.0.2\"\r\n");
    project.write("bare/release", "JAVA_VERSION=\"21\"\n");
    project.write("cut/release", "JAVA_VERSION=\"21-ea\"\n");
    let mut start = [0; 4096];
    std::fs::File::open(default_jdk().home().join("lib/modules")).unwrap().read_exact(&mut start).unwrap();
    project.write("cut/lib/modules", start);
    for (home, too_old) in [("8", true), ("11", true), ("bare", false), ("cut", false), ("missing", false)] {
        let error = Jdk::locate(Some(&project.path(home))).unwrap_err();
        assert_eq!(matches!(error, JdkError::TooOld { .. }), too_old, "{error}");
        assert!(error.to_string().contains(project.path(home).to_str().unwrap()), "{error}");
        assert!(error.to_string().contains("--java-home or JAVA_HOME"));
    }
}
