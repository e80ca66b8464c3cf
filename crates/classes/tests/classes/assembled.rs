//! Class files that no compiler writes: ill-typed code, subroutines, and small files that would take much memory.

use crate::project::{Project, default_jdk};
use beanproof_classes::{ClassFile, ClassPath, MAX_CLASS_FILE_BYTES};
use std::fs::File;
use std::os::unix::fs::FileExt;

const CODE: u8 = 7;
const ANNOTATIONS: u8 = 8;
const LONG_TEXT: u8 = 9;

fn utf8(text: &str) -> Vec<u8> {
    [&[1][..], &(text.len() as u16).to_be_bytes(), text.as_bytes()].concat()
}

fn with_length(content: &[u8]) -> Vec<u8> {
    [&(content.len() as u32).to_be_bytes(), content].concat()
}

/// The class `A`, which is constant 2, with one static method that has one attribute.
fn class(major: u8, descriptor: &str, access: u16, attribute: u8, content: &[u8]) -> Vec<u8> {
    let names = [utf8("A"), vec![7, 0, 1], utf8("java/lang/Object"), vec![7, 0, 3], utf8("f"), utf8(descriptor)];
    let others = ["Code", "RuntimeVisibleAnnotations", &"x".repeat(60_000)].map(utf8);
    let header = [0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, major, 0, 10];
    let declaration = [0, 0, 0, 2, 0, 4, 0, 0, 0, 0, 0, 1];
    let method = [&access.to_be_bytes()[..], &[0, 5, 0, 6, 0, 1, 0, attribute], &with_length(content)].concat();
    [&header[..], &names.concat(), &others.concat(), &declaration, &method, &[0, 0]].concat()
}

fn check_types(major: u8, descriptor: &str, instructions: &[u8]) -> Result<(), String> {
    let content = [&[0, 4, 0, 4][..], &with_length(instructions), &[0; 4]].concat();
    let class = ClassFile::parse(class(major, descriptor, 0x0008, CODE, &content)).unwrap();
    let class_path = ClassPath::new(default_jdk(), Vec::new()).unwrap();
    class_path.check_types(&class, &class.methods[0], &class.code(0).unwrap().unwrap())
}

#[test]
fn ill_typed_code_is_refused() {
    for (descriptor, instructions, cause) in [
        // pop; return
        ("()V", &[0x57, 0xB1][..], "needs an operand"),
        // iconst_0 five times; return
        ("()V", &[3, 3, 3, 3, 3, 0xB1], "overflows"),
        // iconst_0; goto -1
        ("()V", &[3, 0xA7, 0xFF, 0xFF], "different heights"),
        // iconst_0; fconst_0; iadd; ireturn
        ("()I", &[3, 0x0B, 0x60, 0xAC], "type int"),
        // lconst_0; pop; ireturn
        ("()I", &[9, 0x57, 0xAC], "splits a long"),
        // iconst_0; istore_1; lload_0; lreturn
        ("(J)J", &[3, 0x3C, 0x1E, 0xAD], "local 0"),
        // iload_0; ifeq +5; fconst_0; fstore_0; iload_0; ireturn
        ("(I)I", &[0x1A, 0x99, 0, 5, 0x0B, 0x43, 0x1A, 0xAC], "type int"),
        // return
        ("()I", &[0xB1], "result type"),
        // aload_0; iconst_0; iaload; ireturn
        ("([F)I", &[0x2A, 3, 0x2E, 0xAC], "array of int"),
        // aload_0; athrow
        ("(Ljava/lang/String;)V", &[0x2A, 0xBF], "String is not assignable to java/lang/Throwable"),
        // aload_0; areturn
        ("([Ljava/lang/Number;)[Ljava/lang/Long;", &[0x2A, 0xB0], "not assignable"),
        // new A; areturn
        ("()LA;", &[0xBB, 0, 2, 0xB0], "initialized object"),
        // ret 0
        ("(I)V", &[0xA9, 0], "return address"),
    ] {
        let refusal = check_types(49, descriptor, instructions).expect_err(cause);
        assert!(refusal.contains("A.f") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_subroutine_keeps_the_locals_of_each_caller() {
    // jsr +13; iload_0; i2f; fstore_0; jsr +7; fload_0; freturn; nop; nop; astore_1; ret 1
    let instructions = [0xA8, 0, 13, 0x1A, 0x86, 0x43, 0xA8, 0, 7, 0x22, 0xAE, 0, 0, 0x4C, 0xA9, 1];
    assert_eq!(check_types(49, "(I)F", &instructions), Ok(()));
    assert!(check_types(51, "(I)F", &instructions).is_err());
}

#[test]
fn annotations_cannot_multiply_a_constant() {
    const NATIVE: u16 = 0x0108;
    let elements = [&[0, 1, 0, 1][..], &2_000_u16.to_be_bytes(), &[0, 5, b's', 0, LONG_TEXT].repeat(2_000)].concat();
    let annotations = [&4_000_u16.to_be_bytes()[..], &[0, LONG_TEXT, 0, 0].repeat(4_000)].concat();
    for content in [elements, annotations] {
        let class = ClassFile::parse(class(52, "()V", NATIVE, ANNOTATIONS, &content)).unwrap();
        assert!(class.method_remarks().map(drop).unwrap_err().to_string().contains("too large"));
    }
    let with_parameters = |count| class(52, &format!("({})V", "I".repeat(count)), NATIVE, ANNOTATIONS, &[0, 0]);
    assert!(ClassFile::parse(with_parameters(255)).is_ok() && ClassFile::parse(with_parameters(256)).is_err());
}

#[test]
fn neither_size_of_a_file_in_a_jar_may_pass_the_limit() {
    let project = Project::new();
    project.jar("small.jar", &[("A.class", b"small")]);
    project.jar("large.jar", &[("A.class", &vec![0; MAX_CLASS_FILE_BYTES + 1])]);
    for (jar, declared) in [("small.jar", 1_u32 << 31), ("large.jar", 5)] {
        let mut bytes = project.read(jar);
        let index = bytes.windows(4).rposition(|signature| signature == b"PK\x01\x02").unwrap();
        bytes[index + 24..][..4].copy_from_slice(&declared.to_le_bytes());
        let class_path = ClassPath::new(default_jdk(), vec![project.write(jar, bytes)]).unwrap();
        let refusal = class_path.load("A").unwrap_err().to_string();
        assert!(refusal.contains(&format!("{jar}!/A.class")) && refusal.contains("larger"), "{refusal}");
    }
}

#[test]
fn the_index_of_a_jar_has_a_limit() {
    // Each row ends in a comment of zeros, which takes no room on the disk.
    const ROW_BYTES: u32 = 1 << 16;
    const ROWS: u16 = 2_100;
    let project = Project::new();
    let jar = File::create(project.path("a.jar")).unwrap();
    let row = [&b"PK\x01\x02"[..], &[0; 28], &((ROW_BYTES - 46) as u16).to_le_bytes()].concat();
    (0..ROWS).for_each(|number| jar.write_all_at(&row, u64::from(number) * u64::from(ROW_BYTES)).unwrap());
    let size = u32::from(ROWS) * ROW_BYTES;
    let end = [&b"PK\x05\x06\0\0\0\0"[..], &ROWS.to_le_bytes().repeat(2), &size.to_le_bytes(), &[0; 6]].concat();
    jar.write_all_at(&end, size.into()).unwrap();
    let refusal = ClassPath::new(default_jdk(), vec![project.path("a.jar")]).unwrap_err().to_string();
    assert!(refusal.contains("its index is larger than 128 MiB"), "{refusal}");
}
