//! String concatenation.

use super::malformed;
use crate::link::Assembler;
use crate::stop::Step;
use beanproof_classes::{CallSite, Constant, FieldType, MethodType};
use beanproof_lang::Primitive;

const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

impl Assembler {
    /// Appends the string on top to the one below it. The result is always a new string.
    pub(super) fn append(&mut self) -> &mut Self {
        self.call_static("beanproof/Vm", "concat", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;")
    }

    /// Appends the value on top to the string below it.
    pub(super) fn append_value(&mut self, value_type: &FieldType) -> &mut Self {
        self.string_value(value_type).append()
    }

    /// Replaces the value on top by its text, which may be null.
    fn string_value(&mut self, value_type: &FieldType) -> &mut Self {
        let parameter = match value_type {
            FieldType::Reference(name) if &**name == "java/lang/String" => return self,
            FieldType::Reference(_) => "Ljava/lang/Object;".into(),
            FieldType::Primitive(Primitive::Byte | Primitive::Short) => "I".into(),
            primitive => primitive.descriptor(),
        };
        self.call_static("java/lang/String", "valueOf", &format!("({parameter})Ljava/lang/String;"))
    }
}

pub fn assemble(site: &CallSite, signature: &MethodType) -> Step<Assembler> {
    let only_arguments = vec![ARGUMENT; signature.parameters.len()];
    let (recipe, mut constants) = match site.arguments.split_first() {
        Some((Constant::String(recipe), constants)) => (&recipe[..], constants.iter()),
        Some(_) => return Err(malformed(site)),
        None => (&only_arguments[..], [].iter()),
    };
    let (mut parameters, mut slot) = (signature.parameters.iter(), 0);
    let mut code = Assembler::new(signature.parameter_slots());
    // The JDK hands back what `valueOf` makes of a lone primitive, which may be a literal.
    if let ([ARGUMENT], [only @ FieldType::Primitive(_)]) = (recipe, &signature.parameters[..]) {
        code.load(0, only).string_value(only);
        return Ok(code.finish(signature.result.as_ref()));
    }
    code.unpooled_string(&[]);
    let is_text = |unit: &u16| !matches!(*unit, ARGUMENT | CONSTANT);
    for piece in recipe.chunk_by(|one, next| is_text(one) && is_text(next)) {
        match piece {
            [ARGUMENT] => {
                let parameter = parameters.next().ok_or_else(|| malformed(site))?;
                code.load(slot, parameter).append_value(parameter);
                slot += parameter.slots();
            }
            [CONSTANT] => match constants.next() {
                Some(constant @ Constant::String(_)) => _ = code.constant(constant.clone()).append(),
                _ => return Err(malformed(site)),
            },
            text => _ = code.unpooled_string(text).append(),
        }
    }
    Ok(code.finish(signature.result.as_ref()))
}
