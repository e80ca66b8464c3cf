//! Declarations, bodies and descriptors decode to what the source says.

use crate::project::{Project, code_of, default_jdk};
use beanproof_classes::Instruction::*;
use beanproof_classes::{ClassFile, Condition, Constant, FieldType, MethodType};
use beanproof_lang::{Arith as Operator, Primitive};

#[test]
fn a_class_decodes_to_its_source() {
    let project = Project::new();
    project.javac(&default_jdk(), 17, &[("Shapes", include_str!("java/Shapes.java"))]);
    let class = ClassFile::parse(project.read("out/Shapes.class")).unwrap();
    assert_eq!(class.permitted_subclasses, Some(vec!["Shapes$Point".into()]));
    assert_eq!(class.metadata.signature.as_deref(), Some("<T:Ljava/lang/Object;>Ljava/lang/Object;"));
    assert_eq!(class.methods[1].exceptions, ["java/io/IOException".into()]);
    assert!(matches!(class.fields[0].constant_value, Some(Constant::Long(0x100_0000_0000))));
    let Some(Constant::String(text)) = &class.fields[1].constant_value else { panic!() };
    assert_eq!(**text, [0x61, 0, 0xE9, 0xD83D, 0xDE00, 0xD800]);
    assert!(class.metadata.annotations.is_some());

    let top = code_of(&class, "top");
    assert_eq!(top.switches[0].cases, [(i32::MAX - 3, 2), (i32::MAX - 1, 4), (i32::MAX, 6)]);
    assert_eq!(top.switches[0].default, 8);
    assert_eq!(top.lines, [12, 12, 13, 13, 14, 14, 15, 15, 16, 16]);

    let arrays = code_of(&class, "arrays");
    let created = arrays.instructions.iter().filter_map(|instruction| match *instruction {
        NewArray { class, dimensions } => Some((&*arrays.classes[class as usize], dimensions)),
        _ => None,
    });
    assert!(created.eq([("[Ljava/lang/Object;", 1), ("[I", 1), ("[[Ljava/lang/String;", 1), ("[[[J", 2)]));

    let expected = [
        Increment(2, 1000),
        Load(3),
        Float(2.0),
        Compare { operands: Primitive::Float, unordered: 1 },
        If(Condition::Ge, 9),
        LoadWide(0),
        Load(2),
        Arith(Primitive::Long, Operator::Ushr),
        Goto(12),
        Load(2),
        Convert { from: Primitive::Int, to: Primitive::Byte },
        Convert { from: Primitive::Int, to: Primitive::Long },
        Return(2),
    ];
    assert_eq!(code_of(&class, "arithmetic").instructions, expected);

    let lambda = code_of(&class, "lambda");
    assert_eq!(
        (&*lambda.call_sites[0].bootstrap.member.name, lambda.call_sites[0].arguments.len()),
        ("metafactory", 3)
    );
    assert_eq!((lambda.handlers[0].covers.clone(), lambda.handlers[0].target), (0..2, 3));

    let point = ClassFile::parse(project.read("out/Shapes$Point.class")).unwrap();
    assert_eq!((point.nest_host.as_deref(), &*point.source_path()), (Some("Shapes"), "Shapes.java"));
    assert_eq!(&*point.record_components.unwrap()[1].descriptor, "[D");
}

#[test]
fn a_source_path_stays_inside_its_package() {
    let path = |source_file: Option<&str>| {
        ClassFile { name: "a/b/C$D".into(), source_file: source_file.map(Into::into), ..ClassFile::default() }
            .source_path()
    };
    assert_eq!([path(None), path(Some("../../E.java"))], ["a/b/C.java", "a/b/E.java"]);
}

#[test]
fn descriptors() {
    let method = MethodType::parse("(JLa/B);[[DZ)[La/B;").unwrap();
    let written: Vec<_> = method.parameters.iter().map(FieldType::descriptor).collect();
    assert_eq!(written, ["J", "La/B);", "[[D", "Z"]);
    assert_eq!((method.parameter_slots(), method.result), (5, Some(FieldType::Reference("[La/B;".into()))));
    assert_eq!(MethodType::parse("()V").unwrap().result, None);
    assert_eq!(FieldType::parse("La/B;"), Some(FieldType::Reference("a/B".into())));
    for bad in ["", "V", "[", "II", "L;", "La", "La.b;", "La//b;", "é", &format!("{}I", "[".repeat(256))] {
        assert_eq!(FieldType::parse(bad), None, "{bad}");
    }
    for bad in ["", "()", "(V)V", "(I", "()VV", "I)V"] {
        assert_eq!(MethodType::parse(bad), None, "{bad}");
    }
}
