//! Pattern switches: the index of the first label, from a given one on, that matches the selector.

use super::malformed;
use crate::link::Assembler;
use crate::stop::Step;
use beanproof_classes::{CallSite, Condition, Constant, FieldType, Instruction, MethodType};

const LABELS: &str = "beanproof/SwitchLabels";

pub fn assemble(site: &CallSite, signature: &MethodType) -> Step<Assembler> {
    let [FieldType::Reference(_), _] = signature.parameters[..] else { return Err(malformed(site)) };
    let (selector, restart) = (Instruction::Load(0), Instruction::Load(1));
    let mut code = Assembler::new(2);
    let present = code.emit(selector).jump(Instruction::IfNonNull);
    code.emit(Instruction::Int(-1)).emit(Instruction::Return(1));
    code.land(present);
    for (index, label) in (0..).zip(&site.arguments) {
        let passed = code
            .emit(restart)
            .emit(Instruction::Int(index))
            .jump(|target| Instruction::IfCompare(Condition::Gt, target));
        test(code.emit(selector), label, &*site.bootstrap.member.name == "enumSwitch")
            .ok_or_else(|| malformed(site))?;
        let differs = code.jump(|target| Instruction::If(Condition::Eq, target));
        code.emit(Instruction::Int(index)).emit(Instruction::Return(1));
        code.land(passed);
        code.land(differs);
    }
    code.emit(Instruction::Int(site.arguments.len() as i32));
    Ok(code.finish(signature.result.as_ref()))
}

/// Replaces the selector on top by whether it matches `label`.
fn test<'a>(code: &'a mut Assembler, label: &Constant, strings_name_constants: bool) -> Option<&'a mut Assembler> {
    const WITH_STRING: &str = "(Ljava/lang/Object;Ljava/lang/String;)Z";
    Some(match label {
        Constant::Class(name) => code.on_class(Instruction::InstanceOf, name),
        Constant::String(_) if strings_name_constants => {
            code.constant(label.clone()).call_static(LABELS, "hasName", WITH_STRING)
        }
        Constant::String(_) => code.constant(label.clone()).call_static(LABELS, "isString", WITH_STRING),
        Constant::Int(value) => {
            code.emit(Instruction::Int(*value)).call_static(LABELS, "isInteger", "(Ljava/lang/Object;I)Z")
        }
        // `EnumDesc.of(ClassDesc.of(binaryName), constantName)`
        Constant::Dynamic(constant) if &*constant.descriptor == "Ljava/lang/Enum$EnumDesc;" => {
            let [_, Constant::Dynamic(class), name @ Constant::String(_)] = &constant.arguments[..] else {
                return None;
            };
            let [_, Constant::String(binary_name)] = &class.arguments[..] else { return None };
            code.constant(Constant::Class(String::from_utf16_lossy(binary_name).replace('.', "/").into()))
                .constant(name.clone());
            code.call_static(LABELS, "isConstant", "(Ljava/lang/Object;Ljava/lang/Class;Ljava/lang/String;)Z")
        }
        _ => return None,
    })
}
