//! The `toString`, `hashCode` and `equals` of a record.

use super::malformed;
use crate::link::{Assembler, Class, reference_type};
use crate::stop::Step;
use beanproof_classes::{CallSite, Condition, Constant, FieldType, HandleKind, Instruction, MemberRef};
use beanproof_lang::{Arith, Primitive};

const OBJECTS: &str = "java/util/Objects";
const INT: FieldType = FieldType::Primitive(Primitive::Int);

type Component<'a> = (&'a MemberRef, FieldType);

pub fn assemble(record: &Class, site: &CallSite) -> Step<Assembler> {
    fn component(getter: &Constant) -> Option<Component<'_>> {
        match getter {
            Constant::MethodHandle(handle) if handle.kind == HandleKind::GetField => {
                Some((&handle.member, FieldType::parse(&handle.member.descriptor)?))
            }
            _ => None,
        }
    }
    let components: Vec<Component> =
        site.arguments.iter().skip(2).map(component).collect::<Option<_>>().ok_or_else(|| malformed(site))?;
    match &*site.name {
        "toString" => Ok(to_string(record, &components)),
        "hashCode" => Ok(hash_code(&components)),
        "equals" => Ok(equals(record, &components)),
        _ => Err(malformed(site)),
    }
}

fn to_string(record: &Class, components: &[Component]) -> Assembler {
    let mut code = Assembler::new(1);
    code.constant(Constant::Class(record.name.clone()));
    code.call(Instruction::InvokeVirtual, "java/lang/Class", "getSimpleName", "()Ljava/lang/String;")
        .string("[")
        .append();
    for (index, (field, field_type)) in components.iter().enumerate() {
        code.string(&format!("{}{}=", if index == 0 { "" } else { ", " }, field.name)).append();
        code.emit(Instruction::Load(0)).on_field(Instruction::GetField, field).append_value(field_type);
    }
    code.string("]").append();
    code.finish(Some(&reference_type("java/lang/String")))
}

fn hash_code(components: &[Component]) -> Assembler {
    let mut code = Assembler::new(1);
    code.emit(Instruction::Int(0));
    for (field, field_type) in components {
        code.emit(Instruction::Int(31)).emit(Instruction::Arith(Primitive::Int, Arith::Mul));
        code.emit(Instruction::Load(0)).on_field(Instruction::GetField, field);
        match field_type {
            FieldType::Primitive(primitive) => {
                code.call_static(primitive.box_class(), "hashCode", &format!("({})I", field.descriptor))
            }
            FieldType::Reference(_) => code.call_static(OBJECTS, "hashCode", "(Ljava/lang/Object;)I"),
        };
        code.emit(Instruction::Arith(Primitive::Int, Arith::Add));
    }
    code.finish(Some(&INT))
}

/// Like the JDK's, it compares the last component first.
fn equals(record: &Class, components: &[Component]) -> Assembler {
    let mut code = Assembler::new(2);
    let same = code.emit(Instruction::Load(0)).emit(Instruction::Load(1)).jump(Instruction::IfSame);
    code.emit(Instruction::Load(1)).on_class(Instruction::InstanceOf, &record.name);
    let mut unequal = vec![code.jump(|target| Instruction::If(Condition::Eq, target))];
    code.emit(Instruction::Load(1)).on_class(Instruction::CheckCast, &record.name).emit(Instruction::Store(1));
    for (field, field_type) in components.iter().rev() {
        for operand in [0, 1] {
            code.emit(Instruction::Load(operand)).on_field(Instruction::GetField, field);
        }
        unequal.push(match field_type {
            FieldType::Primitive(primitive) => code
                .call_static(primitive.box_class(), "compare", &format!("({0}{0})I", field.descriptor))
                .jump(|target| Instruction::If(Condition::Ne, target)),
            FieldType::Reference(_) => code
                .call_static(OBJECTS, "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z")
                .jump(|target| Instruction::If(Condition::Eq, target)),
        });
    }
    code.land(same);
    code.emit(Instruction::Int(1)).emit(Instruction::Return(1));
    unequal.into_iter().for_each(|jump| code.land(jump));
    code.emit(Instruction::Int(0));
    code.finish(Some(&INT))
}
